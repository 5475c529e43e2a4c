import shutil
from pathlib import Path
from zipfile import ZipFile

import pytest
from msgspec.structs import replace

from tests.fights import Table, creature
from tracker.commands import table
from tracker.errors import TrackerError
from tracker.model.creature import Portrait
from tracker.model.library import Campaign
from tracker.model.ruleset import USUAL_RULES
from tracker.model.settings import Settings
from tracker.storage import writing
from tracker.storage.everything.archive import read_backup, write_backup
from tracker.storage.everything.restoring import Restoring, restored_settings
from tracker.storage.everything.user_data import gather
from tracker.storage.folders import data_folder
from tracker.storage.formats.encounter_file import write_encounter
from tracker.storage.formats.packs import starter_bestiary
from tracker.storage.formats.settings_file import load_settings, save_settings
from tracker.storage.library import campaigns
from tracker.storage.library.characters import set_owner
from tracker.storage.library.parties import all_members, change_members
from tracker.storage.library.store import Library
from tracker.storage.pictures import keep_picture
from tracker.storage.recovery import backups
from tracker.storage.recovery.copies import Recovery
from tracker.storage.recovery.journal import Journal, Origin, Snapshot

RELEASED = Path(__file__).parents[1] / "data" / "version-1" / "data-folder"
MARSH_RULES = replace(USUAL_RULES, name="Marsh", grab_penalty=-1)


def pause(id, name, *notes):
    fight = Table("Skarn", "Moss").next()
    fight.do(table.describe_encounter(name, ""))
    for each in notes:
        fight.do(table.note(each))
    snapshot = Snapshot(id, fight.fight(), Origin(unsaved=True), 1_700_000_000.5)
    Recovery(data_folder()).journal(id).write(snapshot)


def change_settings(**changes):
    save_settings(replace(load_settings()[0], **changes))


@pytest.fixture
def backup(home, tmp_path):
    """Of a folder that the first release wrote, which has been used since."""
    shutil.copytree(RELEASED, home)
    library, (edited, deleted, *_) = Library(), starter_bestiary().values()
    library.add(creature("Mire hag", portrait=Portrait(picture=keep_picture(b"a picture"))))
    library.edit(edited, replace(edited.creature, notes="Mine now"))
    library.delete([deleted.id])
    pause("marsh", "The marsh")
    set_owner(library, next(iter(all_members(library))), "A player")
    campaign = Campaign("salt", "Salt marsh", party=next(iter(library.parties.items())))
    campaigns.put_in_order(library, "", replace(campaign, rules=MARSH_RULES), ["marsh"])
    campaigns.archive(library, "", ["marsh"], True)
    change_settings(theme="dark", rulesets=(MARSH_RULES,), post_flavour="phpbb", recent_files=())
    return back_up(tmp_path / "all.encounterbackup")


@pytest.fixture
def move(monkeypatch, tmp_path):
    return lambda: monkeypatch.setenv("ENCOUNTER_TRACKER_HOME", str(tmp_path / "other laptop"))


def back_up(path):
    write_backup(path, gather(Library(), load_settings()[0], 0)[0])
    return path


def plan(path):
    return Restoring(read_backup(path)[0], Library(), load_settings()[0])


def restore(path, preferences=False):
    restoring = plan(path)
    restoring.run()
    theirs = read_backup(path)[0].settings
    change_settings(**restored_settings(load_settings()[0], theirs, preferences))
    return restoring


def fates(restoring):
    return {e.fate for kind in (restoring.arrivals | restoring.files).values() for e in kind}


def on_disk(*folders):
    paths = (p for name in folders or [""] for p in (data_folder() / name).rglob("[!.]*"))
    return {str(p.relative_to(data_folder())): p.read_bytes() for p in paths if p.is_file()}


def fights():
    return {
        k.path.stem: (k.title, Journal(k.path).read()) for k in Recovery(data_folder()).paused()
    }


def as_the_program_reads_it():
    played = {
        id: (
            title,
            replace(s.fight.encounter, name=""),
            s.fight.log,
            s.fight.began_from,
            int(s.time),
        )
        for id, (title, s) in fights().items()
    }
    settings = replace(load_settings()[0], window_states={}, layout="play", player_window=False)
    shelves = [dict(shelf.items()) for shelf in Library().all_shelves]
    return played, shelves, settings, on_disk("pictures", "backups", "originals")


def test_a_whole_data_folder_moves_through_one_file(backup, move):
    before = played, shelves, _, files = as_the_program_reads_it()
    assert len(played) == 3
    assert all(shelves)
    assert {Path(name).parts[0] for name in files} == {"pictures", "backups", "originals"}
    move()
    restoring = restore(backup, preferences=True)
    assert restoring.is_fresh
    assert fates(restoring) == {"new"}
    assert as_the_program_reads_it() == before


def test_the_preview_changes_nothing_nor_does_restoring_what_is_here(backup):
    before = on_disk()
    assert fates(plan(backup)) == {"here"}
    restore(backup)
    assert on_disk() == before


def test_what_has_changed_since_is_kept_beside_the_backups_and_only_once(backup):
    library, old = Library(), fights()["marsh"][1].fight
    hag, saved = library.find("Mire hag"), all_members(library)
    library.edit(hag, replace(hag.creature, notes="Newer"))
    change_members(library, "", saved, lambda each: replace(each, xp=each.xp + 5))
    pause("marsh", "The marsh", "Played on")
    change_settings(theme="light", rulesets=(replace(MARSH_RULES, grab_penalty=-2),))
    played, shelves, _, files = as_the_program_reads_it()

    restore(backup)
    after = now_played, now_shelves, settings, now_files = as_the_program_reads_it()
    for was, now in zip(
        [played, files, *shelves[:-1]], [now_played, now_files, *now_shelves[:-1]], strict=True
    ):
        assert {key: now[key] for key in was} == was
    both = ("marsh", *now_played.keys() - played.keys())
    assert now_shelves[-1] == {"salt": replace(shelves[-1]["salt"], fights=both, archived=both)}
    assert dict(fights().values())["The marsh (2)"].fight.log == old.log
    assert Library().find("Mire hag (2)").creature.notes == hag.creature.notes
    assert len(all_members(Library())) == 2 * len(saved)
    assert [(r.name, r.grab_penalty) for r in settings.rulesets] == [
        ("Marsh", -2),
        ("Marsh (2)", -1),
    ]
    assert settings.theme == "light"
    assert fates(restore(backup)) == {"here"}
    assert as_the_program_reads_it() == after


def test_a_used_laptop_keeps_its_namesakes_starters_and_usual_rules(backup, move):
    move()
    Library().add(creature("Mire hag", notes="Another"))
    change_settings(ruleset=replace(MARSH_RULES, name="Only here"))
    assert not restore(backup, preferences=True).is_fresh
    assert Library().find("Mire hag").creature.notes == "Another"
    assert Library().find("Mire hag (2)").creature.portrait.picture
    assert starter_bestiary().keys() <= Library().creatures.items().keys()
    assert any(b"Only here" in data for data in on_disk("originals").values())


def test_a_fight_that_is_only_in_a_recent_file_comes_too(tmp_path, move):
    write_encounter(file := tmp_path / "weir.encounter", Table("Skarn").fight())
    change_settings(recent_files=(str(file), str(tmp_path / "gone.encounter")))
    path = back_up(tmp_path / "b")
    assert fates(plan(path)) == {"here"}
    move()
    restore(path)
    ((title, snapshot),) = fights().values()
    assert (title, snapshot.origin) == ("weir", Origin(unsaved=True))


def test_earlier_versions_never_push_out_those_that_are_here(backup, move, monkeypatch):
    move()
    monkeypatch.setattr(backups, "MAX_BACKUPS", 2)
    writing.write_safely(data_folder() / "backups" / "1-mine-saved.journal", b"mine")
    assert [each.fate for each in restore(backup).files["Earlier versions"]] == ["no_room", "new"]
    assert len(on_disk("backups")) == 2


@pytest.mark.parametrize("writes", range(0, 14, 2))
def test_a_restore_that_is_cut_short_is_finished_by_another(backup, move, monkeypatch, writes):
    before, write, left = as_the_program_reads_it(), writing._write, iter(range(writes))

    def write_or_die(*arguments):
        if next(left, None) is None:
            raise KeyboardInterrupt
        write(*arguments)

    move()
    with monkeypatch.context() as patch:
        patch.setattr(writing, "_write", write_or_die)
        with pytest.raises(KeyboardInterrupt):
            restore(backup, preferences=True)
    restore(backup, preferences=True)
    assert as_the_program_reads_it() == before


def test_what_cannot_be_read_is_carried_as_it_is_and_never_written_over(backup, home):
    (home / "recovery" / "marsh.journal").write_bytes(b"from the future")
    everything, warnings = gather(Library(), Settings(), 0)
    assert warnings == ["marsh.journal could not be read, so it goes in as it is."]
    assert b"from the future" in everything.files["originals"].values()
    restore(backup)
    assert (home / "recovery" / "marsh.journal").read_bytes() == b"from the future"
    assert "The marsh" in dict(fights().values())
    (home / "parties.json").write_text("{")
    with pytest.raises(TrackerError, match="put right first"):
        plan(backup)


def rewritten(path, **changes):
    with ZipFile(path) as archive:
        members = {name: archive.read(name) for name in archive.namelist()} | changes
    with ZipFile(path, "w") as archive:
        for name, data in members.items():
            if data is not None:
                archive.writestr(name, data)
    return path


def test_a_backup_that_is_not_whole_is_refused(backup):
    whole = backup.read_bytes()
    for data in (b"", b"{}", whole[: len(whole) // 2], whole[:99] + b"\0" * 40 + whole[139:]):
        backup.write_bytes(data)
        with pytest.raises(TrackerError, match="damaged or cut off"):
            read_backup(backup)
    backup.write_bytes(whole)
    with pytest.raises(TrackerError, match="lacks fights/marsh"):
        read_backup(rewritten(backup, **{"fights/marsh.encounter": None}))
    with pytest.raises(TrackerError, match="Update the program"):
        read_backup(rewritten(backup, **{"contents.json": '{"format": "backup", "version": 99}'}))


def test_a_name_in_a_backup_never_leads_out_of_its_folder(backup, move, tmp_path):
    move()
    rewritten(backup, **{"pictures/../../stray": "x", "stray": "x"})
    assert len(read_backup(backup)[1]) == 2
    restore(backup)
    assert not list(tmp_path.rglob("stray"))
