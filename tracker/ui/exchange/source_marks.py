"""Mark the words of an import's source that were kept only as text."""

import re
from collections.abc import Sequence

from PySide6.QtGui import QColor, QTextCursor
from PySide6.QtWidgets import QPlainTextEdit, QTextEdit

from tracker.ui.theme import colours

_MOST_MARKS = 300


def mark(box: QPlainTextEdit, marks: Sequence[str]) -> None:
    # Qt counts a character beyond the basic plane as two.
    text = re.sub("[\U00010000-\U0010ffff]", "??", box.toPlainText())
    selections = []
    for words in list(dict.fromkeys(marks))[:_MOST_MARKS]:
        # The source may wrap or mark up these words, so only the words themselves are sought.
        pattern = r"\W{0,9}".join(re.findall(r"\w+", words[:200])) + (
            r"\)?" if "(" in words else ""
        )
        starts = list(re.finditer(rf"(?im)(?:^[\W_]{{0,9}}|: \"|>)({pattern})", text))
        for found in (starts or list(re.finditer(f"(?i)({pattern})", text)))[:20]:
            selection = QTextEdit.ExtraSelection()
            selection.cursor = QTextCursor(box.document())
            selection.cursor.setPosition(found.start(1))
            selection.cursor.setPosition(found.end(1), QTextCursor.MoveMode.KeepAnchor)
            selection.format.setBackground(QColor(colours().warning_wash))
            selection.format.setForeground(QColor(colours().warning))
            selection.format.setFontUnderline(True)
            selections.append(selection)
    box.setExtraSelections(selections)
