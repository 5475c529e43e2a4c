"""Journals, backups, the autosave thread and the one running copy."""

import os
import queue
import random
import threading
from contextlib import suppress

import pytest

from tracker import stamps
from tracker.commands import health, roster, table, turns
from tracker.document import Document
from tracker.errors import TrackerError
from tracker.model.creature import Creature
from tracker.model.encounter import Encounter
from tracker.model.events import Notice
from tracker.model.log import Fight, LogEntry
from tracker.storage import instance, versions
from tracker.storage.fights import autosave, journal
from tracker.storage.fights.autosave import Autosave
from tracker.storage.fights.journal import Journal, Origin, Snapshot, read_summary
from tracker.storage.fights.store import FightStore
from tracker.storage.instance import Instance
from tracker.storage.library.store import Library

RAT = Creature("Rat", max_hp=50)


def snapshot(fight, id="a"):
    return Snapshot(id, fight, Origin(unsaved=True), 1.0)


def play(steps):
    rng, document = random.Random(4), Document()
    document.run(roster.add(RAT, 3))
    for _ in range(steps):
        anyone = [rng.choice(document.encounter.order or (1,))]
        commands = [turns.start(), turns.next_turn(), health.damage(anyone, 1), table.note("Rain")]
        command = rng.choice([*commands, roster.add(RAT), roster.remove(anyone)])
        with suppress(TrackerError):
            moves = [document.undo, document.redo, document.previous_turn]
            rng.choice(moves)() if rng.random() < 0.4 else document.run(command)
        yield document.fight()


def test_a_journal_follows_play_through_undo_and_rewriting(home, monkeypatch):
    monkeypatch.setattr(journal, "SLACK_BYTES", 5000)
    written, sizes = Journal(home / "a.journal"), []
    for fight in list(play(400))[::3]:
        written.write(snapshot(fight))
        assert Journal(written.path).read() == snapshot(fight)
        sizes.append(written.path.stat().st_size)
    assert sizes != sorted(sizes)


def test_a_journal_cut_anywhere_gives_the_last_whole_state_and_carries_on(home):
    path, states = home / "a.journal", {}
    written = Journal(path)
    for fight in play(8):
        written.write(snapshot(fight))
        states[path.stat().st_size] = fight
    data = path.read_bytes()
    for cut in [*range(min(states), len(data), 23), *states, max(states) - 1]:
        path.write_bytes(data[:cut])
        resumed, expected = Journal(path), states[max(end for end in states if end <= cut)]
        assert (resumed.read().fight, resumed.damaged) == (expected, False)
        assert read_summary(path).card == snapshot(expected).card
    resumed.write(snapshot(fight))
    assert Journal(path).read().fight == fight


def test_only_what_is_new_is_written(home):
    document = Document(Fight(log=tuple(LogEntry(n, 1, (Notice("turn"),)) for n in range(20_000))))
    document.run(roster.add(RAT, 300))
    Journal(home / "a.journal").write(snapshot(document.fight()))
    resumed = Journal(home / "a.journal")
    document, before = Document(resumed.read().fight), resumed.path.read_bytes()
    document.run(health.damage([7], 1))
    resumed.write(snapshot(document.fight()))
    after = resumed.path.read_bytes()
    assert after.startswith(before)
    assert len(after) - len(before) < 4000


def test_a_state_that_could_not_be_read_back_is_not_written(home):
    written = Journal(home / "a.journal")
    written.write(snapshot(Fight(Encounter("Good"))))
    with pytest.raises(TrackerError):
        written.write(snapshot(Fight(Encounter("x" * 501))))
    assert Journal(written.path).read().fight.encounter.name == "Good"


def rounds_kept(home, moments):
    written = Journal(home / "a.journal")
    for round, reason in enumerate(moments):
        written.write(snapshot(Fight(Encounter(round=round))))
        written.keep(reason)
    return [read_summary(each.path).round for each in versions.versions_of("fight-a")]


def test_a_fight_keeps_its_set_up_and_its_latest_versions(home, monkeypatch):
    monkeypatch.setattr(versions, "MAX_ALONG_THE_WAY", 2)
    assert rounds_kept(home, ["started", *["playing"] * 5]) == [5, 4, 0]


@pytest.fixture
def saver(home):
    outcomes = queue.Queue()
    saver = Autosave(FightStore(), Library().characters, lambda outcome, _: outcomes.put(outcome))
    yield saver, outcomes
    saver.close()


def test_changes_never_wait_for_the_disk_and_are_written_together(home, saver, monkeypatch):
    (saver, _), rounds = saver, []
    stalled, free, write = threading.Event(), threading.Event(), Journal.write

    def slow(self, snapshot):
        stalled.set()
        assert free.wait(10)
        rounds.append(snapshot.fight.encounter.round)
        write(self, snapshot)

    monkeypatch.setattr(Journal, "write", slow)
    saver.submit(snapshot(Fight()))
    assert stalled.wait(10)
    for round in range(1, 50):
        saver.submit(snapshot(Fight(Encounter(round=round))))
    free.set()
    assert saver.flush()
    assert (rounds, FightStore().last_open()) == ([0, 49], "a")


def test_a_failed_autosave_is_retried_unasked(home, saver, monkeypatch):
    monkeypatch.setattr(autosave, "RETRY_SECONDS", 0.01)
    saver, outcomes = saver
    home.write_bytes(b"in the way")
    saver.submit(snapshot(Fight(Encounter("Ford"))))
    assert not saver.flush()
    assert outcomes.get(timeout=10) == "failed"
    home.unlink()
    while outcomes.get(timeout=10) != "saved":
        pass
    assert [each.name for each in FightStore().cards()] == ["Ford"]


def test_a_failing_backup_does_not_stop_autosave(home, saver):
    saver, outcomes = saver
    home.mkdir()
    (home / "versions").write_bytes(b"in the way")
    saver.submit(snapshot(Fight()), "playing")
    assert saver.flush()
    assert list(outcomes.queue) == ["saved", "backup_failed"]


def test_a_copy_that_does_not_answer_is_reported_and_a_closed_one_replaced(home, monkeypatch):
    monkeypatch.setattr(instance, "PATIENCE_SECONDS", 0.1)
    first, second = Instance(home), Instance(home)
    assert not first.hand_over(None)
    with pytest.raises(TrackerError, match="does not answer"):
        second.hand_over(home / "a.encounter")
    assert first.take_requests() == []
    first.release()
    assert not second.hand_over(None)
    second.release()


def test_a_clock_set_back_does_not_cost_the_newest_versions(home, monkeypatch):
    monkeypatch.setattr(versions, "MAX_ALONG_THE_WAY", 2)
    clock = iter(range(10**9, 0, -1000))
    monkeypatch.setattr(stamps.time, "time_ns", lambda: next(clock))
    assert rounds_kept(home, ["playing"] * 5) == [4, 3]


def test_an_appended_record_is_forced_to_the_disk(home, monkeypatch):
    written, sizes = Journal(home / "a.journal"), []
    first, second = Fight(), Fight(Encounter("Later"))
    written.write(snapshot(first))
    start = written.path.read_bytes()
    monkeypatch.setattr(os, "fsync", lambda file: sizes.append(os.fstat(file).st_size))
    written.write(snapshot(second))
    assert written.path.read_bytes().startswith(start)
    assert sizes == [written.path.stat().st_size]
