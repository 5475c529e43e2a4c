"""The controls of one attack: who with what, on whom, and the die."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QPixmap, QResizeEvent
from PySide6.QtWidgets import QSizePolicy, QToolButton, QWidget

from tracker.model.encounter import Encounter
from tracker.model.events import Reaction
from tracker.rules.offence import can_grab
from tracker.rules.portraits import portrait_of
from tracker.ui.icons import glyph
from tracker.ui.portraits.drawing import PortraitView
from tracker.ui.shell.action_table import ActionTable
from tracker.ui.theme import colours
from tracker.ui.turn.aim import Aim
from tracker.ui.turn.die_field import DieField
from tracker.ui.turn.forecast import Forecast
from tracker.ui.widgets.buttons import button, tool_button
from tracker.ui.widgets.fields import ChoiceField
from tracker.ui.widgets.layouts import STRETCH, column, row
from tracker.ui.widgets.text import (
    Aside,
    ElidedLabel,
    SteadyLabel,
    label,
    set_role,
    shortened,
    tooltip,
)

_NAME_LENGTH = 26
_REACTIONS: dict[Reaction, str] = {"none": "Dodge?", "dodge": "Dodges", "parry": "Parries"}
_ROOMY_LINES = 40
_SHARES = (30, 43, 48, 54)
"""The attack's part of the room that it shares with the target, in hundredths."""


def _link(text: str, tip: str) -> QToolButton:
    widget = QToolButton()
    widget.setText(text)
    widget.setCheckable(True)
    widget.setAccessibleName(text)
    widget.setToolTip(tooltip(tip))
    widget.setFocusPolicy(Qt.FocusPolicy.TabFocus)
    set_role(widget, "quiet")
    return widget


class Strip(QWidget):
    def __init__(self, table: ActionTable) -> None:
        super().__init__()
        line = self.fontMetrics().height()
        self.faces = PortraitView(3 * line), PortraitView(3 * line)
        self.title, self.kind = SteadyLabel("heading"), ElidedLabel("", "caption")
        self.title.setAccessibleName("Attack")
        self.as_grab = _link("Grab", "A hit pins the target (G)")
        self.luck = _link("Advantage", "Roll two d20s. Again for disadvantage (V)")
        self.more = _link("More", "Damage type, buff and modifier (M)")
        self.target = ChoiceField[tuple[int, ...]]("Target")
        self.target.setMinimumContentsLength(4)
        set_role(self.target, "heading")
        self.reaction = ChoiceField[Reaction]("The target's reaction", _REACTIONS)
        self.reaction.setSizeAdjustPolicy(ChoiceField.SizeAdjustPolicy.AdjustToContents)
        self.reaction.setMinimumContentsLength(0)
        set_role(self.reaction, "section")
        self.to_beat, self.odds = label("", "muted"), Aside()
        self.odds.setAccessibleName("Odds")
        self.chart = tool_button(table.hint("chart"), "chart")
        self.chart.setStyleSheet("padding: 0")
        self.die = DieField(table)
        self.go = button("Attack", look="primary")
        self.go.setProperty("size", "large")
        self.go.setStyleSheet("padding: 0")  # Its size is fixed, and padding would clip the word.
        for each in (self.go, self.chart):
            each.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.arrow = label()
        self._arrow: QPixmap | None = None
        links = row(self.kind, self.as_grab, self.luck, self.more, self.reaction, STRETCH, gap=2)
        using, whom = QWidget(), QWidget()
        using.setLayout(column(self.title, links, gap=0))
        naming = row((self.target, 1), self.to_beat, gap=4)
        whom.setLayout(column(naming, row((self.odds, 1), self.chart, gap=0), gap=0))
        for half in (using, whom):
            half.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        sides = (self.faces[0], (using, 1), self.arrow, self.faces[1], (whom, 1))
        self._row, self._halves, self._share = (
            row(*sides, self.die, self.go, gap=8),
            (using, whom),
            0,
        )
        self._links = links
        self.setLayout(self._row)

    def _share_the_room(self) -> None:
        """The target has what the attack can spare, in steps, so that the strip seldom moves."""
        using, whom = self._halves
        title = self.title.fontMetrics().horizontalAdvance(self.title.text())
        needed = max(title, self._links.sizeHint().width()) / max(1, using.width() + whom.width())
        share = next((each for each in _SHARES if each >= 100 * needed), _SHARES[-1])
        if share != self._share:
            self._share = share
            self._row.setStretchFactor(using, share)
            self._row.setStretchFactor(whom, 100 - share)

    def resizeEvent(self, event: QResizeEvent) -> None:
        line = self.fontMetrics().height()
        is_roomy = self.width() >= _ROOMY_LINES * line
        for each in (*self.faces, self.arrow, self.to_beat):
            each.setVisible(is_roomy)
        self.die.setFixedSize(5 * line + 8 if is_roomy else 9 * line // 2, 3 * line)
        self.go.setFixedSize(5 * line if is_roomy else 4 * line, 3 * line)
        self._row.activate()
        self._share_the_room()

    def show_aim(self, encounter: Encounter, aim: Aim) -> None:
        actor, option, rules = aim.actor, aim.option, encounter.rules
        if actor is None:
            return
        if (arrow := glyph("arrow", colours().muted, 18)) is not self._arrow:
            self._arrow = arrow
            self.arrow.setPixmap(arrow)
        first = encounter.get(next(iter(aim.aimed_at), None))
        self.faces[0].show_face(portrait_of(actor.sheet), actor.combatant.side)
        self.faces[1].show_face(
            portrait_of(first.creature) if first else None, first.side if first else "foes"
        )
        targets: list[tuple[tuple[int, ...], str]] = [
            ((c.id,), shortened(c.name, _NAME_LENGTH) + (" (down)" if c.down else ""))
            for c in encounter.in_order()
        ]
        if len(aim.aimed_at) != 1:
            targets.append(
                (aim.aimed_at, f"{len(aim.aimed_at)} targets" if aim.aimed_at else "No target")
            )
        self.target.set_choices(targets)
        self.target.set_value(aim.aimed_at)
        self.target.setEnabled(option.takes_target)
        attacks = option.escape_from is None and option.is_hostile
        may_grab = (
            attacks and not option.routine and (option.using is None or can_grab(option.using))
        )
        self.as_grab.setEnabled(may_grab)
        self.as_grab.setChecked(self.as_grab.isChecked() and may_grab)
        self.as_grab.setVisible(self.as_grab.isChecked() or (may_grab and "grabs" in rules.shows))
        self.luck.setVisible(
            self.luck.isChecked() or (attacks and rules.critical_range == "natural")
        )
        may_react = rules.reactions and option.can_be_dodged(actor) and option.is_hostile
        self.reaction.setVisible(may_react and first is not None)

    def show_forecast(self, name: str, forecast: Forecast) -> None:
        self.title.setText(f"{name} {forecast.bonus}".strip())
        self.kind.setText(forecast.damage_type)
        self.kind.setVisible(bool(forecast.damage_type))
        self.to_beat.setText(forecast.to_beat)
        self.odds.setText(forecast.line)
        set_role(self.odds, "warning" if forecast.is_warning else "caption")
        self.odds.setToolTip(tooltip(forecast.working))
        self.chart.setVisible(forecast.odds is not None)
        self._share_the_room()

    def ask_for(self, die: str, verb: str) -> None:
        self.die.setPlaceholderText(die)
        self.go.setText(verb)
        self.go.setAccessibleName(verb)
