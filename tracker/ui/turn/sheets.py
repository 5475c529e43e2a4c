"""The Creature pane as it is read in Play: the actor's stat block, beside its target's."""

from functools import partial

from PySide6.QtGui import QResizeEvent, QShowEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from tracker.commands import health, table
from tracker.commands.spells import spend
from tracker.rules.profile import profile_of
from tracker.ui.blocks.view import BlockView
from tracker.ui.shell.window import Shell
from tracker.ui.turn.composer import Composer
from tracker.ui.turn.header import Header
from tracker.ui.turn.reading import Blocks, actors_block, as_rolled, plans_of, targets_block
from tracker.ui.widgets.buttons import tool_button
from tracker.ui.widgets.layouts import column, frame, row
from tracker.ui.widgets.text import SteadyLabel

_USUAL_SHARE, _MANY_LINES = 6, 8
"""Of ten, for the actor; one with more lines than this gets a little more."""
_TARGET = "TARGET: "


class _Caption(SteadyLabel):
    def fitted(self, line: str) -> str:
        """The name matters more than the word before it."""
        return line if super().fitted(line) == line else super().fitted(line.removeprefix(_TARGET))


class Sheets(QWidget):
    def __init__(self, shell: Shell, composer: Composer) -> None:
        super().__init__()
        self._shell, self._controller, self._composer = shell, shell.controller, composer
        self._other: int | None = None
        self._blocks = Blocks()
        self.header, self.caption = Header(shell), _Caption("section")
        self.actor, self.target = (
            BlockView("The actor's stat block", True),
            BlockView("The target's stat block", True),
        )
        self.edit_target = tool_button(
            "Edit this creature", "edit", lambda: self._edit(self._other)
        )
        notes = tool_button(
            shell.table.hint("details"), "note", partial(shell.table.trigger, "details")
        )
        heading = row((self.caption, 1), notes, self.edit_target, gap=0)
        heading.setContentsMargins(8, 0, 0, 0)
        self.header.setContentsMargins(5, 0, 4, 0)
        halves = (
            frame(column(self.header, self.actor, gap=2)),
            frame(column(heading, self.target, gap=2)),
        )
        for half in halves:
            half.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        rule = frame(column(), "card")
        rule.setFixedWidth(1)
        self._row = row((halves[0], _USUAL_SHARE), rule, (halves[1], 10 - _USUAL_SHARE), gap=4)
        self.setLayout(self._row)
        self.header.actor_picked.connect(composer.act_as)
        self.header.edit.clicked.connect(lambda: self._edit(self.header.actor.value()))
        self.actor.picked.connect(self._pick)
        self.target.picked.connect(self._pick)
        composer.shown.connect(self._refresh)

    def showEvent(self, event: QShowEvent) -> None:
        self._refresh()

    def resizeEvent(self, event: QResizeEvent) -> None:
        """A large screen is further away, and has room for larger type."""
        line = self.fontMetrics().height()
        is_large = self.width() > 56 * line and self.height() > 40 * line
        for view in (self.actor, self.target):
            view.set_zoom(1.3 if is_large else 1)

    def _edit(self, id: int | None) -> None:
        if id:
            self._controller.select([id])
            self._shell.table.trigger("edit_creature")

    def _pick(self, key: str) -> None:
        kind, _, name = key.partition(":")
        if kind == "roll":
            self._controller.run(table.roll_dice(name))
        elif kind == "pool" and (actor := self._composer.aim.actor):
            self._controller.run(spend(actor.combatant.id, name))
        elif kind == "repair" and self._other:
            self._controller.run(health.repair(self._other, name))
        for option in self._composer.aim.options:
            if option.key == key:
                self._composer.pick(option)

    def _refresh(self) -> None:
        controller, aim = self._controller, self._composer.aim
        encounter, actor = controller.encounter, aim.actor
        if actor is None or not self.isVisible():
            return
        self.header.show_actor(encounter, actor.combatant)
        plans = plans_of(encounter, aim, actor.combatant.id, self._composer.forecast.plan)
        whole = self._blocks.of(actor, encounter.round)
        block, chances = as_rolled(actors_block(whole, aim), aim, plans)
        share = _USUAL_SHARE + (sum(map(len, block.sections.values())) > _MANY_LINES)
        if share != self._row.stretch(0):
            self._row.setStretch(0, share)
            self._row.setStretch(2, 10 - share)
        self.actor.show_block(block, chances, aim.option.key)
        # An ally that the GM has clicked on is there to be read.
        read = [
            id
            for id in controller.selection
            if controller.picked and id not in (actor.combatant.id, *aim.aimed_at)
        ]
        self._other = next((id for id in (*read, *aim.aimed_at) if id != actor.combatant.id), None)
        other = profile_of(encounter, self._other) if self._other else None
        self.caption.setText(("" if read else _TARGET) + other.name.upper() if other else "")
        self.edit_target.setVisible(other is not None)
        self.target.show_block(targets_block(encounter, other, self._blocks))
