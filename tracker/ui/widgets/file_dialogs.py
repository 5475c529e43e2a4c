"""Asking for a file to read or to write."""

import re
from pathlib import Path

from PySide6.QtWidgets import QFileDialog, QWidget

from tracker.errors import TrackerError
from tracker.rules.preparation import UNTITLED


def file_stem(name: str) -> str:
    """Without what some system refuses in a file's name, and without dots, which begin a suffix."""
    return " ".join(re.sub(r'[\x00-\x1f<>:"/\\|?*.]', " ", name).split())[:60].strip() or UNTITLED


def ask_where(parent: QWidget, title: str, name: str, kinds: dict[str, str]) -> Path | None:
    """A path that ends in one of `kinds`, which names each suffix."""
    filters = {f"{kind} (*{suffix})": suffix for suffix, kind in kinds.items()}
    chosen, kind = QFileDialog.getSaveFileName(parent, title, file_stem(name), ";;".join(filters))
    if not chosen:
        return None
    path = Path(chosen)
    if path.suffix.lower() in kinds:
        return path
    path = path.with_name(path.name + filters.get(kind, next(iter(kinds))))
    if path.exists():
        # The dialog asked about the name without its suffix, so nobody agreed to replace this.
        raise TrackerError(f"{path.name} already exists. To replace it, choose it by name.")
    return path


def ask_which(parent: QWidget, title: str, filters: str, folder: str = "") -> Path | None:
    chosen, _ = QFileDialog.getOpenFileName(parent, title, folder, f"{filters};;All files (*)")
    return Path(chosen) if chosen else None
