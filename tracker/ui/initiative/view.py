"""The list of combatants: selecting, dragging, and typing over a name or number."""

from collections.abc import Sequence
from typing import Literal

from PySide6.QtCore import QEvent, QItemSelection, QItemSelectionModel, QModelIndex, QRect, Qt
from PySide6.QtGui import QContextMenuEvent, QDrag, QDropEvent, QKeyEvent, QMouseEvent
from PySide6.QtWidgets import QAbstractItemView, QListView, QMenu

from tracker.commands import health, order, roster
from tracker.commands.draft import Command
from tracker.dice.notation import parse_integer
from tracker.document import Step
from tracker.ui.initiative.model import OrderModel
from tracker.ui.initiative.painting import RowPainter
from tracker.ui.initiative.row_editor import RowEditor
from tracker.ui.shell.window import Shell
from tracker.ui.widgets.painted_list import Index, PaintedList

Field = Literal["name", "initiative", "hp"]
_FIELD_NAMES: dict[Field, str] = {"name": "Name", "initiative": "Initiative", "hp": "HP"}


class OrderView(PaintedList):
    def __init__(self, shell: Shell) -> None:
        super().__init__("Initiative order")
        self._shell, self._controller = shell, shell.controller
        self._following = False
        self.order = OrderModel(self)
        self._painter = RowPainter(self, self.order)
        self.editor = RowEditor(self.viewport(), self._controller)
        self.setModel(self.order)
        self.setItemDelegate(self._painter)
        self.setUniformItemSizes(True)
        self.setDragDropMode(QListView.DragDropMode.InternalMove)
        self.selectionModel().selectionChanged.connect(self._picked)
        self.clicked.connect(self._picked)
        self._controller.changed.connect(self._follow)
        self._controller.aimed.connect(self._show_state)
        self._controller.selected.connect(self._show_selection)
        self._follow(None)

    def type_over(self, field: Field, id: int) -> None:
        combatant, index = self._controller.encounter[id], self.order.index_of(id)
        self.scrollTo(index)
        place: QRect = getattr(self._painter.places(self.visualRect(index)), field)
        value = getattr(combatant, field)

        def command(text: str) -> Command:
            if field == "name":
                return roster.rename(id, text)
            if field == "hp":
                return health.set_hp([id], parse_integer(text))
            return order.set_initiative([id], parse_integer(text) if text.strip() else None)

        then = self._type_next_initiative if field == "initiative" else self._shell.focus_turn
        name = f"{_FIELD_NAMES[field]} of {combatant.name}"
        self.editor.open(place, name, "" if value is None else str(value), command, then)

    def _type_next_initiative(self) -> None:
        """Players call out their rolls one after another."""
        waiting = [
            each for each in self._controller.encounter.in_order() if each.initiative is None
        ]
        if waiting and self.editor.changed_something:
            self._controller.select([waiting[0].id])
            self.type_over("initiative", waiting[0].id)
        else:
            self._shell.focus_turn()

    def _follow(self, step: Step | None) -> None:
        self._show_state()
        self._show_selection()
        encounter = self._controller.encounter
        if step and len(encounter.order) > len(step.before.order):
            self.scrollTo(self.order.index_of(self._controller.selection[0]))
        elif encounter.active and (step is None or step.before.active != encounter.active):
            self._bring_into_view(self.order.index_of(encounter.active))

    def _bring_into_view(self, active: QModelIndex) -> None:
        """A page at a time, so that whoever is next can be seen too."""
        row = self.visualRect(active)
        if row.top() < 0 or row.bottom() + row.height() // 2 > self.viewport().height():
            self.scrollTo(active, QListView.ScrollHint.PositionAtTop)

    def _show_state(self) -> None:
        position = self.verticalScrollBar().value()
        if self.order.show(self._controller.encounter, self._controller.targets):
            self.executeDelayedItemsLayout()
            self.verticalScrollBar().setValue(position)
            self._show_selection()

    def _selected_ids(self) -> tuple[int, ...]:
        return tuple(self.order.id_at(index) for index in self.selectedIndexes())

    def _show_selection(self) -> None:
        wanted = self._controller.selection
        if self._selected_ids() == wanted:
            return
        selection, flags = QItemSelection(), QItemSelectionModel.SelectionFlag
        for index in map(self.order.index_of, wanted):
            selection.select(index, index)
        self._following = True
        if wanted:
            self.setAutoScroll(False)
            self.selectionModel().setCurrentIndex(self.order.index_of(wanted[0]), flags.NoUpdate)
            self.setAutoScroll(True)
        self.selectionModel().select(selection, flags.ClearAndSelect)
        self._following = False

    def _picked(self) -> None:
        if not self._following:
            self._controller.select(self._selected_ids())

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        point = event.position().toPoint()
        if (index := self.indexAt(point)).isValid():
            places, x = self._painter.places(self.visualRect(index)), point.x()
            field: Field = "initiative" if x < places.name.left() else "name"
            self.type_over("hp" if x > places.name.right() else field, self.order.id_at(index))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        text, table = event.text(), self._shell.table
        if text.isdigit() or text == "=":
            # Picking a target and typing the die is one gesture.
            table.trigger("focus_die")
            if (field := self._shell.focusWidget()) is not self:
                field.event(event)
        elif event.key() == Qt.Key.Key_Escape:
            self._shell.focus_turn()
        elif not ((text.strip() or event.key() == Qt.Key.Key_Delete) and table.press(event)):
            super().keyPressEvent(event)

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        menu = QMenu(self)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self._shell.table.fill(menu, "Combatant")
        menu.popup(event.globalPos())

    def startDrag(self, actions: Qt.DropAction) -> None:
        """Without a picture of the row, which would cover the line that shows where it will go."""
        drag = QDrag(self)
        drag.setMimeData(self.order.mimeData(self.selectedIndexes()))
        drag.exec(actions)

    def dropEvent(self, event: QDropEvent) -> None:
        point, ids = event.position().toPoint(), self.order.encounter.order
        index = self.indexAt(point)
        at = len(ids)
        if index.isValid():
            at = index.row() + (point.y() > self.visualRect(index).center().y())
        moving = self._selected_ids()
        before = next((id for id in ids[at:] if id not in moving), None)
        # The command moves the rows; Qt must not try to as well.
        event.setDropAction(Qt.DropAction.IgnoreAction)
        event.accept()
        self.stopAutoScroll()
        self.setState(QListView.State.NoState)
        self._controller.run(order.reorder(moving, before))
        self.viewport().update()

    def dataChanged(self, first: Index, last: Index, roles: Sequence[int] = ()) -> None:
        # QListView would lay out and repaint every row, although no height ever changes.
        QAbstractItemView.dataChanged(self, first, last, roles)

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.FontChange:
            self._painter.use_font(self.font())
            self.reset()
            self._show_selection()
        super().changeEvent(event)
