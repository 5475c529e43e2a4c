import multiprocessing
import subprocess
import sys
from pathlib import Path

import pytest

from tests.analysis.cast import fight, foe, hero, sheet, simulated
from tracker.analysis.simulation import Scenario, added, simulation_jobs
from tracker.errors import TrackerError
from tracker.workers import Workers

EVEN = fight(hero(sheet("Ann")), foe(sheet("Orc")))
PARENT = """
import sys, time
sys.path.insert(0, {root!r})
from tracker.analysis.simulation import play_batches
from tracker.workers import Workers

def job():
    yield "PySide6" in sys.modules
    time.sleep(60)

if __name__ == "__main__":
    import PySide6.QtCore
    results = Workers([job], 1).results()
    print(next(results), flush=True)
    time.sleep(60)
"""


def test_workers_give_what_one_process_gives_and_then_leave():
    jobs = simulation_jobs(Scenario(EVEN), 450, 1, 3)
    assert added(Workers(jobs, 2).results()) == simulated(EVEN, 450)
    assert not multiprocessing.active_children()


def test_a_refusal_comes_back_in_its_own_words():
    huge = fight(hero(sheet("Ann", damage="900d900")), foe(sheet("Orc")))
    with pytest.raises(TrackerError, match="900d900 is too large"):
        list(Workers(simulation_jobs(Scenario(huge), 200, 1, 1), 1).results())
    assert not multiprocessing.active_children()


def test_a_worker_that_dies_is_reported():
    workers = Workers(simulation_jobs(Scenario(EVEN), 10**7, 1, 1), 1)
    (worker,) = multiprocessing.active_children()
    worker.kill()
    with pytest.raises(TrackerError, match="stopped before it had finished"):
        list(workers.results())


def test_a_busy_worker_has_no_qt_and_dies_when_its_parent_is_killed(tmp_path):
    script = tmp_path / "parent.py"
    script.write_text(PARENT.format(root=str(Path(__file__).parents[2])), "utf-8")
    with subprocess.Popen([sys.executable, script], stdout=subprocess.PIPE, text=True) as parent:
        has_qt = parent.stdout.readline().strip()
        parent.kill()
        # The worker shares this output, which stays open for as long as it lives.
        parent.communicate(timeout=20)
    assert has_qt == "False"
