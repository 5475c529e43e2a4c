"""The real program, with a timer in place of the GM. The first argument picks what it does."""

import sys
import time
from pathlib import Path

from PySide6.QtCore import QTimer

from tracker.commands import roster, table
from tracker.commands.draft import together
from tracker.model.creature import Counter, Creature
from tracker.model.library import Campaign
from tracker.model.step_name import named
from tracker.storage.backup import worker_jobs
from tracker.storage.library.campaigns import file_under
from tracker.ui import app

build = app.build_window


def play(shell):
    """Step n names the encounter n and logs n, so a torn state would show."""
    controller = shell.controller
    if len(controller.encounter.combatants) < 2:
        controller.apply(roster.add(Creature("Rat"), 12))
    step = int(controller.encounter.name or 0) + 1
    if step % 5 == 0:
        controller.apply(
            together(
                named("clear_fallen"),
                table.note("oops"),
                roster.remove(controller.encounter.order[:1]),
            )
        )
        controller.undo()
    controller.apply(
        together(named("describe"), table.note(str(step)), table.describe_encounter(str(step), ""))
    )
    print(step, time.time(), flush=True)


def keep(shell):
    """Step n gives the character one more of a counter, so that none can be lost or doubled."""
    controller = shell.controller
    (hero,) = controller.encounter.combatants
    if hero.counters and hero.counters[0].value % 3 == 0:
        controller.apply(roster.set_notes(hero.id, "A mistake"))
        controller.undo()
    controller.apply(roster.set_counter(hero.id, Counter("Gold", 1), 1))
    print(controller.encounter[hero.id].counters[0].value, time.time(), flush=True)


def refile(shell):
    """Step n moves one fight into a new campaign, n."""
    library = shell.services.library.store
    step = len(library.campaigns.items()) + 1
    file_under(library, "Move", ["wanderer"], Campaign(str(step), str(step)))
    print(step, flush=True)


def restore(shell):
    worker_jobs.restore(Path(sys.argv[2]), 0)


def fail(shell):
    if "unexpected" in shell.banners.shown:
        print(ascii(shell.banners.shown["unexpected"].accessibleName()), flush=True)
        shell.close()
    else:
        shell.controller.document.run(roster.add(Creature("Rat")))
        raise RuntimeError("nobody saw this coming")


def watch(shell):
    if shell.controller.encounter.combatants:
        shell.close()


def driven(file, **options):
    shell = build(file, **options)
    timer = QTimer(shell, interval=20)
    timer.timeout.connect(lambda: globals()[sys.argv[1]](shell))
    timer.start()
    print("ready", flush=True)
    return shell


app.build_window = driven
sys.exit(app.run_window(None))
