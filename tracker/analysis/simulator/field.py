"""The state of a simulated fight, and what each step of the rules does to it."""

from bisect import bisect
from collections.abc import Callable, Sequence

from msgspec.structs import replace

from tracker.analysis.simulator.fighter import Fighter
from tracker.analysis.simulator.forms import Forms, Shot
from tracker.analysis.simulator.moves import Move
from tracker.analysis.simulator.reserves import reserves_of
from tracker.analysis.simulator.tables import Blow, amount_table, dice_table
from tracker.model.ability import Summons
from tracker.model.effect import Effect
from tracker.model.encounter import Encounter, Grab
from tracker.rules import effects
from tracker.rules.deeds import HpRoll, Stage, carry_out
from tracker.rules.grab import grabs_kept, holding
from tracker.rules.health import after_damage, after_healing
from tracker.rules.injury import row_for, suffer
from tracker.rules.upkeep import after_death_save, refilled


class Field(Stage[Fighter]):
    def __init__(self, encounter: Encounter, random: Callable[[], float]) -> None:
        self.forms, self.reserves = Forms(encounter.rules), reserves_of(encounter)
        self.fighters = [
            Fighter(c, self.forms, encounter.grabs, c.id > encounter.last_id)
            for c in self.reserves.encounter.combatants
        ]
        self.by_id = {each.id: each for each in self.fighters}
        self.is_on = True
        """Whether two enemies stand, or will once a wave has come."""
        self.clocks: set[int | None] = set()
        """Whose turns some effect has been timed by; None is the top of the round."""
        self._random = random
        self._first_grabs = self.grabs = encounter.grabs
        borne = [(c, active) for c in encounter.combatants for active in c.effects]
        self._first_clocks = {a.anchor for _, a in borne if a.edge != "never"} | {
            c.id for c, a in borne if a.effect.ends_on_save
        }
        self._any_kept_up = any(active.keeper for _, active in borne)
        self._targets = [
            each for each in self.fighters if each.fights and not each.start.creature.event
        ]
        self._enemies: dict[str, list[Fighter]] = {each.faction: [] for each in self.fighters}
        for each in self.fighters:
            each.allies = [
                each,
                *(f for f in self._targets if f.faction == each.faction and f is not each),
            ]
            each.enemies = self._enemies[each.faction]
        self._timed = [self.by_id[id] for ids in self.reserves.by_round.values() for id in ids]

    def reset(self) -> None:
        for each in self.fighters:
            each.reset()
        self.grabs = self._first_grabs
        self.clocks.clear()
        self.clocks.update(self._first_clocks)
        self.muster()

    def muster(self) -> None:
        standing = [each for each in self._targets if each.hp]
        for faction, enemies in self._enemies.items():
            enemies[:] = [each for each in standing if each.faction != faction]
        self.contenders = standing + [
            each for each in self._timed if not each.is_present and each.fights
        ]
        self.is_on = len({each.faction for each in self.contenders}) > 1

    def wake(self, ids: Sequence[int]) -> None:
        for each in map(self.by_id.__getitem__, ids):
            each.is_present, each.hp = True, each.start.hp
            each.reform(self.grabs)
        self.muster()

    def strike(self, actor: Fighter, shot: Shot, target: Fighter) -> bool:
        """Says whether it hit."""
        if self.grabs:
            self._set_grabs(grabs_kept(self.grabs, actor.id, target.id, shot.move.means))
            shot = actor.form.stance.shot(shot.move, target.guard)
        table = shot.table
        hit = self._land(actor, table.outcomes[bisect(table.bounds, self._random())], target)
        if hit and shot.move.choice.grab:
            self._check_grabs((*self.grabs, Grab(actor.id, target.id, shot.move.name)))
        return hit

    def use(self, actor: Fighter, move: Move, targets: Sequence[Fighter], round: int) -> None:
        rolled: list[tuple[int, ...]] = []

        def strike(each: Fighter) -> bool:
            shot = actor.form.stance.shot(move, each.guard)
            if not move.area or len(targets) == 1:
                return self.strike(actor, shot, each)
            if not rolled:
                tables = (dice_table(dice) for _, dice in shot.table.shared)
                rolled.append(tuple([t.outcomes[bisect(t.bounds, self._random())] for t in tables]))
            left = shot.table.given(rolled[0])
            return self._land(actor, left.outcomes[bisect(left.bounds, self._random())], each)

        actor.spend(move, round)
        carry_out(self, move.deed, actor, targets, strike)

    def escape(self, held: Fighter, holder: Fighter) -> None:
        if self._random() < held.form.stance.escapes(holder.form.stance):
            self._set_grabs(
                tuple(g for g in self.grabs if (g.holder, g.held) != (holder.id, held.id))
            )

    def death_save(self, dying: Fighter) -> None:
        after = after_death_save(replace(dying.body, hp=0), self._pick(20) + 1, self.forms.rules)
        dying.body = after
        if after.hp:
            self._heal(dying, after.hp)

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

    def bestow(self, bearer: Fighter, effect: Effect, user: Fighter) -> None:
        active = effects.activate(effect, effects.anchor_for(effect, bearer.id, user.id), user.id)
        if effect.kept_up:
            active, self._any_kept_up = replace(active, keeper=user.id), True
        bearer.effects = effects.refreshed(bearer.effects, active)
        bearer.reform(self.grabs)
        if active.edge != "never":
            self.clocks.add(active.anchor)
        if effect.ends_on_save:
            self.clocks.add(bearer.id)

    def summonable(self, summons: Summons, user: Fighter) -> list[int]:
        batches = self.reserves.by_summoner.get((user.id, summons.wave), ())
        return next((ids for ids in batches if ids and not self.by_id[ids[0]].is_present), [])

    def summon(self, summons: Summons, user: Fighter) -> None:
        self.wake(self.summonable(summons, user))

    def recover(self, who: Fighter, /) -> None:
        if who.recovers:
            body, abilities = who.body, who.body.creature.abilities
            still = [
                a.name
                for a in abilities
                if a.name in body.recharging and self._pick(6) + 1 < a.recharge
            ]
            counters = tuple(map(refilled, body.counters))
            if len(still) != len(body.recharging) or counters != body.counters:
                who.take_stock(replace(body, recharging=tuple(still), counters=counters))

    def repeat_saves(self, who: Fighter, /) -> None:
        for active in who.effects:
            if (save := active.effect.ends_on_save) and self._random() < who.form.stance.saves(
                save
            ):
                who.effects = effects.without(who.effects, active.name)
                who.reform(self.grabs)

    def _pick(self, choices: int) -> int:
        return int(self._random() * choices)

    def _land(self, actor: Fighter, blow: Blow, target: Fighter) -> bool:
        damage, injuries, hit = blow
        if damage:
            self._hurt(target, damage)
        if injuries:
            rows = [row_for(self.forms.rules.injury_chart, face) for face in injuries]
            target.body, _ = suffer(target.body, rows, self._pick)
            target.reform(self.grabs)
            for row in rows:
                if row.effect and target.hp:
                    self.bestow(target, row.effect, actor)
            if self.grabs:
                self._check_grabs(self.grabs)
        return hit

    def _hurt(self, target: Fighter, amount: int) -> None:
        target.hp, target.temp_hp = after_damage(target.hp, target.temp_hp, amount)
        if target.hp_lowers_defence:
            target.guard = target.form.stance.at(target.hp)
        if target.hp:
            return
        target.went_down = True
        self.muster()
        if self.grabs:
            self._check_grabs(self.grabs)
        for bearer in self.fighters if self._any_kept_up else ():
            if any(each.keeper == target.id for each in bearer.effects):
                bearer.effects = tuple(each for each in bearer.effects if each.keeper != target.id)
                bearer.reform(self.grabs)

    def _heal(self, target: Fighter, amount: int) -> None:
        was_down = not target.hp
        target.hp = after_healing(target.hp, target.max_hp, amount)
        if target.hp_lowers_defence:
            target.guard = target.form.stance.at(target.hp)
        if was_down:
            target.body = replace(target.body, saves_made=0, saves_failed=0)
            self.muster()

    def _check_grabs(self, grabs: tuple[Grab, ...]) -> None:
        ends = (self.by_id[id] for grab in grabs for id in (grab.holder, grab.held))
        self._set_grabs(holding(grabs, {each.id: replace(each.body, hp=each.hp) for each in ends}))

    def _set_grabs(self, grabs: tuple[Grab, ...]) -> None:
        if grabs != self.grabs:
            changed, self.grabs = {*grabs} ^ {*self.grabs}, grabs
            for id in {id for grab in changed for id in (grab.holder, grab.held)}:
                self.by_id[id].reform(grabs)
