"""Exporting and importing packs."""

from functools import partial
from pathlib import Path

from msgspec.structs import replace

from tracker.errors import TrackerError
from tracker.model.base import fold
from tracker.model.library import Pack
from tracker.storage.formats.packs import EXTENSION, PACK
from tracker.storage.library.merging import Duplicates
from tracker.storage.pictures import picture_warnings, unpack_pictures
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
    counts = {"creature": pack.creatures, "party": pack.parties, "fight": pack.encounters}
    parts = [counted(len(items), noun) for noun, items in counts.items() if items]
    return ", ".join(parts).replace("partys", "parties")


def export_pack(shared: SharedLibrary, pack: Pack | None = None) -> None:
    """All of the GM's own creatures, unless there is a `pack`."""
    shared.controller.about_to_leave.emit()
    own = Pack(creatures=shared.store.own_entries())
    if problem := shared.store.creatures.problem:
        raise TrackerError(f"The pack would be incomplete. {problem}")
    _export(shared, pack or own)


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
    PackDialog(shared, path, pack, warnings + picture_warnings(pack.pictures)).show()


class PackDialog(Dialog):
    """Shows what a pack holds before anything changes."""

    def __init__(
        self, shared: SharedLibrary, path: Path, pack: Pack, warnings: tuple[str, ...]
    ) -> None:
        super().__init__(shared.shell, "Import a pack")
        from tracker.storage.backup.old_data import from_old
        from tracker.storage.backup.restoring import Restoring

        store = shared.store
        taken = {fold(each.name) for each in store.creatures.items().values()}
        clashes = sum(fold(each.name) in taken for each in pack.creatures)
        lines = [
            *(f"⚠ {each}" for each in warnings),
            *(
                e.name + (" (you have one of this name)" if fold(e.name) in taken else "")
                for e in pack.creatures
            ),
            *(f"Party: {each.name}" for each in pack.parties),
            *(f"Fight: {each.name}" for each in pack.encounters),
        ]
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
            if pack.parties or pack.encounters:
                Restoring(replace(from_old(pack), creatures=()), store).run()
            tally = store.add_entries(pack.creatures, self.duplicates.value())
            shared.announce(f"{path.name}: {tally if pack.creatures else _contents(pack)}.")

        self.lay_out(body, "Import", confirm)
        self.resize(480, 420)
