"""A stat block that is kept from one change to the next must say what a fresh one would."""

import pytest
from msgspec.structs import replace

from benchmarks.engine_player import EnginePlayer
from tracker.analysis.simulation import Scenario
from tracker.model.ruleset import PRESETS
from tracker.rules.profile import profile_of
from tracker.storage.formats.encounter_file import sample_fight
from tracker.text.stat_block import stat_block
from tracker.ui.turn.reading import Blocks


@pytest.mark.parametrize("dc_health", ["maximum", "current"])
@pytest.mark.parametrize("preset", PRESETS)
def test_a_kept_block_is_never_stale(preset, dc_health):
    opening = sample_fight(preset).encounter
    opening = replace(opening, rules=replace(opening.rules, dc_health=dc_health))
    player, blocks = EnginePlayer(Scenario(opening), seed=1), Blocks()
    player.play()
    assert len(player.document.history.steps) > 10
    for step in player.document.history.steps:
        for id in step.after.order:
            profile, round = profile_of(step.after, id), step.after.round
            assert blocks.of(profile, round) == stat_block(profile, round)
