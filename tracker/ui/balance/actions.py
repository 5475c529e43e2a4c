"""What this feature adds to the window."""

from PySide6.QtWidgets import QWidget

from tracker.ui.services import Services


def install(services: Services) -> None:
    shell = services.shell

    def build() -> QWidget:
        from tracker.ui.balance.pane import BalancePane

        return BalancePane(shell)

    pane = shell.panes.add("balance", "Balance", build)
    add = shell.table.section("Encounter", 70)
    add(
        "balance",
        "Check the balance",
        lambda: shell.show_pane(pane).setFocus(),
        "Ctrl+B",
        icon="balance",
    )
