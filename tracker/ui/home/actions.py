"""What this feature adds to the window."""

from typing import TYPE_CHECKING

from tracker.commands.library import enlist
from tracker.storage.library.characters import enrol
from tracker.ui.services import Services

if TYPE_CHECKING:
    from tracker.ui.home.dialog import Home


def install(services: Services) -> None:
    shell, controller = services.shell, services.controller

    def home() -> "Home":
        from tracker.ui.home.dialog import Home

        services.session.settle()
        return Home.the(shell, services)

    def keep_characters() -> None:
        controller.about_to_leave.emit()
        controller.apply(enlist(enrol(services.library.store, controller.chosen())))
        services.library.announce()

    add = shell.table.section("File", 9)
    add("fights", "Fights…", lambda: home().show_fights(), "Ctrl+Shift+O", icon="home")
    add("characters", "Characters…", lambda: home().show_characters(), icon="party")
    add = shell.table.section("Combatant", 80, controller.has_selection)
    add("keep_character", "Keep as a character", keep_characters)
