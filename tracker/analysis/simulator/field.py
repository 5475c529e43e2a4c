"""The fighters, and what blows, healing and effects do to them."""

from bisect import bisect
from collections.abc import Callable

from msgspec.structs import replace

from tracker.analysis.simulator.fighter import Fighter
from tracker.analysis.simulator.forms import Forms, Shot
from tracker.analysis.simulator.moves import Move
from tracker.analysis.simulator.tables import amount_table
from tracker.model.effect import Effect
from tracker.model.encounter import Encounter, Grab
from tracker.rules import effects
from tracker.rules.grab import grabs_kept, holding
from tracker.rules.health import after_damage, after_healing
from tracker.rules.injury import suffer


class Field:
    def __init__(self, encounter: Encounter, random: Callable[[], float]) -> None:
        self.forms = Forms(encounter.rules)
        self.fighters = [Fighter(c, self.forms, encounter.grabs) for c in encounter.combatants]
        self.party: list[Fighter] = []
        self.foes: list[Fighter] = []
        """Both hold only those still standing."""
        self.clocks: set[int | None] = set()
        """Whose turns some effect has been timed by; None is the top of the round."""
        self._random = random
        self._first_grabs = self.grabs = encounter.grabs
        self._first_clocks = {
            active.anchor
            for c in encounter.combatants
            for active in c.effects
            if active.edge != "never"
        }
        self._sides = [
            (standing, [each for each in self.fighters if each.start.side == side])
            for side, standing in (("party", self.party), ("foes", self.foes))
        ]
        for standing, members in self._sides:
            for each in members:
                each.allies = [each, *(other for other in members if other is not each)]
                each.enemies = self.foes if standing is self.party else self.party

    def reset(self) -> None:
        for each in self.fighters:
            each.reset()
        self.grabs = self._first_grabs
        self.clocks.clear()
        self.clocks.update(self._first_clocks)
        self.muster()

    def muster(self) -> None:
        for standing, members in self._sides:
            standing[:] = [each for each in members if each.hp]

    def strike(self, actor: Fighter, shot: Shot, target: Fighter) -> bool:
        """Says whether it hit."""
        if self.grabs:
            self._set_grabs(grabs_kept(self.grabs, actor.id, target.id, shot.move.means))
            shot = actor.form.stance.shot(shot.move, target.guard)
        table = shot.table
        damage, injuries, hit = table.outcomes[bisect(table.bounds, self._random())]
        if injuries:
            target.body, _ = suffer(target.body, injuries, self._pick)
            target.reform(self.grabs)
        if damage:
            self._hurt(target, damage)
        return hit

    def use(self, actor: Fighter, move: Move, target: Fighter, round: int) -> None:
        actor.spend(move, round)
        if move.strikes and not self.strike(
            actor, actor.form.stance.shot(move, target.guard), target
        ):
            return
        if ability := move.ability:
            if ability.healing:
                table = amount_table(ability.healing)
                amount = table.outcomes[bisect(table.bounds, self._random())]
                self._heal(target if ability.heals == "targets" else actor, amount)
            if ability.effect:
                bearer = target if ability.effect_on == "targets" else actor
                self._bestow(bearer, ability.effect, actor)

    def tick(self, fighter: Fighter) -> None:
        for table, heals in fighter.form.stance.ticks:
            if fighter.hp:
                amount = table.outcomes[bisect(table.bounds, self._random())]
                (self._heal if heals else self._hurt)(fighter, amount)

    def count_down(self, anchor: int | None, edge: effects.Edge) -> None:
        for bearer in self.fighters:
            for active in bearer.effects:
                if active.anchor == anchor and active.edge == edge:
                    bearer.effects, ended = effects.count_down(bearer.effects, anchor, edge)
                    if ended:
                        bearer.reform(self.grabs)
                    break

    def _pick(self, choices: int) -> int:
        return int(self._random() * choices)

    def _hurt(self, target: Fighter, amount: int) -> None:
        target.hp, target.temp_hp = after_damage(target.hp, target.temp_hp, amount)
        if target.hp_lowers_defence:
            target.guard = target.form.stance.at(target.hp)
        if not target.hp:
            target.went_down = True
            standing = self.party if target.enemies is self.foes else self.foes
            if target in standing:
                standing.remove(target)
        if self.grabs:
            now = {each.id: replace(each.body, hp=each.hp) for each in self.fighters}
            self._set_grabs(holding(self.grabs, now))

    def _heal(self, target: Fighter, amount: int) -> None:
        was_down = not target.hp
        target.hp = after_healing(target.hp, target.max_hp, amount)
        if target.hp_lowers_defence:
            target.guard = target.form.stance.at(target.hp)
        if was_down:
            self.muster()

    def _bestow(self, bearer: Fighter, effect: Effect, user: Fighter) -> None:
        active = effects.activate(effect, effects.anchor_for(effect, bearer.id, user.id), user.id)
        bearer.effects = effects.refreshed(bearer.effects, active)
        bearer.reform(self.grabs)
        if active.edge != "never":
            self.clocks.add(active.anchor)

    def _set_grabs(self, grabs: tuple[Grab, ...]) -> None:
        if grabs != self.grabs:
            self.grabs = grabs
            for each in self.fighters:
                each.reform(grabs)
