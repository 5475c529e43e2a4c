"""What a combatant keeps through an edit, a wait and the gap between fights."""

from msgspec.structs import replace

from tests.fights import Table, creature
from tracker.commands import effects, health, library, roster, waves
from tracker.model.ability import Ability
from tracker.model.effect import Effect
from tracker.model.encounter import Combatant
from tracker.rules.party import between_fights, members_among


def test_renaming_an_ability_does_not_recharge_it():
    drake = creature("Drake", abilities=(Ability("Breath", recharge=6),))
    table = Table(drake).next()
    table.attack("Drake", [], using="Breath")
    table.do(roster.edit_creature(1, replace(drake, abilities=(Ability("Flame", recharge=6),))))
    assert table["Drake"].recharging == ("Flame",)


def test_a_character_who_is_held_back_arrives_as_that_character():
    table = Table(Combatant(creature("Unit 7"), side="party", member="u7", xp=4), "Rat")
    table.do(health.wound([1]))
    before = members_among(table.encounter.combatants)
    table.do(roster.hold_back([1]))
    table.do(library.bring_party("The party", list(before.values())))
    assert table.order == ["Rat"]
    table.do(waves.call_wave("Unit"))
    assert members_among(table.encounter.combatants) == before


def test_a_character_who_waits_is_brought_up_to_date_with_the_party():
    table = Table(Combatant(creature("Ann"), side="party", member="a"), "Rat")
    since = replace(between_fights(table["Ann"]), hp=9)
    table.do(roster.hold_back([1]))
    table.do(library.bring_party("The party", [since]))
    table.do(waves.call_wave("Ann"))
    assert table["Ann"].hp == 9


def test_an_effect_that_someone_keeps_up_does_not_leave_the_fight():
    table = Table("Witch", "Ann").next()
    table.do(effects.apply_effect([2], Effect("Hexed", kept_up=True)))
    table.do(effects.apply_effect([2], Effect("Cursed")))
    assert [each.name for each in between_fights(table["Ann"]).effects] == ["Cursed"]
