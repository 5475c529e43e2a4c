"""The creature editor, the house rules and the GM's conditions."""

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
    )
