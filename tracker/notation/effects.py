"""Effects: Burning (attack -2, damage each round 1d4, for 3 rounds): its description."""

from typing import Any

from tracker.dice.notation import parse_integer
from tracker.errors import TrackerError
from tracker.model.base import fold
from tracker.model.effect import Effect
from tracker.model.modifiers import KINDS, Modifier
from tracker.notation.quoting import (
    parts_of,
    quoted,
    read_dice,
    split,
    unquoted,
    write_dice,
)
from tracker.notation.ratings import kind_of, named_number
from tracker.notation.sheet_items import read_save, write_save
from tracker.notation.spellings import spelt

_PHRASES: dict[str, tuple[str, object]] = {
    "until turn start": ("duration", "turn_start"),
    "until turn end": ("duration", "turn_end"),
    "until next turn end": ("duration", "next_turn_end"),
    "by the user's turn": ("turn_of", "user"),
    "kept up": ("kept_up", True),
}


def write_effect(effect: Effect) -> str:
    items = list(map(write_modifier, effect.modifiers))
    items += [
        phrase for phrase, (field, meant) in _PHRASES.items() if getattr(effect, field) == meant
    ]
    if effect.duration == "rounds":
        items.append(f"for {effect.rounds} round{'' if effect.rounds == 1 else 's'}")
    elif effect.rounds != 1:
        items.append(f"rounds {effect.rounds}")
    if effect.ends_on_save:
        items.append(f"ends on {write_save(effect.ends_on_save)}")
    description = f": {quoted(effect.description)}" if effect.description else ""
    return f"{quoted(effect.name)} ({', '.join(items)}){description}"


def read_effect(text: str) -> Effect:
    found = parts_of(r"([^(]+?) ?\(([^:]*)\)(?: ?: ?(.*))?", text)
    if found is None:
        raise TrackerError(f"“{text[:60]}” is not an effect. Write it like Prone (attack -2).")
    fields: dict[str, Any] = {"modifiers": ()}
    for item in split(found[1]):
        _take(item, fields)
    return Effect(unquoted(found[0]), unquoted(found[2]), **fields)


def _take(item: str, fields: dict[str, Any]) -> None:
    if fold(item) in _PHRASES:
        fields.update([_PHRASES[fold(item)]])
    elif found := parts_of(r"(?:for )?(\d+) rounds?", item):
        fields.update(duration="rounds", rounds=parse_integer(found[0]))
    elif found := parts_of("ends on (.+)", item):
        fields["ends_on_save"] = read_save(found[0])
    elif found := parts_of(r"rounds (\d+)", item):
        fields["rounds"] = parse_integer(found[0])
    else:
        fields["modifiers"] += (read_modifier(item),)


def write_modifier(modifier: Modifier) -> str:
    kind = KINDS[modifier.to]
    if kind.takes("by"):
        of = f" ({quoted(modifier.of)})" * kind.takes("of")
        return f"{kind.words}{of} {modifier.by:+}"
    of = f" {quoted(modifier.of)}" * kind.takes("of")
    return kind.words + of + (f" {write_dice(modifier.dice)}" if kind.takes("dice") else "")


def read_modifier(item: str) -> Modifier:
    name, by = named_number(item) or ("", 0)
    for to, kind in KINDS.items():
        if kind.takes("by") and kind.takes("of"):
            if (of := kind_of(name, kind.words)) is not None:
                return Modifier(to, by, of)
        elif kind.takes("by"):
            if spelt(name) == spelt(kind.words):
                return Modifier(to, by)
        elif found := parts_of(f"{kind.words}{' (.+)' if '{' in kind.says else '()'}", item):
            dice = read_dice(found[0]) if kind.takes("dice") else ""
            return Modifier(to, of="" if dice else unquoted(found[0]), dice=dice)
    raise TrackerError(f"An effect has nothing called “{item[:60]}”.")
