"""The whole program in a process of its own: killed, started twice, and gone wrong."""

import os
import random
import subprocess
import sys
import time
from contextlib import contextmanager
from pathlib import Path

from tracker.rules.consistency import made_consistent
from tracker.storage.recovery.copies import Recovery

ROOT = Path(__file__).parents[3]
KILLS = int(os.environ.get("KILLS", "4"))


@contextmanager
def program(job):
    script = Path(__file__).with_name("driven_program.py")
    environment = os.environ | {"PYTHONPATH": str(ROOT), "QT_QPA_PLATFORM": "offscreen"}
    command = [sys.executable, script, job]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, env=environment) as process:
        try:
            assert process.stdout.readline() == "ready\n"
            yield process
        finally:
            process.kill()


def recovered(home):
    recovery = Recovery(home)
    return recovery.journal(recovery.last_open()).read()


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
        fight = recovered(home).fight
        notes = [entry.detail for entry in fight.log if entry.detail.isdigit()]
        reached = int(fight.encounter.name)
        assert notes == [str(step) for step in range(1, reached + 1)]
        assert made_consistent(fight.encounter) == fight.encounter
        worst = max([worst, *(killed_at - at for step, at in done.items() if step > reached)])
        assert worst < 1
    print(f"{KILLS} kills; the oldest lost change was {worst:.2f} s old")


def test_a_second_copy_hands_its_file_to_the_first(home, file):
    with program("watch") as first:
        second = subprocess.run([sys.executable, "-m", "tracker", file], cwd=ROOT, timeout=60)
        assert (second.returncode, first.wait(60)) == (0, 0)
    assert recovered(home).origin.file == str(file)


def test_an_unexpected_error_keeps_the_work_and_names_its_log(home):
    with program("fail") as process:
        said, _ = process.communicate(timeout=60)
    assert "Your encounter is safe" in said
    assert "errors.log" in said
    assert "nobody saw this coming" in (home / "errors.log").read_text(encoding="utf-8")
    assert recovered(home).fight.encounter[1].name == "Rat"
