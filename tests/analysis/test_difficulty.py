from fractions import Fraction

import pytest

from tests.analysis.cast import fight, foe, hero, sheet
from tracker.analysis.difficulty import difficulty_of, worth_of
from tracker.model.creature import Creature, Defence
from tracker.model.ruleset import USUAL_RULES
from tracker.model.stats import Stats


def levelled(size="medium", power="standard", total=5, level=1):
    stats = Stats(strength=total - 1, charisma=1, speed=9)
    return Creature("Foe", level, power, size=size, stats=stats, defence=Defence("levelled", 5))


def against_four(*foes):
    return difficulty_of(fight(*[hero(sheet("Ann"))] * 4, *map(foe, foes)))


@pytest.mark.parametrize(
    ("size", "power", "worths"),
    [
        ("tiny", "standard", "1/4 1/3 1/2"),
        ("small", "standard", "1/3 1/2 1"),
        ("medium", "mini_boss", "1/2 1 2"),
        ("large", "standard", "1 2 3"),
        ("small", "boss", "1 2 3"),
        ("medium", "mini_boss_hp", "2 3 4"),
        ("large", "boss", "3 4 5"),
        ("huge", "boss", "4 5 6"),
    ],
)
def test_worth_goes_by_size_power_and_characteristics(size, power, worths):
    weak, plain, strong = map(Fraction, worths.split())
    found = [worth_of(levelled(size, power, total), USUAL_RULES.rating) for total in (2, 3, 9, 10)]
    assert found == [weak, plain, plain, strong]


def test_the_rating_goes_by_worth_less_party_size():
    ratings = [against_four(*[levelled()] * count).rating for count in range(1, 8)]
    assert ratings == ["easy", "easy", "manageable", "challenging", "intense", *["impossible"] * 2]
    assert against_four(*[levelled("small")] * 9).rating == "intense"


def test_xp_goes_by_the_most_powerful_foe():
    powers = ("standard", "mini_boss", "mini_boss_hp", "boss")
    assert [against_four(levelled(), levelled(power=p)).xp for p in powers] == [1, 2, 2, 3]


@pytest.mark.parametrize(
    ("other", "reason"),
    [
        (levelled(level=3), "more than one level"),
        (levelled(None), "has no size"),
        (levelled("huge"), "does not rate"),
        (sheet("Orc"), "not built by level"),
    ],
)
def test_it_says_why_the_rating_does_not_apply(other, reason):
    difficulty = against_four(levelled(level=2), other)
    assert difficulty.rating is None and reason in difficulty.why_unrated


def test_other_games_get_no_rating():
    assert against_four(sheet("Orc")) is None
