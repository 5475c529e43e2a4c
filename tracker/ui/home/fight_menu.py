"""The menu of the chosen fights."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtWidgets import QDialog, QMenu

from tracker.model.library import Campaign
from tracker.storage.cards import Card
from tracker.storage.library.campaigns import Filing, archive, file_under
from tracker.ui.files.kept_dialogs import RestoreDialog
from tracker.ui.home.fight_jobs import FightJobs, called
from tracker.ui.services import Services
from tracker.ui.widgets.buttons import add_item
from tracker.ui.widgets.file_dialogs import ask_where
from tracker.ui.widgets.naming import ask_name
from tracker.ui.widgets.text import shortened


class FightMenu:
    def __init__(
        self,
        services: Services,
        home: QDialog,
        chosen: Callable[[], list[Card]],
        point_at: Callable[[str], object],
        move_by: Callable[[int], object],
    ) -> None:
        self._services, self._shared, self._home = services, services.library, home
        self._store, self._jobs = services.library.store, FightJobs(services)
        self._chosen, self._point_at, self._move_by = chosen, point_at, move_by

    def fill(self, menu: QMenu) -> None:
        self._shared.attempt(lambda: self._fill(menu, self._chosen()))

    def rename(self) -> None:
        card = self._chosen()[0]
        title = f"Rename {shortened(card.name)}"
        ask_name(self._home, title, card.name, partial(self._jobs.rename, card))

    def delete(self) -> None:
        self._jobs.delete(self._chosen())

    def export(self, name: str, cards: Sequence[Card], campaign: Campaign | None = None) -> None:
        from tracker.storage.everything.archive import EXTENSION
        from tracker.ui.files.everything import export_fights

        if path := ask_where(self._home, "Export", name, {EXTENSION: "Backups"}):
            export_fights(self._services, path, {each.id for each in cards}, campaign)

    def _fill(self, menu: QMenu, cards: list[Card]) -> None:
        def item(text: str, work: Callable[[], object], key: str = "") -> None:
            add_item(menu, text, lambda: self._shared.attempt(work), note=key)

        jobs, card, filing = self._jobs, cards[0], Filing(self._store)
        if len(cards) == 1:
            if card.source == "prepared":
                item("Open a copy to change", partial(self._open, card))
                item("Replace with the open fight", partial(jobs.replace_with_open, card))
            else:
                item("Earlier versions…", partial(self._versions, card))
                item("Keep as a prepared fight", lambda: self._point_at(jobs.prepare_again(card)))
            menu.addSeparator()
            item("Rename…", self.rename, "F2")
            item("Duplicate", lambda: self._point_at(jobs.duplicate(card)))
            item("Move up", partial(self._move_by, -1), "Alt+Up")
            item("Move down", partial(self._move_by, 1), "Alt+Down")
        if filing.campaigns:
            submenu = menu.addMenu("Move to")
            for each in (*filing.campaigns, filing.unfiled):
                self._shared.offer(submenu, each.name, partial(self._move, cards, each))
        menu.addSeparator()
        item("Export…", partial(self.export, called(cards), cards))
        verb = "Unarchive" if card.id in filing.archived else "Archive"
        item(verb, partial(self._archive, verb, cards))
        item("Delete", self.delete, "Del")

    def _open(self, card: Card) -> None:
        self._jobs.open(card)
        self._home.accept()

    def _versions(self, card: Card) -> None:
        session, campaign = self._services.session, self._services.fights.campaign(card.id)
        before, dialog = session.latest.id, RestoreDialog(session, self._services.opening, card)

        def keep_in_campaign() -> None:
            if session.latest.id != before:
                file_under(self._store, "", [session.latest.id], campaign)

        dialog.accepted.connect(lambda: self._shared.attempt(keep_in_campaign))
        dialog.accepted.connect(self._home.accept)
        dialog.show()

    def _move(self, cards: list[Card], campaign: Campaign) -> None:
        name = f"Move {called(cards)} to {campaign.name}"
        file_under(self._store, name, [each.id for each in cards], campaign)
        self._shared.announce()

    def _archive(self, verb: str, cards: list[Card]) -> None:
        archive(self._store, f"{verb} {called(cards)}", [c.id for c in cards], verb == "Archive")
        self._shared.announce()
