"""The Balance pane's actions."""

from tracker.ui.balance.pane import BalancePane
from tracker.ui.services import Services


def build_pane(services: Services) -> BalancePane:
    return BalancePane(services.shell)


def show(services: Services) -> None:
    services.shell.show_pane("balance", BalancePane).setFocus()
