"""Long exports, backups and print runs: the fight goes on, beside their progress."""

from collections.abc import Callable, Generator, Iterable, Iterator, Sequence
from functools import partial
from itertools import islice
from typing import TypeVar

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QProgressBar

from tracker.errors import TrackerError
from tracker.model.creature import Creature
from tracker.ui.shell.window import Shell
from tracker.ui.widgets.dialog import Dialog
from tracker.ui.widgets.job import Job
from tracker.ui.widgets.layouts import column
from tracker.ui.widgets.text import label
from tracker.workers import Parcel, Progress, reported

T = TypeVar("T")
Steps = Generator[Progress, None, None]
"""Work that pauses after each short step. Closing it abandons the work."""
MOST_WITHOUT_A_WORKER = 100
"""Starting one takes longer than writing out this many creatures."""
_STEPS_AT_ONCE = 20


class Waiting(Dialog):
    """Closing it cancels the work."""

    def __init__(
        self, shell: Shell, title: str, stop: Callable[[], object], if_stopped: str = ""
    ) -> None:
        """`if_stopped` is what to say of work that cannot be taken back once it has begun."""
        super().__init__(shell, title)
        self._controller = shell.controller
        self.progress = QProgressBar(maximum=0, textVisible=False)
        self.progress.setAccessibleName(title)
        self.progress.setMinimumWidth(320)
        body = column(label(f"{title}…", "strong"), self.progress)
        self.lay_out(body, dismiss="Stop" if if_stopped else "Cancel")
        self.finished.connect(lambda: stop())
        self.rejected.connect(lambda: shell.controller.say(if_stopped or f"Cancelled: {title}."))
        shell.closing.connect(self.reject)
        self.show()

    def advance(self, progress: Progress) -> None:
        self.progress.setRange(0, progress.total)
        self.progress.setValue(progress.done)

    def fail(self, reason: str) -> None:
        self.accept()
        self._controller.report(TrackerError(reason))


def _result_of(work: Callable[[], T]) -> Iterator[T]:
    yield work()


def in_a_worker(
    shell: Shell,
    title: str,
    work: Callable[[], T],
    deliver: Callable[[T], object],
    *,
    is_quick: bool,
    if_stopped: str = "",
) -> Waiting | None:
    """`work` is pickled. If only `deliver` writes, a cancelled worker leaves nothing behind."""
    if is_quick:
        deliver(work())
        return None

    def take(arrivals: list[T | Progress]) -> None:
        if isinstance(latest := arrivals[-1], Progress):
            waiting.advance(latest)
        else:
            waiting.accept()
            shell.controller.attempt(partial(deliver, latest))

    waiting = Waiting(shell, title, lambda: job.stop(), if_stopped)
    job = Job(waiting)
    job.arrived.connect(take)
    job.failed.connect(waiting.fail)
    job.start([partial(_result_of, work)])
    return waiting


def _encoded(encode: Callable[[Iterable[Creature]], T], parcel: Parcel[list[Creature]]) -> T:
    return encode(reported(parcel.opened()))


def write_out(
    shell: Shell,
    title: str,
    encode: Callable[[Iterable[Creature]], T],
    creatures: Sequence[Creature],
    deliver: Callable[[T], object],
) -> None:
    work = partial(_encoded, encode, Parcel(list(creatures), list[Creature]))
    in_a_worker(shell, title, work, deliver, is_quick=len(creatures) <= MOST_WITHOUT_A_WORKER)


def ends_at_once(steps: Steps) -> bool:
    """Takes the first few, which is all that a short run has."""
    return len(list(islice(steps, _STEPS_AT_ONCE))) < _STEPS_AT_ONCE


def between_events(shell: Shell, title: str, steps: Steps, then: Callable[[], object]) -> None:
    """For work that needs the window's own fonts or printer. A short run ends at once."""
    if ends_at_once(steps):
        then()
        return

    def step() -> None:
        try:
            waiting.advance(next(steps))
        except StopIteration:
            waiting.accept()
            shell.controller.attempt(then)
        except TrackerError as error:
            waiting.fail(str(error))
        else:
            timer.start()

    def stop() -> None:
        timer.stop()
        steps.close()

    waiting = Waiting(shell, title, stop)
    timer = QTimer(waiting, singleShot=True, interval=0)
    timer.timeout.connect(step)
    timer.start()
