"""The library, parties and prepared encounters."""

from typing import TYPE_CHECKING

from tracker.ui.shell import Shell

if TYPE_CHECKING:
    from tracker.ui.library.shared import SharedLibrary


def library_of(shell: Shell) -> "SharedLibrary":
    """The window's library: `.store` to read and change it, and `.changed` to listen to."""
    from tracker.ui.library.shared import SharedLibrary

    return shell.findChild(SharedLibrary) or SharedLibrary(shell)


def install(shell: Shell) -> None:
    pass
