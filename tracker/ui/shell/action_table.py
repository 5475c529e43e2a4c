"""The one table of actions, which feeds menus, toolbar, palette and shortcut sheet."""

import sys
from collections.abc import Callable, Iterator
from functools import partial

from msgspec import Struct
from PySide6.QtCore import Qt
from PySide6.QtGui import QAction, QKeyEvent, QKeySequence
from PySide6.QtWidgets import QMainWindow, QMenu

from tracker.ui.widgets.buttons import refilled
from tracker.ui.widgets.keys import as_delete, as_written, is_mac
from tracker.ui.widgets.text import menu_text

MENUS = {
    "File": "&File",
    "Edit": "&Edit",
    "Encounter": "E&ncounter",
    "Combatant": "&Combatant",
    "View": "&View",
    "Help": "&Help",
}


_TYPING_KEYS = frozenset(("Ctrl+Del", "Alt+Up", "Alt+Down"))
"""Fields have uses of their own for these, so they work only where bare keys do."""
_SCAN_CODES = "................QWERTYUIOP....ASDFGHJKL.....ZXCVBNM"
_MAC_KEY_CODES = "ASDFHGZXCV.BQWERYT.............OU.IP.LJ.K....NM"


def _letter_in_its_place(event: QKeyEvent) -> str:
    """On a Cyrillic or Greek layout: the Latin letter that is printed on the same key."""
    if is_mac():
        return _MAC_KEY_CODES[event.nativeVirtualKey() :][:1]
    # X11 and Wayland count from 8.
    return _SCAN_CODES[max(0, event.nativeScanCode() - (0 if sys.platform == "win32" else 8)) :][:1]


class Action(Struct, frozen=True):
    id: str
    text: str
    menu: str
    """One of MENUS, or "File/Export" for a submenu."""
    run: Callable[[], object]
    """If it raises TrackerError, the status bar says why."""
    group: int = 50
    """Menus are sorted by group, with a line between groups."""
    shortcuts: tuple[str, ...] = ()
    icon: str = ""
    enabled: Callable[[], bool] | None = None
    checked: Callable[[], bool] | None = None
    live_text: Callable[[], str] | None = None
    """What menus say in place of `text`, such as "Undo Add Goblin"."""
    bare_key: str = ""
    """A key that needs no Ctrl where nothing is being typed, such as the empty die field."""

    @property
    def title(self) -> str:
        return self.live_text() if self.live_text else self.text

    @property
    def keys(self) -> list[str]:
        """The shortcuts as this system writes them."""
        return [as_written(each) for each in (*self.shortcuts, self.bare_key) if each]


class Submenu(Struct, frozen=True):
    """A submenu that is filled when it opens, such as the recent files."""

    text: str
    menu: str
    fill: Callable[[QMenu], object]
    group: int = 50


class ActionTable:
    def __init__(
        self, window: QMainWindow, attempt: Callable[[Callable[[], object]], bool]
    ) -> None:
        self._window = window
        self._attempt = attempt
        self._entries: list[Action | Submenu] = []
        self._actions: dict[str, tuple[Action, QAction]] = {}
        self._enabled: dict[str, bool] = {}
        self._by_bare_key: dict[str, str] = {}

    def __iter__(self) -> Iterator[Action]:
        return (action for action, _ in self._actions.values())

    def __getitem__(self, id: str) -> QAction:
        return self._actions[id][1]

    def entry(self, id: str) -> Action:
        return self._actions[id][0]

    def section(
        self, menu: str, group: int, enabled: Callable[[], bool] | None = None
    ) -> "Section":
        return Section(self, menu, group, enabled)

    def add(self, entry: Action | Submenu) -> None:
        self._entries.append(entry)
        if isinstance(entry, Action):
            self._actions[entry.id] = (entry, self._create(entry))
            for key in (entry.bare_key, *_TYPING_KEYS.intersection(entry.shortcuts)):
                self._by_bare_key[key] = entry.id
            self._by_bare_key.pop("", None)

    def trigger(self, id: str) -> None:
        self._attempt(self._actions[id][0].run)
        if self._actions[id][0].checked:
            self.refresh()

    def press(self, event: QKeyEvent) -> bool:
        """Run the action whose bare key this is, and say whether there was one."""
        if event.modifiers() & Qt.KeyboardModifier.ControlModifier:
            event = as_delete(event)
        pressed = QKeySequence(event.keyCombination()).toString().removeprefix("Num+")
        id = self._by_bare_key.get(pressed) or self._by_bare_key.get(event.text())
        if id is None and pressed.isalpha() and not pressed.isascii():
            id = self._by_bare_key.get(_letter_in_its_place(event))
        if id:
            self.trigger(id)
        return id is not None

    def hint(self, id: str) -> str:
        """The action's name with its shortcut, for a tooltip."""
        action = self._actions[id][0]
        name = action.title.rstrip("…")
        return f"{name} ({' or '.join(action.keys)})" if action.keys else name

    def refresh(self) -> None:
        """This follows every change, so Qt hears only of what differs."""
        for action, widget in self._actions.values():
            if action.enabled and (enabled := action.enabled()) != self._enabled.get(action.id):
                self._enabled[action.id] = enabled
                widget.setEnabled(enabled)
            if action.checked:
                widget.setChecked(action.checked())

    def _refresh_texts(self) -> None:
        for action, widget in self._actions.values():
            if action.live_text:
                widget.setText(menu_text(action.live_text()))

    def build_menus(self) -> None:
        for name, title in MENUS.items():
            self.fill(self._window.menuBar().addMenu(title), name)
        self.refresh()

    def fill(self, menu: QMenu, path: str) -> None:
        """Put one menu's entries into `menu`, which may be a context menu."""
        # A button's menu is filled each time that it opens, and must not gather connections.
        if not menu.property("follows_table"):
            menu.setProperty("follows_table", True)
            menu.aboutToShow.connect(self.refresh)
            menu.aboutToShow.connect(self._refresh_texts)
        inside = [entry for entry in self._entries if f"{entry.menu}/".startswith(f"{path}/")]
        group, nested = None, set()
        for entry in sorted(inside, key=lambda entry: entry.group):
            child = entry.menu[len(path) + 1 :].partition("/")[0]
            if child in nested:
                continue
            if group is not None and entry.group != group:
                menu.addSeparator()
            group = entry.group
            if child:
                nested.add(child)
                self.fill(menu.addMenu(child), f"{path}/{child}")
            elif isinstance(entry, Submenu):
                refilled(menu.addMenu(entry.text), entry.fill)
            else:
                menu.addAction(self[entry.id])

    def _create(self, action: Action) -> QAction:
        widget = QAction(menu_text(action.text), self._window)
        widget.setObjectName(action.id)
        widget.setShortcuts([QKeySequence(each) for each in action.shortcuts])
        if _TYPING_KEYS.intersection(action.shortcuts):
            widget.setShortcutContext(Qt.ShortcutContext.WidgetShortcut)
        widget.setCheckable(action.checked is not None)
        widget.triggered.connect(partial(lambda id, *_: self.trigger(id), action.id))
        self._window.addAction(widget)
        return widget


class Section(Struct, frozen=True):
    """A run of entries in one menu. Calling it adds an action."""

    table: ActionTable
    menu: str
    group: int
    enabled: Callable[[], bool] | None

    def __call__(
        self,
        id: str,
        text: str,
        run: Callable[[], object],
        *keys: str,
        bare: str = "",
        icon: str = "",
        checked: Callable[[], bool] | None = None,
        title: Callable[[], str] | None = None,
    ) -> None:
        self.table.add(
            Action(
                id, text, self.menu, run, self.group, keys, icon, self.enabled, checked, title, bare
            )
        )

    def submenu(self, text: str, fill: Callable[[QMenu], object]) -> None:
        self.table.add(Submenu(text, self.menu, fill, self.group))
