"""A GM with an awkward name, whose things must survive every upgrade and removal."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

import first_release
from project import Word, files_in, sha256
from screen import Screen, eventually, expect, running

from tracker import APP_NAME
from tracker.model.base import find_named
from tracker.storage.library.files import LIBRARY

USER = "Zoë Ångström"
# As the first release's copy of this module names them.
FIRST, SECOND, CREATURE = "Ambush at the ford", "Night at the inn", "Bête noire"


def prepare(documents: Path, data: Path) -> tuple[Path, Path]:
    """Two saved encounters, and a creature of their own in the library."""
    first_release.write_gm_files(documents, data)
    first, second = sorted(documents.glob("Soirée *"))
    return first, second


def expect_library(data: Path) -> None:
    stored = LIBRARY.read(data / "library.json")[0]
    expect(find_named(stored.creatures, CREATURE), "the GM's own creature is still in the library")


def expect_replaced(installed: Path, frozen: Path) -> None:
    def contents(folder: Path) -> dict[Path, str]:
        return {file.relative_to(folder): sha256(file) for file in files_in(folder / "_internal")}

    expect(contents(installed) == contents(frozen), "the upgrade replaced it whole")


def expect_self_test(printed: str, what: str) -> None:
    expect("The self-test passed." in printed, f"{what} passes its self-test")


@contextmanager
def double_clicking(
    screen: Screen, opener: Callable[[Path], list[Word]], files: tuple[Path, Path]
) -> Iterator[None]:
    """Open one file and then the other as a desktop does, and leave the window open meanwhile."""
    with running(opener(files[0])):
        screen.wait_for(FIRST)
        with running(opener(files[1])):
            screen.wait_for(SECOND)
            expect(not screen.windows(FIRST), "the second file took over the running window")
            yield
            screen.close(SECOND)


def tour(screen: Screen, command: list[Word], system: str) -> None:
    """Start with no file, and open what lies outside the main window."""
    with running(command) as program:
        screen.wait_for(SECOND)
        screen.press(SECOND, "F8")
        screen.photograph(f"{system}-window")
        for keys, title in (("F1", "^Manual"), ("ctrl+o", "^Open"), ("ctrl+p", "^Print")):
            screen.press(SECOND, keys)
            screen.wait_for(title)
            screen.photograph(f"{system}-{title[1:].lower()}")
            screen.close(title, "Escape")
        screen.close(SECOND)
        eventually(lambda: program.poll() == 0, f"{APP_NAME} ends with status 0")


@contextmanager
def untouched(*folders: Path) -> Iterator[None]:
    def contents() -> dict[Path, str]:
        return {file: sha256(file) for folder in folders for file in files_in(folder)}

    before = contents()
    yield
    filled = all(files_in(folder) for folder in folders)
    expect(filled and contents() == before, f"the GM's {len(before)} files are untouched")
