"""Which encounter is open, and keeping it safe."""

from pathlib import Path

from PySide6.QtCore import QMimeData

from tracker import APP_NAME
from tracker.errors import TrackerError
from tracker.storage.folders import data_folder
from tracker.storage.instance import Instance
from tracker.ui.files.indicator import Indicator
from tracker.ui.files.menu import add_actions
from tracker.ui.files.opening import Opening
from tracker.ui.files.places import dropped_encounters
from tracker.ui.files.saving import Saving
from tracker.ui.files.second_copy import listen
from tracker.ui.files.session import Session
from tracker.ui.files.system_events import SystemEvents
from tracker.ui.files.unexpected import catch_unexpected, say_without_window
from tracker.ui.shell import DropHandler, Shell

_instance: Instance | None = None
"""Set when this process is the program, and not a test or a script that builds a window."""


def hand_over(file: Path | None) -> bool:
    """True if another copy is running, so that this one should end."""
    global _instance
    _instance = Instance(data_folder())
    try:
        return _instance.hand_over(file)
    except TrackerError as error:
        say_without_window(f"{APP_NAME} is already running. {error}")
        return True


def install(shell: Shell) -> None:
    session = Session(shell)
    opening = Opening(session)
    add_actions(session, opening, Saving(session))
    Indicator(session)
    SystemEvents(session, opening)
    shell.controller.open_fight_requested.connect(opening.open_fight)
    shell.controller.open_file_requested.connect(opening.open_file)

    def open_dropped(data: QMimeData) -> None:
        for file in dropped_encounters(data):
            opening.open_file(file)

    shell.drop_handlers.append(
        DropHandler(lambda data: bool(dropped_encounters(data)), open_dropped)
    )
    if _instance:
        catch_unexpected(session)


def start(shell: Shell, file: Path | None) -> None:
    """Open `file`, or else resume what was open."""
    session = session_of(shell)
    opening = Opening(session)
    last = session.recovery.last_open()
    shown = opening.show_file(file) if file else last is not None and opening.resume(last)
    if file and shown and last and last != session.latest.id:
        session.recovery.tidy(last)
    if not shown:
        session.wait_with(opening.blank_fight())
    if _instance:
        listen(shell, _instance)


def session_of(shell: Shell) -> Session:
    return next(each for each in shell.children() if isinstance(each, Session))
