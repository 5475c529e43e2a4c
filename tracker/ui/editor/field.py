"""A control tied to one place in the value under edit."""

from collections.abc import Callable
from typing import Any

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QWidget

from tracker.errors import TrackerError
from tracker.ui.editor.editing import Editing, Path, read
from tracker.ui.editor.inputs import CheckInput, ChoiceInput, NotesInput, SuggestingInput, TextInput
from tracker.ui.editor.specs import Spec
from tracker.ui.widgets.text import label, set_role, tooltip


class Field(QObject):
    def __init__(
        self,
        parent: QWidget,
        editing: Editing[Any],
        base: Path,
        spec: Spec,
        problem_changed: Callable[[], None],
    ) -> None:
        super().__init__(parent)
        self.spec, self.path, self.problem = spec, base + spec.path, ""
        self._editing, self._base, self._problem_changed = editing, base, problem_changed
        self._subject, self._shown = -1, None
        self.control = control = spec.make()
        control.setParent(parent)
        self.caption = (
            label(spec.caption, "" if spec.inline else "caption") if spec.caption else None
        )
        if self.caption:
            self.caption.setParent(parent)
        if isinstance(control, SuggestingInput):
            control.suggestions = lambda: spec.suggests(editing.rules())
        if spec.tip:
            control.setToolTip(tooltip(spec.tip))
        if isinstance(control, ChoiceInput):
            control.activated.connect(self._picked)
        elif isinstance(control, CheckInput):
            control.clicked.connect(self._picked)
        elif isinstance(control, NotesInput):
            control.textChanged.connect(self._typed)
            control.editingFinished.connect(self._finished)
        else:
            control.textEdited.connect(self._typed)
            control.editingFinished.connect(self._finished)
            control.cancelled.connect(self._cancelled)

    def set_visible(self, visible: bool) -> None:
        self.control.setVisible(visible)
        if self.caption:
            self.caption.setVisible(visible)

    def refresh(self) -> None:
        editing = self._editing
        value = read(editing.value, self.path)
        stale = editing.subject != self._subject or value != self._shown
        self._subject, self._shown = editing.subject, value
        if self.spec.options and isinstance(self.control, ChoiceInput):
            options = dict(self.spec.options(read(editing.value, self._base)))
            # A name that is no longer on offer must not look like one that is.
            options.setdefault(value, str(value))
            self.control.set_choices(options.items())
        if editing.field is not self:
            if stale:
                self._show_again()
        elif isinstance(self.control, TextInput) and not (editing.pending or self.problem):
            # It is stored, so Ctrl+Z now belongs to the window's history.
            self.control.setModified(False)

    def entered(self) -> Any:
        return self.control.entered()

    def explain(self, problem: str) -> None:
        if problem != self.problem:
            self.problem = problem
            set_role(self.control, "invalid" if problem else "")
            self.control.setAccessibleDescription(problem)
            self._problem_changed()

    def settle(self) -> None:
        if not self.problem:
            self._show_again()

    def _show_again(self) -> None:
        self.control.display(read(self._editing.value, self.path))
        self.explain("")

    def _typed(self) -> None:
        self._editing.typed(self)

    def _finished(self) -> None:
        if self._editing.field is self:
            self._editing.finish()

    def _cancelled(self) -> None:
        self._editing.cancel()
        self._show_again()

    def _picked(self) -> None:
        picked, pick = self.entered(), self.spec.pick
        try:
            if pick:
                self._editing.change(self._base, lambda owner: pick(owner, picked))
            else:
                self._editing.change(self.path, lambda _: picked)
        except TrackerError as error:
            self._show_again()
            self.explain(str(error))
        else:
            self.explain("")
