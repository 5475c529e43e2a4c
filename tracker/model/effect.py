"""Effects: one idea behind passives, conditions and the built-in statuses."""

from typing import Literal

from tracker.dice.notation import parse_dice
from tracker.model.base import Label, Name, Names, Number, Positive, Ratings, Serial, Text, Value
from tracker.model.stats import NO_STATS, Stats

Duration = Literal["until_removed", "rounds", "turn_start", "turn_end", "next_turn_end"]
"""next_turn_end differs from turn_end only during that turn, which it lets pass."""


class Effect(Value, frozen=True):
    name: Name
    description: Text = ""
    attack: Number = 0
    damage: Number = 0
    physical_defence: Number = 0
    magical_defence: Number = 0
    stats: Stats = NO_STATS
    deflections: Ratings = {}
    resistances: Names = ()
    damage_each_round: Label = ""
    healing_each_round: Label = ""
    no_actions: bool = False
    duration: Duration = "until_removed"
    rounds: Positive = 1
    turn_of: Literal["bearer", "user"] = "bearer"
    """Whose turn a turn_… duration means, unless the GM names someone."""

    def __post_init__(self) -> None:
        for dice in (self.damage_each_round, self.healing_each_round):
            if dice:
                parse_dice(dice)


class ActiveEffect(Value, frozen=True):
    """An effect on a combatant. It ends when `anchor`'s turn has reached `edge` `turns` times."""

    effect: Effect
    edge: Literal["never", "start", "end"] = "never"
    anchor: Serial | None = None
    """None counts the tops of rounds."""
    turns: Positive = 1

    @property
    def name(self) -> str:
        return self.effect.name
