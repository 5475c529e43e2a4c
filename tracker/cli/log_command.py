"""log: print the combat log."""

from argparse import ArgumentParser, Namespace
from typing import get_args

from tracker.cli.common import add_file, read_fight
from tracker.exchange.log_export import LogFormat, export_log


def add_arguments(parser: ArgumentParser) -> None:
    add_file(parser, json=False)
    parser.add_argument("--format", choices=get_args(LogFormat), default="text")
    parser.add_argument("--players", action="store_true", help="give only what players may see")


def run(arguments: Namespace) -> None:
    fight = read_fight(arguments.file)
    print(export_log(fight, arguments.format, players=arguments.players), end="")
