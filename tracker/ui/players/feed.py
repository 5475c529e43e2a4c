"""What the player window shows, at a cost that does not grow with the log."""

from collections.abc import Sequence
from itertools import islice

from msgspec import Struct

from tracker.document import Document, Step
from tracker.model.events import Event, Notice, Rolled
from tracker.players.player_view import PlayerFilter, PlayerView
from tracker.players.secret_names import is_name_change
from tracker.rules.history import reverted_entries
from tracker.rules.retelling import Retelling
from tracker.text.headlines import Headline, headline, latest_runs

_MOST_LINES, _FURTHEST_BACK = 8, 400


class Picture(Struct, frozen=True):
    view: PlayerView
    lines: tuple[Headline, ...]
    """The newest first."""


def _was_private(log: Sequence[Event], notice: Notice) -> bool:
    """A note that has only now been made public is news, and is not put back in its old place."""
    old = log[notice.entry] if notice.entry is not None and notice.entry < len(log) else None
    return isinstance(old, Notice) and old.kind == "note"


class Feed:
    def __init__(self, document: Document) -> None:
        self._document = document
        self._name_changes = list(filter(is_name_change, document.log))

    def follow(self, step: Step) -> None:
        kept = len(self._name_changes) - sum(map(is_name_change, step.removed))
        self._name_changes[kept:] = filter(is_name_change, step.added)

    def picture(self, shows_defence: bool = True) -> Picture:
        log, lines, reverted = self._document.log, [], set[int]()
        public = PlayerFilter(self._document.encounter, self._name_changes, shows_defence)
        story = Retelling(log, ())
        for run in islice(latest_runs(log, len(log)), _FURTHEST_BACK):
            first = log[run.start]
            if isinstance(first, Notice) and not _was_private(log, first):
                story.add(run.start)
            if isinstance(first, Notice) and first.kind in ("reverted", "corrected"):
                reverted |= reverted_entries([first])
            elif run.start not in story.moved and not (
                isinstance(first, Rolled) and first.kind == "initiative"
            ):
                places = [at for at in story.latest(run) if at not in reverted]
                seen = [each for at in places if (each := public.event(log[at]))]
                lines += [headline(seen)] if seen else []
            if len(lines) == _MOST_LINES:
                break
        return Picture(public.view(), tuple(lines))
