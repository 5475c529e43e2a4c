"""Start the program's window."""

from pathlib import Path


def run_window(file: Path | None) -> int:
    raise NotImplementedError
