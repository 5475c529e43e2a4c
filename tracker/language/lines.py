"""From a line of text to what it would do. Nothing here changes the encounter."""

import re
from typing import Literal

from msgspec import Struct

from tracker.commands.draft import Command
from tracker.dice.source import DiceMode, DieNeeded, Hand
from tracker.document import Document
from tracker.errors import TrackerError
from tracker.language.intent import Context, Intent, UnclearName, listing
from tracker.language.matching import similar
from tracker.language.numbers import DICE
from tracker.language.reader import Found, Incomplete, Reader
from tracker.language.verbs import BY_SPELLING, VERBS, Verb
from tracker.text.labels import SIDES

MAX_LINE = 2_000
_EVERY_DIE: dict[str, DiceMode] = dict.fromkeys(("", *SIDES), "all")
_PURPOSES = {"extra_injury": "extra injury", "reaction": "defence"}


class Preview(Struct, frozen=True):
    text: str
    state: Literal["ready", "unfinished", "refused"]


def interpret(line: str, context: Context) -> Intent:
    """Raises TrackerError if the line cannot be read; its command may still be refused."""
    return read_line(Reader(line[: MAX_LINE + 1], context))


def read_line(reader: Reader) -> Intent:
    if len(reader.line) > MAX_LINE:
        raise TrackerError(f"A line can have at most {MAX_LINE:,} characters.")
    intent = _read_verb(reader).read(reader)
    reader.finish()
    return intent


def _read_verb(reader: Reader) -> Verb:
    reader.offer({name: verb.summary for name, verb in VERBS.items()})
    word = reader.peek()
    if not word:
        raise Incomplete("Type a command, or ? for the list.")
    if re.fullmatch(DICE, word):
        return VERBS["roll"]
    if reader.keyword(*BY_SPELLING):
        return BY_SPELLING[word]
    if begun := [name for name in VERBS if name.startswith(word)]:
        return VERBS[reader.accept(Found(1, "short", begun))]
    message = f"There is no command “{reader.words[0].raw[:40]}”."
    if candidates := similar(word, VERBS):
        reader.ask(f"{message} Did you mean", 1, candidates)
    raise TrackerError(f"{message} Type help for the list.")


def preview(line: str, context: Context) -> Preview:
    """What Enter would do, or why it would not."""
    try:
        intent = interpret(line, context)
        if isinstance(intent.action, str):
            return Preview(intent.preview, "ready")
        context.document.rehearse(intent.action, intent.hand)
        dice = _typed_dice(context.document, intent.action, intent.hand)
    except (Incomplete, UnclearName) as error:
        return Preview(str(error), "unfinished")
    except TrackerError as error:
        return Preview(str(error), "refused")
    return Preview(" · ".join([intent.preview, *dice]), "ready")


def _typed_dice(document: Document, command: Command, hand: Hand) -> list[str]:
    """Say which roll each typed number stands for, by asking the command what it needs next."""
    totals, labels = list(hand.sums.values()), []
    for index, total in enumerate(totals):
        try:
            document.rehearse(command, Hand(sums=dict(enumerate(totals[:index])), modes=_EVERY_DIE))
        except DieNeeded as needed:
            purpose = _PURPOSES.get(needed.request.purpose, needed.request.purpose)
            dice = re.sub("^1d", "d", str(needed.request.dice))
            labels.append(f"{purpose} {dice}: {'rolled' if total is None else total}")
        else:
            spare = [str(each) for each in totals[index:] if each is not None]
            return labels + [f"{listing(spare)} not needed"] * bool(spare)
        if total is None:
            # What follows depends on a roll that has not been made.
            later = ["?" if each is None else str(each) for each in totals[index + 1 :]]
            return labels + [f"then {', '.join(later)}"] * bool(later)
    return labels
