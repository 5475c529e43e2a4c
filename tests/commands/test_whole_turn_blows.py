"""Worked cases for what one action can do. Unless a case says otherwise: 50 HP, defence 10."""

import pytest
from msgspec.structs import replace

from tests.fights import Table, creature, effect_with
from tracker.commands import combat, corrections, effects, health
from tracker.dice.source import Hand
from tracker.errors import TrackerError
from tracker.model.ability import Ability, DamageStep, PassiveStep
from tracker.model.attack import CustomAttack, ExtraDamage, Routine, SimpleAttack, Weapon
from tracker.model.creature import Defence
from tracker.model.effect import Effect, Save
from tracker.model.encounter import Combatant
from tracker.model.events import AttackChoice, Attacked
from tracker.model.modifiers import Modifier
from tracker.rules.history import tallies
from tracker.rules.offers import open_offers

SWORD = CustomAttack("Sword", bonus=3, damage="1d8+2", damage_type="slashing")
FLAMING = replace(SWORD, extra_damage=(ExtraDamage("2d6+1", "fire"),))
SINGED = Effect("Singed")
BREATH = Ability(
    "Breath", damage="3d6", damage_type="fire", area=3, save=Save("dexterity", 13), effect=SINGED
)
SWEEP = Ability("Sweep", test="melee", damage="2d6", area=3)


def hero(name, **fields):
    return Combatant(creature(name, **fields), side="party")


def duel(attack=SWORD, preset="d20", by=None, options=None, **target):
    ann = hero("Ann", **{"attacks": (attack,)} | (by or {}))
    return Table(ann, creature("Orc", **target), preset=preset, **options or {})


def swing(table, *dice, using="Sword", **choice):
    return table.attack("Ann", "Orc", *dice, using=using, **choice)


def hp(table):
    return [each.hp for each in table.encounter.combatants]


def blows(step):
    return [each for each in step.events if isinstance(each, Attacked)]


def bearing(table, name, *changes):
    effect = Effect("Spell", modifiers=tuple(map(Modifier, changes)))
    table.do(effects.apply_effect([table.id(name)], effect))


@pytest.mark.parametrize(
    ("choice", "mine", "theirs", "total"),
    [
        ({"advantage": True}, (), (), 18),
        ({"disadvantage": True}, (), (), 7),
        ({}, ("advantage",), (), 18),
        ({}, (), ("exposed",), 18),
        ({}, ("disadvantage",), (), 7),
        ({}, (), ("elusive",), 7),
    ],
)
@pytest.mark.parametrize("dice", [(4, 15), (15, 4)])
def test_advantage_keeps_the_higher_d20_and_disadvantage_the_lower(
    choice, mine, theirs, total, dice
):
    table = duel()
    bearing(table, "Ann", *mine)
    bearing(table, "Orc", *theirs)
    assert swing(table, *dice, **choice).attack.total == total


def test_any_advantage_and_any_disadvantage_cancel():
    table = duel()
    bearing(table, "Ann", "advantage")
    bearing(table, "Orc", "exposed")
    blow = swing(table, 9, 8, advantage=True, disadvantage=True)
    assert (blow.attack.total, blow.attack.dropped, blow.harm.damage) == (12, None, 10)


def test_a_dropped_20_is_no_natural_20():
    blow = swing(duel(preset="combined"), 20, 2, disadvantage=True)
    assert (blow.hit, blow.harm.injuries) == (False, ())


@pytest.mark.parametrize(
    ("face", "defence", "dice", "damage"),
    [(20, 10, (3, 4), 9), (20, 40, (3, 4), 9), (19, 10, (3,), 5), (19, 40, (), 0), (1, 2, (), 0)],
)
def test_only_a_20_doubles_the_dice_and_a_1_always_misses(face, defence, dice, damage):
    table = duel(by={"charisma": 6}, defence=Defence("fixed", physical=defence))
    assert swing(table, face, *dice).harm.damage == damage


@pytest.mark.parametrize(
    ("criticals", "dice", "damage"),
    [
        ("off", (5, 2, 3), 7 + 6),
        ("double_dice", (5, 1, 2, 3, 4, 6), 8 + 16),
        ("max_dice", (), 10 + 13),
        ("plus_half", (5, 2, 4), 10 + 10),
    ],
)
def test_an_extra_part_takes_criticals_as_the_base_does(criticals, dice, damage):
    assert swing(duel(FLAMING, options={"criticals": criticals}), 20, *dice).harm.damage == damage


@pytest.mark.parametrize(
    ("preset", "target", "damage"),
    [
        ("d20", {"resistances": ("fire",)}, 7 + 4),
        ("d20", {"resistances": ("slicing",)}, 3 + 9),
        ("d20", {"weaknesses": ("fire",)}, 7 + 18),
        ("d20", {"resistances": ("fire",), "weaknesses": ("fire",)}, 7 + 8),
        ("d20", {"immunities": ("fire",), "weaknesses": ("fire",)}, 7),
        ("d20", {"immunities": ("slashing",)}, 9),
        ("worlds_awakening", {"resistances": ("fire",), "level": 10}, 7 + 0),
        ("worlds_awakening", {"resistances": ("slashing",), "level": 10}, 1 + 9),
        ("worlds_awakening", {"weaknesses": ("fire", "slashing")}, 8 + 10),
    ],
)
def test_each_part_meets_resistances_by_its_own_type(preset, target, damage):
    assert swing(duel(FLAMING, preset, **target), 12, 5, 4, 4).harm.damage == damage


def test_halving_goes_down_to_0():
    blow = swing(duel(replace(SWORD, damage="1"), resistances=("slashing",)), 12)
    assert (blow.hit, blow.harm.damage) == (True, 0)


def test_damage_modifiers_and_the_minimum_belong_to_the_base():
    table = duel(replace(SWORD, extra_damage=(ExtraDamage("1d4-3"), ExtraDamage("1d6"))))
    table.do(effects.apply_effect([table.id("Ann")], effect_with("Weak", damage=-9)))
    assert swing(table, 12, 5, 1, 6).harm.damage == 0 + 0 + 6


def test_a_blow_that_meets_an_immunity_rolls_no_injury():
    blow = swing(duel(preset="combined", immunities=("slicing",)), 12, 5, 100)
    assert (blow.hit, blow.harm.damage, blow.harm.injuries) == (True, 0, ())


def test_a_weapon_leaves_out_a_chemical_that_its_target_is_immune_to():
    fangs = Weapon("Fangs", damage_types={"piercing": 2}, chemicals={"venom": 3, "acid": 1})
    assert swing(duel(fangs, immunities=("venom",)), 12, using="Fangs").harm.damage == 5


@pytest.mark.parametrize(("guard", "damage"), [("resistances", 3), ("immunities", 0)])
def test_only_what_has_a_note_can_be_set_aside(guard, damage):
    noted = {guard: ("slashing", "fire"), "damage_notes": {"slicing": "from mundane arms"}}
    fire = 4 if guard == "resistances" else 0
    assert swing(duel(FLAMING, **noted), 12, 5, 4, 4).harm.damage == damage + fire
    assert swing(duel(FLAMING, **noted), 12, 5, 4, 4, set_aside=True).harm.damage == 7 + fire


def lair(ability=BREATH, preset="d20", **options):
    return Table(
        creature("Drake", abilities=(ability,)),
        hero("Ann", dexterity=2),
        hero("Bob", dexterity=5, saves={"dexterity": -1}, defence=Defence("fixed", physical=14)),
        hero("Cy", resistances=("fire",)),
        preset=preset,
        **options,
    )


def on_all(table, *dice, using="Breath", **choice):
    return blows(table.do(combat.attack(1, [2, 3, 4], AttackChoice(using, **choice)), *dice))


def test_a_save_halves_one_roll_before_resistances_and_escapes_the_effect():
    table = lair(injuries="every_hit")
    found = on_all(table, 4, 5, 6, 11, 13, 20)
    assert [(each.defence.total, each.hit) for each in found] == [
        (13, False),
        (12, True),
        (20, False),
    ]
    assert hp(table) == [50, 43, 35, 47]
    assert [table.effects(name) for name in ("Ann", "Bob", "Cy")] == [[], ["Singed"], []]
    assert [each.harm.injuries for each in found] == [(), (), ()]


def test_a_save_for_none():
    table = lair(replace(BREATH, save=Save("dexterity", 13, "none")))
    on_all(table, 4, 5, 6, 11, 13, 1)
    assert hp(table) == [50, 50, 35, 43]


def test_an_area_without_a_save_holds_one_roll_against_each_defence():
    table = lair(SWEEP, "combined")
    found = on_all(table, 11, 3, 4, 10, 60, using="Sweep")
    assert [each.attack.total for each in found] == [12, 12, 12]
    assert hp(table) == [50, 43, 50, 41]


def test_an_area_is_one_step_to_undo_and_to_revert():
    table = lair()
    before = table.encounter.combatants
    on_all(table, 4, 5, 6, 1, 1, 20)
    table.undo()
    assert table.encounter.combatants == before
    table.redo()
    table.do(corrections.revert_attack())
    assert hp(table) == [50] * 4
    assert table.effects("Ann") == table.effects("Bob") == []


def test_one_target_of_an_area_can_be_reverted_alone():
    table = lair()
    on_all(table, 4, 5, 6, 1, 1, 1)
    table.correct(table.log[-1], 1, left_out=True)
    assert hp(table) == [50, 35, 50, 43]
    assert [table.effects(name) for name in ("Ann", "Bob", "Cy")] == [["Singed"], [], ["Singed"]]


def test_a_rerolled_area_shares_its_new_roll_and_spends_nothing_more():
    table = lair(replace(BREATH, uses=1, recharge=5))
    on_all(table, 4, 5, 6, 1, 1, 1)
    table.do(corrections.reroll_attack(), 1, 2, 3, 20, 1, 20)
    assert hp(table) == [50, 47, 44, 49]
    assert [table.effects(name) for name in ("Ann", "Bob", "Cy")] == [[], ["Singed"], []]
    assert (table["Drake"].used, table["Drake"].recharging) == ({"Breath": 1}, ("Breath",))


@pytest.mark.parametrize(
    ("preset", "left"), [("d20", [32, 42, 46, 50]), ("worlds_awakening", [38, 43, 43, 50])]
)
def test_typed_damage_meets_each_target_and_is_credited_to_whoever_is_acting(preset, left):
    table = Table(
        creature("Mage", level=3),
        *(creature(name, weaknesses=("ice",)) for name in "AB"),
        creature("C", resistances=("cold",), level=2),
        creature("D", immunities=("ice",)),
        preset=preset,
    ).next()
    table.do(health.damage([2, 3, 4, 5], 9, "Ice", [3]))
    assert hp(table)[1:] == left
    assert tallies(table.log)[1].dealt == 200 - sum(left)


def test_damage_without_a_type_is_exact():
    table = duel(resistances=("fire",)).next()
    table.do(health.damage([2], 9))
    assert (table["Orc"].hp, table.events[-1].actor) == (41, None)


def test_an_ability_can_name_its_characteristic():
    glare = Ability("Glare", test="magical", test_stat="charisma", damage="4")
    table = duel(by={"abilities": (glare,), "charisma": 1, "intelligence": 5, "level": 2})
    assert swing(table, 8, using="Glare").attack.total == 11


def test_an_ability_adds_its_dice_to_an_attack():
    smite = Ability("Smite", adds_to="Sword", damage="1d4", damage_steps=(DamageStep(3, "2d4"),))
    table = duel(by={"abilities": (smite,), "level": 3}, resistances=("slashing",))
    blow = swing(table, 7, 6, 2, 3, using="Smite")
    assert (blow.attack.total, blow.harm.damage) == (10, 4 + 2)


def test_an_ability_that_adds_to_an_attack_takes_its_dice_in_the_attacks_order():
    smite = Ability("Smite", adds_to="Sword", damage="1d4", save=Save("wisdom", 12))
    assert swing(duel(by={"abilities": (smite,)}), 15, 6, 2, using="Smite").harm.damage == 10


@pytest.mark.parametrize(("level", "total"), [(3, 14), (4, 15), (7, 15), (8, 17)])
def test_a_passive_steps_up(level, total):
    steps = tuple(PassiveStep(at, (Modifier("attack", by),)) for at, by in [(8, 4), (4, 2)])
    keen = Ability("Keen", mode="passive", passive=effect_with("Keen", attack=1))
    table = duel(by={"abilities": (replace(keen, passive_steps=steps),), "level": level})
    assert swing(table, 10).attack.total == total


CLAW = CustomAttack("Claw", damage="4")
MAUL = Routine("Maul", ("Claw", "Claw", "Jaws"))


def den(ann=50):
    attacks = (CLAW, CustomAttack("Jaws", damage="9"))
    bear = creature("Bear", attacks=attacks, routines=(MAUL,))
    return Table(bear, hero("Ann", max_hp=ann), hero("Bob"), preset="d20").next()


@pytest.mark.parametrize(
    ("targets", "ann", "stay", "left"),
    [
        ([2], 50, False, [33, 50]),
        ([2, 3], 50, False, [46, 37]),
        ([2, 3, 2], 50, False, [37, 46]),
        ([2], 8, False, [0, 41]),
        ([2], 8, True, [0, 50]),
    ],
)
def test_each_step_of_a_routine_has_its_target(targets, ann, stay, left):
    table = den(ann)
    step = table.do(combat.attack(1, targets, AttackChoice(MAUL.name), stay), 10, 10, 10)
    assert (hp(table)[1:], table["Bear"].spent) == (left, ("A",))
    assert len(step.added) == 1


def test_a_routine_passes_over_a_broken_step():
    table = den()
    table.do(health.break_attack(1, "Claw"))
    table.attack("Bear", "Ann", 10, using="Maul")
    assert table["Ann"].hp == 41


def test_a_routine_is_undone_rerolled_and_reverted_whole():
    table = den()
    table.attack("Bear", "Ann", 10, 10, 10, using="Maul")
    table.do(corrections.reroll_attack(), 2, 10, 2)
    assert (table["Ann"].hp, table["Bear"].spent) == (46, ("A",))
    table.undo()
    assert table["Ann"].hp == 33
    table.do(corrections.revert_attack())
    assert table["Ann"].hp == 50


def warren(ann=50, **goblin):
    goblins = [creature(f"Goblin {n}", **{"attacks": (CLAW,)} | goblin) for n in range(1, 5)]
    return Table(*goblins, hero("Ann", max_hp=ann), hero("Bob"), preset="d20").next()


def swarm(table, targets, *d20s, using="Claw"):
    return table.run(combat.mob_attack([1, 2, 3, 4], targets, AttackChoice(using)), Hand(d20s=d20s))


@pytest.mark.parametrize(
    ("targets", "ann", "left"), [([5], 50, [38, 50]), ([5, 6], 50, [42, 46]), ([5], 4, [0, 42])]
)
def test_a_mob_rolls_once_each(targets, ann, left):
    table = warren(ann)
    step = swarm(table, targets, 10, 9, 15, 12)
    assert (hp(table)[4:], len(step.added)) == (left, 1)


def test_a_mob_has_had_its_turns_for_this_round_only():
    table = warren()
    swarm(table, [6])
    assert table.next().turn[1] in ("Ann", "Bob")
    assert table.next(3).turn == (2, "Goblin 2")


def spent(table):
    return ["".join(each.spent) for each in table.encounter.combatants[:4]]


def turns_this_round(table):
    names = []
    while table.next().turn[0] == 1:
        names.append(table.turn[1])
    return names


def test_a_reverted_mob_has_its_actions_and_its_turns_back():
    table = warren()
    swarm(table, [6])
    table.do(corrections.revert_attack())
    assert spent(table) == [""] * 4
    assert turns_this_round(table) == ["Goblin 2", "Goblin 3", "Goblin 4", "Ann", "Bob"]


def test_reverting_one_of_a_mob_frees_only_that_one():
    table = warren()
    swarm(table, [6])
    table.correct(table.log[-1], 2, left_out=True)
    assert spent(table) == ["A", "A", "", "A"]
    assert turns_this_round(table) == ["Goblin 3", "Ann", "Bob"]


def test_a_rerolled_mob_has_still_had_its_turns():
    table = warren()
    swarm(table, [6])
    table.do(corrections.reroll_attack())
    assert (spent(table), turns_this_round(table)) == (["A"] * 4, ["Ann", "Bob"])


def test_a_mob_that_attacked_twice_has_had_its_turns_while_one_attack_stands():
    table = warren()
    swarm(table, [6])
    swarm(table, [5])
    table.do(corrections.revert_attack())
    assert (spent(table), turns_this_round(table)) == (["A"] * 4, ["Ann", "Bob"])


def test_an_action_comes_back_with_the_last_of_its_blows():
    table = warren(abilities=(replace(SWEEP, action="MA"),))
    (sweep,) = table.run(combat.attack(1, [5, 6], AttackChoice("Sweep"))).added
    table.correct(sweep, left_out=True)
    assert spent(table)[0] == "MA"
    table.correct(sweep, left_out=True)
    assert spent(table)[0] == ""


def test_reverting_an_earlier_turns_attack_leaves_this_turns_action_spent():
    table = warren()
    (old,) = blows(table.run(combat.attack(1, [5], AttackChoice("Claw"))))
    table.next(6).run(combat.attack(1, [5], AttackChoice("Claw")))
    table.take_back(next(each for each in table.log if old in each.events))
    assert spent(table)[0] == "A"


def test_a_mob_is_undone_rerolled_and_reverted_whole():
    table = warren()
    before = table.encounter.combatants
    swarm(table, [5, 6], 10, 10, 10, 10)
    table.do(corrections.reroll_attack(), 10, 2, 2, 2)
    assert hp(table)[4:] == [46, 50]
    table.do(corrections.revert_attack())
    assert hp(table)[4:] == [50, 50]
    for _ in range(3):
        table.undo()
    assert table.encounter.combatants == before


def test_a_mob_makes_its_routine_as_each_would_alone():
    spit = Ability("Spit", test="ranged", damage="7", uses=1, action="F")
    table = warren(99, abilities=(spit,), routines=(Routine("Rush", ("Claw", "Spit", "Spit")),))
    table.do(health.break_attack(2, "Claw"))
    swarm(table, [5], *[15] * 12, using="Rush")
    assert table["Ann"].hp == 99 - 3 * 4 - 4 * 7
    assert {table[f"Goblin {n}"].spent for n in range(1, 5)} == {("A",)}


def test_a_mob_with_an_empty_routine_is_refused():
    with pytest.raises(TrackerError, match="no steps"):
        swarm(warren(routines=(Routine("Rush"),)), [5], using="Rush")


def fencers():
    by = {"abilities": (SWEEP,)}
    return duel(SimpleAttack("Sword"), "worlds_awakening", by, dexterity=2, strength=4).next()


@pytest.mark.parametrize(
    ("reaction", "face", "hit"),
    [("dodge", 10, False), ("dodge", 9, True), ("parry", 8, False), ("parry", 7, True)],
)
def test_a_dodge_or_parry_wins_ties(reaction, face, hit):
    assert swing(fencers(), 12, face, reaction=reaction).hit is hit


def test_an_area_cannot_be_dodged():
    with pytest.raises(TrackerError, match="area cannot be dodged"):
        swing(fencers(), using="Sweep", reaction="dodge")


@pytest.mark.parametrize(("face", "offered"), [(20, ["Orc"]), (19, [])])
def test_a_critical_dodge_offers_a_counterattack(face, offered):
    table = fencers()
    swing(table, 12, face, reaction="dodge")
    assert [
        table.encounter[o.owner].name for o in open_offers(table.encounter, table.log)
    ] == offered


def test_a_fumbled_dodge_forbids_both_in_the_next_round_only():
    table = fencers()
    swing(table, 12, 1, reaction="dodge")
    assert not swing(table, 2, 10, reaction="parry").hit
    table.next(2)
    for reaction in ("dodge", "parry"):
        with pytest.raises(TrackerError, match="fumbled in the last round"):
            swing(table, reaction=reaction)
    assert not swing(table.next(2), 2, 10, reaction="dodge").hit


def test_a_rerolled_routine_leaves_a_target_that_now_falls():
    table = den(4)
    table.do(combat.attack(1, [2], AttackChoice(MAUL.name)), 2, 2, 2)
    table.do(corrections.reroll_attack(), 10, 10, 10)
    assert hp(table)[1:] == [0, 37]


def test_reverting_one_fumbled_dodge_leaves_the_cost_of_another():
    table = fencers()
    swing(table, 12, 1, reaction="dodge")
    swing(table, 12, 1, reaction="dodge")
    table.do(corrections.revert_attack())
    assert table["Orc"].off_balance == 2
    table.do(corrections.revert_attack())
    assert table["Orc"].off_balance == 0
