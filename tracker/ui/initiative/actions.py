"""What this feature adds to the window."""

from collections.abc import Callable, Sequence
from functools import partial

from tracker.commands import health, order, roster, turns
from tracker.commands.draft import Command
from tracker.rules.injury import treated
from tracker.text.labels import SIDES
from tracker.ui.initiative.menus import fill_attacks, fill_hold_back, fill_rescale, fill_statuses
from tracker.ui.initiative.pane import InitiativePane
from tracker.ui.initiative.rules_offer import offer_rules
from tracker.ui.initiative.view import Field
from tracker.ui.services import Services
from tracker.ui.shell.action_table import Section


def install(services: Services) -> None:
    shell, controller = services.shell, services.controller
    pane = partial(
        shell.show_pane,
        shell.panes.add("initiative", "Initiative", partial(InitiativePane, services)),
    )

    controller.changed.connect(partial(offer_rules, controller))

    def on_selection(command: Callable[[Sequence[int]], Command]) -> Callable[[], object]:
        return lambda: controller.run(command(controller.selection))

    def type_over(field: Field) -> None:
        if controller.selection:
            pane().view.type_over(field, controller.selection[0])

    def all_are(flag: str) -> bool:
        chosen = set(controller.selection)
        return all(getattr(c, flag) for c in controller.encounter.combatants if c.id in chosen)

    def move(step: int) -> None:
        ids, chosen = controller.encounter.order, controller.selection
        rest = [id for id in ids if id not in chosen]
        at = max(0, min(map(ids.index, chosen), default=0) + step)
        controller.run(order.reorder(chosen, rest[at] if at < len(rest) else None))

    def toggle_hidden(ids: Sequence[int]) -> Command:
        return roster.reveal(ids) if all_are("hidden") else roster.hide(ids)

    def toggle_surprise(ids: Sequence[int]) -> Command:
        return turns.set_surprised(ids, not all_are("surprised"))

    def ask(title: str, field: str, command: Callable[[Sequence[int], str], Command]) -> None:
        from tracker.ui.initiative.small_cards import WordCard

        pane().open_card(field, partial(WordCard, controller, title, field, command))

    def check() -> None:
        from tracker.ui.initiative.small_cards import CheckCard

        pane().open_card("check", partial(CheckCard, controller))

    def section(menu: str, group: int) -> Section:
        return shell.table.section(f"Combatant{menu}", group, controller.has_selection)

    add = shell.table.section("Encounter", 10)
    add("add", "Add combatants…", lambda: pane().open_add_card(), "Ctrl+Shift+A", bare="A")

    add, roll = (
        shell.table.section("Encounter", 20),
        partial(controller.run, order.roll_initiative()),
    )
    add("roll_initiative", "Roll initiative for everyone", roll, "Ctrl+Shift+R")
    add = shell.table.section("View/Go to", 20)
    add("focus_order", "Go to the initiative list", lambda: pane().setFocus(), "F6")
    add = section("", 10)
    add("damage", "Damage…", lambda: pane().use_amount("damage"), "Ctrl+D", bare="D")
    add("heal", "Heal…", lambda: pane().use_amount("heal"), "Ctrl+Shift+D", bare="H")
    add("temp_hp", "Temporary HP…", lambda: pane().use_amount("temp_hp"))
    add("set_hp", "Set HP…", partial(type_over, "hp"))
    add = section("", 20)
    add("add_status", "Add a status…", lambda: pane().open_status_card(), "Ctrl+T", bare="S")
    add("check", "Check or save…", check, bare="K")
    add.submenu("Statuses", partial(fill_statuses, shell))

    def has_injuries() -> bool:
        chosen = (c for c in controller.encounter.combatants if c.id in controller.selection)
        is_on = controller.encounter.rules.injuries != "off"
        return controller.has_selection() and (
            is_on or any(c.injuries or treated(c) != c for c in chosen)
        )

    add = shell.table.section("Combatant/Injuries", 20, has_injuries)
    add("injure", "Make an injury roll", on_selection(health.injure))
    add("treat", "Treat", on_selection(health.treat))
    add("clear_injuries", "Clear the list of injuries", on_selection(health.clear_injuries))
    add.submenu("Break or repair", partial(fill_attacks, controller))
    add, as_one = section("/Initiative", 30), partial(order.roll_initiative, as_one=True)
    type_initiative = partial(type_over, "initiative")
    add("type_initiative", "Type initiative…", type_initiative, "Shift+F2", bare="I")
    add("roll_selected", "Roll initiative for the selection", on_selection(order.roll_initiative))
    add("roll_group", "Roll one initiative for the group", on_selection(as_one))
    add("move_up", "Move up the order", partial(move, -1), "Alt+Up")
    add("move_down", "Move down the order", partial(move, 1), "Alt+Down")
    add("surprise", "Surprised, or no longer", on_selection(toggle_surprise))
    add = section("/Side", 30)
    for side, name in SIDES.items():
        add(f"side_{side}", f"Side: {name}", on_selection(partial(roster.set_side, side=side)))
    add("faction", "Faction…", partial(ask, "Faction", "faction", roster.set_faction))
    section("", 30).submenu("Hold back as a wave", partial(fill_hold_back, controller))
    section("", 30).submenu("Rescale to", partial(fill_rescale, controller))
    add = section("", 40)
    add("hide", "Hide from players, or reveal", on_selection(toggle_hidden), "Ctrl+Shift+H")
    add("ambush", "Hide until its turn", on_selection(partial(roster.hide, reveal_on_turn=True)))
    add(
        "alias",
        "Name shown to players…",
        partial(ask, "Name shown to players", "alias", roster.set_alias),
    )
    add = section("", 90)
    add("rename", "Rename…", partial(type_over, "name"), "F2")
    add("duplicate", "Duplicate", on_selection(roster.duplicate), "Ctrl+U")
    add("remove", "Remove", on_selection(roster.remove), "Ctrl+Del", bare="Del")
