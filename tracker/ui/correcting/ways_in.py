"""The ways in to Correct, from the log and from the banner."""

from PySide6.QtWidgets import QMenu

from tracker.commands import corrections
from tracker.errors import TrackerError
from tracker.model.changes import Breaks
from tracker.model.log import LogEntry
from tracker.rules.history import place_of
from tracker.ui.initiative.menus import fill_break_choices
from tracker.ui.shell.window import Shell

_MOST_BREAK_CHOICES = 4
"""The Status button has them all."""


def correct(shell: Shell, entry: LogEntry, take_back: bool = False) -> None:
    if reason := corrections.why_fixed(entry):
        raise TrackerError(reason)
    shell.table.call("correcting:show", entry, take_back)


def take_back(shell: Shell, entry: LogEntry) -> None:
    """At once, if nothing has happened since."""
    command = corrections.correct(corrections.Correction(entry.id, take_back=True))
    log = shell.controller.document.log
    if any(each.events for each in log[place_of(log, entry.id) + 1 :]):
        correct(shell, entry, take_back=True)
    else:
        shell.controller.run_or_raise(command)


def add_break_choices(menu: QMenu, shell: Shell, entry: LogEntry) -> None:
    before = len(menu.actions())
    for each in entry.changes if entry.stands else ():
        target = shell.controller.encounter.get(each.id) if isinstance(each, Breaks) else None
        if isinstance(each, Breaks) and target and each.attack in target.broken:
            fill_break_choices(menu, shell.controller, target, each.attack)
    for extra in menu.actions()[before + _MOST_BREAK_CHOICES :]:
        menu.removeAction(extra)
