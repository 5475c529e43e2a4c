"""The fighters, and what blows, healing and effects do to them."""

from bisect import bisect
from collections.abc import Callable, Sequence

from msgspec.structs import replace

from tracker.analysis.simulator.fighter import Fighter
from tracker.analysis.simulator.forms import Forms, Shot
from tracker.analysis.simulator.moves import Move
from tracker.analysis.simulator.tables import amount_table
from tracker.model.ability import Summons
from tracker.model.effect import Effect
from tracker.model.encounter import Encounter, Grab
from tracker.rules import effects
from tracker.rules.deeds import HpRoll, Stage, carry_out
from tracker.rules.grab import grabs_kept, holding
from tracker.rules.health import after_damage, after_healing
from tracker.rules.injury import row_for, suffer
from tracker.rules.sides import OPPOSED


class Field(Stage[Fighter]):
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
            for side, standing in zip(OPPOSED, (self.party, self.foes), strict=True)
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
            target.body, _ = suffer(
                target.body,
                [row_for(self.forms.rules.injury_chart, face) for face in injuries],
                self._pick,
            )
            target.reform(self.grabs)
        if damage:
            self._hurt(target, damage)
        return hit

    def use(self, actor: Fighter, move: Move, target: Fighter, round: int) -> None:
        def strike(each: Fighter) -> bool:
            return self.strike(actor, actor.form.stance.shot(move, each.guard), each)

        actor.spend(move, round)
        carry_out(self, move.deed, actor, (target,), strike)

    def is_up(self, who: Fighter) -> bool:
        return who.hp > 0

    def change_hp(self, whom: Sequence[Fighter], roll: HpRoll, user: Fighter | None) -> None:
        table = amount_table(roll.dice)
        amount = table.outcomes[bisect(table.bounds, self._random())]
        for each in whom:
            (self._heal if roll.heals else self._hurt)(each, amount)

    def count_down(self, anchor: Fighter | None, edge: effects.Edge) -> None:
        id = anchor.id if anchor else None
        if id not in self.clocks:
            return
        for bearer in self.fighters:
            for active in bearer.effects:
                if active.anchor == id and active.edge == edge:
                    bearer.effects, ended = effects.count_down(bearer.effects, id, edge)
                    if ended:
                        bearer.reform(self.grabs)
                    break

    def summon(self, summons: Summons, user: Fighter) -> None:
        raise NotImplementedError

    def recover(self, who: Fighter) -> None:
        return

    def repeat_saves(self, who: Fighter) -> None:
        return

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

    def bestow(self, bearer: Fighter, effect: Effect, user: Fighter) -> None:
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
