"""Where the Open and Save dialogs begin, and which files are encounters."""

import os
import re
from pathlib import Path

from PySide6.QtCore import QMimeData, QStandardPaths

from tracker.errors import TrackerError
from tracker.storage.formats.encounter_file import EXTENSION
from tracker.storage.reading import decode_text, read_bytes
from tracker.ui.session.session import Session
from tracker.ui.shell.window import dropped_files
from tracker.ui.widgets.file_dialogs import file_stem

FILE_FILTER = f"Encounters (*{EXTENSION} *.json);;All files (*)"


def usual_folder(session: Session) -> Path:
    documents = QStandardPaths.writableLocation(QStandardPaths.StandardLocation.DocumentsLocation)
    folders = (
        os.path.dirname(session.origin.file),
        session.controller.settings.last_folder,
        documents,
    )
    return Path(next(filter(os.path.isdir, folders), Path.home()))


def suggested_file(session: Session) -> Path:
    if session.file:
        return usual_folder(session) / session.file.name
    folder, stem = usual_folder(session), file_stem(session.title)
    file, number = folder / f"{stem}{EXTENSION}", 1
    # A restored or rerun fight has the name of its original, whose file must not be the default.
    while os.path.exists(file):
        number += 1
        file = folder / f"{stem} {number}{EXTENSION}"
    return file


def dropped_encounters(data: QMimeData) -> list[Path]:
    """Other JSON is left for the importers."""
    return [file for file in dropped_files(data) if _is_encounter(file)]


def _is_encounter(file: Path) -> bool:
    if file.suffix.lower() != ".json":
        return file.suffix.lower() == EXTENSION
    try:
        text = decode_text(read_bytes(file))
    except TrackerError:
        return False
    return bool(re.search(r'"format"\s*:\s*"encounter"', text[:4000] + text[-4000:], re.IGNORECASE))
