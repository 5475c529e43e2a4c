"""Opening, saving and autosave at two sizes, and the cost of refusing oversized files.

python scripts/dev.py python -m benchmarks.files
"""

import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import suppress
from itertools import cycle, islice
from pathlib import Path

from msgspec.structs import replace

from tracker.commands import combat, roster, turns
from tracker.document import Document
from tracker.errors import TrackerError
from tracker.limits import MAX_FILE_BYTES, MAX_OBJECTS, MAX_VALUES
from tracker.model.attack import CustomAttack
from tracker.model.creature import Creature, Defence
from tracker.model.events import AttackChoice
from tracker.storage.fights.journal import Journal, Origin, Snapshot
from tracker.storage.formats.encounter_file import read_encounter, write_encounter

HEAD = b'{"format":"encounter","version":1,'
CLUB = CustomAttack("Club", bonus=4, damage="2d6+1")
OGRE = Creature("Ogre", max_hp=100_000, defence=Defence("fixed"), attacks=(CLUB,))


def played(combatants: int, entries: int) -> Document:
    document = Document()
    document.run(roster.add(OGRE, combatants))
    document.run(turns.start())
    for turn in range(100):
        with suppress(TrackerError):  # Its club has broken.
            document.run(
                combat.attack(turn % combatants + 1, [(turn + 1) % 9 + 1], AttackChoice("Club"))
            )
        document.run(turns.next_turn())
    repeated = enumerate(islice(cycle(document.log), entries), 1)
    document.log = [replace(each, id=id) for id, each in repeated]
    return document


def best_ms(work: Callable[[], object]) -> float:
    def once() -> float:
        start = time.perf_counter()
        work()
        return time.perf_counter() - start

    return 1000 * min(once() for _ in range(9))


def timings(folder: Path, combatants: int, entries: int) -> dict[str, float]:
    file, journal = folder / f"{entries}.encounter", Journal(folder / f"{entries}.journal")
    fight = played(combatants, entries).fight()
    save = best_ms(lambda: write_encounter(file, fight))
    document = Document(read_encounter(file).fight)

    def autosave() -> None:
        document.run(turns.next_turn())
        journal.write(Snapshot("", document.fight(), Origin(), 0))

    return {
        "save": save,
        "open": best_ms(lambda: read_encounter(file)),
        "next turn and its autosave": best_ms(autosave),
        "resume": best_ms(Journal(journal.path).read),
    }


def oversized() -> Iterator[tuple[str, bytes]]:
    def filled(field: bytes, item: bytes, count: int) -> bytes:
        return b'%s"%s":[%s%s]}' % (HEAD, field, (item + b",") * count, item)

    room = MAX_FILE_BYTES - 100
    yield "50 MB of [", b"[" * room
    yield "50 MB of {}", filled(b"log", b"{}", room // 3)
    yield "50 MB of text", HEAD + b'"notes":"' + b"x" * room + b'"}'
    rat = b'{"creature":{"name":"Rat"}}'
    yield "499,000 combatants", filled(b"combatants", rat, MAX_OBJECTS // 2 - 1000)
    yield "6 million lists, nested", filled(b"order", b"[" * 29 + b"]" * 29, MAX_VALUES // 30 - 9)
    keys = b"".join(b'"%x":1,' % number for number in range(room // 11))
    yield "4.5 million unknown keys", HEAD + keys + b'"0":2}'
    parts = b",".join([b'{"name":"a"}'] * 200)
    many = b'{"creature":{"name":"a","name":"a","parts":[%s]}}' % parts
    yield "980,000 body parts", filled(b"combatants", many, 4900)


def read_alone(file: Path) -> None:
    start = time.perf_counter()
    try:
        outcome = read_encounter(file).warnings[-1]
    except TrackerError as error:
        outcome = str(error)
    seconds, status = time.perf_counter() - start, Path("/proc/self/status")
    lines = status.read_text().splitlines() if status.exists() else []
    peak = [f"{int(line.split()[1]) // 1024} MiB" for line in lines if line.startswith("VmHWM")]
    print(f"{seconds:5.2f} s", *peak, outcome[:90], sep="  ")


def main(folder: Path) -> None:
    os.environ["ENCOUNTER_TRACKER_HOME"] = str(folder)
    # The sizes take turns, so that a busy moment cannot favour one.
    rounds = [(timings(folder, 30, 2_000), timings(folder, 300, 20_000)) for _ in range(5)]
    usual, large = (
        {name: min(each[name] for each in size) for name in size[0]}
        for size in zip(*rounds, strict=True)
    )
    print(f"{'combatants / log entries':28}{'30 / 2,000':>12}{'300 / 20,000':>14}")
    for name, ms in usual.items():
        print(f"{name:28}{ms:9.1f} ms{large[name]:11.1f} ms{large[name] / ms:7.1f}x")
    for name, data in oversized():
        (folder / "a").write_bytes(data)
        print(f"{name:28}", end="", flush=True)
        subprocess.run([sys.executable, "-m", "benchmarks.files", folder / "a"], check=True)


if __name__ == "__main__":
    if len(sys.argv) > 1:
        read_alone(Path(sys.argv[1]))
    else:
        with tempfile.TemporaryDirectory() as scratch:
            main(Path(scratch))
