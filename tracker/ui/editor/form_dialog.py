"""A dialog whose body is made of form blocks."""

from tracker.errors import TrackerError
from tracker.ui.editor.block import mend_tab_order
from tracker.ui.editor.field import Field
from tracker.ui.widgets.dialog import Dialog


class FormDialog(Dialog):
    def focusNextPrevChild(self, forwards: bool) -> bool:
        mend_tab_order(self)
        return super().focusNextPrevChild(forwards)

    def require_sound_fields(self) -> None:
        """Closing over a refused value would look as if it had been kept."""
        for field in self.findChildren(Field):
            if field.problem and not field.control.isHidden():
                raise TrackerError(f"{field.control.accessibleName()}: {field.problem}")
