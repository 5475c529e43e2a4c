"""Where the frozen program starts."""

import os
import sys
from pathlib import Path

PORTABLE_FOLDER = "portable-data"


def use_portable_folder() -> None:
    folder = Path(sys.executable).with_name(PORTABLE_FOLDER)
    if folder.is_dir():
        os.environ.setdefault("ENCOUNTER_TRACKER_HOME", str(folder))


def keep_libraries_private() -> None:
    """A file manager or PDF viewer that we start must not load our Qt in place of its own."""
    os.environ.pop("QT_PLUGIN_PATH", None)
    os.environ.pop("LD_LIBRARY_PATH", None)
    if original := os.environ.get("LD_LIBRARY_PATH_ORIG"):
        os.environ["LD_LIBRARY_PATH"] = original


if __name__ == "__main__":
    if len(sys.argv) > 1:
        import multiprocessing

        # The simulator's workers are this same program, started with special arguments.
        multiprocessing.freeze_support()
    use_portable_folder()
    if sys.platform == "linux":
        keep_libraries_private()

    from tracker.cli import main

    sys.exit(main())
