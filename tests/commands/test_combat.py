import pytest

from tests.fights import Table, creature, effect_with, last_attack
from tracker.commands import combat, corrections, effects, ending, health, roster
from tracker.errors import TrackerError
from tracker.model.ability import Ability, DamageStep
from tracker.model.attack import CustomAttack, SimpleAttack, Weapon
from tracker.model.creature import Defence
from tracker.rules.strike import DamageNeeded

ATTACKS = (
    Weapon("Bite"),
    Weapon("Spit", ranged=True),
    SimpleAttack("Claw", damage_bonus=2),
    CustomAttack("Axe", damage="2d6+1"),
)


def duel(ann=None, **options):
    bob = creature("Bob", defence=Defence("dc"), health=10, dexterity=2, attacks=ATTACKS[:2])
    return Table(creature("Ann", attacks=ATTACKS, **ann or {}), bob, "Cat", **options).next()


@pytest.mark.parametrize(
    ("options", "using", "dice", "damage", "injuries"),
    [
        ({}, "Bite", (20, 50, 100), 24, 2),
        ({"injuries": "nat20_only"}, "Bite", (20, 50), 12, 1),
        ({"injuries": "nat20_only"}, "Bite", (19,), 9, 0),
        ({"injuries": "off"}, "Bite", (20,), 10, 0),
        ({"injury_threshold": 5}, "Bite", (14, 50), 4, 0),
        ({"injury_threshold": 5}, "Bite", (15, 50), 7, 1),
        ({}, "Claw", (15, 3, 1), 3, 1),
        ({"simple_damage": "margin"}, "Claw", (15, 1), 8, 1),
        ({"criticals": "max_dice", "injuries": "off"}, "Axe", (20,), 13, 0),
        ({"criticals": "plus_half", "injuries": "off"}, "Axe", (20, 3, 3), 10, 0),
        ({"criticals": "max_dice", "injuries": "off"}, "Bite", (20,), 10, 0),
        ({}, "Unarmed", (19, 1), 9, 1),
        ({"unarmed_damage": 1}, "Unarmed", (19, 1), 1, 1),
    ],
)
def test_options_that_change_damage(options, using, dice, damage, injuries):
    harm = duel(**options).attack("Ann", "Bob", *dice, using=using).harm
    assert (harm.damage, len(harm.injuries)) == (damage, injuries)


def test_the_other_options():
    for option, total in (("omit", 10), ("subtract", 5)):
        fight = duel({"strength": 2, "speed": 3}, ranged_stats=option)
        assert fight.attack("Ann", "Bob", 10, using="Spit").attack.total == total
    for option, dc in (("maximum", 10), ("current", 6)):
        fight = duel(dc_health=option)
        fight.do(health.set_hp(fight.ids("Bob"), 26))
        assert fight.attack("Ann", "Bob", 1).defence.total == dc
    for option, damage in ((True, 2), (False, 0)):
        blow = duel(nat20_miss_injures=option).attack("Ann", "Bob", 20, 50, modifier=-15)
        assert (blow.hit, blow.harm.damage) == (False, damage)
    blow = duel(grab_damage=False).attack("Ann", "Bob", 19, grab=True)
    assert (blow.grabbed, blow.harm.damage, blow.harm.injuries) == (True, 0, ())


@pytest.mark.parametrize(
    ("charisma", "critical", "failure"),
    [(1, 20, 1), (2, 19, 1), (3, 19, 1), (4, 18, 1), (9, 17, 1), (-3, 20, 2), (-9, 20, 3)],
)
def test_critical_ranges(charisma, critical, failure):
    def blow(face):
        fight = duel({"charisma": charisma}, preset="worlds_awakening")
        return fight.attack("Ann", "Bob", face, 1, 1, using="Axe", modifier=-30)

    assert (blow(critical).harm.damage, blow(critical - 1).hit) == (3, False)
    assert (blow(failure).fumble, blow(failure + 1).fumble) == (True, False)


def test_uses_cooldowns_steps_and_the_end_of_combat():
    steps = (DamageStep(3, "5"), DamageStep(4, "9"))
    blast = Ability("Blast", uses=2, cooldown=1, damage="1", damage_steps=steps)
    fight = duel({"level": 3, "abilities": (blast,)})
    assert fight.attack("Ann", ["Bob", "Cat"], using="Blast").harm.injuries == ()
    assert (fight["Bob"].hp, fight["Cat"].hp) == (45, 45)
    with pytest.raises(TrackerError, match="cooldown until round 3"):
        fight.next(3).attack("Ann", "Bob", using="Blast")
    fight.next(3).attack("Ann", "Bob", using="Blast")
    with pytest.raises(TrackerError, match="no uses left"):
        fight.next(6).attack("Ann", "Bob", using="Blast")
    fight.do(ending.end_combat())
    fight.attack("Ann", "Bob", using="Blast")
    assert fight["Bob"].hp == 35


@pytest.mark.parametrize(("stacking", "total"), [("add", 17), ("newest", 15)])
def test_stacking_leaves_passives_alone_and_a_repeat_refreshes(stacking, total):
    keen = Ability("Keen", mode="passive", passive=effect_with("Keen", attack=4))
    fight = duel({"abilities": (keen,)}, stacking=stacking)
    for name, bonus in (("One", 1), ("Two", 2), ("one", 1)):
        fight.do(effects.apply_effect(fight.ids("Ann"), effect_with(name, attack=bonus)))
    assert fight.attack("Ann", "Bob", 10).attack.total == total


ENDINGS = {
    "release": lambda f: f.do(combat.release(1)),
    "escape": lambda f: f.do(combat.escape(2), 11, 10),
    "holder down": lambda f: f.do(health.damage([1], 99)),
    "held down": lambda f: f.do(health.damage([2], 99)),
    "removed": lambda f: f.do(roster.remove([1])),
    "broken": lambda f: f.do(health.break_attack(1, "Bite")),
    "crippled": lambda f: f.do(health.injure([1]), 100),
    "bites another": lambda f: f.attack("Ann", "Cat", 1),
}


@pytest.mark.parametrize("ending", ENDINGS)
def test_both_ends_of_a_grab_clear_together(ending):
    fight = duel()
    fight.attack("Ann", "Bob", 15, 1, grab=True)
    fight.do(combat.escape(2), 10, 10)
    assert len(fight.encounter.grabs) == 1
    ENDINGS[ending](fight)
    assert fight.encounter.grabs == ()


def test_dodge_parry_and_posture():
    fight = duel(preset="worlds_awakening")
    assert not fight.attack("Ann", "Bob", 15, 12, reaction="dodge").hit
    assert fight.said()[-1] == "Bob dodges Ann's Bite."
    assert fight.attack("Ann", "Bob", 15, 12, reaction="parry").harm.damage == 2
    fight.do(effects.take_posture(2, "MA"))
    assert fight.attack("Ann", "Bob", 19, grab=True).defence.total == 12
    with pytest.raises(TrackerError, match="grabbed"):
        fight.attack("Ann", "Bob", reaction="dodge")
    assert fight.next().effects("Bob") == []


def test_a_stated_total_needs_its_damage_only_when_it_hits():
    fight = duel()
    assert not fight.attack("Ann", "Bob", using="", stated_total=10).hit
    with pytest.raises(DamageNeeded):
        fight.attack("Ann", "Bob", using="", stated_total=23)
    fight.attack("Ann", "Bob", 50, using="", stated_total=23, stated_damage=7, damage_type="ice")
    assert fight.said()[-1] == "Ann hits Bob for 9 ice: tissue removed."


def test_a_typed_die_gives_what_that_face_rolled_would():
    rolled, typed = duel(), duel()
    blow = rolled.attack("Ann", "Bob", modifier=20)
    typed.attack("Ann", "Bob", blow.attack.d20.total, modifier=20)
    assert typed.encounter == rolled.encounter


def test_revert_gives_back_one_blow_and_keeps_what_followed():
    fight = duel()
    fight.attack("Ann", "Bob", 19, 90, grab=True)
    place = last_attack(fight.log)
    (drawn,) = fight["Bob"].broken
    fight.do(corrections.move_break(2, drawn, other := "Spit" if drawn == "Bite" else "Bite"))
    assert fight["Bob"].broken == (other,)
    fight.do(health.damage([2], 3))
    fight.take_back(place)
    bob = fight["Bob"]
    assert (bob.hp, bob.broken, bob.injuries, fight.encounter.grabs) == (47, (), {}, ())
    with pytest.raises(TrackerError, match="already"):
        fight.take_back(place)


@pytest.mark.parametrize("order", [(0, 1), (1, 0)])
def test_two_cripplings_revert_in_either_order(order):
    fight, first = duel(), len(duel().log)
    for _ in order:
        fight.attack("Ann", "Bob", 11, 100)
    assert "Bob is wounded, and every attack is crippled." in fight.said()[first]
    for each, stays in zip(order, (True, False), strict=True):
        fight.take_back(fight.log[first + each])
        assert (fight["Bob"].wounded, bool(fight["Bob"].crippled)) == (stays, stays)


def test_moving_a_break_does_not_renew_a_grab_that_was_let_go():
    fight = duel()
    fight.attack("Ann", "Cat", 19, 1, grab=True)
    (drawn,) = fight.attack("Ann", "Bob", 15, 90).aftermath.broke
    fight.do(corrections.move_break(2, drawn, "Spit" if drawn == "Bite" else "Bite"))
    assert fight.encounter.grabs == ()


def test_reroll_replaces_the_last_attack_and_repeat_adds_one():
    fight = duel()
    fight.attack("Ann", "Bob", 19, 1)
    fight.do(corrections.reroll_attack(), 12, 1)
    assert (fight["Bob"].hp, fight["Ann"].spent) == (48, ("A",))
    fight.do(corrections.repeat_attack(), 13, 1)
    assert (fight["Bob"].hp, fight["Ann"].spent) == (45, ("A", "A"))


def test_reroll_repeat_and_revert_cover_every_target_of_the_last_attack():
    fight = Table("Ann", "Bob", "Cat", "Dan", injuries="off").next()

    def hp():
        return [fight[name].hp for name in ("Bob", "Cat", "Dan")]

    fight.attack("Ann", "Dan", 11)
    fight.attack("Ann", ["Bob", "Cat"], 19, 18)
    fight.do(corrections.reroll_attack(), 12, 13)
    assert hp() == [48, 47, 49]
    fight.do(corrections.repeat_attack(), 14, 15)
    assert hp() == [44, 42, 49]
    fight.do(corrections.revert_attack())
    assert hp() == [48, 47, 49]
    fight.do(corrections.revert_attack())
    assert hp() == [50, 50, 49]


def test_a_target_that_was_reverted_or_has_left_is_not_attacked_again():
    fight = Table("Ann", "Bob", "Cat", "Dan", injuries="off").next()
    fight.attack("Ann", ["Bob", "Cat", "Dan"], 11, 11, 11)
    fight.correct(fight.log[-1], left_out=True)
    fight.do(roster.remove(fight.ids("Dan")))
    fight.do(corrections.repeat_attack(), 15)
    assert (fight["Bob"].hp, fight["Cat"].hp) == (50, 44)


@pytest.mark.parametrize("hp", [-1, 51])
def test_hp_outside_its_range_is_refused(hp):
    with pytest.raises(TrackerError, match="from 0 to 50"):
        duel().do(health.set_hp([1], hp))
