"""Resolve a planned attack: first whether it hits, then what it deals.

Rolled dice, typed dice and exact odds all drive these two functions.
"""

from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from tracker.dice.notation import Dice
from tracker.dice.source import DiceSource, Request, Roll, is_stated
from tracker.errors import TrackerError
from tracker.model.events import Check, Harm, Injury, Term, total
from tracker.rules.checks import roll_check
from tracker.rules.injury import add_injury_damage, roll_injury
from tracker.rules.plan import Plan
from tracker.rules.susceptibility import halve, meet, raise_to


class DamageNeeded(TrackerError):
    """A stated total hit, so its damage must be stated too."""


class Verdict(Struct, frozen=True):
    """All that damage needs to know of the d20. Faces with equal verdicts deal the same."""

    hit: bool
    critical_damage: bool = False
    natural_20: bool = False
    margin: int = 0
    halved: bool = False
    """The target saved, and still takes half."""
    critical: bool = False


class ToHit(Struct, frozen=True):
    verdict: Verdict
    attack: Check | None = None
    defence: Check | None = None
    critical: bool = False
    fumble: bool = False
    reaction: Literal["plain", "critical", "fumble"] = "plain"


def roll_to_hit(plan: Plan, source: DiceSource) -> ToHit:
    if plan.saved is not None:
        return ToHit(after_a_save(plan) if plan.saved else Verdict(hit=True))
    if plan.save:
        dc = Check(total(plan.terms), plan.terms)
        save = roll_check(plan.target, plan.defence_terms, "save", source, plan.luck)
        return ToHit(Verdict(hit=True) if save.total < dc.total else after_a_save(plan), dc, save)
    if not plan.tested:
        return ToHit(Verdict(hit=True))
    if plan.choice.stated_total is None:
        attack = roll_check(plan.actor, plan.terms, "attack", source, plan.luck)
    else:
        attack = Check(total(plan.terms), plan.terms)
    if plan.choice.reaction == "none":
        defence = Check(total(plan.defence_terms), plan.defence_terms)
    else:
        defence = roll_check(plan.target, plan.defence_terms, "reaction", source)
    return _judged(plan, attack, defence)


def after_a_save(plan: Plan) -> Verdict:
    return Verdict(False, halved=plan.save is None or plan.save.on_success == "half")


def guarded(plan: Plan, to_hit: ToHit, more: Term) -> ToHit:
    """The same dice, against a defence that something has just added to."""
    assert to_hit.attack and to_hit.defence
    was = to_hit.defence
    defence = replace(was, total=was.total + more.value, terms=(*was.terms, more))
    return _judged(plan, to_hit.attack, defence)


def _judged(plan: Plan, attack: Check, defence: Check) -> ToHit:
    face = attack.d20.total if attack.d20 else 20 if plan.choice.stated_natural_20 else 0
    margin, ranges = attack.total - defence.total, plan.ranges
    critical, fumble = face >= ranges.critical_from, 0 < face <= ranges.fumble_to
    reaches = margin > 0 or (margin == 0 and plan.tie_hits)
    if ranges.natural and (critical or fumble):
        reaches = critical
    hit = reaches or critical
    critical = critical or (hit and plan.hits_are_critical)
    verdict = Verdict(
        hit,
        critical_damage=critical and reaches and plan.damage_kind == "dice",
        natural_20=face == 20,
        margin=margin if hit and plan.damage_kind == "margin" else 0,
        critical=critical,
    )
    return ToHit(verdict, attack, defence, critical, fumble, _reaction(plan, defence, hit))


def _reaction(plan: Plan, defence: Check, hit: bool) -> Literal["plain", "critical", "fumble"]:
    if defence.d20 is None:
        return "plain"
    if defence.d20.total <= plan.reaction_ranges.fumble_to:
        return "fumble"
    return (
        "critical"
        if defence.d20.total >= plan.reaction_ranges.critical_from and not hit
        else "plain"
    )


def damage_parts(plan: Plan, verdict: Verdict) -> range:
    """The parts that are rolled: 0 is the base, and the extra ones follow."""
    if not (verdict.hit or verdict.halved):
        return range(0)
    return range(plan.damage_kind == "none", 1 + len(plan.extras))


def roll_part(
    plan: Plan, verdict: Verdict, part: int, source: DiceSource
) -> tuple[list[Term], Roll | None]:
    """One part's steps, through to what the target resists."""
    least = plan.least_damage if verdict.hit and not part else 0
    if part:
        extra = plan.extras[part - 1]
        steps, roll = _rolled(plan, extra.dice, verdict, source, least, extra.damage_type)
    elif plan.damage_kind == "to_be_stated":
        raise DamageNeeded(f"That hits {plan.target.name}. State the damage too, like 7 slicing.")
    else:
        margin = verdict.margin if plan.damage_kind == "margin" else None
        steps, roll = _rolled(plan, plan.damage_dice, verdict, source, least, margin=margin)
        if not is_stated(roll):
            steps += plan.critical_modifiers if verdict.critical else plan.damage_modifiers
        raise_to(steps, least)
    if verdict.halved:
        halve(steps, "saved")
    meet(steps, plan.extras[part - 1].met if part else plan.susceptibility, least)
    return steps, roll


def _rolled(
    plan: Plan,
    dice: Dice,
    verdict: Verdict,
    source: DiceSource,
    least: int,
    kind: str = "",
    margin: int | None = None,
) -> tuple[list[Term], Roll | None]:
    critical, roll = plan.criticals if verdict.critical_damage else "off", None
    thrown = (dice.doubled() if critical == "double_dice" else dice).unmodified
    name = f"{thrown} {kind}".strip()
    if margin is not None:
        steps = [Term("margin", margin)]
    elif not dice.groups:
        steps = []
    elif critical == "max_dice":
        steps = [Term("dice_at_maximum", thrown.highest, name)]
    else:
        roller = plan.actor
        roll = source.roll(Request(thrown, "damage", roller.name, roller.side, damage_type=kind))
        if is_stated(roll):
            return [_flat(roll.total, kind)], roll
        steps = [Term("dice", roll.total, name)]
    if not steps:
        steps = [_flat(dice.modifier, kind)]
    elif dice.modifier:
        steps.append(Term("bonus", dice.modifier))
    raise_to(steps, least)
    if critical == "plus_half":
        steps.append(Term("critical_half", total(steps) // 2))
    return steps, roll


def _flat(amount: int, damage_type: str) -> Term:
    return Term("part", amount, damage_type) if damage_type else Term("base", amount)


def roll_injuries(
    plan: Plan, verdict: Verdict, steps: list[Term], source: DiceSource
) -> list[Injury]:
    """Roll those that this much damage earns, and add their own to the steps."""
    rules, injuries = plan.injuries, []
    wounding = verdict.hit and plan.tested and bool(steps) and rules.when == "every_hit"
    if wounding and total(steps) >= rules.threshold:
        injuries.append(roll_injury(plan.actor, rules.chart, source))
    if verdict.natural_20 and (verdict.hit or rules.on_a_miss) and rules.when != "off":
        injuries.append(roll_injury(plan.actor, rules.chart, source, extra=True))
    add_injury_damage(steps, injuries, rules.chart)
    return injuries


def roll_harm(plan: Plan, verdict: Verdict, source: DiceSource) -> Harm:
    steps: list[Term] = []
    rolls: dict[int, Roll] = {}
    for part in damage_parts(plan, verdict):
        more, roll = roll_part(plan, verdict, part, source)
        steps += more
        if roll:
            rolls[part] = roll
    injuries = roll_injuries(plan, verdict, steps, source)
    return Harm(
        total(steps), tuple(steps), rolls.pop(0, None), tuple(injuries), tuple(rolls.values())
    )
