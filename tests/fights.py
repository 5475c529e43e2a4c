"""Short ways to set up a fight and play it."""

from msgspec.structs import replace

from tracker.commands import combat, roster, turns
from tracker.commands.corrections import Correction, correct
from tracker.commands.entry_parts import parts_of
from tracker.commands.replay import Rulings
from tracker.dice.source import SHARED_BY_AN_AREA, Hand
from tracker.document import Document
from tracker.model.attack import Weapon
from tracker.model.base import find_named
from tracker.model.creature import Creature, Defence
from tracker.model.encounter import Combatant, DiceState, Encounter
from tracker.model.events import AttackChoice, Attacked
from tracker.model.log import Fight, Override, events_of
from tracker.model.ruleset import PRESETS
from tracker.model.stats import STAT_NAMES, Stats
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
    """The entry of the latest that stands."""
    attacks = (each for each in reversed(log) if each.stands and each.attacks)
    return next((each for each in attacks if actor in (None, each.attacks[0].actor.id)), None)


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
        step = self.do(combat.attack(self.id(by), targets, AttackChoice(using, **choice)), *dice)
        return next((event for event in step.events if isinstance(event, Attacked)), None)

    def take_back(self, entry, **rulings):
        return self.do(correct(Correction(entry.id, take_back=True, rulings=Rulings(**rulings))))

    def correct(self, entry, part=0, *, choice=None, keep=(), accept=(), seed=1, **changes):
        """Dice go by their purpose, as in attack=17, and the rest are fields of an Override."""
        entry = next(each for each in self.log if each.id == entry.id)
        slots = [each.slot for each in parts_of(entry)]
        slot = slots[part] if slots else (0, 0, 0)
        fields = {name: changes.pop(name) for name in Override.__struct_fields__ if name in changes}
        others = tuple(each for each in entry.overrides if each.slot != slot)
        overrides = (*others, Override(slot, **fields)) if fields else None
        is_shared = any(each.area for each in entry.attacks) or not entry.attacks
        dice = {
            ((*slot[:2], 0) if is_shared and what in SHARED_BY_AN_AREA else slot, what, 0): total
            for what, total in changes.items()
        }
        choice = choice and replace(entry.declared.choice, **choice)
        rulings = Rulings(keep, accept, seed)
        return self.do(correct(Correction(entry.id, False, dice, choice, overrides, rulings)))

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

    @property
    def events(self):
        return list(events_of(self.log))

    def said(self):
        return [sentence(event) for event in self.events]
