"""What a fighter does with its turn. These are habits of play, not rules."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Literal

from tracker.analysis.simulator.field import Field
from tracker.analysis.simulator.fighter import Fighter
from tracker.analysis.simulator.moves import Move
from tracker.analysis.simulator.options import Menu
from tracker.analysis.simulator.stances import Playbook
from tracker.model.ability import Action
from tracker.model.base import find_named
from tracker.model.effect import Effect

Tactic = Literal["weakest", "random", "damage"]
Random = Callable[[], float]
Pick = Callable[[Sequence[Fighter], Playbook, Random], Fighter]
Use = tuple[Move, Fighter]
_LIKELY, _WORTH_A_GRAB = 0.5, 0.3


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
    return fighter.is_present and fighter.hp * 2 <= fighter.max_hp


class Tactician:
    def __init__(self, tactic: Tactic, random: Random, field: Field) -> None:
        self._field = field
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

    def catch(self, fighter: Fighter, move: Move, aimed_at: Fighter) -> Sequence[Fighter]:
        """An area takes as many others as it usually does, at random."""
        if move.area < 2 or move.deed.aimed_at == "user":
            return (aimed_at,)
        side = fighter.enemies if move.deed.aimed_at == "enemy" else self._allies(fighter, move)
        others = [each for each in side if each is not aimed_at and each.hp]
        while len(others) >= move.area:
            del others[int(self._random() * len(others))]
        return aimed_at, *others

    def holder_to_escape(self, fighter: Fighter) -> Fighter | None:
        """It gives up its attack only if being held harms it, and it would likely get free."""
        if self._field.forms.grabs_matter and fighter.form.playbook is not None:
            for grab in fighter.held_by:
                holder = self._field.by_id[grab.holder]
                if fighter.form.stance.escapes[holder.form.stance] >= _LIKELY:
                    return holder
        return None

    def after_turn(self, fighter: Fighter, round: int) -> Use | None:
        menu = fighter.options(round).after_turn
        return self.choose(fighter, menu, round) if menu else None

    def turn(self, fighter: Fighter, round: int, spent: Sequence[Action] = ()) -> Iterable[Use]:
        """Carry out each use before asking for the next."""
        options = fighter.options(round)
        if spent or options.free or options.move:
            return self._in_steps(fighter, round, spent)
        main = self.choose(fighter, options.main, round)
        if not main:
            return ()
        if main[0].bestows:
            fighter.cast_in_round = round
        return (main,)

    def _in_steps(self, fighter: Fighter, round: int, spent: Sequence[Action]) -> Iterator[Use]:
        """The free action and the move come before the attack, which they may help."""
        if "F" not in spent and (use := self.choose(fighter, fighter.options(round).free, round)):
            yield use
        if "MA" in spent or spent.count("A") + spent.count("M") > 1:
            return
        options = fighter.options(round)
        menu = None if "A" in spent else options.attack if "M" in spent else options.main
        main = self.choose(fighter, menu, round)
        can_move = "M" not in spent and not (main and main[0].action == "MA")
        if can_move and (use := self.choose(fighter, options.move, round)):
            yield use
            menu = None if "A" in spent else fighter.options(round).attack
            main = self.choose(fighter, menu, round)
        if main:
            if main[0].bestows:
                fighter.cast_in_round = round
            yield main

    def choose(self, fighter: Fighter, menu: Menu | None, round: int) -> Use | None:
        enemies = fighter.enemies
        if not (menu and enemies):
            return None
        if (menu.aids or menu.spells) and (use := self._support(fighter, menu, round)):
            return use
        if menu.harm is None:
            return None
        playbook = menu.harm[len(enemies)]
        target = self.aim(enemies, playbook)
        if not target:
            return None
        move = playbook[target.guard].move
        if menu.grabs is not None and not (move.ability or fighter.holds or target.held_by):
            grab = menu.grabs[target.guard]
            if grab.table.hit >= _WORTH_A_GRAB:
                return grab.move, target
        return move, target

    def _support(self, fighter: Fighter, menu: Menu, round: int) -> Use | None:
        for move in menu.aids:
            if (
                move.deed.summons
                and self._field.summonable(move.deed.summons, fighter)
                and (target := self._anyone(fighter, move))
            ):
                return move, target
            if move.heals and (target := self._to_heal(fighter, move)):
                return move, target
        # Otherwise a short effect would be renewed for ever, and nobody would attack.
        if not menu.is_main or fighter.cast_in_round != round - 1:
            for move, effect in menu.spells:
                if target := self._to_affect(fighter, move, effect):
                    return move, target
        return None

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
            playbook = fighter.form.playbook
            return self._pick(fit, playbook, self._random) if playbook is not None else fit[0]
        return self.aim(fit, fighter.form.stance.shots[move])

    def _allies(self, fighter: Fighter, move: Move) -> Sequence[Fighter]:
        return fighter.allies[1:] if move.deed.strikes else fighter.allies
