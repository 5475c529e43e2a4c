import pytest
from msgspec.structs import replace

from tests.ui.playing import STALKER, composer, load, press, trio
from tracker.model.attack import CustomAttack, Routine


@pytest.mark.parametrize(("damage", "steps"), [("112d10", 0), ("100d10", 200)])
def test_play_goes_without_odds_that_are_too_much_work(window, damage, steps):
    routines = (Routine("Flurry", ("Slam",) * steps),) if steps else ()
    attacks = (CustomAttack("Slam", bonus=5, damage=damage),)
    load(window, trio(replace(STALKER, attacks=attacks, routines=routines)))
    press("N")
    forecast = composer(window).forecast
    assert (forecast.odds, forecast.is_warning) == (None, False)
    assert "odds" in forecast.working and "damage" not in forecast.line
    assert steps or ("to hit" in forecast.line and forecast.bonus and forecast.to_beat)
