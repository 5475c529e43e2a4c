"""What the Turn panel is set to do, and the defaults that spare the GM most choices."""

from collections.abc import Sequence

from tracker.document import Step
from tracker.model.encounter import Encounter
from tracker.model.events import AttackChoice, Attacked, Notice, trigger_of
from tracker.model.log import LogEntry
from tracker.rules.aiming import default_attack, default_target
from tracker.rules.history import habit
from tracker.rules.profile import Profile, profile_of
from tracker.rules.sides import are_allies
from tracker.ui.turn.action_lines import STATED, ActionLine, action_lines_of


class Aim:
    """Follows the turn, and keeps the GM's own picks for as long as they make sense."""

    def __init__(self) -> None:
        self.actor: Profile | None = None
        self.options: list[ActionLine] = []
        self.option = ActionLine(STATED)
        self.targets: tuple[int, ...] = ()

    def begin(self, encounter: Encounter, log: Sequence[LogEntry], actor: int | None) -> None:
        """Start afresh for this actor."""
        self.actor, self.options, self.targets = None, [], ()
        if actor is not None:
            self.actor = profile_of(encounter, actor)
            self.options = action_lines_of(self.actor, encounter)
            last = habit(log, actor)
            attack = default_attack(self.actor, last, AttackChoice())
            rolls_for_itself = not (self.actor.sheet.attacks or (last and last.choice.attack))
            first_routine = "".join(each.name for each in self.actor.sheet.routines[:1])
            # A breath or a legendary action is no change of habit.
            is_habit = last and (last.routine or not last.choice.ability)
            wanted = last.routine if last and is_habit else first_routine
            fitting = [
                each for each in self.options if each.routine and each.routine.name == wanted
            ] + [
                each
                for each in self.options
                if (each.is_stated if rolls_for_itself else each.using == attack)
            ]
            self.option = [*fitting, *self.options][0]
            self._aim_by_default(encounter, last)

    def _aim_by_default(self, encounter: Encounter, last: Attacked | None) -> None:
        if self.actor:
            target = default_target(encounter, self.actor.combatant, last, self.option.is_hostile)
            self.targets = (target.id,) if target else ()

    def catch_up(self, step: Step, log: Sequence[LogEntry]) -> bool:
        """Follow a change. Says whether it had to start afresh."""
        before, encounter = step.before, step.after
        actor = encounter.get(self.actor.combatant.id) if self.actor else None
        same_turn = (before.active, before.round) == (encounter.active, encounter.round)
        for each in step.events:
            if isinstance(each, Notice) and each.kind == "acts_now" and each.actor:
                self.begin(encounter, log, each.actor.id)
                return True
        if not actor or not same_turn:
            self.begin(encounter, log, first_actor(encounter))
            return True
        key, was_usable, targets = self.option.key, not self.option.unusable, self.targets
        self.begin(encounter, log, actor.id)
        made = (e for e in step.events if isinstance(e, Attacked) and not trigger_of(e.slot))
        blows = [each for each in made if each.actor.id == actor.id]
        used = any(isinstance(e, Notice) and e.kind == "ability" for e in step.events)
        if (blows or used) and encounter.active not in (None, actor.id):
            self.begin(encounter, log, encounter.active)  # Acting out of turn is for one blow.
            return True
        if blows and blows[0].target.id not in targets:
            return True  # It attacked from the command bar, and that is now its habit.
        if all(are_allies(actor, each) for each in before.combatants) and not all(
            are_allies(actor, each) for each in encounter.combatants
        ):
            return True  # It aimed at an ally only for want of an enemy.
        for option in self.options:
            if option.key == key and not (was_usable and option.unusable):
                self.option = option
                now = [each for each in map(encounter.get, targets) if each]
                fell = {each.id for each in now if each.down and not before[each.id].down}
                self.targets = tuple(each.id for each in now if each.id not in fell) or self.targets
        return False

    def pick(self, option: ActionLine, encounter: Encounter, log: Sequence[LogEntry]) -> None:
        """Switching between harming and helping also switches to a fitting target."""
        previous, self.option = self.option, option
        if self.actor and option.is_hostile != previous.is_hostile:
            self._aim_by_default(encounter, habit(log, self.actor.combatant.id))

    def spares(self, encounter: Encounter) -> set[int]:
        """Those whom pointing at does not aim at: the actor, and its allies if it has enemies."""
        if self.actor is None or not self.option.is_hostile:
            return set()
        me = self.actor.combatant
        allies = {
            each.id for each in encounter.combatants if are_allies(me, each) or each.creature.event
        }
        return {me.id} if len(allies) == len(encounter.combatants) else allies

    def point_at(self, ids: Sequence[int], encounter: Encounter) -> None:
        """An ally is selected to be read or healed, unless it is one of several in a blast."""
        if self.actor and not self.spares(encounter).issuperset(ids):
            me = self.actor.combatant.id if self.option.is_hostile else None
            self.targets = tuple(id for id in ids if id != me)

    def drop(self, ids: Sequence[int]) -> None:
        self.targets = tuple(id for id in self.targets if id not in ids)

    def neighbour(self, encounter: Encounter, step: int) -> int | None:
        """The next fitting target up or down the order."""
        if self.actor is None or not self.option.takes_target:
            return None
        everyone, spared = encounter.in_order(), self.spares(encounter)
        at = encounter.order.index(self.targets[0] if self.targets else self.actor.combatant.id)
        around = (everyone[(at + n * step) % len(everyone)] for n in range(1, len(everyone) + 1))
        return next((c.id for c in around if not (spared and (c.down or c.id in spared))), None)

    @property
    def aimed_at(self) -> tuple[int, ...]:
        return self.targets if self.actor and self.option.takes_target else ()


def first_actor(encounter: Encounter) -> int | None:
    return encounter.active or next(iter(encounter.order), None)
