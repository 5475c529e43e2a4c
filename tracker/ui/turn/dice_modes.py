"""Each side's setting for physical dice."""

from functools import partial

from PySide6.QtWidgets import QMenu

from tracker.dice.source import DiceMode
from tracker.model.base import Side
from tracker.text.labels import SIDES
from tracker.ui.actions import Action
from tracker.ui.shell import Shell

_MENU = "Encounter/Dice"
_MODES: dict[DiceMode, str] = {
    "roll": "roll everything",
    "d20": "type the d20 only",
    "all": "type every die",
}


def dice_mode_actions(shell: Shell) -> list[Action]:
    controller = shell.controller

    def choose(side: Side, mode: DiceMode) -> None:
        controller.change_settings(dice_modes=controller.settings.dice_modes | {side: mode})

    def is_chosen(side: Side, mode: DiceMode) -> bool:
        return controller.settings.dice_modes.get(side, "roll") == mode

    return [
        Action(
            f"dice_{side}_{mode}",
            f"{name}: {text}",
            _MENU,
            partial(choose, side, mode),
            group,
            checked=partial(is_chosen, side, mode),
        )
        for group, (side, name) in enumerate(SIDES.items(), 50)
        for mode, text in _MODES.items()
    ]


def fill_dice_modes(shell: Shell, menu: QMenu) -> None:
    shell.table.fill(menu, _MENU)
