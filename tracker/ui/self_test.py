"""--self-test: use the real window from end to end, in a folder that is thrown away."""

import faulthandler
import os
import sys
import tempfile
import threading
import traceback
from pathlib import Path

from tracker.ui.app import application
from tracker.ui.self_test_steps import STEPS, Trial

_SECONDS_ALLOWED = 600


def run_self_test() -> int:
    """The exit status. The GM's own data, and a window that is running, are left alone."""
    failures: list[BaseException | None] = []
    # Qt hands an exception in a slot to this hook and carries on, so a step would never see it.
    sys.excepthook = lambda _kind, error, _trace: failures.append(error)
    threading.excepthook = lambda raised: failures.append(raised.exc_value)
    sys.unraisablehook = lambda raised: failures.append(raised.exc_value)
    # The Windows program has no standard error.
    with (
        open(os.devnull, "w", encoding="utf-8") as nowhere,
        tempfile.TemporaryDirectory(prefix="self-test é ", ignore_cleanup_errors=True) as folder,
    ):
        faulthandler.dump_traceback_later(_SECONDS_ALLOWED, exit=True, file=sys.stderr or nowhere)
        os.environ["ENCOUNTER_TRACKER_HOME"] = str(Path(folder, "home"))
        _run_steps(Path(folder), failures)
        faulthandler.cancel_dump_traceback_later()
    for failure in failures:
        print("".join(traceback.format_exception(failure)), file=sys.stderr)
    print("The self-test failed." if failures else "The self-test passed.")
    return 1 if failures else 0


def _run_steps(folder: Path, failures: list[BaseException | None]) -> None:
    app = application()
    app.setQuitOnLastWindowClosed(False)
    trial = Trial(folder)
    for name, step in STEPS.items():
        try:
            step(trial)
            app.processEvents()
        except Exception as error:
            failures.append(error)
        print(f"{'FAILED' if failures else 'ok':6} {name}", flush=True)
        if failures:
            break
    app.closeAllWindows()
