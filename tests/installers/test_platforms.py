import re
import subprocess
import sys
import tomllib

import dev
import pytest
from project import PACKAGING, ROOT

AS_VERSION = """
import runpy, sys
sys.version_info = (3, int(sys.argv.pop()), 0, "final", 0)
runpy.run_path("dev.py", run_name="__main__")
"""


@pytest.mark.parametrize(("minor", "works"), [(10, False), (11, True), (14, True), (15, False)])
def test_another_python_is_refused_plainly(minor, works):
    command = [sys.executable, "-c", AS_VERSION, str(minor)]
    said = subprocess.run(command, cwd=ROOT / "scripts", capture_output=True, text=True).stderr
    assert (f"needs Python 3.11 to 3.14, and this is 3.{minor}." in said) != works
    assert ("open the window" in said) == works


def test_pip_is_told_of_the_same_pythons():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    oldest, newest = dev.OLDEST_PYTHON[1], dev.NEWEST_PYTHON[1]
    assert project["requires-python"] == f">=3.{oldest},<3.{newest + 1}"


@pytest.mark.parametrize(("version", "unfit"), [("3.15.0", True), ("3.14.2", False)])
def test_an_environment_left_by_another_python_is_made_again(tmp_path, version, unfit):
    assert not dev.is_unfit(tmp_path)
    (tmp_path / "pyvenv.cfg").write_text(f"home = /usr/bin\nversion = {version}\n")
    assert dev.is_unfit(tmp_path) == unfit


def test_the_installer_script_joins_no_path_with_a_slash():
    assert not re.findall(r"\$\{\w+\}/", (PACKAGING / "windows/installer.nsi").read_text("utf-8"))
