"""The File menu's entries for the open encounter, and for backing up."""

from collections.abc import Callable
from functools import partial

from tracker.ui.files.indicator import Indicator
from tracker.ui.files.system_events import SystemEvents
from tracker.ui.services import Services
from tracker.ui.session.places import dropped_encounters
from tracker.ui.shell.window import DropHandler


def install(services: Services) -> None:
    session, opening, saving = services.session, services.opening, services.saving
    controller = services.controller
    Indicator(session)
    SystemEvents(session, opening)
    services.shell.drop_handlers.append(DropHandler(dropped_encounters, opening.open_file))

    def save(write: Callable[[], None]) -> None:
        controller.finish_typing()
        write()

    def show_earlier_versions() -> None:
        from tracker.ui.earlier_versions import EarlierVersions

        EarlierVersions(services.shell, services).show()

    def back_up() -> None:
        from tracker.ui.files.backups import back_up

        back_up(services)

    def restore() -> None:
        from tracker.ui.files.backups import restore

        restore(services)

    add = services.shell.table.section("File", 10)
    add("new", "New encounter", services.fights.new_beside_this, "Ctrl+N", icon="file")
    add("open", "Open…", opening.choose_file, "Ctrl+O", icon="folder")
    add = services.shell.table.section("File", 20)
    add("save", "Save", partial(save, saving.save), "Ctrl+S", icon="save")
    add("save_as", "Save as…", partial(save, saving.save_as), "Ctrl+Shift+S")
    add = services.shell.table.section("File", 21)
    add("back_up", "Back up…", back_up)
    add("restore", "Restore…", restore)
    add("earlier_versions", "Earlier versions…", show_earlier_versions, icon="clock")
    services.shell.table.section("File", 99)("quit", "Quit", services.shell.close, "Ctrl+Q")
