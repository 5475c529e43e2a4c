import shutil
from pathlib import Path

import pytest
from PySide6.QtWidgets import QFileDialog, QPushButton


@pytest.fixture
def file(tmp_path):
    typed = Path(__file__).parents[2] / "data" / "typed.encounter"
    return Path(shutil.copy(typed, tmp_path / "weir.encounter")).resolve()


@pytest.fixture
def choose(monkeypatch):
    """Say what the system's file dialogs will answer."""

    def answer(path):
        for name in ("getOpenFileName", "getSaveFileName"):
            monkeypatch.setattr(QFileDialog, name, lambda *_: (str(path), ""))

    answer("")
    return answer


@pytest.fixture
def take_offer():
    def take(window, key, name):
        buttons = window.banners.shown[key].findChildren(QPushButton)
        next(each for each in buttons if each.text() == name).click()

    return take
