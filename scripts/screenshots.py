"""Photograph real windows for the manual.

python scripts/dev.py python -m scripts.screenshots
"""

import os
import tempfile
from pathlib import Path

from msgspec.structs import replace
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QDialog, QWidget

from tracker.commands import combat, effects, order, roster, turns
from tracker.dice.source import Hand
from tracker.model.base import find_named
from tracker.model.encounter import DiceState
from tracker.model.events import AttackChoice
from tracker.model.log import Fight
from tracker.model.ruleset import USUAL_RULES
from tracker.storage.formats.encounter_file import sample_fight
from tracker.ui.app import Window, application, build_window
from tracker.ui.balance.pane import BalancePane
from tracker.ui.players.window import PlayerWindow
from tracker.ui.rules.dialog import RulesDialog

IMAGES = Path(__file__).resolve().parent.parent / "docs" / "images"


def photograph(window: QWidget, name: str) -> None:
    QTest.qWait(600)
    if not window.grab().save(str(IMAGES / f"{name}.png")):
        raise SystemExit(f"{name}.png could not be written.")


def play_a_round(shell: Window) -> None:
    controller = shell.controller
    ids = {each.name: each.id for each in controller.encounter.combatants}
    for name, initiative in zip(ids, (15, 19, 8, 13, 17, 17, 6, 6), strict=True):
        controller.apply(order.set_initiative([ids[name]], initiative))
    for actor, target, choice, dice in (
        ("Tracker", "Reed Lurker 1", AttackChoice("Short Bow"), (16, 6, 31)),
        ("Reed Lurker 1", "Warden", AttackChoice("Reed Dart"), (4,)),
        ("Reed Lurker 2", "Stormcaller", AttackChoice("Reed Dart"), (15, 5, 20)),
        ("Warden", "Old Lockjaw", AttackChoice("Boarding axe"), (15, 62)),
        ("Old Lockjaw", "Warden", AttackChoice("Jaws"), (17, 93)),
    ):
        controller.apply(turns.next_turn())
        if actor == "Reed Lurker 1" and (
            bleeding := find_named(USUAL_RULES.conditions, "Bleeding")
        ):
            controller.apply(effects.apply_effect([ids[actor]], bleeding))
        controller.apply(combat.attack(ids[actor], [ids[target]], choice), Hand(dice))


def main() -> None:
    IMAGES.mkdir(exist_ok=True)
    with tempfile.TemporaryDirectory() as home:
        os.environ["ENCOUNTER_TRACKER_HOME"] = home
        application()
        shell = build_window()
        shell.controller.change_settings(theme="dark")
        shell.resize(1366, 738)
        shell.showNormal()
        sample = replace(sample_fight("combined").encounter, dice=DiceState(1))
        shell.services.opening.open_fight(Fight(sample))
        QTest.qWait(300)
        shell.focus_turn()
        play_a_round(shell)
        photograph(shell, "play")

        shell.table.trigger("players")
        (players,) = [w for w in QApplication.topLevelWidgets() if isinstance(w, PlayerWindow)]
        players.resize(1024, 576)
        photograph(players, "players")
        players.close()

        shell.controller.change_settings(theme="light")
        shell.services.opening.open_fight(Fight(sample))
        shell.controller.apply(roster.add(sample.combatants[-1].creature, 2))
        balance = shell.show_pane("balance", BalancePane)
        QTest.qWait(1000)
        while balance.runner.job.busy:
            QTest.qWait(200)
        photograph(shell, "prep")

        for preset in ("d20", "worlds_awakening", "death_world"):
            shell.services.opening.open_fight(sample_fight(preset))
            shell.controller.apply(turns.start())
        for action, name in (("fights", "fights"), ("house_rules", "rules")):
            shell.table.trigger(action)
            (dialog,) = [each for each in shell.findChildren(QDialog) if each.isVisible()]
            if isinstance(dialog, RulesDialog):
                dialog.parts.setCurrentItem(
                    dialog.parts.findItems("Injury chart", Qt.MatchFlag.MatchExactly)[0]
                )
            photograph(dialog, name)
            dialog.close()
        shell.close()


if __name__ == "__main__":
    main()
