"""Assemble the window from its features, and start it."""

import gc
import sys
from pathlib import Path

from PySide6.QtWidgets import QApplication

from tracker import APP_NAME, __version__
from tracker.storage.formats.settings_file import load_settings
from tracker.ui import (
    balance,
    bar,
    editor,
    exchange,
    files,
    help,
    initiative,
    library,
    log,
    players,
    toolbar,
    turn,
    view_actions,
)
from tracker.ui.controller import Controller
from tracker.ui.icons import application_icon
from tracker.ui.shell import Shell

FEATURES = (
    files,
    initiative,
    turn,
    editor,
    log,
    library,
    exchange,
    balance,
    players,
    bar,
    help,
    view_actions,
    toolbar,
)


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


def build_window(file: Path | None = None) -> Shell:
    """The whole window, not yet shown, on `file` or on whatever was open last."""
    settings, warnings = load_settings()
    shell = Shell(Controller(settings))
    shell.setWindowIcon(application_icon())
    for feature in FEATURES:
        feature.install(shell)
    files.start(shell, file)
    shell.finish_building()
    if warnings:
        shell.banners.put("settings", " ".join(warnings))
    return shell


def run_window(file: Path | None) -> int:
    app = application()
    if files.hand_over(file):
        return 0
    shell = build_window(file)
    shell.show()
    shell.focus_turn()
    # What exists now lasts until the end, so later collections need not look at it.
    gc.freeze()
    gc.enable()
    return app.exec()
