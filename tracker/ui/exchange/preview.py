"""What an import would bring: its creatures, columns, fields and problems."""

from collections.abc import Sequence

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import (
    QHeaderView,
    QListWidget,
    QListWidgetItem,
    QTabWidget,
    QTreeWidget,
    QTreeWidgetItem,
)

from tracker.exchange.fields import DROP, FIELDS, KEEP
from tracker.exchange.result import Column, Found, Imported
from tracker.model.ruleset import USUAL_RULES
from tracker.ui.blocks.view import BlockView
from tracker.ui.widgets.fields import ChoiceField, NotesField
from tracker.ui.widgets.layouts import GAP, frame, row

_TARGETS = {KEEP: "Keep in notes", DROP: "Drop"} | FIELDS
_MOST_LISTED = 1_000
_CREATURES, _COLUMNS, _FIELDS, _PROBLEMS = range(4)
_TICKED = Qt.CheckState.Checked


def _table(name: str, *headings: str) -> QTreeWidget:
    table = QTreeWidget()
    table.setAccessibleName(name)
    table.setHeaderLabels(headings)
    table.setRootIsDecorated(False)
    table.header().setSectionResizeMode(QHeaderView.ResizeMode.Stretch)
    return table


class Preview(QTabWidget):
    remapped = Signal(str, str)
    """A heading, and the field that the GM says it means."""
    ticked = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName("Preview")
        self.tabBar().setAccessibleName("Preview pages")
        self._found: list[Found] = []
        self._headings: list[tuple[str, str]] = []
        self.creatures = QListWidget()
        self.creatures.setAccessibleName("Creatures to import")
        self.creatures.setUniformItemSizes(True)
        self.creatures.setTextElideMode(Qt.TextElideMode.ElideMiddle)
        self.creatures.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.creatures.currentRowChanged.connect(self._show_block)
        self.creatures.itemChanged.connect(self.ticked)
        self.block = BlockView("Stat block")
        self.columns = _table("Columns", "Column", "Example", "Read as")
        self.pickers: dict[str, ChoiceField[str]] = {}
        self.fields = _table("Fields", "Field", "What happens", "Becomes", "Times")
        self.problems = NotesField("Problems", "No problems.")
        self.problems.setReadOnly(True)
        self.addTab(frame(row((self.creatures, 2), (self.block, 3), margin=GAP)), "")
        self.addTab(self.columns, "Columns")
        self.addTab(self.fields, "Fields")
        self.addTab(self.problems, "")
        self.show_result(Imported())

    def chosen(self) -> list[Found]:
        item = self.creatures.item
        return [each for at, each in enumerate(self._found) if item(at).checkState() == _TICKED]

    def show_result(self, result: Imported) -> None:
        self._list(result.found)
        self._map(result.columns)
        self.fields.clear()
        for field, times in list(result.fields.items())[:_MOST_LISTED]:
            texts = [field.label, field.fate.capitalize(), field.into, f"{times:,}"]
            self.fields.addTopLevelItem(QTreeWidgetItem(texts))
        problems = [*result.bad_rows, *result.warnings]
        more = len(problems) - _MOST_LISTED
        lines = problems[:_MOST_LISTED] + [f"… and {more:,} more."] * (more > 0)
        self.problems.setPlainText("\n\n".join(lines))
        self.setTabText(_CREATURES, f"Creatures ({len(result.found):,})")
        self.setTabText(_PROBLEMS, f"{'⚠ ' * bool(problems)}Problems ({len(problems):,})")
        self.setTabVisible(_COLUMNS, bool(result.columns))
        if result.columns and not result.found:
            self.setCurrentIndex(_COLUMNS)

    def _list(self, found: list[Found]) -> None:
        self.creatures.clear()
        self._found = found
        for each in found:
            name = each.combatant.name
            item = QListWidgetItem(f"{name} · {each.encounter}" if each.encounter else name)
            item.setCheckState(_TICKED)
            self.creatures.addItem(item)
        self.creatures.setCurrentRow(0)

    def _map(self, columns: Sequence[Column]) -> None:
        """The same columns keep their drop-down lists, so that the keyboard keeps its place."""
        headings = [(column.heading, column.example) for column in columns]
        if headings != self._headings:
            self._headings, self.pickers = headings, {}
            self.columns.clear()
            for heading, example in headings:
                picker = self.pickers[heading] = ChoiceField(f"Read {heading} as", _TARGETS)
                picker.activated.connect(lambda _, heading=heading: self._remap(heading))
                item = QTreeWidgetItem(self.columns, [heading, example])
                self.columns.setItemWidget(item, 2, picker)
        for column in columns:
            self.pickers[column.heading].set_value(column.field)

    def _remap(self, heading: str) -> None:
        self.remapped.emit(heading, self.pickers[heading].value())

    def _show_block(self, at: int) -> None:
        is_listed = 0 <= at < len(self._found)
        creature = self._found[at].combatant.creature if is_listed else None
        self.block.show_creature(creature, USUAL_RULES)
