"""The Conditions dialog: the starter list, and the GM's own."""

from msgspec.structs import replace
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QListWidget, QWidget

from tracker.commands.table import set_rules
from tracker.model.base import find_named, require_distinct
from tracker.model.effect import Effect
from tracker.model.ruleset import PRESETS
from tracker.rules.conditions import all_conditions
from tracker.rules.naming import distinct_names
from tracker.text.labels import effect_summary
from tracker.ui.editor.block import Block
from tracker.ui.editor.editing import Editing
from tracker.ui.editor.effect_form import duration_fields, modifier_fields
from tracker.ui.editor.form_dialog import FormDialog
from tracker.ui.editor.places import EFFECT
from tracker.ui.editor.specs import notes, text
from tracker.ui.shell.controller import Controller
from tracker.ui.widgets.buttons import button
from tracker.ui.widgets.layouts import MARGIN, column, row, scrolling
from tracker.ui.widgets.text import label, shortened

_ABOUT = (
    "Conditions serve every encounter. Neither game defines the starter ones: their numbers are "
    "ours, so change them freely. A combatant keeps a condition as it was when applied."
)


class ConditionsDialog(FormDialog):
    def __init__(self, parent: QWidget, controller: Controller) -> None:
        super().__init__(parent, "Conditions")
        self._controller = controller
        self._effects = all_conditions(controller.encounter.rules, controller.settings.rules)
        self._starters = [
            find_named(PRESETS[controller.encounter.rules.preset].conditions, each.name)
            for each in self._effects
        ]
        """For each condition, the starter that it is or replaces."""
        self._index = 0
        self._editing = Editing(self, self._effects[0], self._store, self._refresh)
        self._list = QListWidget()
        self._list.setAccessibleName("Conditions to edit")
        self._list.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self._list.setSpacing(1)
        self._list.addItems([self._entry(index) for index in range(len(self._effects))])
        self._list.setCurrentRow(0)
        self._list.currentRowChanged.connect(self._pick)
        self._delete = button("Delete", self._remove, icon="delete")
        self._restore = button("Restore", self._restore_starter, icon="refresh")
        self._form = self._build_form()
        buttons = row(button("New", self._add, icon="add"), self._delete, self._restore)
        body = row((column(self._list, buttons), 1), (scrolling(self._form), 3), gap=MARGIN)
        self.lay_out(column(label(_ABOUT, "muted", wrap=True), (body, 1)), "Save", self._save)
        self.resize(780, 530)
        self._refresh()

    def _build_form(self) -> Block:
        form = Block(self._editing, margin=4)
        # A starter is known by its name, so under another it would come back as a second one.
        form.note(lambda effect: effect.name if self._starter else "", "heading")
        form.line(text("Condition name", EFFECT.name).only_if(lambda _: not self._starter))
        form.note(lambda effect: effect_summary(effect) or "No modifiers: only a reminder.")
        duration_fields(form)
        modifier_fields(form)
        form.line(notes("Description", EFFECT.description, "Optional", lines=2))
        form.box.addStretch(1)
        return form

    @property
    def _starter(self) -> Effect | None:
        return self._starters[self._index]

    def _entry(self, index: int) -> str:
        effect, starter = self._effects[index], self._starters[index]
        mark = "" if effect == starter else " (changed)" if starter else " (yours)"
        return shortened(effect.name, 24) + mark

    def _refresh(self) -> None:
        self._form.refresh()
        self._list.item(self._index).setText(self._entry(self._index))
        self._delete.setVisible(self._starter is None)
        self._restore.setVisible(self._starter is not None)
        self._restore.setEnabled(self._editing.value != self._starter)

    def _store(self, effect: Effect) -> None:
        others = self._effects[: self._index] + self._effects[self._index + 1 :]
        require_distinct((each.name for each in (*others, effect)), "conditions")
        self._effects[self._index] = effect

    def _pick(self, index: int) -> None:
        self._editing.finish()
        self._index = index
        self._editing.load(self._effects[index], same_subject=False)
        self._refresh()

    def _add(self) -> None:
        name = distinct_names(["New condition"], [each.name for each in self._effects])[0]
        self._effects.append(Effect(name))
        self._starters.append(None)
        self._list.addItem(name)
        self._list.setCurrentRow(len(self._effects) - 1)
        self._form.focus_first()

    def _remove(self) -> None:
        self._editing.finish()
        index = self._index
        del self._effects[index], self._starters[index]
        self._list.blockSignals(True)
        self._list.takeItem(index)
        self._list.setCurrentRow(min(index, len(self._effects) - 1))
        self._list.blockSignals(False)
        self._pick(self._list.currentRow())
        self._list.setFocus()

    def _restore_starter(self) -> None:
        self._editing.change((), lambda _: self._starter)
        self._pick(self._index)

    def _save(self) -> None:
        self._editing.finish()
        self.require_sound_fields()
        rules = replace(
            self._controller.encounter.rules,
            conditions=tuple(self._effects),
            borrows_conditions=False,
        )
        self._controller.apply(set_rules(rules))
        self._controller.change_settings(ruleset=rules)
