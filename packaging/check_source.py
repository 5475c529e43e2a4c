"""The ways in that start from source: a bare Debian, pip, and the test suite on Windows."""

import os
import shutil
import subprocess
import sys
import tempfile
import tomllib
import venv
from dataclasses import replace
from pathlib import Path

import chroots
import wine
from chroots import inside
from pretend_gm import expect_self_test
from project import PROGRAM, ROOT, cached, output, run
from screen import Screen, expect

_CONSTRAINTS = ROOT / "constraints.txt"
_PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
_REQUIREMENTS = [*_PROJECT["dependencies"], *_PROJECT["optional-dependencies"]["dev"]]
_RECIPE = " ".join(_REQUIREMENTS) + _CONSTRAINTS.read_text("utf-8")


def check_fresh_debian(screen: Screen) -> None:
    debian = chroots.copy_of(chroots.debian("debian-with-python", "bookworm", "python3"))
    checkout = f"/srv/{PROGRAM}"
    for name in output("git", "ls-files", "-z").split("\0")[:-1]:
        copy = debian.path(checkout) / name
        copy.parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(ROOT / name, copy)
    offline_pip = {"PIP_NO_INDEX": "1", "PIP_FIND_LINKS": inside(_wheels())}
    debian = replace(debian, environment=offline_pip | {"DISPLAY": screen.display}, folder=checkout)
    dev = ("python3", "scripts/dev.py")

    command = replace(debian, user="65534:65534").command(*dev, "run")
    refusal = subprocess.run(command, capture_output=True, text=True)
    advice = refusal.stderr.splitlines()[-1].strip()
    expect(refusal.returncode and advice.startswith("sudo"), f"without root it advises: {advice}")
    debian.output("sh", "-c", advice.replace("sudo ", ""))
    expect_self_test(debian.output(*dev, "run", "--self-test"), "as root, `dev.py run`")
    debian.run(*dev, "test")


def check_pip(screen: Screen) -> None:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        venv.create(folder / "venv", with_pip=True, symlinks=True)
        pip, offline = (folder / "venv/bin/pip", "--quiet"), ("--no-index", "-f", _wheels())
        run(*pip, "wheel", *offline, "--no-deps", "--wheel-dir", folder, ROOT)
        for source in (next(folder.glob("*.whl")), f"git+{ROOT.as_uri()}"):
            run(*pip, "install", *offline, source)
            alone = ("env", "-u", "PYTHONPATH", f"DISPLAY={screen.display}", "CUPS_SERVER=/none")
            printed = output(*alone, folder / "venv/bin" / PROGRAM, "--self-test", cwd=folder)
            expect_self_test(printed, f"installed from {Path(source).name}, it")
            run(*pip, "uninstall", "--yes", PROGRAM)


def check_suite_under_wine(_: Screen) -> None:
    def make(folder: Path) -> None:
        # pytest needs colorama on Windows, and pip reads markers as this system.
        wine.install_wheels(folder, "--constraint", _CONSTRAINTS, *_REQUIREMENTS, "colorama")

    packages = cached("windows-test-tools", _RECIPE, make)
    # Wine drops variables that start with QT_, and passes these on without their prefix.
    qt = {"WINEQT_QPA_PLATFORM": "offscreen", "WINEQT_QPA_FONTDIR": wine.FONTS}
    options = os.environ.get("PYTEST_ADDOPTS", "")
    system, python = wine.python_with(packages, PYTEST_ADDOPTS=options, **qt)
    no_hanging = ("-o", "faulthandler_timeout=300", "-o", "faulthandler_exit_on_timeout=true")
    system.run(*python, "-m", "pytest", "-p", "no:cacheprovider", "--tb=short", *no_hanging)


def _wheels() -> Path:
    """Fetched once, out here, where pip has this machine's settings."""

    def make(folder: Path) -> None:
        download = (sys.executable, "-m", "pip", "download", "--quiet", "--dest", folder)
        run(*download, "--constraint", _CONSTRAINTS, *_REQUIREMENTS, "editables")

    return cached("wheels", _RECIPE, make)
