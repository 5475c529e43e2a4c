"""The library, parties and prepared encounters."""

from tracker.ui.shell import Shell


def install(shell: Shell) -> None:
    pass
