"""The end of the log as a Qt model. Earlier entries load on demand, so length costs nothing."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from itertools import islice
from typing import Any, Literal

from PySide6.QtCore import QAbstractListModel, QModelIndex, QObject, Qt

from tracker.commands.corrections import can_revert
from tracker.model.base import fold
from tracker.model.events import Attacked, Event, Injured
from tracker.rules.history import reverted_entries
from tracker.rules.retelling import Retelling, retells
from tracker.text.headlines import folded, latest_runs, working
from tracker.text.narration import participants, sentence
from tracker.ui.widgets.painted_list import Index

PAGE, FEW = 30, 4
"""How many earlier rows come with a scroll to the top, and how many to fill the view."""
Mark = Literal["", "corrected", "reverted", "partly reverted"]
_NO_PARENT = QModelIndex()
_TEXT, _SPOKEN = int(Qt.ItemDataRole.DisplayRole), int(Qt.ItemDataRole.AccessibleTextRole)


class LogModel(QAbstractListModel):
    def __init__(self, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self.log: Sequence[Event] = []
        self.runs: list[range] = []
        """Each row's places in the log."""
        self.reverted: set[int] = set()
        self.posted = 0
        """How many of the log's entries have been posted."""
        self._story = Retelling(self.log)
        self._words: list[str] = []
        self._combatant: int | None = None
        self._searchable: dict[int, str] = {}

    @property
    def is_filtered(self) -> bool:
        return bool(self._words) or self._combatant is not None

    def show(self, log: Sequence[Event]) -> None:
        self.log, self.reverted, self._searchable = log, reverted_entries(log), {}
        self._story = Retelling(log)
        self._reload()

    def filter(self, text: str, combatant: int | None) -> None:
        self._words, self._combatant = fold(text).split(), combatant
        self._reload()

    def follow(self, removed: Sequence[Event], added: Sequence[Event]) -> bool:
        """The log has already changed at its end. Says whether any row did."""
        if any(map(retells, (*removed, *added))):
            self.show(self.log)
            return True
        kept = len(self.log) - len(added)
        self.reverted = self.reverted - reverted_entries(removed) | reverted_entries(added)
        for place in range(kept, kept + len(removed)):
            self._searchable.pop(place, None)
        if lost := (first := bisect_left(self.runs, kept, key=lambda run: run[-1])) < len(
            self.runs
        ):
            self._remove(first, len(self.runs))
        if new := list(filter(self._matches, folded(self.log, range(kept, len(self.log))))):
            self._insert(len(self.runs), new)
        if lost and not self.runs:
            self.load_earlier(FEW)
        return lost or bool(new)

    def load_earlier(self, most: int) -> int:
        """Says how many rows were put in front."""
        earlier = list(
            islice(self._before(self.runs[0].start if self.runs else len(self.log)), most)
        )
        if earlier:
            self._insert(0, earlier[::-1])
        return len(earlier)

    def forget_earlier(self, count: int) -> None:
        self._remove(0, count)

    def matching(self) -> list[int]:
        return sorted(
            place for run in self._before(len(self.log)) for place in run if self._matches([place])
        )

    def _before(self, place: int) -> Iterator[range]:
        return filter(self._matches, latest_runs(self.log, place))

    def _matches(self, run: Sequence[int]) -> bool:
        return run[0] not in self._story.moved and any(
            map(self._is_wanted, self._story.latest(run))
        )

    def _is_wanted(self, place: int) -> bool:
        event = self.log[place]
        if self._combatant is not None and all(
            w.id != self._combatant for w in participants(event)
        ):
            return False
        if self._words and place not in self._searchable:
            self._searchable[place] = sentence(event).casefold()
        return all(word in self._searchable[place] for word in self._words)

    def _reload(self) -> None:
        self.beginResetModel()
        self.runs = list(islice(self._before(len(self.log)), FEW))[::-1]
        self.endResetModel()

    def _insert(self, row: int, places: list[range]) -> None:
        self.beginInsertRows(_NO_PARENT, row, row + len(places) - 1)
        self.runs[row:row] = places
        self.endInsertRows()

    def _remove(self, start: int, stop: int) -> None:
        self.beginRemoveRows(_NO_PARENT, start, stop - 1)
        del self.runs[start:stop]
        self.endRemoveRows()

    def told_at(self, row: int) -> list[int]:
        """The places of what a row tells, which are later ones if it has been corrected.

        None for a row that is on its way out, after the log has already lost it.
        """
        places = [at for at in self._story.latest(self.runs[row]) if at < len(self.log)]
        if self._story.corrected.isdisjoint(places):
            return places
        standing = [at for at in places if at not in self.reverted]
        return standing if standing and not self._is_reverted(places) else places

    def events_at(self, row: int) -> Sequence[Event]:
        return [self.log[at] for at in self.told_at(row)]

    def ends_post(self, row: int) -> bool:
        is_last = row + 1 == len(self.runs) or self.runs[row + 1].start >= self.posted
        return is_last and self.runs[row].start < self.posted

    def mark(self, row: int) -> Mark:
        if not self.reverted:
            return ""
        places = self.told_at(row)
        if self._is_reverted(places):
            return "reverted"
        if not self._story.corrected.isdisjoint(places):
            return "corrected"
        return "" if self.reverted.isdisjoint(places) else "partly reverted"

    def _is_reverted(self, places: Sequence[int]) -> bool:
        """Whether none of its blows stands; or, if it has none, nothing that it changed."""
        log = self.log
        blows = [at for at in places if isinstance(log[at], Attacked | Injured)]
        changes = blows or [at for at in places if can_revert(log[at])]
        return bool(changes) and self.reverted.issuperset(changes)

    def rowCount(self, parent: Index = _NO_PARENT) -> int:
        return 0 if parent.isValid() else len(self.runs)

    def data(self, index: Index, role: int = _TEXT) -> Any:
        if role not in (_TEXT, _SPOKEN) or not index.isValid():
            return None
        events = self.events_at(index.row())
        if role == _TEXT:
            return " ".join(map(sentence, events))
        return "\n".join(filter(None, (*working(events), self.mark(index.row()))))
