from itertools import combinations

from PySide6.QtCore import QPoint, QRect, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QLabel, QLineEdit

from tests.fights import effect_with
from tests.ui.editor.driving import (
    add_modifier,
    build_creature,
    choose,
    click,
    control,
    controls,
    enter,
    open_page,
    start_typing,
    words,
)
from tests.ui.playing import SCOUT, load
from tracker.commands import roster
from tracker.commands.health import break_attack, damage
from tracker.model.ability import Ability, DamageStep
from tracker.model.attack import Buff, CustomAttack, SimpleAttack, Weapon
from tracker.model.creature import Counter, Creature, Defence, Part
from tracker.model.encounter import Encounter
from tracker.model.log import Fight, events_of
from tracker.model.ruleset import PRESETS
from tracker.model.stats import Stats


def test_a_creature_is_built_by_clicks_and_keys(window, controller):
    built = build_creature(
        window, "Mire <b>", {"Claws": "slicing 2, crushing 1"}, "Party", speed=6, wisdom=-1
    )
    assert (built.name, built.side) == ("Mire <b>", "party")
    assert built.creature.stats == Stats(strength=3, wisdom=-1, speed=6, armour=5, health=10)
    assert built.creature.attacks[1] == Weapon("Claws", damage_types={"slicing": 2, "crushing": 1})


def test_only_the_fields_in_use_show_and_the_rest_can_be_reached(pane, sheet):
    assert not controls(pane, "Wisdom") and not controls(pane, "Base HP")
    choose(pane, "Defence", "By level")
    enter(pane, "Base HP", 6)
    enter(pane, "Wisdom", 7)
    assert sheet().defence == Defence("levelled", base_hp=6)
    assert "Wisdom +7 is outside" in words(pane) and "Magical 25" in words(pane)
    choose(pane, "Defence", "DC")
    assert control(pane, "Wisdom").text() == "7" and not controls(pane, "Charisma")
    click(pane, "Show unused fields")
    enter(pane, "Max HP", 40)
    enter(pane, "Weaknesses", "fire, Ice")
    assert (sheet().max_hp, sheet().weaknesses) == (40, ("fire", "Ice"))


def test_sums_and_hints_follow_the_keys(pane, sheet):
    start_typing(pane, "Armour", 15)
    assert "DC 29\n= speed 4 + armour 15 + health 10" in words(pane)
    assert "could never hit this one" in words(pane)


def test_a_simple_attack_shows_its_notation_and_every_level(pane, sheet):
    open_page(pane, "Attacks")
    click(pane, "Add simple attack")
    enter(pane, "Attack name", "Claw Strike")
    enter(pane, "Test bonus", -2)
    enter(pane, "Damage bonus", "+2")
    enter(pane, "Damage type", "slicing")
    assert control(pane, "Notation").text() == "Claw Strike (Melee) -2/+2"
    table = control(pane, "Bonus and damage by level").text().replace("&nbsp;", " ")
    assert "Level 1 (now)<br><b>+2 · 1d6<" in table and "Level 10<br><b>+11 · 3d6+15" in table
    enter(pane, "Test bonus", 6)
    assert "The test bonus must be at most 5." in words(pane)
    enter(pane, "Notation", "Short Bow (15 m) (Ranged) +1/-1")
    assert sheet().attacks[1] == SimpleAttack("Short Bow", "ranged", 1, -1, "15 m", "slicing")
    assert control(pane, "Test bonus").text() == "1" and "at most 5" not in words(pane)


def test_custom_attacks_and_buffs_are_added_moved_and_removed(pane, sheet):
    open_page(pane, "Attacks")
    click(pane, "Add custom attack")
    enter(pane, "Bonus", 5)
    enter(pane, "Damage", "1d4+1")
    click(pane, "Move Attack up")
    click(pane, "Add buff")
    enter(pane, "Applies to", "piercing, grab")
    assert "+11 ·" in words(pane)
    click(pane, "Remove Fangs")
    assert sheet().attacks == (CustomAttack("Attack", bonus=5, damage="1d4+1"),)
    assert sheet().buffs == (Buff("Buff", 1, ("piercing", "grab")),)


def test_an_ability_with_steps_an_effect_and_a_passive(pane, sheet):
    open_page(pane, "Abilities")
    click(pane, "Add ability")
    enter(pane, "Ability name", "Spit")
    enter(pane, "Uses per fight", 2)
    choose(pane, "Test", "Ranged")
    enter(pane, "Damage", "1d6")
    click(pane, "Add damage step")
    enter(pane, "Deals", "2d6")
    click(pane, "Gives a status")
    choose(pane, "Lasts", "A number")
    enter(pane, "Rounds", 3)
    add_modifier(pane, "Attack", "By", -2)
    choose(pane, "Kind", "Both")
    click(pane, "Always changes its own numbers")
    add_modifier(pane, "Physical defence", "By", 1)
    assert sheet().abilities == (
        Ability(
            "Spit",
            mode="both",
            uses=2,
            test="ranged",
            damage="1d6",
            damage_steps=(DamageStep(3, "2d6"),),
            effect=effect_with("Spit", attack=-2, duration="rounds", rounds=3),
            passive=effect_with("Spit", physical_defence=1),
        ),
    )
    assert "DC 20" in words(pane)


def test_a_fifth_ability_is_refused_except_to_a_player(pane, sheet):
    open_page(pane, "Abilities")
    for _ in range(5):
        click(pane, "Add ability")
    assert len(sheet().abilities) == 4 and "at most four" in words(pane)
    open_page(pane, "Notes")
    click(pane, "Player character")
    open_page(pane, "Abilities")
    click(pane, "Add ability")
    open_page(pane, "Notes")
    click(pane, "Player character")
    assert len(sheet().abilities) == 5 and "at most four" in words(pane)
    assert control(pane, "Player character").isChecked()


def test_a_body_part_adds_to_the_sheet_until_it_is_dropped(pane, sheet):
    open_page(pane, "Parts")
    click(pane, "Add body part")
    enter(pane, "Part name", "Pincers")
    enter(pane, "Armour", 2)
    enter(pane, "Damage types", "crushing 2")
    open_page(pane, "Attacks")
    assert "DC 21" in words(pane) and "Pincers (body part): +9 ·" in words(pane)
    open_page(pane, "Stats")
    assert "body parts add armour +2." in words(pane)
    open_page(pane, "Parts")
    click(pane, "Remove Pincers")
    assert "DC 19" in words(pane) and sheet().parts == ()


def test_a_broken_attack_is_marked_through_a_rename_and_repaired(pane, controller):
    open_page(pane, "Attacks")
    controller.apply(break_attack(1, "Fangs"))
    click(pane, "Edit Fangs")
    enter(pane, "Attack name", "Tusks")
    assert "Broken" in words(pane) and controller.encounter[1].broken == ("Tusks",)
    open_page(pane, "Status")
    click(pane, "Repair")
    assert "Broken" not in words(pane) and controller.encounter[1].broken == ()


def test_pools_are_with_the_stats(pane, sheet):
    click(pane, "Add pool")
    assert "Pools" in words(pane) and sheet().counters == (Counter("Mana", 3, 3),)


def test_a_mini_boss_by_hp_says_why_its_hp_stays(pane):
    choose(pane, "Power", "Mini-boss (HP only)")
    assert "only a rating" in words(pane)


def test_hp_and_counters(pane, controller):
    open_page(pane, "Status")
    controller.apply(damage([1], 3))
    assert control(pane, "HP").text() == "7"
    enter(pane, "HP", 0)
    assert controller.encounter[1].down
    enter(pane, "HP", 11)
    assert "runs from 0 to 10" in words(pane) and controller.encounter[1].hp == 0
    click(pane, "Add pool")
    enter(pane, "Pool", "Arrows")
    enter(pane, "Out of", 2)
    for name in ("One more", "One more", "One more", "One fewer"):
        click(pane, name)
    assert controller.encounter[1].counters == (Counter("Arrows", 1, 2),)
    assert list(events_of(controller.document.log))[-1].numbers == (2, 1)
    click(pane, "Remove pool")
    assert controller.encounter[1].counters == ()


def test_body_parts_are_pasted_as_a_forum_post_lists_them(pane, sheet):
    open_page(pane, "Parts")
    field = control(pane, "Add from notation")
    field.insert("Shell: armour 2, health 1\nPincers: crushing 2, shiny")
    QTest.keyClick(field, Qt.Key.Key_Return)
    assert "In Pincers, “shiny” was not understood." in words(pane)
    assert sheet().parts == ()
    field.setText(field.text().removesuffix(", shiny"))
    QTest.keyClick(field, Qt.Key.Key_Return)
    assert sheet().parts == (
        Part("Shell", Stats(armour=2, health=1)),
        Part("Pincers", damage_types={"crushing": 2}),
    )


def test_a_tall_pane_gives_each_sum_a_line_of_its_own(window, pane):
    def lines():
        QTest.qWait(1)
        sums = [each for each in pane.findChildren(QLabel) if each.text().startswith("= ")]
        return len(sums), len({each.y() for each in sums})

    window.use_layout("play")
    window.resize(1366, 440)
    assert lines() == (3, 2)
    window.resize(1366, 740)
    window.use_layout("prep")
    assert lines() == (3, 3)


def test_no_fields_overlap_after_another_creature_came_on_another_page(window):
    load(window, Fight(Encounter(rules=PRESETS["worlds_awakening"])))
    window.use_layout("prep")
    window.controller.run(roster.add(SCOUT))
    pane = window.pane("creature")
    open_page(pane, "Attacks")
    window.table.trigger("new_creature")
    open_page(pane, "Stats")
    QTest.qWait(50)
    fields = [each for each in pane.findChildren(QLineEdit) if each.isVisible()]
    places = [QRect(each.mapTo(pane, QPoint()), each.size()) for each in fields]
    assert len(places) > 6
    assert not any(one.intersects(other) for one, other in combinations(places, 2))


def test_a_creature_of_parts_shows_no_stats_of_nought(window, pane, controller):
    controller.run(roster.add(Creature("Bug", parts=(Part("Shell", Stats(speed=3, health=10)),))))
    assert not controls(pane, "Speed") and "speed 3" in words(pane)
