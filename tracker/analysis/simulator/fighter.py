"""A combatant during a simulated fight. Unlike the model, it changes in place."""

from collections.abc import Sequence
from math import inf

from msgspec.structs import replace

from tracker.analysis.simulator.forms import Forms
from tracker.analysis.simulator.moves import Move
from tracker.model.encounter import Combatant, Grab
from tracker.rules.initiative import takes_turn
from tracker.rules.offence import ready_round, uses_left
from tracker.rules.profile import Profile
from tracker.rules.sides import OPPOSED


class Fighter:
    def __init__(self, start: Combatant, forms: Forms, grabs: Sequence[Grab]) -> None:
        self.start = start
        self.id = start.id
        self.kind = forms.kind_of(start.creature)
        self.max_hp = self.kind.max_hp
        self.first_round = 1 if takes_turn(replace(start, hp=1), 1, forms.rules) else 2
        self.fights = start.side in OPPOSED
        self.hp_lowers_defence = forms.rules.dc_health == "current"
        self.allies: list[Fighter] = []
        """Its whole side, itself first."""
        self.enemies: list[Fighter] = []
        """Those still standing."""
        self._forms = forms
        self._first_form = forms.form_of(self.kind, start, start.effects, grabs)
        profile = Profile(start, forms.rules)
        self._first_uses: dict[Move, float] = {}
        self._first_ready: dict[Move, float] = {}
        for move in self.kind.moves:
            if move.ability:
                left = uses_left(profile, move.ability)
                ready = start.ready_in_round.get(move.ability.name, 0)
                self._first_uses[move] = inf if left is None else left
                self._first_ready[move] = inf if left == 0 else ready
        self.reset()

    def reset(self) -> None:
        self.body = start = self.start
        """Current in its injuries only."""
        self.hp = start.hp
        self.temp_hp = start.temp_hp
        self.effects = start.effects
        self.went_down = not start.hp
        self.cast_in_round = -1
        """When it last gave up its attack for an effect."""
        self.uses = self._first_uses
        self.ready = self._first_ready
        """The round from which each ability can be used."""
        self.form = form = self._first_form
        self.guard = form.stance.at(self.hp) if self.hp_lowers_defence else form.stance
        """The stance that attacks on it meet."""

    def reform(self, grabs: Sequence[Grab]) -> None:
        """Call after its injuries, effects or grabs change."""
        self.form = form = self._forms.form_of(self.kind, self.body, self.effects, grabs)
        self.guard = form.stance.at(self.hp) if self.hp_lowers_defence else form.stance

    def spend(self, move: Move, round: int) -> None:
        if move.ability:
            left = self.uses[move] - 1
            self.uses = {**self.uses, move: left}
            self.ready = {**self.ready, move: ready_round(move.ability, round) if left else inf}
