"""No set of triggers loops, in play, in the odds or in the simulator."""

import pytest

from tests.analysis.cast import fight, foe, hero, sheet, simulated, sure
from tracker.analysis.action_odds import odds_in
from tracker.analysis.simulator.battle import DRAW_AFTER
from tracker.analysis.walk import TooLargeForOdds
from tracker.commands.combat import attack
from tracker.commands.draft import Draft
from tracker.dice.source import SeededDice
from tracker.model.ability import Ability
from tracker.model.attack import Routine
from tracker.model.effect import Save
from tracker.model.events import AttackChoice

HIT, NEAR = AttackChoice("Hit"), ("near",)
BURST = Ability("Burst", when="drops", to="all_near", damage="1")


def twins(*abilities, **more):
    return fight(*(side(sure("Ann", 30, abilities=abilities, **more)) for side in (hero, foe)))


def crowd(hps, burst):
    imps = (foe(sure("Imp", hp, abilities=(burst,)), switches=NEAR) for hp in hps)
    return fight(hero(sure("Ann", 500, 1)), *imps)


CHAINS = {
    "mutual spines": (twins(Ability("Spines", when="takes_damage", damage="1")), 4),
    "mutual ripostes": (twins(Ability("Riposte", when="is_hit", performs="Hit")), 6),
    "abilities that perform each other": (
        twins(
            Ability("Again", when="hits", performs="Ping"),
            Ability("Ping", damage="1", performs="Pong"),
            Ability("Pong", damage="1", performs="Ping"),
            Ability("Echo", when="hits", performs="Echo"),
        ),
        4,
    ),
    "routines that name each other": (
        twins(
            Ability("Again", when="hits", performs="Ping"),
            routines=(Routine("Ping", ("Hit", "Pong")), Routine("Pong", ("Hit", "Ping"))),
        ),
        9,
    ),
    "each burst fells the next": (crowd([1, *range(1, 20)], BURST), 1),
    "200 creatures": (crowd([1] * 199, BURST), 1),
}


@pytest.mark.parametrize("name", CHAINS)
def test_it_ends_alike_everywhere(name):
    encounter, damage = CHAINS[name]
    draft = Draft(encounter, (), SeededDice(1))
    attack(1, [2], HIT)(draft)
    assert encounter[2].hp - draft[2].hp == damage
    assert odds_in(encounter, 1, 2, HIT).damage == {damage: pytest.approx(1)}
    assert simulated(encounter, fights=2).mean_rounds < DRAW_AFTER


def test_odds_that_branch_for_each_of_a_crowd_are_refused():
    burst = Ability("Burst", when="drops", to="all_near", damage="1", save=Save("speed", 11))
    with pytest.raises(TooLargeForOdds):
        odds_in(crowd([1] * 199, burst), 1, 2, HIT)


def test_large_riders_have_odds():
    riders = [Ability(name, when="hits", damage="9d6", save=Save("speed", 11)) for name in "ABC"]
    encounter = fight(
        hero(sheet("Ann", damage="4d10", abilities=tuple(riders))), foe(sheet("Orc", 90))
    )
    assert sum(odds_in(encounter, 1, 2, HIT).damage.values()) == pytest.approx(1)
