"""What `benchmarks.releases` runs in each tree. It uses only what every release since 2 has."""

import json
import sys
import tempfile
from itertools import cycle, islice
from pathlib import Path
from statistics import median, quantiles
from time import perf_counter, process_time

from benchmarks.fights import long_fight
from benchmarks.simulation import FIGHTS, every_mechanic, four_against_six
from tracker.analysis.simulation import added, play_batches
from tracker.storage.formats.encounter_file import write_encounter


def simulator() -> dict[str, float]:
    found = {}
    for name, scenario in (("attacks only", four_against_six(False)), ("all", every_mechanic())):
        began = process_time()
        added(play_batches(scenario, FIGHTS, 1))
        found[f"Simulating {FIGHTS:,} fights, {name}"] = 1000 * (process_time() - began)
    return found


def commands() -> dict[str, float]:
    from tracker.command_bar.lines import interpret
    from tracker.command_bar.reading import Context
    from tracker.document import Document

    document, times = Document(long_fight(30, 2_000)), []
    for verb in islice(cycle(("attack", "next")), 2_000):
        others = (c for c in document.encounter.combatants if c.id != document.encounter.active)
        line = f'attack "{next(others).name}" unarmed' if verb == "attack" else verb
        command = interpret(line, Context(document)).action
        assert callable(command)
        began = perf_counter()
        document.run(command)
        times.append(1000 * (perf_counter() - began))
    return {"An attack's command": median(times[::2]), "Next's command": median(times[1::2])}


def window() -> dict[str, float]:
    from benchmarks.window import action_times
    from tracker.ui.app import application

    with tempfile.TemporaryDirectory() as folder:
        write_encounter(file := Path(folder, "usual.encounter"), long_fight(30, 2_000))
        application()
        times = action_times(file)
    return {
        "Action to repainted, median": median(times),
        "Action to repainted, 95th percentile": quantiles(times, n=20)[-1],
    }


if __name__ == "__main__":
    print(
        json.dumps({each.__name__: each for each in (simulator, commands, window)}[sys.argv[1]]())
    )
