"""From an amount that was typed or rolled to the damage or healing that each target gets."""

from collections.abc import Callable, Collection, Mapping, Sequence
from typing import Literal

from msgspec.structs import replace

from tracker.commands.draft import Draft
from tracker.dice.notation import parse_dice
from tracker.dice.source import Request, Roll, is_stated
from tracker.errors import TrackerError
from tracker.limits import MAX_NUMBER
from tracker.model.encounter import Combatant
from tracker.model.events import HpChanged, Slot, StatedPart, Term, Terms, total, who
from tracker.model.trigger import Facts
from tracker.rules.sheet import max_hp
from tracker.rules.susceptibility import typed_damage


def require_hp(targets: Sequence[Combatant]) -> Sequence[Combatant]:
    for each in targets:
        if each.creature.event:
            raise TrackerError(f"{each.name} is an event, and has no HP.")
    return targets


def with_amount(steps: Terms, amount: int) -> Terms:
    """So that the sum still adds up, when the GM says what it came to."""
    more = amount - total(steps)
    return (*steps, Term("correction", more)) if more else steps


def _rolled(
    draft: Draft, part: StatedPart, is_damage: bool, roller: Combatant, is_named: bool
) -> tuple[Roll | None, Terms]:
    dice, kind = parse_dice(part.amount), part.damage_type if is_named else ""
    flat = Term("part", dice.modifier, kind) if kind else Term("base", dice.modifier)
    if (dice.modifier if not dice.groups else dice.unmodified.highest) < 0:
        raise TrackerError(f"The amount must be from 0 to {MAX_NUMBER:,}, not {part.amount}.")
    if not dice.groups:
        return None, (flat,)
    purpose: Literal["damage", "healing"] = "damage" if is_damage else "healing"
    roll = draft.dice.roll(Request(dice.unmodified, purpose, roller.name, roller.side))
    if is_stated(roll):
        return roll, (replace(flat, value=roll.total),)
    rolled = Term("dice", roll.total, f"{roll.dice} {kind}".strip())
    return roll, (rolled, Term("bonus", dice.modifier)) if dice.modifier else (rolled,)


def change_hp(
    draft: Draft,
    kind: Literal["damage", "healing", "temporary", "set"],
    targets: Mapping[int, Slot],
    parts: Sequence[StatedPart],
    actor: int | None = None,
    cause: str = "",
    halved: Collection[int] = (),
    *,
    land: Callable[[HpChanged, Facts], None],
) -> int:
    """One roll serves all the targets. Returns what it came to, before any of them resisted."""
    if not require_hp([draft[id] for id in targets]):
        return 0
    by = None if actor is None else draft[actor]
    roller, is_damage = by or draft[next(iter(targets))], kind == "damage"
    draft.dice.about = replace(draft.dice.about, is_area=True)
    rolled = [_rolled(draft, each, is_damage, roller, len(parts) > 1) for each in parts]
    rolls = [roll for roll, _ in rolled if roll]
    for id, slot in targets.items():
        steps: Terms = ()
        for part, (_, terms) in zip(parts, rolled, strict=True):
            if part.damage_type or id in halved or len(parts) > 1:
                level = by.creature.level if by else 1
                terms = typed_damage(
                    draft.profile(id), terms, part.damage_type, level, id in halved
                )
            steps += terms
        override = draft.override(slot)
        amount = override.healing if kind == "healing" else override.amount
        if amount is None:
            amount = min(max(0, total(steps)), MAX_NUMBER)
        elif rolls or len(steps) > 1:
            steps = with_amount(steps, amount)
        if kind == "set" and amount > (most := max_hp(draft[id].creature, draft.state.rules)):
            raise TrackerError(f"{draft[id].name}'s HP runs from 0 to {most}.")
        types = tuple(each.damage_type for each in parts if each.damage_type)
        land(
            HpChanged(
                kind,
                who(draft[id]),
                amount,
                cause=cause,
                actor=who(by) if by else None,
                roll=rolls[0] if rolls else None,
                steps=steps if rolls or len(steps) > 1 else (),
                damage_type=parts[0].damage_type if len(parts) == 1 else "",
                extra_rolls=tuple(rolls[1:]),
                slot=slot,
            ),
            Facts((cause,) if cause else (), types),
        )
    return min(sum(max(0, total(terms)) for _, terms in rolled), MAX_NUMBER)
