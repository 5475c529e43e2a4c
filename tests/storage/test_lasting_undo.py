"""The undo history comes back from a journal, and takes the fight through the same states."""

import random
from contextlib import suppress

import pytest
from msgspec.structs import replace

from tests.fights import Table, creature, effect_with
from tracker.commands import combat, effects, health, roster, table, turns
from tracker.document import Document
from tracker.errors import TrackerError
from tracker.model.events import AttackChoice
from tracker.storage.fights import journal
from tracker.storage.fights.journal import Journal, Origin, Snapshot
from tracker.storage.fights.steps import LASTING_STEPS


@pytest.fixture
def kept(home):
    return Journal(home / "a.journal")


def write(kept, document):
    kept.write(Snapshot("a", document.fight(), Origin(unsaved=True), 1.0, document.history))


def resumed(kept):
    snapshot = kept.read()
    return Document(snapshot.fight, snapshot.history)


def walk(document, move, most=10_000):
    states = []
    while len(states) < most and getattr(document, f"{move}_name"):
        states.append((getattr(document, move)().name, document.fight()))
    return states


def any_move(rng, document):
    one, other = (rng.choice(document.encounter.order or (1,)) for _ in range(2))
    commands = [
        turns.next_turn(),
        turns.next_turn(),
        combat.attack(one, [other], AttackChoice("Bite")),
        health.heal([one], "2d6"),
        effects.apply_effect([one], effect_with("Poisoned", attack=-1)),
        roster.add(creature("Rat")),
        roster.remove([one]),
        table.note("Rain"),
    ]
    moves = [document.undo, document.undo, document.redo, document.previous_turn]
    with suppress(TrackerError):
        rng.choice(moves)() if rng.random() < 0.35 else document.run(rng.choice(commands))


@pytest.mark.parametrize("seed", range(4))
def test_every_state_comes_back_through_restarts_and_rewriting(kept, monkeypatch, seed):
    monkeypatch.setattr(journal, "SLACK_BYTES", 5000)
    rng, document = random.Random(seed), Table("Ann", "Bob", "Cy")
    states = {0: None}
    for _ in range(250):
        any_move(rng, document)
        assert not document.history.undone or states[document.history.done] in (
            None,
            document.fight(),
        )
        states = {1: None} | states | {document.history.done: document.fight()}
        if rng.random() < 0.5:
            write(kept, document)
            if rng.random() < 0.3:
                document = resumed(kept := Journal(kept.path))
    write(kept, document)
    again = resumed(Journal(kept.path))
    for move in ("undo", "redo"):
        assert walk(again, move) == walk(document, move) != []


def test_hundreds_of_steps_last_and_each_adds_little(kept):
    fight = Table(*(f"Rat {n}" for n in range(30))).next(LASTING_STEPS + 50)
    write(kept, fight)
    size = kept.path.stat().st_size
    write(kept, fight.next())
    assert kept.path.stat().st_size - size < 4000
    states = walk(resumed(Journal(kept.path)), "undo")
    assert len(states) == LASTING_STEPS + 1 >= 200
    assert states == walk(fight, "undo", len(states))
    walk(fight, "undo", 10)
    write(kept, fight)
    assert walk(resumed(Journal(kept.path)), "redo") == walk(fight, "redo")


def test_previous_takes_yesterdays_next_back_exactly(kept):
    fight = Table("Ann", "Bob").next()
    before = fight.fight()
    fight.next(2).previous_turn()
    write(kept, fight)
    again = resumed(kept)
    again.previous_turn()
    assert again.fight() == before


def test_a_journal_cut_anywhere_has_the_history_of_its_state(kept):
    fight = Table("Ann")
    write(kept, fight)
    first = kept.path.stat().st_size
    for note in "123":
        fight.do(table.note(note))
        write(kept, fight)
    data = kept.path.read_bytes()
    for cut in range(first, len(data), 37):
        kept.path.write_bytes(data[:cut])
        again = resumed(Journal(kept.path))
        assert len(again.log) - len(Table("Ann").log) + 1 == len(walk(again, "undo"))
        assert not again.encounter.combatants


@pytest.mark.parametrize("change", ["log", "state"])
def test_a_step_that_does_not_fit_is_refused_and_changes_nothing(kept, change):
    fight = Table("Ann", "Bob").next(2)
    write(kept, fight)
    other = (
        replace(fight.fight(), log=())
        if change == "log"
        else replace(fight.fight(), encounter=replace(fight.encounter, active=None))
    )
    again = Document(other, kept.read().history)
    with pytest.raises(TrackerError, match="no longer fits"):
        again.undo()
    assert (again.fight(), again.undo_name) == (other, None)


def test_the_history_gives_way_before_the_fight_is_too_large(kept, monkeypatch):
    monkeypatch.setattr(journal, "MAX_FILE_BYTES", 70_000)
    fight = Table("Ann")
    for n in range(100):
        fight.do(table.describe_encounter("", f"{n:1000}"))
    write(kept, fight)
    again = resumed(kept)
    assert again.fight() == fight.fight()
    assert 0 < len(walk(again, "undo")) < 100
