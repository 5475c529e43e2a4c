"""Damage, healing and injuries outside an attack, and mending them."""

from collections.abc import Collection, Sequence

from tracker.commands.draft import Draft, command, listed
from tracker.commands.hit_points import change_hp, require_hp
from tracker.commands.play import Play
from tracker.dice.source import RollContext
from tracker.errors import TrackerError
from tracker.limits import MAX_DAMAGE_PARTS, MAX_NUMBER
from tracker.model import changes
from tracker.model.base import Label, fold
from tracker.model.declarations import HpTyped, InjuryRolled
from tracker.model.events import Injured, StatedPart, who
from tracker.model.step_name import StepName, named
from tracker.model.validation import validated
from tracker.rules import injury
from tracker.rules.offence import why_cannot_act
from tracker.rules.sheet import max_hp
from tracker.text.step_names import written_who

Amount = int | str
"""A number, or dice to roll for one."""


def resolve_hp(draft: Draft, declared: HpTyped) -> int:
    with draft.entry(declared):
        actor = declared.actor if declared.actor in draft.combatants else None
        if actor is not None and declared.is_action:
            if reason := why_cannot_act(draft.profile(actor)):
                raise TrackerError(reason)
            draft.apply(changes.Acts(actor, takes="A"))
        targets = draft.aimed_at(declared.targets)
        # Whoever takes a target's place takes its save too.
        asked = list(dict.fromkeys(declared.targets))
        halved = [id for id, slot in targets.items() if asked[slot[2]] in declared.halved]
        play, kind, parts = Play(draft), declared.change, declared.parts
        amount = change_hp(draft, kind, targets, parts, actor, halved=halved, land=play.land)
        play.settle()
        return amount


def _part(amount: Amount, damage_type: str = "") -> StatedPart:
    if isinstance(amount, int) and not 0 <= amount <= MAX_NUMBER:
        raise TrackerError(f"The amount must be from 0 to {MAX_NUMBER:,}, not {amount}.")
    return StatedPart(str(amount), validated(fold(damage_type), Label))


def _ids(draft: Draft, ids: Sequence[int]) -> tuple[int, ...]:
    return tuple(each.id for each in draft.several(ids))


@command
def damage(
    draft: Draft,
    ids: Sequence[int],
    amount: Amount,
    damage_type: str = "",
    halved: Collection[int] = (),
    extra: Sequence[StatedPart] = (),
    by: int | None = None,
) -> StepName:
    """Exact without a type. With one it meets resistances, and is credited to whoever is acting.

    With `by`, it is that combatant's action.
    """
    if len(extra) > MAX_DAMAGE_PARTS:
        raise TrackerError(f"Damage can have at most {MAX_DAMAGE_PARTS + 1} parts.")
    parts = (_part(amount, damage_type), *(_part(e.amount, e.damage_type) for e in extra))
    kind, targets = parts[0].damage_type, _ids(draft, ids)
    actor = by or (draft.state.active if kind else None)
    declared = HpTyped("damage", targets, parts, tuple(halved), actor, by is not None)
    points, whom = resolve_hp(draft, declared), listed(draft.several(targets))
    if kind and not extra:
        return named("typed_damage", amount=points, type=kind, who=whom)
    return named("damage", amount=points, who=whom)


@command
def heal(draft: Draft, ids: Sequence[int], amount: Amount) -> StepName:
    points = resolve_hp(draft, HpTyped("healing", _ids(draft, ids), (_part(amount),)))
    return named("heal", who=listed(draft.several(ids)), amount=points)


@command
def set_temp_hp(draft: Draft, ids: Sequence[int], amount: Amount) -> StepName:
    resolve_hp(draft, HpTyped("temporary", _ids(draft, ids), (_part(amount),)))
    return named("temporary", who=listed(draft.several(ids)))


@command
def set_hp(draft: Draft, ids: Sequence[int], hp: int) -> StepName:
    targets = require_hp(draft.several(ids))
    for each in targets:
        most = max_hp(each.creature, draft.state.rules)
        if not 0 <= hp <= most:
            raise TrackerError(f"{each.name}'s HP runs from 0 to {most}.")
    resolve_hp(draft, HpTyped("set", tuple(c.id for c in targets if c.hp != hp), (_part(hp),)))
    return named("set_hp", who=listed(targets))


def resolve_injury(draft: Draft, declared: InjuryRolled) -> None:
    play = Play(draft)
    with draft.entry(declared):
        for id, slot in draft.aimed_at(declared.targets).items():
            (target,) = map(who, require_hp([draft[id]]))
            draft.dice.about = RollContext(slot)
            harm = injury.roll_lone_injury(target, draft.state.rules.injury_chart, draft.dice)
            play.land(Injured(target, harm, slot=slot))
        play.settle()


@command
def injure(draft: Draft, ids: Sequence[int]) -> StepName:
    resolve_injury(draft, InjuryRolled(_ids(draft, ids)))
    return named("injure", who=listed(draft.several(ids)))


def attack_among(names: Sequence[str], attack: str, otherwise: str) -> str:
    for name in names:
        if fold(name) == fold(attack):
            return name
    raise TrackerError(otherwise)


@command
def repair(draft: Draft, id: int, attack: str = "") -> StepName:
    """Mend one broken attack, or all of them if none is named."""
    target = draft[id]
    reason = f"{target.name} has no broken attack" + (f" called “{attack}”." if attack else ".")
    if target.crippled:
        reason += " Crippled attacks need Treat."
    names = [attack_among(target.broken, attack, reason)] if attack else target.broken
    if not names:
        raise TrackerError(reason)
    for name in names:
        draft.apply(changes.Repairs(id, name))
    return named("repair", who=target.name, attack=", ".join(names))


@command
def break_attack(draft: Draft, id: int, attack: str) -> StepName:
    target = draft[id]
    reason = f"{target.name} has no working attack called “{attack}”."
    name = attack_among(injury.working_attacks(target), attack, reason)
    draft.apply(changes.Breaks(id, name))
    return named("break", who=target.name, attack=name)


@command
def treat(draft: Draft, ids: Sequence[int]) -> StepName:
    chosen = draft.several(ids)
    targets = [each for each in chosen if injury.treated(each) != each]
    if not targets:
        raise TrackerError(f"There is nothing to treat on {written_who(listed(chosen))}.")
    for target in targets:
        draft.apply(changes.Treats(target.id))
    return named("treat", who=listed(targets))


@command
def wound(draft: Draft, ids: Sequence[int]) -> StepName:
    targets = draft.several(ids)
    for target in targets:
        if not target.wounded:
            draft.apply(changes.Wounds(target.id))
    return named("wound", who=listed(targets))


@command
def clear_injuries(draft: Draft, ids: Sequence[int]) -> StepName:
    """Empty the list of injuries, which Treat leaves as a record."""
    return named("clear_injuries", who=draft.update_all(ids, injuries={}))
