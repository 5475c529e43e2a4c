"""Effects: one idea behind passives, conditions and the built-in statuses."""

from typing import Annotated, Literal

from tracker.model.base import (
    FEW,
    Name,
    Positive,
    Serial,
    Text,
    Value,
)
from tracker.model.modifiers import Modifier, Target

Duration = Literal["until_removed", "rounds", "turn_start", "turn_end", "next_turn_end"]
"""next_turn_end differs from turn_end only during that turn, which it lets pass."""


class Effect(Value, frozen=True):
    name: Name
    description: Text = ""
    modifiers: Annotated[tuple[Modifier, ...], FEW] = ()
    duration: Duration = "until_removed"
    rounds: Positive = 1
    turn_of: Literal["bearer", "user"] = "bearer"
    """Whose turn a turn_… duration means, unless the GM names someone."""

    def changes(self, to: Target) -> list[Modifier]:
        return [each for each in self.modifiers if each.to == to]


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
