"""The parts of a sentence that can be added, exchanged and removed: a line for each field set."""

from collections.abc import Callable, Collection, Mapping, Sequence
from functools import partial
from typing import Any

from msgspec import Struct
from msgspec.structs import replace
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QMenu

from tracker.text.sums import capitalised
from tracker.ui.editor.block import Block
from tracker.ui.editor.cards import menu_adder
from tracker.ui.editor.editing import Path
from tracker.ui.editor.line import Line, indent
from tracker.ui.editor.specs import Spec, choice_among
from tracker.ui.widgets.buttons import add_item, tool_button
from tracker.ui.widgets.layouts import STRETCH, row


class Clause(Struct, frozen=True):
    words: Callable[[], str]
    start: Callable[[], object]
    """Its field's value when it is added."""
    unset: Mapping[str, object]
    """Its fields without it. The first is the one that says whether it is there."""
    specs: Sequence[Spec] = ()

    @property
    def name(self) -> str:
        return next(iter(self.unset))

    def is_in(self, owner: object) -> bool:
        return bool(getattr(owner, self.name) != self.unset[self.name])

    def added_to(self, owner: Any) -> Any:
        return replace(owner, **{self.name: self.start()})

    def taken_from(self, owner: Any) -> Any:
        return replace(owner, **self.unset)


class Clauses(Block):
    """`opening` gives what comes before the first clause: its word, and any fields before that."""

    def __init__(
        self,
        form: Block,
        path: Path,
        noun: str,
        clauses: Sequence[Clause],
        fitting: Callable[[], Collection[str]],
        opening: tuple[str, Sequence[Spec]],
    ) -> None:
        super().__init__(form.editing, form.path + path)
        self._noun, self._clauses, self._fitting, self._opening = noun, clauses, fitting, opening
        self._rows: dict[str, Block] = {}
        self._there: list[str] = []
        self.box.setSpacing(4)
        for clause in clauses:
            self.section(partial(self._shows, clause), partial(self._fill, clause))
        form.add(self, self._follow)

    def free(self) -> list[Clause]:
        fitting = self._fitting()
        return [e for e in self._clauses if e.name in fitting and not e.is_in(self.value)]

    def offer_more(self) -> None:
        def fill(menu: QMenu) -> None:
            for each in self.free():
                add_item(menu, capitalised(each.words()), partial(add, each))

        def add(clause: Clause) -> None:
            adder.setFocus()
            self.editing.change(self.path, clause.added_to)

        adder = menu_adder(self._noun, fill)
        box = row(adder, STRETCH)
        box.setContentsMargins(indent(self), 0, 0, 0)
        self.add(box, lambda: adder.setEnabled(bool(self.free())))

    def _follow(self) -> None:
        """The keyboard goes to a clause that was just chosen, whose line may be elsewhere."""
        has_keyboard, before = self.isAncestorOf(self.window().focusWidget()), self._there
        self._there = [each.name for each in self._clauses if each.is_in(self.value)]
        self.refresh()
        new = [name for name in self._there if name not in before]
        if new and has_keyboard and not self.editing.field:
            self._rows[new[0]].focus_first()

    def _shows(self, clause: Clause, owner: object) -> bool:
        """Its line stays while its field is emptied on the way to another value."""
        field = self.editing.field
        return clause.is_in(owner) or bool(field and field.path == (*self.path, clause.name))

    def _fill(self, clause: Clause, block: Block) -> None:
        def kinds(owner: Any) -> dict[Any, str]:
            others = {e.added_to(clause.taken_from(owner)): e.words() for e in self.free()}
            return {owner: clause.words()} | others

        def is_first(_: object) -> bool:
            return self._there[:1] in ([], [clause.name])

        word, before = self._opening
        kind = choice_among(capitalised(self._noun), None, kinds)
        specs = [each.only_if(is_first) for each in (*before, kind.after(word))]
        specs += [kind.after("and").only_if(lambda each: not is_first(each)), *clause.specs]
        line = Line(self.editing, self.path, specs)
        remove = partial(self.editing.change, self.path, clause.taken_from)
        box = row((line, 1), gap=2)
        remover = tool_button(f"Remove {self._noun}", "close", remove)
        box.addWidget(remover, 0, Qt.AlignmentFlag.AlignTop)
        block.add(box, line.refresh)
        self._rows[clause.name] = block
