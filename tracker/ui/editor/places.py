"""Places in a value, written as attributes so that mypy checks them: `SHEET.stats.speed`."""

from typing import TypeVar, cast

from tracker.model.ability import Ability, DamageStep, PassiveStep, Summons
from tracker.model.attack import (
    Buff,
    Cost,
    CustomAttack,
    ExtraDamage,
    Routine,
    SimpleAttack,
    Weapon,
)
from tracker.model.creature import Counter, Creature, Part
from tracker.model.effect import Effect, Save
from tracker.model.encounter import Combatant
from tracker.model.modifiers import Modifier
from tracker.model.trigger import OnlyIf

T = TypeVar("T")


class _Place:
    def __init__(self, *path: str | int) -> None:
        self._path = path

    def __getattr__(self, name: str) -> "_Place":
        return _Place(*self._path, name)

    def __getitem__(self, key: str | int) -> "_Place":
        return _Place(*self._path, key)


def places(kind: type[T]) -> T:
    return cast(T, _Place())


def path_of(place: object) -> tuple[str | int, ...]:
    return cast(_Place, place)._path


SHEET, PART, BUFF = places(Creature), places(Part), places(Buff)
WEAPON, SIMPLE, CUSTOM = places(Weapon), places(SimpleAttack), places(CustomAttack)
ABILITY, STEP = places(Ability), places(DamageStep)
EFFECT, MODIFIER, ONLY_IF = places(Effect), places(Modifier), places(OnlyIf)
COMBATANT, COUNTER = places(Combatant), places(Counter)


EXTRA, ROUTINE, PASSIVE_STEP = places(ExtraDamage), places(Routine), places(PassiveStep)
SAVE, COST, SUMMONS = places(Save), places(Cost), places(Summons)
