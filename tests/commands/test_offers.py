"""What may happen is an offer, and accepting it corrects its blow."""

import pytest

from tests.commands.trigger_cast import accept, duel, has, hp, on_offer, squire, trigger
from tracker.commands import corrections, effects, health, offers, table
from tracker.commands.corrections import Correction
from tracker.commands.posting import mark_posted
from tracker.commands.replay import Rulings
from tracker.dice.source import DieNeeded, Hand
from tracker.errors import TrackerError
from tracker.exchange.log_export import export_log
from tracker.model.ability import Ability
from tracker.model.effect import Effect, Save
from tracker.model.log import Override
from tracker.model.posting import LastPost
from tracker.rules.offers import open_offers

PARRY = trigger("would_be_hit", "Parry", defence=2, optional=True, reaction=True)


def swing(fight, *dice, using="Sword"):
    fight.attack("Knight", "Beast", *dice, using=using)
    return fight.log[-1]


def test_the_blow_is_resolved_without_it_and_accepting_corrects_it():
    fight = duel(PARRY, knight=[trigger("hits", "Trip", effect=Effect("Prone"))])
    swing(fight, 11)
    length = len(fight.log)
    assert (hp(fight), has(fight, "Beast"), on_offer(fight)) == ([20, 14], ["Prone"], ["Parry"])
    accept(fight)
    assert (hp(fight), has(fight, "Beast"), on_offer(fight)) == ([20, 20], [], [])
    assert (len(fight.log), fight.log[-1].mark, fight["Beast"].reacted) == (length, "", True)
    fight.undo()
    assert (hp(fight), on_offer(fight), fight["Beast"].reacted) == ([20, 14], ["Parry"], False)


@pytest.mark.parametrize("face", [9, 12, 20])
def test_it_is_made_only_when_it_could_change_something(face):
    swing(fight := duel(PARRY), face)
    assert on_offer(fight) == []


def test_it_outlasts_a_note_and_lapses_at_the_next_action_or_turn():
    swing(fight := duel(PARRY), 11)
    (offer,) = open_offers(fight.encounter, fight.log)
    fight.do(table.note("Hm."))
    assert on_offer(fight) == ["Parry"]
    assert on_offer(fight.next()) == []
    fight.undo()
    swing(fight, 2)
    with pytest.raises(TrackerError, match="no longer on offer"):
        fight.do(offers.accept(offer))


@pytest.mark.parametrize(
    ("when", "nexts"), [("turn_starts", 1), ("turn_ends", 2), ("fight_starts", 0)]
)
def test_one_at_a_turns_edge_lasts_until_the_next(when, nexts):
    fight = duel(trigger(when, effect=Effect("Angry"), optional=True), others=[squire()])
    assert on_offer(fight.next(nexts)) == ["Trick"]
    assert on_offer(fight.next()) == []
    fight.undo()
    accept(fight)
    assert (has(fight, "Beast"), on_offer(fight)) == (["Angry"], [])


def test_a_boss_is_offered_its_way_out_of_the_save_that_stunned_it_but_not_of_the_next():
    stun = Ability("Stun", save=Save("wisdom", 15, "none"), effect=Effect("Stunned"))
    fight = duel(trigger("fails_save", succeeds=True, optional=True, uses=3), knight=[stun])
    swing(fight, 1, using="Stun")
    assert (has(fight, "Beast"), on_offer(fight)) == (["Stunned"], ["Trick"])
    accept(fight)
    assert (has(fight, "Beast"), fight["Beast"].used) == ([], {"Trick": 1})
    fight.do(effects.apply_effect([2], Effect("Stunned")))
    swing(fight, 1, using="Stun")
    assert on_offer(fight) == []


def test_a_burst_asks_who_is_near_and_for_its_physical_dice():
    fight = duel(trigger("drops", to="all_near", damage="2d6"), others=[squire()])
    fight.do(health.damage([2], 20))
    with pytest.raises(TrackerError, match="Knight or Squire"):
        accept(fight)
    (offer,) = open_offers(fight.encounter, fight.log)
    with pytest.raises(DieNeeded) as needed:
        fight.run(offers.accept(offer, [3]), Hand(modes={"foes": "all"}))
    assert (needed.value.request.roller, needed.value.request.cause) == ("Beast", "Trick")
    accept(fight, 3, 4, on=["Squire"])
    assert hp(fight) == [20, 0, 13]


def test_accepting_after_a_post_is_told_as_a_correction():
    entry = swing(fight := duel(PARRY), 11)
    fight.do(mark_posted(LastPost("plain", 0, entry.id), entry))
    accept(fight)
    assert fight.log[-1].old_versions[0].entry == entry.id


def test_a_counterattack_and_an_action_after_a_turn_are_offers():
    fight = duel(Ability("Tail", damage="3", after_turn=True), reactions=True)
    fight.attack("Knight", "Beast", 5, 20, using="Sword", reaction="dodge")
    assert on_offer(fight) == ["Counterattack", "Tail"]
    accept(fight, 10)
    assert hp(fight) == [14, 20]
    fight.undo()
    accept(fight, place=1)
    assert (hp(fight), on_offer(fight)) == ([17, 20], [])


def test_players_learn_only_of_what_fired():
    own = [
        PARRY,
        trigger("is_hit", "Sulk", {"bloodied": True}, damage="1"),
        trigger("is_hit", "Spines", damage="2"),
    ]
    swing(fight := duel(*own), 11)
    seen = export_log(fight.fight(), "text", players=True)
    assert "Knight takes 2 from Spines." in seen and "Parry" not in seen and "Sulk" not in seen


def test_correcting_a_blow_resolves_its_triggers_again_with_their_own_dice():
    fight = duel(trigger("is_hit", "Spines", damage="1d8"), trigger("drops", "Burst", damage="7"))
    entry = swing(fight, 10, 5)
    fight.do(corrections.correct(Correction(entry.id, overrides=(Override(amount=20),))))
    assert hp(fight) == [8, 0]
    fight.do(corrections.correct(Correction(entry.id, dice={((0, 0, 0), "attack", 0): 2})))
    assert hp(fight) == [20, 20]


def test_a_later_trigger_whose_cause_is_gone_goes():
    fight = duel(trigger("drops", "Burst", damage="7"))
    fight.do(health.damage([2], 15))
    first = fight.log[-1]
    swing(fight, 10)
    assert hp(fight) == [13, 0]
    (warning,) = fight.do(corrections.correct(Correction(first.id, take_back=True))).warnings
    assert hp(fight) == [20, 14] and "Beast did not drop" in warning


def test_a_later_trigger_that_is_newly_due_is_named_and_waits_for_the_gm():
    fight = duel(trigger("drops", "Burst", damage="7"))
    fight.do(health.damage([2], 1))
    wanted = Correction(fight.log[-1].id, overrides=(Override(amount=15),))
    swing(fight, 10)
    (due,) = corrections.preview(fight.encounter, fight.log, wanted).revision.due
    (warning,) = fight.do(corrections.correct(wanted)).warnings
    assert hp(fight) == [20, 0] and "Beast's Burst fires" in warning
    fight.undo()
    fight.do(
        corrections.correct(
            Correction(wanted.entry, overrides=wanted.overrides, rulings=Rulings(accept={due.key}))
        )
    )
    assert hp(fight) == [13, 0]


def test_one_use_cannot_keep_it_up_twice_by_a_correction():
    fight = duel(trigger("would_drop", stays_at=1, uses=1))
    fight.do(health.damage([2], 1))
    first = fight.log[-1]
    fight.do(health.damage([2], 30))
    fight.do(corrections.correct(Correction(first.id, overrides=(Override(amount=25),))))
    assert (hp(fight), fight["Beast"].used) == ([20, 0], {"Trick": 1})
