"""Correct an old entry's die, amount or target, keeping what has happened since."""

from msgspec.structs import asdict, replace

from tracker.commands.amendment import Amendment, parts_of
from tracker.commands.corrections import notice_about, require_standing, revert
from tracker.commands.draft import Draft, command
from tracker.commands.restriking import restrike
from tracker.commands.taking_back import Blow, shift_hp
from tracker.dice.notation import parse_dice
from tracker.dice.source import Roll, check_total
from tracker.errors import TrackerError
from tracker.limits import MAX_NUMBER
from tracker.model.base import find_named
from tracker.model.events import Displaced, HpChange, HpChanged, Notice, Rolled, Term, total, who
from tracker.rules.effects import refreshed
from tracker.rules.health import after_damage, after_healing
from tracker.rules.sheet import max_hp
from tracker.rules.susceptibility import typed_damage


@command
def correct(draft: Draft, index: int, change: Amendment) -> str:
    """The old entry is reverted, and its new version logged with a notice that ties the two."""
    old = require_standing(draft, index)
    parts = parts_of(old)
    given = {k: v for k, v in asdict(change).items() if k != "seed" and v is not None}
    if not parts or given.keys() - parts.keys():
        raise TrackerError("That cannot be corrected in this entry.")
    given = {part: value for part, value in given.items() if (part, value) not in parts.items()}
    if not given:
        raise TrackerError("Change a die, the amount or the target first.")
    if change.amount is not None and not 0 <= change.amount <= MAX_NUMBER:
        raise TrackerError(f"The amount must be from 0 to {MAX_NUMBER:,}.")
    if abs(change.total or 0) > MAX_NUMBER:
        raise TrackerError(f"Numbers run from −{MAX_NUMBER:,} to {MAX_NUMBER:,}.")
    # A typed amount holds even if it is the old one, since a new die would otherwise move it.
    change = replace(Amendment(**given), amount=change.amount, seed=change.seed)
    if change.target is not None and draft[change.target].creature.event:
        raise TrackerError(f"{draft[change.target].name} is an event, and cannot be the target.")
    first = draft.last_place + 1
    draft.dice.seed, draft.dice.counter = change.seed, 0
    if isinstance(old, Blow):
        restrike(draft, index, old, change)
    elif isinstance(old, HpChanged):
        _change_hp_again(draft, index, old, change)
    elif isinstance(old, Rolled) and old.roll:
        roll = _typed(old.roll, change.die)
        draft.log(notice_about(draft, "reverted", index))
        draft.begin_action()
        draft.log(replace(old, roll=roll, total=roll.total + total(old.terms), dropped=None))
    elif isinstance(old, Notice) and change.target is not None:
        _move_effect(draft, index, old, change.target)
    brought = tuple(range(first, draft.last_place + 1))
    draft.begin_action()
    draft.log(notice_about(draft, "corrected", index, brought))
    return "Correct an entry"


def _typed(old: Roll, die: int | None) -> Roll:
    if die is None:
        return old
    check_total(parse_dice(old.dice), die)
    return Roll(old.dice, die, typed=True)


def _change_hp_again(draft: Draft, index: int, old: HpChanged, change: Amendment) -> None:
    now = draft[old.target.id if change.target is None else change.target]
    new = _with_amount(draft, replace(old, target=who(now)), change)
    if change.target is None and old.hp:
        draft.log(notice_about(draft, "reverted", index))
        was = old.hp
    else:
        revert(index)(draft)
        now = draft[now.id]
        was = HpChange(now.hp, now.hp, now.temp_hp, now.temp_hp)
    most, hp, temp_hp = max_hp(now.creature, draft.state.rules), was.before, was.temp_before
    if new.kind == "damage":
        hp, temp_hp = after_damage(hp, temp_hp, new.amount)
    elif new.kind == "healing":
        hp = after_healing(hp, most, new.amount)
    elif new.kind == "temporary":
        temp_hp = new.amount
    elif (hp := new.amount) > most:
        raise TrackerError(f"{now.name}'s HP runs from 0 to {most}.")
    shift_hp(draft, now.id, hp - was.after, temp_hp - was.temp_after)
    draft.begin_action()
    draft.log(replace(new, hp=replace(was, after=hp, temp_after=temp_hp)))


def _with_amount(draft: Draft, event: HpChanged, change: Amendment) -> HpChanged:
    steps, roll = event.steps, event.roll and _typed(event.roll, change.die)
    if change.die is not None or (change.target is not None and event.damage_type):
        steps = tuple(
            replace(each, value=roll.total) if roll and each.key == "dice" else each
            for each in steps
            if each.key in ("dice", "bonus", "base")
        ) or (Term("base", event.amount),)
        halved = any(each.key == "saved" for each in event.steps)
        if event.damage_type or halved:
            actor = draft.combatants.get(event.actor.id) if event.actor else None
            target, level = draft.profile(event.target.id), actor.creature.level if actor else 1
            steps = typed_damage(target, steps, event.damage_type, level, halved)
        event = replace(event, roll=roll, steps=steps, amount=max(0, total(steps)))
    if change.amount is None or change.amount == event.amount:
        return event
    steps += (Term("correction", change.amount - total(steps)),) if steps else ()
    return replace(event, amount=change.amount, steps=steps)


def _move_effect(draft: Draft, index: int, old: Notice, id: int) -> None:
    """It keeps the time that it has left."""
    bearer = draft[old.actor.id if old.actor else 0]
    active = find_named(bearer.effects, old.subject)
    revert(index)(draft)
    if active is None or any(each is active for each in draft[bearer.id].effects):
        raise TrackerError(
            f"That {old.subject} has since ended or been renewed. Revert it instead."
        )
    by_turn = active.effect.duration != "rounds" and active.effect.turn_of == "bearer"
    if by_turn and active.anchor == bearer.id:
        active = replace(active, anchor=id)
    held = find_named(draft[id].effects, old.subject)
    after = draft.update(id, effects=refreshed(draft[id].effects, active))
    draft.begin_action()
    displaced = Displaced(held, draft.clock_of(held)) if held else None
    draft.log(replace(old, actor=who(after), displaced=displaced))
