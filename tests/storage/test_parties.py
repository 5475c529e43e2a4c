import shutil
from pathlib import Path

import pytest
from msgspec.structs import replace

from tracker.commands import effects, health, roster, turns
from tracker.commands.library import bring_party, enlist, refresh_copies
from tracker.document import Document
from tracker.errors import TrackerError
from tracker.model.attack import Weapon
from tracker.model.creature import Counter, Creature
from tracker.model.effect import Effect
from tracker.model.encounter import DiceState
from tracker.model.ruleset import USUAL_RULES
from tracker.rules.injury import treated
from tracker.rules.party import members_among, rested
from tracker.rules.rescale import rescaled
from tracker.storage.formats.packs import PACK
from tracker.storage.library import parties, prepared
from tracker.storage.library.store import Library

FROZEN = Path(__file__).parents[1] / "data" / "version-1" / "library"
SCOUT = Creature("Scout", player=True, max_hp=20, attacks=(Weapon("Bow"), Weapon("Knife")))


@pytest.fixture
def library():
    return Library()


@pytest.fixture
def first(library):
    """A fight that is under way, with a saved party of one against two hounds."""
    document = Document()
    document.run(roster.add(SCOUT))
    document.run(roster.set_counter(1, Counter("Arrows", 9, 9)))
    document.run(enlist(parties.join(library, None, document.encounter.combatants)[1]))
    document.run(roster.add(library.find("Kiln Hound").copy(), 2))
    document.run(turns.start())
    return document


def the_party(library):
    (party,) = library.parties.items().values()
    return party


def maul(library, document):
    for command in (
        health.damage([1, 2], 7),
        health.break_attack(1, "Bow"),
        health.wound([1]),
        roster.set_counter(1, Counter("Arrows", 2, 9)),
        effects.apply_effect([1], Effect("Cursed")),
        effects.apply_effect([1], Effect("Dazed", duration="rounds")),
    ):
        document.run(command)
    parties.put_members(library, "Carry", members_among(document.encounter.combatants))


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


def test_the_party_carries_its_hp_and_injuries_on_without_duplicates(library, first):
    maul(library, first)
    second = Document()
    second.run(roster.add(SCOUT))
    for _ in range(2):
        second.run(bring_party("Heroes", the_party(Library()).members))
    (scout,) = second.encounter.combatants
    assert (scout.hp, scout.wounded, scout.broken, scout.initiative) == (13, True, ("Bow",), None)
    assert (scout.counters[0].value, [e.name for e in scout.effects]) == (2, ["Cursed"])


def test_adding_the_party_mid_fight_heals_nobody(library, first):
    first.run(health.damage([1], 7))
    first.run(bring_party("Heroes", the_party(library).members))
    assert [each.hp for each in first.encounter.combatants if each.member] == [13]


def test_rest_refills_and_treat_mends(library, first):
    maul(library, first)
    ids = list(parties.all_members(library))
    parties.change_members(library, "Rest", ids, lambda each: rested(each, USUAL_RULES))
    (scout,) = the_party(library).members
    assert (scout.hp, scout.counters[0].value, scout.wounded) == (20, 9, True)
    parties.change_members(library, "Treat", ids, treated)
    (scout,) = the_party(library).members
    assert (scout.wounded, scout.broken) == (False, ())


def test_a_run_leaves_the_original_alone_and_reset_brings_the_party_back(library, first):
    first.run(health.damage([2], 9))
    original = prepared.prepare(library, first.fight())
    assert original.name == "2 × Kiln Hound"
    fight = prepared.fight_from(library, original)
    prepared.record_run(library, original, fight, None)
    assert (fight.encounter.round, fight.encounter.dice, fight.log) == (0, DiceState(), ())
    maul(library, Document(fight))
    stored = Library().encounters.items()[original.id]
    assert (stored.encounter, stored.runs) == (original.encounter, 1)
    again = prepared.fight_from(library, stored).encounter
    assert [each.hp for each in again.combatants] == [13, 32, 32]
    assert prepared.fight_as_last_run(stored) == fight


def test_set_up_is_kept_and_another_party_can_take_the_first_ones_place(library, first):
    document = Document()
    document.run(bring_party("Heroes", the_party(library).members))
    document.run(roster.add(Creature("Guide", max_hp=9), side="party"))
    document.run(roster.add(Creature("Ogre", max_hp=30), hidden=True))
    document.run(health.damage([3], 10))
    saved = prepared.prepare(library, document.fight())
    other, _ = parties.join(library, None, [first.encounter[2]])
    combatants = prepared.fight_from(library, saved, other).encounter.combatants
    assert [(each.name, each.hp, each.hidden) for each in combatants] == [
        ("Guide", 9, False),
        ("Ogre", 20, True),
        ("Kiln Hound 1", 32, False),
    ]


def test_an_empty_encounter_or_party_is_refused(library):
    with pytest.raises(TrackerError, match="empty"):
        prepared.prepare(library, Document().fight())
    with pytest.raises(TrackerError, match="someone"):
        parties.join(library, None, [])


def test_a_pack_moves_everything_to_another_computer(library, first, tmp_path):
    library.add(SCOUT)
    prepared.prepare(library, first.fight())
    PACK.write(tmp_path / "all.encounterpack", library.pack())
    pack, warnings = PACK.read(tmp_path / "all.encounterpack")
    other = Library(tmp_path / "laptop")
    assert (other.add_pack(pack).added, warnings) == (3, ())
    assert Library(tmp_path / "laptop").pack() == library.pack()
    assert other.add_pack(pack).skipped == 3
    other.add_pack(pack, "keep_both")
    assert len(parties.all_members(other)) == 2


def test_files_of_version_1_open_whole(home):
    shutil.copytree(FROZEN, home)
    library = Library()
    pack, warnings = PACK.read(FROZEN / "everything.encounterpack")
    assert library.pack() == pack
    assert [warnings, *(shelf.warnings for shelf in library.shelves)] == [()] * 4
    assert (library.find("Gutter Skulk"), library.find("Scout").creature) == (None, SCOUT)
    (scout,) = the_party(library).members
    assert (scout.hp, scout.broken, scout.counters) == (13, ("Bow",), (Counter("Arrows", 2, 9),))
    (stored,) = pack.encounters
    assert (stored.runs, len(stored.encounter.combatants), stored.entered[0].hp) == (1, 3, 20)
