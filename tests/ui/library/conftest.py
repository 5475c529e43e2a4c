import pytest


@pytest.fixture
def pane(window):
    window.table.trigger("search_library")
    return window.pane("library")


@pytest.fixture
def store(window):
    return window.services.library.store
