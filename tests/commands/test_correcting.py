"""A corrected fight is the fight as it would stand, had that entry been right at the time."""

import random
from contextlib import suppress

import pytest
from msgspec.structs import replace

from tests.commands.test_properties import any_command, check_invariants, check_stored_and_public
from tests.fights import Table, creature, effect_with, last_attack
from tracker.commands import (
    checks,
    combat,
    corrections,
    effects,
    ending,
    health,
    order,
    roster,
    table,
    turns,
    waves,
)
from tracker.commands.corrections import Correction, preview
from tracker.commands.entry_parts import parts_of
from tracker.commands.posting import mark_posted
from tracker.document import Document
from tracker.errors import TrackerError
from tracker.exchange.log_export import export_log, forum_post
from tracker.model.ability import Ability, Summons
from tracker.model.attack import Cost, CustomAttack, Routine, Weapon
from tracker.model.creature import Counter
from tracker.model.effect import Effect, Save
from tracker.model.encounter import Combatant, Wave
from tracker.model.events import AttackChoice
from tracker.model.modifiers import Modifier
from tracker.model.posting import LastPost
from tracker.rules.history import standing_attacks, tallies
from tracker.text.corrections import correction_lines
from tracker.ui.players.feed import Feed

POISON = Effect(
    "Poisoned", modifiers=(Modifier("damage_each_round", dice="3"), Modifier("attack", -1))
)
STING = Ability("Sting", test="melee", damage="2", effect=POISON)
BLAST = Ability(
    "Blast", test="magical", damage="2d6", damage_type="fire", area=3, uses=2, cost=Cost("Mana", 2)
)
BREATH = Ability("Breath", damage="4d6", save=Save("dexterity", 12), recharge=5)
CALL = Ability("Call", test="magical", damage="1", summons=Summons("Imp"), uses=1)
ATTACKS = (Weapon("Bite"), CustomAttack("Bow", "ranged", 0, "2d6"))


def trio(injuries="off", **options):
    ann = creature(
        "Ann",
        attacks=ATTACKS,
        abilities=(STING, BLAST, BREATH, CALL),
        counters=(Counter("Mana", 9),),
        routines=(Routine("Flurry", ("Bite", "Bite", "Bite")),),
    )
    ann = Combatant(ann, side="party", initiative=20)
    return Table(ann, creature("Bob", attacks=ATTACKS), "Cy", injuries=injuries, **options).next()


def hp(fight):
    return [each.hp for each in fight.encounter.combatants]


def done(fight, command, *dice):
    """The entry that it made."""
    return fight.do(command, *dice).added[0]


def post(fight):
    start = fight.encounter.last_post.stop if fight.encounter.last_post else 0
    text = forum_post(fight.fight(), start, "plain", duel=True)
    fight.do(mark_posted(LastPost("plain", start, fight.log[-1].id), fight.log[-1]))
    return text


def test_a_dead_orc_stays_down_whatever_becomes_of_the_first_blow():
    fight = Table(creature("Orc", max_hp=10)).next()
    first = done(fight, health.damage([1], 6))
    fight.do(health.damage([1], 20))
    fight.correct(first, amount=5)
    assert hp(fight) == [0]
    fight.take_back(first)
    assert hp(fight) == [0]


def test_healing_to_full_is_applied_again_as_it_was_announced():
    fight = Table(creature("Orc", max_hp=30)).next()
    first = done(fight, health.damage([1], 10))
    fight.do(health.heal([1], 10))
    fight.do(health.damage([1], 8))
    fight.take_back(first)
    assert hp(fight) == [22]


def test_temporary_hp_gained_since_are_not_added_to():
    fight = trio()
    fight.do(health.set_temp_hp([2], 5))
    hit = done(fight, health.damage([2], 5))
    fight.do(health.set_temp_hp([2], 8))
    fight.take_back(hit)
    assert (fight["Bob"].hp, fight["Bob"].temp_hp) == (50, 8)


@pytest.mark.parametrize(
    ("changes", "expected"),
    [({"damage": 12}, [50, 38, 38]), ({"attack": 2}, [50, 50, 50]), ({"amount": 1}, [50, 43, 49])],
)
def test_an_areas_shared_rolls_change_for_all_its_targets(changes, expected):
    fight = trio()
    fight.attack("Ann", ["Bob", "Cy"], 15, 3, 4, using="Blast")
    fight.correct(fight.log[-1], part=1, **changes)
    assert hp(fight) == expected
    assert (fight["Ann"].used, fight["Ann"].counters[0].value) == ({"Blast": 1}, 7)


def test_one_save_is_corrected_and_the_other_dice_keep_their_faces():
    fight = trio()
    fight.attack("Ann", ["Bob", "Cy"], 3, 3, 3, 3, 2, 19, using="Breath")
    breath = fight.log[-1]
    assert hp(fight) == [50, 38, 44]
    fight.correct(breath, part=0, save=18)
    assert hp(fight) == [50, 44, 44]
    fight.correct(breath, part=1, damage=20)
    assert hp(fight) == [50, 40, 40]
    fight.correct(breath, part=0, left_out=True)
    assert hp(fight) == [50, 50, 40]


def test_it_meets_the_resistances_of_its_own_day():
    fight = trio(resistance="half")
    fight.attack("Ann", "Bob", 15, 3, 4, using="Blast")
    blast = fight.log[-1]
    fight.do(roster.edit_creature(2, replace(fight["Bob"].creature, immunities=("fire",))))
    fight.correct(blast, damage=10)
    assert (fight["Bob"].hp, fight["Bob"].creature.immunities) == (40, ("fire",))


@pytest.mark.parametrize(
    ("choice", "left", "grabs"),
    [
        ({"modifier": 3}, 42, 0),
        ({"grab": True}, 49, 1),
        ({"attack": "Sting", "ability": True}, 48, 0),
    ],
)
def test_the_weapon_the_modifier_and_the_grab_can_be_corrected(choice, left, grabs):
    fight = trio()
    fight.attack("Ann", "Bob", 15)
    fight.correct(fight.log[-1], choice=choice)
    assert (fight["Bob"].hp, len(fight.encounter.grabs)) == (left, grabs)


def test_a_second_grab_holds_when_the_first_is_taken_back():
    fight = trio()
    fight.attack("Ann", "Bob", 19, grab=True)
    first = fight.log[-1]
    fight.do(combat.escape(2), 20, 1)
    fight.attack("Ann", "Bob", 19, grab=True)
    step = fight.take_back(first)
    assert [(each.holder, each.held) for each in fight.encounter.grabs] == [(1, 2)]
    assert step.warnings == (
        "This could no longer have happened, and goes. Round 1: Bob escapes from Ann. "
        "(Ann is not holding Bob)",
    )


def test_death_saves_count_again_when_a_heal_is_taken_back():
    fight = Table(creature("Wren", player=True), "Orc", preset="d20").next()
    fight.do(health.damage([1], 50))
    fight.do(checks.death_save(1), 1)
    fight.take_back(done(fight, health.heal([1], 5)))
    assert (fight["Wren"].hp, fight["Wren"].saves_failed) == (0, 2)


def summoning():
    fight = trio()
    fight.do(waves.set_wave(Wave("Imp", (Combatant(creature("Imp")),))))
    fight.attack("Ann", "Bob", 15, using="Call")
    call = fight.log[-1]
    fight.attack("Imp", "Cy", 14)
    return fight.next(4), call


def test_the_summoned_go_with_their_summons_and_the_use_comes_back():
    fight, call = summoning()
    fight.take_back(call)
    assert (fight.order, hp(fight), fight["Ann"].used) == (["Ann", "Bob", "Cy"], [50, 50, 50], {})


def test_a_correction_summons_nobody_more_and_what_the_summoned_did_stands():
    fight, call = summoning()
    imp, order_was = fight["Imp"], fight.order
    assert fight.correct(call, attack=16).warnings == ()
    assert (fight.order, fight["Imp"], hp(fight)) == (order_was, imp, [50, 49, 46, 50])


def test_a_miss_that_should_have_hit_summons():
    fight = trio()
    fight.do(waves.set_wave(Wave("Imp", (Combatant(creature("Imp")),))))
    fight.attack("Ann", "Bob", 2, using="Call")
    call = fight.log[-1]
    fight.next(3).correct(call, attack=15)
    assert sorted(fight.order) == ["Ann", "Bob", "Cy", "Imp"]


@pytest.mark.parametrize("other_foe", [False, True])
def test_a_routine_whose_killing_step_is_rerolled_keeps_at_its_target(other_foe):
    fight = trio()
    fight.do(health.set_hp([2], 5))
    if not other_foe:
        fight.do(roster.remove([3]))
    fight.attack("Ann", "Bob", 19, 11, 11, using="Flurry")
    fight.do(corrections.reroll_attack(), 2, 11, 12)
    assert hp(fight)[1:] == ([2, 50] if other_foe else [2])


def test_a_restored_effect_counts_the_time_that_has_passed():
    fight, slow = trio(), Effect("Slow", duration="rounds", rounds=3)
    fight.do(effects.apply_effect([2], slow))
    cleared = done(fight.next(3), effects.remove_effect([2], "Slow"))
    fight.next(3).take_back(cleared)
    assert [each.turns for each in fight["Bob"].effects] == [1]
    fight.undo()
    fight.next(3).take_back(cleared)
    assert fight.effects("Bob") == []
    assert fight.said()[-1] == "Slow ends on Bob."


def test_the_next_post_tells_later_entries_with_their_new_hp():
    fight = Table("Ann", creature("Bob", max_hp=12), injuries="off").next()
    fight.attack("Ann", "Bob", 16)
    hit = fight.log[-1]
    post(fight)
    fight.do(health.damage([2], 3))
    fight.correct(hit, attack=12)
    text = post(fight)
    assert [each in text for each in ("HP 12 → 10", "HP 10 → 7", "Bob: 7/12 HP")] == [True] * 3
    assert "HP 6 → 3" not in text
    fight.correct(hit, attack=11)
    assert "As it now stands in round 1: Bob takes 3 damage. (HP 11 → 8)" in post(fight)


def a_kill_and_the_dead_one_attacks():
    fight = trio()
    fight.attack("Ann", "Bob", 15)
    hit = fight.log[-1]
    fight.next().attack("Bob", "Cy", 16)
    return fight, hit, fight.log[-1]


def test_the_later_attack_of_one_who_was_dead_is_named_and_goes():
    fight, hit, _ = a_kill_and_the_dead_one_attacks()
    post(fight)
    (warning,) = fight.correct(hit, amount=50).warnings
    assert warning.endswith("Round 1: Bob hits Cy with Bite for 6. (Bob is down)")
    assert hp(fight) == [50, 0, 50]
    assert "Taken back from round 1: Bob hits Cy with Bite for 6." in post(fight)


def test_the_gm_can_keep_it_and_is_not_asked_again():
    fight, hit, later = a_kill_and_the_dead_one_attacks()
    assert fight.correct(hit, amount=50, keep={later.id}).warnings == ()
    assert fight.correct(hit, amount=60).warnings == ()
    assert hp(fight) == [50, 0, 44]


def test_only_the_blows_of_a_mobs_dead_member_go():
    rats = [creature(f"Rat {number}", max_hp=6) for number in (1, 2)]
    fight = Table(
        Combatant(creature("Ann"), side="party", initiative=30), *rats, injuries="off"
    ).next()
    fight.attack("Ann", "Rat 2", 15)
    hit = fight.log[-1]
    fight.next().do(combat.mob_attack([2, 3], [1], AttackChoice("Bite")), 12, 17)
    fight.correct(hit, attack=16)
    assert (hp(fight), fight["Rat 2"].spent) == ([48, 6, 0], ())


def test_ticks_go_with_their_cause_but_later_rolls_stand():
    fight = trio()
    fight.attack("Ann", "Bob", 19, using="Sting")
    sting = fight.log[-1]
    fight.next().attack("Bob", "Cy", 15)
    fight.next(3).do(effects.apply_effect([2], POISON))
    fight.next(3)
    assert hp(fight) == [50, 39, 46]
    assert len(fight.take_back(sting).warnings) == 2
    assert (hp(fight), fight.effects("Bob")) == ([50, 47, 46], ["Poisoned"])
    fight.undo()
    assert hp(fight) == [50, 39, 46]


def test_a_tick_that_is_newly_due_is_named_and_applied_only_if_accepted():
    fight = trio()
    fight.attack("Ann", "Bob", 2, using="Sting")
    sting = fight.log[-1]
    fight.next(4)
    wanted = Correction(sting.id, dice={((0, 0, 0), "attack", 0): 18})
    due = preview(fight.encounter, fight.log, wanted).revision.due
    assert [(each.round, each.owner, each.trigger.name) for each in due] == [
        (1, "Bob", "Poisoned"),
        (2, "Bob", "Poisoned"),
    ]
    (warning,) = fight.correct(sting, attack=18, accept={due[0].key}).warnings
    assert warning.endswith("is not applied. Round 2: Poisoned ticks on Bob.")
    assert hp(fight) == [50, 45, 50]
    assert fight.said()[4:6] == ["Bob's turn.", "Bob takes 3 damage from Poisoned."]


@pytest.mark.parametrize(
    ("command", "said"),
    [
        (health.damage([2], 7), "Bob takes 7 damage."),
        (health.heal([2], 99), "Bob is healed by 99."),
        (health.set_hp([2], 20), "Bob's HP is set to 20."),
        (health.set_temp_hp([2], 5), "Bob has 5 temporary HP."),
        (health.wound([2]), "Bob is wounded."),
        (health.break_attack(2, "Bow"), "Bob's Bow is broken."),
        (effects.apply_effect([2], Effect("Prone")), "Bob gains Prone."),
        (roster.rename(2, "Rob"), "Bob is now called Rob."),
        (roster.set_counter(1, Counter("Mana", 3)), "Ann's Mana: 9 → 3."),
        (combat.take_hold(2, [3]), "Bob takes hold of Cy."),
        (roster.add(creature("Dee")), "Dee joins the fight."),
    ],
)
def test_any_entry_is_taken_back(command, said):
    fight, control = trio(), trio()
    for each in (fight, control):
        each.do(health.damage([2], 10))
    entry = done(fight, command)
    rounds = len(fight.order)
    fight.next(rounds).take_back(entry)
    assert fight.encounter.combatants == control.next(3).encounter.combatants
    assert fight.encounter.grabs == ()
    assert correction_lines(fight.log[-1])[0] == f"Taken back from round 1: {said}"
    assert tallies(fight.log) == tallies(control.log)
    with pytest.raises(TrackerError, match="already"):
        fight.take_back(entry)


def test_one_who_was_removed_comes_back_as_it_was():
    fight = trio()
    fight.do(health.damage([2], 10))
    removal = done(fight, roster.remove([2]))
    fight.next(2).take_back(removal)
    assert (fight.order, hp(fight)) == (["Ann", "Bob", "Cy"], [50, 40, 50])


def test_a_wound_is_corrected_on_one_who_has_since_been_held_back():
    fight = trio()
    hit = done(fight, health.damage([2], 10))
    fight.do(roster.hold_back([2]))
    fight.correct(hit, amount=4)
    fight.do(waves.call_wave("Bob"))
    assert fight["Bob"].hp == 46


def test_the_passing_of_turns_stands():
    fight = trio().next()
    with pytest.raises(TrackerError, match="passing of turns"):
        fight.take_back(fight.log[-1])


@pytest.mark.parametrize(
    ("changes", "expected"),
    [
        ({"attack": 3}, [50, 49, 50]),
        ({"damage": 12}, [50, 37, 50]),
        ({"amount": 2}, [50, 47, 50]),
        ({"target": 3}, [50, 49, 43]),
    ],
)
def test_an_old_attack_is_corrected_and_later_damage_kept(changes, expected):
    fight = trio()
    fight.attack("Ann", "Bob", 15, 3, 4, using="Bow")
    shot = fight.log[-1]
    fight.next(3).do(health.damage([2], 1))
    fight.correct(shot, **changes)
    assert hp(fight) == expected
    fight.do(corrections.revert_attack())
    assert hp(fight) == [50, 49, 50]


def test_the_bonuses_are_those_that_held_then():
    fight = trio()
    fight.do(effects.apply_effect([1], effect_with("Blessed", attack=2, damage=5)))
    fight.attack("Ann", "Bob", 15)
    fight.do(effects.remove_effect([1], "Blessed"))
    fight.do(health.break_attack(1, "Bite"))
    fight.correct(last_attack(fight.log), attack=16)
    assert fight["Bob"].hp == 37


def test_the_same_injury_breaks_the_same_attack_until_its_die_is_corrected():
    fight = trio("every_hit")
    fight.attack("Ann", "Bob", 15, 93)
    bite, broken = fight.log[-1], fight["Bob"].broken
    for seed in range(1, 5):
        fight.correct(bite, attack=15 + seed, seed=seed)
        assert fight["Bob"].broken == broken != ()
    fight.correct(bite, injury=1)
    assert (fight["Bob"].broken, sum(fight["Bob"].injuries.values())) == ((), 1)


def test_a_new_die_shifts_no_other():
    fight = trio("every_hit")
    fight.attack("Ann", "Bob", 2, 15, 61, 16, 7, using="Flurry")
    fight.correct(flurry := fight.log[-1], attack=14, injury=3)
    faces = [
        (e.attack.d20.total, e.harm.injuries[0].roll.total) for e in last_attack(fight.log).attacks
    ]
    assert (faces, last_attack(fight.log).id) == ([(14, 3), (15, 61), (16, 7)], flurry.id)


def test_damage_healing_statuses_and_rolls_are_corrected():
    fight = trio()
    hurt = done(fight, health.damage([2], "2d6+1"), 3, 4)
    fight.correct(hurt, damage=12)
    assert hp(fight) == [50, 37, 50]
    fight.correct(hurt, target=3, amount=20)
    fight.correct(done(fight, health.heal([3], 4)), healing=99)
    assert hp(fight) == [50, 50, 50]
    fight.correct(done(fight, effects.apply_effect([2], POISON)), target=3)
    assert (fight.effects("Bob"), fight.effects("Cy")) == ([], ["Poisoned"])
    fight.correct(done(fight, table.roll_dice("1d20+2", ""), 4), free=14)
    assert fight.events[-1].total == 16


def test_an_escape_a_repeated_save_and_a_recharge_are_corrected():
    fight = trio()
    fight.attack("Ann", "Bob", 19, grab=True)
    fight.correct(done(fight, combat.escape(2), 1, 10), escape=11)
    assert fight.encounter.grabs == ()
    fight.attack("Ann", "Cy", using="Breath")
    fight.do(effects.apply_effect([1], Effect("Held", ends_on_save=Save("wisdom", 10))))
    save = next(each for each in fight.do(turns.next_turn(), 2).added if each.declared)
    recharge = next(each for each in fight.next().do(turns.next_turn(), 1).added if each.declared)
    fight.correct(save, save=10)
    fight.correct(recharge, recharge=5)
    assert (fight.effects("Ann"), fight["Ann"].recharging) == ([], ())


def test_a_corrected_initiative_orders_the_turns_to_come():
    fight = Table("Ann", "Bob")
    rolls = done(fight, order.roll_initiative(), 15, 5)
    fight.next(2).correct(rolls, part=1, initiative=19)
    assert (fight.order, fight.turn) == (["Bob", "Ann"], (1, "Bob"))
    assert fight.next().turn == (2, "Bob")


def test_what_was_changed_in_the_file_outlasts_a_correction():
    fight = trio()
    fight.attack("Ann", "Bob", 15)
    fight.attack("Ann", "Cy", 15)
    ann, bob, cy = fight.encounter.combatants
    edited = replace(fight.encounter, combatants=(ann, bob, replace(cy, hp=7)))
    document = Document(replace(fight.fight(), encounter=edited))
    document.run(corrections.revert_attack(2))
    assert hp(document) == [50, 50, 7]


def test_a_correction_reaches_across_the_end_of_the_fight():
    fight = trio()
    fight.attack("Ann", "Bob", 2, using="Sting")
    sting = fight.log[-1]
    fight.do(ending.end_combat())
    fight.correct(sting, attack=15)
    assert (hp(fight), fight.encounter.finished) == ([50, 48, 50], True)


@pytest.mark.parametrize(
    ("changes", "reason"),
    [
        ({"attack": 21}, "cannot show"),
        ({"amount": -1}, "at least 0"),
        ({"target": 1}, "itself"),
        ({"choice": {"grab": True}}, "Only a melee attack can grab"),
    ],
)
def test_a_correction_that_cannot_be_is_refused(changes, reason):
    fight = trio()
    fight.attack("Ann", "Bob", 15, 3, 4, using="Bow")
    before = fight.fight()
    with pytest.raises(TrackerError, match=reason):
        fight.correct(fight.log[-1], **changes)
    assert fight.fight() == before


def test_it_is_told_in_its_own_round_and_is_not_the_last_attack():
    fight = trio()
    fight.attack("Ann", "Bob", 15)
    bite = fight.log[-1]
    fight.do(table.note("The jaws close.", True, bite.id))
    fight.next(3).attack("Ann", "Cy", 12)
    posted = fight.log[-1].id
    fight.correct(bite, attack=18)
    attacks = standing_attacks(reversed(fight.log))
    assert [each.attacks[0].target.name for each in attacks] == ["Cy", "Bob"]
    first, second = forum_post(fight.fight(), 0, "plain").split("Round 2")
    assert first.index("Bob with Bite for 8. (corrected)") < first.index("The jaws close.")
    assert "for 5" not in first
    assert "hits Bob" not in second
    assert "Corrected in round 1: Ann hits Bob with Bite for 8." in forum_post(
        fight.fight(), posted, "plain"
    )
    assert "for 8. (corrected)" in export_log(fight.fight(), "text", entries=[bite.id])
    assert [each.figure for each in Feed(fight).picture().lines] == ["2", "", "8", ""]


def test_the_player_window_has_only_a_notes_latest_wording():
    fight = trio()
    note = done(fight, table.note("Rain", True))
    fight.attack("Ann", "Bob", 15)
    for wording in ("Hail", "Snow"):
        fight.do(corrections.edit_note(note.id, wording, True))
    titles = [each.title for each in Feed(fight).picture().lines]
    assert titles == ["Ann hits Bob", "Snow", "The fight begins."]


@pytest.mark.parametrize("seed", range(12))
def test_random_corrections_among_every_command_keep_every_promise(seed, monkeypatch):
    draw = random.Random(seed)
    monkeypatch.setattr("tracker.document.fresh_seed", lambda: draw.randint(1, 2**40))
    fight = Table()
    for serial in range(250):
        told = [each for each in fight.log[-25:] if each.events]
        before = fight.fight()
        with suppress(TrackerError):
            if not told or draw.random() < 0.7:
                fight.run(any_command(draw, fight, serial))
                continue
            entry, field = draw.choice(told), draw.choice(["target", "amount", "attack", ""])
            value = draw.choice(fight.encounter.order or [1] if field == "target" else range(21))
            part = draw.randrange(len(parts_of(entry)) or 1)
            step = fight.correct(entry, part, **{field: value}) if field else fight.take_back(entry)
            check_invariants(fight, step.events)
            Feed(fight).picture()
            after = fight.fight()
            fight.undo()
            assert fight.fight() == before
            fight.redo()
            assert fight.fight() == after
    assert {"corrected", "taken_back"} <= {each.mark for each in fight.log}
    assert export_log(fight.fight(), "text")
    forum_post(fight.fight(), len(fight.log) // 2)
    check_stored_and_public(fight)
