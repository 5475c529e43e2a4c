import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
SABOTAGE = """
import sys, threading
from PySide6.QtCore import QTimer
from tracker.cli import main
from tracker.ui import self_test_steps

def fail():
    raise RuntimeError("sabotaged")

def in_step(trial):
    fail()

def in_slot(trial):
    QTimer.singleShot(0, fail)

def in_thread(trial):
    thread = threading.Thread(target=fail)
    thread.start()
    thread.join()

self_test_steps.STEPS.clear()
self_test_steps.STEPS.update({"sabotage": globals()[sys.argv[1]], "later": lambda trial: None})
sys.exit(main(["--self-test"]))
"""


def start(*command, **environment):
    return subprocess.run(
        command,
        cwd=ROOT,
        env=os.environ | environment,
        capture_output=True,
        encoding="utf-8",
        errors="replace",
        timeout=300,
    )


@pytest.fixture
def display():
    command = ["Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-screen", "0", "1366x768x24"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        yield f":{server.stdout.readline().strip()}"
        server.terminate()


@pytest.mark.skipif(sys.platform == "linux", reason="on Linux the next test runs it")
def test_self_test_passes(home):
    done = start(sys.executable, "-m", "tracker", "--self-test")
    assert done.returncode == 0, done.stderr
    assert not home.exists()


@pytest.mark.skipif(sys.platform != "linux", reason="xcb and strace are Linux's")
def test_self_test_passes_on_a_real_x_server_and_opens_no_network_socket(display, home, tmp_path):
    assert shutil.which("strace"), "scripts/dev.py test installs strace"
    trace = tmp_path / "trace"
    done = start(
        *("strace", "--follow-forks", "--seccomp-bpf", "--trace=socket", "--output", trace),
        *(sys.executable, "-m", "tracker", "--self-test"),
        DISPLAY=display,
        QT_QPA_PLATFORM="xcb",
        # The print dialog asks the system's print service, which here is nowhere.
        CUPS_SERVER=str(tmp_path / "no-print-service"),
    )
    assert done.returncode == 0, done.stderr
    assert done.stdout.endswith("The self-test passed.\n")
    assert not home.exists()
    families = set(re.findall(r"socket\((\w+)", trace.read_text("utf-8")))
    assert families == {"AF_UNIX"}


@pytest.mark.parametrize("where", ["in_step", "in_slot", "in_thread"])
def test_self_test_fails_on_an_exception(where):
    done = start(sys.executable, "-c", SABOTAGE, where)
    assert done.returncode == 1
    assert "FAILED sabotage" in done.stdout
    assert "later" not in done.stdout
    assert "RuntimeError: sabotaged" in done.stderr
