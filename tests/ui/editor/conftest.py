import pytest

from tracker.commands.roster import add
from tracker.document import Document
from tracker.model.attack import Weapon
from tracker.model.creature import Creature
from tracker.model.log import Fight
from tracker.model.stats import Stats

STALKER = Creature(
    "Stalker",
    stats=Stats(strength=3, speed=4, armour=5, health=10),
    attacks=(Weapon("Fangs", damage_types={"piercing": 3}),),
)
CRAB = Creature("Crab", stats=Stats(speed=1, armour=2, health=9))


@pytest.fixture
def controller(window):
    """Stalker, which is selected, has id 1, and Crab has id 2."""
    controller = window.controller
    controller.replace_fight(Document(Fight()))
    controller.apply(add(STALKER))
    controller.apply(add(CRAB, side="party"))
    controller.replace_fight(Document(controller.document.fight()))
    controller.select([1])
    return controller


@pytest.fixture
def pane(window, controller):
    return window.show_pane("creature", object)


@pytest.fixture
def sheet(controller):
    return lambda id=1: controller.encounter[id].creature
