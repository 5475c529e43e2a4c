"""The Balance view."""

from PySide6.QtWidgets import QWidget

from tracker.ui.actions import Action
from tracker.ui.shell import Shell


def install(shell: Shell) -> None:
    def build() -> QWidget:
        from tracker.ui.balance.pane import BalancePane

        return BalancePane(shell)

    def show() -> None:
        shell.show_pane("balance").setFocus()

    shell.panes.add("balance", "Balance", build)
    shell.table.add(
        Action("balance", "Check the balance", "Encounter", show, 70, ("Ctrl+B",), "balance")
    )
