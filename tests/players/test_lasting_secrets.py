import pytest
from msgspec.structs import replace

from tests.fights import Table, creature, effect_with
from tracker.commands import effects, ending, health, roster, table, waves
from tracker.document import Document
from tracker.exchange.log_export import export_log, forum_post
from tracker.model.attack import Weapon
from tracker.model.encounter import Combatant
from tracker.model.events import Notice, Term, who
from tracker.players.player_view import PlayerFilter
from tracker.players.secret_names import bears_on_secrets
from tracker.rules.history import has_notice
from tracker.rules.portraits import portrait_of
from tracker.text.summing_up import summing_up_for_players
from tracker.ui.players.feed import Feed


def against(*foes):
    return Table(Combatant(creature("Ann"), side="party", initiative=30), *foes)


def foe(name, **fields):
    return Combatant(creature(name, attacks=(Weapon(f"{name} slam"),)), initiative=5, **fields)


def everything(document):
    fight = document.fight()
    parts = [repr(Feed(document).picture()), export_log(fight, "text", players=True)]
    parts += [forum_post(fight, 0, "plain", duel=duel) for duel in (False, True)]
    return "\n".join([*parts, summing_up_for_players(fight.encounter, fight.log)])


def told(fight, text):
    return PlayerFilter(fight.encounter, fight.log).text(text)


def as_an_earlier_release(fight):
    return Document(replace(fight.fight(), encounter=replace(fight.encounter, former_names=())))


def test_a_wave_held_back_during_the_fight_is_first_heard_of_when_it_arrives():
    fight = against("Crab").next()
    fight.do(roster.add(creature("Troll"), 2))
    fight.do(roster.hold_back(fight.ids("Troll 1", "Troll 2"), 2))
    for word in ("Troll", "???", "join", "leave"):
        assert word not in everything(fight)
    fight.next(2)
    log = export_log(fight.fight(), "text", players=True)
    assert log.count("Troll 1 joins") == log.count("Troll 1 has initiative") == 1
    assert "leave" not in everything(fight)


@pytest.mark.parametrize("hidden", [False, True])
def test_one_who_waits_is_masked_in_the_title_notes_and_statuses(hidden):
    fight = against("Crab", foe("Troll", hidden=hidden))
    fight.do(roster.hold_back(fight.ids("Troll")))
    fight.do(table.describe_encounter("Troll bridge", ""))
    fight.next().do(table.note("It smells of trolls.", public=True))
    fight.do(effects.apply_effect(fight.ids("Ann"), effect_with("Troll fear", damage=1)))
    assert "troll" not in everything(fight).lower()
    fight.do(waves.call_wave("Troll"))
    fight.do(roster.reveal(fight.ids("Troll")))
    fight.do(roster.remove(fight.ids("Troll")))
    assert "Troll bridge" in everything(fight)


def test_a_wave_that_is_dropped_stays_secret():
    fight = against("Troll").next()
    fight.do(roster.hold_back(fight.ids("Troll")))
    fight.do(waves.drop_wave("Troll"))
    assert told(fight, "No troll came") == "No ??? came"


def test_more_of_a_kind_in_sight_mask_nothing_but_are_not_told_of():
    fight = against("Goblin 1", "Goblin 2").next()
    fight.do(table.describe_encounter("2 × Goblin", ""))
    fight.do(health.damage(fight.ids("Goblin 2"), 1))
    fight.do(roster.hold_back(fight.ids("Goblin 2")))
    assert told(fight, "The goblin grins") == "The goblin grins"
    assert "Goblin 2" not in everything(fight) and "2 × Goblin" not in everything(fight)


def test_what_one_did_before_being_held_back_is_told_again_on_its_return():
    fight = against(foe("Troll")).next()
    fight.attack("Troll", "Ann", 15, 1, using="Troll slam")
    fight.do(roster.hold_back(fight.ids("Troll")))
    fight.do(waves.call_wave("Troll"))
    assert "Troll hits Ann with Troll slam" in everything(fight)


FATES = {
    "present": lambda id: table.note("Quiet."),
    "removed": lambda id: roster.remove([id]),
    "renamed": lambda id: roster.rename(id, "Mimic"),
    "cleared": lambda id: ending.clear_fallen(),
}


@pytest.mark.parametrize("fate", FATES)
def test_a_disguise_outlasts_its_bearer(fate):
    fight = against(foe("Doppelganger")).next()
    fight.do(table.describe_encounter("The Doppelganger", ""))
    fight.attack("Doppelganger", "Ann", 15, 1, using="Doppelganger slam")
    fight.do(roster.set_alias([2], "Innkeeper"))
    fight.do(table.note("The doppelganger smiles.", public=True))
    fight.do(health.damage([1], 50))
    fight.do(ending.end_combat())
    fight.do(health.damage([2], 50))
    fight.do(FATES[fate](2))
    for shown in map(everything, (fight, as_an_earlier_release(fight))):
        assert "doppel" not in shown.lower() and "Mimic" not in shown
        assert "Innkeeper hits Ann with Innkeeper slam" in shown
        assert "Innkeeper won. After 1 round." in shown


@pytest.mark.parametrize("fate", ["removed", "renamed"])
@pytest.mark.parametrize(("how", "word"), [({"hidden": True}, "???"), ({"alias": "Cat"}, "Cat")])
def test_a_name_given_up_during_set_up_stays_secret(fate, how, word):
    fight = against(foe("Vorlag", **how))
    fight.do(FATES[fate](2))
    assert not fight.log
    assert told(fight, "Vorlag") == word


def test_a_name_stays_secret_when_its_joining_is_taken_back():
    fight = against("Crab").next()
    fight.do(roster.add(creature("Vorlag")))
    fight.do(roster.hide(fight.ids("Vorlag")))
    fight.do(table.note("Vorlag is near.", public=True))
    fight.take_back(next(each for each in fight.log if has_notice(each, "added")))
    assert "Vorlag" not in everything(fight)


def test_a_disguise_leaves_others_of_its_kind_their_names():
    fight = against(foe("Guard 1", alias="Beggar"), "Guard 2")
    assert told(fight, "Guard 1 robs Guard 2, a guard") == "Beggar robs Guard 2, a guard"


def test_one_may_pose_as_another_who_is_hidden():
    fight = against(foe("Innkeeper", hidden=True), foe("Doppelganger", alias="Innkeeper")).next()
    assert [row.name for row in Feed(fight).picture().view.rows] == ["Ann", "Innkeeper"]


def test_the_disguise_of_one_who_is_hidden_is_secret_too():
    fight = against(foe("Doppelganger", alias="Innkeeper", hidden=True))
    assert told(fight, "Doppelganger, innkeeper") == "???, ???"


@pytest.mark.parametrize("leaves", [False, True])
def test_a_hidden_winners_faction_is_not_named(leaves):
    fight = against(foe("Vorlag", hidden=True, faction="Black Hand")).next()
    fight.do(table.note("The Black Hand is near.", public=True))
    fight.do(health.damage([1], 50))
    fight.do(ending.end_combat())
    if leaves:
        fight.do(roster.remove([2]))
    for shown in map(everything, (fight, as_an_earlier_release(fight))):
        assert "Black Hand" not in shown and "The fight ended after 1 round." in shown


def test_a_faction_that_players_saw_keeps_its_name_once_it_has_gone():
    fight = against(foe("Thug", faction="Black Hand")).next()
    fight.do(health.damage([1], 50))
    fight.do(ending.end_combat())
    fight.do(roster.remove([2]))
    assert "Black Hand won after" in everything(fight)


def test_a_portrait_is_not_chosen_by_a_secret_name():
    fight = against(foe("Wolf", hidden=True), "Servant of the Wolf").next()
    shown = Feed(fight).picture().view.rows[1].portrait
    assert shown.emblem != portrait_of(creature("Wolf")).emblem


def test_an_arrival_tells_nothing_of_the_other_fight_or_of_a_foes_numbers():
    fight = against("Crab", foe("Vorlag", hidden=True))
    public, terms = PlayerFilter(fight.encounter, fight.log), (Term("named", 1, "Vorlag's curse"),)
    ann, crab, vorlag = (
        public.event(Notice("arrived", who(c), subject="Lich's lair", numbers=(9,), terms=terms))
        for c in fight.encounter.combatants
    )
    assert (ann.subject, ann.numbers, ann.terms) == ("", (9,), (Term("named", 1, "???'s curse"),))
    assert crab == Notice("arrived", who(fight["Crab"]))
    assert vorlag is None


def test_blows_and_turns_add_nothing_to_what_the_screen_must_read():
    fight = against("Crab").next()
    for _ in range(3):
        fight.attack("Ann", "Crab", 15, 1)
        fight.next()
    assert not any(map(bears_on_secrets, fight.log))
