"""Put a condition, or any named status, on the selection for a chosen time."""

from msgspec.structs import replace
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QCompleter

from tracker.commands import effects
from tracker.errors import TrackerError
from tracker.model.base import find_named
from tracker.model.effect import Duration, Effect, Save
from tracker.notation.effects import save_in_play
from tracker.notation.sheet_items import read_save
from tracker.rules.conditions import all_conditions
from tracker.text.labels import DURATIONS, effect_summary
from tracker.ui.shell.controller import Controller
from tracker.ui.widgets.card import Card
from tracker.ui.widgets.fields import ChoiceField, NumberField, TextField, check_box
from tracker.ui.widgets.layouts import column, row
from tracker.ui.widgets.text import label, tooltip


class StatusCard(Card):
    def __init__(self, controller: Controller) -> None:
        super().__init__()
        self._controller, self._was_condition = controller, False
        self.name = TextField("Status", "Poisoned, Prone, or any name")
        self.name.textChanged.connect(self._take_defaults)
        # The completer swallows the Enter that accepts its suggestion.
        self.name.returnPressed.connect(self.confirm)
        self.summary = label("", "caption", wrap=True)
        self.duration = ChoiceField[Duration]("Duration", DURATIONS)
        self.duration.activated.connect(self._show_duration)
        self.rounds = NumberField("Rounds", 1, 1, 999)
        self.anchor = ChoiceField[int | None]("Whose turn")
        self.save = TextField("A save that ends it", "Or until a save, like wis 15")
        self.kept_up = check_box("Kept up")
        timing = column(row((self.duration, 1), self.rounds), self.anchor, self.save, gap=4)
        body = column(self.name, self.summary, timing, gap=4)
        self.lay_out("Add a status", body, "Apply", self._apply, self.kept_up)
        self.setFocusProxy(self.name)

    def prepare(self) -> None:
        names = [
            each.name
            for each in all_conditions(
                self._controller.encounter.rules, self._controller.settings.rules
            )
        ]
        completer = QCompleter(names, self.name)
        completer.setCaseSensitivity(Qt.CaseSensitivity.CaseInsensitive)
        completer.setCompletionMode(QCompleter.CompletionMode.InlineCompletion)
        self.name.setCompleter(completer)
        turns = [(each.id, f"{each.name}'s turn") for each in self._controller.encounter.in_order()]
        self.anchor.set_choices([(None, "Its own turn"), *turns])
        keeper = self._controller.encounter.get(self._controller.encounter.active)
        whom = keeper.name if keeper else "its bearer"
        self.kept_up.setToolTip(tooltip(f"It ends when {whom} goes down."))
        self.save.clear()
        self.kept_up.setChecked(False)
        self.name.selectAll()
        self._take_defaults()

    def _condition(self) -> Effect | None:
        return find_named(
            all_conditions(self._controller.encounter.rules, self._controller.settings.rules),
            self.name.text(),
        )

    def _take_defaults(self) -> None:
        condition = self._condition()
        # Held is typed by way of Helped, whose timing must not stay behind.
        if condition or self._was_condition:
            usual = condition or Effect("Status")
            self.duration.set_value(usual.duration)
            self.rounds.setValue(usual.rounds)
            self.kept_up.setChecked(usual.kept_up)
            user = self._controller.encounter.active
            self.anchor.set_value(user if usual.turn_of == "user" else None)
        self._was_condition = condition is not None
        summary = effect_summary(condition) if condition else ""
        self.summary.setText(summary or "A reminder only: it changes no numbers.")
        self._show_duration()

    def _show_duration(self) -> None:
        self.rounds.setVisible(self.duration.value() == "rounds")
        self.anchor.setVisible("turn" in self.duration.value())

    def _typed_save(self) -> Save:
        save = read_save(self.save.text().strip())
        return save_in_play(replace(save, on_success="none"), self._controller.encounter)

    def _apply(self) -> None:
        if not (name := self.name.text().strip()):
            raise TrackerError("Name the status.")
        effect = replace(
            self._condition() or Effect(name),
            duration=self.duration.value(),
            rounds=self.rounds.value(),
            turn_of="bearer",
            kept_up=self.kept_up.isChecked(),
        )
        if self.save.text().strip():
            effect = replace(effect, ends_on_save=self._typed_save())
        anchor = self.anchor.value() if "turn" in effect.duration else None
        self._controller.apply(effects.apply_effect(self._controller.selection, effect, anchor))
        self.dismiss()
