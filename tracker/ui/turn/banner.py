"""The latest result, for the GM to read out: the number first, then what happened and why."""

from functools import partial
from itertools import islice

from msgspec.structs import replace
from PySide6.QtCore import QRect, QSize, Qt
from PySide6.QtGui import QColor, QFontMetrics, QPainter, QPaintEvent
from PySide6.QtWidgets import QMenu, QWidget

from tracker.commands.amendment import parts_of
from tracker.commands.corrections import can_revert, revertible
from tracker.document import Step
from tracker.model.events import Attacked, Event, Injured, Notice
from tracker.rules.history import standing_attacks
from tracker.rules.retelling import Retelling
from tracker.text.headlines import Headline, headline, latest_runs, working
from tracker.text.reminders import is_news
from tracker.ui.correcting import offers
from tracker.ui.initiative.menus import fill_break_choices
from tracker.ui.shell.window import Shell
from tracker.ui.theme import SMALL, colours, scaled
from tracker.ui.widgets.buttons import add_item, menu_button
from tracker.ui.widgets.layouts import MARGIN, STRETCH, row
from tracker.ui.widgets.paragraph import Paragraph, Run
from tracker.ui.widgets.text import announce, shortened, tooltip

_FIGURE, _LOOKED_AT = 2.9, 12
_TRIES = ((1.12, 200), (1, 200), (SMALL, 200), (SMALL, 90), (SMALL, 45))
"""Sizes and lengths, until the words fit. The whole is in the tooltip and the log."""
_USUAL_HINT = "Type the d20, or leave it empty to roll, and press Enter."
_HINTS = {
    "total": "Type the total that was rolled, and press Enter.",
    "d20s": "Press Enter to roll every attack, or first type their d20s, like 14 7 19.",
    "saves": "Ctrl-click the targets. Enter rolls their saves, or first type their d20s.",
    "dice": "Type what the dice show, or leave it empty to roll, and press Enter.",
    "": "Press Enter to use it.",
}


def _is_correction(event: Event) -> bool:
    return isinstance(event, Notice) and event.kind == "corrected"


class Banner(QWidget):
    def __init__(self, shell: Shell) -> None:
        super().__init__()
        self._shell, self._controller = shell, shell.controller
        self.result: Headline | None = None
        self.remark = ""
        """A question or a refusal, which stands in front of the result until it is cleared."""
        self._wash, self.hint = "raised", _USUAL_HINT
        self._events: list[Event] = []
        self._places = range(0)
        self.setAccessibleName("Latest result")
        self.correct = menu_button(
            "Reroll, revert or correct this", "edit", self._fill, text="Correct"
        )
        self.correct.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setLayout(row(STRETCH, self.correct, margin=4))
        self._controller.changed.connect(self._follow)
        self._follow(None)

    def sizeHint(self) -> QSize:
        return QSize(200, round(3.7 * self.fontMetrics().height()))

    def minimumSizeHint(self) -> QSize:
        return QSize(100, self.sizeHint().height())

    def say(self, text: str, is_refusal: bool = False) -> None:
        if text != self.remark:
            self.remark, self._wash = text, "warning_wash" if is_refusal else "accent_wash"
            announce(self, text)
            self._refresh()

    def hint_at(self, die: str) -> None:
        """Until there is a result, it says what the die field wants."""
        self.hint = _HINTS.get(die, _USUAL_HINT)
        if self.result is None:
            self.update()

    def _follow(self, step: Step | None) -> None:
        log = self._controller.document.log
        runs = list(islice(latest_runs(log, len(log)), _LOOKED_AT))
        # After a correction, the new result is worth more than the notice of it.
        news = [
            run for run in runs if is_news(log[run.start]) and not _is_correction(log[run.start])
        ]
        # Of all that one Next brought, harm matters more than the effect that then ended.
        newest = [run for run in news if log[run.start].action == log[news[0].start].action]
        told = (
            max(
                newest,
                key=lambda run: bool(headline(log[run.start : run.stop]).figure),
                default=None,
            )
            if len(newest) > 1
            else next(iter(newest), None)
        )
        self._places = told or range(0)
        events = log[self._places.start : self._places.stop]
        if events == self._events and step:
            return
        self._events, self.result = events, headline(events) if events else None
        is_corrected = told and told.start in Retelling(log, [r.start for r in runs]).corrected
        if self.result and is_corrected:
            reason = f"Corrected · {self.result.reason}"
            self.result = replace(self.result, reason=reason.removesuffix(" · "))
        self.setToolTip(tooltip("\n".join(working(events))))
        if step and self.result:
            announce(self, self._spoken())
        self._refresh()

    def _spoken(self) -> str:
        result = self.result
        return (
            " ".join(filter(None, (result.figure, result.title, result.outcome, result.reason)))
            if result
            else ""
        )

    def _refresh(self) -> None:
        self.correct.setVisible(
            not self.remark and any(can_revert(each) or parts_of(each) for each in self._events)
        )
        self.setAccessibleDescription(self.remark or self._spoken())
        self.update()

    def _fill(self, menu: QMenu) -> None:
        shell, controller, log = self._shell, self._controller, self._controller.document.log
        blows = [each for each in self._events if isinstance(each, Attacked | Injured)]
        places = self._places
        latest = next(standing_attacks(log), None)
        if latest and latest[0] in places:
            menu.addAction(shell.table["reroll"])
        if offers.correctable(log, places):
            correct = partial(controller.attempt, partial(offers.correct, shell, places))
            add_item(menu, "Change a die, the amount or the target…", correct)
        if revertible(log, places):
            revert = partial(controller.attempt, partial(offers.revert, shell, places))
            add_item(menu, "Revert it", revert)
        for blow in blows:
            target = controller.encounter.get(blow.target.id)
            for name in blow.aftermath.broke:
                if target and name in target.broken:
                    fill_break_choices(menu, controller, target, name)

    def paintEvent(self, event: QPaintEvent) -> None:
        c, result = colours(), None if self.remark else self.result
        washes = {"harm": c.danger_wash, "help": c.good_wash}
        wash = (
            getattr(c, self._wash)
            if self.remark
            else washes.get(result.tone if result else "", c.raised)
        )
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(QColor(wash))
            painter.drawRoundedRect(self.rect(), 8, 8)
            left = MARGIN + 4
            if result and result.figure:
                font = scaled(self.font(), _FIGURE, True)
                width = max(
                    QFontMetrics(font).horizontalAdvance(each) for each in (result.figure, "00")
                )
                painter.setFont(font)
                painter.setPen(QColor(c.of_tone(result.tone)))
                painter.drawText(
                    QRect(left, 0, width, self.height()),
                    Qt.AlignmentFlag.AlignCenter,
                    result.figure,
                )
                left += width + MARGIN + 4
            room = (
                self.width()
                - left
                - (self.correct.width() + 8 if self.correct.isVisible() else MARGIN)
            )
            for size, length in _TRIES:
                text = Paragraph(self._runs(result, size, length), self.font(), room)
                if text.height <= self.height() - 4:
                    break
            text.draw(painter, left, max(2, (self.height() - text.height) // 2))

    def _runs(self, result: Headline | None, size: float, length: int) -> tuple[Run, ...]:
        c = colours()
        if result is None:
            words = self.remark or self.hint
            return (
                Run(
                    shortened(words, 300),
                    c.text if self.remark else c.muted,
                    bool(self.remark),
                    min(size, 1),
                ),
            )
        title = shortened(result.read_out, length)
        return Run(title, c.text, True, size), Run(
            result.reason and f"\n{shortened(result.reason, length)}",
            c.muted,
            size=SMALL,
        )
