"""Arithmetic, written so that it can be checked by hand."""

from collections.abc import Sequence

from tracker.dice.source import Roll
from tracker.model.events import Check, Term

_TERMS = {
    "stat": "{name}",
    "named": "{name}",
    "part": "{name}",
    "base_hp": "base HP",
    "physical_defence": "base",
    "rating": "{name}",
    "injury": "{name}",
    "dice": "{name}",
    "dice_at_maximum": "{name} at its maximum",
    "deflection": "{name} deflection",
    "chemical_defence": "{name} defence",
    "resists": "resists {name}",
    "weak_to": "weak to {name}",
    "immune": "immune to {name}",
    "save": "{name} save",
    "save_dc": "DC",
    "saved": "half",
    "fails_saves": "{name}",
    "per_level": "{name} {each} × level {times}",
}
"""Any other key is its own words."""


def term_label(term: Term) -> str:
    if term.key not in _TERMS:
        return term.key.replace("_", " ") + (f" ×{term.times}" if term.times != 1 else "")
    words = _TERMS[term.key] + (" ×{times}" if term.key != "per_level" and term.times != 1 else "")
    name = _TERMS["base_hp"] if term.name == "base_hp" else term.name
    return words.format(name=name, times=term.times, each=term.value // (term.times or 1))


def number(value: int) -> str:
    return str(value).replace("-", "−")


def signed(value: int) -> str:
    return f"{value:+}".replace("-", "−")


def written_terms(terms: Sequence[Term], die: str = "") -> str:
    """speed 4 + armour 5 − Prone 2; or after a `die`, d20 − strength 1"""
    parts = [die] if die else []
    for term in terms:
        label, value = term_label(term), abs(term.value)
        # A label that ends in a number would run into the value.
        shown = f"({value})" if label[-1:].isdigit() else value
        parts.append(f"{'−' if term.value < 0 else '+'} {label} {shown}")
    return " ".join(parts).removeprefix("+ ") or "0"


def written_sum(terms: Sequence[Term], result: int | None = None) -> str:
    """19 = speed 4 + armour 5 + health 10"""
    result = sum(term.value for term in terms) if result is None else result
    return f"{number(result)} = {written_terms(terms)}"


def dice_name(dice: str) -> str:
    """d20 for 1d20"""
    return dice[1:] if dice.startswith("1d") else dice


def roll_term(roll: Roll) -> Term:
    return Term("dice", roll.total, dice_name(roll.dice))


def written_check(check: Check) -> str:
    terms = (*([roll_term(check.d20)] if check.d20 else []), *check.terms)
    dropped = dropped_die(check.dropped)
    return (written_sum(terms, check.total) if terms else number(check.total)) + dropped


def dropped_die(dropped: Roll | None) -> str:
    return f" (the other d20 showed {dropped.total})" if dropped else ""


def written_roll(roll: Roll) -> str:
    faces = " + ".join(map(str, roll.faces)).replace("+ -", "− ")
    shown = f"{faces} = {number(roll.total)}" if faces else number(roll.total)
    return f"{dice_name(roll.dice)}: {shown}"


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def in_a_row(names: Sequence[str], last: str = "and") -> str:
    """Ann, Bo and Cy"""
    return f"{', '.join(names[:-1])} {last} {names[-1]}" if len(names) > 1 else "".join(names)


def dotted(*parts: object) -> str:
    """Bite · 7 damage; what is empty or false is left out."""
    return " · ".join(str(part) for part in parts if part)


def percent(chance: float) -> str:
    """0% and 100% are kept for what never and always happens."""
    if 0 < chance < 0.01:
        return "<1%"
    return ">99%" if 0.99 < chance < 1 else f"{chance:.0%}"


def capitalised(text: str) -> str:
    return text[:1].upper() + text[1:]
