"""Arithmetic, written so that it can be checked by hand."""

from collections.abc import Sequence

from tracker.dice.source import Roll
from tracker.model.events import Check, Term


def number(value: int) -> str:
    return str(value).replace("-", "−")


def signed(value: int) -> str:
    return f"{value:+}".replace("-", "−")


def written_terms(terms: Sequence[Term]) -> str:
    """speed 4 + armour 5 − Prone 2"""
    parts = []
    for term in terms:
        # A label that ends in a number would run into the value.
        shown = f"({abs(term.value)})" if term.label[-1:].isdigit() else str(abs(term.value))
        parts.append(f"{'−' if term.value < 0 else '+'} {term.label} {shown}")
    return " ".join(parts).removeprefix("+ ") or "0"


def written_sum(terms: Sequence[Term], result: int | None = None) -> str:
    """19 = speed 4 + armour 5 + health 10"""
    result = sum(term.value for term in terms) if result is None else result
    return f"{number(result)} = {written_terms(terms)}"


def dice_name(dice: str) -> str:
    """d20 for 1d20"""
    return dice[1:] if dice.startswith("1d") else dice


def roll_term(roll: Roll) -> Term:
    return Term(dice_name(roll.dice), roll.total)


def written_check(check: Check) -> str:
    terms = (*([roll_term(check.d20)] if check.d20 else []), *check.terms)
    return written_sum(terms, check.total) if terms else number(check.total)


def written_roll(roll: Roll) -> str:
    faces = " + ".join(map(str, roll.faces)).replace("+ -", "− ")
    shown = f"{faces} = {number(roll.total)}" if faces else number(roll.total)
    return f"{roll_term(roll).label}: {shown}"


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def in_a_row(names: Sequence[str], last: str = "and") -> str:
    """Ann, Bo and Cy"""
    return f"{', '.join(names[:-1])} {last} {names[-1]}" if len(names) > 1 else "".join(names)


def percent(chance: float) -> str:
    """0% and 100% are kept for what never and always happens."""
    if 0 < chance < 0.01:
        return "<1%"
    return ">99%" if 0.99 < chance < 1 else f"{chance:.0%}"
