"""A knight and a beast with round numbers, for working triggers by hand."""

from msgspec.structs import replace

from tests.fights import Table
from tracker.commands import offers
from tracker.model.ability import Ability
from tracker.model.attack import CustomAttack
from tracker.model.creature import Creature, Defence
from tracker.model.encounter import Combatant
from tracker.model.trigger import OnlyIf
from tracker.rules.offers import open_offers
from tracker.text.narration import sentence

SWORD = CustomAttack("Sword", damage="6", damage_type="slashing")
BOW = CustomAttack("Bow", "ranged", damage="4", damage_type="piercing")
TORCH = CustomAttack("Torch", damage="3", damage_type="fire")
BITE = CustomAttack("Bite", damage="5", damage_type="piercing")


def sheet(name, *abilities, **fields):
    """Defence 10, 20 HP and no bonuses, so a d20 of 10 just hits."""
    usual = {"max_hp": 20, "attacks": (SWORD, BOW, TORCH, BITE)}
    return Creature(name, defence=Defence("fixed"), abilities=abilities, **usual | fields)


def trigger(when, name="Trick", needs=None, **does):
    return Ability(name, when=when, only_if=OnlyIf(**needs or {}), **does)


def duel(*beasts_own, knight=(), others=(), start=True, beast=None, preset="d20", **options):
    fight = Table(
        Combatant(sheet("Knight", *knight, player=True), side="party", initiative=20),
        replace(Combatant(sheet("Beast", *beasts_own, **beast or {})), initiative=10),
        *others,
        preset=preset,
        **options,
    )
    return fight.next() if start else fight


def squire(name="Squire", side="party"):
    return Combatant(sheet(name), side=side, initiative=1)


def hp(fight):
    return [each.hp for each in fight.encounter.combatants]


def has(fight, name):
    return [each.name for each in fight[name].effects]


def told(fight):
    """The last entry that tells anything."""
    return [sentence(each) for each in next(e for e in reversed(fight.log) if e.events).events]


def on_offer(fight):
    return [each.name for each in open_offers(fight.encounter, fight.log)]


def accept(fight, *dice, place=0, on=()):
    offer = open_offers(fight.encounter, fight.log)[place]
    return fight.do(offers.accept(offer, fight.ids(*on)), *dice)
