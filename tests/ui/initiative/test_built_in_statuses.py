import pytest

from tests.ui.editor.driving import choose
from tests.ui.playing import click_row, enter, load, named, press, trio, type_text
from tracker.commands import combat, health
from tracker.errors import TrackerError
from tracker.model.encounter import Grab
from tracker.ui.initiative.status_card import StatusCard


@pytest.fixture
def fight(window):
    """Stalker, with id 1, is up."""
    load(window, trio())
    press("N")
    return window


def card_for(window, name):
    click_row(window, name)
    press("S")
    return window.findChild(StatusCard)


def test_grabbed_is_a_grab_by_whoever_is_up(fight):
    card_for(fight, "Crab")
    enter("grab")
    assert fight.controller.encounter.grabs == (Grab(1, 2, "Bite"),)
    assert named(fight, "Crab").effects == ()


def test_whoever_is_up_needs_a_holder_to_be_chosen(fight):
    card = card_for(fight, "Stalker")
    enter("Grabbed")
    assert card.problem.text() == "Choose who holds it."
    choose(fight, "By whom", "By Scout")
    card.confirm()
    assert fight.controller.encounter.grabs == (Grab(3, 1, "Unarmed"),)


def test_wounded_wounds(fight):
    card = card_for(fight, "Crab")
    type_text("wounded")
    assert not card.duration.isVisible() and not card.holder.isVisible()
    enter()
    assert (named(fight, "Crab").wounded, named(fight, "Crab").effects) == (True, ())


@pytest.mark.parametrize(("name", "advice"), [("Grabbing", "Add Grabbed"), ("down", "Set the HP")])
def test_the_others_say_how(fight, name, advice):
    card = card_for(fight, "Crab")
    enter(name)
    assert advice in card.problem.text()
    assert named(fight, "Crab").effects == ()


def test_each_working_melee_attack_holds_one(fight):
    apply = fight.controller.apply
    apply(health.break_attack(2, "Pincer"))
    apply(combat.take_hold(2, [1, 3]))
    assert fight.controller.encounter.grabs == (Grab(2, 1, "Tail"), Grab(2, 3, "Unarmed"))
    for holder, held, reason in [
        (2, [1], "Crab is already holding Stalker"),
        (3, [1, 2], "Scout has no attack free to hold Crab"),
        (1, [1], "two combatants"),
    ]:
        with pytest.raises(TrackerError, match=reason):
            apply(combat.take_hold(holder, held))
