"""A state machine: whatever a GM does, each character equals a list of amounts added up."""

import os
import random
from contextlib import suppress
from copy import deepcopy
from dataclasses import dataclass, field

import pytest

from tests.ui.characters.gm import full_disk, player
from tracker.commands import corrections, health, roster, turns, waves
from tracker.commands.characters import bring
from tracker.commands.ending import end_combat
from tracker.document import Document
from tracker.errors import TrackerError
from tracker.model.log import Override
from tracker.model.ruleset import USUAL_RULES
from tracker.storage.formats.encounter_file import read_encounter, write_encounter
from tracker.storage.library import characters
from tracker.storage.library.campaigns import UNFILED
from tracker.storage.library.store import Library

NAMES = ("Ann", "Bo", "Cy")
SEEDS, MOVES = int(os.environ.get("SEEDS", "4")), 110


@dataclass
class PlainFight:
    states: list = field(default_factory=lambda: [{}])
    """After each undo step: its own entries, by their places in the history."""
    at: int = 0

    @property
    def own(self):
        return self.states[self.at]

    def without_undo(self):
        return PlainFight([self.own])


@dataclass
class Plain:
    history: list = field(default_factory=list)
    """Each is who, what and how much; None once it is taken back."""
    fights: dict = field(default_factory=dict)
    deleted: set = field(default_factory=set)

    def state(self, name):
        hp, most, wounded = 30, 30, False
        for who, what, amount in filter(None, self.history):
            if who != name:
                continue
            if what == "evolve":
                hp, most = hp and max(1, amount - (most - hp)), amount
            elif what == "wound":
                wounded = True
            else:
                wanted = {"damage": hp - amount, "heal": hp + amount, "set": amount, "rest": most}
                hp = max(0, min(wanted[what], most))
        return hp, most, wounded

    def follow(self, old, new):
        for place in old | new:
            if old.get(place) != new.get(place):
                self.history[place] = new.get(place)

    def step(self, id, changes=()):
        fight = self.fights[id]
        old, new = fight.own, fight.own | dict(changes)
        fight.states[fight.at + 1 :] = [new]
        fight.at += 1
        self.follow(old, new)

    def new_place(self):
        self.history.append(None)
        return len(self.history) - 1


def as_plain(state):
    return state.hp, state.creature.max_hp, state.wounded


class Evenings:
    def __init__(self, gm, move, folder, seed):
        self.gm, self.move, self.folder, self.rng = gm, move, folder, random.Random(seed)
        self.plain, self.stamps, self.versions, self.backups, self.files = Plain(), {}, [], [], 0
        self.ids = {
            name: characters.create(gm.library, player(name, 30), UNFILED, USUAL_RULES)
            for name in NAMES
        }
        self.new_fight()

    @property
    def fight(self):
        return self.plain.fights[self.gm.id]

    def path(self, suffix):
        self.files += 1
        return self.folder / f"file{self.files}{suffix}"

    def step(self, command, changes=()):
        document = self.gm.controller.document
        before = document.history
        with suppress(TrackerError):
            self.gm.do(command)
        if document.history is not before:
            self.plain.step(self.gm.id, changes)
        return document.history is not before

    def someone_here(self):
        here = [each for each in self.gm.controller.encounter.combatants if each.member]
        return self.rng.choice(here) if here else None

    def new_fight(self):
        self.gm.fight(f"Fight {len(self.plain.fights)}", starts=False)
        self.plain.fights[self.gm.id] = PlainFight()
        for _ in range(2):
            self.join()

    def join(self):
        name = self.rng.choice(NAMES)
        self.step(bring(name, [self.gm.library.characters.get(self.ids[name])]))

    def leave(self):
        if one := self.someone_here():
            self.step(self.rng.choice([roster.remove([one.id]), roster.hold_back([one.id])]))

    def come_back(self):
        for wave in self.gm.controller.encounter.waves[:1]:
            self.step(waves.call_wave(wave.name))

    def play(self):
        if (one := self.someone_here()) is None:
            return
        what, amount = (
            self.rng.choice(["damage", "damage", "heal", "set", "wound"]),
            self.rng.randint(1, 14),
        )
        if (what == "set" and one.hp == amount) or (what == "wound" and one.wounded):
            return
        make = {"damage": health.damage, "heal": health.heal, "set": health.set_hp}
        command = health.wound([one.id]) if what == "wound" else make[what]([one.id], amount)
        place = self.plain.new_place()
        if self.step(command, {place: (one.name, what, amount)}):
            log = self.gm.controller.document.at_last_step().log
            self.stamps[place] = log[-1].stamp

    def next(self):
        self.step(turns.next_turn())

    def end(self):
        self.step(end_combat())

    def travel(self, by):
        fight = self.fight
        if 0 <= fight.at + by < len(fight.states):
            (self.gm.controller.undo_step if by < 0 else self.gm.controller.redo_step)()
            old, fight.at = fight.own, fight.at + by
            self.plain.follow(old, fight.own)

    def undo(self):
        self.travel(-1)

    def redo(self):
        self.travel(1)

    def correct(self):
        """An entry that a duplicate has inherited changes nobody."""
        log = self.gm.controller.document.log
        entries = [e for e in log if e.stands and e.declared and hasattr(e.declared, "parts")]
        if not entries:
            return
        entry, amount = self.rng.choice(entries), self.rng.choice([None, 2, 9])
        place = next((at for at in self.fight.own if self.stamps[at] == entry.stamp), None)
        if amount is None:
            wanted, new = corrections.Correction(entry.id, take_back=True), None
        else:
            wanted = corrections.Correction(
                entry.id, overrides=(Override(amount=amount, healing=amount),)
            )
            new = place is not None and (*self.fight.own[place][:2], amount)
        self.step(corrections.correct(wanted), {} if place is None else {place: new})

    def take_back_on_the_page(self):
        fights = self.plain.fights
        own = [
            (id, at)
            for id, f in fights.items()
            for at, e in f.own.items()
            if e and e == self.plain.history[at]
        ]
        if own:
            id, place = self.rng.choice(own)
            character = self.gm.library.characters.get(self.ids[self.plain.history[place][0]])
            entry = next(each for each in character.history if each.id == self.stamps[place])
            self.gm.fights.take_back(character, entry, "Take back")
            self.plain.step(id, {place: None})

    def reopen(self):
        self.gm.open(self.rng.choice(list(self.plain.fights)))

    def duplicate(self):
        self.plain.fights[id := self.gm.fights.duplicate(self.gm.id)] = PlainFight()
        if self.rng.random() < 0.6:
            self.gm.open(id)
            self.correct()

    def run_again(self):
        self.gm.fights.run_again(self.gm.id)
        self.plain.fights[self.gm.id] = PlainFight()

    def keep_a_version(self):
        self.gm.session.secure()
        path = self.gm.session.store.journal(self.gm.id).path
        (copy := self.path(".journal")).write_bytes(path.read_bytes())
        self.versions.append((self.gm.id, copy, deepcopy(self.fight)))

    def look_back(self):
        if not (there := [each for each in self.versions if each[0] in self.plain.fights]):
            return
        (id, path, then), gm, back = self.rng.choice(there), self.gm, self.gm.id
        gm.opening.look_at(id, path)
        self.check()
        if self.rng.random() < 0.5:
            gm.open(back)
            return
        gm.opening.go_on_from(gm.session.latest, "Go on")
        self.plain.follow(self.plain.fights[id].own, then.own)
        self.plain.fights[id] = deepcopy(then)

    def rest(self):
        self.between_fights("rest", 0)

    def evolve(self):
        self.between_fights("evolve", self.rng.choice([20, 25, 35, 40]))

    def between_fights(self, what, amount):
        name, library = self.rng.choice(NAMES), self.gm.library
        if name in self.plain.deleted:
            return

        def work():
            self.gm.rest(name) if what == "rest" else self.gm.evolve(name, max_hp=amount)

        last = library.history[-1] if library.history else None
        if self.rng.random() < 0.3:
            self.gm.session.secure()
            with full_disk(), suppress(TrackerError):
                work()
            self.check()
        work()
        if library.history and library.history[-1] is not last:
            self.plain.history.append((name, what, amount))
            if self.rng.random() < 0.25:
                self.gm.controller.undo()
                self.plain.history[-1] = None

    def delete_a_fight(self):
        others = [id for id in self.plain.fights if id != self.gm.id]
        if others:
            self.gm.fights.delete([self.gm.card(id := self.rng.choice(others))])
            if self.rng.random() < 0.3:
                self.gm.controller.undo()
            else:
                del self.plain.fights[id]

    def delete_a_character(self):
        name = self.rng.choice(NAMES)
        if name in self.plain.deleted:
            characters.bring_back(self.gm.library, self.ids[name])
        else:
            characters.delete(self.gm.library, "Delete", [self.ids[name]])
        self.plain.deleted ^= {name}

    def play_on_a_full_disk(self):
        self.gm.session.secure()
        with full_disk():
            self.play()
            self.gm.session.autosave.flush()
            self.check()

    def play_elsewhere(self):
        """As `run --save` does."""
        gm, one = self.gm, self.someone_here()
        if one is None:
            return
        id, file = gm.id, self.path(".encounter")
        gm.services.saving.save_to(file)
        gm.opening.new()
        document = Document(read_encounter(file).fight)
        document.run(health.damage([one.id], 3))
        write_encounter(file, document.fight())
        gm.opening.open_file(file)
        self.stamps[place := self.plain.new_place()] = document.log[-1].stamp
        self.plain.step(id, {place: (one.name, "damage", 3)})
        self.plain.fights[id] = self.plain.fights[id].without_undo()

    def back_up(self):
        self.backups.append((self.gm.back_up(self.path(".encounterbackup")), deepcopy(self.plain)))

    def restore(self):
        """An older backup only brings back what was deleted."""
        if self.backups:
            path, then = self.rng.choice(self.backups)
            self.gm.restore(path)
            assert self.gm.restore(path) <= {"here"}
            self.plain.fights = {
                id: f.without_undo() for id, f in then.fights.items()
            } | self.plain.fights
            self.plain.deleted &= then.deleted

    def change_computers(self):
        path, id = self.gm.back_up(self.path(".encounterbackup")), self.gm.id
        self.move(f"laptop{self.files}")
        self.gm.restore(path)
        self.plain.fights = {id: f.without_undo() for id, f in self.plain.fights.items()}
        self.gm.open(id)

    def restart(self):
        self.gm.restart()
        self.check(Library())

    def check(self, library=None):
        library, encounter = library or self.gm.library, self.gm.controller.encounter
        for name, id in self.ids.items():
            character = library.characters.get(id)
            assert as_plain(character.state) == self.plain.state(name)
            assert character.deleted == (name in self.plain.deleted)
        if not (encounter.finished or self.gm.session.is_earlier):
            for each in encounter.combatants:
                assert not each.member or as_plain(each) == self.plain.state(each.name)


WEIGHTS = {
    "play": 26,
    "next": 6,
    "end": 4,
    "undo": 8,
    "redo": 4,
    "correct": 9,
    "reopen": 10,
    "join": 3,
    "leave": 2,
    "come_back": 2,
    "new_fight": 2,
    "duplicate": 2,
    "run_again": 1,
    "keep_a_version": 3,
    "look_back": 4,
    "rest": 3,
    "evolve": 3,
    "take_back_on_the_page": 3,
    "delete_a_fight": 1,
    "delete_a_character": 1,
    "play_on_a_full_disk": 2,
    "play_elsewhere": 2,
    "back_up": 2,
    "restore": 2,
    "change_computers": 1,
    "restart": 3,
}


@pytest.mark.parametrize("seed", range(SEEDS))
def test_each_character_always_equals_a_plain_model(gm, move, tmp_path, seed):
    evenings, made = Evenings(gm, move, tmp_path, seed), []
    for name in evenings.rng.choices(list(WEIGHTS), list(WEIGHTS.values()), k=MOVES):
        made.append(name)
        try:
            getattr(evenings, name)()
            evenings.check()
        except Exception as error:
            error.add_note(" ".join(made))
            raise
    evenings.restart()
    assert {each.id for each in gm.fights.cards()} == set(evenings.plain.fights)
