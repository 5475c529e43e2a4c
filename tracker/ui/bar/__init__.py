"""The command bar, the palette and the shortcut sheet."""

from functools import partial

from tracker.ui.actions import Action
from tracker.ui.bar.command_bar import CommandBar
from tracker.ui.shell import Shell


def install(shell: Shell) -> None:
    def show_palette() -> None:
        from tracker.ui.bar.palette import Palette

        (shell.findChild(Palette) or Palette(shell)).open()

    def show_sheet(commands: bool) -> None:
        from tracker.ui.bar.shortcut_sheet import ShortcutSheet

        (shell.findChild(ShortcutSheet) or ShortcutSheet(shell)).turn_to(commands)

    bar = CommandBar(shell, partial(show_sheet, True))
    shell.set_bottom_bar(bar)
    shell.table.add(
        Action(
            "command_bar", "Type a command", "Edit", bar.take_focus, 90, ("Ctrl+K",), bare_key="/"
        ),
        Action("palette", "Find an action…", "Edit", show_palette, 90, ("Ctrl+Shift+P",), "search"),
        Action(
            "shortcuts",
            "Keyboard shortcuts",
            "Help",
            partial(show_sheet, False),
            20,
            ("Ctrl+/",),
            "keyboard",
        ),
        Action("command_list", "Command bar commands", "Help", partial(show_sheet, True), 20),
    )
