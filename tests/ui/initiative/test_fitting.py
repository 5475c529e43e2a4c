import pytest
from PySide6.QtGui import QFontMetrics

from tracker.ui.initiative.fitting import fitted
from tracker.ui.theme import scaled
from tracker.ui.widgets.text import elided


@pytest.fixture
def fonts(qapp):
    return [QFontMetrics(scaled(qapp.font(), size, True)) for size in (1.2, 0.9)]


def test_a_name_takes_the_maximums_room_and_then_shrinks_before_it_is_cut(fonts):
    name = "Elder Marsh Wyrm"
    large, small = (each.horizontalAdvance(name) for each in fonts)
    assert fitted(name, fonts, large + 30, 30) == (name, 0, True)
    assert fitted(name, fonts, large, 30) == (name, 0, False)
    assert fitted(name, fonts, small, 30) == (name, 1, False)
    cut = fitted(name, fonts, small - 1, 30).text
    assert (cut[:11], cut[-1]) == ("Elder Marsh", "…")


@pytest.mark.parametrize("figure", ["12", "2/3"])
def test_a_closing_figure_is_never_cut(fonts, figure):
    room = fonts[0].horizontalAdvance(f"Bridge Tro… {figure}")
    cut = elided(f"Bridge Troll of the North {figure}", fonts[0], room)
    assert (cut[:6], cut.partition("…")[2]) == ("Bridge", f" {figure}")
