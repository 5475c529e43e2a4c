"""A sheet to keep beside the fight: every shortcut, and every command of the bar."""

from collections.abc import Mapping, Sequence

from PySide6.QtCore import Qt
from PySide6.QtGui import QShortcut
from PySide6.QtWidgets import QHeaderView, QTabWidget, QTreeWidget, QTreeWidgetItem

from tracker.command_bar.verbs import TOPICS
from tracker.ui.bar.searching import has_words
from tracker.ui.shell.action_table import Action, ActionTable
from tracker.ui.shell.window import Shell
from tracker.ui.theme import scaled
from tracker.ui.widgets.dialog import Dialog
from tracker.ui.widgets.fields import TextField
from tracker.ui.widgets.keys import system_keys
from tracker.ui.widgets.layouts import column

Sections = Mapping[str, Sequence[Sequence[str]]]

_BAR_KEYS = (
    ("Run the line", "Enter"),
    ("Complete a command or a name", "Tab"),
    ("Earlier lines, or choose from the list", "Up, Down"),
    ("Back to the die field", "Esc"),
)


def _cells(action: Action) -> tuple[str, str, str]:
    keys, bare = action.keys[: len(action.shortcuts)], action.keys[len(action.shortcuts) :]
    return action.text.rstrip("…"), "  or  ".join(keys), "".join(bare)


def _shortcuts(table: ActionTable) -> Sections:
    by_topic = {
        topic: [_cells(each) for each in actions if each.keys and table.is_in_this_game(each)]
        for topic, actions in table.topics.items()
    }
    return {**by_topic, "In the command bar": _BAR_KEYS}


def _commands() -> Sections:
    return {
        topic: [
            (each.usage, " ".join(each.short_forms[:1]), each.summary, each.example)
            for each in verbs
        ]
        for topic, verbs in TOPICS.items()
    }


class _Page(QTreeWidget):
    def __init__(self, name: str, headings: Sequence[str], sections: Sections) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setHeaderLabels(headings)
        self.setRootIsDecorated(False)
        self.setItemsExpandable(False)
        self.setIndentation(12)
        self.setStyleSheet("QTreeView::item { padding: 2px 14px 2px 2px; }")
        self.header().setSectionResizeMode(QHeaderView.ResizeMode.ResizeToContents)
        self.sections: list[QTreeWidgetItem] = []
        for title, rows in sections.items():
            section = QTreeWidgetItem(self, [title])
            section.setFont(0, scaled(self.font(), bold=True))
            section.setFlags(Qt.ItemFlag.ItemIsEnabled)
            section.addChildren([QTreeWidgetItem(list(cells)) for cells in rows])
            self.sections.append(section)
        self.expandAll()
        self.narrow_to("")

    def narrow_to(self, query: str) -> None:
        for section in self.sections:
            rows = [row for index in range(section.childCount()) if (row := section.child(index))]
            for row in rows:
                cells = [section.text(0), *map(row.text, range(self.columnCount()))]
                row.setHidden(not has_words(query, " ".join(cells)))
            section.setHidden(all(row.isHidden() for row in rows))


class ShortcutSheet(Dialog):
    def __init__(self, shell: Shell) -> None:
        super().__init__(shell, "Keyboard")
        self.keys = _Page(
            "Shortcuts", ("Action", "Anywhere", "In the empty die field"), _shortcuts(shell.table)
        )
        self.commands = _Page(
            "Commands", ("Command", "Short", "What it does", "Example"), _commands()
        )
        self.tabs = QTabWidget()
        self.tabs.setAccessibleName("Pages")
        self.tabs.tabBar().setAccessibleName("Pages")
        self.tabs.addTab(self.keys, "Shortcuts")
        self.tabs.addTab(self.commands, "Command bar")
        self.field = TextField("Search the shortcuts and commands", "Search")
        for page in (self.keys, self.commands):
            self.field.textChanged.connect(page.narrow_to)
        QShortcut(system_keys("Ctrl+Tab"), self).activated.connect(self._turn_over)
        self.lay_out(column(self.field, self.tabs))
        self.resize(min(940, shell.width() - 40), min(560, shell.height() - 40))

    def turn_to(self, commands: bool) -> None:
        self.tabs.setCurrentWidget(self.commands if commands else self.keys)
        self.bring_up()
        self.field.setFocus()

    def _turn_over(self) -> None:
        self.tabs.setCurrentIndex(1 - self.tabs.currentIndex())
