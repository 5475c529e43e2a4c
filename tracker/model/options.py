"""House rules, and the presets that set them."""

from typing import Literal

from tracker.model.base import Amount, Value
from tracker.model.effect import Effect

Preset = Literal["combined", "death_world", "worlds_awakening"]
BuiltInStatus = Literal["grabbing", "grabbed", "wounded"]


class Options(Value, frozen=True, omit_defaults=False):
    """Written in full: an option that a file leaves out comes from its preset, not from here."""

    preset: Preset = "combined"
    injuries: Literal["every_hit", "nat20_only", "off"] = "every_hit"
    injury_threshold: Amount = 1
    nat20_miss_injures: bool = True
    ranged_stats: Literal["omit", "subtract"] = "omit"
    dc_health: Literal["maximum", "current"] = "maximum"
    grab_damage: bool = True
    simple_damage: Literal["table", "margin"] = "table"
    criticals: Literal["off", "max_dice", "plus_half"] = "off"
    initiative: Literal["d20", "static"] = "d20"
    stacking: Literal["add", "newest"] = "add"
    reactions: bool = False
    group_initiative: bool = False
    status_effects: dict[BuiltInStatus, Effect] = {}


PRESETS: dict[Preset, Options] = {
    "combined": Options(),
    "death_world": Options(preset="death_world"),
    "worlds_awakening": Options(
        preset="worlds_awakening",
        injuries="off",
        criticals="max_dice",
        initiative="static",
        stacking="newest",
        reactions=True,
    ),
}
