import pytest

from tests.analysis.cast import fight, foe, hero, sheet, simulated
from tracker.analysis.adjustments import ladders
from tracker.analysis.simulation import Scenario, why_unplayable
from tracker.analysis.tuning import ranked, tuning_jobs
from tracker.document import Document
from tracker.model.encounter import Wave
from tracker.model.log import Fight

PARTY = [hero(sheet("Ann", 20, bonus=4, damage="1d8+2"))] * 2


@pytest.mark.parametrize(("rats", "target"), [(1, 0.5), (9, 0.8)])
def test_the_best_proposal_gives_what_it_promises(rats, target):
    encounter = fight(*PARTY, *[foe(sheet("Rat", 8, level=2, damage="1d4"))] * rats)
    assert abs(simulated(encounter).share("party") - target) > 0.4
    found = [each for job in tuning_jobs(Scenario(encounter), target, 1) for each in job()]
    best = ranked(found, target)[0]
    assert ranked(found, target, present=target) == []
    document = Document(Fight(encounter))
    document.run(best.adjustment.command())
    share = simulated(document.encounter, 1000, seed=99).share("party")
    assert share == pytest.approx(best.results.share("party"), abs=0.06)
    assert share == pytest.approx(target, abs=0.1)


def test_every_change_is_one_undo_step_and_leaves_the_party_alone():
    encounter = fight(*PARTY, foe(sheet("Ogre", 40, level=3)), *[foe(sheet("Rat", 5))] * 2)
    changes = {each.text: each for ladder in ladders(encounter) for each in ladder if each.text}
    assert changes.keys() >= {
        "Lower Ogre to level 2",
        "Raise every foe by 2 levels",
        "Make every Rat a mini-boss",
        "Add 3 × Rat",
        "Raise Rat 1 to level 2",
        "Remove Rat 2",
        "Raise every foe by 1 level and remove 2 × Rat",
    }
    for change in changes.values():
        document = Document(Fight(encounter))
        assert document.run(change.command()).name.key == "tune"
        assert document.encounter.combatants[:2] == encounter.combatants[:2]
        assert len(document.encounter.combatants) > 2
        document.undo()
        assert document.encounter == encounter


def test_no_change_makes_a_fight_too_large_to_simulate():
    rat = foe(sheet("Rat", 5))
    waves = tuple(Wave(name, (rat,) * 97, 2) for name in ("Early", "Late"))
    encounter = fight(*PARTY, rat, state={"waves": waves})
    largest = max(
        (each for steps in ladders(encounter) for each in steps), key=lambda a: len(a.added)
    )
    document = Document(Fight(encounter))
    document.run(largest.command())
    assert (len(largest.added), why_unplayable(document.encounter)) == (3, None)
