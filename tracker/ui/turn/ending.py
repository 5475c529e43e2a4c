"""How the fight went, shown when combat ends."""

from collections.abc import Sequence

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QHeaderView, QTreeWidget, QTreeWidgetItem, QWidget

from tracker.analysis.difficulty import xp_of
from tracker.model.encounter import Encounter
from tracker.model.events import Event, who
from tracker.rules.history import Tally, tallies
from tracker.rules.sheet import max_hp
from tracker.rules.sides import winner
from tracker.text.sums import counted
from tracker.ui.widgets.dialog import Dialog
from tracker.ui.widgets.layouts import column
from tracker.ui.widgets.text import label

_HEADINGS = ("Combatant", "HP", "Hits", "Misses", "Dealt", "Taken", "Injuries")
_VERDICTS = {"party": "The party won", "foes": "The foes won", "neutral": "The neutrals won"}


class EndingDialog(Dialog):
    def __init__(self, parent: QWidget, encounter: Encounter, log: Sequence[Event]) -> None:
        """`encounter` is as it stood just before combat ended."""
        super().__init__(parent, "Combat summary")
        verdict = _VERDICTS.get(winner(encounter) or "", "The fight ended")
        headline = f"{verdict} in {counted(encounter.round, 'round')}."
        if xp := xp_of(encounter):
            headline += f" Each character earns {xp} XP."
        self.headline = label(headline, "heading")
        self.table = table = QTreeWidget()
        table.setAccessibleName("How each combatant did")
        table.setHeaderLabels(_HEADINGS)
        table.setRootIsDecorated(False)
        table.setAlternatingRowColors(True)
        table.setTextElideMode(Qt.TextElideMode.ElideMiddle)
        found = tallies(log)
        for each in sorted(encounter.combatants, key=lambda each: each.side != "party"):
            tally = found.get(each.id) or Tally(who(each))
            hp = "down" if each.down else f"{each.hp}/{max_hp(each.creature)}"
            numbers = (tally.hits, tally.misses, tally.dealt, tally.taken, tally.injuries)
            QTreeWidgetItem(table, [each.name, hp, *map(str, numbers)])
        rows = [table.headerItem(), *map(table.topLevelItem, range(table.topLevelItemCount()))]
        for item in filter(None, rows):
            for place in range(1, len(_HEADINGS)):
                item.setTextAlignment(
                    place, Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
                )
        table.header().setStretchLastSection(False)
        table.header().setSectionResizeMode(QHeaderView.ResizeMode.ResizeToContents)
        table.header().setSectionResizeMode(0, QHeaderView.ResizeMode.Stretch)
        note = "Uses, cooldowns, grabs and timed effects are reset. HP and injuries stay."
        self.lay_out(column(self.headline, (table, 1), label(note, "muted", wrap=True)))
        self.resize(620, min(500, 190 + 22 * len(encounter.combatants)))
