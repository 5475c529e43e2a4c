"""What Balance says of triggers, switches and ammunition."""

import pytest
from msgspec.structs import replace

from tests.analysis.cast import fight, foe, hero, sheet, sure
from tests.fights import effect_with
from tracker.analysis.caveats import caveats_of
from tracker.analysis.simulation import Scenario
from tracker.model.ability import Ability
from tracker.model.attack import Cost, CustomAttack
from tracker.model.creature import Counter, Defence
from tracker.model.trigger import OnlyIf

AURA = Ability("Aura", when="enemy_turn_starts", damage="2")
VENOM = Ability("Venom", when="hits", damage="2")
HEX = Ability("Hex", test="magical", effect=effect_with("Hexed", attack=-1))


def caveats(orc, *switches, from_start=False):
    ann = replace(sure("Ann"), defence=Defence("fixed", physical=90, magical=5))
    return caveats_of(
        Scenario(fight(hero(ann), foe(orc, switches=switches)), from_start=from_start)
    )


@pytest.mark.parametrize(
    ("abilities", "switches", "can_hurt"),
    [
        ((Ability("Spines", when="is_hit", damage="2"),), (), True),
        ((Ability("Strain", when="is_hit", damage="2", to="self"),), (), False),
        ((AURA,), ("near",), True),
        ((AURA,), (), False),
        ((VENOM,), (), False),
        ((HEX,), (), False),
        ((VENOM, HEX), (), True),
    ],
)
def test_a_trigger_counts_as_a_way_to_hurt(abilities, switches, can_hurt):
    warnings = caveats(sheet("Orc", abilities=abilities), *switches).warnings
    assert warnings == (() if can_hurt else ("Orc cannot hurt Ann at all.",))


@pytest.mark.parametrize("arrows", [0, 1])
def test_an_empty_quiver_hurts_nobody(arrows):
    bow = CustomAttack("Bow", "ranged", 99, cost=Cost("Arrows"))
    said = caveats(sheet("Orc", attacks=(bow,), counters=(Counter("Arrows", arrows),)))
    assert (bool(said.warnings), said.particular) == (not arrows, [])


@pytest.mark.parametrize("from_start", [False, True])
@pytest.mark.parametrize(("switches", "state"), [((), "off"), (("By day?",), "on")])
def test_it_says_how_each_switch_stands(switches, state, from_start):
    burn = Ability("Burn", when="hits", damage="2", only_if=OnlyIf(ask="By day?"))
    said = caveats(sheet("Orc", abilities=(burn,)), *switches, from_start=from_start)
    assert said.particular == [f"Orc: “By day?” is taken as {state} throughout."]
