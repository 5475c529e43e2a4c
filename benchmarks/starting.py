"""Start-up time, memory and idle CPU, each from a process of its own."""

import mmap
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from msgspec import Struct

# Both programs run as they are, but for an event loop that reports once the window is painted.
_REPORTING_LOOP = """
import sys, time
from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication, QMainWindow
run_loop = QApplication.exec
def report(*_):
    (window,) = [w for w in QApplication.topLevelWidgets() if isinstance(w, QMainWindow)]
    while not window.windowHandle().isExposed():
        QApplication.processEvents()
    for _ in range(3):
        QApplication.processEvents()
    panes = window.panes.by_id.values() if type(window) is not QMainWindow else ()
    if any(pane.isVisible() and pane.layout().isEmpty() for pane in panes):
        sys.exit("A pane is still empty.")
    QApplication.sync()
    print(open("/proc/self/statm").read().split()[1], flush=True)
    marks = []
    for seconds in (IDLE / 3, IDLE * 4 / 3):
        QTimer.singleShot(int(seconds * 1000), lambda: marks.append(time.process_time()))
    QTimer.singleShot(int(IDLE * 4 / 3 * 1000) + 20, lambda: QApplication.exit())
    run_loop()
    print(marks[1] - marks[0], flush=True)
    window.close()
    return 0
QApplication.exec = report
"""
EMPTY_WINDOW = """
app = QApplication([]); window = QMainWindow(); window.resize(1366, 738); window.show(); app.exec()
"""
IMPORTS_ALONE = f"import gc; gc.disable(); import tracker.ui.app{EMPTY_WINDOW}"
"""The part of a start that goes on importing, with nothing of ours built."""


def the_program(file: Path) -> str:
    return f"from tracker.cli import main; main([{str(file)!r}])"


class Start(Struct, frozen=True):
    milliseconds: float
    megabytes: float
    idle_cpu_milliseconds: float


def start(program: str, idle_seconds: float = 0) -> Start:
    with tempfile.TemporaryDirectory() as home:
        code = f"IDLE = {idle_seconds}{_REPORTING_LOOP}{program}"
        environment = os.environ | {"ENCOUNTER_TRACKER_HOME": home}
        began = time.perf_counter()
        with subprocess.Popen(
            [sys.executable, "-c", code], env=environment, stdout=subprocess.PIPE
        ) as child:
            if child.stdout is None or not (pages := child.stdout.readline()):
                raise SystemExit("The window did not open.")
            elapsed = time.perf_counter() - began
            idle = float(child.stdout.readline())
    return Start(elapsed * 1000, int(pages) * mmap.PAGESIZE / 1e6, idle * 1000)
