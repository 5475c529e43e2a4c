"""Start the window as the program, as quickly as Python and PySide allow."""

import builtins
import gc
from pathlib import Path


def launch(file: Path | None) -> int:
    # Nearly all that start-up allocates lives until the end, so collecting would find nothing.
    gc.disable()
    _drop_pyside_import_hook()
    from tracker.ui.app import run_window

    return run_window(file)


def _drop_pyside_import_hook() -> None:
    """It reads the source of every module imported after it, for a feature that we do not use."""
    plain_import = builtins.__import__
    import PySide6.QtCore  # noqa: F401

    builtins.__import__ = getattr(builtins, "__orig_import__", plain_import)
