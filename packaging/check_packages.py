"""The slow check: python scripts/dev.py check-packages [PARTS]. It needs root on Debian."""

import sys
import traceback
from collections.abc import Callable

import build_packages
import check_linux
import check_source
import check_windows
from project import ROOT, cached, run, step
from screen import SCREENSHOTS, Screen, virtual_screen

_ACTIONLINT = "actionlint=1.7.12"


def check_workflows(_: Screen) -> None:
    create = ("micromamba", "create", "--yes", "--quiet", "--channel", "conda-forge", _ACTIONLINT)
    tool = cached("actionlint", _ACTIONLINT, lambda folder: run(*create, "-p", folder / "tool"))
    run(tool / "tool/bin/actionlint", *ROOT.glob(".github/workflows/*.yml"))


PARTS: dict[str, Callable[[Screen], None]] = {
    "build": lambda _: build_packages.build(["linux", "windows"]),
    "linux": check_linux.check,
    "windows": check_windows.check,
    "pip": check_source.check_pip,
    "workflows": check_workflows,
    "fresh-debian": check_source.check_fresh_debian,
    "wine-suite": check_source.check_suite_under_wine,
}


def main(chosen: list[str]) -> int:
    if not set(chosen) <= set(PARTS):
        sys.exit(f"The parts are: {', '.join(PARTS)}.")
    passed, failed = [], []
    for name in [name for name in PARTS if name in chosen or not chosen]:
        try:
            with step(f"Check: {name}"), virtual_screen() as screen:
                PARTS[name](screen)
            passed.append(name)
        except Exception:
            traceback.print_exc()
            failed.append(name)
            if name == "build":
                # The rest would check whatever an earlier build left.
                break
    print(f"Screenshots are in {SCREENSHOTS}.")
    print(f"Passed: {', '.join(passed) or 'none'}. Failed: {', '.join(failed) or 'none'}.")
    return 1 if failed else 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
