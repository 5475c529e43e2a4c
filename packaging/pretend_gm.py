"""A GM with an awkward name, whose things must survive every upgrade and removal."""

import shutil
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from msgspec.structs import replace
from project import BUILD, Word, emptied, files_in, sha256, write
from screen import Screen, eventually, expect, running

from tracker import APP_NAME
from tracker.storage.formats.encounter_file import EXTENSION, sample_fight, write_encounter
from tracker.storage.library.store import Library

USER = "Zoë Ångström"
OLD_VERSION = "0.9.0"
LEFTOVER = "_internal/only-in-the-old-version.txt"
FIRST, SECOND = "Ambush at the ford", "Night at the inn"


def older_copy(frozen: Path) -> Path:
    """Stands in for an earlier release: the same program, with a file that the new one lacks."""
    older = emptied(BUILD / "older") / frozen.name
    shutil.copytree(frozen, older, symlinks=True)
    write(older / LEFTOVER, "")
    return older


def prepare(documents: Path, data: Path) -> tuple[Path, Path]:
    """Two saved encounters, and a creature of their own in the library."""
    sample = sample_fight("combined")
    Library(data).add(replace(sample.encounter.combatants[0].creature, name="Bête noire"))
    documents.mkdir(parents=True, exist_ok=True)
    first, second = (documents / f"Soirée {number}{EXTENSION}" for number in (1, 2))
    for file, name in ((first, FIRST), (second, SECOND)):
        write_encounter(file, replace(sample, encounter=replace(sample.encounter, name=name)))
    return first, second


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
