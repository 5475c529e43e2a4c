"""Which encounter is open, and keeping it safe."""

from pathlib import Path

from tracker.storage.encounter_file import read_encounter
from tracker.ui.shell import Shell


def install(shell: Shell) -> None:
    shell.controller.open_fight_requested.connect(shell.controller.replace_fight)


def start(shell: Shell, file: Path | None) -> None:
    if file:
        shell.controller.replace_fight(read_encounter(file).fight)


def hand_over(file: Path | None) -> bool:
    return False
