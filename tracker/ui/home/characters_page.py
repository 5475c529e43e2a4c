"""The roster, and the parties that are chosen from it."""

from functools import partial

from msgspec.structs import replace
from PySide6.QtWidgets import QDialog, QMenu, QWidget

from tracker.commands.library import bring_party
from tracker.errors import TrackerError
from tracker.model.base import find_named, unaccented
from tracker.model.creature import Creature
from tracker.model.encounter import Combatant
from tracker.model.library import Character, Party
from tracker.rules.injury import treated
from tracker.storage.cards import Card
from tracker.storage.ids import new_id
from tracker.storage.library import characters
from tracker.storage.library.campaigns import natural
from tracker.storage.library.parties import select
from tracker.text.sums import counted, dotted
from tracker.ui.home.character_details import CharacterDetails
from tracker.ui.home.parts import (
    Group,
    SearchField,
    allow_several,
    show_only,
    three_columns,
)
from tracker.ui.home.rest_dialog import RestDialog
from tracker.ui.library import party_jobs
from tracker.ui.library.item_list import ItemList
from tracker.ui.library.parties_tab import condition
from tracker.ui.services import Services
from tracker.ui.widgets.buttons import add_item, button, menu_button, tool_button
from tracker.ui.widgets.layouts import STRETCH, column, empty_state, row
from tracker.ui.widgets.naming import ask_name
from tracker.ui.widgets.noted_rows import Notes
from tracker.ui.widgets.text import shortened


def _called(chosen: list[Character]) -> str:
    return shortened(chosen[0].name) if len(chosen) == 1 else counted(len(chosen), "character")


class CharactersPage(QWidget):
    def __init__(self, services: Services, home: QDialog) -> None:
        super().__init__()
        self._services, self._shared, self._home = services, services.library, home
        self._store, attempt = services.library.store, services.library.attempt
        self._roster: list[tuple[str, Character]] = []
        """Each with what a search looks in."""
        self._cards: list[Card] = []
        self.groups = ItemList[Group](
            "Parties", lambda each: Notes(f"{each.count:,}"), self._fill_party_menu
        )
        self.list = ItemList[Character]("Characters", self._notes, self._fill_menu, lines=2)
        allow_several(self.list)
        self.search = SearchField("Search characters and players", self.list)
        self.evolve = button("Evolve…", partial(attempt, self._evolve))
        self.rest = button("Rest…", partial(attempt, self._rest))
        self.treat = button("Treat", partial(attempt, self._treat))
        self.bring = button("Add to the open fight", partial(attempt, self._bring), look="primary")
        self.details = CharacterDetails(
            self._shared, self._fill_menu, self.evolve, self.rest, self.treat, self.bring
        )
        self.new = button("New character", self._create, icon="add")
        self._empty = empty_state(
            "No characters here",
            "A character takes its wounds and XP from fight to fight. Make one here, or select "
            "one in a fight and choose Combatant, Keep as a character.",
        )
        adding = tool_button(
            "New party of the chosen", "add", partial(attempt, self._form), text="Party"
        )
        more = menu_button("More for this party", "more", self._fill_party_menu)
        side = column((self.groups, 1), row(adding, STRETCH, more))
        middle = column(row((self.search, 1), self.new), (self.list, 1), (self._empty, 1))
        self.setLayout(three_columns(side, middle, self.details))
        self.groups.picked.connect(self._show_matches)
        self.search.textChanged.connect(lambda: self.list.show_items(self._matches()))
        self.list.picked.connect(
            lambda: self.details.show_character(self.list.current(), self._cards)
        )
        self.list.used.connect(partial(attempt, self._evolve))
        self.list.delete_requested.connect(partial(attempt, self._delete))

    def refresh(self, wanted: str = "") -> None:
        everyone = sorted(characters.roster(self._store).values(), key=lambda c: natural(c.name))
        self._roster = [(unaccented(f"{each.name}\n{each.owner}"), each) for each in everyone]
        self._cards = self._services.fights.cards()
        groups = [Group(each.id, each.name, len(each.members)) for each in self._parties()]
        self.groups.reload(
            [Group("", "Everyone", len(everyone)), *groups], lambda each: each.id or " "
        )
        self._show_matches(wanted)

    def _parties(self) -> list[Party]:
        return sorted(self._store.parties.items().values(), key=lambda each: natural(each.name))

    def _party(self) -> Party | None:
        group = self.groups.current()
        return self._store.parties.items().get(group.id) if group else None

    def _matches(self) -> list[Character]:
        party, matches = self._party(), self.search.found(self._roster, lambda each: each[0])
        within = {each.member for each in party.members} if party else set()
        found = [c for _, c in matches if not party or c.id in within]
        show_only(((self.list, found), (self._empty, not found)))
        return found

    def _show_matches(self, wanted: str = "") -> None:
        self.list.reload(self._matches(), lambda each: each.id, wanted)

    def _notes(self, character: Character) -> Notes:
        notes = condition(character.state, self._shared.controller.encounter.rules)
        return replace(notes, below=dotted(character.owner, notes.below))

    def _chosen(self) -> list[Character]:
        if chosen := self.list.chosen():
            return chosen
        raise TrackerError("Choose a character first.")

    def _create(self) -> None:
        from tracker.ui.library.sheet_dialog import SheetDialog

        rules, party = self._shared.controller.encounter.rules, self._party()

        def save(sheet: Creature) -> None:
            fitted = characters.alone(Combatant(sheet, side="party"), rules).combatants
            (id,) = characters.enrol(self._store, fitted).values()
            if party:
                select(self._store, f"Add {sheet.name} to {party.name}", party, [*_ids(party), id])
            self._shared.announce()

        blank = replace(rules.new_creature, name="New character", player=True)
        SheetDialog(self._shared, "New character", blank, save).show()

    def _evolve(self) -> None:
        from tracker.ui.library.sheet_dialog import SheetDialog

        shared, character = self._shared, self._chosen()[0]
        rules = party_jobs.rules_of(self._shared, character.id)
        party_jobs.require_out_of_combat(shared, character.name, {character.id})

        def save(sheet: Creature) -> None:
            characters.evolve(shared.store, character.id, sheet, rules)
            shared.announce()

        title = f"Evolve {shortened(character.name)}"
        SheetDialog(shared, title, character.state.creature, save).show()

    def _tend(self, verb: str, chosen: list[Character], care: party_jobs.Care) -> None:
        party_jobs.tend_these(self._shared, verb, _called(chosen), {c.id for c in chosen}, care)

    def _rest(self) -> None:
        chosen = self._chosen()
        RestDialog(self._home, _called(chosen), partial(self._tend, "Rest", chosen)).show()

    def _treat(self) -> None:
        self._tend("Treat", self._chosen(), lambda each, _: treated(each))

    def _bring(self) -> None:
        chosen = self._chosen()
        self._shared.controller.run_or_raise(
            bring_party(_called(chosen), [c.state for c in chosen])
        )
        self._home.accept()

    def _delete(self) -> None:
        """In a party, Delete only takes them out of it."""
        if party := self._party():
            self._toggle(party, self._chosen(), False)
        else:
            self._retire()

    def _retire(self) -> None:
        characters.retire(self._store, self._chosen())
        self._shared.announce()

    def _form(self) -> None:
        ids = [each.id for each in self._chosen()]

        def make(name: str) -> None:
            if find_named(self._parties(), name):
                raise TrackerError(f"The name “{name}” is taken. Choose another.")
            select(self._store, f"Make the party {name}", Party(new_id(), name), ids)
            self._shared.announce()

        ask_name(self._home, f"New party of {_called(self._chosen())}", "", make)

    def _toggle(self, party: Party, chosen: list[Character], joins: bool) -> None:
        ids, who = [each.id for each in chosen], _called(chosen)
        name = f"Add {who} to {party.name}" if joins else f"Remove {who} from {party.name}"
        members = [*_ids(party), *ids] if joins else [id for id in _ids(party) if id not in ids]
        select(self._store, name, party, members)
        self._shared.announce()

    def _fill_menu(self, menu: QMenu) -> None:
        if not (chosen := self.list.chosen()):
            return
        for party in self._parties():
            is_in = {each.id for each in chosen} <= set(_ids(party))
            toggle = partial(self._toggle, party, chosen, not is_in)
            add_item(menu, f"In {party.name}", partial(self._shared.attempt, toggle), is_in)
        self._shared.offer(menu, "New party…", self._form)
        menu.addSeparator()
        self._shared.offer(menu, "Delete from the roster", self._retire)

    def _fill_party_menu(self, menu: QMenu) -> None:
        shared = self._shared
        shared.offer(menu, "New party of the chosen…", self._form)
        if party := self._party():
            shared.offer(
                menu, "Rename…", partial(party_jobs.rename_party, shared, self._home, party)
            )
            shared.offer(menu, "Delete the party", partial(party_jobs.delete_party, shared, party))


def _ids(party: Party) -> list[str]:
    return [each.member for each in party.members]
