"""The command line. With no subcommand it opens the window."""

import gc
import sys
from pathlib import Path

from tracker.cli.subcommands import SUBCOMMANDS


def main(arguments: list[str] | None = None) -> int:
    arguments = sys.argv[1:] if arguments is None else arguments
    opens_window = len(arguments) <= 1 and not any(
        each in SUBCOMMANDS or each.startswith("-") for each in arguments
    )
    # Imported here, so that the window does not wait for argparse nor a subcommand for Qt.
    if opens_window:
        # Nearly all that start-up allocates lives until the end, so collecting would find nothing.
        gc.disable()
        from tracker.ui.app import run_window

        return run_window(Path(arguments[0]) if arguments else None)
    from tracker.cli.dispatch import dispatch

    return dispatch(arguments)
