import pytest
from msgspec.structs import replace

from tracker.commands import health, roster, turns
from tracker.commands.library import refresh_copies
from tracker.document import Document
from tracker.model.attack import Weapon
from tracker.model.creature import Counter, Creature
from tracker.model.ruleset import USUAL_RULES
from tracker.rules.rescale import rescaled
from tracker.storage.library.store import Library

SCOUT = Creature("Scout", player=True, max_hp=20, attacks=(Weapon("Bow"), Weapon("Knife")))


@pytest.fixture
def library():
    return Library()


@pytest.fixture
def first(library):
    """A fight that is under way, with a party of one against two hounds."""
    document = Document()
    document.run(roster.add(SCOUT))
    document.run(roster.set_counter(1, Counter("Arrows", 9, 9)))
    document.run(roster.add(library.find("Kiln Hound").copy(), 2))
    document.run(turns.start())
    return document


def test_wounding_or_editing_a_copy_changes_neither_the_library_nor_its_siblings(library, first):
    source, sibling = library.find("Kiln Hound"), first.encounter[3]
    first.run(health.damage([2], 5))
    first.run(roster.edit_creature(2, replace(first.encounter[2].creature, deflections={})))
    assert (first.encounter[3], Library().find("Kiln Hound")) == (sibling, source)


def test_a_copy_takes_its_sources_changes_only_on_request(library, first):
    source = library.find("Kiln Hound")
    first.run(roster.add(rescaled(source.copy(), 8, "boss", USUAL_RULES)))
    first.run(health.set_hp([4], 5))
    source = library.edit(source, replace(source.creature, notes="New"))
    assert first.encounter[4].creature.notes != "New"
    first.run(refresh_copies({4: source.copy()}))
    expected = replace(
        rescaled(source.copy(), 8, "boss", USUAL_RULES), name=first.encounter[4].name
    )
    assert (first.encounter[4].creature, first.encounter[4].hp) == (expected, 5)
