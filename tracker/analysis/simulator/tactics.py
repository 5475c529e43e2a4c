"""What a fighter does with its turn. These are habits of play, not rules."""

from collections.abc import Callable, Iterator, Sequence
from typing import Literal

from tracker.analysis.simulator.fighter import Fighter
from tracker.analysis.simulator.forms import Playbook
from tracker.analysis.simulator.moves import Move
from tracker.model.ability import Action
from tracker.model.base import find_named
from tracker.model.effect import Effect

Tactic = Literal["weakest", "random", "damage"]
Random = Callable[[], float]
Pick = Callable[[Sequence[Fighter], Playbook, Random], Fighter]
Use = tuple[Move, Fighter]


def _weakest(enemies: Sequence[Fighter], playbook: Playbook, random: Random) -> Fighter:
    weakest = enemies[0]
    least = weakest.hp + weakest.temp_hp
    for each in enemies:
        if each.hp + each.temp_hp < least:
            weakest, least = each, each.hp + each.temp_hp
    return weakest


def _at_random(enemies: Sequence[Fighter], playbook: Playbook, random: Random) -> Fighter:
    return enemies[int(random() * len(enemies))]


def _most_damage(enemies: Sequence[Fighter], playbook: Playbook, random: Random) -> Fighter:
    best, most = enemies[0], 0.0
    for each in enemies:
        worth = playbook[each.guard].worth
        if worth > most or (worth == most and each.hp < best.hp):
            best, most = each, worth
    return best


_PICKS: dict[Tactic, Pick] = {"weakest": _weakest, "random": _at_random, "damage": _most_damage}


def _lacks(fighter: Fighter, effect: Effect) -> bool:
    return not fighter.effects or find_named(fighter.effects, effect.name) is None


def _needs_healing(fighter: Fighter) -> bool:
    return fighter.hp * 2 <= fighter.max_hp


class Tactician:
    def __init__(self, tactic: Tactic, random: Random) -> None:
        self._pick = _PICKS[tactic]
        self._random = random

    def aim(self, enemies: Sequence[Fighter], playbook: Playbook) -> Fighter | None:
        """Nobody keeps at a target that it cannot hit while there is one that it can."""
        target = self._pick(enemies, playbook, self._random)
        if playbook[target.guard].can_hit:
            return target
        others = [each for each in enemies if playbook[each.guard].can_hit] or [
            each for each in enemies if playbook[each.guard].worth
        ]
        return self._pick(others, playbook, self._random) if others else None

    def turn(self, fighter: Fighter, round: int, spent: Sequence[Action] = ()) -> Iterator[Use]:
        """Carry out each use before asking for the next.

        The free action and the move come before the attack, which they may help.
        """
        has_free = "F" in fighter.form.actions and "F" not in spent
        if has_free and (use := self._choose(fighter, round, ("F",))):
            yield use
        if spent and ("MA" in spent or spent.count("A") + spent.count("M") > 1):
            return
        actions: tuple[Action, ...] = ("A",) if "M" in spent else ("A", "MA")
        main = None if "A" in spent else self._choose(fighter, round, actions)
        can_move = "M" not in spent and not (main and main[0].action == "MA")
        if (
            can_move
            and "M" in fighter.form.actions
            and (use := self._choose(fighter, round, ("M",)))
        ):
            yield use
            main = None if "A" in spent else self._choose(fighter, round, ("A",))
        if main:
            if main[0].bestows:
                fighter.cast_in_round = round
            yield main

    def _choose(self, fighter: Fighter, round: int, actions: tuple[Action, ...]) -> Use | None:
        if not fighter.enemies:
            return None
        form, is_main = fighter.form, "A" in actions
        harmful = form.attacks if is_main else ()
        ready = [m for m in form.abilities if m.action in actions and fighter.ready[m] <= round]
        if ready:
            for move in ready:
                if move.heals and (target := self._to_heal(fighter, move)):
                    return move, target
            # Otherwise a short effect would be renewed for ever, and nobody would attack.
            if not is_main or fighter.cast_in_round != round - 1:
                for move in ready:
                    if move.bestows and (target := self._to_affect(fighter, move, move.bestows)):
                        return move, target
            harmful += tuple([move for move in ready if move.deed.deals_damage])
        if not harmful:
            return None
        playbook = form.playbook(harmful)
        target = self.aim(fighter.enemies, playbook)
        return (playbook[target.guard].move, target) if target else None

    def _to_heal(self, fighter: Fighter, move: Move) -> Fighter | None:
        if move.heals == "user":
            return self._anyone(fighter, move) if _needs_healing(fighter) else None
        hurt = [each for each in self._allies(fighter, move) if _needs_healing(each)]
        return min(hurt, key=lambda each: each.hp / each.max_hp) if hurt else None

    def _to_affect(self, fighter: Fighter, move: Move, effect: Effect) -> Fighter | None:
        if move.ability and move.ability.effect_on == "user":
            return self._anyone(fighter, move) if _lacks(fighter, effect) else None
        return self._anyone(fighter, move, without=effect)

    def _anyone(
        self, fighter: Fighter, move: Move, without: Effect | None = None
    ) -> Fighter | None:
        if move.deed.aimed_at == "user":
            return fighter
        side = fighter.enemies if move.deed.aimed_at == "enemy" else self._allies(fighter, move)
        fit = [each for each in side if each.hp and (without is None or _lacks(each, without))]
        if not fit or move.deed.aimed_at == "ally":
            return fit[0] if fit else None
        if not move.deed.strikes:
            # It cannot miss, so it goes to whoever the attacks would.
            playbook = fighter.form.plain
            return self._pick(fit, playbook, self._random) if playbook is not None else fit[0]
        return self.aim(fit, fighter.form.playbook((move,)))

    def _allies(self, fighter: Fighter, move: Move) -> Sequence[Fighter]:
        return fighter.allies[1:] if move.deed.strikes else fighter.allies
