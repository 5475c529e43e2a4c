"""What this feature adds to the window."""

from functools import cache, partial
from typing import TYPE_CHECKING

from tracker.ui.bar.command_bar import CommandBar
from tracker.ui.services import Services

if TYPE_CHECKING:
    from tracker.ui.bar.palette import Palette


def install(services: Services) -> None:
    shell = services.shell

    @cache
    def palette() -> "Palette":
        from tracker.ui.bar.palette import Palette

        return Palette(shell)

    def show_sheet(commands: bool) -> None:
        from tracker.ui.bar.shortcut_sheet import ShortcutSheet

        ShortcutSheet.the(shell).turn_to(commands)

    bar = CommandBar(services, partial(show_sheet, True))
    shell.set_bottom_bar(bar)
    add = shell.table.section("Edit", 90)
    add("command_bar", "Type a command", bar.take_focus, "Ctrl+K", bare="/")
    add("palette", "Find an action…", lambda: palette().open(), "Ctrl+Shift+P", icon="search")
    add = shell.table.section("Encounter/This turn", 30)
    add("cast", "Cast a spell…", partial(bar.begin_with, "cast "), bare="L")
    add = shell.table.section("Help", 20)
    add("shortcuts", "Keyboard shortcuts", partial(show_sheet, False), "Ctrl+/", icon="keyboard")
