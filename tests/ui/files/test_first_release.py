"""A whole data folder, as the first release left it."""

import re
import shutil
from pathlib import Path

import pytest

from tracker.exchange.log_export import export_log
from tracker.model.base import find_named
from tracker.rules.conditions import all_conditions
from tracker.storage.fights.journal import Journal
from tracker.storage.library.campaigns import Filing
from tracker.storage.versions import versions_of

FIRST = Path(__file__).parents[2] / "data" / "version-1"


@pytest.fixture
def window(home, open_window):
    shutil.copytree(FIRST / "data-folder", home)
    return open_window()


def test_the_window_opens_where_it_was_left(window):
    controller, library = window.controller, window.services.library.store
    assert (controller.encounter.name, controller.encounter.round) == ("Ambush at the ferry", 2)
    assert [each.hp for each in controller.encounter.combatants] == [24, 19, 10, 70, 7, 14]
    then = (FIRST / "data-folder-log.txt").read_text(encoding="utf-8")
    now = export_log(controller.document.fight(), "text")
    assert re.sub("Taken back from .*", "", now) == re.sub("Reverted: .*", "", then)
    mired = find_named(
        all_conditions(controller.encounter.rules, controller.settings.rules), "Mired"
    )
    assert (controller.settings.theme, len(mired.modifiers)) == ("dark", 3)
    names = {each.creature.name for each in library.entries()}
    assert "Young Lockjaw" in names
    assert "Kiln Hound" not in names
    assert (len(Filing(library).unfiled.parties), len(window.services.fights.cards())) == (1, 3)
    assert not window.banners.shown


def test_its_paused_fight_and_backups_open_and_play_on(window, home):
    backups = [each for each in versions_of() if each.reason == "restored"]
    assert len(backups) == 2
    for backup in backups:
        assert Journal(backup.path).read().fight.encounter.combatants
    for journal in sorted((FIRST / "data-folder" / "recovery").glob("*.journal")):
        then = Journal(journal).read().fight
        window.services.opening.pick_up(journal.stem)
        window.table.trigger("next")
        assert window.services.session.secure()
        now = Journal(home / "recovery" / journal.name).read().fight
        assert now.log[: len(then.log)] == then.log
        assert len(now.log) > len(then.log)
