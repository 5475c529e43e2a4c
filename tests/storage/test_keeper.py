"""Saved characters and the fights that they are in, with no window."""

import pytest

from tests.fights import creature
from tracker.commands import ending, health, roster, table, turns
from tracker.commands.library import bring_party, enlist, update_members
from tracker.document import Document
from tracker.storage.formats.encounter_file import decode_encounter, encode_encounter
from tracker.storage.library import parties
from tracker.storage.library.keeper import PartyKeeper
from tracker.storage.library.store import Library


class Sitting:
    """One run of the program with one fight open."""

    def __init__(self, stored=None):
        self.library = Library()
        self.document = Document(stored and decode_encounter(stored).fight)
        self.keeper = PartyKeeper(self.library, self.document)

    def run(self, *commands):
        for command in commands:
            self.keeper.follow(self.document.run(command))
        return self

    def stored(self):
        return encode_encounter(self.document.fight())

    def quit(self):
        self.keeper.carry()
        return self.stored()


def warden():
    (member,) = parties.all_members(Library()).values()
    return member


def new_fight():
    foe = roster.add(creature("Rat"))
    return Sitting().run(bring_party("Ferrymen", [warden()]), foe, turns.start())


@pytest.fixture(autouse=True)
def party():
    sitting = Sitting().run(roster.add(creature("Warden", player=True)))
    sitting.run(
        enlist(parties.join(sitting.library, None, sitting.document.encounter.combatants)[1])
    )


@pytest.fixture
def reopened():
    first = new_fight().run(health.damage([1], 9)).quit()
    assert warden().hp == 41
    new_fight().run(health.heal([1], 5), ending.end_combat())
    assert warden().hp == 46
    return Sitting(first)


def test_an_older_fight_never_sets_the_party_back(reopened):
    assert [each.hp for each in reopened.keeper.disputed.values()] == [46]
    reopened.run(table.note("Rain"), health.damage([1], 1), ending.end_combat()).quit()
    assert warden().hp == 46


def test_the_gm_keeps_the_saved_party(reopened):
    reopened.run(update_members([*reopened.keeper.disputed.values()]), health.damage([1], 1)).quit()
    assert (warden().hp, reopened.keeper.disputed) == (45, {})


def test_undo_after_a_restart_does_not_set_the_saved_party_back(reopened):
    reopened.run(update_members([*reopened.keeper.disputed.values()])).quit()
    later = Sitting()
    later.document = Document(reopened.document.fight(), reopened.document.history)
    later.keeper = PartyKeeper(later.library, later.document)
    later.keeper.follow(later.document.undo())
    later.quit()
    assert (warden().hp, len(later.keeper.disputed)) == (46, 1)


def test_the_gm_keeps_this_fights(reopened):
    reopened.keeper.keep_this_fights()
    assert (warden().hp, reopened.keeper.disputed) == (41, {})


def test_two_running_fights_do_not_overwrite_each_other():
    one, other = new_fight(), new_fight()
    one.run(health.damage([1], 9)).quit()
    other.run(health.damage([1], 2)).quit()
    assert (warden().hp, len(other.keeper.disputed)) == (41, 1)


def test_a_wound_reaches_the_party_after_a_crash():
    recovered = new_fight().run(health.damage([1], 9)).stored()
    assert warden().hp == 50
    Sitting(recovered).quit()
    assert warden().hp == 41


def test_undoing_the_end_takes_the_wounds_back_out_of_the_party():
    sitting = new_fight().run(health.damage([1], 9), ending.end_combat())
    sitting.keeper.follow(sitting.document.undo())
    assert warden().hp == 50


def test_undoing_add_the_party_does_not_set_the_saved_party_back():
    waiting = Sitting().run(bring_party("Ferrymen", [warden()])).quit()
    new_fight().run(health.damage([1], 9), ending.end_combat())
    later = Sitting(waiting).run(bring_party("Ferrymen", [warden()]))
    later.keeper.follow(later.document.undo())
    assert (warden().hp, len(later.keeper.disputed)) == (41, 1)
