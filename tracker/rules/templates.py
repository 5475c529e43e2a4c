"""The sheets that New Creature and quick-add start from."""

from tracker.model.attack import SimpleAttack, Weapon
from tracker.model.creature import Creature, Defence
from tracker.model.options import Preset
from tracker.model.stats import Stats

_NAME = "New creature"
NEW_CREATURE: dict[Preset, Creature] = {
    "combined": Creature(
        _NAME,
        stats=Stats(strength=2, dexterity=1, speed=2, armour=1, health=8),
        attacks=(SimpleAttack("Strike"),),
    ),
    "death_world": Creature(
        _NAME,
        stats=Stats(strength=2, speed=3, armour=2, health=10),
        attacks=(Weapon("Bite", damage_types={"piercing": 2}),),
    ),
    "worlds_awakening": Creature(
        _NAME,
        size="medium",
        stats=Stats(strength=2, dexterity=1, constitution=1),
        defence=Defence("levelled", base_hp=7),
        attacks=(SimpleAttack("Strike"),),
    ),
}


def quick_creature(name: str, hp: int, defence: int = 10, player: bool = False) -> Creature:
    """A sheet for someone who rolls for themselves: a name, HP and a defence."""
    return Creature(name, player=player, max_hp=hp, defence=Defence("fixed", physical=defence))
