from PySide6.QtTest import QTest

from tests.fights import Table
from tracker.commands import health
from tracker.ui.correcting.dialog import CorrectDialog


def test_00_corrects_an_injury_roll_to_100_as_it_does_in_the_die_field(window):
    table = Table("Rat")
    table.do(health.injure([1]), 5)
    window.services.opening.open_fight(table.fight())
    dialog = CorrectDialog(window, window.controller, window.controller.document.log[-1])
    (die,) = dialog.fields.dice.values()
    die.selectAll()
    QTest.keyClicks(die, "00")
    dialog.confirm_button.click()
    assert window.controller.encounter[1].wounded
