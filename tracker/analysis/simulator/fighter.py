"""One combatant's state while a fight is being played."""

from collections.abc import Sequence

from msgspec.structs import replace

from tracker.analysis.simulator.forms import Forms
from tracker.analysis.simulator.moves import Move
from tracker.model.encounter import Combatant, Grab
from tracker.rules.initiative import takes_turn
from tracker.rules.offence import ready_from
from tracker.rules.sides import faction_of
from tracker.rules.upkeep import after_using


class Fighter:
    def __init__(
        self, start: Combatant, forms: Forms, grabs: Sequence[Grab], waits: bool = False
    ) -> None:
        self.start, self.id, self.waits = start, start.id, waits
        self.kind = forms.kind_of(start.creature)
        self.max_hp = self.kind.max_hp
        self.first_round = max(
            1 + (not takes_turn(replace(start, hp=1), 1, forms.rules)), start.mobbed_round + 1
        )
        self.faction = faction_of(start)
        self.fights = self.faction != "neutral"
        self.recovers = any(a.recharge for a in start.creature.abilities) or any(
            c.refills for c in start.counters
        )
        self.hp_lowers_defence = forms.rules.dc_health == "current"
        self.allies: list[Fighter] = []
        """Its whole faction, itself first."""
        self.enemies: list[Fighter] = []
        """Those still standing."""
        self._forms = forms
        self._first_form = forms.form_of(self.kind, start, start.effects, grabs)
        self._abilities = [(move, move.ability) for move in self.kind.moves if move.ability]
        self.ready: dict[Move, float] = {}
        self.take_stock(start)
        self._first_ready = self.ready
        self.reset()

    def reset(self) -> None:
        self.body = start = self.start
        """Current in all but its HP and effects."""
        self.is_present = not self.waits
        self.hp = 0 if self.waits else start.hp
        self.temp_hp = start.temp_hp
        self.effects = start.effects
        self.went_down = not start.hp
        self.cast_in_round = -1
        """When it last gave up its attack for an effect."""
        self.ready = self._first_ready
        self.form = form = self._first_form
        self.guard = form.stance.at(self.hp) if self.hp_lowers_defence else form.stance
        """The stance that attacks on it meet."""

    def reform(self, grabs: Sequence[Grab]) -> None:
        """Call after its injuries, effects or grabs change."""
        self.form = form = self._forms.form_of(self.kind, self.body, self.effects, grabs)
        self.guard = form.stance.at(self.hp) if self.hp_lowers_defence else form.stance

    def take_stock(self, body: Combatant) -> None:
        """Call when its uses, counters or recharges change."""
        self.body = body
        self.ready = {move: ready_from(body, each) for move, each in self._abilities}
        """The round from which each ability can be used."""

    def spend(self, move: Move, round: int) -> None:
        if move.is_limited and move.ability:
            self.take_stock(after_using(self.body, move.ability, round))
