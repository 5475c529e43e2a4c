"""The View menu: layouts, panes, theme and text size."""

from functools import partial

from tracker.model.settings import LEAST_ZOOM, MOST_ZOOM, Layout, Theme
from tracker.ui.services import Services
from tracker.ui.view.clipboard_menu import add_clipboard_entries
from tracker.ui.view.toolbar import TurnBar
from tracker.ui.widgets.keys import is_mac

_LAYOUTS: dict[Layout, tuple[str, str, str]] = {
    "prep": ("Prep layout", "Ctrl+1", "book"),
    "play": ("Play layout", "Ctrl+2", "attack"),
}
_THEMES: dict[Theme, str] = {"system": "System theme", "light": "Light theme", "dark": "Dark theme"}


def install(services: Services) -> None:
    shell, controller, section = services.shell, services.controller, services.shell.table.section

    def is_set(name: str, value: str) -> bool:
        return bool(getattr(controller.settings, name) == value)

    def zoom(step: int) -> None:
        size = min(max(controller.settings.zoom + step, LEAST_ZOOM), MOST_ZOOM) if step else 100
        controller.change_settings(zoom=size)
        controller.say(f"Text size {size}%")

    add = section("View", 10)
    for layout, (text, keys, icon) in _LAYOUTS.items():
        use, used = partial(shell.use_layout, layout), partial(is_set, "layout", layout)
        add(layout, text, use, keys, icon=icon, checked=used)
    add("reset_layout", "Reset layout", shell.reset_layout)
    for theme, text in _THEMES.items():
        pick = partial(controller.change_settings, theme=theme)
        section("View", 70)(f"theme_{theme}", text, pick, checked=partial(is_set, "theme", theme))
    add = section("View", 80)
    add("zoom_in", "Larger text", lambda: zoom(10), "Ctrl++", "Ctrl+=")
    add("zoom_out", "Smaller text", lambda: zoom(-10), "Ctrl+-")
    add("zoom_reset", "Normal text size", lambda: zoom(0), "Ctrl+0")
    if is_mac():
        add_clipboard_entries(shell.table)
    shell.toolbar.addWidget(TurnBar(shell))
