"""Each side's setting for physical dice."""

from functools import partial

from tracker.dice.source import DiceMode
from tracker.model.base import Side
from tracker.text.labels import SIDES
from tracker.ui.shell.window import Shell

DICE_MENU = "Encounter/Dice"
_MODES: dict[DiceMode, str] = {
    "roll": "roll everything",
    "d20": "type the d20 only",
    "all": "type every die",
    "total": "state their totals",
}


def add_dice_modes(shell: Shell) -> None:
    controller = shell.controller

    def choose(side: Side, mode: DiceMode) -> None:
        controller.change_settings(dice_modes=controller.settings.dice_modes | {side: mode})

    def is_chosen(side: Side, mode: DiceMode) -> bool:
        return controller.settings.dice_modes.get(side, "roll") == mode

    for group, (side, name) in enumerate(SIDES.items(), 50):
        for mode, text in _MODES.items():
            add, chosen = shell.table.section(DICE_MENU, group), partial(is_chosen, side, mode)
            add(
                f"dice_{side}_{mode}",
                f"{name}: {text}",
                partial(choose, side, mode),
                checked=chosen,
            )
