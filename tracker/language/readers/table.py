"""Free rolls, notes in the log, and help."""

from tracker.commands import table
from tracker.errors import TrackerError
from tracker.language.intent import Intent
from tracker.language.numbers import DICE, leading
from tracker.language.reader import Incomplete, Reader


def roll(reader: Reader) -> Intent:
    dice = leading(reader, DICE) if reader.words else "d20"
    if not dice:
        raise TrackerError(f"“{reader.rest()[:40]}” is not dice. Write it like 2d6+1.")
    reader.keyword("for")
    label = reader.rest()
    return Intent(f"Roll {dice}{label and f' for {label}'}", table.roll_dice(dice, label))


def _text(reader: Reader) -> str:
    if not reader.words:
        raise Incomplete("Go on with the text.")
    return reader.rest()


def note(reader: Reader) -> Intent:
    text = _text(reader)
    return Intent(f"Note in the log, for the GM only: {text}", table.note(text))


def say(reader: Reader) -> Intent:
    text = _text(reader)
    return Intent(f"Note in the log, for the players too: {text}", table.note(text, public=True))


def show_help(reader: Reader) -> Intent:
    return Intent("List the commands", "help")
