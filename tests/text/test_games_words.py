"""A sheet's lines in each game's own words."""

import pytest

from tracker.model.ability import Ability
from tracker.model.attack import Cost, CustomAttack
from tracker.model.base import find_named
from tracker.model.creature import Creature
from tracker.model.effect import ActiveEffect, Effect
from tracker.model.encounter import Combatant
from tracker.model.events import Term
from tracker.model.modifiers import Modifier, to_defences
from tracker.model.ruleset import PRESETS, USUAL_RULES
from tracker.notation.attacks import read_attack
from tracker.rules.profile import Profile, fresh_profile
from tracker.text.labels import ATTACK_EXAMPLES, effect_summary
from tracker.text.sheet_lines import action_line
from tracker.text.stat_block import figures_of
from tracker.text.sums import written_terms


@pytest.mark.parametrize(
    ("game", "names"),
    [
        ("death_world", ["DC", "Max HP", "Initiative"]),
        ("worlds_awakening", ["Defence", "Max HP", "Magical", "Initiative"]),
        ("d20", ["AC", "Max HP", "Initiative"]),
    ],
)
def test_the_figures_of_a_blinded_creature(game, names):
    rules = PRESETS[game]
    blinded = ActiveEffect(find_named(rules.conditions, "Blinded"))
    profile = Profile(Combatant(rules.new_creature, 1, hp=1, effects=(blinded,)), rules, ())
    assert [each.name for each in figures_of(profile)] == names


@pytest.mark.parametrize(
    ("game", "said"),
    [
        ("death_world", "DC +2, kept up"),
        ("worlds_awakening", "defences +2, kept up"),
        ("d20", "AC +2, concentration"),
    ],
)
def test_what_a_status_does(game, said):
    assert effect_summary(Effect("Ward", "", to_defences(2), kept_up=True), PRESETS[game]) == said


@pytest.mark.parametrize("kind", ATTACK_EXAMPLES)
def test_the_notation_that_is_suggested_can_be_read(kind):
    attack, is_whole = read_attack(ATTACK_EXAMPLES[kind])
    assert (attack.__struct_config__.tag, is_whole) == (kind, True)


def test_a_line_neither_stutters_nor_miscounts():
    profile = fresh_profile(Creature("Imp"), USUAL_RULES)
    seared = Ability("Seared", effect=Effect("Seared", "", (Modifier("attack", -1),)))
    assert action_line(profile, seared) == "gives the status (attack −1)"
    assert action_line(profile, CustomAttack("Bow", cost=Cost("Arrows"))).endswith("spends Arrows")
    assert written_terms([Term("stat", -1, "strength")], "d20") == "d20 − strength 1"
