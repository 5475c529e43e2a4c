"""The stage on which an action's steps are played for real: each becomes a change in the log."""

from collections.abc import Container, Iterable, Sequence

from msgspec.structs import replace

from tracker.commands.draft import Draft
from tracker.commands.hit_points import change_hp, with_amount
from tracker.commands.waves import summon
from tracker.dice.notation import D6
from tracker.dice.source import DiceSource, RollContext, SharedDice
from tracker.errors import TrackerError
from tracker.model import changes
from tracker.model.ability import Ability, ActionKind, Summons
from tracker.model.declarations import Moment, Triggered
from tracker.model.effect import Effect, Save
from tracker.model.encounter import Grab
from tracker.model.events import FIRST_SLOT, Attacked, Harm, Rolled, Slot, StatedPart, who
from tracker.model.validation import validated
from tracker.rules import offence
from tracker.rules.actions import injury_steps, triggers_of
from tracker.rules.checks import check_luck, roll_against, roll_for
from tracker.rules.effects import Edge, activate
from tracker.rules.grab import at_the_roll
from tracker.rules.injury import rows_of, working_attacks
from tracker.rules.plan import plan_attack
from tracker.rules.pools import Pool
from tracker.rules.sides import are_enemies, faction_of
from tracker.rules.steps import Action, Apply, Injure, Stage, Use, run_steps
from tracker.rules.strike import Verdict, roll_harm, roll_to_hit

_INJURY = Action("", ())


def declaration_of(trigger: Action, owner: int) -> Triggered:
    assert trigger.when
    return Triggered(owner, trigger.when, trigger.name, trigger.choice.ability)


def gain_effect(
    draft: Draft,
    bearer: int,
    effect: Effect,
    user: int | None,
    slot: Slot = FIRST_SLOT,
    anchor: int | None = None,
    unless_down: bool = False,
) -> None:
    active = validated(activate(effect, bearer, user, draft.state.active, anchor))
    draft.apply(changes.Gains(bearer, active, unless_down, slot))


class Play(Stage[int]):
    """For one combatant's action. `member` is its place in a mob."""

    def __init__(self, draft: Draft, member: int = 0, routine: str = "") -> None:
        self._draft, self._member, self._routine = draft, member, routine
        self._step = 0
        self._slots: dict[int, Slot] = {}

    def perform(
        self, action: Action, user: int, targets: Sequence[int], takes: ActionKind | None = None
    ) -> None:
        """One use of an attack or an ability, with its cost."""
        draft, choice = self._draft, action.choice
        self._slots = draft.aimed_at(targets, self._member, self._step)
        if targets and not self._slots:
            return
        draft.apply(changes.Acts(user, choice.attack, choice.ability, takes))
        me, reached = draft[user], [draft[id] for id in self._slots]
        if isinstance(action.source, Ability) and not action.strikes:
            only = reached[0] if len(reached) == 1 and reached[0].id != user else None
            draft.notice("ability", me, action.name, action.source.description, only)
        if faction_of(me) == "neutral" and action.aimed_at == "enemy":
            draft.apply(changes.Provokes(user, tuple(dict.fromkeys(map(faction_of, reached)))))
        run_steps(action.steps, self, action, user, list(self._slots))
        if action.costs:
            draft.apply(changes.Pays(user, action.name))

    def _slot(self, id: int) -> Slot:
        """Its user comes after its targets."""
        return self._slots.get(id) or (self._member, self._step, len(self._slots))

    def _rolling_for(self, action: Action, slot: Slot, against: str = "") -> None:
        is_own = not (action.when or action.choice.roll_damage)
        cause = action.name if action.when else action.choice.attack
        self._draft.dice.about = RollContext(slot, against, cause, is_own, action.area > 0)

    def is_up(self, who: int, /) -> bool:
        return not self._draft[who].down

    def in_order(self) -> Sequence[int]:
        return self._draft.state.order

    def enemies_of(self, who: int, /) -> Container[int]:
        """The hidden are a last resort."""
        me = self._draft[who]
        standing = [c for c in self._draft.combatants.values() if not c.down and are_enemies(me, c)]
        return {c.id for c in standing if not c.hidden} or {c.id for c in standing}

    def can_use(self, user: int, action: Action, /) -> bool:
        assert action.source
        draft = self._draft
        return not offence.why_unusable(draft.profile(user), action.source, draft.state.round)

    def use(self, step: Use, user: int, target: int, /) -> None:
        self._step = step.place
        self.perform(step.action, user, [target])

    def strike(self, action: Action, user: int, targets: Sequence[int], /) -> Sequence[int]:
        draft = self._draft
        if user in targets:
            raise TrackerError(f"{draft[user].name} cannot attack itself. Choose another target.")
        if not action.area:
            return [each for each in targets if self._blow(action, user, each, draft.dice)]
        shared, hit = SharedDice(draft.dice), []
        if targets:
            plan = plan_attack(draft.profile(user), draft.profile(targets[0]), action.choice)
            if plan.save:
                # The damage is rolled first, as it is at the table.
                self._rolling_for(action, self._slot(targets[0]))
                roll_harm(plan, Verdict(hit=True), shared)
        for each in targets:
            shared.next_target()
            if self._blow(action, user, each, shared):
                hit.append(each)
        return hit

    def _blow(self, action: Action, user: int, target: int, dice: DiceSource) -> bool:
        draft, choice, slot = self._draft, action.choice, self._slot(target)
        sides = at_the_roll(draft.state, draft[user], draft[target], choice)
        plan, amount = plan_attack(*sides, choice), draft.override(slot).amount
        if plan.damage_kind == "to_be_stated" and amount is not None:
            plan = plan_attack(*sides, replace(choice, stated_damage=amount))
        self._rolling_for(action, slot, plan.target.name)
        to_hit = roll_to_hit(plan, dice)
        harm, hit = roll_harm(plan, to_hit.verdict, dice), to_hit.verdict.hit
        if amount is not None and (hit or harm.steps):
            harm = replace(harm, damage=amount, steps=with_amount(harm.steps, amount))
        draft.apply(
            Attacked(
                plan.actor,
                plan.target,
                choice,
                hit,
                to_hit.attack,
                to_hit.defence,
                "save" if plan.saved is not None else plan.against if to_hit.defence else "",
                plan.damage_type,
                to_hit.critical,
                to_hit.fumble,
                harm,
                reaction=to_hit.reaction,
                routine=self._routine,
                area=action.area > 0,
                slot=slot,
            )
        )
        if harm.injuries:
            self.suffer(harm, user, target, slot)
        return hit

    def suffer(self, harm: Harm, user: int, target: int, slot: Slot) -> None:
        self._slots.setdefault(target, slot)
        rows = rows_of(harm.injuries, self._draft.state.rules.injury_chart)
        run_steps(injury_steps(rows), self, _INJURY, user, [target])

    def saves(self, action: Action, who: int, save: Save, /) -> bool:
        draft, bearer = self._draft, self._draft.profile(who)
        self._rolling_for(action, self._slot(who))
        rolled = roll_against(bearer, "save", save.stat, save.dc, draft.dice, check_luck(bearer))
        draft.apply(replace(rolled, subject=action.name, slot=self._slot(who)))
        return rolled.succeeded

    def recharge(self, owner: int, pool: Pool, /) -> None:
        draft, roller = self._draft, who(self._draft[owner])
        draft.dice.about = RollContext(cause=pool.name)
        roll = roll_for(roller, D6, "recharge", draft.dice)
        draft.apply(Rolled("recharge", roll.total, roller, roll, (), pool.name, pool.number))
        if pool.recharges_on(roll.total):
            draft.apply(changes.Recharges(owner, pool.name))

    def hurt(self, action: Action, user: int, whom: Sequence[int], dice: str, /) -> None:
        self._change_hp(action, user, whom, dice, heals=False)

    def heal(self, action: Action, user: int, whom: Sequence[int], dice: str, /) -> None:
        self._change_hp(action, user, whom, dice, heals=True)

    def _change_hp(
        self, action: Action, user: int, whom: Sequence[int], dice: str, heals: bool
    ) -> None:
        self._rolling_for(action, (self._member, self._step, 0))
        change_hp(
            self._draft,
            "healing" if heals else "damage",
            {id: self._slot(id) for id in whom},
            (StatedPart(dice),),
            None if action.when else user,
            action.name,
        )

    def apply(self, step: Apply, user: int, bearer: int, /) -> None:
        slot = self._slot(bearer)
        gain_effect(self._draft, bearer, step.effect, user, slot, unless_down=step.unless_down)

    def end(self, bearer: int, effect: str, /) -> None:
        self._draft.apply(changes.Loses(bearer, effect))

    def injure(self, step: Injure, target: int, /) -> None:
        draft = self._draft
        match step.how:
            case "wound":
                draft.apply(changes.Wounds(target, by_injury=True))
            case "cripple":
                draft.apply(changes.Cripples(target))
            case "break":
                working = working_attacks(draft[target])
                drawn = draft.dice.draw(working) if working else ""
                draft.apply(changes.Breaks(target, drawn, True, self._slot(target)))

    def grab(self, user: int, attack: str, target: int, /) -> None:
        self._draft.apply(changes.Grabs(Grab(user, target, attack)))

    def summon(self, user: int, summons: Summons, /) -> None:
        summon(self._draft, summons, user)

    def due(self, who: int, when: Moment, /) -> Iterable[Action]:
        return triggers_of(self._draft.profile(who), when)

    def trigger(self, action: Action, owner: int, /) -> None:
        with self._draft.entry(declaration_of(action, owner)):
            run_steps(action.steps, self, action, owner, [owner])

    def pass_time(self, who: int, edge: Edge, /) -> None:
        self._draft.apply(changes.TimePasses(who, edge))
        if edge == "end":
            self._draft.apply(changes.TurnEnds(who))


def due_now(draft: Draft, declared: Triggered) -> Action | None:
    """The trigger that this names, if its owner has it and is up."""
    if not draft.fight.is_up(declared.owner):
        return None
    due = triggers_of(draft.profile(declared.owner), declared.when)
    return next((each for each in due if declaration_of(each, declared.owner) == declared), None)


def resolve_trigger(draft: Draft, declared: Triggered) -> None:
    if (action := due_now(draft, declared)) is None:
        raise TrackerError(f"{declared.name} was not due then, so it can only be taken back.")
    Play(draft).trigger(action, declared.owner)
