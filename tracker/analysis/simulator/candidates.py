"""An action, with what a tactician needs to know of it."""

from msgspec.structs import asdict

from tracker.model.ability import Recipient, Summons
from tracker.rules.effects import benefit
from tracker.rules.steps import Action, Apply, Heal, Step, Strike, Summon
from tracker.rules.triggers import Trigger


class Candidate(Action, frozen=True, eq=False):
    heals: Recipient | None = None
    """Set only if the healing is a reason to use it, and so too `applies`."""
    applies: Apply | None = None
    summons: Summons | None = None

    @property
    def has_purpose(self) -> bool:
        return bool(self.deals_damage or self.heals or self.applies or self.summons)


Ready = frozenset[Action]
"""The abilities that can be used now."""


def candidate(action: Action) -> Candidate:
    heals = applies = summons = None
    for step in _after_any_blow(action):
        if isinstance(step, Summon):
            summons = step.summons
        elif isinstance(step, Heal | Apply):
            to_enemy = step.to == "targets" and action.aimed_at == "enemy"
            if isinstance(step, Heal):
                heals = None if to_enemy else step.to
            elif benefit(step.effect) < 0 if to_enemy else benefit(step.effect) > 0:
                applies = step
    fields = asdict(action)
    fields["deals_damage"] |= any(each.deals_damage for each in action.blows)
    return Candidate(**fields, heals=heals, applies=applies, summons=summons)


def is_worth_accepting(trigger: Trigger) -> bool:
    ability, action = trigger.ability, trigger.action
    if ability.defence > 0 or ability.succeeds or ability.stays_at:
        return True
    if action.aimed_at == "user":
        return candidate(action).has_purpose or bool(action.uses)
    return (action.aimed_at == "ally") == (trigger.whom in ("self", "allies_near"))


def _after_any_blow(action: Action) -> list[Step]:
    return [
        s for step in action.steps for s in (step.on_hit if isinstance(step, Strike) else [step])
    ]
