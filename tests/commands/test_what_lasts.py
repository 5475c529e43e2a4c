"""What a combatant keeps through an edit, a wait and the gap between fights."""

from msgspec.structs import replace

from tests.fights import Table, creature
from tracker.commands import characters, effects, health, roster, waves
from tracker.model.ability import Ability
from tracker.model.character import Character
from tracker.model.effect import Effect
from tracker.model.encounter import Combatant
from tracker.rules.party import between_fights


def test_renaming_an_ability_does_not_recharge_it():
    drake = creature("Drake", abilities=(Ability("Breath", recharge=6),))
    table = Table(drake).next()
    table.attack("Drake", [], using="Breath")
    table.do(roster.edit_creature(1, replace(drake, abilities=(Ability("Flame", recharge=6),))))
    assert table["Drake"].recharging == ("Flame",)


def test_a_character_who_is_held_back_arrives_as_that_character():
    table = Table(Combatant(creature("Unit 7"), side="party", member="u7", xp=4), "Rat")
    table.do(health.wound([1]))
    before = between_fights(table["Unit 7"])
    table.do(roster.hold_back([1]))
    table.do(characters.bring("The party", [Character("u7", before)]))
    assert table.order == ["Rat"]
    table.do(waves.call_wave("Unit"))
    assert between_fights(table["Unit 7"]) == before


def test_an_effect_that_someone_keeps_up_does_not_leave_the_fight():
    table = Table("Witch", "Ann").next()
    table.do(effects.apply_effect([2], Effect("Hexed", kept_up=True)))
    table.do(effects.apply_effect([2], Effect("Cursed")))
    assert [each.name for each in between_fights(table["Ann"]).effects] == ["Cursed"]


def test_those_held_back_in_mid_fight_return_under_their_own_names():
    table = Table("Ann", "Rat 1", "Rat 2", "Rat 3").next()
    table.do(health.damage(table.ids("Rat 3"), 1))
    before = {each.name: each.hp for each in table.encounter.combatants}
    table.do(roster.hold_back(table.ids("Rat 3", "Rat 2"), 2))
    table.next(2)
    assert {each.name: each.hp for each in table.encounter.combatants} == before
