"""The chance of each amount of damage from one attack."""

from tracker.analysis.odds import Odds
from tracker.text.sums import percent
from tracker.ui.balance.histogram import Histogram


class DamageChart(Histogram):
    def __init__(self) -> None:
        super().__init__("Chance of each amount of damage", lambda span: f"{span} damage")

    def show_odds(self, odds: Odds, hp_to_down: int) -> None:
        # A column for misses would dwarf the rest, so they get a caption.
        dealt = {amount: chance for amount, chance in odds.damage.items() if amount}
        captions = (
            f"No damage: {percent(odds.damage.get(0, 0))}",
            f"Down at {hp_to_down} or more: {percent(odds.down)}" if hp_to_down else "",
        )
        self.show_chances(dealt, captions, hp_to_down or None)
