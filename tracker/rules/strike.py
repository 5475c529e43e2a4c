"""Resolve a planned attack: first whether it hits, then what it deals.

Rolled dice, typed dice and exact odds all drive these two functions.
"""

from msgspec import Struct

from tracker.dice.notation import D20, D100, Dice
from tracker.dice.source import DiceSource, Purpose, Request, Roll
from tracker.errors import TrackerError
from tracker.model.events import Check, Harm, Injury, Term, Terms, Who, total
from tracker.rules.injury import BANDS, add_injury_damage, injury_for
from tracker.rules.plan import Plan


class DamageNeeded(TrackerError):
    """A stated total hit, so its damage must be stated too."""


class Verdict(Struct, frozen=True):
    """All that damage needs to know of the d20. Faces with equal verdicts deal the same."""

    hit: bool
    critical_damage: bool = False
    natural_20: bool = False
    margin: int = 0


class ToHit(Struct, frozen=True):
    verdict: Verdict
    attack: Check | None = None
    defence: Check | None = None
    critical: bool = False
    fumble: bool = False


def roll_for(roller: Who, dice: Dice, purpose: Purpose, source: DiceSource) -> Roll:
    return source.roll(Request(dice, purpose, roller.name, roller.side))


def roll_check(roller: Who, terms: Terms, purpose: Purpose, source: DiceSource) -> Check:
    d20 = roll_for(roller, D20, purpose, source)
    return Check(d20.total + total(terms), terms, d20)


def roll_to_hit(plan: Plan, source: DiceSource) -> ToHit:
    if not plan.tested:
        return ToHit(Verdict(hit=True))
    if plan.choice.stated_total is None:
        attack = roll_check(plan.actor, plan.terms, "attack", source)
    else:
        attack = Check(total(plan.terms), plan.terms)
    if plan.choice.reaction == "none":
        defence = Check(total(plan.defence_terms), plan.defence_terms)
    else:
        defence = roll_check(plan.target, plan.defence_terms, "reaction", source)
    face = attack.d20.total if attack.d20 else 20 if plan.choice.stated_natural_20 else 0
    margin = attack.total - defence.total
    reaches = margin > 0 or (margin == 0 and plan.tie_hits)
    critical = face >= plan.critical_from
    hit = reaches or critical
    verdict = Verdict(
        hit,
        critical_damage=critical and reaches and plan.damage_kind == "dice",
        natural_20=face == 20,
        margin=margin if hit and plan.damage_kind == "margin" else 0,
    )
    return ToHit(verdict, attack, defence, critical, fumble=0 < face <= plan.fumble_to)


def roll_harm(plan: Plan, verdict: Verdict, source: DiceSource) -> Harm:
    options = plan.options
    steps: list[Term] = []
    injuries: list[Injury] = []
    roll = None
    if verdict.hit and plan.damage_kind != "none":
        roll = _add_base_damage(steps, plan, verdict, source)
        for terms in (plan.damage_modifiers, plan.susceptibility):
            add_at_least_one(steps, terms)
        rolls_injury = plan.tested and options.injuries == "every_hit"
        if rolls_injury and total(steps) >= options.injury_threshold:
            injuries.append(roll_injury(plan.actor, source))
    earns_extra = verdict.natural_20 and (verdict.hit or options.nat20_miss_injures)
    if earns_extra and options.injuries != "off":
        injuries.append(roll_injury(plan.actor, source, extra=True))
    add_injury_damage(steps, injuries)
    return Harm(total(steps), tuple(steps), roll, tuple(injuries))


def roll_injury(roller: Who, source: DiceSource, extra: bool = False) -> Injury:
    roll = roll_for(roller, D100, "extra_injury" if extra else "injury", source)
    band = BANDS[injury_for(roll.total)]
    return Injury(band.kind, roll, extra, band.name, band.breaks)


def add_at_least_one(steps: list[Term], terms: Terms) -> None:
    if terms:
        steps += terms
        if (shortfall := 1 - total(steps)) > 0:
            steps.append(Term("raised_to_1", shortfall))


def _add_base_damage(
    steps: list[Term], plan: Plan, verdict: Verdict, source: DiceSource
) -> Roll | None:
    dice, kind, roll = plan.damage_dice, plan.damage_kind, None
    critical = plan.options.criticals if verdict.critical_damage else "off"
    if kind == "to_be_stated":
        raise DamageNeeded(f"That hits {plan.target.name}. State the damage too, like 7 slicing.")
    if kind == "margin":
        base = [Term("margin", verdict.margin)]
    elif not dice.groups:
        base = []
    elif critical == "max_dice":
        base = [Term("dice_at_maximum", dice.unmodified.highest, str(dice.unmodified))]
    else:
        roll = roll_for(plan.actor, dice.unmodified, "damage", source)
        base = [Term("dice", roll.total, roll.dice)]
    if dice.modifier or not base:
        base.append(Term("bonus" if base else "base", dice.modifier))
    add_at_least_one(steps, tuple(base))
    if critical == "plus_half":
        steps.append(Term("critical_half", total(steps) // 2))
    return roll
