"""Beside the roster: who plays the chosen character, how it is, and what it has been through."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtWidgets import QMenu, QWidget

from tracker.model.library import Character, Evolution
from tracker.storage.cards import Card
from tracker.storage.library.characters import set_owner
from tracker.text.labels import rank_in
from tracker.text.sums import capitalised, dotted, in_a_row
from tracker.ui.home.card_rows import standing
from tracker.ui.library.parties_tab import condition
from tracker.ui.session.library import SharedLibrary
from tracker.ui.session.wording import when
from tracker.ui.widgets.buttons import menu_button
from tracker.ui.widgets.fields import NotesField, TextField
from tracker.ui.widgets.layouts import column, form, frame, row
from tracker.ui.widgets.text import ElidedLabel, label, shortened


def _what_evolved(step: Evolution) -> str:
    said = [
        step.was_called and f"was {step.was_called}",
        f"level {step.levels[0]} → {step.levels[-1]}" if step.levels else "",
        f"gained {', '.join(step.gained)}" if step.gained else "",
        f"lost {', '.join(step.lost)}" if step.lost else "",
        "new stats" if step.new_stats else "",
    ]
    return "; ".join(filter(None, said)) or "a changed sheet"


def _history(character: Character, fights: Sequence[Card]) -> str:
    lines = [(each.time, f"{each.name}\n{standing(each)}") for each in fights]
    lines += [(each.time, f"Evolved: {_what_evolved(each)}") for each in character.evolutions]
    return "\n\n".join(f"{text}\n{when(time)}" for time, text in sorted(lines, reverse=True))


class CharacterDetails(QWidget):
    def __init__(
        self, shared: SharedLibrary, fill_menu: Callable[[QMenu], object], *buttons: QWidget
    ) -> None:
        super().__init__()
        self._shared = shared
        self._shown: Character | None = None
        self._name, self.about = ElidedLabel("", "heading"), label("", "muted", wrap=True)
        self.warning = label("", "warning", wrap=True)
        self.owner = TextField("Played by", "The player's name")
        self.owner.editingFinished.connect(self.keep_owner)
        self.history = NotesField("History", "No fights or evolutions yet.")
        self.history.setReadOnly(True)
        self._body = frame(
            column(
                row((self._name, 1), menu_button("More for this character", "more", fill_menu)),
                self.about,
                self.warning,
                form(("Played by", self.owner)),
                label("History", "section"),
                (self.history, 1),
                row(*buttons[:-1]),
                buttons[-1],
            )
        )
        self.setLayout(column(self._body))

    def show_character(self, character: Character | None, cards: Sequence[Card]) -> None:
        is_same = bool(character and self._shown and character.id == self._shown.id)
        if not is_same:
            self.keep_owner()
        self._shown = character
        self._body.setVisible(character is not None)
        if character is None:
            return
        if not (is_same and self.owner.isModified()):
            self.owner.setText(character.owner)
        state, parties = character.state, self._shared.store.parties.items().values()
        rules = self._shared.controller.encounter.rules
        notes, level = condition(state, rules), capitalised(rank_in(state.creature, rules))
        within = [p.name for p in parties if any(m.member == character.id for m in p.members)]
        lines = (
            dotted(level, notes.beside, f"{state.xp:,} XP"),
            notes.below if notes.below != level else "",
            f"In {in_a_row(within)}" if within else "In no party",
        )
        self._name.setText(character.name)
        self.about.setText("\n".join(shortened(each, 140) for each in lines if each))
        fights = [c for c in cards if character.id in c.members and c.stage != "prepared"]
        live = [each.name for each in fights if each.stage == "under_way"]
        self.warning.setVisible(len(live) > 1)
        if len(live) > 1:
            self.warning.setText(f"In {len(live)} fights at once: {shortened(in_a_row(live), 90)}.")
        self.history.setPlainText(_history(character, fights))

    def keep_owner(self) -> None:
        if self._shown and self.owner.isModified():
            self.owner.setModified(False)
            work = partial(set_owner, self._shared.store, self._shown.id, self.owner.text())
            self._shared.attempt(work)
