"""Turn the source into a folder that runs without Python, using only pinned, hashed wheels."""

import json
import os
import subprocess
import sys
import venv
from pathlib import Path

import artwork
import wine
from project import BUILD, FACTS, PACKAGING, PROGRAM, ROOT, cached, filled, run, write

from tracker import __version__

INPUTS = BUILD / "inputs"
_LOCK = PACKAGING / "requirements.txt"
_LOCKED = ("--require-hashes", "--no-deps", "--requirement", _LOCK)


def freeze_here(target: str) -> Path:
    python = "Scripts/python.exe" if os.name == "nt" else "bin/python"

    def make(folder: Path) -> None:
        venv.create(folder, with_pip=True, symlinks=os.name != "nt")
        run(folder / python, "-m", "pip", "install", "--quiet", "--no-compile", *_LOCKED)

    tools = cached("freezer", sys.version + _LOCK.read_text("utf-8"), make)
    _prepare_inputs()
    # PyInstaller's probes of Qt must not need a screen.
    environment = os.environ | {"QT_QPA_PLATFORM": "offscreen"}
    subprocess.run([tools / python, *_arguments(target)], cwd=ROOT, env=environment, check=True)
    return BUILD / target / PROGRAM


def freeze_under_wine() -> Path:
    tools = cached(
        "windows-freezer",
        _LOCK.read_text("utf-8"),
        lambda folder: wine.install_wheels(folder, *_LOCKED),
    )
    system, python = wine.python_with(tools, WINEQT_QPA_PLATFORM="offscreen")
    _prepare_inputs()
    system.run(*python, *_arguments("windows"))
    return BUILD / "windows" / PROGRAM


def _prepare_inputs() -> None:
    artwork.draw_all(INPUTS)
    write(INPUTS / "facts.json", json.dumps(FACTS))
    numbers = f"({__version__.replace('.', ', ')}, 0)"
    write(INPUTS / "version-details.txt", filled("windows/version-details.txt", numbers=numbers))


def _arguments(target: str) -> list[str]:
    return [
        *("-m", "PyInstaller", "--noconfirm", "--clean", "--log-level", "WARN"),
        *("--distpath", f"build/{target}", "--workpath", f"build/{target}-work"),
        f"packaging/{PROGRAM}.spec",
    ]
