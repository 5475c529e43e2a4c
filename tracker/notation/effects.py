"""Effects: Burning (attack -2, damage each round 1d4, for 3 rounds): its description.

Between the commas stand phrases, which the command bar reads too.
"""

from typing import Any

from msgspec.structs import replace

from tracker.dice.notation import parse_integer
from tracker.errors import TrackerError
from tracker.model.base import fold
from tracker.model.effect import Duration, Effect, Save
from tracker.model.encounter import Encounter
from tracker.model.modifiers import KINDS, Modifier, Target
from tracker.model.stats import stat_key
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
from tracker.rules.checks import stats_in_play

MODIFIER_WORDS: dict[str, tuple[Target, ...]] = {
    word: (to,) for to, kind in KINDS.items() for word in (kind.words, kind.keyword)
} | {"defence": ("physical_defence", "magical_defence")}
ENDINGS: dict[str, Duration] = {
    "start": "turn_start",
    "end": "turn_end",
    "next": "next_turn_end",
    "removed": "until_removed",
}
"""The short ways to go on after "until"."""
ROUNDS = r"([0-9]+)r?"
_BUILT_IN = {
    "wounded": "Use the commands wound and treat.",
    "grabbed": "Use the commands grab and release.",
    "grabbing": "Add Grabbed to whoever is held, or use the commands grab and release.",
    "down": "It comes with 0 HP. Set the HP, or use the commands hp and heal.",
}
_PHRASES: dict[str, tuple[str, object]] = {
    "until turn start": ("duration", "turn_start"),
    "until turn end": ("duration", "turn_end"),
    "until next turn end": ("duration", "next_turn_end"),
    "by the user's turn": ("turn_of", "user"),
    "kept up": ("kept_up", True),
}


def refuse_built_in(name: str) -> None:
    """An effect of that name would look like the real thing, and do nothing."""
    if advice := _BUILT_IN.get(fold(name)):
        raise TrackerError(f"“{name}” is a built-in status. {advice}")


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
        if not (phrase := read_phrase(item)):
            raise _unknown(item)
        fields |= phrase | {"modifiers": fields["modifiers"] + phrase.get("modifiers", ())}
    return Effect(unquoted(found[0]), unquoted(found[2]), **fields)


def read_phrase(text: str) -> dict[str, Any]:
    """The fields of an Effect that it gives, if it is a phrase. A bad value raises TrackerError."""
    if fold(text) in _PHRASES:
        return dict([_PHRASES[fold(text)]])
    if found := parts_of(f"until ({'|'.join(ENDINGS)})", text):
        return {"duration": ENDINGS[fold(found[0])]}
    if found := parts_of(f"(?:for )?{ROUNDS}(?: rounds?)?", text):
        return {"duration": "rounds", "rounds": parse_integer(found[0])}
    if found := parts_of("ends on (.+)", text):
        return {"ends_on_save": read_save(found[0])}
    if found := parts_of(r"rounds (\d+)", text):
        return {"rounds": parse_integer(found[0])}
    return {"modifiers": modifiers} if (modifiers := _modifiers(text)) else {}


def save_in_play(save: Save, encounter: Encounter) -> Save:
    """A save that is typed during a fight must be one that somebody there can roll."""
    if (stat := stat_key(save.stat)) not in stats_in_play(encounter, saves=True):
        raise TrackerError(f"Nobody has a stat called “{save.stat[:60]}”. Try wis 15.")
    return replace(save, stat=stat)


def write_modifier(modifier: Modifier) -> str:
    kind = KINDS[modifier.to]
    if kind.takes("by"):
        of = f" ({quoted(modifier.of)})" if kind.takes("of") else ""
        return f"{kind.words}{of} {modifier.by:+}"
    of = f" {quoted(modifier.of)}" if kind.takes("of") else ""
    return kind.words + of + (f" {write_dice(modifier.dice)}" if kind.takes("dice") else "")


def read_modifiers(text: str) -> tuple[Modifier, ...]:
    modifiers: tuple[Modifier, ...] = ()
    for item in split(text):
        if not (found := _modifiers(item)):
            raise _unknown(item)
        modifiers += found
    return modifiers


def _modifiers(item: str) -> tuple[Modifier, ...]:
    name, by = named_number(item) or ("", 0)
    for words, targets in MODIFIER_WORDS.items():
        to, kind = targets[0], KINDS[targets[0]]
        if kind.takes("by") and kind.takes("of"):
            if (of := kind_of(name, words)) is not None:
                return (Modifier(to, by, of),)
        elif kind.takes("by"):
            if spelt(name) == spelt(words):
                return tuple(Modifier(each, by) for each in targets)
        elif found := parts_of(f"{words}{' (.+)' if '{' in kind.says else '()'}", item):
            dice = read_dice(found[0]) if kind.takes("dice") else ""
            return (Modifier(to, of="" if dice else unquoted(found[0]), dice=dice),)
    return ()


def _unknown(item: str) -> TrackerError:
    return TrackerError(f"An effect has nothing called “{item[:60]}”.")
