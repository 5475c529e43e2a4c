"""Short ways to set up a fight and play it."""

from msgspec.structs import replace

from tracker.commands import combat, roster, turns
from tracker.dice.source import Hand
from tracker.document import Document
from tracker.model.attack import Weapon
from tracker.model.base import find_named
from tracker.model.creature import Creature, Defence
from tracker.model.encounter import Combatant, DiceState, Encounter
from tracker.model.events import Attacked, Choice, Fight
from tracker.model.ruleset import PRESETS
from tracker.model.stats import STAT_NAMES, Stats
from tracker.rules.history import standing_attacks
from tracker.storage.lenient.shorthand import FlatEffect
from tracker.text.narration import sentence


def creature(name, **fields):
    """Unless told otherwise: 50 HP, a fixed defence of 10, and a Bite that adds nothing."""
    stats = Stats(**{stat: fields.pop(stat) for stat in STAT_NAMES if stat in fields})
    defaults = {"max_hp": 50, "defence": Defence("fixed"), "attacks": (Weapon("Bite"),)}
    return Creature(name, stats=stats, **defaults | fields)


def effect_with(*arguments, **changes):
    return FlatEffect(*arguments, **changes).effect()


def last_attack(log, actor=None):
    return next((at for at, blow in standing_attacks(log) if actor in (None, blow.actor.id)), None)


class Table(Document):
    """A document whose combatants go by name. Those given first have the higher initiative."""

    def __init__(self, *members, preset="combined", **options):
        rules = replace(PRESETS[preset], **options)
        super().__init__(Fight(Encounter(rules=rules, dice=DiceState(7))))
        members = [creature(each) if isinstance(each, str) else each for each in members]
        combatants = [
            each if isinstance(each, Combatant) else Combatant(each, initiative=20 - place)
            for place, each in enumerate(members)
        ]
        if combatants:
            self.run(roster.add_combatants(combatants))

    def __getitem__(self, name):
        return find_named(self.encounter.combatants, name)

    def id(self, name):
        return self[name].id

    def ids(self, *names):
        return [self.id(name) for name in names]

    def do(self, command, *dice):
        return self.run(command, Hand(dice))

    def attack(self, by, on, *dice, using="Bite", **choice):
        """Returns the blow, if there was one."""
        targets = self.ids(on) if isinstance(on, str) else self.ids(*on)
        step = self.do(combat.attack(self.id(by), targets, Choice(using, **choice)), *dice)
        return next((event for event in step.added if isinstance(event, Attacked)), None)

    def next(self, times=1):
        """The first Next starts the fight."""
        for _ in range(times):
            self.run(turns.next_turn())
        return self

    @property
    def turn(self):
        active = self.encounter.get(self.encounter.active)
        return self.encounter.round, active and active.name

    @property
    def order(self):
        return [each.name for each in self.encounter.in_order()]

    def effects(self, name):
        return [each.name for each in self[name].effects]

    def said(self):
        return [sentence(event) for event in self.log]
