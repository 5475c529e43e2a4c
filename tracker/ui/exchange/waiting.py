"""Long exports and print runs: the fight goes on, beside their progress and a way to cancel."""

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
from tracker.workers import Progress, reported

T = TypeVar("T")
Steps = Generator[Progress, None, None]
"""Work that pauses after each short step. Closing it abandons the work."""
MOST_WITHOUT_A_WORKER = 100
"""Starting one takes longer than writing out this many creatures."""
_STEPS_AT_ONCE = 20


class Waiting(Dialog):
    """Closing it cancels the work."""

    def __init__(self, shell: Shell, title: str, stop: Callable[[], object]) -> None:
        super().__init__(shell, title)
        self._controller = shell.controller
        self.progress = QProgressBar(maximum=0, textVisible=False)
        self.progress.setAccessibleName(title)
        self.progress.setMinimumWidth(320)
        self.lay_out(column(label(f"{title}…", "strong"), self.progress), dismiss="Cancel")
        self.finished.connect(lambda: stop())
        self.rejected.connect(lambda: shell.controller.say(f"Cancelled: {title}."))
        shell.closing.connect(self.reject)
        self.show()

    def advance(self, progress: Progress) -> None:
        self.progress.setRange(0, progress.total)
        self.progress.setValue(progress.done)

    def fail(self, reason: str) -> None:
        self.accept()
        self._controller.report(TrackerError(reason))


def _encoded(
    encode: Callable[[Iterable[Creature]], T], creatures: Sequence[Creature]
) -> Iterator[T]:
    yield encode(reported(creatures))


def in_a_worker(
    shell: Shell,
    title: str,
    encode: Callable[[Iterable[Creature]], T],
    creatures: Sequence[Creature],
    deliver: Callable[[T], object],
) -> None:
    """`encode` is pickled. Only `deliver` writes, so a cancelled worker leaves nothing behind."""
    if len(creatures) <= MOST_WITHOUT_A_WORKER:
        deliver(encode(creatures))
        return

    def take(arrivals: list[T | Progress]) -> None:
        if isinstance(latest := arrivals[-1], Progress):
            waiting.advance(latest)
        else:
            waiting.accept()
            shell.controller.attempt(partial(deliver, latest))

    waiting = Waiting(shell, title, lambda: job.stop())
    job = Job(waiting)
    job.arrived.connect(take)
    job.failed.connect(waiting.fail)
    job.start([partial(_encoded, encode, creatures)])


def between_events(shell: Shell, title: str, steps: Steps, done: str) -> None:
    """For painting, which needs the window's own fonts and printer. A short run ends at once."""
    if len(list(islice(steps, _STEPS_AT_ONCE))) < _STEPS_AT_ONCE:
        shell.controller.say(done)
        return

    def step() -> None:
        try:
            waiting.advance(next(steps))
        except StopIteration:
            waiting.accept()
            shell.controller.say(done)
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
