"""What the player window shows, at a cost that does not grow with the log."""

from msgspec import Struct

from tracker.document import Document, Step
from tracker.model.events import Event, Notice, Rolled
from tracker.players.player_view import PlayerFilter, PlayerView
from tracker.players.secret_names import is_name_change
from tracker.rules.history import reverted_entries
from tracker.text.narration import score, sentence

_MOST_LINES, _FURTHEST_BACK = 12, 400


class Line(Struct, frozen=True):
    text: str
    score: str


class Picture(Struct, frozen=True):
    view: PlayerView
    lines: tuple[Line, ...]
    """The newest first."""


class Feed:
    def __init__(self, document: Document) -> None:
        self._document = document
        self._name_changes = list(filter(is_name_change, document.log))

    def follow(self, step: Step) -> None:
        kept = len(self._name_changes) - sum(map(is_name_change, step.removed))
        self._name_changes[kept:] = filter(is_name_change, step.added)

    def picture(self) -> Picture:
        log, public = self._document.log, PlayerFilter(self._document.encounter, self._name_changes)
        lines: list[Line] = []
        reverted: set[int] = set()
        for place in reversed(range(len(log))[-_FURTHEST_BACK:]):
            event = log[place]
            if isinstance(event, Notice) and event.kind == "reverted":
                reverted |= reverted_entries([event])
            elif (
                place not in reverted
                and not _is_in_the_order(event)
                and (seen := public.event(event))
            ):
                lines.append(Line(sentence(seen), score(seen)))
                if len(lines) == _MOST_LINES:
                    break
        return Picture(public.view(), tuple(lines))


def _is_in_the_order(event: Event) -> bool:
    return isinstance(event, Notice | Rolled) and event.kind in ("turn", "initiative")
