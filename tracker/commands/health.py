"""Damage, healing and injuries outside an attack, and mending them."""

from collections.abc import Collection, Sequence
from typing import Literal

from msgspec.structs import replace

from tracker.commands.bearing import after_hurt, bestow
from tracker.commands.draft import Draft, command, listed
from tracker.dice.notation import Dice, parse_dice
from tracker.dice.source import Purpose, Roll
from tracker.errors import TrackerError
from tracker.limits import MAX_NUMBER
from tracker.model.base import Label, fold
from tracker.model.encounter import Combatant
from tracker.model.events import Aftermath, Harm, HpChanged, Injured, Term, Terms, total, who
from tracker.model.validation import validated
from tracker.rules import injury
from tracker.rules.checks import roll_for
from tracker.rules.health import damaged, healed, hp_change
from tracker.rules.sheet import max_hp
from tracker.rules.susceptibility import typed_damage

Amount = int | str
"""A number, or dice to roll for one."""


def roll_amount(
    draft: Draft, amount: Amount, purpose: Purpose, roller: Combatant
) -> tuple[int, Roll | None, Terms]:
    dice = Dice(modifier=amount) if isinstance(amount, int) else parse_dice(amount)
    if not dice.groups:
        if not 0 <= dice.modifier <= MAX_NUMBER:
            raise TrackerError(f"The amount must be from 0 to {MAX_NUMBER:,}, not {amount}.")
        return dice.modifier, None, ()
    roll = roll_for(who(roller), dice.unmodified, purpose, draft.dice)
    steps = (
        Term("dice", roll.total, roll.dice),
        *([Term("bonus", dice.modifier)] if dice.modifier else []),
    )
    return min(max(0, total(steps)), MAX_NUMBER), roll, steps


def _with_hp(targets: Sequence[Combatant]) -> Sequence[Combatant]:
    for each in targets:
        if each.creature.event:
            raise TrackerError(f"{each.name} is an event, and has no HP.")
    return targets


def change_hp(
    draft: Draft,
    targets: Sequence[Combatant],
    amount: Amount,
    *,
    healing: bool,
    cause: str = "",
    actor: Combatant | None = None,
    damage_type: str = "",
    halved: Collection[int] = (),
) -> int:
    """One roll serves all the targets."""
    kind: Literal["healing", "damage"] = "healing" if healing else "damage"
    draft.dice.against, draft.dice.cause = "", cause
    points, roll, rolled = roll_amount(draft, amount, kind, actor or targets[0])
    by, rules = who(actor) if actor else None, draft.state.rules
    for before in (draft[target.id] for target in _with_hp(targets)):
        dealt, steps = points, rolled
        if damage_type or before.id in halved:
            level = actor.creature.level if actor else 1
            steps = typed_damage(
                draft.profile(before.id),
                rolled or (Term("base", points),),
                damage_type,
                level,
                before.id in halved,
            )
            dealt = total(steps)
        after = draft.put(healed(before, dealt, rules) if healing else damaged(before, dealt))
        draft.log(
            HpChanged(
                kind,
                who(after),
                dealt,
                hp_change(before, after),
                cause,
                by,
                roll,
                steps,
                damage_type,
            )
        )
        if dealt and not healing:
            after_hurt(draft, after.id)
    return points


def land(draft: Draft, id: int, harm: Harm) -> Aftermath:
    """Apply a blow's damage and injuries."""
    before = draft[id]
    rows = injury.rows_of(harm.injuries, draft.state.rules.injury_chart)
    after, aftermath = injury.suffer(damaged(before, harm.damage), rows, draft.dice.pick)
    draft.put(after)
    change = hp_change(before, after) if harm.damage else None
    return replace(aftermath, hp=change, lost_grabs=draft.failing_grabs())


def after_landing(draft: Draft, id: int, harm: Harm, actor: int | None) -> None:
    """Call once the blow is logged."""
    blow = draft.last_place
    draft.release(draft.failing_grabs())
    for row in injury.rows_of(harm.injuries, draft.state.rules.injury_chart):
        if row.effect and not draft[id].down:
            bestow(draft, id, row.effect, actor, entry=blow)
    if harm.damage:
        after_hurt(draft, id)


@command
def damage(
    draft: Draft,
    ids: Sequence[int],
    amount: Amount,
    damage_type: str = "",
    halved: Collection[int] = (),
) -> str:
    """Exact without a type. With one it meets resistances, and is credited to whoever is acting."""
    targets, kind = draft.several(ids), validated(fold(damage_type), Label)
    actor = draft.combatants.get(draft.state.active or 0) if kind else None
    points = change_hp(
        draft, targets, amount, healing=False, actor=actor, damage_type=kind, halved=halved
    )
    return f"{points} {kind and kind + ' '}damage to {listed(targets)}"


@command
def heal(draft: Draft, ids: Sequence[int], amount: Amount) -> str:
    targets = draft.several(ids)
    return f"Heal {listed(targets)} by {change_hp(draft, targets, amount, healing=True)}"


@command
def set_temp_hp(draft: Draft, ids: Sequence[int], amount: Amount) -> str:
    targets = _with_hp(draft.several(ids))
    points, roll, steps = roll_amount(draft, amount, "healing", targets[0])
    for before in targets:
        change = hp_change(before, draft.update(before.id, temp_hp=points))
        draft.log(HpChanged("temporary", who(before), points, change, roll=roll, steps=steps))
    return f"Temporary HP for {listed(targets)}"


@command
def set_hp(draft: Draft, ids: Sequence[int], hp: int) -> str:
    targets = _with_hp(draft.several(ids))
    for before in targets:
        most = max_hp(before.creature, draft.state.rules)
        if not 0 <= hp <= most:
            raise TrackerError(f"{before.name}'s HP runs from 0 to {most}.")
        if hp != before.hp:
            change = hp_change(before, draft.update(before.id, hp=hp))
            draft.log(HpChanged("set", who(before), hp, change))
    return f"Set HP of {listed(targets)}"


@command
def injure(draft: Draft, ids: Sequence[int]) -> str:
    targets = _with_hp(draft.several(ids))
    for target in targets:
        harm = injury.roll_lone_injury(who(target), draft.state.rules.injury_chart, draft.dice)
        draft.log(Injured(who(target), harm, land(draft, target.id, harm)))
        after_landing(draft, target.id, harm, None)
    return f"Injury roll for {listed(targets)}"


def attack_among(names: Sequence[str], attack: str, otherwise: str) -> str:
    for name in names:
        if fold(name) == fold(attack):
            return name
    raise TrackerError(otherwise)


@command
def repair(draft: Draft, id: int, attack: str = "") -> str:
    """Mend one broken attack, or all of them if none is named."""
    target = draft[id]
    reason = f"{target.name} has no broken attack" + (f" called “{attack}”." if attack else ".")
    if target.crippled:
        reason += " Crippled attacks need Treat."
    names = [attack_among(target.broken, attack, reason)] if attack else target.broken
    if not names:
        raise TrackerError(reason)
    draft.update(id, broken=tuple(name for name in target.broken if name not in names))
    for name in names:
        draft.notice("repaired", target, name)
    return f"Repair {target.name}'s {', '.join(names)}"


@command
def break_attack(draft: Draft, id: int, attack: str) -> str:
    target = draft[id]
    reason = f"{target.name} has no working attack called “{attack}”."
    name = attack_among(injury.working_attacks(target), attack, reason)
    draft.notice("broken", draft.update(id, broken=(*target.broken, name)), name)
    return f"Break {target.name}'s {name}"


@command
def treat(draft: Draft, ids: Sequence[int]) -> str:
    chosen = draft.several(ids)
    targets = [each for each in chosen if injury.treated(each) != each]
    if not targets:
        raise TrackerError(f"There is nothing to treat on {listed(chosen)}.")
    for target in targets:
        draft.notice("treated", draft.put(injury.treated(target)))
    return f"Treat {listed(targets)}"


@command
def wound(draft: Draft, ids: Sequence[int]) -> str:
    targets = draft.several(ids)
    for target in targets:
        if not target.wounded:
            draft.notice("wounded", draft.update(target.id, wounded=True))
    return f"Wound {listed(targets)}"


@command
def clear_injuries(draft: Draft, ids: Sequence[int]) -> str:
    """Empty the list of injuries, which Treat leaves as a record."""
    return f"Clear the injuries of {draft.update_all(ids, injuries={})}"
