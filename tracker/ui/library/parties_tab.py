"""The Parties tab: who is in each party, and how they are."""

from functools import partial

from PySide6.QtWidgets import QMenu, QWidget

from tracker.model.encounter import Combatant, Encounter
from tracker.model.ruleset import Ruleset
from tracker.rules.injury import treated
from tracker.rules.party import rested
from tracker.rules.sheet import max_hp
from tracker.storage.library.parties import dismiss
from tracker.text.labels import rank_in, written_injuries
from tracker.text.standing import chips
from tracker.text.sums import capitalised, dotted
from tracker.ui.library import party_jobs
from tracker.ui.library.item_list import ItemList
from tracker.ui.portraits.drawing import face_painter
from tracker.ui.session.library import SharedLibrary
from tracker.ui.widgets.buttons import button, menu_button
from tracker.ui.widgets.fields import ChoiceField
from tracker.ui.widgets.layouts import GAP, STRETCH, column, empty_state, frame, row
from tracker.ui.widgets.noted_rows import Notes
from tracker.ui.widgets.text import tooltip


def condition(member: Combatant, rules: Ruleset) -> Notes:
    found = chips(member, Encounter(rules=rules))
    below = dotted(*(c.text for c in found), written_injuries(member, rules))
    hp, is_hurt = (
        f"{member.hp}/{max_hp(member.creature, rules)} HP",
        any(c.tone == "danger" for c in found),
    )
    return Notes(
        hp,
        below or capitalised(rank_in(member.creature, rules)),
        is_hurt,
        face_painter(member.creature),
    )


class PartiesTab(QWidget):
    def __init__(self, shared: SharedLibrary) -> None:
        super().__init__()
        self._shared, self._store = shared, shared.store
        trigger = shared.shell.table.trigger
        self.choice = ChoiceField[str]("Party")
        self.choice.activated.connect(self._choose)
        self.members = ItemList[Combatant](
            "Members",
            lambda each: condition(each, shared.controller.encounter.rules),
            self._fill_menu,
            lines=2,
        )
        self.members.delete_requested.connect(partial(shared.attempt, self._dismiss))
        self.rest = button("Rest", partial(trigger, "rest_party"))
        self.rest.setToolTip(tooltip("Everyone gets back all HP, and counters refill."))
        self.treat = button("Treat", partial(trigger, "treat_party"))
        self.treat.setToolTip(tooltip("Clears wounded, and mends broken and crippled attacks."))
        self.add = button("Add to encounter", partial(trigger, "add_party"), look="primary")
        self.add.setToolTip(tooltip(shared.shell.table.hint("add_party")))
        more = menu_button("More for this party", "more", self._fill_menu)
        self._body = frame(
            column(
                row((self.choice, 1), more, margin=GAP, gap=2),
                (self.members, 1),
                row(self.rest, self.treat, STRETCH, self.add, margin=GAP),
                gap=0,
            )
        )
        self.save = button("Save the party", partial(trigger, "save_party"), look="primary")
        self._empty = empty_state(
            "No party yet",
            "Put the player characters on the party's side of the encounter, and save them here. "
            "They then carry their HP and injuries from fight to fight.",
            self.save,
        )
        self.setLayout(column(self._body, self._empty, gap=0))
        shared.changed.connect(self._refresh)
        self._refresh()

    def _refresh(self) -> None:
        parties = sorted(self._store.parties.items().values(), key=lambda each: each.name)
        self._body.setVisible(bool(parties))
        self._empty.setHidden(bool(parties))
        self.choice.set_choices((each.id, each.name) for each in parties)
        if parties:
            party = party_jobs.current_party(self._shared)
            self.choice.set_value(party.id)
            self.members.reload(party.members, lambda each: each.member)

    def _choose(self) -> None:
        self._shared.controller.change_settings(party=self.choice.value())
        self._refresh()

    def _fill_menu(self, menu: QMenu) -> None:
        shared = self._shared
        party = party_jobs.current_party(shared)

        item = partial(shared.offer, menu)
        if member := self.members.current():
            item(f"Rest {member.name}", partial(party_jobs.tend, shared, "Rest", rested, member))
            item(
                f"Treat {member.name}",
                partial(party_jobs.tend, shared, "Treat", lambda each, _: treated(each), member),
            )
            item(f"Remove {member.name}", self._dismiss)
            menu.addSeparator()
        item("Add the selected combatants", partial(party_jobs.recruit, shared))
        item("New party from the party's side", partial(party_jobs.save_party, shared, as_new=True))
        menu.addSeparator()
        item("Rename…", partial(party_jobs.rename_party, shared, self, party))
        item("Delete the party", partial(party_jobs.delete_party, shared, party))

    def _dismiss(self) -> None:
        if member := self.members.current():
            dismiss(self._store, party_jobs.current_party(self._shared), member)
            self._shared.announce()
