"""Strips around the attack: how the fight stands, who is waiting, and what just happened."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFrame, QMenu, QWidget

from tracker.commands import turns
from tracker.document import Step
from tracker.model.events import Attacked, Injured
from tracker.rules.injury import working_attacks
from tracker.rules.sides import winner
from tracker.text.narration import arithmetic, sentence
from tracker.text.reminders import is_news
from tracker.ui.initiative.menus import fill_break_choices
from tracker.ui.shell.window import Shell
from tracker.ui.widgets.buttons import button, menu_button, tool_button
from tracker.ui.widgets.flow import FlowLayout
from tracker.ui.widgets.layouts import GAP, MARGIN, clear_layout, row
from tracker.ui.widgets.text import ElidedLabel, label, set_role, shortened, tooltip

_MOST_WAITING = 6


class FightStrip(QFrame):
    """Offers to start the fight, and to end it once one side is down."""

    def __init__(self, shell: Shell) -> None:
        super().__init__(shell)
        self._shell = shell
        self.text = ElidedLabel("", "strong")
        self.button = button("Start the fight", self._go, look="primary")
        self.setLayout(row((self.text, 1), self.button))
        self.setContentsMargins(MARGIN, GAP, GAP, GAP)
        shell.controller.changed.connect(self._refresh)
        shell.controller.prompt_changed.connect(self._refresh)
        self._refresh()

    def _go(self) -> None:
        self._shell.table.trigger(
            "end_combat" if self._shell.controller.encounter.round else "next"
        )
        self._shell.focus_turn()

    def _refresh(self) -> None:
        encounter = self._shell.controller.encounter
        victor = winner(encounter)
        if self._shell.controller.prompt and not encounter.round:
            text, verb = "Type the roll that is asked for below.", "Start the fight"
        elif not encounter.round:
            text, verb = "Anyone without an initiative will roll one.", "Start the fight"
        elif victor:
            who = {"party": "party has", "foes": "foes have", "neutral": "neutrals have"}[victor]
            text, verb = f"The {who} won.", "End combat"
        else:
            nobody_up = all(each.down for each in encounter.combatants)
            text, verb = "Everyone is down." if nobody_up else "", "End combat"
        self.setVisible(bool(text))
        if text:
            set_role(self, "good" if victor == "party" and encounter.round else "info")
            self.text.setText(text)
            self.button.setText(verb)
            self.button.setAccessibleName(verb)


class Waiting(QWidget):
    """A button for each delayed turn and readied action."""

    def __init__(self, shell: Shell) -> None:
        super().__init__(shell)
        self._shell = shell
        self._shown: list[tuple[int, str, str]] = []
        self._flow = FlowLayout()
        self.setLayout(self._flow)
        shell.controller.changed.connect(self._refresh)
        self._refresh()

    def _refresh(self) -> None:
        everyone = self._shell.controller.encounter.combatants
        waiting = [(c.id, c.name, c.trigger) for c in everyone if c.waiting != "no" and not c.down]
        self.setVisible(bool(waiting))
        if waiting != self._shown:
            self._shown = waiting
            clear_layout(self._flow)
            for id, name, trigger in waiting[:_MOST_WAITING]:
                run = partial(self._shell.controller.run, turns.act_now(id))
                widget = button(f"{shortened(name, 20)} acts now", run, icon="clock", look="link")
                widget.setToolTip(tooltip(trigger))
                widget.setFocusPolicy(Qt.FocusPolicy.TabFocus)
                self._flow.addWidget(widget)


class LatestResult(QFrame):
    """What the last change did, for the GM to read out."""

    def __init__(self, shell: Shell) -> None:
        super().__init__(shell)
        self._shell = shell
        self._blow: Attacked | Injured | None = None
        set_role(self, "card")
        self.text = label("", "strong", wrap=True)
        self.text.setAccessibleName("Latest result")
        self.rebreak = menu_button("Break another attack instead", "edit", self._fill_rebreak)
        table = shell.table
        self.reroll = tool_button(table.hint("reroll"), "refresh", partial(table.trigger, "reroll"))
        self.reroll.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setLayout(row((self.text, 1), self.rebreak, self.reroll, gap=2))
        self.setContentsMargins(MARGIN, GAP, GAP, GAP)
        self.hide()
        shell.controller.changed.connect(self._refresh)

    def _refresh(self, step: Step | None) -> None:
        news = [event for event in step.added if is_news(event)] if step else []
        self.setVisible(bool(news))
        if not news:
            return
        more = f" And {len(news) - 3} more in the log." if len(news) > 3 else ""
        self.text.setText(shortened(" ".join(map(sentence, news[:3])), 260) + more)
        self.text.setToolTip(tooltip("\n".join(line for e in news[:3] for line in arithmetic(e))))
        blows = [event for event in news if isinstance(event, Attacked | Injured)]
        self._blow = blows[-1] if blows else None
        self.reroll.setVisible(isinstance(self._blow, Attacked) and bool(self._blow.choice.attack))
        broke = self._blow and self._blow.aftermath.broke
        target = self._shell.controller.encounter.get(self._blow.target.id) if self._blow else None
        self.rebreak.setVisible(bool(broke and target and working_attacks(target)))

    def _fill_rebreak(self, menu: QMenu) -> None:
        controller = self._shell.controller
        if self._blow:
            for name in self._blow.aftermath.broke:
                fill_break_choices(
                    menu, controller, controller.encounter[self._blow.target.id], name
                )
