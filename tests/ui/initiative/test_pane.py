import pytest
from PySide6.QtCore import QMimeData, QPointF, Qt
from PySide6.QtGui import QDropEvent

from tests.ui.playing import (
    CRAB,
    SCOUT,
    STALKER,
    choose,
    click,
    click_row,
    enter,
    fight_of,
    load,
    named,
    press,
    status,
    trio,
    type_text,
)
from tracker.commands import roster
from tracker.model.attack import CustomAttack
from tracker.model.encounter import Combatant
from tracker.ui.initiative.add_card import AddCard
from tracker.ui.initiative.role_dialog import RoleDialog


@pytest.fixture
def fight(window):
    return load(window, trio())


def order(window):
    return [each.name for each in window.controller.encounter.in_order()]


def test_the_model_is_sound_through_changes(fight, qtmodeltester):
    model = fight.pane("initiative").view.order
    qtmodeltester.check(model)
    fight.controller.run(roster.add(CRAB, 2))
    fight.controller.run(roster.remove([1]))
    assert [model.index(row).data() for row in range(model.rowCount())] == order(fight)


def test_rows_follow_damage_grabs_and_renaming(fight):
    model = fight.pane("initiative").view.order
    press("N", "G")
    enter("15 1")
    fight.controller.run(roster.rename(1, "Hunter"))
    (row,) = model.rows_at(1)
    assert (row.hp, [chip.text for chip in row.chips]) == (39, ["grabbed by Hunter"])


def test_quick_add_numbers_several(window):
    press("Ctrl+Shift+A")
    type_text("Goblin\t7\t12\t\t\t3")
    press("Return")
    assert order(window) == ["Goblin 1", "Goblin 2", "Goblin 3"]
    goblin = named(window, "Goblin 2")
    assert (goblin.hp, goblin.creature.defence.physical, goblin.side) == (7, 12, "foes")


def test_quick_add_can_give_a_player_an_attack(window):
    press("Ctrl+Shift+A")
    type_text("Ayla\t24\t14\tp\t3\t\t+5\t1d8+")
    press("Return")
    assert order(window) == []
    enter("3")
    ayla = named(window, "Ayla")
    assert (ayla.side, ayla.creature.level) == ("party", 3)
    assert ayla.creature.attacks == (CustomAttack("Strike", bonus=5, damage="1d8+3"),)


def test_a_bad_quick_add_loses_nothing(window):
    press("Ctrl+Shift+A")
    enter("Goblin\tlots")
    card = window.findChild(AddCard)
    assert card.problem.text() == "“lots” is not a whole number."
    assert (card.name.text(), order(window)) == ("Goblin", [])
    press("Backspace")
    assert card.problem.isHidden()


def test_damage_healing_and_temporary_hp_reach_everyone_selected(fight):
    click_row(fight, "Crab")
    click_row(fight, "Scout", Qt.KeyboardModifier.ControlModifier)
    press("D")
    enter("9")
    press("H")
    enter("2")
    fight.table.trigger("temp_hp")
    enter("4")
    assert [(c.hp, c.temp_hp) for c in fight.controller.encounter.combatants] == [
        (40, 0),
        (33, 4),
        (14, 4),
    ]


def test_initiatives_are_typed_one_after_another(window):
    load(window, fight_of(Combatant(STALKER), Combatant(CRAB), Combatant(SCOUT)))
    press("I")
    for initiative in ("-2", "0", "7"):
        enter(initiative)
    assert order(window) == ["Scout", "Crab", "Stalker"]


def test_a_refused_name_stays_to_be_corrected(fight):
    press("F2")
    enter("crab")
    assert "already called Crab" in status(fight)
    enter(" King")
    assert order(fight)[0] == "crab King"


def test_closing_keeps_a_half_typed_name(fight):
    press("F2")
    type_text("Hunter")
    fight.close()
    assert order(fight)[0] == "Hunter"


def test_dragging_and_keys_reorder(fight):
    view = fight.pane("initiative").view
    click_row(fight, "Scout")
    mime = QMimeData()
    drop = QDropEvent(
        QPointF(50, 2),
        Qt.DropAction.MoveAction,
        mime,
        Qt.MouseButton.LeftButton,
        Qt.KeyboardModifier.NoModifier,
    )
    view.dropEvent(drop)
    assert order(fight) == ["Scout", "Stalker", "Crab"]
    press("Alt+Down")
    assert order(fight) == ["Stalker", "Scout", "Crab"]


def test_statuses_are_added_cleared_and_reminded_of(fight):
    press("N")
    click_row(fight, "Crab")
    press("S")
    enter("bleed")
    assert [each.name for each in named(fight, "Crab").effects] == ["Bleeding"]
    press("N")
    assert "Crab takes 1 damage from Bleeding." in status(fight)
    choose(fight.pane("initiative").status_button.menu(), "Clear Bleeding")
    assert named(fight, "Crab").effects == ()


def test_an_injury_by_hand_and_its_repair(fight):
    fight.table.trigger("dice_foes_all")
    click_row(fight, "Crab")
    fight.table.trigger("injure")
    enter("92")
    assert (named(fight, "Crab").hp, len(named(fight, "Crab").broken)) == (36, 1)
    choose(fight.pane("initiative").status_button.menu(), "Repair")
    assert named(fight, "Crab").broken == ()


def test_removal_asks_nothing_and_offers_undo(fight):
    click_row(fight, "Crab")
    press("Del")
    assert (order(fight), status(fight)) == (["Stalker", "Scout"], "Remove Crab")
    click(fight.status.button)
    assert order(fight) == ["Stalker", "Crab", "Scout"]


def test_a_tooltip_explains_the_numbers_and_keeps_markup_as_text(fight):
    fight.controller.run(roster.rename(2, "Ogre <small>"))
    tip = fight.pane("initiative").view.order.index(1).data(Qt.ItemDataRole.ToolTipRole)
    assert "Ogre &lt;small&gt;" in tip
    assert "DC 19 = speed 4 + armour 5 + health 10" in tip


def test_quick_add_knows_the_library_and_rescaling_agrees_with_it(window):
    press("Ctrl+Shift+A")
    enter("old lockjaw\t\t\t\t6")
    enter("old lockjaw\t\t\t\t3")
    first, second = window.controller.encounter.combatants
    assert (first.hp, second.hp) == (162, 81)
    window.table.trigger("role")
    dialog = window.findChild(RoleDialog)
    dialog.level.set_value(6)
    dialog.confirm_button.click()
    assert window.controller.encounter[second.id].creature.attacks == first.creature.attacks
    assert window.controller.encounter[second.id].hp == 162
