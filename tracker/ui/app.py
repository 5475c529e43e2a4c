"""Assemble the window from its features, and start it."""

import gc
import sys
from pathlib import Path

from PySide6.QtWidgets import QApplication

from tracker import APP_NAME, __version__
from tracker.errors import TrackerError
from tracker.model.settings import Settings
from tracker.storage.folders import data_folder, is_from_an_earlier_release
from tracker.storage.formats.settings_file import load_settings
from tracker.storage.instance import Instance
from tracker.ui.balance import actions as balance
from tracker.ui.bar import actions as bar
from tracker.ui.editor import actions as editor
from tracker.ui.ending import actions as ending
from tracker.ui.exchange import actions as exchange
from tracker.ui.files import actions as files
from tracker.ui.files.second_copy import listen
from tracker.ui.files.unexpected import catch_unexpected, say_without_window
from tracker.ui.help import actions as help
from tracker.ui.home import actions as home
from tracker.ui.icons import application_icon
from tracker.ui.initiative import actions as initiative
from tracker.ui.library import actions as library
from tracker.ui.log import actions as log
from tracker.ui.players import actions as players
from tracker.ui.rules import actions as rules
from tracker.ui.services import Services
from tracker.ui.shell.controller import Controller
from tracker.ui.shell.window import Shell
from tracker.ui.turn import actions as turn
from tracker.ui.view import actions as view

FEATURES = (
    files,
    home,
    initiative,
    turn,
    editor,
    ending,
    rules,
    log,
    library,
    exchange,
    balance,
    players,
    bar,
    help,
    view,
)


class Window(Shell):
    def __init__(self, settings: Settings) -> None:
        super().__init__(Controller(settings))
        self.setWindowIcon(application_icon())
        self.services = Services(self)
        for feature in FEATURES:
            feature.install(self.services)


def application() -> QApplication:
    running = QApplication.instance()
    # Native styles ignore palettes. Naming ours here spares loading Python's side of QStyle.
    arguments = [*sys.argv[:1], "-style", "fusion"]
    app = running if isinstance(running, QApplication) else QApplication(arguments)
    app.setApplicationName(APP_NAME)
    app.setApplicationVersion(__version__)
    app.setDesktopFileName("encounter-tracker")
    # A blinking cursor would wake a laptop twice a second for the whole evening.
    app.setCursorFlashTime(0)
    return app


def build_window(file: Path | None = None, is_program: bool = False) -> Window:
    """The whole window, not yet shown, on `file` or on whatever was open last."""
    settings, warnings = load_settings()
    if is_from_an_earlier_release(settings):
        from tracker.storage.backup.upgrade import upgrade

        settings, doubts = upgrade(settings)
        warnings += tuple(doubts)
    shell = Window(settings)
    if is_program:
        catch_unexpected(shell.services.session)
    shell.services.opening.start(file)
    shell.finish_building()
    if warnings:
        shell.banners.put("settings", " ".join(warnings))
    return shell


def run_window(file: Path | None) -> int:
    app = application()
    instance = Instance(data_folder())
    try:
        if instance.hand_over(file):
            return 0
    except TrackerError as error:
        say_without_window(f"{APP_NAME} is already running. {error}")
        return 0
    shell = build_window(file, is_program=True)
    listen(shell.services, instance)
    shell.show()
    shell.focus_turn()
    # What exists now lasts until the end, so later collections need not look at it.
    gc.freeze()
    gc.enable()
    return app.exec()
