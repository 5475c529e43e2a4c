"""The part that combatants play in this fight: their side, their secrets, and when they come."""

from collections.abc import Iterator

from PySide6.QtWidgets import QWidget

from tracker.commands import roster, turns
from tracker.commands.draft import Command, listed, together
from tracker.model.encounter import Combatant
from tracker.model.step_name import named
from tracker.rules.relevance import shows_level
from tracker.rules.rescale import rescaled
from tracker.text.labels import LEVELS, SIDES
from tracker.ui.shell.controller import Controller
from tracker.ui.widgets.dialog import Dialog
from tracker.ui.widgets.fields import ChoiceField, TextField, check_box
from tracker.ui.widgets.layouts import form
from tracker.ui.widgets.text import shortened

_SEEN = {"shown": "In sight", "hidden": "Hidden", "ambush": "Hidden until its turn"}
_ROUNDS_AHEAD = 10


def _seen(one: Combatant) -> str:
    return "ambush" if one.hidden and one.reveal_on_turn else "hidden" if one.hidden else "shown"


class RoleDialog(Dialog):
    """It shows the first one's. Only what the GM touches changes, and for all of them."""

    def __init__(self, parent: QWidget, controller: Controller) -> None:
        self._controller, self._chosen = controller, controller.chosen()
        super().__init__(parent, f"{shortened(controller.selection_name)} in this fight")
        first, fight = self._chosen[0], controller.encounter
        self.side, self.seen = ChoiceField("Side", SIDES), ChoiceField("To the players", _SEEN)
        self.side.set_value(first.side)
        self.seen.set_value(_seen(first))
        self.faction = TextField("Faction", "None")
        self.faction.setText(first.faction)
        self.alias = TextField("Name shown to players", "Its own")
        self.alias.setText(first.alias)
        later = range(max(fight.round + 1, 2), fight.round + 1 + _ROUNDS_AHEAD)
        arrivals: dict[int | None, str] = {None: "Here now", 0: "When called or summoned"}
        self.arrives = ChoiceField("Arrives", arrivals | {n: f"In round {n}" for n in later})
        self.surprised = check_box("Surprised: loses its turn in round 1", first.surprised)
        levels: dict[int | None, str] = {None: "As it is"}
        self.level = ChoiceField("Rescale to", levels | {n: f"Level {n}" for n in LEVELS})
        self._touched: set[QWidget] = set()
        for choice in (self.side, self.seen):
            choice.activated.connect(lambda _, field=choice: self._touched.add(field))
        for text in (self.faction, self.alias):
            text.textEdited.connect(lambda _, field=text: self._touched.add(field))
        self.surprised.clicked.connect(lambda: self._touched.add(self.surprised))
        fields: list[QWidget] = [self.side, self.faction, self.seen, self.alias, self.arrives]
        if shows_level(first.creature, fight.rules):
            fields.append(self.level)
        rows = [(each.accessibleName(), each) for each in fields]
        if fight.round <= 1:
            rows.append(("", self.surprised))
        self.lay_out(form(*rows), "Keep", self._keep)
        self.setMinimumWidth(440)
        controller.replaced.connect(self.reject)

    def _changes(self) -> Iterator[Command]:
        fight, ids = self._controller.encounter, [each.id for each in self._chosen]
        if self.side in self._touched:
            yield roster.set_side(ids, self.side.value())
        if self.faction in self._touched:
            yield roster.set_faction(ids, self.faction.text())
        if self.seen in self._touched:
            seen = self.seen.value()
            yield roster.reveal(ids) if seen == "shown" else roster.hide(ids, seen == "ambush")
        if self.alias in self._touched:
            yield roster.set_alias(ids, self.alias.text())
        if self.surprised in self._touched:
            yield turns.set_surprised(ids, self.surprised.isChecked())
        if level := self.level.value():
            # Unlike the editor's Level, this moves typed numbers too, as the library does.
            for id in ids:
                sheet = fight[id].creature
                yield roster.edit_creature(id, rescaled(sheet, level, sheet.power, fight.rules))
        if (round := self.arrives.value()) is not None:
            yield roster.hold_back(ids, round)

    def _keep(self) -> None:
        changes = list(self._changes())
        who, level = listed(self._chosen), self.level.value()
        if level or len(changes) > 1:
            name = named("rescale", who=who, level=level) if level else named("edit", who=who)
            changes = [together(name, *changes)]
        for change in changes:
            self._controller.apply(change)
