"""Correcting any entry gives the fight that playing from the start would have given.

Random play and random corrections take turns. Each correction is held against a plain model of
the log, and against a second table that plays the changed moves from the start and never corrects.
"""

from collections import Counter
from random import Random
from typing import get_args

import pytest
from msgspec.structs import replace

from tests.commands.plain_model import PlainModel, summary
from tests.commands.random_fights import any_attack, any_move, opening
from tracker.changes.applying import _APPLY
from tracker.commands import combat, health
from tracker.commands.corrections import Correction, correct, why_fixed
from tracker.commands.entry_parts import parts_of
from tracker.dice.source import TESTS, SeededDice
from tracker.document import Document
from tracker.model import changes
from tracker.model.declarations import Triggered
from tracker.model.encounter import DiceState
from tracker.model.events import Attacked, HpChanged, Injured, Notice, Rolled
from tracker.model.log import Override, events_of
from tracker.model.ruleset import PRESETS
from tracker.storage.formats.encounter_file import decode_encounter, encode_encounter
from tracker.text.narration import sentence

SEEDS, MOVES = 4, 70


def announced(entry):
    """What the table was told of it, without what that came to."""
    found = []
    for each in entry.changes:
        match each:
            case Attacked() | Injured():
                kinds = [injury.kind for injury in each.harm.injuries]
                found.append((each.target.id, getattr(each, "hit", True), each.harm.damage, kinds))
            case HpChanged():
                found.append((each.target.id, each.kind, each.amount, each.cause))
            case Rolled():
                found.append((each.kind, each.total))
            case changes.Joins():
                found.append([one.id for one in each.combatants])
            case Notice():
                pass
            case _:
                found.append(each)
    return found


def is_within(some, every):
    rest = iter(every)
    return all(each in rest for each in some)


def changed_dice(old, new):
    """The log has a pair of d20s as kept and dropped, not as first and second: both are typed."""
    pairs = {key[:2] for key in (*old, *new) if key[2] and key[1] in TESTS}
    return {k: roll.total for k, roll in new.items() if roll != old.get(k) or k[:2] in pairs}


def state_of(document):
    return replace(document.encounter, dice=DiceState(), last_id=0)


def story(document):
    return [sentence(each) for each in events_of(document.log)]


class Machine:
    def __init__(self, game, seed):
        self.draw, self.start, self.counts = Random(f"{game} {seed}"), opening(game), Counter()
        self.table = Document(self.start)
        self.moves = []
        """Each that stands, with the ids of its entries and its dice."""

    def play(self):
        move = any_move(self.draw, self.table.encounter)
        if (played := move.play(self.table)) and played[0]:
            self.moves.append((move, [each.id for each in played[0]], played[1]))
        self.check_the_model()

    def check_the_model(self):
        model = PlainModel(self.start.encounter, self.table.log)
        assert summary(self.table.encounter) == model.summary()
        assert not model.acted_while_down

    def second_thought(self, entry, move, dice):
        """A changed move or None, and the same said as a correction, still without its dice."""
        draw, plain, given = self.draw, Correction(entry.id), move.arguments
        parts, kind = parts_of(entry), draw.choice(["back", "die", "choice", "target", "amount"])
        if kind == "die" and dice and entry.declared:
            return move.but({draw.choice(sorted(dice)): draw.random()}), plain
        actor = self.table.encounter.get(given.get("actor"))
        if kind == "choice" and actor:
            choice = any_attack(draw, actor.creature)
            return move.but(choice=choice), replace(plain, choice=choice)
        key = "targets" if move.command is combat.attack else "ids"
        is_simple = len(parts) == 1 and len(given.get(key, ())) == 1 and entry.declared
        if kind == "target" and is_simple and not getattr(given.get("choice"), "routine", False):
            target = draw.choice(self.start.encounter.combatants).id
            was = next(iter(entry.overrides), Override())
            return move.but(**{key: [target]}), replace(
                plain, overrides=(replace(was, target=target),)
            )
        if kind == "amount" and is_simple and move.command in (health.damage, health.heal):
            amount, was = draw.randint(1, 30), next(iter(entry.overrides), Override())
            field = "amount" if move.command is health.damage else "healing"
            new = (replace(was, **{field: amount}),)
            return move.but(amount=amount), replace(plain, overrides=new)
        return None, replace(plain, take_back=True)

    def from_the_start(self, place, instead):
        """The second table, and what came of each move there."""
        other, moves = Document(self.start), [each[0] for each in self.moves]
        moves[place] = instead
        return other, [(move, move and move.play(other)) for move in moves]

    def correct(self):
        table, log = self.table, {each.id: each for each in self.table.log}
        if not (open_to_it := [each for each in table.log if not why_fixed(each)]):
            return
        summonses = [each for each in open_to_it if each.replaced.absent]
        groups = (open_to_it[-4:], open_to_it[-15:], open_to_it, summonses or open_to_it)
        entry = self.draw.choice(self.draw.choice(groups))
        place = next(at for at, (_, ids, _) in enumerate(self.moves) if entry.id in ids)
        move, ids, dice = self.moves[place]
        if ids != [entry.id]:
            # A tick has no move of its own to leave out, so only the model can judge.
            table.run(correct(Correction(entry.id, take_back=True)))
            self.check_the_model()
            table.undo()
            return
        instead, correction = self.second_thought(entry, move, dice)
        if instead and not any(isinstance(each, changes.WaveArrives) for each in entry.changes):
            instead.last_id = table.encounter.last_id
        other, results = self.from_the_start(place, instead)
        if instead and not results[place][1]:
            return
        if instead:
            correction = replace(correction, dice=changed_dice(dice, results[place][1][1]))
        before = table.fight()
        table.run(correct(correction))
        self.counts["corrections"] += 1
        self.check_the_model()
        for each in table.log:
            if each.id > entry.id and each.stands and each.id in log:
                assert is_within(announced(each), announced(log[each.id]))
        if self.went_as_announced(place, results, log):
            self.counts["played again"] += 1
            assert state_of(table) == state_of(other)
            assert story(table) == story(other)
            self.moves = [
                (move, ids, played[1])
                for (move, played), (_, ids, _) in zip(results, self.moves, strict=True)
                if played
            ]
        else:
            table.undo()
            assert table.fight() == before

    def went_as_announced(self, place, results, log):
        """False if a later roll met other numbers there, or a turn or a tick came newly."""
        later = zip(results[place + 1 :], self.moves[place + 1 :], strict=True)
        for (move, played), (_, ids, _) in later:
            then = [log[id] for id in ids if log[id].stands]
            targets = {each.target.id for entry in then for each in entry.attacks}
            if not played and targets - set(move.arguments.get("targets", targets)):
                return False  # A routine had gone on to others.
            now = [announced(each) for each in played[0]] if played else []
            if played and not is_within(now, map(announced, then)):
                return False
            lost = [each for each in then if announced(each) not in now]
            if played and not all(isinstance(each.declared, Triggered) for each in lost):
                return False
        return True


@pytest.mark.parametrize("game", PRESETS)
def test_a_corrected_fight_is_the_fight_played_from_the_start(game, monkeypatch):
    monkeypatch.setattr(SeededDice, "draw", lambda self, names: min(names))
    counts = Counter()
    for seed in range(SEEDS):
        machine = Machine(game, seed)
        for _ in range(MOVES):
            machine.play()
            if machine.draw.random() < 0.4:
                machine.correct()
        fight = machine.table.fight()
        assert decode_encounter(encode_encounter(fight)).fight == fight
        counts += machine.counts
    assert counts["played again"] > counts["corrections"] * 0.7 > 10 * SEEDS


def test_every_kind_of_change_can_be_applied():
    assert set(get_args(changes.Change)) == set(_APPLY)
