"""The log only grows at its end, so a new version of an entry is told in the old one's place."""

from collections.abc import Iterable, Sequence

from tracker.model.events import Event, Notice

_NOTES = ("note", "public_note")


def retells(event: Event) -> bool:
    """Whether it may change how an earlier entry reads."""
    if not isinstance(event, Notice) or event.entry is None:
        return False
    return event.kind in ("corrected", *_NOTES)


class Retelling:
    """Of the corrections and rewordings at `places`, in any order; by default, of them all."""

    def __init__(self, log: Sequence[Event], places: Iterable[int] | None = None) -> None:
        self._log = log
        self._instead: dict[int, tuple[int, ...]] = {}
        self._replaces: dict[int, int] = {}
        self.moved: set[int] = set()
        """The entries that are not told where they stand."""
        self.corrected: set[int] = set()
        """The entries that a correction brought."""
        if places is None:
            places = [at for at, e in enumerate(log) if type(e) is Notice and e.entry is not None]
        for place in places:
            self.add(place)

    def add(self, place: int) -> None:
        log, event = self._log, self._log[place]
        if not isinstance(event, Notice) or event.entry is None or event.entry >= place:
            return
        if event.kind == "corrected":
            own = [at for at in event.also if event.entry < at < place]
            new = tuple(at for at in own if not _is(log[at], "reverted"))
            self.corrected.update(new)
            self.moved.update(own)
        elif _is(event, *_NOTES) and _is(log[event.entry], *_NOTES):
            new = (place,)
            self.moved.add(place)
        else:
            return
        if new:
            self._instead[event.entry] = new
            self._replaces |= dict.fromkeys(new, event.entry)

    def latest(self, places: Iterable[int]) -> list[int]:
        """These entries, each in its latest version."""
        told, waiting = [], list(places)[::-1]
        while waiting:
            place = waiting.pop()
            if place in self._instead:
                waiting += reversed(self._instead[place])
            else:
                told.append(place)
        return told

    def versions(self, place: int) -> list[int]:
        """This entry and those that it took the place of, the first of them last."""
        found = [place]
        while found[-1] in self._replaces:
            found.append(self._replaces[found[-1]])
        return found

    def origin(self, place: int) -> int:
        """Where in the log it is told."""
        return self.versions(place)[-1]


def _is(event: Event, *kinds: str) -> bool:
    return isinstance(event, Notice) and event.kind in kinds
