import pytest

from tests.fights import Table, creature, effect_with
from tracker.commands import effects, health, order, roster, turns
from tracker.document import Document
from tracker.errors import TrackerError
from tracker.model.effect import Effect
from tracker.model.encounter import Combatant
from tracker.storage.formats.encounter_file import decode_encounter, encode_encounter


def trio():
    return Table("A", "B", "C")


def coming(fight, count):
    return "".join(fight.next().turn[1] for _ in range(count))


@pytest.mark.parametrize(("nexts", "then"), [(1, (1, "B")), (2, (1, "C")), (3, (2, "A"))])
def test_removing_the_active_combatant_passes_the_turn_on(nexts, then):
    fight = trio().next(nexts)
    fight.do(roster.remove([fight.encounter.active]))
    assert fight.turn == then


def test_with_nobody_left_or_nobody_up_next_says_why():
    fight = Table("A").next()
    fight.do(health.set_hp([1], 0))
    with pytest.raises(TrackerError, match="Everyone is down"):
        fight.next()
    fight.do(roster.remove([1]))
    with pytest.raises(TrackerError, match="nobody"):
        fight.next()


def test_reinforcements_and_removals_leave_the_turn_alone():
    fight = trio().next(2)
    newcomers = [Combatant(creature("X"), initiative=30), Combatant(creature("Y"), initiative=0)]
    fight.do(roster.add_combatants(newcomers))
    fight.do(roster.remove([1]))
    assert (fight.turn, coming(fight, 4)) == ((1, "B"), "CYXB")


def test_a_changed_initiative_waits_for_the_next_round_and_misplaces_nobody():
    fight = trio().next()
    fight.do(order.set_initiative([2], -5))
    fight.do(roster.add_combatants([Combatant(creature("X"), initiative=0)]))
    assert coming(fight, 7) == "BCXACXB"


def test_nexts_then_as_many_previouses_restore_everything():
    fight = trio().next()
    burn = effect_with("Burn", damage_each_round="1d4", duration="rounds")
    fight.do(effects.apply_effect([2], burn))
    before = fight.fight()
    assert fight.next(7).effects("B") == []
    for _ in range(7):
        fight.previous_turn()
    assert fight.fight() == before
    with pytest.raises(turns.NothingToDo):
        fight.previous_turn()


def test_after_another_change_previous_only_moves_the_marker_and_nothing_ticks_twice():
    fight = trio()
    fight.do(effects.apply_effect([1], effect_with("Bleed", damage_each_round="1")))
    fight.next(4).do(health.damage([3], 1))
    fight.previous_turn()
    assert fight.turn == (1, "C")
    assert (fight.next().turn, fight["A"].hp) == ((2, "A"), 48)


def test_ties_go_to_the_party_then_the_bonus_and_a_manual_order_survives():
    fight = Table(
        *(Combatant(creature(n, dexterity=int(n == "C")), initiative=5) for n in "ABC"),
        Combatant(creature("P"), side="party", initiative=5),
    )
    assert fight.order == list("PCAB")
    fight.do(order.reorder([2], 4))
    fight.do(roster.add_combatants([Combatant(creature("X"), initiative=5)]))
    assert coming(fight, 7) == "BPCAXBP"
    assert (
        Document(decode_encounter(encode_encounter(fight.fight())).fight).fight() == fight.fight()
    )


@pytest.mark.parametrize(
    ("duration", "anchor", "nexts", "ends"),
    [
        ("rounds", 1, 0, (3, "A")),
        ("rounds", 1, 2, (3, "B")),
        ("turn_start", 2, 0, (1, "B")),
        ("turn_start", 2, 2, (2, "B")),
        ("turn_end", 2, 0, (1, "C")),
        ("turn_end", 2, 2, (1, "C")),
        ("next_turn_end", 2, 1, (1, "C")),
        ("next_turn_end", 2, 2, (2, "C")),
        ("until_removed", 2, 1, (5, "A")),
    ],
)
def test_durations(duration, anchor, nexts, ends):
    fight = trio().next(nexts)
    fight.do(effects.apply_effect([1], Effect("E", duration=duration, rounds=2), anchor))
    while fight.effects("A") and fight.turn[0] < 5:
        fight.next()
    assert fight.turn == ends


@pytest.mark.parametrize("nexts", [0, 1])
@pytest.mark.parametrize("fate", [roster.remove, lambda ids: health.set_hp(ids, 0)])
@pytest.mark.parametrize(("anchor", "ends"), [(2, (1, "C")), (3, (2, "A"))])
def test_an_effect_ends_on_time_though_its_anchor_is_down_or_gone(nexts, fate, anchor, ends):
    fight = Table(*(Combatant(creature(name), initiative=5) for name in "ABC")).next(nexts)
    fight.do(effects.apply_effect([1], Effect("E", duration="turn_start"), anchor))
    fight.do(fate([anchor]))
    while fight.effects("A") and fight.turn[0] < 5:
        fight.next()
    assert fight.turn == ends


def test_one_more_goblin_carries_the_numbering_on():
    fight = Table()
    fight.do(roster.add(creature("Goblin"), 3))
    fight.do(roster.remove([2]))
    fight.do(roster.add(creature("Goblin")))
    assert fight.order == ["Goblin 1", "Goblin 3", "Goblin 4"]


def test_a_delayed_turn_cuts_in_and_keeps_its_place_but_a_readied_action_does_not():
    for wait, turn, following in ((turns.delay, "A", "CBAC"), (turns.ready, "C", "ABCA")):
        fight = trio().next()
        fight.do(wait())
        fight.next().do(turns.act_now(1))
        assert (fight.turn[1], coming(fight, 4)) == (turn, following)


def test_surprise_costs_the_first_round():
    fight = trio()
    fight.do(turns.set_surprised([1]))
    assert coming(fight, 4) == "BCAB"


def test_group_and_static_initiative():
    for options, counts in (
        ({"group_initiative": True}, [5, 5]),
        ({"initiative": "static"}, [12] * 2),
    ):
        fight = Table(**options)
        fight.do(roster.add(creature("Rat", dexterity=2), 2))
        fight.do(turns.start(), 3, 17)
        assert [each.initiative for each in fight.encounter.combatants] == counts
