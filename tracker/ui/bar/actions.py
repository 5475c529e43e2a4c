"""The command bar's, the palette's and the shortcut sheet's actions."""

from functools import partial

from tracker.ui.bar.command_bar import CommandBar
from tracker.ui.bar.conversation import Conversation
from tracker.ui.bar.palette import Palette
from tracker.ui.bar.shortcut_sheet import ShortcutSheet
from tracker.ui.services import Services


def _bar(services: Services) -> CommandBar:
    (bar,) = services.shell.statusBar().findChildren(CommandBar)
    return bar


def converse(services: Services) -> Conversation:
    bar = _bar(services)
    return Conversation(services, bar.field, bar.preview, partial(show_sheet, services, True))


def focus(services: Services) -> None:
    _bar(services).take_focus()


def cast(services: Services) -> None:
    _bar(services).begin_with("cast ")


def show_palette(services: Services) -> None:
    (services.shell.findChild(Palette) or Palette(services.shell)).open()


def show_sheet(services: Services, commands: bool) -> None:
    ShortcutSheet.the(services.shell).turn_to(commands)
