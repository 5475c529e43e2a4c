import pytest

from tracker.model.creature import Creature, Defence
from tracker.model.ruleset import USUAL_RULES
from tracker.model.stats import Stats
from tracker.rules.defence_kind import with_defence_kind
from tracker.rules.sheet import max_hp

CRAB = Creature("Crab", level=3, stats=Stats(health=8, constitution=1))
IMP = Creature("Imp", level=3, stats=Stats(constitution=1), defence=Defence("levelled", base_hp=4))


@pytest.mark.parametrize(
    ("creature", "kind", "hp"),
    [(CRAB, "levelled", 25), (CRAB, "fixed", 24), (IMP, "dc", 15), (IMP, "fixed", 13)],
)
def test_another_kind_of_defence_keeps_about_the_same_hp(creature, kind, hp):
    changed = with_defence_kind(creature, kind, USUAL_RULES)
    assert (changed.defence.kind, max_hp(changed, USUAL_RULES)) == (kind, hp)


def test_numbers_that_are_there_are_left_alone():
    assert (
        with_defence_kind(
            with_defence_kind(IMP, "dc", USUAL_RULES), "levelled", USUAL_RULES
        ).defence
        == IMP.defence
    )
