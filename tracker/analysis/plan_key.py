"""A plan without its names, as a key: different attackers and targets often share their numbers."""

import msgspec
from msgspec.structs import replace

from tracker.model.attack import UNARMED
from tracker.model.events import AttackChoice, Term, Who
from tracker.model.trigger import NO_FACTS
from tracker.rules.plan import Plan, Ranges

_NOBODY = Who(0, "")


class PlanKey:
    def __init__(self, plan: Plan) -> None:
        choice = plan.choice
        self.plan = replace(
            plan,
            actor=_NOBODY,
            target=_NOBODY,
            using=UNARMED,
            choice=AttackChoice(
                reaction=choice.reaction,
                stated_total=choice.stated_total,
                stated_natural_20=choice.stated_natural_20,
            ),
            damage_type="",
            terms=(Term("", plan.edge),),
            defence_terms=(),
            against="",
            luck_from=(),
            facts=NO_FACTS,
        )
        self._key = msgspec.json.encode(self.plan)  # A plan holds dictionaries, so it has no hash.

    def once_rolled(self) -> "PlanKey":
        """Without what decides the verdict, since its damage is the same whatever the odds were."""
        any_roll = replace(self.plan, choice=AttackChoice(), terms=(), luck=0, tie_hits=False)
        any_roll = replace(any_roll, hits_are_critical=False)
        return PlanKey(replace(any_roll, ranges=Ranges(), reaction_ranges=Ranges()))

    def __hash__(self) -> int:
        return hash(self._key)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, PlanKey) and self._key == other._key
