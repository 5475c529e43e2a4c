"""The sheets that New Creature and quick-add start from."""

from tracker.model.creature import Creature, Defence


def quick_creature(name: str, hp: int, defence: int = 10, player: bool = False) -> Creature:
    """A sheet for someone who rolls for themselves: a name, HP and a defence."""
    return Creature(name, player=player, max_hp=hp, defence=Defence("fixed", physical=defence))
