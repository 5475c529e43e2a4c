"""The command line. With no subcommand it opens the window."""

import sys
from pathlib import Path

SUBCOMMANDS = {
    "sheet": "show every combatant's derived numbers",
    "attack": "resolve one attack",
    "run": "run command-bar lines from standard input",
    "log": "print the combat log",
    "odds": "show the exact odds of one attack",
    "simulate": "play the encounter many times",
    "import": "read creatures from a file",
}


def main(arguments: list[str] | None = None) -> int:
    arguments = sys.argv[1:] if arguments is None else arguments
    opens_window = len(arguments) <= 1 and not any(
        each in SUBCOMMANDS or each.startswith("-") for each in arguments
    )
    # Imported here, so that the window does not wait for argparse nor a subcommand for Qt.
    if opens_window:
        from tracker.ui.launch import launch

        return launch(Path(arguments[0]) if arguments else None)
    from tracker.cli.dispatch import dispatch

    return dispatch(arguments)
