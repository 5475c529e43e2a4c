"""The stage on which the simulator runs an action's steps: the state of one simulated fight."""

from bisect import bisect
from collections.abc import Callable, Sequence

from tracker.analysis.simulator.fighter import Fighter
from tracker.analysis.simulator.forms import Forms
from tracker.analysis.simulator.grabs import Grabs
from tracker.analysis.simulator.memory import Memo
from tracker.analysis.simulator.reserves import reserves_of
from tracker.analysis.simulator.tables import amount_table
from tracker.model.ability import Summons
from tracker.model.declarations import Moment
from tracker.model.effect import ActiveEffect, Save
from tracker.model.encounter import Encounter
from tracker.rules import effects
from tracker.rules.actions import injury_steps
from tracker.rules.dying import (
    REVIVED_HP,
    REVIVING_FACE,
    after_death_save,
    is_dying,
    saves_forgotten,
)
from tracker.rules.health import after_damage, after_healing
from tracker.rules.injury import row_for
from tracker.rules.pools import Pool
from tracker.rules.steps import Action, Apply, Injure, Stage, Step, Use, run_steps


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
        chart = encounter.rules.injury_chart
        self._injury_steps: Memo[tuple[int, ...], list[Step]] = Memo(
            self.forms.memory, lambda faces: injury_steps(row_for(chart, each) for each in faces)
        )
        self.round = 0
        self.order: Sequence[Fighter] = self.fighters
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

    def perform(self, action: Action, user: Fighter, targets: Sequence[Fighter]) -> None:
        if action.costs:
            user.pools = user.pools.after_using[action, self.round]
        for step in action.steps:
            step.run(self, action, user, targets)

    def can_use(self, user: Fighter, action: Action, /) -> bool:
        return not action.costs or action in user.pools.ready[self.round]

    def use(self, step: Use, user: Fighter, target: Fighter, /) -> None:
        if step.action.is_one_blow:
            self.blow(step.action, user, target)
        else:
            self.perform(step.action, user, (target,))

    def strike(
        self, action: Action, user: Fighter, targets: Sequence[Fighter], /
    ) -> Sequence[Fighter]:
        if len(targets) == 1:
            return targets if self.blow(action, user, targets[0]) else ()
        random, hits = self._random, []
        rolled: tuple[int, ...] | None = None
        for target in targets:
            table = user.form.attacker.matchups[action][target.defender].table
            if rolled is None:
                rolled = tuple([t.outcomes[bisect(t.bounds, random())] for t in table.shared])
            left = table.given(rolled)
            damage, injuries, hit = left.outcomes[bisect(left.bounds, random())]
            if damage:
                self._hurt(target, damage)
            if injuries:
                run_steps(self._injury_steps[injuries], self, action, user, (target,))
            if hit:
                hits.append(target)
        return hits

    def blow(self, action: Action, user: Fighter, target: Fighter) -> bool:
        """At a lone target. Says whether it hit."""
        if user.holds:
            self._grabs.turn_on(user, action, target)
        table = user.form.attacker.matchups[action][target.defender].table
        damage, injuries, hit = table.outcomes[bisect(table.bounds, self._random())]
        if damage:
            self._hurt(target, damage)
        if injuries:
            run_steps(self._injury_steps[injuries], self, action, user, (target,))
        return hit

    def grab(self, user: Fighter, attack: str, target: Fighter, /) -> None:
        self._grabs.seize(user, attack, target)

    def escape(self, held: Fighter, holder: Fighter) -> None:
        if self._random() < held.form.attacker.escapes[holder.form.attacker]:
            self._grabs.release(holder, held)

    def death_save(self, fallen: Fighter) -> None:
        if is_dying(fallen.dying, self.forms.rules):
            face = self._pick(20) + 1
            fallen.dying = after_death_save(fallen.dying, face, self.forms.rules)
            if face == REVIVING_FACE:
                self._heal(fallen, REVIVED_HP)

    def is_up(self, who: Fighter, /) -> bool:
        return who.hp > 0

    def in_order(self) -> Sequence[Fighter]:
        return self.order

    def enemies_of(self, who: Fighter, /) -> Sequence[Fighter]:
        return who.enemies

    def hurt(self, action: Action, user: Fighter, whom: Sequence[Fighter], dice: str, /) -> None:
        table = amount_table(dice)
        amount = table.outcomes[bisect(table.bounds, self._random())]
        for each in whom:
            self._hurt(each, amount)

    def heal(self, action: Action, user: Fighter, whom: Sequence[Fighter], dice: str, /) -> None:
        table = amount_table(dice)
        amount = table.outcomes[bisect(table.bounds, self._random())]
        for each in whom:
            self._heal(each, amount)

    def due(self, who: Fighter, when: Moment, /) -> Sequence[Action]:
        if when == "turn_ends":
            return who.form.attacker.repeated_saves
        return who.form.attacker.ticks + who.pools.recharges

    def trigger(self, action: Action, owner: Fighter, /) -> None:
        for step in action.steps:
            step.run(self, action, owner, (owner,))

    def pass_time(self, who: Fighter, edge: effects.Edge, /) -> None:
        if who.id in self.clocks:
            self.count_down(who, edge)
        if edge == "start" and who.hp:
            who.pools = who.pools.refilled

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

    def apply(self, step: Apply, user: Fighter, bearer: Fighter, /) -> None:
        if step.unless_down and not bearer.hp:
            return
        active = effects.activate(step.effect, bearer.id, user.id, user.id)
        if active.keeper is not None:
            self._keepers.add(active.keeper)
        bearer.effects = effects.refreshed(bearer.effects, active)
        bearer.reform()
        self._start_clock(bearer, active)

    def end(self, bearer: Fighter, effect: str, /) -> None:
        bearer.effects = effects.without(bearer.effects, effect)
        bearer.reform()

    def summonable(self, summons: Summons, user: Fighter) -> list[int]:
        batches = self.reserves.by_summoner.get((user.id, summons.wave), ())
        return next((ids for ids in batches if ids and not self.by_id[ids[0]].is_present), [])

    def summon(self, user: Fighter, summons: Summons, /) -> None:
        self.wake(self.summonable(summons, user))

    def recharge(self, who: Fighter, pool: Pool, /) -> None:
        if pool.recharges_on(self._pick(6) + 1):
            who.pools = who.pools.recharged[pool.name]

    def saves(self, action: Action, who: Fighter, save: Save, /) -> bool:
        return self._random() < who.form.attacker.saves[save]

    def _pick(self, choices: int) -> int:
        return int(self._random() * choices)

    def injure(self, step: Injure, target: Fighter, /) -> None:
        ways = target.wounds.after[step.how]
        target.wounds = ways[self._pick(len(ways))]
        target.reform()
        if target.holds:
            self._grabs.check(target)

    def _hurt(self, target: Fighter, amount: int) -> None:
        target.hp, target.temp_hp = after_damage(target.hp, target.temp_hp, amount)
        if target.hp_lowers_defence:
            target.defender = target.form.defender.at[target.hp]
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
            if bearer.effects:
                bearer.effects, ended = effects.lapse(bearer.effects, self._is_up)
                if ended:
                    bearer.reform()

    def _is_up(self, id: int) -> bool:
        return id in self.by_id and self.by_id[id].hp > 0

    def _heal(self, target: Fighter, amount: int) -> None:
        was_down = not target.hp
        target.hp = after_healing(target.hp, target.max_hp, amount)
        if target.hp_lowers_defence:
            target.defender = target.form.defender.at[target.hp]
        if was_down:
            target.dying = saves_forgotten(target.dying)
            self.muster()
