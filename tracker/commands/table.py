"""What belongs to the whole table: house rules, notes and free rolls."""

from tracker.commands.draft import Draft, command
from tracker.dice.notation import parse_dice
from tracker.dice.source import Request
from tracker.errors import TrackerError
from tracker.model.base import Label, Text
from tracker.model.events import Rolled, Term
from tracker.model.ruleset import Ruleset
from tracker.model.validation import validated
from tracker.rules.sheet import max_hp


@command
def set_rules(draft: Draft, rules: Ruleset) -> str:
    """Whoever was unhurt stays unhurt if the formula for HP changes."""
    old = draft.state.rules
    draft.set(rules=validated(rules))
    for each in list(draft.combatants.values()):
        was, most = max_hp(each.creature, old), max_hp(each.creature, rules)
        if was != most:
            draft.update(each.id, hp=most if each.hp == was else min(each.hp, most))
    return "Change the house rules"


@command
def describe_encounter(draft: Draft, name: str, notes: str) -> str:
    draft.set(name=validated(name.strip(), Label), notes=validated(notes, Text))
    return "Edit the encounter's name and notes"


@command
def note(draft: Draft, text: str, public: bool = False) -> str:
    if not text.strip():
        raise TrackerError("The note is empty.")
    draft.notice("public_note" if public else "note", detail=validated(text.strip(), Text))
    return "Add a note"


@command
def roll_dice(draft: Draft, expression: str, label: str = "") -> str:
    dice = parse_dice(expression)
    if not dice.groups:
        raise TrackerError(f"“{expression}” has no dice to roll. Write it like 2d6+1.")
    roll = draft.dice.roll(Request(dice.unmodified, "free"))
    terms = (Term("bonus", dice.modifier),) if dice.modifier else ()
    draft.log(
        Rolled("free", roll.total + dice.modifier, None, roll, terms, validated(label, Label))
    )
    return f"Roll {dice}"
