"""No form cuts its words or loses a control, on a laptop at 100%, 125% and 150%."""

import importlib
import pkgutil
import sys

import pytest
from PySide6.QtCore import QRect, Qt
from PySide6.QtGui import QFont, QFontDatabase, QScreen
from PySide6.QtWidgets import QTabBar, QWidget

import tracker.ui
from tests.ui.every_form import WAYS, settle, stage, walk
from tests.ui.form_faults import faults_in
from tracker.model.ruleset import PRESETS
from tracker.ui import theme
from tracker.ui.editor.form_dialog import FormDialog
from tracker.ui.initiative.add_card import AddCard
from tracker.ui.widgets.buttons import button
from tracker.ui.widgets.card import Card
from tracker.ui.widgets.dialog import Dialog
from tracker.ui.widgets.fields import ChoiceField, check_box
from tracker.ui.widgets.layouts import scrolling
from tracker.ui.widgets.text import ElidedLabel, label

TITLE_BAR = 30
SCREENS = ((1366, 768), (1093, 614), (911, 512))
FONTS = ("DejaVu Sans", "Noto Sans", "Liberation Sans")
BY_GAME = {"Editor in Prep": WAYS["Editor in Prep"], AddCard: WAYS[AddCard]}
LONG = "Words that need much more room"


@pytest.fixture
def use_font(qapp, monkeypatch):
    def use(family):
        assert QFontDatabase.hasFamily(family), f"Install {family}, as scripts/dev.py test does."
        monkeypatch.setattr(theme, "_system_font", lambda: QFont(family, 10))
        theme._applied = None

    yield use
    monkeypatch.undo()
    theme._applied = None
    theme.apply_theme("light", 100)


@pytest.mark.skipif(sys.platform != "linux", reason="The three fonts are Linux packages.")
@pytest.mark.parametrize("font", FONTS)
@pytest.mark.parametrize("size", SCREENS, ids="{0[0]}x{0[1]}".format)
def test_every_form_fits(use_font, open_window, monkeypatch, size, font):
    use_font(font)
    whole = QRect(0, 0, *size)
    monkeypatch.setattr(QScreen, "availableGeometry", lambda _: whole)
    monkeypatch.setattr(QScreen, "availableSize", lambda _: whole.size())
    window, screen = open_window(), whole.adjusted(0, TITLE_BAR, 0, 0)
    window.setGeometry(screen)
    assert window.fontInfo().family() == font
    # Every form is walked under one game, and under the rest only those that differ most.
    main, faults = list(PRESETS)[(SCREENS.index(size) + FONTS.index(font)) % len(PRESETS)], {}
    for game in PRESETS:
        stage(window, game)
        for where, form in walk(window, WAYS if game == main else BY_GAME):
            for fault in faults_in(form, screen):
                faults.setdefault(fault, f"{where} ({game})")
    if faults:
        pytest.fail("\n".join(f"{where}: {fault}" for fault, where in faults.items()), False)


def _kinds_of(base):
    return {kind for each in base.__subclasses__() for kind in (each, *_kinds_of(each))}


def test_the_walk_has_every_dialog_and_card():
    for module in pkgutil.walk_packages(tracker.ui.__path__, "tracker.ui."):
        importlib.import_module(module.name)
    kinds = _kinds_of(Dialog) | _kinds_of(Card)
    ours = {each for each in kinds if each.__module__.startswith("tracker.")}
    assert ours - {FormDialog} == {key for key in WAYS if not isinstance(key, str)}


def _tabs():
    bar = QTabBar()
    bar.addTab(LONG)
    return bar


@pytest.mark.parametrize(
    ("make", "place", "fault"),
    [
        (lambda: label(LONG), (0, 0, 80, 30), "cut"),
        (lambda: label(LONG, wrap=True), (0, 0, 80, 30), "cut"),
        (lambda: ElidedLabel(LONG), (0, 0, 80, 30), "cut"),
        (lambda: button(LONG), (0, 0, 80, 30), "cut"),
        (lambda: check_box(LONG), (0, 0, 80, 30), "cut"),
        (lambda: ChoiceField("Choice", {1: LONG}), (0, 0, 80, 30), "cut"),
        (_tabs, (0, 0, 80, 40), "cut"),
        (lambda: button("Go"), (260, 0, 80, 30), "outside"),
        (lambda: scrolling(label(LONG)), (0, 0, 80, 90), "outside"),
    ],
)
def test_each_kind_of_fault_is_seen(qtbot, make, place, fault):
    form, widget, screen = QWidget(), make(), QRect(0, 0, 400, 400)
    qtbot.addWidget(form)
    form.resize(300, 100)
    widget.setParent(form)
    widget.setGeometry(0, 0, 300, 90)
    form.show()
    assert faults_in(form, screen) == []
    widget.setGeometry(*place)
    settle()
    assert {each.split()[0].rstrip(":") for each in faults_in(form, screen)} == {fault}


def test_a_window_off_the_screen_is_seen(qtbot):
    popup = QWidget(None, Qt.WindowType.Popup)
    qtbot.addWidget(popup)
    popup.setGeometry(350, 0, 100, 100)
    assert faults_in(popup, QRect(0, 0, 450, 400)) == []
    assert faults_in(popup, QRect(0, 0, 400, 400)) == ["off the screen: QWidget"]
