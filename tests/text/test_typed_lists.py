import pytest

from tracker.errors import TrackerError
from tracker.notation.quoting import read_names
from tracker.notation.ratings import read_ratings


@pytest.mark.parametrize(
    "typed",
    [
        "crushing 2, ice -1",
        " crushing: +2 ;ice = −1, ",
        "2 crushing, -1 ice",
        "crushing2,ice-1",
        "crushing 2 ice -1",
    ],
)
def test_ratings_read_as_people_type_them(typed):
    assert read_ratings(typed) == {"crushing": 2, "ice": -1}


@pytest.mark.parametrize("typed", ["fire", "12", "fire 1, Fire 2", "fire 1.5", "fire 9999999999"])
def test_bad_ratings_are_refused(typed):
    with pytest.raises(TrackerError):
        read_ratings(typed)


def test_names_lose_blanks_and_repeats():
    assert read_names(" fire,, cold  iron; Fire") == ("fire", "cold iron")
