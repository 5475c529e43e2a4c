"""Set up everything from a bare Python, then open the window or run the checks.

python scripts/dev.py run [ARGUMENTS]         open the window, or run a subcommand
python scripts/dev.py test [ARGUMENTS]        ruff, mypy, import-linter, then pytest
python scripts/dev.py python [ARGUMENTS]      the project's own Python, for its other scripts
python scripts/dev.py build [SYSTEMS]         build the installers into dist/
python scripts/dev.py check-packages [PARTS]  the slow check: build, install, upgrade, remove
"""

import hashlib
import os
import re
import subprocess
import sys
import venv
from pathlib import Path

# The newest is the last for which the pinned PySide6 has wheels.
OLDEST_PYTHON, NEWEST_PYTHON = (3, 11), (3, 14)
# Before the next import, which an old Python cannot read.
if not OLDEST_PYTHON <= sys.version_info[:2] <= NEWEST_PYTHON:
    sys.exit(
        f"Encounter Tracker needs Python 3.{OLDEST_PYTHON[1]} to 3.{NEWEST_PYTHON[1]}, and this is "
        f"3.{sys.version_info[1]}. Install one of those, and run this again with it."
    )

import system_libraries  # noqa: E402

ROOT = Path(__file__).resolve().parent.parent
VENV = ROOT / ".venv"
SCRIPTS = VENV / ("Scripts" if os.name == "nt" else "bin")
PYTHON = SCRIPTS / ("python.exe" if os.name == "nt" else "python")
PYTHON_JOBS = {
    "run": ["-m", "tracker"],
    "python": [],
    "build": [str(ROOT / "packaging/build_packages.py")],
    "check-packages": [str(ROOT / "packaging/check_packages.py")],
}


def is_unfit(environment: Path) -> bool:
    """Whether it was made by a Python that cannot run the program."""
    settings = environment / "pyvenv.cfg"
    found = settings.exists() and re.search(rb"(?m)^version\w* = 3\.(\d+)", settings.read_bytes())
    return bool(found and not OLDEST_PYTHON <= (3, int(found[1])) <= NEWEST_PYTHON)


def set_up(extra: str) -> None:
    """Create the environment and install into it, unless it is already up to date."""
    wanted = b"".join((ROOT / name).read_bytes() for name in ("pyproject.toml", "constraints.txt"))
    digest = hashlib.sha256(wanted + os.fsencode(ROOT)).hexdigest()
    stamp = VENV / f"installed{extra}"
    if PYTHON.exists() and stamp.exists() and stamp.read_text() == digest:
        return
    print("Setting up in .venv; this is only needed once.", flush=True)
    if is_unfit(VENV) or not (SCRIPTS / ("pip.exe" if os.name == "nt" else "pip")).exists():
        system_libraries.ensure_venv_module()
        venv.create(VENV, clear=is_unfit(VENV), with_pip=True, symlinks=os.name != "nt")
    install = ["-m", "pip", "install", "--quiet", "-c", "constraints.txt", "-e", f".{extra}"]
    subprocess.run([PYTHON, *install], cwd=ROOT, check=True)
    stamp.write_text(digest)


def check(pytest_arguments: list[str]) -> int:
    steps: list[list[str | Path]] = [
        [PYTHON, "-m", "ruff", "check"],
        [PYTHON, "-m", "ruff", "format", "--check"],
        [PYTHON, "-m", "mypy"],
        [SCRIPTS / "lint-imports"],
        [PYTHON, "-m", "pytest", *pytest_arguments],
    ]
    return max(subprocess.run(step, cwd=ROOT).returncode != 0 for step in steps)


def main(arguments: list[str]) -> int:
    if not arguments or arguments[0] not in ("test", *PYTHON_JOBS):
        sys.exit(__doc__)
    job, *rest = arguments
    try:
        set_up("[dev]" if job in ("test", "python") else "")
    except subprocess.CalledProcessError:
        sys.exit("Setting up failed; the reason is above. The first run needs the network.")
    system_libraries.ensure_qt_libraries(for_tests=job == "test")
    if job == "test":
        return int(check(rest))
    # The packaging scripts install their own tools through system_libraries.
    packaging = {"PYTHONPATH": str(ROOT / "scripts"), "PYTHONIOENCODING": "utf-8"}
    environment = os.environ | (packaging if job in ("build", "check-packages") else {})
    return subprocess.run([PYTHON, *PYTHON_JOBS[job], *rest], env=environment).returncode


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
