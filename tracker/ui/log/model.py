"""The end of the log as a Qt model. Earlier entries load on demand, so length costs nothing."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from itertools import islice
from typing import Any

from PySide6.QtCore import QAbstractListModel, QModelIndex, QObject, Qt

from tracker.model.base import fold
from tracker.model.events import Event, is_turn_marker
from tracker.rules.history import reverted_entries
from tracker.text.narration import arithmetic, participants, sentence
from tracker.ui.widgets.painted_list import Index

PAGE = 30
_NO_PARENT = QModelIndex()
_TEXT, _SPOKEN = int(Qt.ItemDataRole.DisplayRole), int(Qt.ItemDataRole.AccessibleTextRole)


class LogModel(QAbstractListModel):
    def __init__(self, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self.log: Sequence[Event] = []
        self.places: list[int] = []
        """Each row's place in the log."""
        self.reverted: set[int] = set()
        self._words: list[str] = []
        self._combatant: int | None = None
        self._searchable: dict[int, str] = {}

    @property
    def is_filtered(self) -> bool:
        return bool(self._words) or self._combatant is not None

    def show(self, log: Sequence[Event]) -> None:
        self.log, self.reverted, self._searchable = log, reverted_entries(log), {}
        self._reload()

    def filter(self, text: str, combatant: int | None) -> None:
        self._words, self._combatant = fold(text).split(), combatant
        self._reload()

    def follow(self, removed: Sequence[Event], added: Sequence[Event]) -> bool:
        """The log has already changed at its end. Says whether any row did."""
        kept = len(self.log) - len(added)
        self.reverted = self.reverted - reverted_entries(removed) | reverted_entries(added)
        for place in range(kept, kept + len(removed)):
            self._searchable.pop(place, None)
        if lost := (first := bisect_left(self.places, kept)) < len(self.places):
            self._remove(first, len(self.places))
        if new := [place for place in range(kept, len(self.log)) if self._matches(place)]:
            self._insert(len(self.places), new)
        if lost and len(self.places) < PAGE * 3 // 4:
            self.load_earlier()
        return lost or bool(new)

    def load_earlier(self) -> int:
        """Says how many rows were put in front."""
        earlier = list(islice(self._before(self.places[0] if self.places else len(self.log)), PAGE))
        if earlier:
            self._insert(0, earlier[::-1])
        return len(earlier)

    def forget_earlier(self) -> None:
        if len(self.places) > PAGE + PAGE // 4:
            self._remove(0, len(self.places) - PAGE)

    def matching(self) -> list[int]:
        return list(self._before(len(self.log)))[::-1]

    def _before(self, place: int) -> Iterator[int]:
        return filter(self._matches, range(place - 1, -1, -1))

    def _matches(self, place: int) -> bool:
        event = self.log[place]
        if is_turn_marker(event):
            return False  # Every sentence already names who acted.
        if self._combatant is not None and all(
            w.id != self._combatant for w in participants(event)
        ):
            return False
        if self._words and place not in self._searchable:
            self._searchable[place] = sentence(event).casefold()
        return all(word in self._searchable[place] for word in self._words)

    def _reload(self) -> None:
        self.beginResetModel()
        self.places = list(islice(self._before(len(self.log)), PAGE))[::-1]
        self.endResetModel()

    def _insert(self, row: int, places: list[int]) -> None:
        self.beginInsertRows(_NO_PARENT, row, row + len(places) - 1)
        self.places[row:row] = places
        self.endInsertRows()

    def _remove(self, start: int, stop: int) -> None:
        self.beginRemoveRows(_NO_PARENT, start, stop - 1)
        del self.places[start:stop]
        self.endRemoveRows()

    def event_at(self, row: int) -> Event | None:
        """None for a row that is on its way out, after the log has already lost it."""
        place = self.places[row]
        return self.log[place] if place < len(self.log) else None

    def rowCount(self, parent: Index = _NO_PARENT) -> int:
        return 0 if parent.isValid() else len(self.places)

    def data(self, index: Index, role: int = _TEXT) -> Any:
        if role not in (_TEXT, _SPOKEN) or not index.isValid():
            return None
        event = self.event_at(index.row())
        if event is None:
            return ""
        return (
            sentence(event) if role == _TEXT else "\n".join([sentence(event), *arithmetic(event)])
        )
