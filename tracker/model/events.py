"""Log entries. They are data, and become sentences only when shown."""

from typing import Literal

from msgspec import Struct

from tracker.dice.source import Roll
from tracker.model.base import Reach, Serial, Side, Value
from tracker.model.effect import ActiveEffect
from tracker.model.encounter import Combatant, Encounter, Grab
from tracker.model.ruleset import Breaks

Reaction = Literal["none", "dodge", "parry"]


Against = Literal["", "dc", "defence", "dodge", "parry", "save"]


class Term(Value, frozen=True):
    """One part of a sum. `text/sums.py` has the words for each key."""

    key: str
    value: int
    name: str = ""
    """The stat, damage type, dice, weapon, effect or injury that it comes from."""
    times: int = 1


Terms = tuple[Term, ...]


def total(terms: Terms | list[Term]) -> int:
    return sum([term.value for term in terms])


class Who(Value, frozen=True):
    """A combatant as it was at the time: the log outlives renaming and removal."""

    id: Serial
    name: str
    side: Side = "foes"
    hidden: bool = False
    player: bool = False
    alias: str = ""

    @property
    def is_known(self) -> bool:
        """Whether players see its numbers."""
        return self.side == "party" or self.player


def who(combatant: Combatant) -> Who:
    return Who(
        combatant.id,
        combatant.name,
        combatant.side,
        combatant.hidden,
        combatant.creature.player,
        combatant.alias,
    )


class HpChange(Value, frozen=True):
    before: int
    after: int
    temp_before: int = 0
    temp_after: int = 0


class UpOrDown(HpChange, frozen=True):
    """A change of HP as players see a foe's: 1 stands for any HP above 0. It is never stored."""


class Check(Value, frozen=True):
    """A number to beat or to beat it with: a d20, if one was rolled, plus terms."""

    total: int
    terms: Terms = ()
    d20: Roll | None = None
    dropped: Roll | None = None
    """The other d20, with advantage or disadvantage."""


class Injury(Value, frozen=True):
    kind: str
    roll: Roll
    extra: bool = False
    """The separate roll of a natural 20."""
    name: str = ""
    breaks: Breaks = "none"
    wounds: bool = False
    """With `name` and `breaks`, its row of the chart as that was then."""


class Harm(Value, frozen=True):
    """What a blow deals. The steps add up to the damage."""

    damage: int = 0
    steps: Terms = ()
    roll: Roll | None = None
    injuries: tuple[Injury, ...] = ()
    extra_rolls: tuple[Roll, ...] = ()


class Aftermath(Value, frozen=True):
    """What harm did to its target: enough to give it back later."""

    hp: HpChange | None = None
    broke: tuple[str, ...] = ()
    crippled: tuple[str, ...] = ()
    was_broken: tuple[str, ...] = ()
    newly_wounded: bool = False
    lost_grabs: tuple[Grab, ...] = ()


class Choice(Value, frozen=True):
    """How an attack or ability is used. What is left out takes its default."""

    attack: str = ""
    """Empty for an attack that is on no sheet, which needs a stated total."""
    ability: bool = False
    grab: bool = False
    damage_type: str = ""
    buff: str | None = None
    """None takes the best that applies, and an empty name takes none."""
    modifier: int = 0
    reaction: Reaction = "none"
    reach: Reach = "melee"
    """Of an attack that is on no sheet."""
    stated_total: int | None = None
    stated_natural_20: bool = False
    stated_damage: int | None = None
    roll_damage: bool = False
    """Roll the sheet's damage even though the total was stated."""
    advantage: bool = False
    disadvantage: bool = False
    set_aside: bool = False
    """Leave out the target's resistances and immunities that carry a note."""


class _Event(Value, frozen=True, kw_only=True, tag_field="event"):
    round: Serial = 0
    action: Serial = 0
    """Shared by all that one action logged, which stands together in the log."""


class Attacked(_Event, frozen=True, tag="attack"):
    actor: Who
    target: Who
    choice: Choice
    hit: bool
    attack: Check | None = None
    """None for an ability without a test."""
    defence: Check | None = None
    against: Against = ""
    damage_type: str = ""
    critical: bool = False
    fumble: bool = False
    harm: Harm = Harm()
    aftermath: Aftermath = Aftermath()
    grabbed: bool = False
    """Whether a new link formed."""
    reaction: Literal["plain", "critical", "fumble"] = "plain"
    """How a dodge or parry went: a critical earns a counterattack."""
    routine: str = ""


class Injured(_Event, frozen=True, tag="injury"):
    """An injury roll made by hand."""

    target: Who
    harm: Harm
    aftermath: Aftermath = Aftermath()


class HpChanged(_Event, frozen=True, tag="hp"):
    kind: Literal["damage", "healing", "temporary", "set"]
    target: Who
    amount: int
    hp: HpChange | None = None
    cause: str = ""
    actor: Who | None = None
    roll: Roll | None = None
    steps: Terms = ()
    damage_type: str = ""


class Rolled(_Event, frozen=True, tag="roll"):
    kind: Literal["initiative", "free", "check", "save", "recharge", "death_save"]
    total: int
    actor: Who | None = None
    roll: Roll | None = None
    terms: Terms = ()
    label: str = ""
    """What it was for; of a check or save, its stat."""
    needed: int | None = None
    dropped: Roll | None = None
    subject: str = ""
    """The effect that a repeated save may end."""

    @property
    def succeeded(self) -> bool:
        return self.needed is not None and self.total >= self.needed


class EscapeTried(_Event, frozen=True, tag="escape"):
    actor: Who
    target: Who
    attempt: Check
    hold: Check
    escaped: bool


NoticeKind = Literal[
    "started",
    "ended",
    "turn",
    "surprised",
    "delayed",
    "readied",
    "acts_now",
    "added",
    "removed",
    "renamed",
    "revealed",
    "released",
    "repaired",
    "treated",
    "wounded",
    "broken",
    "break_moved",
    "ability",
    "effect_applied",
    "effect_ended",
    "counter",
    "xp",
    "lies_down",
    "stable",
    "dead",
    "keeping_up",
    "reverted",
    "corrected",
    "note",
    "public_note",
]


About = Literal["blow", "damage", "healing", "temporary", "set", "status", "roll"]


class Displaced(Value, frozen=True):
    """An effect that was refreshed, and how far the clock that times it had run."""

    effect: ActiveEffect
    clock: Serial = 0


class Notice(_Event, frozen=True, tag="notice"):
    """Anything without arithmetic. `subject` names the attack, effect or counter concerned."""

    kind: NoticeKind
    actor: Who | None = None
    target: Who | None = None
    subject: str = ""
    detail: str = ""
    entry: Serial | None = None
    """The place in the log of the entry that this one corrects, or the injury that it follows."""
    also: tuple[Serial, ...] = ()
    """The places of the healing and effects that went with it; or of all that corrected it."""
    displaced: Displaced | None = None
    about: About = "blow"
    of_round: Serial = 0
    """What the entry that it reverts or corrects was, and its round if that was an earlier one."""


Event = Attacked | Injured | HpChanged | Rolled | EscapeTried | Notice


def hp_change_of(event: Attacked | Injured | HpChanged) -> HpChange | None:
    return event.hp if isinstance(event, HpChanged) else event.aftermath.hp


def fells(event: Attacked | Injured | HpChanged) -> bool:
    hp = hp_change_of(event)
    return bool(hp and hp.before and not hp.after)


def is_turn_marker(event: Event) -> bool:
    return isinstance(event, Notice) and event.kind == "turn"


class Fight(Struct, frozen=True):
    """All that an encounter file holds."""

    encounter: Encounter = Encounter()
    log: tuple[Event, ...] = ()
    began_from: dict[str, str] = {}
    """By member id: a digest of the saved character that its combatant last agreed with."""
    pictures: dict[str, str] = {}
    """Those that came in its file, by digest, in base 64."""
