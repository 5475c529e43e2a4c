"""The creature editor, the house rules and the GM's conditions."""

from typing import Any

from PySide6.QtWidgets import QWidget

from tracker.ui.actions import Action
from tracker.ui.shell import Shell


def install(shell: Shell) -> None:
    controller = shell.controller

    def build_pane() -> QWidget:
        from tracker.ui.editor.pane import CreaturePane

        return CreaturePane(controller)

    def edit_creature() -> None:
        from tracker.ui.editor.pane import CreaturePane

        if isinstance(pane := shell.show_pane("creature"), CreaturePane):
            pane.activateWindow()
            pane.focus_name()

    def house_rules() -> None:
        from tracker.ui.editor.house_rules import HouseRulesDialog

        _bring_up(shell, HouseRulesDialog)

    def conditions() -> None:
        from tracker.ui.editor.conditions import ConditionsDialog

        _bring_up(shell, ConditionsDialog)

    shell.panes.add("creature", "Creature", build_pane)
    shell.table.add(
        Action(
            "edit_creature",
            "Edit creature",
            "Combatant",
            edit_creature,
            10,
            ("Ctrl+E",),
            "edit",
            enabled=lambda: bool(controller.selection),
        ),
        Action("house_rules", "House rules…", "Encounter", house_rules, 80, icon="rules"),
        Action("conditions", "Conditions…", "Edit", conditions, 80, icon="effect"),
    )


def _bring_up(shell: Shell, kind: type[Any]) -> None:
    """One at a time, so that two copies cannot overwrite each other's changes."""
    showing = (each for each in shell.findChildren(kind) if each.isVisible())
    dialog = next(showing, None) or kind(shell, shell.controller)
    dialog.bring_up()
