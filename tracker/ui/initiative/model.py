"""The order as a Qt model. A row is worked out when first shown, and kept until it changes."""

from typing import Any

from msgspec import Struct
from PySide6.QtCore import QAbstractListModel, QModelIndex, QObject, Qt

from tracker.model.encounter import Combatant, Encounter
from tracker.rules.profile import Profile
from tracker.text.standing import Chip, caption, chips, defence_figure, explained
from tracker.ui.widgets.painted_list import Index
from tracker.ui.widgets.text import tooltip

_NO_PARENT = QModelIndex()
# Looking these up in data() would cost more than all the rest of it.
_NAME = int(Qt.ItemDataRole.DisplayRole)
_TIP = int(Qt.ItemDataRole.ToolTipRole)
_SPOKEN = int(Qt.ItemDataRole.AccessibleTextRole)
_BETWEEN_ROWS = Qt.ItemFlag.ItemIsDropEnabled
_ROW = Qt.ItemFlag.ItemIsEnabled | Qt.ItemFlag.ItemIsSelectable | Qt.ItemFlag.ItemIsDragEnabled


class Row(Struct, frozen=True):
    name: str
    side: str
    caption: str
    initiative: int | None
    hp: int
    max_hp: int
    temp_hp: int
    defence: str
    chips: tuple[Chip, ...]
    active: bool
    targeted: bool


class OrderModel(QAbstractListModel):
    def __init__(self, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self.encounter = Encounter()
        self._targets: tuple[int, ...] = ()
        self._by_id: dict[int, Combatant] = {}
        self._rows: dict[int, Row] = {}

    def show(self, encounter: Encounter, targets: tuple[int, ...]) -> bool:
        """Says whether the order changed, which costs the view its selection."""
        old, old_by_id, old_targets = self.encounter, self._by_id, self._targets
        reordered = encounter.order != old.order
        if reordered:
            self.beginResetModel()
        self.encounter, self._targets = encounter, targets
        self._by_id = {each.id: each for each in encounter.combatants}
        if reordered:
            self._rows.clear()
            self.endResetModel()
            return True
        linked = {id for grab in (*old.grabs, *encounter.grabs) for id in (grab.holder, grab.held)}
        suspect = linked.union(
            (old.active or 0, encounter.active or 0),
            old_targets,
            targets,
            old.unplaced,
            encounter.unplaced,
        )
        for id, row in list(self._rows.items()):
            stale = id in suspect or self._by_id[id] is not old_by_id[id]
            if (stale or encounter.rules is not old.rules) and (new := self._work_out(id)) != row:
                self._rows[id] = new
                index = self.index_of(id)
                self.dataChanged.emit(index, index)
        return False

    def id_at(self, index: Index) -> int:
        return self.encounter.order[index.row()]

    def index_of(self, id: int) -> QModelIndex:
        return self.index(self.encounter.order.index(id))

    def row_at(self, index: Index) -> Row:
        id = self.id_at(index)
        if id not in self._rows:
            self._rows[id] = self._work_out(id)
        return self._rows[id]

    def _work_out(self, id: int) -> Row:
        each, encounter = self._by_id[id], self.encounter
        profile = Profile(each, encounter.rules, encounter.grabs)
        return Row(
            each.name,
            each.side,
            caption(each),
            each.initiative,
            each.hp,
            profile.max_hp,
            each.temp_hp,
            defence_figure(profile),
            tuple(chips(each, encounter)),
            active=id == encounter.active,
            targeted=id in self._targets,
        )

    def rowCount(self, parent: Index = _NO_PARENT) -> int:
        return 0 if parent.isValid() else len(self.encounter.order)

    def flags(self, index: Index) -> Qt.ItemFlag:
        return _ROW if index.isValid() else _BETWEEN_ROWS

    def supportedDropActions(self) -> Qt.DropAction:
        return Qt.DropAction.MoveAction

    def data(self, index: Index, role: int = _NAME) -> Any:
        if role not in (_NAME, _TIP, _SPOKEN) or not index.isValid():
            return None
        combatant = self._by_id[self.id_at(index)]
        if role == _NAME:
            return combatant.name
        text = explained(combatant, self.encounter)
        if role == _TIP:
            return tooltip(text)
        return f"Active: {text}" if combatant.id == self.encounter.active else text
