"""The first release, built from its own commit by its own scripts, for an upgrade to start from."""

import os
import subprocess
import sys
from pathlib import Path

from project import CACHE, Word, cached, run

VERSION = "1.0.0"
_COMMIT = "fc94fea"


def package(system: str, pattern: str) -> Path:
    def make(folder: Path) -> None:
        _python("packaging/build_packages.py", system)
        built = next(_source().glob(f"dist/{pattern}"))
        built.rename(folder / built.name)

    return next(cached(f"first-release-{system}", _COMMIT, make).glob(pattern))


def write_gm_files(documents: Path, data: Path) -> None:
    """Its own code writes them, so they are in its formats."""
    script = "import pathlib, pretend_gm, sys; pretend_gm.prepare(*map(pathlib.Path, sys.argv[1:]))"
    _python("-c", script, documents, data)


def _source() -> Path:
    def make(folder: Path) -> None:
        run("git", "archive", "--output", folder / "source.tar", _COMMIT)
        run("tar", "-xf", "source.tar", cwd=folder)

    return cached("first-release", _COMMIT, make)


def _python(*arguments: Word) -> None:
    source = _source()
    path = os.pathsep.join(str(source / name) for name in (".", "packaging", "scripts"))
    environment = os.environ | {"PYTHONPATH": path, "ENCOUNTER_TRACKER_CACHE": str(CACHE)}
    subprocess.run([sys.executable, *arguments], cwd=source, env=environment, check=True)
