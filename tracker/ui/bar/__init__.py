"""The command bar, the palette and the shortcut sheet."""

from tracker.ui.shell import Shell


def install(shell: Shell) -> None:
    pass
