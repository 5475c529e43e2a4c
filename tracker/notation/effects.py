"""Effects: Burning (attack -2, damage each round 1d4, for 3 rounds): its description."""

from typing import Any

from tracker.dice.notation import parse_integer
from tracker.errors import TrackerError
from tracker.model.base import fold
from tracker.model.effect import Effect
from tracker.model.stats import Stats
from tracker.notation.quoting import (
    parts_of,
    quoted,
    read_dice,
    split,
    unquoted,
    write_dice,
)
from tracker.notation.ratings import (
    STAT_WORDS,
    kind_of,
    named_number,
    write_ratings,
    write_stats,
)

_NUMBERS = ("attack", "damage", "physical_defence", "magical_defence")
_DICE = ("damage_each_round", "healing_each_round")
_PHRASES: dict[str, tuple[str, object]] = {
    "takes no actions": ("no_actions", True),
    "until turn start": ("duration", "turn_start"),
    "until turn end": ("duration", "turn_end"),
    "until next turn end": ("duration", "next_turn_end"),
    "by the user's turn": ("turn_of", "user"),
}


def write_effect(effect: Effect) -> str:
    def value(field: str) -> Any:
        return getattr(effect, field)

    items = [f"{field.replace('_', ' ')} {value(field):+}" for field in _NUMBERS if value(field)]
    items += write_stats(effect.stats, "+") + write_ratings(effect.deflections, "deflection")
    items += [f"resists {quoted(name)}" for name in effect.resistances]
    items += [f"{f.replace('_', ' ')} {write_dice(value(f))}" for f in _DICE if value(f)]
    items += [phrase for phrase, (field, meant) in _PHRASES.items() if value(field) == meant]
    if effect.duration == "rounds":
        items.append(f"for {effect.rounds} round{'' if effect.rounds == 1 else 's'}")
    elif effect.rounds != 1:
        items.append(f"rounds {effect.rounds}")
    description = f": {quoted(effect.description)}" if effect.description else ""
    return f"{quoted(effect.name)} ({', '.join(items)}){description}"


def read_effect(text: str) -> Effect:
    found = parts_of(r"([^(]+?) ?\(([^:]*)\)(?: ?: ?(.*))?", text)
    if found is None:
        raise TrackerError(f"“{text[:60]}” is not an effect. Write it like Prone (attack -2).")
    fields: dict[str, Any] = {"stats": {}, "deflections": {}, "resistances": ()}
    for item in split(found[1]):
        _take(item, fields)
    fields["stats"] = Stats(**fields["stats"])
    return Effect(unquoted(found[0]), unquoted(found[2]), **fields)


def _take(item: str, fields: dict[str, Any]) -> None:
    name, value = named_number(item) or ("", 0)
    if fold(item) in _PHRASES:
        fields.update([_PHRASES[fold(item)]])
    elif found := parts_of("resists (.+)", item):
        fields["resistances"] += (unquoted(found[0]),)
    elif found := parts_of("(damage|healing) each round (.+)", item):
        fields[f"{found[0].lower()}_each_round"] = read_dice(found[1])
    elif found := parts_of(r"(?:for )?(\d+) rounds?", item):
        fields.update(duration="rounds", rounds=parse_integer(found[0]))
    elif (field := fold(name).replace(" ", "_")) in (*_NUMBERS, "rounds"):
        fields[field] = value
    elif field in STAT_WORDS:
        fields["stats"][STAT_WORDS[field]] = value
    elif (kind := kind_of(name, "deflection")) is not None:
        fields["deflections"][kind] = value
    else:
        raise TrackerError(f"An effect has nothing called “{item[:60]}”.")
