"""Revert and Correct, which show beforehand what will change and what will stand."""

from collections.abc import Sequence
from itertools import chain

from PySide6.QtWidgets import QFormLayout, QLayout, QWidget

from tracker.commands.amending import correct
from tracker.commands.amendment import Amendment, Part, parts_of
from tracker.commands.corrections import revert_all, revertible, with_ticks
from tracker.commands.draft import Command
from tracker.dice.notation import parse_face, parse_integer
from tracker.dice.source import fresh_seed
from tracker.errors import TrackerError
from tracker.rules.consequences import Consequences, consequences
from tracker.rules.retelling import Retelling
from tracker.text.corrections import differences, left_standing, listing, part_label
from tracker.text.headlines import working
from tracker.text.narration import round_title, sentence
from tracker.text.sums import counted
from tracker.ui.shell.controller import Controller
from tracker.ui.widgets.dialog import Dialog
from tracker.ui.widgets.fields import ChoiceField, TextField, check_box
from tracker.ui.widgets.layouts import MARGIN, STRETCH, column, form, frame, scrolling
from tracker.ui.widgets.text import label, shortened


class _Previewed(Dialog):
    def __init__(self, parent: QWidget, controller: Controller, title: str) -> None:
        super().__init__(parent, title)
        self._controller, self._document = controller, controller.document
        self._log = tuple(controller.document.log)
        self.result_text, self.changes = label(wrap=True), label(wrap=True)
        self.standing, self.ticks = label(wrap=True), label("", "muted", wrap=True)
        titles = ("AS CORRECTED", "WHAT CHANGES NOW", "LEFT STANDING")
        self._headings = [label(title, "section") for title in titles]
        for each in self._headings:
            each.setContentsMargins(0, MARGIN, 0, 0)
        self.take_ticks = check_box("Take back the ticks too")
        self.take_ticks.toggled.connect(self._preview)
        controller.changed.connect(self._follow)

    def command(self) -> Command | None:
        """None while there is nothing to do. Raises TrackerError."""
        raise NotImplementedError

    def _lay_out(self, top: QWidget | QLayout, verb: str, height: int) -> None:
        parts = zip(self._headings, (self.result_text, self.changes, self.standing), strict=True)
        self.hint = label(
            "Type what it should have been. What that changes shows here.", "muted", wrap=True
        )
        self.hint.setContentsMargins(0, MARGIN, 0, 0)
        shown = (self.hint, *chain(*parts), self.take_ticks, self.ticks)
        preview = scrolling(frame(column(*shown, STRETCH)))
        self.lay_out(column(top, (preview, 1)), verb, self._confirm)
        self.resize(560, height)

    def _follow(self) -> None:
        """Its places mean nothing once the log has lost entries, or is another's."""
        document = self._controller.document
        if document is self._document and tuple(document.log[: len(self._log)]) == self._log:
            self._preview()
        else:
            self.reject()

    def _whole(self) -> tuple[Command | None, Consequences]:
        if (command := self.command()) is None:
            return None, Consequences()
        document = self._document
        left = consequences(
            document.log, document.rehearse(command).events, document.encounter.acted
        )
        return with_ticks(command, left.ticks if self.take_ticks.isChecked() else ()), left

    def _preview(self) -> None:
        document, told, changes, problem = self._document, list[str](), list[str](), ""
        try:
            command, left = self._whole()
            if command:
                result = document.rehearse(command)
                log = [*document.log, *result.events]
                new = sorted(Retelling(log, range(len(document.log), len(log))).corrected)
                told = working([log[at] for at in new])
                changes = differences(document.encounter, result.encounter)
                changes = changes or ["Nobody's HP or statuses change."]
        except TrackerError as error:
            command, left, problem = None, Consequences(), str(error)
        self.problem.setText(problem)
        self.hint.setVisible(command is None and not problem)
        self.confirm_button.setEnabled(command is not None)
        texts = {
            self.result_text: told,
            self.changes: changes,
            self.standing: left_standing(document.log, left),
            self.ticks: listing(document.log, left.ticks),
        }
        for widget, lines in texts.items():
            widget.setText("\n".join(lines))
            widget.setVisible(bool(lines))
        for heading, content in zip(self._headings, (told, changes, left), strict=True):
            heading.setVisible(bool(content))
        self.take_ticks.setVisible(bool(left.ticks))
        self.take_ticks.setText(f"Take back {counted(len(left.ticks), 'tick')} too")
        self.take_ticks.setAccessibleName(self.take_ticks.text())

    def _confirm(self) -> None:
        if command := self._whole()[0]:
            self._controller.apply(command)


class RevertDialog(_Previewed):
    def __init__(self, parent: QWidget, controller: Controller, places: Sequence[int]) -> None:
        super().__init__(parent, controller, "Revert")
        self._places = places
        told = listing(self._log, list(revertible(self._log, places)))
        self._lay_out(label("\n".join(told), wrap=True), "Revert", 340)
        self._preview()

    def command(self) -> Command:
        return revert_all(self._places)


class CorrectDialog(_Previewed):
    def __init__(self, parent: QWidget, controller: Controller, places: Sequence[int]) -> None:
        """`places` are those of one row of the log, which may tell of several targets."""
        super().__init__(parent, controller, "Correct an entry")
        self._seed = fresh_seed()
        told = {at: shortened(sentence(self._log[at]), 90) for at in places}
        self.entry = ChoiceField[int]("Entry", told)
        self.entry.currentIndexChanged.connect(self._show_fields)
        self.was = label("", "muted", wrap=True)
        self.fields: dict[Part, TextField] = {}
        self.target = ChoiceField[int]("Target")
        self._form: QFormLayout = form()
        self._lay_out(column(self.entry, self.was, self._form), "Correct", 480)
        self.entry.setVisible(len(places) > 1)
        self._show_fields()

    def _show_fields(self) -> None:
        place, self.fields = self.entry.value(), {}
        event, then = self._log[place], self._log[Retelling(self._log).origin(place)]
        self.was.setText(f"{round_title(then.round)}: {sentence(event)}")
        while self._form.rowCount():
            self._form.removeRow(0)
        for part, value in parts_of(event).items():
            name = part_label(event, part)
            if part == "target" and value is not None:
                everyone = self._document.encounter.in_order()
                names = {value: "(has left the fight)"} | {each.id: each.name for each in everyone}
                self.target = ChoiceField[int](name, names)
                self.target.set_value(value)
                self.target.currentIndexChanged.connect(self._preview)
                self._form.addRow(label(name, "muted"), self.target)
            else:
                hint = "rolled if it is needed" if value is None else f"was {value}"
                self.fields[part] = TextField(name, hint)
                self.fields[part].textChanged.connect(self._preview)
                self._form.addRow(label(name, "muted"), self.fields[part])
        next(iter(self.fields.values()), self.target).setFocus()
        self._preview()

    def command(self) -> Command | None:
        parts = parts_of(self._log[self.entry.value()])
        typed = {part: each.text().strip() for part, each in self.fields.items()}
        given: dict[str, int] = {
            part: (parse_face if part.endswith("die") else parse_integer)(text)
            for part, text in typed.items()
            if text
        }
        if "target" in parts and self.target.value() != parts["target"]:
            given["target"] = self.target.value()
        return correct(self.entry.value(), Amendment(**given, seed=self._seed)) if given else None
