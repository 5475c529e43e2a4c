"""Nothing that is done in one fight can overwrite what another did to a character."""

import pytest
from msgspec.structs import replace

from tests.ui.characters.gm import full_disk, player
from tests.ui.playing import click, press
from tracker.commands import combat, corrections, effects, health, roster, turns, waves
from tracker.errors import TrackerError
from tracker.model.ability import Ability, Summons
from tracker.model.attack import Weapon
from tracker.model.creature import Counter
from tracker.model.effect import Effect
from tracker.model.encounter import Combatant, Wave
from tracker.model.events import AttackChoice
from tracker.model.ruleset import PRESETS, USUAL_RULES
from tracker.storage.fights.journal import key_of
from tracker.storage.library import characters
from tracker.storage.versions import versions_of
from tracker.ui.ending.page import EndingPage


def test_reopening_a_finished_fight_changes_nothing_and_asks_nothing(gm):
    first = gm.fight("First", "Wren")
    gm.hurt("Wren", 3)
    gm.end()
    gm.fight("Second", "Wren")
    gm.hurt("Wren", 4)
    gm.end()
    history = gm.record("Wren").history
    gm.open(first)
    assert (gm.here("Wren").hp, gm.hp("Wren"), gm.window.banners.shown) == (7, 3, {})
    assert gm.record("Wren").history == history


def test_a_creature_in_two_threads_has_both_wounds(gm):
    a = gm.fight("Thread A", "Thumper")
    gm.do(
        roster.edit_creature(
            gm.here("Thumper").id, replace(player("Thumper"), attacks=(Weapon("Tail"),))
        )
    )
    gm.hurt("Thumper", 3)
    gm.fight("Thread B", "Thumper")
    gm.hurt("Thumper", 5)
    gm.do(health.break_attack(gm.here("Thumper").id, "Tail"))
    gm.open(a)
    assert gm.told()[-1] == "Thumper arrives from Thread B: HP 7 → 2, Tail broken."
    gm.hurt("Thumper", 1)
    assert gm.hp("Thumper") == 1
    gm.controller.undo()
    gm.controller.undo()
    assert (gm.hp("Thumper"), gm.here("Thumper").hp) == (5, 5)
    assert gm.told()[-1] == "Thumper arrives from Thread B: HP 10 → 5, Tail broken."


def test_an_arrival_is_not_corrected_here_and_follows_a_correction(gm):
    a = gm.fight("A", "Wren")
    gm.hurt("Wren", 3)
    hit = gm.controller.document.log[-1]
    gm.fight("B", "Wren")
    gm.hurt("Wren", 5)
    gm.open(a)
    gm.do(turns.next_turn())
    arrival = gm.controller.document.log[gm.controller.document.log.index(hit) + 1]
    assert "happened elsewhere" in corrections.why_fixed(arrival)
    gm.do(corrections.correct(corrections.Correction(hit.id, take_back=True)))
    assert [each for each in gm.told() if "arrives" in each] == ["Wren arrives from B: HP 10 → 5."]
    assert gm.hp("Wren") == 5


def test_ending_on_a_full_disk_keeps_the_wounds_and_saves_them_later(gm):
    gm.fight("Ford", "Wren")
    gm.session.secure()
    with full_disk():
        gm.hurt("Wren", 8)
        gm.end()
        assert not gm.session.secure()
        assert gm.here("Wren").hp == gm.record("Wren").state.hp == 2
    gm.restart()
    assert gm.hp("Wren") == 2


def test_a_cut_off_character_file_loses_nothing(gm, home):
    gm.fight("Ford", "Wren")
    gm.hurt("Wren", 8)
    gm.end()
    gm.opening.new()
    gm.window.close()
    (file,) = (home / "characters").iterdir()
    file.write_bytes(file.read_bytes()[:200])
    gm.start()
    assert gm.hp("Wren") == 2


def test_a_failed_rest_changes_nobody_and_can_be_tried_again(gm):
    gm.fight("Ford", "Wren")
    gm.hurt("Wren", 8)
    gm.session.secure()
    with full_disk(), pytest.raises(TrackerError, match="disk is full"):
        gm.rest("Wren")
    assert (gm.hp("Wren"), gm.here("Wren").hp) == (2, 2)
    gm.rest("Wren")
    assert (gm.hp("Wren"), gm.here("Wren").hp) == (10, 10)


def test_looking_at_an_earlier_version_changes_nothing(gm, take_offer):
    id = gm.fight("Ford", "Wren")
    gm.hurt("Wren", 8)
    gm.do(roster.remove([gm.here("Orc").id]))
    gm.hurt("Wren", 1)
    gm.end()
    gm.rest("Wren")
    gm.session.secure()
    hurt = next(each for each in versions_of(key_of(id)) if each.reason == "deletion")
    gm.opening.look_at(id, hurt.path)
    assert gm.here("Wren").hp == 2
    with pytest.raises(TrackerError, match="earlier version"):
        gm.hurt("Wren", 1)
    press("Ctrl+N")
    assert gm.hp("Wren") == 10 and gm.card(id).stage == "finished"


def test_going_on_from_one_takes_back_what_came_later_and_can_be_undone(gm, take_offer):
    id = gm.fight("Ford", "Wren")
    gm.hurt("Wren", 8)
    gm.session.secure()
    started = next(each for each in versions_of(key_of(id)) if each.reason == "started")
    gm.opening.look_at(id, started.path)
    take_offer(gm.window, "earlier", "Go on from here")
    assert (gm.hp("Wren"), gm.controller.encounter.round, gm.titles()) == (10, 0, ["Ford"])
    gm.controller.undo()
    assert (gm.hp("Wren"), gm.controller.encounter.round) == (2, 1)


def test_a_new_fight_from_an_old_ending_meets_them_as_they_are_and_enrols_no_summons(gm):
    old = gm.fight("Old", "Wren")
    caller = replace(player("Wren"), abilities=(Ability("Call", summons=Summons("Imp", 1)),))
    gm.do(roster.edit_creature(gm.here("Wren").id, caller))
    gm.do(waves.set_wave(Wave("Imp", (Combatant(player("Imp")),))))
    gm.do(combat.attack(gm.here("Wren").id, (), AttackChoice("Call", ability=True)))
    gm.do(roster.add(replace(player("Hired sword"), player=False), side="party"))
    gm.end()
    gm.evolve("Wren", level=3, max_hp=20)
    gm.open(old)
    click(gm.window.findChild(EndingPage).next)
    assert [(c.name, c.creature.level, c.hp) for c in gm.controller.encounter.combatants] == [
        ("Wren", 3, 20)
    ]
    assert gm.names() == ["Wren"]


def test_editing_an_old_record_cannot_undo_an_evolution(gm):
    old = gm.fight("Old", "Wren")
    gm.end()
    gm.evolve("Wren", level=3, attacks=(Weapon("Claw"),))
    gm.open(old)
    gm.do(
        roster.edit_creature(gm.here("Wren").id, replace(player("Wren"), attacks=(Weapon("Bite"),)))
    )
    sheet = gm.record("Wren").state.creature
    assert (sheet.level, [each.name for each in sheet.attacks]) == (3, ["Claw", "Bite"])


def test_running_again_keeps_the_set_up_and_meets_them_as_they_are(gm):
    id = gm.fight("Ford", "Wren", starts=False)
    gm.do(
        roster.add(replace(player("Troll"), player=False), 2),
        roster.hide([gm.here("Orc").id], True),
    )
    gm.do(roster.hold_back([gm.here(f"Troll {n}").id for n in (1, 2)], 2))
    gm.do(roster.set_counter(gm.here("Orc").id, Counter("Rage", 3)))
    before = gm.controller.encounter
    gm.do(turns.start(), roster.set_counter(gm.here("Orc").id, Counter("Rage", 0)))
    gm.do(*[turns.next_turn()] * 3)
    gm.hurt("Orc", 50)
    gm.hurt("Wren", 4)
    gm.end()
    gm.evolve("Wren", level=2)
    gm.fights.run_again(id)
    again = gm.controller.encounter
    assert (gm.here("Orc"), again.waves, again.round) == (before.combatants[0], before.waves, 0)
    assert (gm.here("Wren").hp, gm.here("Wren").creature.level, gm.told()) == (6, 2, [])
    assert gm.titles() == ["Ford", "Ford (2)"]


@pytest.mark.parametrize("leave", [roster.remove, roster.hold_back])
def test_one_who_leaves_keeps_its_wounds(gm, leave):
    gm.fight("Ford", "Wren")
    gm.hurt("Wren", 6)
    gm.do(leave([gm.here("Wren").id]))
    gm.end()
    assert gm.hp("Wren") == 4


def test_what_is_done_before_the_start_counts(gm):
    gm.fight("Ford", "Wren", starts=False)
    gm.do(
        roster.set_notes(gm.here("Wren").id, "12 gold"),
        effects.apply_effect([gm.here("Wren").id], Effect("Cursed")),
    )
    state = gm.record("Wren").state
    assert (state.notes, [each.name for each in state.effects]) == ("12 gold", ["Cursed"])


def test_a_players_creature_that_comes_again_is_that_character(gm, take_offer):
    gm.fight("First", "Wren")
    gm.hurt("Wren", 6)
    gm.fight("Second")
    gm.do(roster.add(player("Wren", 15)))
    assert (gm.here("Wren").hp, gm.names()) == (4, ["Wren"])
    take_offer(gm.window, "namesake", "Use the new sheet")
    assert gm.hp("Wren") == 9
    gm.do(roster.add(player("Wren", 20)))
    take_offer(gm.window, "namesake", "Use the new sheet")
    assert (gm.hp("Wren"), gm.names(), len(gm.controller.encounter.combatants)) == (14, ["Wren"], 2)


def test_or_it_is_someone_else(gm, take_offer):
    gm.fight("First", "Wren")
    gm.hurt("Wren", 6)
    gm.fight("Second")
    gm.do(roster.add(player("Wren", 15)))
    take_offer(gm.window, "namesake", "It is someone else")
    assert gm.here("Wren").hp == 15
    assert sorted(each.state.hp for each in characters.listed(gm.library)) == [4, 15]


def test_undoing_a_joining_unmakes_a_character_unless_it_has_been_elsewhere(gm):
    first = gm.fight("First", "Wren", starts=False)
    gm.controller.undo()
    assert gm.names() == []
    gm.controller.redo()
    gm.fight("Second", "Wren")
    gm.hurt("Wren", 6)
    gm.open(first)
    gm.controller.undo()
    assert gm.hp("Wren") == 4


def test_the_party_is_that_of_the_fights_own_campaign(gm):
    marsh, reef = gm.campaign("Marsh"), gm.campaign("Reef")
    first = gm.fight("In the marsh", "Wren", campaign=marsh)
    gm.hurt("Wren", 5)
    gm.fight("On the reef", "Wren", "Skarn", campaign=reef)
    gm.hurt("Skarn", 5)
    gm.fights.new(marsh)
    gm.window.table.trigger("add_party")
    assert [(c.name, c.hp) for c in gm.controller.encounter.combatants] == [("Wren", 5)]
    gm.window.table.trigger("rest_party")
    gm.open(first)
    assert (gm.here("Wren").hp, gm.hp("Skarn")) == (10, 5)


def test_a_campaigns_own_formula_for_hp_holds_in_its_characters_history(gm):
    sheets = USUAL_RULES.sheets | {"dc": USUAL_RULES.sheets["dc"] | {"hp": {"base": 7}}}
    marsh = gm.campaign("Marsh", replace(USUAL_RULES, sheets=sheets))
    gm.fight("Ford", campaign=marsh)
    sheet = PRESETS["death_world"].new_creature
    gm.do(roster.add(replace(sheet, name="Wren", player=True)))
    most = gm.here("Wren").hp
    gm.hurt("Wren", 2)
    gm.fight("Elsewhere")
    assert (most, gm.hp("Wren")) == (sheet.stats.health + 7, most - 2)
    gm.rest("Wren")
    assert gm.hp("Wren") == most


def test_a_file_from_another_computer_brings_its_character_as_it_is(gm, move, tmp_path):
    a = gm.fight("A", "Wren")
    gm.fight("B", "Wren")
    gm.hurt("Wren", 5)
    gm.open(a)
    gm.hurt("Wren", 1)
    gm.services.saving.save_to(tmp_path / "a.encounter")
    backup = gm.back_up(tmp_path / "all.encounterbackup")
    move("laptop")
    gm.opening.open_file(tmp_path / "a.encounter")
    assert (gm.hp("Wren"), gm.here("Wren").hp) == (4, 4)
    gm.restore(backup)
    assert (gm.hp("Wren"), gm.names()) == (4, ["Wren"])


def test_one_undo_takes_back_whatever_came_last(gm):
    gm.fight("Ford", "Wren")
    gm.hurt("Wren", 6)
    gm.rest("Wren")
    gm.hurt("Wren", 1)
    gm.library.add(player("Mire hag"))
    seen = []
    gm.window.focus_turn()
    for key in ["Ctrl+Z"] * 4 + ["Ctrl+Y"] * 4:
        press(key)
        seen.append((gm.here("Wren").hp, bool(gm.library.find("Mire hag"))))
    assert [hp for hp, _ in seen] == [9, 10, 4, 10, 4, 10, 9, 9]
    assert [has for _, has in seen] == [False] * 7 + [True]
