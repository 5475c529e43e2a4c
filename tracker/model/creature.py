"""The sheet: what a creature is, apart from any fight."""

from typing import Annotated, Literal

from tracker.errors import TrackerError
from tracker.model.ability import Ability
from tracker.model.attack import Attack, Buff
from tracker.model.base import (
    FEW,
    Amount,
    Label,
    Level,
    Name,
    Names,
    Number,
    Positive,
    Ratings,
    Side,
    Text,
    Value,
    require_distinct,
)
from tracker.model.stats import NO_STATS, Stats

Power = Literal["standard", "mini_boss", "boss", "mini_boss_hp"]
Size = Literal["tiny", "small", "medium", "large", "huge"]
DefenceKind = Literal["dc", "levelled", "fixed"]
MAX_ABILITIES = 4


class Defence(Value, frozen=True):
    """One value for all three kinds, so that trying another kind loses no numbers."""

    kind: DefenceKind = "dc"
    base_hp: Amount = 0
    physical: Number = 10
    magical: Number | None = None


DC = Defence()


class Part(Value, frozen=True):
    """A body part. With damage or chemical ratings it is a weapon, or adds to `weapon`."""

    name: Name
    stats: Stats = NO_STATS
    deflections: Ratings = {}
    chemical_defences: Ratings = {}
    damage_types: Ratings = {}
    chemicals: Ratings = {}
    modifier: Number = 0
    ranged: bool = False
    weapon: Label = ""


class Portrait(Value, frozen=True):
    """What is left empty is chosen from the creature's name and sheet."""

    emblem: Label = ""
    colour: Label = ""
    picture: Label = ""
    """The digest by which a picture is stored, once, outside the sheet."""


class Creature(Value, frozen=True):
    name: Name
    level: Level = 1
    power: Power = "standard"
    player: bool = False
    size: Size | None = None
    stats: Stats = NO_STATS
    defence: Defence = DC
    max_hp: Positive | None = None
    initiative_bonus: Number = 0
    deflections: Ratings = {}
    chemical_defences: Ratings = {}
    resistances: Names = ()
    weaknesses: Names = ()
    attacks: Annotated[tuple[Attack, ...], FEW] = ()
    buffs: Annotated[tuple[Buff, ...], FEW] = ()
    abilities: Annotated[tuple[Ability, ...], FEW] = ()
    parts: Annotated[tuple[Part, ...], FEW] = ()
    tags: Names = ()
    notes: Text = ""
    portrait: Portrait = Portrait()
    source: Label = ""
    """The id of the library entry that this is a copy of."""

    def __post_init__(self) -> None:
        if len(self.abilities) > MAX_ABILITIES and not self.player:
            raise TrackerError(
                f"{self.name} would have {len(self.abilities)} abilities. "
                "A creature has at most four; only a player character has no limit."
            )
        require_distinct((attack.name for attack in self.attacks), f"of {self.name}'s attacks")
        require_distinct((each.name for each in self.abilities), f"of {self.name}'s abilities")

    @property
    def usual_side(self) -> Side:
        return "party" if self.player else "foes"
