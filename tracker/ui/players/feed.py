"""What the player window shows, at a cost that does not grow with the log."""

from itertools import islice

from msgspec import Struct

from tracker.document import Document, Step
from tracker.model.declarations import InitiativeRolled
from tracker.players.player_view import PlayerFilter, PlayerView
from tracker.players.secret_names import changes_a_name
from tracker.text.headlines import Headline, headline, news_in

_MOST_LINES, _FURTHEST_BACK = 8, 400


class Picture(Struct, frozen=True):
    view: PlayerView
    lines: tuple[Headline, ...]
    """The newest first."""


class Feed:
    def __init__(self, document: Document) -> None:
        self._document = document
        self._name_changes = list(filter(changes_a_name, document.log))

    def follow(self, step: Step) -> None:
        kept = len(self._name_changes) - sum(map(changes_a_name, step.removed))
        self._name_changes[kept:] = filter(changes_a_name, step.added)

    def picture(self, shows_defence: bool = True) -> Picture:
        public = PlayerFilter(self._document.encounter, self._name_changes, shows_defence)
        lines = []
        for entry in islice(reversed(self._document.log), _FURTHEST_BACK):
            is_shown = entry.stands and not isinstance(entry.declared, InitiativeRolled)
            told = news_in(entry.events) if is_shown else ()
            if seen := [each for event in told if (each := public.event(event))]:
                lines.append(headline(seen))
            if len(lines) == _MOST_LINES:
                break
        return Picture(public.view(), tuple(lines))
