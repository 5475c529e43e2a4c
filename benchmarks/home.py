"""The home with 500 fights and 200 characters of 100 fights each, beside five of each.

Run `python -m benchmarks.home`. It opens real windows, and keeps its data in temporary folders.
Opening ends when the page has been painted, in a new window that has not shown it before.
"""

import os
import tempfile
import time
from concurrent.futures import ProcessPoolExecutor
from itertools import cycle, islice
from multiprocessing import get_context
from statistics import median, quantiles

from msgspec.structs import replace
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from benchmarks.library import since
from tracker.commands import health, roster, turns
from tracker.commands.characters import bring
from tracker.document import Document
from tracker.model.character import Begins, Character, HistoryEntry, HpAmount, Rests
from tracker.model.creature import Creature
from tracker.model.encounter import Combatant
from tracker.model.library import Campaign
from tracker.model.ruleset import USUAL_RULES
from tracker.rules.character_history import added_up
from tracker.rules.consistency import fitted_to_sheet
from tracker.stamps import new_stamp
from tracker.storage.fights.journal import Origin, Snapshot
from tracker.storage.fights.store import FightStore
from tracker.storage.library.store import Library
from tracker.ui.app import Window, application, build_window
from tracker.ui.home.dialog import Home

SIZES = ((5, 5, 1), (500, 200, 100))
STARTS, TURNS = 3, 20
SEARCHES = ("ferry 12", "e", "lurker", "qqq")
PLACES = ("Ambush at the ferry", "The kiln", "Duel on the weir", "Room")


def veteran(id: str, sheet: Creature, fights: int) -> Character:
    """It has been hit five times in each fight, and has rested after it."""
    state = fitted_to_sheet(Combatant(replace(sheet, player=True), side="party"), USUAL_RULES)
    history = [HistoryEntry(new_stamp(), (Begins(state),), "joined")]
    for n in range(fights):
        hit = HistoryEntry(0, (HpAmount("damage", 1),), fight=f"past{n}", title=f"The kiln {n}")
        history += [replace(hit, id=new_stamp()) for _ in range(5)]
        history.append(HistoryEntry(new_stamp(), (Rests(),)))
    return added_up(id, history)


def fill(fights: int, characters: int, past: int) -> None:
    """A fifth of the fights have not started; the rest have been played for some rounds."""
    library, store = Library(), FightStore()
    sheets = [each.creature for each in library.entries() if not each.creature.event]
    heroes = [
        veteran(f"hero-{n}", replace(each, name=f"{each.name} {n}"), past)
        for n, each in enumerate(islice(cycle(sheets), characters))
    ]
    library.characters.put(heroes)
    members, foes = cycle(heroes), cycle(sheets)
    for n in range(fights):
        document, id = Document(), f"fight{n}"
        document.run(roster.add(next(foes), 3))
        document.encounter = replace(document.encounter, name=f"{PLACES[n % len(PLACES)]} {n}")
        if n % 5 != 4:
            document.run(bring("The party", list(islice(members, 4))))
            document.run(turns.start())
            for _ in range(TURNS):
                document.run(health.damage([1], 1))
                document.run(health.heal([1], 1))
                document.run(turns.next_turn())
        store.write(Snapshot(id, document.fight(), Origin(unsaved=True), time.time() - n * 9000))
    campaigns = {
        name: Campaign(name, name, fights=tuple(f"fight{n}" for n in range(first, fights, 3)))
        for first, name in enumerate(("The marsh", "Forum duels"))
    }
    library.change("", (library.campaigns, lambda _: campaigns))
    store.mark_open("fight0")


def turn_times(window: Window) -> list[float]:
    """A blow on a character, or the healing of it, and Next, each until it is painted."""
    controller, times = window.controller, []
    hero = next(each.id for each in controller.encounter.combatants if each.member)
    for change in (health.damage, health.heal) * TURNS:
        for command in (change([hero], 1), turns.next_turn()):
            start = time.perf_counter()
            controller.apply(command)
            application().processEvents()
            times.append(since(start))
            QTest.qWait(40)
    return times


def measure() -> dict[str, float]:
    app, starts, openings, rosters, pages, keys = application(), [], [], [], [], []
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
        start = time.perf_counter()
        QTest.keyClick(home.characters.list, Qt.Key.Key_Down)
        app.processEvents()
        pages.append(since(start))
        home.close()
        played = turn_times(window) if len(starts) > STARTS else []
        window.close()
    return {
        "Building and showing the window": median(starts[1:]),
        "Opening the list of fights": median(openings[1:]),
        "Turning to the characters": median(rosters[1:]),
        "Another character's page": median(pages[1:]),
        "An action or Next, median": median(played),
        "An action or Next, 95th percentile": quantiles(played, n=20)[-1],
        "A search keystroke, median": median(keys),
        "A search keystroke, 95th percentile": quantiles(keys, n=20)[-1],
    }


def main() -> None:
    results = []
    for size in SIZES:
        with tempfile.TemporaryDirectory() as folder:
            os.environ["ENCOUNTER_TRACKER_HOME"] = folder
            fill(*size)
            # A process each, or the second would carry the windows of the first.
            with ProcessPoolExecutor(1, get_context("spawn")) as process:
                results.append(process.submit(measure).result())
    print(f"{'Fights and characters':38}", *(f"{f'{f}, {c}':>11}" for f, c, _ in SIZES))
    for name in results[0]:
        print(f"{name:38}", *(f"{each[name]:8.1f} ms" for each in results))


if __name__ == "__main__":
    main()
