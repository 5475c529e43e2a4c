"""The state of a fight. Its log is kept beside it, so that a snapshot stays small."""

from typing import Annotated, Literal, TypedDict

from msgspec import Meta

from tracker.errors import TrackerError
from tracker.limits import MAX_COMBATANTS, MAX_NUMBER
from tracker.model.ability import Action
from tracker.model.base import FEW, Amount, Label, Name, Number, Serial, Side, Text, Value
from tracker.model.creature import Creature, DefenceKind, Power
from tracker.model.effect import ActiveEffect
from tracker.model.options import PRESETS, Options

InjuryKind = Literal["flesh_wound", "tissue_removed", "weapon_damaged", "crippling"]
UNHURT = MAX_NUMBER
"""The HP of a combatant whose HP is not given: it is cut to the maximum on entering a fight."""


class Counter(Value, frozen=True):
    name: Name
    value: Number = 0
    maximum: Number | None = None


class Combatant(Value, frozen=True):
    creature: Creature
    id: Serial = 0
    side: Side = "foes"
    hp: Amount = UNHURT
    temp_hp: Amount = 0
    initiative: Number | None = None
    hidden: bool = False
    reveal_on_turn: bool = False
    alias: Label = ""
    """The name that players know it by, if that is not its own."""
    hostile_to: tuple[Side, ...] = ()
    """The sides that it has attacked in this fight, while neutral."""
    surprised: bool = False
    wounded: bool = False
    broken: tuple[Name, ...] = ()
    crippled: tuple[Name, ...] = ()
    injuries: dict[InjuryKind, Serial] = {}
    effects: Annotated[tuple[ActiveEffect, ...], FEW] = ()
    """Oldest first."""
    used: dict[Name, Serial] = {}
    """Uses of each ability in this combat."""
    ready_in_round: dict[Name, Serial] = {}
    spent: tuple[Action, ...] = ()
    waiting: Literal["no", "delay", "ready"] = "no"
    trigger: Label = ""
    started_round: Serial = 0
    ended_round: Serial = 0
    """The last rounds in which its turn started and ended, so that nothing ticks twice."""
    counters: Annotated[tuple[Counter, ...], FEW] = ()
    notes: Text = ""
    xp: Amount = 0
    member: Label = ""
    """The id of the party member that this is."""

    @property
    def name(self) -> str:
        return self.creature.name

    @property
    def down(self) -> bool:
        return self.hp == 0


class Departed(Value, frozen=True):
    """As much of someone who left the fight as its ending needs."""

    side: Side = "foes"
    hostile_to: tuple[Side, ...] = ()
    power: Power = "standard"
    kind: DefenceKind = "dc"


class Grab(Value, frozen=True):
    holder: Serial
    held: Serial
    attack: Name


class DiceState(Value, frozen=True):
    seed: Serial = 0
    """0 takes a fresh seed at the first roll."""
    counter: Serial = 0


class Encounter(Value, frozen=True):
    name: Label = ""
    notes: Text = ""
    rules: Options = PRESETS["combined"]
    combatants: Annotated[tuple[Combatant, ...], Meta(max_length=MAX_COMBATANTS)] = ()
    """In the order they were added."""
    order: tuple[Serial, ...] = ()
    round: Serial = 0
    """0 until the fight starts, and again once it has ended."""
    finished: bool = False
    active: Serial | None = None
    acted: tuple[Serial, ...] = ()
    """Those whose place has come up in this round, the active one included."""
    unplaced: tuple[Serial, ...] = ()
    """Those whose new initiative takes effect in the next round."""
    grabs: tuple[Grab, ...] = ()
    departed: tuple[Departed, ...] = ()
    dice: DiceState = DiceState()
    last_id: Serial = 0

    def get(self, id: int | None) -> Combatant | None:
        return next((each for each in self.combatants if each.id == id), None)

    def __getitem__(self, id: int) -> Combatant:
        combatant = self.get(id)
        if combatant is None:
            raise TrackerError("That combatant is no longer in the fight.")
        return combatant

    def in_order(self) -> list[Combatant]:
        by_id = {each.id: each for each in self.combatants}
        return [by_id[id] for id in self.order]


class CombatantChanges(TypedDict, total=False):
    """So that mypy checks `draft.update(id, hp=3)`."""

    creature: Creature
    side: Side
    hp: int
    temp_hp: int
    initiative: int | None
    hidden: bool
    reveal_on_turn: bool
    alias: str
    hostile_to: tuple[Side, ...]
    surprised: bool
    wounded: bool
    broken: tuple[str, ...]
    injuries: dict[InjuryKind, int]
    effects: tuple[ActiveEffect, ...]
    used: dict[str, int]
    ready_in_round: dict[str, int]
    spent: tuple[Action, ...]
    waiting: Literal["no", "delay", "ready"]
    trigger: str
    started_round: int
    ended_round: int
    counters: tuple[Counter, ...]
    notes: str
    xp: int
    member: str


class EncounterChanges(TypedDict, total=False):
    name: str
    notes: str
    rules: Options
    order: tuple[int, ...]
    round: int
    finished: bool
    active: int | None
    acted: tuple[int, ...]
    unplaced: tuple[int, ...]
    grabs: tuple[Grab, ...]
    departed: tuple[Departed, ...]
    last_id: int
