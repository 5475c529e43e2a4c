"""The way in to the rules."""

from tracker.ui.rules.dialog import RulesDialog
from tracker.ui.services import Services


def edit(services: Services, page: str = "") -> RulesDialog:
    dialog = RulesDialog.the(services.shell, services)
    dialog.turn_to(page)
    dialog.bring_up()
    return dialog
