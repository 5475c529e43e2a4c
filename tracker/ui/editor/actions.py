"""What this feature adds to the window."""

from typing import TYPE_CHECKING

from tracker.ui.services import Services

if TYPE_CHECKING:
    from tracker.ui.editor.pane import CreaturePane


def install(services: Services) -> None:
    shell, controller = services.shell, services.controller

    def build_pane() -> "CreaturePane":
        from tracker.ui.editor.pane import CreaturePane

        return CreaturePane(controller)

    def edit_creature() -> None:
        shell.show_pane(pane).activateWindow()
        pane.content().focus_name()

    def house_rules() -> None:
        from tracker.ui.editor.house_rules import HouseRulesDialog

        HouseRulesDialog.the(shell, controller).bring_up()

    def conditions() -> None:
        from tracker.ui.editor.conditions import ConditionsDialog

        ConditionsDialog.the(shell, controller).bring_up()

    pane = shell.panes.add("creature", "Creature", build_pane)
    add = shell.table.section("Combatant", 10, controller.has_selection)
    add("edit_creature", "Edit creature", edit_creature, "Ctrl+E", icon="edit")
    shell.table.section("Encounter", 80)("house_rules", "House rules…", house_rules, icon="rules")
    shell.table.section("Edit", 80)("conditions", "Conditions…", conditions, icon="effect")
