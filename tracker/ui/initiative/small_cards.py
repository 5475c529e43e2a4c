"""One-line questions about the selected rows: a check, another name, a faction."""

from collections.abc import Callable, Sequence
from typing import Literal

from PySide6.QtGui import QShowEvent

from tracker.commands import checks
from tracker.commands.draft import Command
from tracker.dice.notation import parse_integer
from tracker.model.events import AttackChoice
from tracker.model.stats import CHARACTERISTICS, STAT_NAMES, stat_key
from tracker.notation.rolls import read_rolls
from tracker.rules.checks import stats_in_play
from tracker.rules.sheet import assembled, own_stat
from tracker.ui.shell.controller import Controller
from tracker.ui.widgets.card import Card
from tracker.ui.widgets.fields import ChoiceField, TextField
from tracker.ui.widgets.layouts import column, row

_KINDS: dict[Literal["check", "save"], str] = {"check": "Check", "save": "Save"}


class WordCard(Card):
    """Sets one text of the selected combatants. Left empty, it clears it."""

    def __init__(
        self,
        controller: Controller,
        title: str,
        field: str,
        command: Callable[[Sequence[int], str], Command],
    ) -> None:
        super().__init__()
        self._controller, self._field, self._command = controller, field, command
        self.text = TextField(title, "None")
        self.lay_out(title, row(self.text), "Keep", self._keep)
        self.setFocusProxy(self.text)

    def showEvent(self, event: QShowEvent) -> None:
        for id in self._controller.selection[:1]:
            self.text.setText(getattr(self._controller.encounter[id], self._field))
        self.text.selectAll()

    def _keep(self) -> None:
        self._controller.apply(self._command(self._controller.selection, self.text.text()))
        self.dismiss()


class CheckCard(Card):
    def __init__(self, controller: Controller) -> None:
        super().__init__()
        self._controller = controller
        self.stat, self.kind = ChoiceField[str]("Stat"), ChoiceField("Check or save", _KINDS)
        self.stat.setMinimumContentsLength(6)
        self._stats: list[str] = []
        self.needed = TextField("Number to reach", "dex save 15")
        self.needed.textEdited.connect(self._follow_words)
        self.dice = TextField("Their rolls")
        body = column(row((self.stat, 1), self.kind), row(self.needed, self.dice), gap=4)
        self.lay_out("Check or save", body, "Roll", self._roll)
        for choice in (self.stat, self.kind):
            choice.activated.connect(self._drop_words)
        self.setFocusProxy(self.needed)

    def showEvent(self, event: QShowEvent) -> None:
        controller = self._controller
        sheets = [assembled(each.creature) for each in controller.encounter.combatants]
        self._stats = [
            name
            for name in stats_in_play(controller.encounter, saves=True)
            if name in CHARACTERISTICS
            or name not in STAT_NAMES
            or any(own_stat(s, name) for s in sheets)
        ]
        self.stat.set_choices((name, name.capitalize()) for name in self._stats)
        sides = (controller.encounter[id].side for id in controller.selection)
        states = {controller.settings.dice_modes.get(side) == "total" for side in sides}
        self.dice.setPlaceholderText(
            "d20s, adv, dis" if True not in states else "totals" if all(states) else "totals, d20s"
        )
        self.needed.selectAll()

    def _follow_words(self) -> str:
        """A stat or a kind that is typed beside the number is chosen above. Returns the rest."""
        rest = []
        for word in self.needed.text().split():
            if (key := stat_key(word)) in self._stats:
                self.stat.set_value(key)
            elif key in _KINDS:
                self.kind.set_value("save" if key == "save" else "check")
            elif key != "dc":
                rest.append(word)
        return " ".join(rest)

    def _drop_words(self) -> None:
        """They would overrule what was just chosen."""
        self.needed.setText(" ".join(w for w in self.needed.text().split() if not w.isalpha()))
        self.needed.setFocus()
        self.needed.selectAll()

    def _roll(self) -> None:
        needed = parse_integer(rest) if (rest := self._follow_words()) else None
        typed = read_rolls(self.dice.text(), AttackChoice())
        roll = checks.check(
            self._controller.selection, self.kind.value(), self.stat.value(), needed, typed.choice
        )
        self._controller.run_or_raise(roll, typed.d20s)
        self.dice.clear()
        self.dismiss()
