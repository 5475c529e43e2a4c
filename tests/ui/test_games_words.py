"""Each game's forms show its own words, and no other game's."""

import re

import pytest
from msgspec.structs import replace
from PySide6.QtWidgets import QAbstractButton, QComboBox, QLabel, QLineEdit, QListWidget

from tests.ui.every_form import WAYS, stage, walk
from tests.ui.form_faults import showing
from tracker.model.ruleset import PRESETS
from tracker.ui.bar.shortcut_sheet import ShortcutSheet
from tracker.ui.help.about import About
from tracker.ui.help.manual import Manual
from tracker.ui.rules.dialog import RulesDialog

RETIRED = (
    r"encounters?\b(?! tracker)|combat|(?<!takes )effect|house rule|ruleset|preset|counters?\b"
)
FOREIGN = {
    # One of its sample's abilities has damage “from level” 3, and what a sheet has must show.
    "death_world": r"(?<!from )\blevels?\b|boss|power\b|advantage|\badv\b|simple attack"
    r"|critical|claw strike|magical \d|\bAC\b|concentration|death save",
    "worlds_awakening": r"deflection|injur|\btreat\b|advantage|\bAC\b|concentration|death save",
    "d20": r"deflection|injur|\btreat\b|wounded|^defence|physical|kept up|simple attack|level \d",
}
OWN = {
    "death_world": ("Mandibles", "Injury chart", "Treat", "Deflections"),
    "worlds_awakening": ("Claw Strike", "Level 1", "Kept up", "Damage tables"),
    "d20": ("AC", "Concentration", "Advantage", "Longsword +5"),
}
OF_EVERY_GAME = (About, Manual, ShortcutSheet, "First welcome")


def texts_of(widget):
    if isinstance(widget, QLabel | QAbstractButton):
        return [widget.text()]
    if isinstance(widget, QComboBox):
        return [widget.itemText(at) for at in range(widget.count())]
    if isinstance(widget, QListWidget):
        rows = (at for at in range(widget.count()) if not widget.isRowHidden(at))
        return [widget.item(at).text() for at in rows]
    return [widget.placeholderText()] if isinstance(widget, QLineEdit) else []


def texts_in(form):
    return [text for each in showing(form) for text in texts_of(each)]


@pytest.mark.parametrize("game", FOREIGN)
def test_a_game_shows_only_its_own_words(window, game):
    stage(window, game)
    ways = {key: way for key, way in WAYS.items() if key not in OF_EVERY_GAME}
    seen = {}
    for where, form in walk(window, ways):
        # That page is where a GM asks for the other games' parts.
        if where != "RulesDialog What shows":
            seen = dict.fromkeys(texts_in(form), where) | seen
    foreign = re.compile(f"{RETIRED}|{FOREIGN[game]}", re.IGNORECASE)
    if found := [f"{where}: {text}" for text, where in seen.items() if foreign.search(text)]:
        pytest.fail("\n".join(found), False)
    assert [word for word in OWN[game] if not any(word in text for text in seen)] == []


def test_other_games_rules_show_on_request_or_once_changed(window):
    stage(window, "d20")
    dialog = WAYS[RulesDialog](window)
    assert "Injuries" not in texts_in(dialog)
    dialog.others.click()
    assert {"Injuries", "Damage tables", "Health in the DC"} <= set(texts_in(dialog))
    dialog.others.click()
    dialog.load(replace(PRESETS["d20"], injuries="every_hit"))
    assert {"Injuries •", "Injury chart"} <= set(texts_in(dialog))
