"""A virtual screen on which the slow check starts programs, presses keys and takes pictures."""

import os
import subprocess
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass

import system_libraries
from project import BUILD, Word

SCREENSHOTS = BUILD / "screenshots"
PATIENCE = 120
_SEARCHES = 20
_SIZE = "1366x768x24"


def expect(holds: object, claim: str) -> None:
    if not holds:
        raise AssertionError(f"Not so: {claim}")
    print(f"  ok: {claim}", flush=True)


def eventually(holds: Callable[[], object], claim: str) -> None:
    deadline = time.monotonic() + PATIENCE
    while not (held := holds()) and time.monotonic() < deadline:
        time.sleep(0.3)
    expect(held, claim)


@contextmanager
def running(command: list[Word], display: str = "") -> Iterator["subprocess.Popen[bytes]"]:
    environment = os.environ | {"DISPLAY": display}
    with subprocess.Popen(command, stdin=subprocess.DEVNULL, env=environment) as process:
        try:
            yield process
        finally:
            process.terminate()


@dataclass(frozen=True)
class Screen:
    display: str

    def windows(self, title: str) -> list[str]:
        """A search dies if any window closes under it, which must not read as finding none."""
        for _ in range(_SEARCHES):
            done = self._tool("xdotool", "search", "--onlyvisible", "--name", title)
            if "BadWindow" not in done.stderr:
                return done.stdout.split()
        raise AssertionError(f"The windows could not be listed: {done.stderr}")

    def wait_for(self, title: str) -> None:
        eventually(lambda: self.windows(title), f"a window shows “{title}”")

    def press(self, title: str, *keys: str) -> None:
        self._tool("xdotool", "windowactivate", "--sync", self.windows(title)[-1], "key", *keys)

    def close(self, title: str, keys: str = "alt+F4") -> None:
        self.press(title, keys)
        eventually(lambda: not self.windows(title), f"“{title}” closes")

    def photograph(self, name: str) -> None:
        SCREENSHOTS.mkdir(parents=True, exist_ok=True)
        # A window has its title before it is painted.
        time.sleep(2)
        self._tool("import", "-window", "root", SCREENSHOTS / f"{name}.png")

    def _tool(self, *command: Word) -> "subprocess.CompletedProcess[str]":
        variables = os.environ | {"DISPLAY": self.display}
        return subprocess.run(
            command, env=variables, capture_output=True, text=True, timeout=PATIENCE
        )


@contextmanager
def virtual_screen() -> Iterator[Screen]:
    system_libraries.ensure_programs(
        {"Xvfb": "xvfb", "openbox": "openbox", "xdotool": "xdotool", "import": "imagemagick"}
    )
    start = ["Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-screen", "0", _SIZE]
    with subprocess.Popen(start, stdout=subprocess.PIPE, text=True) as server:
        try:
            assert server.stdout
            screen = Screen(f":{server.stdout.readline().strip()}")
            with running(["openbox"], screen.display):
                yield screen
        finally:
            server.terminate()
