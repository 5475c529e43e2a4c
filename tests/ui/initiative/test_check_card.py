import pytest

from tests.fights import Table, creature
from tracker.model.encounter import Combatant
from tracker.ui.initiative.small_cards import CheckCard


@pytest.fixture
def card(window):
    ann = Combatant(creature("Ann", dexterity=3), side="party")
    window.controller.replace_fight(Table(ann).fight())
    window.table.trigger("check")
    return window.findChild(CheckCard)


def rolled(window, card, dice):
    card.show()
    card.needed.setText("dex 12")
    card.dice.setText(dice)
    card.confirm()
    return [each.total for each in window.controller.document.log]


def test_a_modifier_counts(window, card):
    assert rolled(window, card, "10 +2") == [15]


def test_a_stated_total_is_never_rolled_over(window, card):
    assert rolled(window, card, "=18") == []
    assert "Leave out the =" in card.problem.text()


def test_a_side_that_states_its_totals_is_asked_for_them(window, card):
    card.dismiss()
    window.controller.change_settings(dice_modes={"party": "total"})
    assert rolled(window, card, "25") == [25]
    assert card.dice.placeholderText() == "totals"
