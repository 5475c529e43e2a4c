from tests.fights import Table, creature
from tracker.model.ability import Ability


def test_an_ability_that_adds_to_a_melee_attack_can_be_dodged(window):
    knight = creature("Knight", abilities=(Ability("Smite", damage="2d6", adds_to="Bite"),))
    window.services.opening.open_fight(Table(knight, "Rat", reactions=True).next().fight())
    composer = window.pane("turn").composer
    composer.act_as(1, "ability:Smite")
    assert composer.aim.option.name == "Smite" and not composer.strip.reaction.isHidden()
