"""The library's actions."""

from collections.abc import Callable

from msgspec.structs import replace

from tracker.commands.library import link_copies, refresh_copies
from tracker.errors import TrackerError
from tracker.model.library import Entry
from tracker.rules.naming import unnumbered
from tracker.ui.library.pane import LibraryPane
from tracker.ui.services import Services
from tracker.ui.session.library import SharedLibrary
from tracker.ui.widgets.text import shortened


def build_pane(services: Services) -> LibraryPane:
    return LibraryPane(services)


def _pane(services: Services) -> LibraryPane:
    return services.shell.show_pane("library", LibraryPane)


def search(services: Services) -> None:
    _pane(services).start_search()


def new_entry(services: Services) -> None:
    _pane(services).create_entry()


def point_at(services: Services, entry: Entry) -> None:
    _pane(services).point_at(entry)


def save_creature(services: Services) -> None:
    """Never overwrites unasked: a changed copy is saved beside its namesake."""
    shared = services.library
    store, chosen = shared.store, shared.controller.chosen()
    sheets = {each.id: replace(unnumbered(each.creature), source="") for each in chosen}
    old = store.find(sheets[chosen[0].id].name) if len(chosen) == 1 else None
    entries = dict(zip(sheets, store.keep(list(sheets.values())), strict=True))
    shared.controller.apply(link_copies({id: entry.id for id, entry in entries.items()}))
    first, count = entries[chosen[0].id], len({entry.id for entry in entries.values()})
    shared.announce(f"{first.name} is in the library." if count == 1 else f"Saved {count} sheets.")
    if old and old.id != first.id:

        def overwrite() -> None:
            store.supersede(old, first)
            if shared.controller.encounter.get(chosen[0].id):
                shared.controller.apply(link_copies({chosen[0].id: old.id}))
            shared.announce()

        _offer_to_replace(shared, first.name, old.name, overwrite)


def refresh_copy(services: Services) -> None:
    shared = services.library
    chosen = shared.controller.chosen()
    shared.store.refresh()
    found: dict[int, Entry | None] = {c.id: shared.store.get(c.creature.source) for c in chosen}
    sources = {id: entry.copy() for id, entry in found.items() if entry}
    if not sources:
        raise TrackerError(f"{chosen[0].name} is not a copy of anything that the library has.")
    before = shared.controller.encounter
    shared.controller.apply(refresh_copies(sources))
    if shared.controller.encounter is before:
        shared.controller.say("That already matches the library.")


def _offer_to_replace(
    shared: SharedLibrary, new: str, old: str, overwrite: Callable[[], None]
) -> None:
    text = f"Saved as {shortened(new)}, because you have a different {shortened(old)}."
    shared.controller.say(text, "plain", "Replace that one", lambda: shared.attempt(overwrite))


def restore_starters(services: Services) -> None:
    shared = services.library
    restored = shared.store.restore_starters()
    shared.announce(f"Starter creatures: {restored}.")
