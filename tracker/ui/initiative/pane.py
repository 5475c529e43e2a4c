"""The Initiative pane: the order, and the tools that act on the selected combatants."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Literal

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QFrame, QWidget

from tracker.commands import health
from tracker.commands.draft import Command
from tracker.ui.initiative.add_card import AddCard
from tracker.ui.initiative.menus import fill_statuses
from tracker.ui.initiative.status_card import StatusCard
from tracker.ui.initiative.view import OrderView
from tracker.ui.services import Services
from tracker.ui.widgets.buttons import menu_button, tool_button
from tracker.ui.widgets.card import Card
from tracker.ui.widgets.fields import TextField
from tracker.ui.widgets.layouts import STRETCH, column, empty_state, frame, row
from tracker.ui.widgets.text import tooltip

HpTool = Literal["damage", "heal", "temp_hp"]
_HP_COMMANDS: dict[HpTool, Callable[[Sequence[int], str], Command]] = {
    "damage": health.damage,
    "heal": health.heal,
    "temp_hp": health.set_temp_hp,
}
_PROMPTS: dict[HpTool | None, str] = {
    None: "Amount for",
    "damage": "Damage to",
    "heal": "Heal",
    "temp_hp": "Temp HP for",
}


class InitiativePane(QFrame):
    def __init__(self, services: Services) -> None:
        super().__init__()
        shell = services.shell
        self._services, self._shell, self._controller = services, shell, shell.controller
        self._tool: HpTool | None = None
        self._cards: dict[str, Card] = {}
        self.setAutoFillBackground(True)
        self.view = OrderView(shell)
        self._empty = empty_state("Nobody here yet", "Add combatants below, or from the library.")
        self.amount = TextField("Amount of damage or healing", "Amount")
        self.amount.setToolTip(tooltip("A number or dice, for the selected combatants"))
        self.amount.setMinimumWidth(60)
        self.amount.returnPressed.connect(lambda: self.use_amount(self._tool or "damage"))
        self._tools = frame(
            row(
                (self.amount, 1),
                self._button("damage", "damage", "Damage"),
                self._button("heal", "heal", "Heal"),
                self._button("temp_hp", "shield"),
                gap=2,
            )
        )
        self.status_button = menu_button(
            "Add or clear a status", "effect", partial(fill_statuses, shell), text="Status"
        )
        more = menu_button("More", "more", lambda menu: shell.table.fill(menu, "Combatant"))
        adding = row(
            self._button("add", "add", "Add"),
            self._button("roll_initiative", "dice", "Roll"),
            STRETCH,
            self.status_button,
            more,
            gap=2,
        )
        self._footer = column(self._tools, adding, margin=4, gap=2)
        self.setLayout(column((self.view, 1), (self._empty, 1), self._footer, gap=0))
        self.setFocusProxy(self.view)
        self._controller.changed.connect(self._refresh)
        self._controller.selected.connect(self._refresh)
        self._refresh()

    def use_amount(self, tool: HpTool) -> None:
        """Apply the typed amount; with none, wait for one and let Enter apply it."""
        text, controller = self.amount.text().strip(), self._controller
        if tool == "damage" and not text and not controller.picked and controller.targets:
            # Nobody means to damage whoever happens to be acting.
            controller.select(controller.targets)
        if not text:
            self._arm(tool)
            self.amount.setFocus()
        elif self._controller.run(_HP_COMMANDS[tool](self._controller.selection, text)):
            self._put_amount_away()

    def open_add_card(self) -> None:

        self._open(self._cards.get("add") or self._adopt("add", AddCard(self._services)))

    def open_status_card(self) -> None:

        card = self._cards.get("status") or self._adopt("status", StatusCard(self._controller))
        if isinstance(card, StatusCard):
            card.prepare()
        self._open(card)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape:
            self._put_amount_away()
        else:
            super().keyPressEvent(event)

    def _arm(self, tool: HpTool | None) -> None:
        self._tool = tool
        self._refresh()

    def _put_amount_away(self) -> None:
        self.amount.clear()
        self._arm(None)
        self._shell.focus_turn()

    def _button(self, id: str, icon: str, text: str = "") -> QWidget:
        table = self._shell.table
        widget = tool_button(table.hint(id), icon, partial(table.trigger, id), text=text)
        widget.setObjectName(id)
        return widget

    def _adopt(self, key: str, card: Card) -> Card:
        self._cards[key] = card
        self._footer.insertWidget(0, card)
        card.closed.connect(self._shell.focus_turn)
        return card

    def _open(self, card: Card) -> None:
        for each in self._cards.values():
            each.setVisible(each is card)
        self._refresh()
        card.setFocus()

    def _refresh(self) -> None:
        anyone = bool(self._controller.encounter.order)
        for widget in (self.view, self._tools, self.status_button):
            widget.setVisible(anyone)
        self._empty.setHidden(anyone)
        whom = self._controller.selection_name
        self.amount.setPlaceholderText(f"{_PROMPTS[self._tool]} {whom}")
        if card := self._cards.get("status"):
            card.title.setText(f"Add a status to {whom}")
