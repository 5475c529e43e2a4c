"""Parse the arguments and run a subcommand.

Subcommand NAME is the module NAME_command, with `add_arguments(parser)` and `run(arguments)`.
"""

import argparse
import importlib
import io
import os
import sys
from typing import NoReturn

from tracker import APP_NAME, __version__
from tracker.cli.subcommands import SUBCOMMANDS
from tracker.errors import TrackerError

PROGRAM = "encounter-tracker"


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise TrackerError(f"{message} (see {self.prog} --help)")


def _parser(chosen: str) -> argparse.ArgumentParser:
    parser = _Parser(PROGRAM, description="With no subcommand, opens the window, on FILE if given.")
    parser.add_argument("--version", action="version", version=f"{APP_NAME} {__version__}")
    parser.add_argument(
        "--self-test",
        action="store_true",
        help="play, save and reopen a sample fight in a temporary folder",
    )
    subparsers = parser.add_subparsers(metavar="FILE | SUBCOMMAND")
    for name, summary in SUBCOMMANDS.items():
        subparser = subparsers.add_parser(name, help=summary, description=summary)
        if name == chosen:
            module = importlib.import_module(f"tracker.cli.{name}_command")
            module.add_arguments(subparser)
            subparser.set_defaults(run=module.run)
    return parser


def dispatch(arguments: list[str]) -> int:
    for stream in (sys.stdout, sys.stderr):
        # A Windows pipe would otherwise get a code page that lacks most names and signs.
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    try:
        try:
            return _run(arguments)
        finally:
            if sys.stdout:
                sys.stdout.flush()
    except TrackerError as error:
        print(f"{PROGRAM}: {error}", file=sys.stderr)
        return 2
    except OSError as error:
        # Keep the exit from flushing again.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        if isinstance(error, BrokenPipeError):
            return 0  # The reader, such as head, has all it wants.
        print(f"{PROGRAM}: The output could not be written: {error.strerror}.", file=sys.stderr)
        # Status 2 would promise that no file has changed.
        return 1 if "--save" in arguments else 2


def _run(arguments: list[str]) -> int:
    parser = _parser(arguments[0])
    parsed = parser.parse_args(arguments)
    if parsed.self_test:
        if "run" in parsed:
            parser.error("--self-test takes no subcommand")
        from tracker.ui.self_test import run_self_test

        return run_self_test()
    if "run" not in parsed:
        parser.error("name a subcommand or a file")
    parsed.run(parsed)
    return 0
