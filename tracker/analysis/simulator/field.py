"""The state of a simulated fight, and what each step of the rules does to it."""

from bisect import bisect
from collections.abc import Callable, Sequence
from functools import partial

from msgspec.structs import replace

from tracker.analysis.simulator.fighter import Fighter
from tracker.analysis.simulator.forms import Forms
from tracker.analysis.simulator.grabs import Grabs
from tracker.analysis.simulator.moves import Move
from tracker.analysis.simulator.reserves import reserves_of
from tracker.analysis.simulator.tables import amount_table
from tracker.model.ability import Summons
from tracker.model.effect import ActiveEffect, Effect
from tracker.model.encounter import Encounter
from tracker.rules import effects
from tracker.rules.deeds import HpRoll, Stage, carry_out
from tracker.rules.health import after_damage, after_healing
from tracker.rules.initiative import is_dying
from tracker.rules.upkeep import after_death_save, recharges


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
        self.contenders: list[Fighter] = []
        """Those who stand, and then those whose wave is still to come."""
        self.clocks: dict[int | None, list[Fighter]] = {}
        """For each turn that some effect is timed by, who bears one. None is the round's top."""
        self._random = random
        self._grabs = Grabs(self.forms.memory, self.by_id)
        self._injury_effects = {row.up_to: row.effect for row in encounter.rules.injury_chart}
        self._first_effects = [
            (self.by_id[c.id], a) for c in encounter.combatants for a in c.effects
        ]
        self._keepers = {active.keeper for _, active in self._first_effects}
        """Who may be keeping an effect up."""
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
        self.muster()
        self._first_muster = self.is_on, tuple(self.contenders)
        self._first_enemies = [(each, tuple(each)) for each in self._enemies.values()]

    def reset(self) -> None:
        for each in self.fighters:
            each.reset()
        self.clocks.clear()
        for bearer, active in self._first_effects:
            self._start_clock(bearer, active)
        self.is_on, self.contenders[:] = self._first_muster
        for enemies, at_first in self._first_enemies:
            enemies[:] = at_first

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
            each.reform()
        self.muster()

    def strike(self, actor: Fighter, move: Move, target: Fighter) -> bool:
        """Says whether it hit."""
        if actor.holds:
            self._grabs.turn_on(actor, move, target)
        table = actor.form.stance.shots[move][target.guard].table
        damage, injuries, hit = table.outcomes[bisect(table.bounds, self._random())]
        if damage:
            self._hurt(target, damage)
        if injuries:
            self._injure(actor, injuries, target)
        if hit and move.choice.grab:
            self._grabs.seize(actor, move, target)
        return hit

    def use(self, actor: Fighter, move: Move, targets: Sequence[Fighter], round: int) -> None:
        if move.is_limited:
            actor.stock = actor.stock.after_using[move, round]
        if len(targets) == 1:
            carry_out(self, move.deed, actor, targets, partial(self.strike, actor, move))
        else:
            carry_out(self, move.deed, actor, targets, partial(self._sweep, actor, move, []))

    def _sweep(self, actor: Fighter, move: Move, rolled: list[int], target: Fighter) -> bool:
        """Strike one of an area's targets. `rolled` keeps the rolls that they share."""
        table = actor.form.stance.shots[move][target.guard].table
        if not rolled:
            rolled += [t.outcomes[bisect(t.bounds, self._random())] for t in table.shared]
        left = table.given(tuple(rolled))
        damage, injuries, hit = left.outcomes[bisect(left.bounds, self._random())]
        if damage:
            self._hurt(target, damage)
        if injuries:
            self._injure(actor, injuries, target)
        return hit

    def escape(self, held: Fighter, holder: Fighter) -> None:
        if self._random() < held.form.stance.escapes[holder.form.stance]:
            self._grabs.release(holder, held)

    def death_save(self, fallen: Fighter) -> None:
        if is_dying(fallen.dying, self.forms.rules):
            fallen.dying = after_death_save(fallen.dying, self._pick(20) + 1, self.forms.rules)
            if fallen.dying.hp:
                self._heal(fallen, fallen.dying.hp)

    def is_up(self, who: Fighter) -> bool:
        return who.hp > 0

    def change_hp(self, whom: Sequence[Fighter], roll: HpRoll, user: Fighter | None) -> None:
        table = amount_table(roll.dice)
        amount = table.outcomes[bisect(table.bounds, self._random())]
        for each in whom:
            (self._heal if roll.heals else self._hurt)(each, amount)

    def count_down(self, anchor: Fighter | None, edge: effects.Edge) -> None:
        id = anchor.id if anchor else None
        for bearer in self.clocks.get(id, ()):
            for active in bearer.effects:
                if active.edge == edge and active.anchor == id:
                    bearer.effects, ended = effects.count_down(bearer.effects, id, edge)
                    if ended:
                        bearer.reform()
                    break

    def _start_clock(self, bearer: Fighter, active: ActiveEffect) -> None:
        if active.edge != "never":
            bearers = self.clocks.setdefault(active.anchor, [])
            if bearer not in bearers:
                bearers.append(bearer)
        if active.effect.ends_on_save:
            self.clocks.setdefault(bearer.id, [])

    def bestow(self, bearer: Fighter, effect: Effect, user: Fighter) -> None:
        active = effects.activate(effect, effects.anchor_for(effect, bearer.id, user.id), user.id)
        if effect.kept_up:
            active = replace(active, keeper=user.id)
            self._keepers.add(user.id)
        bearer.effects = effects.refreshed(bearer.effects, active)
        bearer.reform()
        self._start_clock(bearer, active)

    def summonable(self, summons: Summons, user: Fighter) -> list[int]:
        batches = self.reserves.by_summoner.get((user.id, summons.wave), ())
        return next((ids for ids in batches if ids and not self.by_id[ids[0]].is_present), [])

    def summon(self, summons: Summons, user: Fighter) -> None:
        self.wake(self.summonable(summons, user))

    def recover(self, who: Fighter, /) -> None:
        stock = who.stock
        if stock.recovers:
            still = [a.name for a in stock.recharging if not recharges(a, self._pick(6) + 1)]
            who.stock = stock.recovered[tuple(still)]

    def repeat_saves(self, who: Fighter, /) -> None:
        for active in who.effects:
            save = active.effect.ends_on_save
            if save and self._random() < who.form.stance.saves[save]:
                who.effects = effects.without(who.effects, active.name)
                who.reform()

    def _pick(self, choices: int) -> int:
        return int(self._random() * choices)

    def _injure(self, actor: Fighter, faces: Sequence[int], target: Fighter) -> None:
        for face in faces:
            after = target.wounds.after[face]
            target.wounds = after[self._pick(len(after))] if isinstance(after, list) else after
        target.reform()
        for face in faces if target.hp else ():
            if effect := self._injury_effects[face]:
                self.bestow(target, effect, actor)
        if target.holds:
            self._grabs.check(target)

    def _hurt(self, target: Fighter, amount: int) -> None:
        target.hp, target.temp_hp = after_damage(target.hp, target.temp_hp, amount)
        if target.hp_lowers_defence:
            target.guard = target.form.guard.at[target.hp]
        if not target.hp:
            self._fall(target)

    def _fall(self, fallen: Fighter) -> None:
        fallen.went_down = True
        if fallen in self.contenders:
            self.contenders.remove(fallen)
            for enemies in self._enemies.values():
                if fallen in enemies:
                    enemies.remove(fallen)
            if not (self.contenders and self.contenders[0].enemies):
                self.muster()
        if fallen.holds:
            self._grabs.check(fallen)
        for grab in fallen.held_by:
            self._grabs.check(self.by_id[grab.holder])
        for bearer in self.fighters if fallen.id in self._keepers else ():
            if any(each.keeper == fallen.id for each in bearer.effects):
                bearer.effects = tuple(each for each in bearer.effects if each.keeper != fallen.id)
                bearer.reform()

    def _heal(self, target: Fighter, amount: int) -> None:
        was_down = not target.hp
        target.hp = after_healing(target.hp, target.max_hp, amount)
        if target.hp_lowers_defence:
            target.guard = target.form.guard.at[target.hp]
        if was_down:
            target.dying = replace(target.dying, hp=0, saves_made=0, saves_failed=0)
            self.muster()
