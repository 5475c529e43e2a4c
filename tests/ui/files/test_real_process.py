"""The whole program in a process of its own: killed, started twice, and gone wrong."""

import os
import random
import subprocess
import sys
import time
from contextlib import contextmanager
from pathlib import Path

from tests.fights import Table, creature
from tracker.document import Document
from tracker.model.encounter import Combatant
from tracker.model.log import events_of
from tracker.model.settings import Settings
from tracker.rules.consistency import made_consistent
from tracker.storage.backup import worker_jobs
from tracker.storage.backup.archive import encode_backup
from tracker.storage.backup.user_data import gather
from tracker.storage.fights.journal import Origin, Snapshot
from tracker.storage.fights.store import FightStore
from tracker.storage.library.store import Library

ROOT = Path(__file__).parents[3]
KILLS = int(os.environ.get("KILLS", "4"))


@contextmanager
def program(*job):
    script = Path(__file__).with_name("driven_program.py")
    environment = os.environ | {"PYTHONPATH": str(ROOT), "QT_QPA_PLATFORM": "offscreen"}
    command = [sys.executable, script, *job]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, env=environment) as process:
        try:
            assert process.stdout.readline() == "ready\n"
            yield process
        finally:
            process.kill()


def recovered():
    return FightStore().open(FightStore().last_open())[1]


def check_undo(document, reached):
    """Every step is undone in turn, those of earlier runs too."""
    end, undone = document.fight(), 0
    for step in range(reached, max(0, reached - 200), -1):
        # A kill can come between a mistake and its undoing, and then that mistake stands.
        while document.undo_name == "Clear the fallen":
            document.undo()
            undone += 1
        assert (document.encounter.name, document.log[-1].events[-1].detail) == (
            str(step),
            str(step),
        )
        assert document.undo().name.key == "describe"
        undone += 1
    for _ in range(undone):
        document.redo()
    assert document.fight() == end


def keep_fight(id, fight):
    FightStore().write(Snapshot(id, fight.fight(), Origin(unsaved=True), 1.0))


def test_killed_at_random_moments_it_loses_less_than_a_second(home):
    rng, reached, worst = random.Random(5), 0, 0.0
    for kill in range(KILLS):
        with program("play") as process:
            lines = [process.stdout.readline()]
            # Every other run is long enough that saving nothing would fail.
            time.sleep(rng.uniform(0, 0.5) + 1.05 * (kill % 2 == 0))
            killed_at = time.time()
            process.kill()
            lines += process.stdout.readlines()
        done = {int(step): float(at) for step, at in (x.split() for x in lines if x[-1] == "\n")}
        assert min(done) == reached + 1, "It did not resume where the last run stopped."
        snapshot = recovered()
        fight = snapshot.fight
        notes = [entry.detail for entry in events_of(fight.log) if entry.detail.isdigit()]
        reached = int(fight.encounter.name)
        assert notes == [str(step) for step in range(1, reached + 1)]
        assert made_consistent(fight.encounter) == fight.encounter
        check_undo(Document(fight, snapshot.history), reached)
        worst = max([worst, *(killed_at - at for step, at in done.items() if step > reached)])
        assert worst < 1
    print(f"{KILLS} kills; the oldest lost change was {worst:.2f} s old")


def test_a_kill_never_parts_a_character_from_its_fight(home, open_window):
    hero = Combatant(creature("Skarn", player=True), side="party", hp=50, member="skarn")
    keep_fight("camp", Table(hero))
    rng = random.Random(6)
    for _ in range(KILLS):
        with program("keep") as process:
            lines = [process.stdout.readline()]
            time.sleep(rng.uniform(0.3, 0.8))
            killed_at = time.time()
            process.kill()
            lines += process.stdout.readlines()
        done = {int(gold): float(at) for gold, at in (x.split() for x in lines if x[-1] == "\n")}
        (in_fight,) = recovered().fight.encounter.combatants
        gold = in_fight.counters[0].value if in_fight.counters else 0
        assert all(killed_at - at < 1 for each, at in done.items() if each > gold)
        window = open_window()
        assert window.controller.encounter.combatants == (in_fight,)
        assert (window.close(), window.banners.shown) == (True, {})
        assert Library().characters.get("skarn").state.counters == in_fight.counters


def test_a_kill_leaves_every_campaign_and_a_fight_in_just_one(home):
    rng = random.Random(7)
    for _ in range(KILLS):
        with program("refile") as process:
            lines = [process.stdout.readline()]
            time.sleep(rng.uniform(0, 0.5))
            process.kill()
            lines += process.stdout.readlines()
        shelf = Library().campaigns
        held = shelf.items()
        assert (shelf.problem, shelf.warnings) == (None, ())
        assert len(held) - max(int(line) for line in lines if line[-1] == "\n") in (0, 1)
        assert [id for id, each in held.items() if each.fights] == [str(len(held))]


def test_a_restore_that_is_killed_loses_nothing_and_the_next_finishes_it(home, monkeypatch):
    def fights():
        return sorted(FightStore().open(id)[1].fight.encounter[1].name for id in FightStore().ids())

    other, backup = home.with_name("other laptop"), home.with_name("all.encounterbackup")
    names = [f"Foe {n:04}x" for n in range(40 * KILLS)]
    with monkeypatch.context() as there:
        there.setenv("ENCOUNTER_TRACKER_HOME", str(other))
        for name in names:
            keep_fight(f"fight{name[4:8]}", Table(name))
        backup.write_bytes(encode_backup(gather(Library(), Settings(), 0)[0]))
    keep_fight("mine", Table("Mine"))
    here = fights()
    for _ in range(KILLS):
        with program("restore", backup) as process:
            while len(FightStore().ids()) <= min(len(here), len(names)):
                assert process.poll() is None
        before, here = here, fights()
        assert set(before) <= set(here) <= {"Mine", *names}
    worker_jobs.restore(backup, 0)
    assert fights() == [*names, "Mine"]


def test_a_second_copy_hands_its_file_to_the_first(home, file):
    with program("watch") as first:
        second = subprocess.run([sys.executable, "-m", "tracker", file], cwd=ROOT, timeout=60)
        assert (second.returncode, first.wait(60)) == (0, 0)
    assert recovered().origin.file == str(file)


def test_an_unexpected_error_keeps_the_work_and_names_its_log(home):
    with program("fail") as process:
        said, _ = process.communicate(timeout=60)
    assert "Your fight is safe" in said
    assert "errors.log" in said
    assert "nobody saw this coming" in (home / "errors.log").read_text(encoding="utf-8")
    assert recovered().fight.encounter[1].name == "Rat"
