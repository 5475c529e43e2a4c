"""The names, folders and helpers that every packaging step shares."""

import hashlib
import os
import shutil
import subprocess
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from string import Template

from tracker import APP_NAME, __version__
from tracker.storage.formats.encounter_file import EXTENSION

PROGRAM = "encounter-tracker"
APP_ID = "app.encounter_tracker.EncounterTracker"
MIME_TYPE = "application/x-encounter+json"
SUMMARY = "Run tabletop fights at the table, offline"

PACKAGING = Path(__file__).resolve().parent
ROOT = PACKAGING.parent
BUILD = ROOT / "build"
DIST = ROOT / "dist"
CACHE = Path(os.environ.get("ENCOUNTER_TRACKER_CACHE") or BUILD / "cache").resolve()

FACTS = {
    "name": APP_NAME,
    "program": PROGRAM,
    "version": __version__,
    "app_id": APP_ID,
    "mime_type": MIME_TYPE,
    "extension": EXTENSION,
    "summary": SUMMARY,
}
Word = str | Path


def run(*command: Word, cwd: Path = ROOT) -> None:
    subprocess.run(command, cwd=cwd, check=True, stdin=subprocess.DEVNULL)


def output(*command: Word, cwd: Path = ROOT) -> str:
    return subprocess.check_output(command, cwd=cwd, stdin=subprocess.DEVNULL, encoding="utf-8")


def emptied(folder: Path) -> Path:
    if folder.exists():
        shutil.rmtree(folder)
    folder.mkdir(parents=True)
    return folder


def write(path: Path, content: str | bytes) -> Path:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(content.encode() if isinstance(content, str) else content)
    return path


def filled(template: str, **more: str) -> str:
    """A template of this folder, with its $placeholders replaced."""
    return Template((PACKAGING / template).read_text("utf-8")).substitute(FACTS | more)


def files_in(folder: Path) -> list[Path]:
    return sorted(path for path in folder.rglob("*") if path.is_file() and not path.is_symlink())


def size_of(folder: Path) -> int:
    return sum(path.stat().st_size for path in files_in(folder))


def sha256(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


@contextmanager
def step(name: str) -> Iterator[None]:
    print(f"→ {name}", flush=True)
    started = time.monotonic()
    yield
    print(f"✓ {name} ({time.monotonic() - started:.0f} s)", flush=True)


def cached(name: str, recipe: str, make: Callable[[Path], object]) -> Path:
    """A folder of the cache. It is made again if its recipe changed or it was never finished."""
    folder, stamp = CACHE / name, CACHE / f"{name}.recipe"
    if not (folder.is_dir() and stamp.exists() and stamp.read_text("utf-8") == recipe):
        with step(f"Set up {name}, once"):
            stamp.unlink(missing_ok=True)
            make(emptied(folder))
            write(stamp, recipe)
    return folder
