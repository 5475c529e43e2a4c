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
    last_folder: Text = ""
    """Where a fight was last opened or saved."""
    recent_commands: Annotated[tuple[Text, ...], FEW] = ()
    player_window: bool = False
    """True while it is open, so that it comes back after a crash."""
    screen_shows_defence: bool = False
    layout: Layout = "play"
    window_states: dict[Label, Text] = {}
    """The window's geometry, and the widths of its panes."""
    post_flavour: Flavour = "xenforo"
    """For a fight that has had no post yet."""
    rulesets: Annotated[tuple[Ruleset, ...], FEW] = ()
    recent_files: Annotated[tuple[Text, ...], FEW] = ()
    party: Label = ""
    """Releases 1 and 2 kept these three here. The next start moves them to where they now live."""

    @property
    def rules(self) -> Ruleset:
        return self.ruleset or USUAL_RULES


class SettingsChanges(TypedDict, total=False):
    theme: Theme
    zoom: int
    dice_modes: dict[Side, DiceMode]
    ruleset: Ruleset | None
    last_folder: str
    recent_commands: tuple[str, ...]
    player_window: bool
    screen_shows_defence: bool
    layout: Layout
    window_states: dict[str, str]
    post_flavour: Flavour
