import subprocess
import sys
from pathlib import Path

import pytest
from msgspec.structs import replace

from tracker.errors import TrackerError
from tracker.model.creature import Creature
from tracker.model.library import Entry
from tracker.storage import locks
from tracker.storage.formats.packs import starter_bestiary
from tracker.storage.library import shelf
from tracker.storage.library.catalogue import Query
from tracker.storage.library.store import Library

GOBLIN = Creature("Goblin", level=2, tags=("Cave",))


def own(library=None):
    return [entry.name for entry in (library or Library()).own_entries()]


def test_a_new_library_has_the_starters_and_writes_nothing(home):
    assert len(Library().entries()) == len(starter_bestiary())
    assert not home.exists()


def test_a_creature_is_there_after_a_restart_and_its_copies_remember_it():
    entry = Library().add(replace(GOBLIN, name="  Goblin ", source="elsewhere"))
    assert Library().find(" GOBLIN") == Entry(entry.id, GOBLIN)
    assert entry.copy().source == entry.id


@pytest.mark.parametrize(
    ("choice", "levels", "said"),
    [
        ("skip", {"Goblin": 2, "Imp": 1}, "1 added, 1 skipped"),
        ("replace", {"goblin": 5, "Imp": 1}, "1 added, 1 replaced"),
        ("keep_both", {"Goblin": 2, "goblin (2)": 5, "Imp": 1}, "2 added"),
    ],
)
def test_duplicates_follow_the_choice_in_one_undo_step(choice, levels, said):
    library = Library()
    first = library.add(GOBLIN)
    assert str(library.add_all([Creature("goblin", 5), Creature("Imp")], choice)) == said
    assert {e.name: e.creature.level for e in Library().own_entries()} == levels
    assert library.find("goblin").id == first.id
    library.undo()
    assert Library().own_entries() == (first,)


def test_namesakes_in_one_import_are_all_kept_and_importing_again_adds_none():
    twins = [GOBLIN, replace(GOBLIN, level=7)]
    assert Library().add_all(twins).added == 2
    assert Library().add_all(twins, "replace").replaced == 2
    assert own() == ["Goblin", "Goblin (2)"]


def test_search_ranks_names_ignores_accents_and_filters():
    library = Library()
    library.add_all([Creature("Hobgoblin"), GOBLIN, Creature("Élan", tags=("goblin",))])

    def found(**query):
        return [entry.name for entry in library.search(Query(**query))]

    assert found(text="GOBL") == ["Goblin", "Hobgoblin", "Élan"]
    assert found(text="elan gob") == ["Élan"]
    assert found(text="gob", level=2) == found(text="gob", tag="cave") == ["Goblin"]
    assert found(game="worlds_awakening", power="boss") == ["Wyrm of the Last Winter"]
    assert found(text="gob", game="other") == []


def test_starters_can_be_edited_deleted_and_restored():
    library = Library()
    edited, deleted = library.entries()[:2]
    library.edit(edited, replace(edited.creature, level=4))
    library.delete([deleted.id])
    library = Library()
    assert library.get(deleted.id) is None
    assert library.restore_starters().added == 1
    assert (library.get(deleted.id), library.get(edited.id).creature.level) == (deleted, 4)


def test_renaming_to_a_taken_name_is_refused():
    library = Library()
    entry = library.add(GOBLIN)
    with pytest.raises(TrackerError, match="taken"):
        library.edit(entry, Creature("kiln hound"))
    assert own() == ["Goblin"]


def test_a_change_from_outside_survives_ours_and_our_undo():
    ours = Library()
    goblin = ours.add(GOBLIN)
    Library().add(Creature("Imp"))
    ours.delete([goblin.id])
    Library().add(Creature("Ogre"))
    ours.undo()
    assert own() == ["Goblin", "Imp", "Ogre"]


def test_two_edits_of_one_creature_are_both_kept():
    ours = Library()
    goblin = ours.add(GOBLIN)
    Library().edit(goblin, replace(GOBLIN, level=9))
    ours.edit(goblin, replace(GOBLIN, level=3))
    assert [entry.creature.level for entry in Library().own_entries()] == [9, 3]


def test_undo_does_not_wipe_a_later_edit():
    ours = Library()
    Library().edit(ours.add(GOBLIN), replace(GOBLIN, level=9))
    with pytest.raises(TrackerError, match="changed since"):
        ours.undo()
    assert Library().find("Goblin").creature.level == 9


def test_processes_that_add_at_once_lose_nothing():
    script = (
        "import sys; from tracker.storage.library.store import Creature, Library\n"
        "library = Library()\n"
        "for n in range(15): library.add(Creature(f'{sys.argv[1]} {n}'))"
    )
    root = Path(__file__).parents[2]
    children = [subprocess.Popen([sys.executable, "-c", script, n], cwd=root) for n in "abc"]
    assert [child.wait() for child in children] == [0, 0, 0]
    assert len(own()) == 45


def test_a_file_that_stays_locked_gives_a_message(home, monkeypatch):
    monkeypatch.setattr(locks, "PATIENCE_SECONDS", 0)
    with locks.sole_writer(home / "library.json"), pytest.raises(TrackerError, match="again"):
        Library().add(GOBLIN)


@pytest.mark.parametrize(
    "text", ["", '{"format": "library", "vers', '{"format": "library", "version": 9}']
)
def test_a_damaged_or_newer_file_is_never_overwritten(home, text):
    running = Library()
    running.add(GOBLIN)
    (home / "library.json").write_text(text, "utf-8")
    for library in (running, Library()):
        with pytest.raises(TrackerError, match=r"Nothing was saved\. library\.json"):
            library.add(Creature("Imp"))
        assert library.find("Kiln Hound")
    assert (home / "library.json").read_text("utf-8") == text


def test_a_damaged_file_is_set_aside_for_its_backup_but_a_newer_one_is_not(home):
    Library().add(GOBLIN)
    (home / "library.json").write_bytes(b"{oops")
    assert Library().creatures.recover().read_bytes() == b"{oops"
    assert own() == ["Goblin"]
    (home / "library.json").write_bytes(b'{"format": "library", "version": 9}')
    with pytest.raises(TrackerError, match="newer version"):
        Library().creatures.recover()


def test_a_failed_write_changes_nothing(monkeypatch):
    def refuse(path, data):
        raise TrackerError("The disk is full.")

    library = Library()
    monkeypatch.setattr(shelf, "write_safely", refuse)
    with pytest.raises(TrackerError, match="full"):
        library.add(GOBLIN)
    assert (own(library), list(library.history)) == ([], [])


def test_entries_typed_with_one_id_are_both_kept(home):
    home.mkdir()
    entries = '{"id": "a", "creature": {"name": "Imp"}}, {"id": "a", "creature": {"name": "Orc"}}'
    text = f'{{"format": "library", "version": 1, "creatures": [{entries}]}}'
    (home / "library.json").write_text(text, "utf-16")
    Library().add(GOBLIN)
    assert own() == ["Goblin", "Imp", "Orc"]


def test_a_missing_file_is_read_from_its_backup(home):
    Library().add(Creature("Gull"))
    (home / "library.json").unlink()
    Library().add(Creature("Tern"))
    assert Library().find("Gull") and Library().find("Tern")
