"""The Combat log pane: search, filter, notes, and what can be done with an entry."""

from functools import partial

from PySide6.QtCore import QPoint, Qt
from PySide6.QtWidgets import QFrame, QMenu

from tracker.commands import corrections, table
from tracker.commands.taking_back import Blow
from tracker.document import Step
from tracker.errors import TrackerError
from tracker.limits import MAX_TEXT
from tracker.rules.posting import as_note
from tracker.ui.correcting import offers
from tracker.ui.initiative.menus import fill_break_choices
from tracker.ui.log.view import LogView
from tracker.ui.shell.window import Shell
from tracker.ui.widgets.buttons import add_item, menu_button, tool_button
from tracker.ui.widgets.card import Card
from tracker.ui.widgets.fields import TextField, check_box
from tracker.ui.widgets.layouts import column, empty_state, frame, row
from tracker.ui.widgets.text import ElidedLabel, label, menu_text

LOG_MENU = "Encounter/Log"


class NoteCard(Card):
    def __init__(self, shell: Shell) -> None:
        super().__init__()
        self._controller = shell.controller
        self.text = TextField("Note", "The bridge starts to give way")
        self.text.setMaxLength(MAX_TEXT)
        self.public = check_box("Players see it")
        self.lay_out("Add a note", row(self.text), "Add", self._add, self.public)
        self.setFocusProxy(self.text)
        self.closed.connect(shell.focus_turn)
        shell.controller.about_to_leave.connect(self._keep_draft)

    def _add(self) -> None:
        self._controller.apply(table.note(self.text.text(), self.public.isChecked()))
        self.text.clear()
        self.dismiss()

    def _keep_draft(self) -> None:
        if self.text.text().strip():
            self.confirm()


class LogPane(QFrame):
    def __init__(self, shell: Shell) -> None:
        super().__init__()
        self._shell, self._controller = shell, shell.controller
        self._combatant: int | None = None
        self.note_card: NoteCard | None = None

        self.search = TextField("Search the log", "Search")
        self.search.textChanged.connect(self._filter)
        self.filter_button = menu_button(
            "Show one combatant's entries", "filter", self._fill_filter
        )
        note = tool_button(shell.table.hint("note"), "note", self.open_note)
        export = menu_button(
            "Post, copy or export", "export", lambda menu: shell.table.fill(menu, LOG_MENU)
        )
        self.view = LogView(shell)
        self.view.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        self.view.customContextMenuRequested.connect(self._show_menu)
        self._empty = empty_state(
            "Nothing has happened yet", "Every result appears here, and opens to its arithmetic."
        )
        self._no_match = label("No entry matches.", "muted")
        self._no_match.setAlignment(Qt.AlignmentFlag.AlignCenter)
        find = tool_button(shell.table.hint("search_log"), "search", self.toggle_search)
        heading = row((ElidedLabel("COMBAT LOG", "section"), 1), find, note, export, gap=0)
        heading.setContentsMargins(8, 0, 0, 0)
        self._finding = frame(row((self.search, 1), self.filter_button, margin=3, gap=2))
        self._finding.hide()
        tools = column(heading, self._finding, gap=0)
        self._footer = column()
        self.setLayout(
            column(
                tools, (self.view, 1), (self._empty, 1), (self._no_match, 1), self._footer, gap=0
            )
        )
        self._controller.changed.connect(self._follow)
        self._follow(None)

    def start_search(self) -> None:
        self._finding.show()
        self.search.setFocus()

    def toggle_search(self) -> None:
        if self._finding.isHidden():
            self.start_search()
        else:
            self._finding.hide()
            self.search.clear()
            self.show_only(None)

    def open_note(self) -> None:
        if self.note_card is None:
            self.note_card = NoteCard(self._shell)
            self._footer.addWidget(self.note_card)
        self.note_card.show()
        self.note_card.setFocus()

    def show_only(self, id: int | None) -> None:
        self._combatant = id
        combatant = self._controller.encounter.get(id)
        self.filter_button.setText(menu_text(combatant.name, 14) if combatant else "")
        style = Qt.ToolButtonStyle
        self.filter_button.setToolButtonStyle(
            style.ToolButtonTextBesideIcon if combatant else style.ToolButtonIconOnly
        )
        self._filter()

    def revert_selected(self) -> None:
        offers.revert(self._shell, self._selected_entry())

    def correct_selected(self) -> None:
        offers.correct(self._shell, self._selected_entry())

    def _selected_entry(self) -> list[int]:
        if places := self.view.selected_entry():
            return places
        raise TrackerError("Select one entry in the log first.")

    def _follow(self, step: Step | None) -> None:
        self.view.follow(step)
        if step is None and self.view.entries.is_filtered:
            self.search.clear()
            self.show_only(None)
        self._show_what_there_is()

    def _filter(self) -> None:
        self.view.filter(self.search.text(), self._combatant)
        self._show_what_there_is()

    def _show_what_there_is(self) -> None:
        entries = self.view.entries
        self.view.setVisible(bool(entries.runs))
        self._empty.setVisible(not entries.log)
        self._no_match.setVisible(bool(entries.log) and not entries.runs)

    def _fill_filter(self, menu: QMenu) -> None:
        add_item(menu, "Everyone", partial(self.show_only, None), self._combatant is None)
        for each in self._controller.encounter.in_order():
            add_item(menu, each.name, partial(self.show_only, each.id), self._combatant == each.id)

    def entry_menu(self) -> QMenu:
        menu = QMenu(self)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        log, places = self._controller.document.log, self.view.selected_entry()
        standing = corrections.revertible(log, places)
        for blow in standing.values():
            if isinstance(blow, Blow) and (
                target := self._controller.encounter.get(blow.target.id)
            ):
                for name in blow.aftermath.broke:
                    if name in target.broken:
                        fill_break_choices(menu, self._controller, target, name)
        offers.add_single_reverts(menu, self._shell, standing)
        menu.addSeparator()
        self._shell.table.fill(menu, LOG_MENU)
        if not standing:
            menu.removeAction(self._shell.table["revert"])
        if not offers.correctable(log, places):
            menu.removeAction(self._shell.table["correct"])
        if not any(as_note(log[place]) for place in places):
            menu.removeAction(self._shell.table["edit_note"])
        return menu

    def _show_menu(self, point: QPoint) -> None:
        self.entry_menu().popup(self.view.viewport().mapToGlobal(point))
