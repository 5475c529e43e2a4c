"""The View menu: layouts, panes, theme and text size."""

from functools import partial

from tracker.model.settings import LEAST_ZOOM, MOST_ZOOM, Layout, Theme
from tracker.ui.actions import Action
from tracker.ui.shell import Shell

_LAYOUTS: dict[Layout, tuple[str, str, str]] = {
    "prep": ("Prep layout", "Ctrl+1", "book"),
    "play": ("Play layout", "Ctrl+2", "attack"),
}
_THEMES: dict[Theme, str] = {"system": "System theme", "light": "Light theme", "dark": "Dark theme"}


def install(shell: Shell) -> None:
    controller, add = shell.controller, shell.table.add

    def is_set(name: str, value: str) -> bool:
        return bool(getattr(controller.settings, name) == value)

    def zoom(step: int) -> None:
        size = min(max(controller.settings.zoom + step, LEAST_ZOOM), MOST_ZOOM) if step else 100
        controller.change_settings(zoom=size)
        controller.say(f"Text size {size}%")

    def toggle(id: str) -> None:
        pane = shell.panes.by_id[id]
        if pane.isHidden():
            shell.panes.reveal(id)
        else:
            pane.hide()

    def is_open(id: str) -> bool:
        return not shell.panes.by_id[id].isHidden()

    for layout, (text, keys, icon) in _LAYOUTS.items():
        use, used = partial(shell.use_layout, layout), partial(is_set, "layout", layout)
        add(Action(layout, text, "View", use, 10, (keys,), icon, checked=used))
    add(Action("reset_layout", "Reset layout", "View", shell.reset_layout, 10))
    for id, pane in shell.panes.by_id.items():
        text, shown = f"{pane.windowTitle()} pane", partial(is_open, id)
        add(Action(f"pane_{id}", text, "View/Panes", partial(toggle, id), 10, checked=shown))
    for theme, text in _THEMES.items():
        pick, used = (
            partial(controller.change_settings, theme=theme),
            partial(is_set, "theme", theme),
        )
        add(Action(f"theme_{theme}", text, "View", pick, 70, checked=used))
    add(
        Action("zoom_in", "Larger text", "View", lambda: zoom(10), 80, ("Ctrl++", "Ctrl+=")),
        Action("zoom_out", "Smaller text", "View", lambda: zoom(-10), 80, ("Ctrl+-",)),
        Action("zoom_reset", "Normal text size", "View", lambda: zoom(0), 80, ("Ctrl+0",)),
    )
