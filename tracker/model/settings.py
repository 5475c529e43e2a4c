"""The GM's preferences, which outlast any encounter."""

from typing import Annotated, Literal, TypedDict

from msgspec import Meta

from tracker.dice.source import DiceMode
from tracker.model.base import FEW, Label, Side, Text, Value
from tracker.model.posting import Flavour
from tracker.model.ruleset import USUAL_RULES, Ruleset

Theme = Literal["system", "light", "dark"]
Layout = Literal["play", "prep"]
LEAST_ZOOM, MOST_ZOOM = 80, 200


class Settings(Value, frozen=True):
    theme: Theme = "system"
    zoom: Annotated[int, Meta(ge=LEAST_ZOOM, le=MOST_ZOOM)] = 100
    dice_modes: dict[Side, DiceMode] = {}
    ruleset: Ruleset | None = None
    """What a new encounter starts with; None until the GM has chosen a game."""
    rulesets: Annotated[tuple[Ruleset, ...], FEW] = ()
    """Those that the GM has named."""
    recent_files: Annotated[tuple[Text, ...], FEW] = ()
    recent_commands: Annotated[tuple[Text, ...], FEW] = ()
    party: Label = ""
    """The id of the party that the GM last chose."""
    player_window: bool = False
    """True while it is open, so that it comes back after a crash."""
    players_see_defence: bool = True
    layout: Layout = "play"
    window_states: dict[Label, Text] = {}
    """The window's geometry, and the widths of its panes."""
    post_flavour: Flavour = "xenforo"
    """For a fight that has had no post yet."""

    @property
    def rules(self) -> Ruleset:
        return self.ruleset or USUAL_RULES


class SettingsChanges(TypedDict, total=False):
    theme: Theme
    zoom: int
    dice_modes: dict[Side, DiceMode]
    ruleset: Ruleset | None
    rulesets: tuple[Ruleset, ...]
    recent_files: tuple[str, ...]
    recent_commands: tuple[str, ...]
    party: str
    player_window: bool
    players_see_defence: bool
    layout: Layout
    window_states: dict[str, str]
    post_flavour: Flavour
