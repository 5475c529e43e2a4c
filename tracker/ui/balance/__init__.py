"""The Balance view."""

from tracker.ui.shell import Shell


def install(shell: Shell) -> None:
    pass
