"""Any entry can be reverted or corrected, and what has happened since is kept."""

import random
from contextlib import suppress

import pytest
from msgspec.structs import replace

from tests.commands.test_properties import any_command, check_invariants, check_stored_and_public
from tests.fights import Table, creature, effect_with
from tracker.commands import corrections, effects, health, posting, table
from tracker.commands.amending import correct
from tracker.commands.amendment import Amendment, parts_of
from tracker.errors import TrackerError
from tracker.exchange.log_export import export_log, forum_post
from tracker.model.ability import Ability
from tracker.model.attack import CustomAttack, Weapon
from tracker.model.effect import Effect
from tracker.model.events import Attacked, HpChanged
from tracker.model.modifiers import Modifier
from tracker.rules.consequences import consequences
from tracker.rules.history import standing_attacks, tallies
from tracker.rules.retelling import Retelling
from tracker.ui.players.feed import Feed

POISON = Effect(
    "Poisoned", modifiers=(Modifier("damage_each_round", dice="3"), Modifier("attack", -1))
)
STING = Ability("Sting", test="melee", damage="2", effect=POISON)
ATTACKS = (Weapon("Bite"), CustomAttack("Bow", "ranged", 0, "2d6"))


def trio(injuries="off"):
    ann = creature("Ann", attacks=ATTACKS, abilities=(STING,))
    return Table(ann, creature("Bob", attacks=ATTACKS), "Cy", injuries=injuries).next()


def last(fight, kind=Attacked):
    return max(at for at, event in enumerate(fight.log) if isinstance(event, kind))


def amend(fight, place, **changes):
    fight.do(correct(place, Amendment(**changes)))


def hp(fight):
    return [each.hp for each in fight.encounter.combatants]


def left_by(fight, command):
    return consequences(fight.log, fight.rehearse(command).events)


@pytest.mark.parametrize(
    ("command", "said"),
    [
        (health.damage([2], 7), "Reverted: the damage to Bob, in round 1."),
        (health.heal([2], 99), "Reverted: the healing of Bob, in round 1."),
        (health.set_hp([2], 20), "Reverted: the setting of Bob's HP, in round 1."),
        (health.set_temp_hp([2], 5), "Reverted: Bob's temporary HP, in round 1."),
        (health.wound([2]), "Reverted: the wound on Bob, in round 1."),
        (health.break_attack(2, "Bow"), "Reverted: broken Bow on Bob, in round 1."),
        (effects.apply_effect([2], Effect("Prone")), "Reverted: Prone on Bob, in round 1."),
    ],
)
def test_revert_covers_hp_and_statuses(command, said):
    fight, control = trio(), trio()
    for each in (fight, control):
        each.do(health.damage([2], 10))
    fight.do(command)
    place = len(fight.log) - 1
    fight.next(3).do(corrections.revert(place))
    assert fight.encounter.combatants == control.next(3).encounter.combatants
    assert fight.said()[-1] == said
    assert tallies(fight.log) == tallies(control.log)
    with pytest.raises(TrackerError, match="already"):
        fight.do(corrections.revert(place))


def test_a_revert_names_the_ticks_and_rolls_that_stand_and_can_take_the_ticks():
    fight = trio()
    fight.attack("Ann", "Bob", 19, using="Sting", ability=True)
    revert = corrections.revert(last(fight))
    fight.next().attack("Bob", "Cy", 15)
    fight.next(3).do(effects.remove_effect([2], "Poisoned"))
    fight.do(effects.apply_effect([2], POISON))
    fight.next(3)
    left = left_by(fight, revert)
    assert (len(left.ticks), left.swayed, fight["Bob"].hp) == (2, (last(fight),), 39)
    fight.do(corrections.with_ticks(revert, left.ticks))
    assert (fight["Bob"].hp, fight.effects("Bob")) == (47, ["Poisoned"])
    fight.undo()
    assert fight["Bob"].hp == 39


@pytest.mark.parametrize(
    ("changes", "expected"),
    [
        ({"die": 3}, [50, 49, 50]),
        ({"damage_dice": 12}, [50, 37, 50]),
        ({"amount": 2}, [50, 47, 50]),
        ({"target": 3}, [50, 49, 43]),
    ],
)
def test_an_old_attack_is_corrected_and_later_damage_kept(changes, expected):
    fight = trio()
    fight.attack("Ann", "Bob", 15, 3, 4, using="Bow")
    place = last(fight)
    fight.next(3).do(health.damage([2], 1))
    amend(fight, place, **changes)
    assert hp(fight) == expected
    fight.do(corrections.revert(last(fight)))
    assert hp(fight) == [50, 49, 50]


def test_the_bonuses_are_those_that_held_then():
    fight = trio()
    fight.do(effects.apply_effect([1], effect_with("Blessed", attack=2, damage=5)))
    fight.attack("Ann", "Bob", 15)
    fight.do(effects.remove_effect([1], "Blessed"))
    fight.do(health.break_attack(1, "Bite"))
    before = fight["Bob"].hp
    amend(fight, last(fight), die=16)
    assert fight["Bob"].hp == before - 1


def test_healing_since_is_not_lost_to_a_correction():
    fight = trio()
    fight.attack("Ann", "Bob", 15)
    fight.do(health.heal([2], 5))
    amend(fight, last(fight), die=16)
    assert fight["Bob"].hp == 49


def test_an_effect_follows_whether_it_hits_and_is_not_renewed():
    fight = trio()
    fight.attack("Ann", "Bob", 2, using="Sting", ability=True)
    amend(fight, last(fight), die=18)
    assert fight.effects("Bob") == ["Poisoned"]
    fight.next()
    assert not left_by(fight, correct(last(fight), Amendment(die=17)))
    amend(fight, last(fight), die=17)
    assert len(left_by(fight, correct(last(fight), Amendment(die=2))).ticks) == 1
    amend(fight, last(fight), target=3)
    assert (fight.effects("Bob"), fight.effects("Cy"), hp(fight)) == (
        [],
        ["Poisoned"],
        [50, 47, 48],
    )


def test_the_same_injury_breaks_the_same_attack_until_its_die_is_corrected():
    fight = trio("every_hit")
    fight.attack("Ann", "Bob", 15, 93)
    broken = fight["Bob"].broken
    for seed in range(1, 5):
        amend(fight, last(fight), die=15 + seed, seed=seed)
        assert fight["Bob"].broken == broken != ()
    amend(fight, last(fight), injury_die=1)
    assert (fight["Bob"].broken, sum(fight["Bob"].injuries.values())) == ((), 1)


def test_damage_healing_statuses_and_rolls_are_corrected():
    fight = trio()
    fight.do(health.damage([2], "2d6+1"), 3, 4)
    amend(fight, last(fight, HpChanged), die=12)
    assert hp(fight) == [50, 37, 50]
    amend(fight, last(fight, HpChanged), target=3, amount=20)
    fight.do(health.heal([3], 4))
    amend(fight, last(fight, HpChanged), amount=99)
    assert hp(fight) == [50, 50, 50]
    fight.do(effects.apply_effect([2], POISON))
    amend(fight, len(fight.log) - 1, target=3)
    assert (fight.effects("Bob"), fight.effects("Cy")) == ([], ["Poisoned"])
    fight.do(table.roll_dice("1d20+2", ""), 4)
    amend(fight, len(fight.log) - 1, die=14)
    assert fight.log[-2].total == 16


@pytest.mark.parametrize(
    ("changes", "reason"),
    [
        ({"die": 21}, "cannot show"),
        ({"die": 15}, "Change a die"),
        ({"die": 2, "amount": 4}, "misses"),
        ({"die": 2, "damage_dice": 4}, "no damage roll"),
        ({"amount": -1}, "from 0"),
        ({"target": 1}, "itself"),
        ({"target": 9}, "no longer"),
        ({"total": 9}, "cannot be corrected"),
    ],
)
def test_a_correction_that_cannot_be_is_refused(changes, reason):
    fight = trio()
    fight.attack("Ann", "Bob", 15, 3, 4, using="Bow")
    with pytest.raises(TrackerError, match=reason):
        amend(fight, last(fight), **changes)


def corrected_next_round():
    fight = trio()
    fight.attack("Ann", "Bob", 15)
    place = last(fight)
    fight.do(posting.write_note("The jaws close.", True, place))
    fight.next(3).attack("Ann", "Cy", 12)
    posted = len(fight.log)
    amend(fight, place, die=18)
    return fight, posted


def test_it_is_told_in_its_own_round_and_is_not_the_last_attack():
    fight, posted = corrected_next_round()
    assert [blow.target.name for _, blow in standing_attacks(fight.log)] == ["Cy", "Bob"]
    first, second = forum_post(fight.fight(), 0, "plain").split("Round 2")
    assert first.index("Bob with Bite for 8. (corrected)") < first.index("The jaws close.")
    assert "for 5" not in first
    assert "hits Bob" not in second
    assert "Corrected in round 1: Ann hits Bob with Bite for 8." in forum_post(
        fight.fight(), posted, "plain"
    )
    round_1 = [at for at, event in enumerate(fight.log) if event.round == 1]
    assert "for 8. (corrected)" in export_log(fight.fight(), "text", entries=round_1)
    assert [each.figure for each in Feed(fight).picture().lines] == ["2", "", "8", ""]


def test_the_player_window_has_only_a_notes_latest_wording():
    fight = trio()
    fight.do(table.note("Rain", True))
    place = len(fight.log) - 1
    fight.attack("Ann", "Bob", 15)
    for wording in ("Hail", "Snow"):
        fight.do(posting.write_note(wording, True, place))
    titles = [each.title for each in Feed(fight).picture().lines]
    assert titles == ["Ann hits Bob", "Snow", "The fight begins."]


@pytest.mark.parametrize("seed", range(12))
def test_random_corrections_keep_every_promise(seed, monkeypatch):
    draw = random.Random(seed)
    monkeypatch.setattr("tracker.document.fresh_seed", lambda: draw.randint(1, 2**40))
    fight = Table()
    for serial in range(250):
        command = any_command(draw, fight, serial)
        places = [at for at, event in enumerate(fight.log) if parts_of(event)]
        if places and draw.random() < 0.4:
            place = draw.choice(places[-12:])
            part = draw.choice(list(parts_of(fight.log[place])))
            value = draw.choice(fight.encounter.order or [1] if part == "target" else range(21))
            change = correct(place, replace(Amendment(seed=serial + 1), **{part: value}))
            command = draw.choice([change, change, corrections.revert(place)])
        with suppress(TrackerError):
            step = fight.run(corrections.with_ticks(command, left_by(fight, command).ticks))
            check_invariants(fight, step.added)
            Feed(fight).picture()
    assert Retelling(fight.log).corrected
    assert export_log(fight.fight(), "text")
    forum_post(fight.fight(), len(fight.log) // 2)
    check_stored_and_public(fight)
