import pytest

from tracker.analysis.odds import Odds
from tracker.ui.balance.damage_chart import DamageChart
from tracker.ui.balance.histogram import columns_for


@pytest.mark.parametrize("split_at", [0, 7, 333, 10**6])
def test_columns_are_few_lose_nothing_and_never_straddle_the_split(split_at):
    chances = dict.fromkeys(range(3, 1003), 0.000999) | {4000: 0.001}
    columns = columns_for(chances, split_at)
    assert len(columns) <= 41
    assert sum(each.chance for each in columns) == pytest.approx(1)
    assert not any(each.lowest < split_at <= each.highest for each in columns)


def test_a_thin_tail_shares_the_last_column():
    assert [each.span for each in columns_for({1: 0.5, 2: 0.499, 90: 0.001})] == ["1", "2+"]


@pytest.mark.parametrize(
    ("odds", "told"),
    [
        (Odds(0, 0, 0, {0: 1}), "No damage: 100%. Down at 3 or more: 0%"),
        (
            Odds(0.5, 1.25, 0.25, {0: 0.5, 2: 0.25, 3: 0.25}),
            "No damage: 50%. Down at 3 or more: 25%. 2 damage: 25%. 3 damage: 25%",
        ),
    ],
)
def test_the_damage_chart_can_be_read_without_seeing_it(qtbot, odds, told):
    chart = DamageChart()
    qtbot.addWidget(chart)
    chart.show_odds(odds, 3)
    assert not chart.grab().isNull()
    assert chart.accessibleDescription() == told
