"""A field that adds to a list of cards from typed or pasted notation."""

from collections.abc import Callable, Sequence

from tracker.errors import TrackerError
from tracker.ui.editor.block import Block, put_text
from tracker.ui.editor.cards import Cards
from tracker.ui.widgets.fields import TextField
from tracker.ui.widgets.text import label


def add_notation_field(
    page: Block, cards: Cards, example: str, read: Callable[[str], Sequence[object]]
) -> None:
    """If `read` raises TrackerError, nothing is added and the text stays to be corrected."""
    field = TextField("Add from notation", f"Or type or paste {example}, then Enter")
    problem = label("", "danger", wrap=True)

    def add() -> None:
        try:
            found = read(field.text())
        except TrackerError as error:
            put_text(problem, str(error))
        else:
            if cards.append(*found):
                field.clear()

    field.returnPressed.connect(add)
    field.textChanged.connect(problem.hide)
    subject = page.editing.subject

    def follow() -> None:
        nonlocal subject
        if subject != page.editing.subject:
            subject = page.editing.subject
            field.clear()

    page.add(field, follow)
    page.add(problem)
    problem.hide()
