"""An evening has more than one fight."""

import pytest

from tests.ui.playing import CRAB, click, composer, enter, load, press
from tracker.commands import roster
from tracker.model.ruleset import PRESETS
from tracker.storage.formats.encounter_file import sample_fight


@pytest.mark.parametrize("preset", PRESETS)
def test_the_next_fight_has_its_attack_panel(window, qtbot, preset):
    controller = load(window, sample_fight(preset)).controller
    said = []
    controller.said.connect(said.append)
    press("F8")
    enter("1")
    press("Ctrl+Shift+E")
    click(window.pane("ending").next)
    assert {each.side for each in controller.encounter.combatants} == {"party"}
    controller.run(roster.add(CRAB))
    window.table.trigger("next")
    qtbot.wait(1)
    panel = composer(window)
    assert controller.encounter.round == 1
    assert all(each.isVisible() for each in (panel.die, panel.strip.go, panel.banner))
    assert [each.text for each in said if each.tone == "danger"] == []
