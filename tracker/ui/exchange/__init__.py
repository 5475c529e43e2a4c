"""Import, export and printing."""

from tracker.ui.shell import Shell


def install(shell: Shell) -> None:
    pass
