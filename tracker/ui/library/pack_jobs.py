"""Exporting and importing packs."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

from tracker.errors import TrackerError
from tracker.model.base import fold
from tracker.model.library import Entry, Pack, Party, Prepared
from tracker.storage.formats.packs import EXTENSION, PACK
from tracker.storage.library.merging import Duplicates
from tracker.storage.pictures import unpack_pictures
from tracker.storage.writing import write_safely
from tracker.text.sums import counted
from tracker.ui.session.library import SharedLibrary
from tracker.ui.widgets.dialog import Dialog
from tracker.ui.widgets.fields import ChoiceField, NotesField
from tracker.ui.widgets.file_dialogs import ask_where, ask_which
from tracker.ui.widgets.layouts import column, form
from tracker.ui.widgets.text import label, shortened

_DUPLICATES: dict[Duplicates, str] = {
    "skip": "Keep mine",
    "replace": "Replace mine",
    "keep_both": "Keep both",
}


def _contents(pack: Pack) -> str:
    counts = {"creature": pack.creatures, "party": pack.parties, "encounter": pack.encounters}
    parts = [counted(len(items), noun) for noun, items in counts.items() if items]
    return ", ".join(parts).replace("partys", "parties")


def export_pack(shared: SharedLibrary, pack: Pack | None = None) -> None:
    """Everything that is the GM's own, unless there is a `pack`."""
    shared.controller.about_to_leave.emit()
    _export(shared, pack or shared.store.pack())


def _export(shared: SharedLibrary, pack: Pack) -> None:
    from tracker.exchange.pack_export import pack_for, sheets_of
    from tracker.ui.exchange.waiting import MOST_WITHOUT_A_WORKER, in_a_worker
    from tracker.workers import Parcel

    def save(path: Path, data: bytes) -> None:
        write_safely(path, data)
        shared.controller.say(f"Exported {contents} to {path}")

    if not (contents := _contents(pack)):
        raise TrackerError("The library has nothing of your own to export yet.")
    if path := ask_where(shared.shell, "Export a pack", "Library", {EXTENSION: "Packs"}):
        work = partial(pack_for, path, Parcel(pack, Pack))
        is_quick = len(sheets_of(pack)) <= MOST_WITHOUT_A_WORKER
        title = f"Exporting {contents}"
        in_a_worker(shared.shell, title, work, partial(save, path), is_quick=is_quick)


def import_pack(shared: SharedLibrary, path: Path | None = None) -> None:
    path = path or ask_which(shared.shell, "Import a pack", f"Packs (*{EXTENSION})")
    if path is None:
        return
    pack, warnings = PACK.read(path)
    if not _contents(pack):
        raise TrackerError(f"{path.name} has nothing in it.")
    PackDialog(shared, path, pack, warnings).show()


class PackDialog(Dialog):
    """Shows what a pack holds before anything changes."""

    def __init__(
        self, shared: SharedLibrary, path: Path, pack: Pack, warnings: tuple[str, ...]
    ) -> None:
        super().__init__(shared.shell, "Import a pack")
        store, lines, clashes = shared.store, [f"⚠ {each}" for each in warnings], 0
        kinds = ("", "Party: ", "Encounter: ")
        contents: list[Sequence[Entry | Party | Prepared]] = [
            pack.creatures,
            pack.parties,
            pack.encounters,
        ]
        for kind, shelf, items in zip(kinds, store.shelves, contents, strict=True):
            taken = {fold(each.name) for each in shelf.items().values()}
            for name in (each.name for each in items):
                is_taken = fold(name) in taken
                clashes += is_taken
                lines.append(kind + name + (" (you have one of this name)" if is_taken else ""))
        self.listing = NotesField("What the pack holds")
        self.listing.setReadOnly(True)
        self.listing.setPlainText("\n".join(lines))
        self.duplicates = ChoiceField[Duplicates]("Names that you already have", _DUPLICATES)
        body = column(
            label(shortened(path.name, 50), "heading"),
            label(_contents(pack), "muted"),
            (self.listing, 1),
        )
        if clashes:
            body.addLayout(form((f"{counted(clashes, 'name')} already in use", self.duplicates)))

        def confirm() -> None:
            unpack_pictures(pack.pictures)
            shared.announce(f"{path.name}: {store.add_pack(pack, self.duplicates.value())}.")

        self.lay_out(body, "Import", confirm)
        self.resize(480, 420)
