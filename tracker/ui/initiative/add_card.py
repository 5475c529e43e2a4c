"""Add combatants from a name, and a few typed numbers if they roll for themselves."""

from functools import partial
from itertools import pairwise

from msgspec.structs import replace
from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent, QShowEvent
from PySide6.QtWidgets import QWidget

from tracker.commands.quick_add import QuickAdd, kin_level, quick_add
from tracker.commands.waves import with_summons
from tracker.dice.notation import parse_integer
from tracker.errors import TrackerError
from tracker.limits import MAX_COMBATANTS
from tracker.model.attack import CustomAttack
from tracker.model.base import Reach, Side
from tracker.model.creature import Creature
from tracker.rules.relevance import game_has
from tracker.storage.library.catalogue import Query
from tracker.text.labels import REACHES, SIDES, defence_name
from tracker.text.sums import capitalised
from tracker.ui.services import Services
from tracker.ui.widgets.buttons import button
from tracker.ui.widgets.card import Card
from tracker.ui.widgets.fields import ChoiceField, NumberField, TextField, check_box
from tracker.ui.widgets.flow import FlowLayout
from tracker.ui.widgets.layouts import captioned, clear_layout, column, frame, row
from tracker.ui.widgets.text import label, shortened

_MOST_MATCHES = 4


class AddCard(Card):
    def __init__(self, services: Services) -> None:
        super().__init__()
        self._library, self._controller = services.library.store, services.controller
        self.name = TextField("Name", "Name, or search the library")
        self._matches = FlowLayout()
        self._found: list[str] = []
        self._doubted = ""
        self.name.textEdited.connect(self._search)
        self.name.textChanged.connect(self._show_kin_level)
        self.hp = TextField("Hit points", "or 2d8")
        self.reach = ChoiceField[Reach]("Kind of attack", REACHES)
        self.defence = TextField("Defence")
        self.level = TextField("Level")
        self.bonus = TextField("To hit")
        self.damage = TextField("Damage", "1d8+3")
        self.side = ChoiceField[Side]("Side", SIDES)
        self.side.set_value("foes")
        self.count = NumberField("How many", 1, 1, MAX_COMBATANTS)
        self.hidden = check_box("Hidden")
        for narrow in (self.level, self.bonus, self.damage):
            narrow.setMinimumWidth(36)
        self.count.setMinimumWidth(46)
        self._defence_caption = label("", "caption")
        self._level_box = frame(captioned(self.level))
        advice = label(
            "With no HP, it comes from the library, or gets plain numbers to edit. "
            "Balance needs an attack.",
            "caption",
            wrap=True,
        )
        body = column(
            self.name,
            self._matches,
            row(
                captioned(self.hp, "HP"), column(self._defence_caption, self.defence, gap=1), gap=4
            ),
            row(captioned(self.side), self._level_box, captioned(self.count, "Count"), gap=4),
            row(
                (captioned(self.bonus), 2),
                (captioned(self.damage, "Deals"), 3),
                (captioned(self.reach, "As"), 4),
                gap=4,
            ),
            advice,
            gap=4,
        )
        self.lay_out("Add creatures", body, "Add", self._add, self.hidden)
        fields: list[QWidget] = [self.name, self.hp, self.defence, self.side, self.level]
        fields += [self.count, self.bonus, self.damage, self.reach, self.hidden]
        for first, second in pairwise((*fields, self.confirm_button)):
            self.setTabOrder(first, second)
        self.setFocusProxy(self.name)
        self._controller.changed.connect(self._follow_rules)

    def showEvent(self, event: QShowEvent) -> None:
        self.name.selectAll()
        self._follow_rules()

    def _follow_rules(self) -> None:
        rules = self._controller.encounter.rules
        self._defence_caption.setText(capitalised(defence_name(rules)))
        self._level_box.setVisible(game_has(rules, "levels"))

    def _search(self, text: str) -> None:
        found = self._library.search(Query(text)) if len(text.strip()) > 1 else []
        self._offer([entry.name for entry in found[:_MOST_MATCHES]])

    def _offer(self, names: list[str]) -> None:
        if names != self._found:
            self._found = names
            clear_layout(self._matches)
            for name in names:
                match = button(shortened(name, 26), partial(self._take, name), look="link")
                match.setFocusPolicy(Qt.FocusPolicy.NoFocus)
                self._matches.addWidget(match)

    def _take(self, name: str) -> None:
        self.name.setText(name)
        self.problem.hide()
        self.name.setFocus()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Down goes through the matches."""
        if event.key() == Qt.Key.Key_Down and self._found and self.name.hasFocus():
            at = self._found.index(self.name.text()) + 1 if self.name.text() in self._found else 0
            self._take(self._found[at % len(self._found)])
        else:
            super().keyPressEvent(event)

    def _show_kin_level(self, name: str) -> None:
        known = self._library.find(name.strip()) if name.strip() else None
        level = known and (
            kin_level(known.copy(), self._controller.encounter) or known.creature.level
        )
        self.level.setPlaceholderText(str(level or ""))

    def _add(self) -> None:
        def number(field: TextField) -> int | None:
            return parse_integer(field.text()) if field.text().strip() else None

        name, damage = self.name.text().strip(), self.damage.text().strip()
        if not name:
            raise TrackerError("Give it a name.")
        if number(self.bonus) is not None and not damage:
            raise TrackerError("Give the attack its damage too, like 1d8+3.")
        is_dice, encounter = "d" in self.hp.text().lower(), self._controller.encounter
        wanted = QuickAdd(
            hp=None if is_dice else number(self.hp),
            hp_dice=self.hp.text().strip() if is_dice else "",
            defence=number(self.defence),
            level=number(self.level),
            attack=CustomAttack("Strike", self.reach.value(), number(self.bonus) or 0, damage)
            if damage
            else None,
            side=self.side.value(),
            hidden=self.hidden.isChecked(),
            count=self.count.value(),
        )
        source: Creature | str = name
        if wanted.hp is None and not is_dice:
            known, blank = (
                self._library.find(name),
                self._controller.encounter.rules.new_creature,
            )
            if not known and self._found and name != self._doubted:
                self._doubted = name
                raise TrackerError(
                    f"Press Down for {shortened(self._found[0])}, "
                    f"or Enter again for a new “{shortened(name)}”."
                )
            source = known.copy() if known else replace(blank, name=name)
            wanted = replace(wanted, level=wanted.level or kin_level(source, encounter))
        self._controller.run_or_raise(
            with_summons(
                quick_add(wanted, wanted.newcomer(source, encounter.rules)), self._library.entries
            )
        )
        for field in (self.name, self.hp, self.defence, self.level, self.bonus, self.damage):
            field.clear()
        self._offer([])
        self.count.setValue(1)
        if not self._controller.prompt:
            self.name.setFocus()
