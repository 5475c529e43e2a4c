"""Whatever is deleted, replaced, set back or restored over can be had back."""

import shutil
import time
import tracemalloc
from zipfile import ZipFile

import pytest
from msgspec.structs import replace
from PySide6.QtWidgets import QPushButton

from tests.ui.characters.gm import player
from tests.ui.playing import click, press
from tracker import stamps
from tracker.commands import table, waves
from tracker.errors import TrackerError
from tracker.model.encounter import Combatant, Wave
from tracker.model.ruleset import USUAL_RULES
from tracker.storage import versions
from tracker.storage.library import campaigns, characters
from tracker.ui.earlier_versions import EarlierVersions
from tracker.ui.files.backups import RestoreDialog

MARSH_RULES = replace(USUAL_RULES, name="Marsh rules", grab_penalty=-1)


def bring_back(gm, name):
    gm.window.table.trigger("earlier_versions")
    dialog = EarlierVersions.the(gm.window)
    dialog.search.setText(name)
    click(dialog.confirm_button)


def test_all_that_is_deleted_comes_back_after_a_restart_and_29_days(gm, monkeypatch):
    marsh = gm.campaign("Salt marsh", MARSH_RULES)
    id = gm.fight("Ambush", "Wren", campaign=marsh, starts=False)
    gm.library.keep_rules(MARSH_RULES)
    hag = gm.library.add(player("Mire hag"))
    gm.fights.delete([gm.card(id)])
    characters.delete(gm.library, "Delete", [gm.record("Wren").id])
    gm.library.delete([hag.id])
    gm.library.forget_rules("Marsh rules")
    campaigns.dissolve(gm.library, marsh)
    later = time.time_ns() + 29 * 86_400 * 10**9
    monkeypatch.setattr(stamps, "_last", later // 1000)
    monkeypatch.setattr(versions, "MAX_BYTES", 0)
    versions.prune()
    gm.restart()
    assert (gm.titles(), gm.names(), gm.library.named_rules()) == ([], [], [])
    for name in ("Ambush", "Wren character", "Mire hag", "Marsh rules", "Salt marsh"):
        bring_back(gm, name)
    assert (gm.titles(), gm.library.named_rules()) == (["Ambush"], [MARSH_RULES])
    assert gm.library.find("Mire hag") == hag
    assert gm.fights.campaign(id).rules == MARSH_RULES
    assert [each.name for each in characters.listed(gm.library, marsh)] == ["Wren"]


def test_what_is_replaced_comes_back_and_so_does_what_replaced_it(gm):
    gm.library.keep_rules(MARSH_RULES)
    gm.library.keep_rules(newer := replace(MARSH_RULES, grab_penalty=-5))
    gm.restart()
    for expected in (MARSH_RULES, newer):
        bring_back(gm, "Marsh rules")
        assert gm.library.named_rules() == [expected]


def test_room_is_made_only_from_what_has_had_its_days(home, monkeypatch):
    old = stamps.new_stamp() - stamps.stamp_at(31 * 86_400)
    for reason in ("deleted", "original", "latest"):
        versions.keep("old", reason.encode(), reason, ".json", old)
    versions.keep("new", b"new", "deleted", ".json")
    versions.prune()
    assert len(versions.versions_of()) == 4
    monkeypatch.setattr(versions, "MAX_BYTES", 0)
    versions.prune()
    left = {(each.key, each.reason) for each in versions.versions_of()}
    assert left == {("old", "original"), ("old", "latest"), ("new", "deleted")}


def test_a_fight_of_nothing_but_waves_is_kept(gm):
    gm.do(waves.set_wave(Wave("Trolls", (Combatant(replace(player("Troll"), player=False)),))))
    id = gm.id
    gm.window.focus_turn()
    press("Ctrl+N")
    gm.restart()
    assert gm.card(id).line_up == "Troll"


@pytest.mark.parametrize(
    "pattern", ["characters/*", "recovery/*.journal", "library.json", "rulesets.json"]
)
def test_a_file_that_is_set_back_is_noticed_and_the_newer_state_kept(gm, home, pattern):
    id = gm.fight("Ford", "Wren")
    gm.library.add(player("Mire hag"))
    gm.library.keep_rules(MARSH_RULES)
    gm.session.secure()
    (file,) = home.glob(pattern)
    older = file.read_bytes()
    gm.hurt("Wren", 6)
    gm.library.add(player("Bog imp"))
    gm.library.keep_rules(replace(MARSH_RULES, name="Reef rules"))
    gm.window.close()
    file.write_bytes(older)
    gm.start()
    assert gm.library.find("Bog imp") and len(gm.library.named_rules()) == 2
    assert (gm.id, gm.hp("Wren"), gm.told()[-1]) == (id, 4, "Wren takes 6 damage.")
    gm.services.library.show_problems()
    assert any("set back" in each.accessibleName() for each in gm.window.banners.shown.values())
    assert file.read_bytes() != older


def test_so_is_the_gms_own_file(gm, tmp_path):
    gm.fight("Ford", "Wren")
    gm.services.saving.save_to(file := tmp_path / "ford.encounter")
    older = file.read_bytes()
    gm.hurt("Wren", 6)
    gm.services.saving.save_to(file)
    gm.window.close()
    file.write_bytes(older)
    gm.start()
    assert gm.here("Wren").hp == gm.hp("Wren") == 4
    assert "set back" in gm.window.banners.shown["outside"].accessibleName()


def test_a_sync_tools_conflicted_copy_of_a_character_adds_its_entries(gm, move, home, tmp_path):
    gm.fight("Ford", "Wren")
    gm.window.close()
    shutil.copytree(home, tmp_path / "laptop")
    gm.start()
    gm.hurt("Wren", 1)
    move("laptop")
    gm.fight("Inn", "Wren")
    gm.hurt("Wren", 2)
    move("home")
    (theirs,) = (tmp_path / "laptop" / "characters").iterdir()
    shutil.copy(theirs, home / "characters" / f"{theirs.stem} (conflicted copy).json")
    assert (gm.names(), gm.hp("Wren")) == (["Wren"], 7)


def test_restoring_onto_differing_data_drops_nothing_and_twice_adds_nothing(gm, move, tmp_path):
    marsh = gm.campaign("Marsh", MARSH_RULES)
    ford = gm.fight("Ford", "Wren", campaign=marsh)
    first = gm.back_up(tmp_path / "first.encounterbackup")
    move("laptop")
    gm.restore(first)
    gm.open(ford)
    gm.hurt("Wren", 1)
    inn = gm.fight("Inn", "Wren", campaign=marsh)
    gm.hurt("Wren", 2)
    theirs = replace(MARSH_RULES, grab_penalty=-9)
    gm.library.change(
        "Edit", campaigns.amending(gm.library, marsh, lambda c: replace(c, rules=theirs))
    )
    second = gm.back_up(tmp_path / "second.encounterbackup")
    move("home")
    gm.fight("Cave", "Wren", campaign=marsh)
    gm.hurt("Wren", 4)
    gm.open(ford)
    gm.session.secure()
    assert gm.restore(second) >= {"newer", "new", "added_to"}
    assert (gm.names(), gm.hp("Wren"), gm.titles()) == (["Wren"], 3, ["Cave", "Ford", "Inn"])
    assert "Wren takes 1 damage." in gm.told()
    assert gm.fights.campaign(inn).rules == MARSH_RULES
    assert [(r.name, r.grab_penalty) for r in gm.library.named_rules()] == [
        ("Marsh, as backed up", -9)
    ]
    assert gm.restore(second) == {"here"}
    gm.open(inn)
    hit = next(each for each in gm.record("Wren").history if each.fight == inn)
    gm.fights.take_back(gm.record("Wren"), hit, "Take back")
    assert gm.hp("Wren") == 5


def test_a_backup_counts_every_fight_that_is_listed(gm, choose, tmp_path):
    for n in range(4):
        gm.fight(f"Room {n}", starts=n % 2)
    choose(tmp_path / "all.encounterbackup")
    gm.window.table.trigger("back_up")
    assert gm.window.status.message.text.startswith("Backed up 4 fights")


def test_the_first_start_offers_restore(gm, move, choose, tmp_path):
    gm.fight("Ford", "Wren")
    choose(gm.back_up(tmp_path / "all.encounterbackup"))
    move("laptop")
    buttons = gm.window.findChildren(QPushButton)
    click(next(each for each in buttons if "Restore" in each.text() and each.isVisible()))
    click(gm.window.findChild(RestoreDialog).confirm_button)
    assert (gm.titles(), gm.names()) == (["Ford"], ["Wren"])


def test_many_large_fights_are_restored_one_at_a_time(gm, move, tmp_path):
    def peak(count):
        move(f"old {count}")
        gm.fight("Big")
        gm.do(*[table.note("x" * 99_000)] * 10)
        for _ in range(count - 1):
            gm.fights.duplicate(gm.id)
        path = gm.back_up(tmp_path / f"{count}.encounterbackup")
        move(f"new {count}")
        tracemalloc.start()
        gm.restore(path)
        most = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        assert len(gm.titles()) == count
        return most

    assert peak(12) < 1.5 * peak(2)


def test_a_backup_past_the_limit_is_not_called_damaged(gm, tmp_path, monkeypatch):
    monkeypatch.setattr("tracker.storage.backup.archive.MAX_UNPACKED_BYTES", 1000)
    with ZipFile(path := tmp_path / "big.encounterbackup", "w") as archive:
        archive.writestr("contents.json", "x" * 2000)
    with pytest.raises(TrackerError, match="more than the limit"):
        gm.restore(path)
