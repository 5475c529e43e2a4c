"""The rules' steps, carried out on a draft and logged."""

from collections.abc import Sequence

from msgspec.structs import replace

from tracker.commands.bearing import bestow
from tracker.commands.draft import Draft
from tracker.commands.health import change_hp
from tracker.commands.waves import summon
from tracker.dice.notation import D6
from tracker.model.ability import Summons
from tracker.model.effect import Effect
from tracker.model.events import Rolled, who
from tracker.rules import effects as rules
from tracker.rules.checks import check_luck, roll_against, roll_for
from tracker.rules.deeds import HpRoll, Stage
from tracker.rules.effects import Edge
from tracker.rules.upkeep import recharges, refilled


class Play(Stage[int]):
    def __init__(self, draft: Draft) -> None:
        self._draft = draft

    def is_up(self, who: int) -> bool:
        return not self._draft[who].down

    def change_hp(self, whom: Sequence[int], roll: HpRoll, user: int | None) -> None:
        draft = self._draft
        actor = None if user is None else draft[user]
        change_hp(
            draft, draft.several(whom), roll.dice, healing=roll.heals, cause=roll.cause, actor=actor
        )

    def bestow(self, bearer: int, effect: Effect, user: int) -> None:
        bestow(self._draft, bearer, effect, user)

    def count_down(self, anchor: int | None, edge: Edge) -> None:
        for bearer in [each for each in self._draft.combatants.values() if each.effects]:
            remaining, ended = rules.count_down(bearer.effects, anchor, edge)
            if remaining != bearer.effects:
                self._draft.update(bearer.id, effects=remaining)
            for each in ended:
                self._draft.notice("effect_ended", bearer, each.name)

    def summon(self, summons: Summons, user: int) -> None:
        summon(self._draft, summons, user)

    def recover(self, id: int, /) -> None:
        draft, owner = self._draft, self._draft[id]
        counters = tuple(map(refilled, owner.counters))
        for old, new in zip(owner.counters, counters, strict=True):
            if new is not old:
                draft.notice(
                    "counter", draft.update(id, counters=counters), new.name, f"back to {new.value}"
                )
        for ability in owner.creature.abilities:
            if ability.name in owner.recharging:
                draft.dice.cause = ability.name
                roll = roll_for(who(owner), D6, "recharge", draft.dice)
                draft.log(
                    Rolled(
                        "recharge", roll.total, who(owner), roll, (), ability.name, ability.recharge
                    )
                )
                if recharges(ability, roll.total):
                    draft.update(
                        id, recharging=tuple(n for n in draft[id].recharging if n != ability.name)
                    )

    def repeat_saves(self, id: int, /) -> None:
        draft = self._draft
        for active in draft[id].effects:
            if save := active.effect.ends_on_save:
                bearer, draft.dice.cause = draft.profile(id), active.name
                rolled = roll_against(
                    bearer, "save", save.stat, save.dc, draft.dice, check_luck(bearer)
                )
                draft.log(replace(rolled, subject=active.name))
                if rolled.succeeded:
                    left = rules.without(draft[id].effects, active.name)
                    draft.notice("effect_ended", draft.update(id, effects=left), active.name)
