"""What one fight shows of a character's other fights."""

from tests.fights import effect_with
from tracker.commands import effects, health, roster
from tracker.exchange.log_export import forum_post
from tracker.model.ruleset import PRESETS
from tracker.storage.backup import worker_jobs
from tracker.text.character_history import history_lines
from tracker.ui.files import backups


def post(gm):
    return forum_post(gm.controller.document.fight(), 0, "plain")


def test_a_secret_that_a_character_carries_lasts_until_its_own_fight_reveals_it(gm):
    lair = gm.fight("Lair", "Wren")
    orc = gm.here("Orc").id
    gm.do(roster.rename(orc, "Vexmother"), roster.hide([orc]))
    gm.do(effects.apply_effect([gm.here("Wren").id], effect_with("Mark of Vexmother", attack=-1)))
    road = gm.fight("Road", "Wren")
    gm.hurt("Wren", 1)
    assert "Mark of ???" in post(gm) and "Vexmother" not in post(gm)
    gm.open(lair)
    gm.do(roster.reveal([orc]))
    gm.open(road)
    assert "Mark of Vexmother" in post(gm)
    assert [words for _, words in history_lines(gm.record("Wren"), {})] == [
        "Joined with 10 HP",
        "Gained Mark of Vexmother",
        "Took 1: HP 10 → 9",
    ]


def test_healing_in_an_old_fight_starts_from_todays_hp(gm):
    old = gm.fight("Old", "Wren")
    gm.hurt("Wren", 1)
    gm.end()
    gm.fight("New", "Wren")
    gm.hurt("Wren", 6)
    gm.open(old)
    assert gm.here("Wren").hp == 9
    gm.do(health.heal([gm.here("Wren").id], 2))
    assert gm.here("Wren").hp == gm.hp("Wren") == 5
    gm.controller.undo()
    assert (gm.here("Wren").hp, gm.hp("Wren")) == (9, 3)


def test_an_arrival_names_a_fight_only_if_it_was_the_only_one(gm):
    first = gm.fight("First", "Wren")
    for name in ("Second", "Third"):
        gm.fight(name, "Wren")
        gm.hurt("Wren", 2)
    gm.open(first)
    assert gm.told()[-1] == "Wren has changed outside this fight: HP 10 → 6."


def test_a_fight_that_is_run_again_is_stored_with_its_characters_as_they_are(gm):
    id = gm.fight("Ford", "Wren")
    gm.hurt("Wren", 4)
    gm.fights.run_again(id)
    assert [c.hp for c in gm.session.latest.fight.encounter.combatants if c.member] == [6]


def test_restoring_at_the_first_start_sets_the_empty_fights_rules(gm, move, tmp_path):
    gm.controller.change_settings(ruleset=PRESETS["d20"])
    path = gm.back_up(tmp_path / "all.encounterbackup")
    move("laptop")
    backups._restored(
        gm.services, True, worker_jobs.restore(path, worker_jobs.look_into(path).time)
    )
    assert gm.controller.encounter.rules.preset == "d20"
