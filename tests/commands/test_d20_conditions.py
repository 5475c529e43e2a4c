"""The d20 preset's conditions, dying and concentration."""

import json
from pathlib import Path

import pytest

from tests.commands.trigger_cast import duel, has, hp, told
from tracker.analysis.action_odds import odds_in
from tracker.commands import checks, combat, effects, ending, health
from tracker.model.ability import Ability
from tracker.model.attack import CustomAttack
from tracker.model.effect import Effect, Save
from tracker.model.events import AttackChoice
from tracker.model.ruleset import PRESETS
from tracker.rules.profile import statuses
from tracker.storage.formats.encounter_file import decode_encounter
from tracker.text.narration import sentence

BREATH = Ability("Breath", damage="8", damage_type="fire", save=Save("dexterity", 12))
DREAD = Ability("Dread", damage="8", save=Save("wisdom", 12))
RELEASED = json.loads(
    (Path(__file__).parents[2] / "resources/rulesets/d20-conditions-version-2.json").read_bytes()
)


def give(fight, id, name, **fields):
    fight.do(effects.apply_effect([id], Effect(name, **fields)))


@pytest.mark.parametrize(
    ("condition", "using", "hit"),
    [
        *((name, "Breath", 0.55) for name in ("Frightened", "Poisoned", "Helped", "Prone")),
        ("Prone", "Sword", 0.7975),
        ("Prone", "Bow", 0.3025),
        ("Restrained", "Breath", 0.7975),
        ("Restrained", "Dread", 0.55),
        ("Restrained", "Bow", 0.7975),
        ("Dodging", "Breath", 0.3025),
        ("Dodging", "Sword", 0.3025),
        ("In cover", "Breath", 0.45),
        ("In cover", "Dread", 0.55),
        ("In cover", "Bow", 0.45),
        *((name, "Breath", 1) for name in ("Stunned", "Petrified", "Paralyzed", "Unconscious")),
        ("Stunned", "Dread", 0.55),
    ],
)
def test_the_chance_against_one_who_has_it(condition, using, hit):
    give(fight := duel(BREATH, DREAD), 1, condition)
    assert odds_in(fight.encounter, 2, 1, AttackChoice(using)).hit == pytest.approx(hit)


@pytest.mark.parametrize(("kind", "total"), [("check", 3), ("save", 18)])
def test_fright_spoils_checks_but_not_saves(kind, total):
    give(fight := duel(), 1, "Frightened")
    fight.do(checks.check([1], kind, "wisdom"), 18, 3)
    assert fight.events[-1].total == total


def test_help_is_good_once():
    give(fight := duel(), 1, "Helped")
    fight.do(checks.check([1], "save", "wisdom"), 5)
    fight.attack("Knight", "Beast", 2, 10, using="Sword")
    assert (hp(fight), has(fight, "Knight")) == ([20, 14], [])


def test_a_melee_hit_on_the_paralyzed_is_a_critical_and_the_petrified_resist():
    fight = duel(
        beast={
            "attacks": (
                CustomAttack("Claw", damage="1d6"),
                CustomAttack("Dart", "ranged", damage="1d6"),
            )
        }
    )
    give(fight, 1, "Paralyzed")
    fight.attack("Beast", "Knight", 10, 10, 2, 3, using="Claw")
    fight.attack("Beast", "Knight", 10, 10, 2, 3, using="Dart")
    give(fight, 1, "Petrified")
    fight.attack("Beast", "Knight", 10, 10, 6, using="Dart")
    assert fight["Knight"].hp == 20 - 5 - 2 - 3
    fight.do(checks.check([1], "save", "strength", 1))
    assert told(fight) == ["Knight fails the strength save."]


def test_damage_fails_the_dying_and_the_dead_stay_dead_until_their_hp_is_set():
    fight = duel()
    fight.do(health.damage([1], 20))
    fight.do(health.damage([1], 1))
    assert fight["Knight"].saves_failed == 1
    fight.attack("Beast", "Knight", 2, 10, using="Bite")
    assert statuses(fight["Knight"], ()) == ["down", "dead"]
    fight.do(health.heal([1], 5))
    assert told(fight) == ["Healing passes Knight by.", "Knight is dead, and stays so."]
    fight.do(ending.rest())
    assert fight["Knight"].hp == 0
    fight.do(health.set_hp([1], 3))
    assert (fight["Knight"].dead, fight["Knight"].saves_failed) == (False, 0)


@pytest.mark.parametrize(("damage", "dead"), [(39, False), (40, True)])
def test_a_great_blow_kills_outright(damage, dead):
    (fight := duel()).do(health.damage([1], damage))
    assert fight["Knight"].dead == dead


def test_the_stable_are_dying_again_and_three_failed_saves_kill():
    (fight := duel()).do(health.damage([1], 20))
    for face in (5, 10, 10, 10):
        fight.do(checks.death_save(1), face)
    fight.do(health.damage([1], 1))
    assert (fight["Knight"].saves_made, fight["Knight"].saves_failed) == (0, 1)
    fight.do(checks.death_save(1), 1)
    assert fight["Knight"].dead


def test_other_games_with_death_saves_keep_their_old_ways():
    (fight := duel(preset="combined", death_saves=True)).do(health.damage([1], 99))
    fight.do(health.heal([1], 2))
    assert fight["Knight"].hp == 2


@pytest.mark.parametrize(
    ("damage", "face", "kept"), [(1, 10, True), (1, 9, False), (24, 12, True), (24, 11, False)]
)
def test_concentration(damage, face, kept):
    fight = duel()
    fight.do(health.set_temp_hp([1], 30))
    give(fight, 2, "Hexed", kept_up=True)
    fight.do(health.damage([1], damage), face)
    assert has(fight, "Beast") == ["Hexed"] * kept


def test_a_stunned_caster_lets_go():
    give(fight := duel(), 2, "Hexed", kept_up=True)
    give(fight, 1, "Stunned")
    assert has(fight, "Beast") == []


def test_a_hit_may_deal_0():
    fight = duel(beast={"attacks": (CustomAttack("Nip", damage="1d4-2"),)})
    fight.attack("Beast", "Knight", 10, 1, using="Nip")
    assert hp(fight) == [20, 20]


def test_exhaustion_has_a_level_and_grappled_is_a_grab():
    fight = duel(Ability("Coil", effect=Effect("Grappled"), escape_dc=14))
    for _ in range(2):
        give(fight, 1, "Exhaustion")
    assert sentence(fight.events[-1]) == "Knight has Exhaustion at level 2."
    fight.do(combat.attack(2, [1], AttackChoice("Coil")))
    assert [(each.held, each.escape_dc) for each in fight.encounter.grabs] == [(1, 14)]


def old_fight(version, conditions, effect):
    bear = {"name": "Bear", "abilities": [{"name": "Shove", "effect": effect}]}
    rules = {"preset": "d20", "conditions": conditions, "shows": ["fixed", "custom"]}
    file = {
        "format": "encounter",
        "version": version,
        "rules": rules,
        "combatants": [{"creature": bear}],
    }
    return decode_encounter(json.dumps(file).encode()).fight.encounter


def test_a_stored_condition_is_corrected_unless_the_gm_changed_it():
    prone = next(each for each in RELEASED if each["name"] == "Prone")
    fight = old_fight(2, RELEASED, prone | {"duration": "rounds"})
    assert fight.rules == PRESETS["d20"]
    now = next(each for each in fight.rules.conditions if each.name == "Prone")
    own = fight.combatants[0].creature.abilities[0].effect
    assert (own.modifiers, own.duration) == (now.modifiers, "rounds")
    changed = old_fight(2, [prone | {"attack": -1}], prone).rules.conditions
    assert [each.to for each in changed[0].modifiers] == ["disadvantage", "exposed", "attack"]


@pytest.mark.parametrize(("version", "count"), [(2, 0), (3, 4)])
def test_a_name_alone_is_the_condition_only_from_version_3(version, count):
    shove = old_fight(version, RELEASED, {"name": "Prone"}).combatants[0].creature.abilities[0]
    (fight := duel(shove)).do(combat.attack(2, [1], AttackChoice("Shove")))
    assert len(fight["Knight"].effects[0].effect.modifiers) == count
