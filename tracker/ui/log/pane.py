"""The Combat log pane: search, filter, notes, and what can be done with an entry."""

from functools import partial

from PySide6.QtCore import QPoint, Qt
from PySide6.QtWidgets import QFrame, QMenu

from tracker.commands import table
from tracker.commands.corrections import why_fixed
from tracker.document import Step
from tracker.errors import TrackerError
from tracker.limits import MAX_TEXT
from tracker.model.log import LogEntry
from tracker.ui.correcting import ways_in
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

    def take_back_selected(self) -> None:
        ways_in.take_back(self._shell, self.selected_entry())

    def selected_entry(self) -> LogEntry:
        if len(entries := self.view.selected_entries()) != 1:
            raise TrackerError("Select one entry in the log first.")
        return entries[0]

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
        self.view.setVisible(bool(entries.rows))
        self._empty.setVisible(not entries.rows and not entries.is_filtered)
        self._no_match.setVisible(not entries.rows and entries.is_filtered)

    def _fill_filter(self, menu: QMenu) -> None:
        add_item(menu, "Everyone", partial(self.show_only, None), self._combatant is None)
        for each in self._controller.encounter.in_order():
            add_item(menu, each.name, partial(self.show_only, each.id), self._combatant == each.id)

    def entry_menu(self) -> QMenu:
        menu = QMenu(self)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        entries = self.view.selected_entries()
        if len(entries) == 1:
            ways_in.add_break_choices(menu, self._shell, entries[0])
        menu.addSeparator()
        self._shell.table.fill(menu, LOG_MENU)
        # An old entry keeps its items, which say why it cannot be corrected.
        if len(entries) != 1 or (why_fixed(entries[0]) and not entries[0].sealed):
            menu.removeAction(self._shell.table["revert"])
            menu.removeAction(self._shell.table["correct"])
        return menu

    def _show_menu(self, point: QPoint) -> None:
        self.entry_menu().popup(self.view.viewport().mapToGlobal(point))
