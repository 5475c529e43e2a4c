"""Odds that would take too long are refused before the work, and real games never are."""

import pytest

from tests.analysis.cast import fight, foe, hero, sheet, simulated
from tracker.analysis import odds
from tracker.analysis.action_odds import odds_in
from tracker.analysis.walk import TooLargeForOdds
from tracker.cli import main
from tracker.model.attack import CustomAttack, ExtraDamage, Routine
from tracker.model.events import AttackChoice
from tracker.model.log import Fight
from tracker.model.ruleset import InjuryRow
from tracker.storage.formats.encounter_file import write_encounter


def duel(damage, steps=1, rows=0, kinds=200, extras=()):
    attacker = sheet(
        "Ann",
        attacks=(CustomAttack("Hit", damage=damage, extra_damage=tuple(map(ExtraDamage, extras))),),
        routines=(Routine("Flurry", ("Hit",) * steps),),
    )
    chart = tuple(InjuryRow(at + 1, f"Row {at}", at % kinds) for at in range(rows))
    options = {"injuries": "every_hit", "injury_chart": chart} if rows else {}
    return fight(hero(attacker), foe(sheet("Orc")), **options)


@pytest.mark.parametrize(
    ("encounter", "using"),
    [
        (duel("100d10", steps=200), "Flurry"),
        (duel("111d10", rows=200), "Hit"),
        (duel("111d10", rows=200), "Flurry"),
        (duel("1d1000", extras=["1d1000"] * 9), "Hit"),
        (duel("112d10"), "Hit"),
    ],
)
def test_too_much_work_is_refused_before_it_is_done(encounter, using, monkeypatch):
    runs, real = [], odds.roll_injuries

    def counted(*arguments):
        runs.append(1)
        assert len(runs) < 5_000
        return real(*arguments)

    monkeypatch.setattr(odds, "roll_injuries", counted)
    with pytest.raises(TooLargeForOdds):
        odds_in(encounter, 1, 2, AttackChoice(using))


@pytest.mark.parametrize(
    "encounter",
    [duel("2d6+3", steps=200), duel("26d6", steps=3), duel("8d6", steps=4, rows=100, kinds=10)],
)
def test_the_largest_real_attacks_have_odds(encounter):
    assert sum(odds_in(encounter, 1, 2, AttackChoice("Flurry")).damage.values()) == (
        pytest.approx(1)
    )


def test_the_simulator_refuses_a_blow_with_too_many_outcomes():
    with pytest.raises(TooLargeForOdds):
        simulated(duel("111d10", rows=200), fights=1)


def test_the_command_line_gives_the_reason(tmp_path, capsys):
    write_encounter(file := tmp_path / "a.encounter", Fight(duel("111d10", rows=200)))
    assert main(["odds", str(file), "--by", "Ann", "--on", "Orc", "--with", "Hit"]) == 2
    assert "too many ways" in capsys.readouterr().err
