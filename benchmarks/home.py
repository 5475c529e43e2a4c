"""The home with 500 fights and 200 characters, beside five of each.

Run `python -m benchmarks.home`. It opens real windows, and keeps its data in temporary folders.
Opening ends when the home has been painted, in a new window that has not shown it before. "The
first time" has no cache of cards, as after an update or a restore.
"""

import os
import tempfile
import time
from concurrent.futures import ProcessPoolExecutor
from itertools import cycle, islice
from multiprocessing import get_context
from pathlib import Path
from statistics import median, quantiles

from msgspec.structs import replace
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from benchmarks.library import since
from tracker.commands import health, roster, turns
from tracker.commands.library import bring_party
from tracker.document import Document
from tracker.model.encounter import Combatant
from tracker.model.library import Campaign, Prepared
from tracker.model.ruleset import USUAL_RULES
from tracker.storage.library.characters import alone, enrol
from tracker.storage.library.parties import all_members
from tracker.storage.library.store import Library
from tracker.storage.recovery.copies import Recovery
from tracker.storage.recovery.journal import Origin, Snapshot
from tracker.ui.app import application, build_window
from tracker.ui.home.dialog import Home

SIZES = ((5, 5), (500, 200))
STARTS, TURNS = 3, 20
SEARCHES = ("ferry 12", "e", "lurker", "qqq")
PLACES = ("Ambush at the ferry", "The kiln", "Duel on the weir", "Room")


def fill(home: Path, fights: int, characters: int) -> None:
    """A fifth of the fights are prepared; the rest have been played for some rounds."""
    library, recovery = Library(home), Recovery(home)
    sheets = [each.creature for each in library.entries() if not each.creature.event]
    heroes = [
        alone(Combatant(replace(each, name=f"{each.name} {n}", player=True)), USUAL_RULES)
        for n, each in enumerate(islice(cycle(sheets), characters))
    ]
    enrol(library, [replace(each.combatants[0], id=n) for n, each in enumerate(heroes)])
    members, foes, prepared = cycle(all_members(library).values()), cycle(sheets), {}
    for n in range(fights):
        document, id = Document(), f"fight{n}"
        document.run(roster.add(next(foes), 3))
        document.encounter = replace(document.encounter, name=f"{PLACES[n % len(PLACES)]} {n}")
        if n % 5 == 4:
            prepared[id] = Prepared(id, document.encounter)
            continue
        document.run(bring_party("The party", list(islice(members, 2))))
        document.run(turns.start())
        for _ in range(TURNS):
            document.run(health.damage([4], 1))
            document.run(health.heal([4], 1))
            document.run(turns.next_turn())
        played = time.time() - n * 9000
        recovery.journal(id).write(Snapshot(id, document.fight(), Origin(unsaved=True), played))
    campaigns = {
        name: Campaign(name, name, fights=tuple(f"fight{n}" for n in range(first, fights, 3)))
        for first, name in enumerate(("The marsh", "Forum duels"))
    }
    library.change(
        "", (library.encounters, lambda _: prepared), (library.campaigns, lambda _: campaigns)
    )
    recovery.mark_open("fight0")


def measure() -> dict[str, float]:
    app, starts, openings, rosters, keys = application(), [], [], [], []
    for _ in range(1 + STARTS):
        start, window = time.perf_counter(), build_window()
        window.show()
        QTest.qWaitForWindowExposed(window)
        starts.append(since(start))
        QTest.qWait(100)
        start = time.perf_counter()
        window.table.trigger("fights")
        (home,) = window.findChildren(Home)
        QTest.qWaitForWindowExposed(home)
        app.processEvents()
        openings.append(since(start))
        for text in SEARCHES:
            for key in (*text, *[Qt.Key.Key_Backspace] * len(text)):
                start = time.perf_counter()
                QTest.keyClick(home.fights.search, key)
                app.processEvents()
                keys.append(since(start))
        start = time.perf_counter()
        home.show_characters()
        app.processEvents()
        rosters.append(since(start))
        home.close()
        window.close()
    return {
        "Building and showing the window": median(starts[1:]),
        "Opening the home": median(openings[1:]),
        "Opening it the first time": openings[0],
        "Turning to the characters": median(rosters[1:]),
        "A search keystroke, median": median(keys),
        "A search keystroke, 95th percentile": quantiles(keys, n=20)[-1],
    }


def main() -> None:
    results = []
    for size in SIZES:
        with tempfile.TemporaryDirectory() as folder:
            os.environ["ENCOUNTER_TRACKER_HOME"] = folder
            fill(Path(folder), *size)
            # A process each, or the second would carry the windows of the first.
            with ProcessPoolExecutor(1, get_context("spawn")) as process:
                results.append(process.submit(measure).result())
    print(f"{'Fights and characters':38}", *(f"{f'{f}, {c}':>11}" for f, c in SIZES))
    for name in results[0]:
        print(f"{name:38}", *(f"{each[name]:8.1f} ms" for each in results))


if __name__ == "__main__":
    main()
