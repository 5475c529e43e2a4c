import re
from html.parser import HTMLParser
from typing import get_args

import pytest

from tests.fights import Table, creature
from tracker.commands import corrections, roster, table
from tracker.exchange.log_export import LogFormat, export_log
from tracker.model.log import Fight

FORMATS = get_args(LogFormat)
NASTY = "<b>Ogre</b> & [url=x]*y*[/url] `z`"


@pytest.fixture
def fight():
    fight = Table("Ann", "Bob").next()
    fight.attack("Ann", "Bob", 15, 61)
    fight.next(2).attack("Ann", "Bob", 2)
    return fight


def test_text_is_grouped_by_round_with_the_arithmetic_beneath(fight):
    attacks = [each.id for each in reversed(fight.log) if each.attacks]
    assert export_log(fight.fight(), "text", entries=attacks) == (
        "Round 1\n"
        "  Ann hits Bob with Bite for 7: tissue removed.\n"
        "      Attack 15 = d20 (15)\n"
        "      Defence 10 = base 10\n"
        "      Injury d100: 61, tissue removed\n"
        "      Damage 7 = margin 5 + tissue removed 2\n"
        "      HP 50 → 43\n"
        "\n"
        "Round 2\n"
        "  Ann misses Bob with Bite.\n"
        "      Attack 2 = d20 (2)\n"
        "      Defence 10 = base 10\n"
    )


def test_a_round_pastes_as_a_forum_post_with_the_rolls_in_a_spoiler(fight):
    second = [each.id for each in fight.log if each.round == 2]
    assert export_log(fight.fight(), "bbcode", players=True, entries=second) == (
        "[b]Round 2[/b]\n"
        "Ann misses Bob with Bite. [i](2 vs defence 10)[/i]\n"
        "\n"
        "[spoiler]\n"
        "[b]Ann misses Bob with Bite.[/b]\n"
        "Attack 2 = d20 (2)\n"
        "Defence 10\n"
        "[/spoiler]\n"
    )


@pytest.mark.parametrize("format", FORMATS)
def test_a_reverted_entry_is_marked_even_when_exported_alone(fight, format):
    assert "(reverted)" not in export_log(fight.fight(), format)
    first, second = (each for each in fight.log if each.attacks)
    fight.take_back(first)
    assert "(reverted)" in export_log(fight.fight(), format, entries=[first.id])
    assert "(reverted)" not in export_log(fight.fight(), format, entries=[second.id])


@pytest.mark.parametrize("format", FORMATS)
def test_the_players_copy_goes_through_the_filter(fight, format):
    fight.do(table.describe_encounter("Ann's ambush", ""))
    fight.do(table.note("secret door"))
    fight.do(roster.hide(fight.ids("Ann")))
    for_gm, for_players = (export_log(fight.fight(), format, players=p) for p in (False, True))
    for private in ("Ann", "secret door", "HP 50"):
        assert private in for_gm
        assert private not in for_players
    assert "??? hits Bob" in for_players


@pytest.mark.parametrize("format", FORMATS)
def test_an_empty_log_has_no_rounds(format):
    assert "Round" not in export_log(Fight(), format)


@pytest.fixture
def nasty():
    fight = Table(creature(NASTY), "Bob").next()
    fight.do(table.describe_encounter(NASTY, ""))
    fight.attack(NASTY, "Bob", 15, 1)
    fight.do(table.note("1. one\n\n# two\n- three\x1b[2J\n[/spoiler]", public=True))
    return fight.fight()


def test_users_text_stays_text_in_html(nasty):
    tags, texts, parser = set(), [], HTMLParser()
    parser.handle_starttag = lambda tag, _: tags.add(tag)
    parser.handle_data = texts.append
    parser.feed(export_log(nasty, "html"))
    assert "b" not in tags
    assert texts.count(NASTY) == 2
    assert f"{NASTY}'s turn." in texts


def test_users_text_stays_text_in_markdown(nasty):
    written = export_log(nasty, "markdown")
    assert written.startswith(r"# \<b\>Ogre\</b\> \& \[url=x\]\*y\*\[/url\] \`z\`")
    assert "- 1\\. one  \n  \\# two  \n  \\- three" in written


def test_users_text_stays_text_in_bbcode(nasty):
    written = export_log(nasty, "bbcode")
    assert set(re.findall(r"\[/?(\w+)", written)) == {"b", "u", "i", "spoiler"}
    assert written.count("[/spoiler]") == 1
    assert NASTY in written.replace("\u2060", "")


def test_a_note_cannot_steer_a_terminal(nasty):
    assert "\x1b" not in export_log(nasty, "text")


def test_players_are_spared_a_reroll_but_told_of_a_revert_from_an_earlier_post(fight):
    fight.do(corrections.reroll_attack(), 11, 1)
    fight.do(corrections.revert_attack(2))
    new = [each.id for each in fight.log if each.round == 2]
    post = export_log(fight.fight(), "bbcode", players=True, entries=new)
    assert post.partition("\n\n[spoiler]")[0].splitlines() == [
        "[b]Corrections[/b]",
        "Taken back from round 1: Ann hits Bob with Bite for 7: tissue removed.",
        "",
        "[b]Round 2[/b]",
        "Ann hits Bob with Bite for 1: flesh wound. (corrected) [i](11 vs defence 10)[/i]",
    ]
