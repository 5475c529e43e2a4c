"""Search and start-up with 5,000 creatures in the library, beside the starter bestiary alone.

Run `python benchmarks/library.py` with the project installed. It opens real windows, and keeps
each library in a temporary folder. Start-up ends at the first paint; in Prep the library is read
just after that, which “Opening the pane” times. A keystroke ends when the list is repainted: the
preview follows once the keys rest.
"""

import os
import subprocess
import sys
import tempfile
import time
from itertools import cycle, islice
from pathlib import Path
from statistics import median, quantiles
from typing import cast

from msgspec.structs import replace
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from tracker.storage.library.store import Library
from tracker.ui.app import application, build_window
from tracker.ui.library.pane import LibraryPane

CREATURES = 5_000
STARTS = 7
FRAME_MS = 16
SEARCHES = ("reed lurker", "e", "marsh old 12", "3 hound", "walking ext", "qqq")
_START = """
import sys
from PySide6.QtCore import QEvent, QObject, QTimer
from tracker.ui.app import application, build_window

class Watch(QObject):
    def eventFilter(self, watched, event):
        if event.type() == QEvent.Type.Paint:
            window.removeEventFilter(self)
            QTimer.singleShot(0, lambda: (print(flush=True), window.close()))
        return False

app, window, watch = application(), build_window(), Watch()
window.use_layout(sys.argv[1])
window.installEventFilter(watch)
window.show()
app.exec()
"""


def fill(home: Path) -> None:
    library = Library(home)
    starters = [entry.creature for entry in library.entries()]
    sheets = islice(cycle(starters), CREATURES - len(starters))
    library.add_all(replace(each, name=f"{each.name} {n}") for n, each in enumerate(sheets))


def since(start: float) -> float:
    return (time.perf_counter() - start) * 1000


def start_up(home: Path, layout: str) -> float:
    """From launching a process to its window being painted."""
    environment, start = os.environ | {"ENCOUNTER_TRACKER_HOME": str(home)}, time.perf_counter()
    command = [sys.executable, "-c", _START, layout]
    with subprocess.Popen(command, env=environment, stdout=subprocess.PIPE) as child:
        if child.stdout is None or not child.stdout.readline():
            raise SystemExit("The window did not open.")
        return since(start)


def use_pane(home: Path) -> tuple[float, list[float]]:
    """The time to open the pane, and from each key press to the repainted pane."""
    os.environ["ENCOUNTER_TRACKER_HOME"] = str(home)
    app, window = application(), build_window()
    window.resize(1366, 740)
    window.use_layout("play")
    window.showNormal()
    QTest.qWaitForWindowExposed(window)
    start = time.perf_counter()
    window.table.trigger("search_library")
    app.processEvents()
    opening, times = since(start), []
    field = cast(LibraryPane, window.pane("library")).creatures.search.field
    for text in SEARCHES * 3:
        for key in [*text, *[Qt.Key.Key_Backspace] * len(text)]:
            QTest.qWait(20)
            start = time.perf_counter()
            QTest.keyClick(field, key)
            app.processEvents()  # Lays out, and then paints.
            app.processEvents()
            times.append(since(start))
    window.close()
    return opening, times


def main() -> int:
    with tempfile.TemporaryDirectory() as folder:
        few, many = Path(folder, "few"), Path(folder, "many")
        fill(many)
        rows = {}
        for layout in ("play", "prep"):
            starts = [(start_up(few, layout), start_up(many, layout)) for _ in range(STARTS)]
            rows[f"Start-up in {layout.title()}, median"] = (
                median(a for a, _ in starts),
                median(b for _, b in starts),
            )
        use_pane(Path(folder, "warm-up"))
        (open_few, keys_few), (open_many, keys_many) = use_pane(few), use_pane(many)
    slow_few, slow_many = (quantiles(keys, n=20)[-1] for keys in (keys_few, keys_many))
    rows |= {
        "Opening the pane": (open_few, open_many),
        "Keystroke, median": (median(keys_few), median(keys_many)),
        "Keystroke, 95th percentile": (slow_few, slow_many),
    }
    print(f"{'':28}{'starters':>12}{CREATURES:>12,}{'ratio':>8}")
    for name, (baseline, measured) in rows.items():
        print(f"{name:28}{baseline:9.1f} ms{measured:9.1f} ms{measured / baseline:8.2f}")
    print(f"One frame ({FRAME_MS} ms): {'met' if slow_many <= FRAME_MS else 'MISSED'}")
    return int(slow_many > FRAME_MS)


if __name__ == "__main__":
    sys.exit(main())
