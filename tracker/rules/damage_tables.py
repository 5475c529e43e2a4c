"""The damage of simple attacks. The tables follow no formula."""

from tracker.dice.notation import Dice, parse_dice
from tracker.model.attack import SimpleAttack
from tracker.model.creature import Power

_COLUMNS = ("ranged", "melee", "magical")
# A row per level: the three standard columns, then the three boss columns.
_ROWS = (
    ("1d8-3", "1d6-2", "1d4-1", "1d8-2", "1d6-1", "1d4"),
    ("1d8-1", "1d6", "1d4+1", "1d8", "1d6+1", "1d4+2"),
    ("1d8+1", "1d6+2", "2d4+1", "1d8+2", "1d6+3", "2d4+2"),
    ("1d8+3", "2d6+1", "2d4+3", "1d8+5", "2d6+3", "2d4+5"),
    ("1d8+5", "2d6+3", "2d4+5", "1d8+7", "2d6+5", "2d4+7"),
    ("2d8+3", "2d6+5", "3d4+4", "2d8+6", "2d6+8", "3d4+7"),
    ("2d8+5", "3d6+4", "3d4+7", "2d8+8", "3d6+7", "3d4+10"),
    ("2d8+8", "3d6+7", "3d4+10", "2d8+11", "3d6+10", "3d4+13"),
    ("2d8+11", "3d6+10", "4d4+10", "2d8+14", "3d6+13", "4d4+13"),
    ("3d8+10", "3d6+13", "4d4+13", "3d8+12", "3d6+15", "4d4+15"),
)


def table_damage(attack: SimpleAttack, level: int, power: Power) -> Dice:
    """The table's dice, without the attack's damage bonus."""
    boss_offset = 3 if power in ("boss", "mini_boss") else 0
    return parse_dice(_ROWS[level - 1][_COLUMNS.index(attack.type) + boss_offset])
