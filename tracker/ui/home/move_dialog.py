"""Which campaign fights or characters move to."""

from collections.abc import Callable

from PySide6.QtWidgets import QWidget

from tracker.model.library import Campaign
from tracker.storage.library.campaigns import Filing
from tracker.ui.widgets.dialog import Dialog
from tracker.ui.widgets.fields import ChoiceField
from tracker.ui.widgets.layouts import form


class MoveDialog(Dialog):
    def __init__(
        self, parent: QWidget, what: str, filing: Filing, move: Callable[[Campaign], object]
    ) -> None:
        super().__init__(parent, f"Move {what}")
        self.campaign = ChoiceField[Campaign]("Campaign")
        self.campaign.set_choices((e, e.name) for e in (*filing.campaigns, filing.unfiled))
        self.lay_out(form(("To", self.campaign)), "Move", lambda: move(self.campaign.value()))
        self.setMinimumWidth(420)
