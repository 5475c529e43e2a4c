"""What an empty encounter shows."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from tracker.text.labels import PRESET_NAMES
from tracker.ui.shell.window import Shell
from tracker.ui.widgets.buttons import button
from tracker.ui.widgets.layouts import STRETCH, column, row
from tracker.ui.widgets.text import label


class Welcome(QWidget):
    def __init__(self, shell: Shell) -> None:
        super().__init__()
        do = shell.table.trigger
        title = label("Ready for a fight?", "title")
        advice = label(
            "Attacks are resolved, explained and saved for you, and all of it can be undone.",
            "muted",
            wrap=True,
        )
        for each in (title, advice):
            each.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.sample = button(
            "Play the sample fight", partial(do, "sample_combined"), icon="play", look="primary"
        )
        own = (
            button("New creature", partial(do, "new_creature"), look="link"),
            button("Quick add", partial(do, "add"), look="link"),
            button("Open the library", partial(do, "search_library"), look="link"),
        )
        self._shell = shell
        self.rules = button("House rules", partial(do, "house_rules"), icon="rules", look="link")
        shell.controller.changed.connect(self._name_the_rules)
        self._name_the_rules()
        self.setLayout(
            column(
                STRETCH,
                title,
                advice,
                row(STRETCH, self.sample, STRETCH),
                column(row(STRETCH, *own, STRETCH), row(STRETCH, self.rules, STRETCH), gap=2),
                STRETCH,
                gap=10,
            )
        )
        self.setFocusProxy(self.sample)

    def _name_the_rules(self) -> None:
        """The two games differ, so the GM should see which one a new encounter plays."""
        encounter = self._shell.controller.encounter
        if not encounter.combatants:
            self.rules.setText(f"Rules: {PRESET_NAMES[encounter.rules.preset]}")
            self.rules.setAccessibleName(self.rules.text())
