"""How a sheet fares against an ordinary creature of its own level."""

from msgspec import Struct
from msgspec.structs import replace

from tracker.dice.source import Request, Roll
from tracker.model.creature import Creature
from tracker.model.events import AttackChoice, total
from tracker.model.ruleset import Ruleset
from tracker.rules.plan import Ranges, plan_attack
from tracker.rules.profile import fresh_profile
from tracker.rules.strike import roll_harm, roll_to_hit


class Measure(Struct, frozen=True):
    bonus: int
    defence: int
    reaches: bool
    """Whether its best roll beats the defence, criticals aside."""
    hits: bool
    usual_damage: int
    """Of the middle one of its hits, with average dice and no injury."""


class _Middling:
    """One face for the d20, and the average for other dice."""

    def __init__(self, face: int) -> None:
        self._face = face

    def roll(self, request: Request) -> Roll:
        result = self._face if request.purpose == "attack" else int(request.dice.mean)
        return Roll(dice=str(request.dice), total=result)


def yardstick(level: int, rules: Ruleset) -> Creature:
    """The ruleset's New Creature sheet, at this level."""
    return replace(rules.new_creature, level=level)


def measure(creature: Creature, rules: Ruleset) -> Measure:
    rules = replace(rules, injuries="off")
    peer = yardstick(creature.level, rules)
    actor, target = fresh_profile(peer, rules), fresh_profile(replace(creature, event=False), rules)
    plan = plan_attack(actor, target, AttackChoice(actor.attacks[0].name))
    plain = replace(plan, ranges=Ranges())
    hitting = [face for face in range(1, 21) if roll_to_hit(plain, _Middling(face)).verdict.hit]
    middle = _Middling(hitting[len(hitting) // 2] if hitting else 20)
    verdict = roll_to_hit(plain if hitting else plan, middle).verdict
    damage = roll_harm(plan, verdict, middle).damage
    return Measure(total(plan.terms), total(plan.defence_terms), bool(hitting), verdict.hit, damage)
