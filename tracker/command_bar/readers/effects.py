"""Applying and clearing effects."""

import re

from msgspec.structs import replace

from tracker.command_bar.cursor import INTEGER, Cursor
from tracker.command_bar.numbers import AMOUNT, leading
from tracker.command_bar.reading import Reading, ids, listing, named
from tracker.command_bar.targets import combatant, combatants
from tracker.command_bar.words import literal
from tracker.commands import effects, health
from tracker.commands.draft import together
from tracker.dice.notation import parse_integer
from tracker.errors import Incomplete, TrackerError
from tracker.model.base import fold
from tracker.model.effect import Duration, Effect
from tracker.model.encounter import Combatant
from tracker.model.modifiers import KINDS, Modifier, Target
from tracker.model.stats import STAT_NAMES, STAT_WORDS
from tracker.model.validation import validated
from tracker.rules.conditions import all_conditions
from tracker.text.labels import effect_summary
from tracker.text.sums import capitalised, counted

_KEYWORDS: dict[str, tuple[Target, ...]] = {kind.keyword: (to,) for to, kind in KINDS.items()}
_KEYWORDS |= dict.fromkeys(("defence", "defense"), ("physical_defence", "magical_defence"))
_OFFERED = {"until": "start, end, next or removed"} | {
    word: KINDS[to]
    .says.format(by="N", of="TYPE", dice="DICE")
    .removeprefix("physical " * bool(both))
    for word, (to, *both) in _KEYWORDS.items()
    if to not in STAT_NAMES and word != "defense"
}
# A stat's rarer spellings end no name: "mage armor 3" lasts three rounds.
_STOPS = (*_KEYWORDS, *(name[:3] for name in STAT_NAMES), "until", "for")
_ENDS: dict[str, Duration] = {
    "start": "turn_start",
    "end": "turn_end",
    "next": "next_turn_end",
    "removed": "until_removed",
}
_ROUNDS = r"([0-9]+)r?"
_BUILT_IN = {
    "wounded": "wound and treat",
    "grabbed": "grab and release",
    "grabbing": "grab and release",
    "down": "hp and heal",
}


def _refuse_built_in(name: str) -> None:
    if verbs := _BUILT_IN.get(fold(name)):
        raise TrackerError(f"“{name}” is a built-in status. Use {verbs}.")


def apply(cursor: Cursor) -> Reading:
    targets = combatants(cursor, whole=False)
    effect, anchor = _read_name(cursor), None
    while True:
        cursor.offer(_OFFERED)
        if not cursor.words:
            break
        cursor.keyword("for")
        if rounds := cursor.pattern(_ROUNDS):
            cursor.keyword("round", "rounds")
            effect = replace(effect, duration="rounds", rounds=parse_integer(rounds[1]))
        elif cursor.keyword("until"):
            duration = cursor.choose(_ENDS, "ending", "An effect cannot last until", _STOPS)
            effect = replace(effect, duration=duration, turn_of="bearer")
            if duration != "until_removed" and (cursor.keyword("of") or _is_name_next(cursor)):
                anchor = combatant(cursor, _STOPS, whole=False)
        else:
            effect = _read_modifier(cursor, effect)
    preview = f"{effect.name} on {named(targets)}, {_duration(cursor, effect, anchor)}"
    return Reading(
        f"{preview} · {effect_summary(validated(effect)) or 'no modifiers'}",
        effects.apply_effect(ids(targets), effect, anchor.id if anchor else None),
    )


def _is_name_next(cursor: Cursor) -> bool:
    return cursor.peek() not in ("", *_STOPS)


def _ends_the_name(cursor: Cursor, at: int) -> bool:
    changes_stat = at and cursor.peek(at) in STAT_WORDS and cursor.peek(at + 1)[:1] in ("+", "-")
    return bool(changes_stat or re.fullmatch(_ROUNDS, cursor.peek(at)))


def _read_name(cursor: Cursor) -> Effect:
    known = {
        each.name: each
        for each in all_conditions(cursor.encounter.rules, cursor.context.default_rules)
    }
    cursor.offer({name: effect_summary(each) for name, each in known.items()})
    length = cursor.run_length(_STOPS)
    length = next((i for i in range(length) if _ends_the_name(cursor, i)), length)
    if spelt_out := cursor.find_exact(known):
        length = max(length, spelt_out.length)
    if not length:
        raise Incomplete("Name a condition, or a new effect.")
    _refuse_built_in(literal(cursor.words[:length]))
    name = cursor.known_or_new(known, length)
    return known.get(name) or Effect(capitalised(name))


def _value(cursor: Cursor, pattern: str, after: str, example: str) -> str:
    if not (text := leading(cursor, pattern)):
        problem = TrackerError if cursor.words else Incomplete
        raise problem(f"Follow “{after}” with something like {example}.")
    return text


def _read_modifier(cursor: Cursor, effect: Effect) -> Effect:
    """It takes the place of any that the effect has for the same thing."""
    word = cursor.keyword(*_KEYWORDS, *STAT_WORDS)
    if not word:
        cursor.finish()
        raise Incomplete("Say for how many rounds.")
    targets = _KEYWORDS[STAT_WORDS.get(word, word)]
    kind = KINDS[targets[0]]
    of = _value(cursor, r"[^\W\d]+", word, "fire") if kind.takes("of") else ""
    by = parse_integer(_value(cursor, INTEGER, word, "-2")) if kind.takes("by") else 0
    dice = _value(cursor, AMOUNT, word, "1d4") if kind.takes("dice") else ""
    kept = (each for each in effect.modifiers if each.to not in targets or each.of != of)
    modifiers = [*kept, *(Modifier(to, by, of, dice) for to in targets)]
    return replace(
        effect, modifiers=tuple(sorted(modifiers, key=lambda m: list(KINDS).index(m.to)))
    )


def _duration(cursor: Cursor, effect: Effect, anchor: Combatant | None) -> str:
    if effect.duration == "until_removed":
        return "until removed"
    if effect.duration == "rounds":
        return f"for {counted(effect.rounds, 'round')}"
    if anchor is None and effect.turn_of == "user":
        anchor = cursor.encounter.get(cursor.encounter.active)
    whose = f"{anchor.name}'s" if anchor else "its"
    edge = "start" if effect.duration == "turn_start" else "end"
    return f"until the {edge} of {whose} {'next ' * (effect.duration == 'next_turn_end')}turn"


def clear(cursor: Cursor) -> Reading:
    targets = combatants(cursor, whole=False)
    present = {fold(each.name): each.name for target in targets for each in target.effects}
    options = {name: [name] for name in present.values()} | {"all": list(present.values())}
    cursor.offer(dict.fromkeys(options, "effect") | {"injuries": "the list of injuries"})
    if "injuries" not in present and cursor.keyword("injuries"):
        preview = f"Clear the list of injuries of {named(targets)}"
        return Reading(preview, health.clear_injuries(ids(targets)))
    if cursor.peek() not in present:
        _refuse_built_in(cursor.peek())
    if not present:
        raise TrackerError(f"There is no effect on {named(targets)}.")
    if len(present) == 1 and not cursor.words:
        names = options["all"]
    else:
        names = cursor.choose(options, "effect", "There is no effect called", whole=True)
    preview = f"Clear {listing(names)} from {named(targets)}"
    commands = [effects.remove_effect(ids(targets), name) for name in names]
    return Reading(preview, together(preview, *commands))
