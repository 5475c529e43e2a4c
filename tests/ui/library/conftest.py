import pytest

from tracker.commands import roster
from tracker.rules.templates import quick_creature


@pytest.fixture
def pane(window):
    window.table.trigger("search_library")
    return window.pane("library")


@pytest.fixture
def store(window):
    return window.services.library.store


@pytest.fixture
def party(window):
    """A saved party of two, which is in the open encounter."""
    for name in ("Scout", "Bard"):
        window.controller.run(roster.add(quick_creature(name, 20, player=True)))
    window.table.trigger("save_party")
