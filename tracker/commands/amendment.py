"""What the GM says an entry should have been, and the dice with which it is resolved again."""

from collections.abc import Iterable
from typing import Literal

from msgspec import Struct

from tracker.dice.source import DiceSource, Purpose, Request, Roll, check_total
from tracker.errors import TrackerError
from tracker.model.events import Attacked, Event, HpChanged, Injured, Notice, Rolled

Part = Literal["die", "total", "defence_die", "damage_dice", "injury_die", "amount", "target"]


class Amendment(Struct, frozen=True):
    """What is None stays as it was."""

    die: int | None = None
    total: int | None = None
    """Of an attack whose total was stated."""
    defence_die: int | None = None
    damage_dice: int | None = None
    injury_die: int | None = None
    amount: int | None = None
    target: int | None = None
    seed: int = 1
    """For the dice that the old entry never needed, so that a preview shows what will happen."""


def parts_of(event: Event) -> dict[Part, int | None]:
    """What can be corrected in an entry, each with its value if it has one."""
    parts: dict[Part, int | None] = {}
    match event:
        case Attacked(attack=attack, defence=defence, harm=harm):
            if attack and attack.d20:
                parts["die"] = attack.d20.total
            elif attack and event.choice.stated_total is not None:
                parts["total"] = event.choice.stated_total
            if defence and defence.d20:
                parts["defence_die"] = defence.d20.total
            if harm.roll or not event.hit:
                parts["damage_dice"] = harm.roll.total if harm.roll else None
            if harm.injuries or not event.hit:
                parts["injury_die"] = harm.injuries[0].roll.total if harm.injuries else None
            parts |= {"amount": harm.damage, "target": event.target.id}
        case Injured(harm=harm) if harm.injuries:
            parts = {"injury_die": harm.injuries[0].roll.total, "target": event.target.id}
        case HpChanged():
            if event.roll:
                parts["die"] = event.roll.total
            parts |= {"amount": event.amount, "target": event.target.id}
        case Rolled(kind="check" | "save" | "free", subject="") if event.roll:
            parts["die"] = event.roll.total
        case Notice(kind="effect_applied", entry=None) if event.actor:
            parts["target"] = event.actor.id
    return parts


class OldDice:
    """Gives the corrected dice, else those that were rolled then, else new ones."""

    def __init__(
        self,
        old: Iterable[tuple[Purpose, Roll | None]],
        typed: dict[Purpose, int | None],
        fresh: DiceSource,
    ) -> None:
        self._old = [(purpose, roll) for purpose, roll in old if roll]
        self._typed = {purpose: total for purpose, total in typed.items() if total is not None}
        self._fresh = fresh

    def roll(self, request: Request) -> Roll:
        wanted = (request.purpose, str(request.dice))
        old = next((each for each in self._old if (each[0], each[1].dice) == wanted), None)
        if old:
            self._old.remove(old)
        purpose = "injury" if request.purpose == "extra_injury" else request.purpose
        if (total := self._typed.pop(purpose, None)) is not None:
            check_total(request.dice, total)
            return Roll(str(request.dice), total, typed=True)
        return old[1] if old else self._fresh.roll(request)

    def require_all_used(self) -> None:
        for purpose in self._typed:
            raise TrackerError(f"As corrected, it has no {purpose} roll. Leave that one empty.")
