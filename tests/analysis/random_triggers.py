"""Seeded creatures with triggers of every kind, on small dice."""

from random import Random
from typing import get_args

from msgspec.structs import replace

from tests.analysis.cast import sheet
from tests.fights import effect_with
from tracker.model.ability import Ability
from tracker.model.attack import CustomAttack
from tracker.model.effect import Effect, Save
from tracker.model.encounter import Combatant, Encounter
from tracker.model.ruleset import PRESETS
from tracker.model.trigger import BlowMoment, Moment, OnlyIf
from tracker.rules.consistency import made_consistent

OF_A_BLOW, AT_ANY_TIME = get_args(BlowMoment), get_args(Moment)
SWITCHES = ("near", "ally_near", "By day?")
SAVE = Save("dexterity", 11)
MARKED = Effect("Marked", duration="next_turn_end")
CONDITIONS = [
    *({"with_": each} for each in ("Hit", "melee", "ranged")),
    *({key: ("fire",)} for key in ("type", "not_type")),
    *({key: value} for key in ("critical", "bloodied") for value in (True, False)),
    *({key: "Marked"} for key in ("has", "lacks", "other_has")),
    *({"size_at_most": each} for each in ("small", "medium")),
    {"other_has": "grabbed"},
    {"damage_at_most": 2},
    {"ally_near": True},
    {"moved": True},
    {"ask": "By day?"},
]
OUTCOMES = [
    {"damage": "2"},
    {"damage": "1d2", "damage_type": "fire"},
    {"damage": "3", "save": SAVE},
    {"damage": "1", "test": "melee"},
    {"damage": "1", "healing": "1", "heals": "user"},
    {"healing": "1d2"},
    {"effect": MARKED},
    {"effect": replace(MARKED, until="damage"), "effect_on": "user"},
    {"effect": effect_with("Dazed", no_actions=True, duration="next_turn_end"), "save": SAVE},
    {"effect": effect_with("Rage", damage=1, kept_up=True), "effect_on": "user"},
    {"grab": True},
    {"performs": "Hit"},
    {"performs": "Spit"},
]
DECIDING = {
    "would_be_hit": [{"defence": 2}, {"defence": 2, "damage": "2"}],
    "fails_save": [{"succeeds": True}],
    "would_drop": [
        {"stays_at": 1},
        {"stays_at": 2, "save": SAVE},
        {"stays_at": 1, "save": replace(SAVE, dc=9, plus_damage=True)},
    ],
}


def trigger(random, name, moments, offers):
    when = random.choice(moments)
    decides = when in DECIDING and random.random() < 0.7
    return Ability(
        name,
        when=when,
        only_if=OnlyIf(**random.choice(CONDITIONS) if random.random() < 0.4 else {}),
        to=random.choice(["other"] * 6 + ["self", "enemies_near", "allies_near", "all_near"]),
        optional=random.random() < offers,
        reaction=random.random() < 0.2,
        uses=random.choice([None, None, 1]),
        **random.choice(DECIDING[when] if decides else OUTCOMES),
    )


def creature(random, name, hp, moments, offers=0.1, most=3):
    kind, reach = random.choice(["fire", ""]), random.choice(["melee", "melee", "ranged"])
    count = random.randint(1, most)
    triggers = [trigger(random, f"Trigger {at}", moments, offers) for at in range(count)]
    return sheet(
        name,
        hp,
        defence=12,
        attacks=(CustomAttack("Hit", reach, 1, "1d3", damage_type=kind),),
        abilities=(*triggers, Ability("Spit", damage="1d2", save=SAVE, uses=1)),
        immunities=random.choice([(), (), (), ("Marked",), ("fire", "grabbed")]),
    )


def combatant(random, creature, side, switches=(*SWITCHES, "moved"), **state):
    switches = tuple(each for each in switches if random.random() < 0.7)
    return Combatant(creature, side=side, switches=switches, **state)


def under(preset, *combatants, **options):
    rules = replace(PRESETS[preset], **options)
    return made_consistent(Encounter(rules=rules, combatants=combatants))


def random_fight(seed):
    """Nobody has moved: play turns that switch off with the turn, and the simulator does not."""
    random = Random(seed)
    cast = [
        combatant(
            random, creature(random, name, hp, ("hits", *AT_ANY_TIME), 0.3, 4), side, SWITCHES
        )
        for name, hp, side in [("Ann", 7, "party"), ("Orc", 4, "foes"), ("Imp", 3, "foes")]
    ]
    return under(list(PRESETS)[seed % 4], *cast)


def without_triggers(encounter, side="foes"):
    def bare(one):
        kept = tuple(each for each in one.creature.abilities if not each.when)
        return replace(one, creature=replace(one.creature, abilities=kept))

    cast = tuple(bare(each) if each.side == side else each for each in encounter.combatants)
    return replace(encounter, combatants=cast)
