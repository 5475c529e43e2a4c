import pytest

from tests.ui.characters.gm import Gm


@pytest.fixture
def gm(open_window):
    return Gm(open_window)


@pytest.fixture
def move(gm, monkeypatch, tmp_path):
    """Go to the computer of that name; "home" is the first."""

    def go(name):
        assert gm.window.close()
        monkeypatch.setenv("ENCOUNTER_TRACKER_HOME", str(tmp_path / name))
        gm.start()

    return go
