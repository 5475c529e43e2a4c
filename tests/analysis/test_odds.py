from collections import Counter
from fractions import Fraction

import icepool
import pytest
from msgspec.structs import replace

from tests.analysis.cast import fight, foe, hero, sheet, sure
from tests.fights import effect_with
from tracker.analysis.action_odds import odds_in
from tracker.analysis.odds import attack_odds, escape_chance
from tracker.dice.source import Roll
from tracker.errors import TrackerError
from tracker.model.ability import Ability
from tracker.model.attack import SimpleAttack, Weapon
from tracker.model.creature import Creature
from tracker.model.effect import ActiveEffect
from tracker.model.encounter import Grab
from tracker.model.events import AttackChoice
from tracker.model.stats import Stats
from tracker.rules.plan import plan_attack
from tracker.rules.profile import profile_of
from tracker.rules.strike import roll_harm, roll_to_hit

BEAST = Creature(
    "Beast",
    stats=Stats(strength=2, speed=1, charisma=4, health=9),
    attacks=(
        Weapon("Fangs", damage_types={"piercing": 2}, chemicals={"venom": 1}),
        SimpleAttack("Hex", "magical", damage_type="ice"),
    ),
    abilities=(Ability("Blast", damage="2d3"), Ability("Glare", test="melee")),
)
PREY = Creature(
    "Prey", stats=Stats(speed=3, armour=4, health=12), resistances=("ice",), weaknesses=("venom",)
)


def profiles(**options):
    raging = (ActiveEffect(effect_with("Rage", attack=1, damage=1)),)
    encounter = fight(hero(BEAST, effects=raging), foe(PREY, hp=5, temp_hp=2), **options)
    return profile_of(encounter, 1), profile_of(encounter, 2)


class OutOfFaces(Exception):
    pass


class Faces:
    def __init__(self, faces):
        self.faces = list(faces)

    def roll(self, request):
        total = 0
        for count, sides in request.dice.groups:
            for _ in range(count):
                if not self.faces:
                    raise OutOfFaces(sides)
                total += self.faces.pop(0)
        return Roll(str(request.dice), total)


def brute_force(plan):
    """Every face of every die, one at a time, with nothing grouped."""
    found, waiting = Counter(), [((), 1)]
    while waiting:
        faces, out_of = waiting.pop()
        dice = Faces(faces)
        try:
            verdict = roll_to_hit(plan, dice).verdict
            found[verdict.hit, roll_harm(plan, verdict, dice).damage, out_of] += 1
        except OutOfFaces as needed:
            (sides,) = needed.args
            waiting += [((*faces, face), out_of * sides) for face in range(1, sides + 1)]
    return [(hit, damage, Fraction(n, out_of)) for (hit, damage, out_of), n in found.items()]


@pytest.mark.parametrize(
    ("choice", "options"),
    [
        (AttackChoice("Fangs"), {"injuries": "every_hit"}),
        (AttackChoice("Fangs", modifier=-9), {"injuries": "every_hit"}),
        (
            AttackChoice("Fangs", modifier=-9),
            {"injuries": "every_hit", "nat20_miss_injures": False},
        ),
        (AttackChoice("Fangs", grab=True), {"injuries": "every_hit", "grab_damage": False}),
        (AttackChoice("Fangs", reaction="dodge"), {"injuries": "nat20_only", "reactions": True}),
        (AttackChoice("Unarmed", reaction="parry"), {"reactions": True}),
        (AttackChoice("Fangs"), {"dc_health": "current"}),
        (AttackChoice("Hex"), {"injuries": "every_hit", "injury_threshold": 3}),
        (AttackChoice("Hex"), {"injuries": "nat20_only", "criticals": "max_dice"}),
        (AttackChoice("Hex", modifier=-2), {"criticals": "plus_half"}),
        (AttackChoice("Hex", modifier=6), {"simple_damage": "margin"}),
        (AttackChoice("Blast"), {"injuries": "every_hit"}),
        (AttackChoice("Glare"), {"injuries": "every_hit"}),
    ],
)
def test_odds_equal_a_brute_force_walk_of_the_resolver(choice, options):
    actor, target = profiles(**options)
    falls, damage = brute_force(plan_attack(actor, target, choice)), Counter()
    for _, amount, chance in falls:
        damage[amount] += chance
    odds = attack_odds(actor, target, choice)
    assert odds.damage == {amount: float(chance) for amount, chance in damage.items()}
    assert odds.hit == float(sum(chance for hit, _, chance in falls if hit))
    assert odds.mean_damage == float(sum(amount * chance for amount, chance in damage.items()))
    assert odds.down == float(sum(chance for amount, chance in damage.items() if amount >= 5 + 2))


INJURY = icepool.d100.map(lambda n: 0 if n < 50 else 2 if n < 90 else 4 if n < 100 else -1)


def injured(base, rolls):
    def deal(damage, *injuries):
        return (damage + sum(max(each, 0) for each in injuries)) * 2 ** injuries.count(-1)

    return icepool.map(deal, base, *[INJURY] * rolls)


def chances(die):
    return {amount: weight / die.denominator() for amount, weight in die.items()}


@pytest.mark.parametrize("criticals", ["off", "max_dice"])
def test_the_largest_attack_equals_icepool(criticals):
    boss = Creature("Boss", 10, "boss", attacks=(SimpleAttack("Volley", "ranged", 5, 5),))
    encounter = fight(
        foe(boss), hero(sheet("Knight", defence=22)), injuries="every_hit", criticals=criticals
    )
    base = 3 @ icepool.d8 + 12 + 5
    natural = injured(41 if criticals == "max_dice" else base, 2)
    die = icepool.d20.map(lambda n: natural if n == 20 else injured(base, 1) if n >= 7 else 0)
    assert odds_in(encounter, 1, 2, AttackChoice("Volley")).damage == chances(die)


def test_damage_by_margin_against_a_dodge_equals_icepool():
    def deal(attack, dodge):
        margin = attack + 7 - (dodge + 1)
        rolls = (margin > 0) + (attack == 20)
        return injured(margin + 2 if margin > 0 else 0, rolls)

    actor, target = profiles(injuries="every_hit", reactions=True)
    odds = attack_odds(actor, target, AttackChoice("Fangs", reaction="dodge"))
    assert odds.damage == chances(icepool.map(deal, icepool.d20, icepool.d20))


def test_an_attack_lets_go_of_someone_else_before_it_rolls():
    encounter = fight(
        hero(sheet("Holder")),
        foe(sheet("Held")),
        foe(sheet("Other")),
        state={"grabs": (Grab(1, 2, "Hit"),)},
        status_effects={"grabbing": effect_with("Busy", attack=-4)},
    )
    assert [odds_in(encounter, 1, id, AttackChoice("hit")).hit for id in (2, 3)] == [0.35, 0.55]


def test_huge_dice_are_exact_up_to_the_limit_and_refused_past_it():
    giant = sure("Giant", damage="100d10")
    encounter = fight(foe(giant), hero(sheet("Knight")))
    assert odds_in(encounter, 1, 2, AttackChoice("Hit")).mean_damage == 550
    titan = replace(giant, attacks=sure("", damage="1000d1000").attacks)
    with pytest.raises(TrackerError, match="more than 1,000 possible totals"):
        odds_in(fight(foe(titan), hero(sheet("Knight"))), 1, 2, AttackChoice("Hit"))


def test_the_chance_to_escape_equals_icepools():
    encounter = fight(hero(Creature("Eel", stats=Stats(speed=7, health=5))), foe(BEAST))
    eel, beast = (profile_of(encounter, each.id) for each in encounter.combatants)
    expected = (icepool.d20 + 7 > icepool.d20 + 3).probability(True)
    assert escape_chance(eel, beast) == pytest.approx(float(expected))
