"""Parties and prepared encounters, from one fight to the next."""

from msgspec.structs import replace
from PySide6.QtTest import QTest

from tracker.commands import ending, health, roster, turns
from tracker.commands.table import describe_encounter
from tracker.rules.templates import quick_creature
from tracker.storage.library.parties import all_members
from tracker.storage.library.store import Library
from tracker.ui.home.dialog import Home


def saved_hp():
    return [each.hp for each in all_members(Library()).values()]


def open_hp(window):
    return [each.hp for each in window.controller.encounter.combatants]


def fight(window, damage=7):
    window.controller.run(turns.start())
    scout = next(each for each in window.controller.encounter.combatants if each.name == "Scout")
    window.controller.run(health.damage([scout.id], damage))
    window.controller.run(health.wound([scout.id]))


def test_ending_combat_updates_the_party_and_undo_takes_that_back(window, party):
    fight(window)
    assert saved_hp() == [20, 20]
    window.controller.run(ending.end_combat())
    assert saved_hp() == [13, 20]
    window.controller.undo()
    assert saved_hp() == [20, 20]
    window.controller.redo()
    assert saved_hp() == [13, 20]


def test_the_party_carries_on_from_a_fight_that_was_never_ended(window, party):
    fight(window)
    window.table.trigger("new")
    for _ in range(2):
        window.table.trigger("add_party")
    assert open_hp(window) == [13, 20]
    assert window.controller.encounter.combatants[0].wounded


def test_quitting_mid_fight_updates_the_party(window, party):
    fight(window)
    window.close()
    assert saved_hp() == [13, 20]


def test_outside_combat_changes_go_both_ways(window, party, pane):
    controller = window.controller
    controller.run(health.damage([2], 5))
    controller.run(roster.edit_creature(1, replace(controller.encounter[1].creature, max_hp=30)))
    assert saved_hp() == [30, 15]
    pane.parties.rest.click()
    assert saved_hp() == open_hp(window) == [30, 20]
    window.status.button.click()
    assert saved_hp() == open_hp(window) == [30, 15]
    assert not window.banners.shown


def test_treat_waits_for_the_end_of_combat(window, party, pane):
    fight(window)
    pane.parties.treat.click()
    assert "End the combat" in window.status.message.text
    window.controller.run(ending.end_combat())
    pane.parties.treat.click()
    assert not window.controller.encounter[1].wounded


def test_an_old_encounter_never_overwrites_a_party_that_has_moved_on(window, party, take_offer):
    controller = window.controller
    old = controller.document.fight()
    controller.run(health.damage([1], 7))
    window.services.opening.open_fight(old)
    controller.run(health.damage([1], 1))
    assert saved_hp() == [13, 20]
    take_offer(window, "party", "Use the saved party")
    assert (open_hp(window), window.banners.shown) == ([13, 20], {})
    controller.undo()
    assert (open_hp(window), saved_hp()) == ([19, 20], [13, 20])


def test_a_prepared_fight_is_run_run_again_and_reset(window, party, store):
    controller = window.controller

    def details():
        window.table.trigger("fights")
        page = window.findChildren(Home)[-1].fights
        page.refresh(*store.encounters.items())
        return page.details

    window.table.trigger("new")
    controller.run(roster.add(store.find("Kiln Hound").copy()))
    window.table.trigger("save_to_list")
    QTest.keyClicks(details().notes, "Behind the kiln")
    details().go.click()
    assert (controller.encounter.notes, open_hp(window)) == ("Behind the kiln", [32, 20, 20])
    (original,) = (each.encounter for each in store.encounters.items().values())
    fight(window)
    controller.run(health.damage([1], 30))
    first_seed = controller.encounter.dice.seed
    details().go.click()
    assert open_hp(window) == [32, 13, 20]
    fight(window)
    assert controller.encounter.dice.seed != first_seed
    details().reset.click()
    assert (open_hp(window), saved_hp()) == ([32, 13, 20], [13, 20])
    assert (controller.encounter.round, window.banners.shown) == (0, {})
    assert [each.encounter for each in Library().encounters.items().values()] == [original]


def test_saving_again_replaces_an_entry_only_on_request(window, store):
    window.controller.run(describe_encounter("Kennel", ""))

    def sizes():
        return {e.name: len(e.encounter.combatants) for e in store.encounters.items().values()}

    for _ in range(2):
        window.controller.run(roster.add(store.find("Kiln Hound").copy()))
        window.table.trigger("save_to_list")
    assert sizes() == {"Kennel": 1, "Kennel (2)": 2}
    window.status.button.click()
    assert sizes() == {"Kennel": 2}


def test_the_chosen_party_is_remembered(window, party, pane, open_window):
    window.table.trigger("new")
    window.controller.run(roster.add(quick_creature("Monk", 9, player=True)))
    window.table.trigger("save_party")
    choice = pane.parties.choice
    choice.setCurrentIndex(1 - choice.currentIndex())
    choice.activated.emit(choice.currentIndex())
    window.close()
    again = open_window()
    again.table.trigger("new")
    again.table.trigger("add_party")
    assert open_hp(again) == [20, 20]
