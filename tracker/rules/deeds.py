"""The steps of an action and of a turn, once. Play and the simulator each give them a stage.

Play logs every step under the action's id, which is how Revert finds them again.
"""

from collections.abc import Callable, Iterable, Sequence
from typing import Literal, Protocol, TypeVar

from msgspec import Struct

from tracker.model.ability import Ability, Recipient, Summons
from tracker.model.effect import Effect
from tracker.rules.effects import Edge, benefit
from tracker.rules.offence import Means
from tracker.rules.profile import Profile
from tracker.rules.sheet import damage_dice

Someone = TypeVar("Someone", contravariant=True)


class HpRoll(Struct, frozen=True):
    cause: str
    dice: str
    heals: bool


class Deed(Struct, frozen=True):
    """What using an attack or an ability does."""

    strikes: bool = True
    """Whether it is resolved against each target. If it misses them all, nothing follows."""
    deals_damage: bool = True
    follows: tuple[tuple[Recipient, HpRoll | Effect], ...] = ()
    aimed_at: Literal["enemy", "ally", "user"] = "enemy"
    summons: Summons | None = None


class Stage(Protocol[Someone]):
    def is_up(self, who: Someone) -> bool: ...
    def change_hp(self, whom: Sequence[Someone], roll: HpRoll, user: Someone | None) -> None: ...
    def bestow(self, bearer: Someone, effect: Effect, user: Someone) -> None: ...
    def count_down(self, anchor: Someone | None, edge: Edge) -> None: ...
    def summon(self, summons: Summons, user: Someone) -> None: ...
    def recover(self, who: Someone, /) -> None:
        """Refill its counters, and roll for what is recharging."""

    def repeat_saves(self, who: Someone, /) -> None: ...


def deed_of(user: Profile, means: Means) -> Deed:
    if not isinstance(means, Ability):
        return Deed()
    follows: list[tuple[Recipient, HpRoll | Effect]] = []
    if means.effect:
        follows.append((means.effect_on, means.effect))
    if means.healing:
        follows.append((means.heals, HpRoll(means.name, means.healing, heals=True)))
    has_dice = damage_dice(user.sheet, means, user.rules) is not None
    deals_damage = has_dice or bool(means.adds_to or means.extra_damage)
    strikes = deals_damage or means.test != "none" or means.save is not None
    given = [step for to, step in follows if to == "targets"]
    helps = not deals_damage and any(isinstance(s, HpRoll) or benefit(s) > 0 for s in given)
    return Deed(
        strikes,
        deals_damage,
        tuple(follows),
        "ally" if helps else "enemy" if strikes or given else "user",
        means.summons,
    )


def carry_out(
    stage: Stage[Someone],
    deed: Deed,
    user: Someone,
    targets: Sequence[Someone],
    strike: Callable[[Someone], bool],
) -> None:
    """`strike` resolves the blow at one target, and says whether it hit."""
    if deed.strikes and not (targets := [each for each in targets if strike(each)]):
        return
    for to, step in deed.follows:
        whom = targets if to == "targets" else [user]
        if isinstance(step, HpRoll):
            stage.change_hp(whom, step, user)
        else:
            for each in whom:
                stage.bestow(each, step, user)
    if deed.summons:
        stage.summon(deed.summons, user)


def ticks_of(bearer: Profile) -> list[HpRoll]:
    return [
        HpRoll(effect.name, each.dice, heals=each.to == "healing_each_round")
        for effect in bearer.effects
        for each in (*effect.changes("damage_each_round"), *effect.changes("healing_each_round"))
    ]


def open_turn(stage: Stage[Someone], who: Someone, ticks: Iterable[HpRoll]) -> None:
    for each in ticks:
        if stage.is_up(who):
            stage.change_hp([who], each, None)
    stage.count_down(who, "start")
    if stage.is_up(who):
        stage.recover(who)


def close_turn(stage: Stage[Someone], who: Someone) -> None:
    stage.count_down(who, "end")
    if stage.is_up(who):
        stage.repeat_saves(who)
