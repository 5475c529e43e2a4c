from tests.fights import Table, creature
from tracker.analysis.simulation import Results
from tracker.model.encounter import Combatant
from tracker.ui.balance.risk_chart import RiskChart


def test_it_lists_all_who_fight_and_nobody_else(qtbot):
    table = Table(
        Combatant(creature("Ann"), side="party"),
        Combatant(creature("Wolf"), side="neutral", faction="Pack"),
        Combatant(creature("Mule"), side="neutral"),
        creature("Tide", event=True),
    )
    qtbot.addWidget(chart := RiskChart())
    chart.show_results(Results(fights=1), table.encounter)
    assert [row.name for row in chart.rows] == ["Party", "Ann", "Neutral", "Wolf"]
