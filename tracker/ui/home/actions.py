"""What this feature adds to the window."""

from typing import TYPE_CHECKING

from tracker.commands.characters import bring, keep_as_characters
from tracker.model.character import Rests
from tracker.storage.library import characters
from tracker.storage.library.store import Change
from tracker.ui.services import Services

if TYPE_CHECKING:
    from tracker.ui.home.dialog import Home


def install(services: Services) -> None:
    shell, controller, fights = services.shell, services.controller, services.fights
    library = controller.library

    def home() -> "Home":
        from tracker.ui.home.dialog import Home

        controller.about_to_leave.emit()
        return Home.the(shell, services)

    def keep_characters() -> None:
        controller.apply(keep_as_characters([each.id for each in controller.chosen()]))

    def add_party() -> None:
        before = controller.encounter
        controller.run_or_raise(bring(*fights.party()))
        if controller.encounter is before and not controller.prompt:
            controller.say("The party is here already.")

    def party_in_view() -> list[str]:
        here = [c.member for c in controller.encounter.combatants if c.member and c.side == "party"]
        return here or [each.id for each in fights.party()[1]]

    def tell(change: Change | None) -> None:
        services.library.announce("" if change else "The party has no need of that.")

    def rest() -> None:
        usual = controller.settings.rules
        tell(characters.rest(library, "Rest the party", party_in_view(), usual, Rests(), False))

    def treat() -> None:
        usual = controller.settings.rules
        tell(characters.treat(library, "Treat the party", party_in_view(), usual))

    add = shell.table.section("File", 9)
    add("fights", "Fights…", lambda: home().show_fights(), "Ctrl+Shift+O", icon="home")
    add("characters", "Characters…", lambda: home().show_characters(), icon="party")
    add = shell.table.section("Encounter/Party", 10)
    add("add_party", "Add the party", add_party, "Ctrl+Shift+L")
    add("rest_party", "Rest the party", rest)
    add("treat_party", "Treat the party", treat)
    add = shell.table.section("Encounter", 80)
    add("run_again", "Run again", lambda: fights.run_again(services.session.latest.id))
    add = shell.table.section("Combatant", 80, controller.has_selection)
    add("keep_character", "Keep as a character", keep_characters)
