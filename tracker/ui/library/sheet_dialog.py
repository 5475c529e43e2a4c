"""Editing a library creature, in the same form as a combatant."""

from collections.abc import Callable

from PySide6.QtGui import QKeySequence, QShortcut

from tracker.model.creature import Creature
from tracker.model.ruleset import Ruleset
from tracker.ui.editor.form import CreatureForm
from tracker.ui.editor.form_dialog import FormDialog
from tracker.ui.session.library import SharedLibrary


class SheetDialog(FormDialog):
    """Cancelling can be taken back, and quitting saves, so that no typing is lost."""

    def __init__(
        self,
        shared: SharedLibrary,
        title: str,
        sheet: Creature,
        save: Callable[[Creature], object],
        rules: Ruleset | None = None,
    ) -> None:
        """Without `rules`, those of the open fight."""
        super().__init__(shared.shell, title)
        self._shared, self._save, self._rules = shared, save, rules
        self._original = self._sheet = sheet
        self.form = CreatureForm()
        self.form.scene.library = shared.store.entries
        self.form.edited.connect(self._take)
        self._take(sheet)
        self.lay_out(self.form, "Save", self._confirm)
        # Enter finishes a field, and must not close the whole sheet.
        self.confirm_button.setDefault(False)
        QShortcut(QKeySequence.StandardKey.Save, self, self.confirm_button.click)
        self.resize(640, min(640, self.screen().availableSize().height() - 60))
        self.form.focus_name()
        shared.shell.closing.connect(self._save_before_quitting)

    def reject(self) -> None:
        self.form.commit()
        shared, title, save = self._shared, self.windowTitle(), self._save
        original, sheet, rules = self._original, self._sheet, self._rules

        def reopen() -> None:
            dialog = SheetDialog(shared, title, original, save, rules)
            dialog._take(sheet)
            dialog.show()

        if sheet != original:
            shared.controller.say(f"{sheet.name} was not saved.", "warning", "Reopen", reopen)
        super().reject()

    def _take(self, sheet: Creature) -> None:
        self._sheet = sheet
        self.form.set_creature(sheet, self._rules or self._shared.controller.encounter.rules)

    def _confirm(self) -> None:
        self.form.commit()
        self.form.require_all_taken()
        self.require_sound_fields()
        self._save(self._sheet)

    def _save_before_quitting(self) -> None:
        self.form.commit()
        if self.isVisible() and self._sheet != self._original:
            self.attempt(lambda: self._save(self._sheet))
