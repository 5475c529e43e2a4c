"""A player's own number is the result, and the action and its cost are spent."""

import pytest

from tests.fights import creature
from tests.ui.playing import click_line, composer, enter, fight_of, load, named, press
from tests.ui.turn.test_play import pick
from tracker.model.ability import Ability
from tracker.model.attack import Cost, CustomAttack, ExtraDamage
from tracker.model.creature import Counter
from tracker.model.effect import Save
from tracker.model.encounter import Combatant
from tracker.model.ruleset import PRESETS
from tracker.ui.correcting.dialog import CorrectDialog

BRAND = CustomAttack(
    "Brand", "melee", 4, "1d8+3", "slicing", extra_damage=(ExtraDamage("1d6+1", "fire"),)
)
FROST = Ability(
    "Frost",
    damage="3d6+2",
    damage_type="ice",
    area=3,
    save=Save("dexterity", 12),
    cost=Cost("Mana", 2),
)
WREN = creature(
    "Wren",
    player=True,
    attacks=(BRAND,),
    abilities=(Ability("Mend", healing="2d6+4"), FROST),
    counters=(Counter("Mana", 5),),
)


@pytest.fixture
def fight(window):
    everyone = (
        Combatant(WREN, side="party", initiative=20),
        Combatant(creature("Ann", player=True), side="party", initiative=15, hp=10),
        Combatant(creature("Orc"), initiative=10),
        Combatant(creature("Imp", immunities=("fire",)), initiative=5),
    )
    load(window, fight_of(*everyone, rules=PRESETS["d20"]))
    press("N")
    window.table.trigger("dice_party_total")
    return window


def lost(window, *names):
    return [50 - named(window, name).hp for name in names]


def spent(window):
    wren = named(window, "Wren")
    return wren.spent, wren.counters[0].value


def test_what_is_typed_for_a_heal_is_what_it_heals(fight):
    click_line(fight, "ability:Mend")
    pick(fight, "Ann")
    enter("7")
    assert (named(fight, "Ann").hp, spent(fight)) == (17, (("A",), 5))


def test_an_area_asks_its_caster_for_the_damage(fight):
    fight.table.trigger("dice_foes_d20")
    click_line(fight, "ability:Frost")
    pick(fight, "Orc", "Imp")
    for _ in range(4):
        remark = composer(fight).banner.remark
        enter("25" if "damage" in remark else "20" if "Imp" in remark else "1" if remark else "")
        if named(fight, "Orc").hp < 50:
            break
    assert (lost(fight, "Orc", "Imp"), spent(fight)) == ([25, 12], (("A",), 3))


def test_a_typed_area_spends_the_mana_and_the_action(fight):
    click_line(fight, "ability:Frost")
    pick(fight, "Orc", "Imp")
    enter("12 ice")
    assert set(lost(fight, "Orc", "Imp")) <= {12, 6}
    assert spent(fight) == (("A",), 3)


@pytest.mark.parametrize(("target", "damage"), [("Orc", 14), ("Imp", 9)])
@pytest.mark.parametrize("typed", ["9 5", "9 5 fire", "9 slicing 5 fire"])
def test_each_part_of_a_blow_is_stated(fight, target, damage, typed):
    pick(fight, target)
    enter("18")
    enter(typed)
    assert lost(fight, target) == [damage]


def test_the_first_number_for_an_area_is_its_casters_own(fight):
    click_line(fight, "ability:Frost")
    pick(fight, "Orc", "Imp")
    enter("11 1 20")
    assert (lost(fight, "Orc", "Imp"), spent(fight)) == ([11, 5], (("A",), 3))


@pytest.mark.parametrize(
    ("line", "damage"), [("a orc 23 5 2", 7), ("a orc 9 5 2", 0), ("u frost orc 11 1", 11)]
)
def test_the_bar_reads_totals_as_the_die_field_does(fight, line, damage):
    fight.table.trigger("command_bar")
    enter(line)
    assert (lost(fight, "Orc"), spent(fight)[0]) == ([damage], ("A",))


def corrected(window, **texts):
    dialog = CorrectDialog(window, window.controller, window.controller.document.log[-1])
    for name, text in texts.items():
        getattr(dialog.fields, name).insert(text)
    dialog.confirm_button.click()


def test_a_stated_miss_is_corrected_to_a_hit_with_its_types(fight):
    pick(fight, "Imp")
    enter("2")
    corrected(fight, total="25", parts="7 slicing 4 fire")
    assert lost(fight, "Imp") == [7]


def test_typed_damage_is_corrected_before_it_is_resisted(fight):
    fight.table.trigger("command_bar")
    enter("damage orc, imp 8 piercing 6 fire")
    corrected(fight, parts="2 piercing 9 fire")
    assert lost(fight, "Orc", "Imp") == [11, 2]


def test_an_amount_for_a_group_is_corrected_for_all_of_it(fight):
    fight.table.trigger("command_bar")
    enter("damage foes 3")
    corrected(fight, parts="9")
    assert lost(fight, "Orc", "Imp") == [9, 9]


def test_a_party_with_no_foes_is_not_aimed_at_itself(window):
    friends = (Combatant(WREN, side="party"), Combatant(creature("Ann"), side="party"))
    load(window, fight_of(*friends))
    assert not composer(window).aim.aimed_at
