"""All that features share. They get it from here, and never search the window for it."""

from tracker.model.library import Prepared
from tracker.storage.library.prepared import fight_from, record_run
from tracker.ui.session.library import SharedLibrary
from tracker.ui.session.opening import Opening
from tracker.ui.session.party import PartyWatch
from tracker.ui.session.saving import Saving
from tracker.ui.session.session import Session
from tracker.ui.shell.window import Shell


class Services:
    def __init__(self, shell: Shell) -> None:
        self.shell, self.controller = shell, shell.controller
        self.session = Session(shell)
        self.opening, self.saving = Opening(self.session), Saving(self.session)
        self.library = SharedLibrary(shell)
        self.party = PartyWatch(self.session, self.library)

    def run_prepared(self, prepared: Prepared, party_id: str | None = None) -> None:
        """Open a copy, with new dice and that party, or the usual one, as it is now."""
        self.session.settle()
        store = self.library.store
        parties = store.parties.items()
        usual = parties.get(self.controller.settings.party) or next(iter(parties.values()), None)
        party = usual if party_id is None else parties.get(party_id)
        fight = fight_from(store, prepared, party)
        self.opening.open_fight(fight)
        if self.controller.encounter == fight.encounter:
            self.shell.use_layout("play")
            record_run(store, prepared, fight, party)
