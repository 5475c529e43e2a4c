"""What a separate process runs for a long import."""

from collections.abc import Callable, Mapping
from typing import Protocol

from tracker.errors import TrackerError
from tracker.exchange.importing import Source, read_source
from tracker.exchange.result import Imported, Progress


class Sender(Protocol):
    @property
    def send(self) -> Callable[[object], None]: ...


def outcome(
    source: Source, mapping: Mapping[str, str], progress: Progress | None = None
) -> Imported | str:
    """What was read, or why nothing could be."""
    try:
        return read_source(source, mapping, progress)
    except TrackerError as error:
        return str(error)


def serve(source: Source, mapping: Mapping[str, str], pipe: Sender) -> None:
    """Sends (done, total) as it goes, and then the outcome."""
    pipe.send(outcome(source, mapping, lambda done, total: pipe.send((done, total))))
