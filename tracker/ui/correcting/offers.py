"""The ways in to Revert and Correct."""

from collections.abc import Mapping, Sequence
from functools import partial

from PySide6.QtWidgets import QMenu

from tracker.commands import corrections
from tracker.commands.amendment import parts_of
from tracker.errors import TrackerError
from tracker.model.events import Event
from tracker.rules.consequences import consequences
from tracker.rules.history import reverted_entries
from tracker.text.narration import sentence
from tracker.ui.shell.window import Shell
from tracker.ui.widgets.buttons import add_item


def correctable(log: Sequence[Event], places: Sequence[int]) -> list[int]:
    gone = reverted_entries(log)
    return [at for at in places if at not in gone and parts_of(log[at])]


def revert(shell: Shell, places: Sequence[int]) -> None:
    """At once, unless something that came of it would be left standing."""
    controller, command = shell.controller, corrections.revert_all(places)
    document = controller.document
    if consequences(document.log, document.rehearse(command).events, document.encounter.acted):
        from tracker.ui.correcting.dialogs import RevertDialog

        RevertDialog(shell, controller, places).show()
    else:
        controller.run_or_raise(command)


def correct(shell: Shell, places: Sequence[int]) -> None:
    from tracker.ui.correcting.dialogs import CorrectDialog

    if not (found := correctable(shell.controller.document.log, places)):
        raise TrackerError("That entry has no die, amount or target to correct.")
    CorrectDialog(shell, shell.controller, found).show()


def add_single_reverts(menu: QMenu, shell: Shell, entries: Mapping[int, Event]) -> None:
    """For an entry that tells of several targets."""
    for place, event in entries.items() if len(entries) > 1 else ():
        only = partial(shell.controller.attempt, partial(revert, shell, [place]))
        add_item(menu, f"Revert only: {sentence(event)}", only)
