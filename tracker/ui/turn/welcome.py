"""What an empty encounter shows."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from tracker.ui.shell import Shell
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
        self.setLayout(
            column(
                STRETCH,
                title,
                advice,
                row(STRETCH, self.sample, STRETCH),
                row(STRETCH, *own, STRETCH),
                STRETCH,
                gap=10,
            )
        )
        self.setFocusProxy(self.sample)
