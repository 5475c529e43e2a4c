"""What this feature adds to the window."""

from functools import partial
from typing import TYPE_CHECKING

from tracker.commands import roster
from tracker.ui.services import Services

if TYPE_CHECKING:
    from tracker.ui.editor.pane import CreaturePane


def install(services: Services) -> None:
    shell, controller = services.shell, services.controller

    def build_pane() -> "CreaturePane":
        from tracker.ui.editor.pane import CreaturePane

        keep = partial(shell.table.trigger, "save_creature")
        return CreaturePane(controller, lambda: services.library.store.entries(), keep)

    def edit_creature() -> None:
        shell.show_pane(pane).activateWindow()
        pane.content().focus_name()

    def edit_or_read() -> None:
        if controller.settings.layout == "play" and pane.isAncestorOf(shell.focusWidget() or shell):
            controller.finish_typing()
            shell.panes.bring_forward(shell.resting_pane())
            shell.focus_turn()
        else:
            edit_creature()

    def new_creature() -> None:
        if controller.run(roster.add(controller.encounter.rules.new_creature)):
            edit_creature()

    pane = shell.panes.add("creature", "Edit creature", build_pane)
    add = shell.table.section("Combatant", 10, controller.has_selection)
    add("edit_creature", "Edit creature", edit_or_read, "Ctrl+E", icon="edit")
    shell.table.section("Encounter", 10)(
        "new_creature", "New creature", new_creature, "Ctrl+Shift+N"
    )
