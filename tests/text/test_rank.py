from tests.fights import Table, creature
from tracker.text.standing import explained


def test_level_one_goes_unsaid_only_in_a_game_without_levels():
    def heading(preset, **fields):
        table = Table(creature("Rat", **fields), preset=preset)
        return explained(table["Rat"], table.encounter).splitlines()[0]

    assert heading("d20") == "Rat (Foe)"
    assert heading("d20", level=3, power="boss") == "Rat (Foe · level 3 boss)"
    assert heading("combined") == "Rat (Foe · level 1)"
