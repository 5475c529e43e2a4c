"""The Initiative pane, and the actions on its selection."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import cast

from tracker.commands import health, order, roster, turns
from tracker.commands.draft import Command
from tracker.rules.templates import NEW_CREATURE
from tracker.text.labels import SIDES
from tracker.ui.actions import Action, Submenu
from tracker.ui.initiative.menus import fill_attacks, fill_rescale, fill_statuses
from tracker.ui.initiative.pane import InitiativePane
from tracker.ui.initiative.view import Field
from tracker.ui.shell import Shell

_MENU = "Combatant"


def install(shell: Shell) -> None:
    shell.panes.add("initiative", "Initiative", lambda: InitiativePane(shell))
    controller = shell.controller

    def pane() -> InitiativePane:
        return cast(InitiativePane, shell.show_pane("initiative"))

    def action(
        id: str,
        text: str,
        run: Callable[[], object],
        group: int,
        *keys: str,
        menu: str = _MENU,
        bare: str = "",
    ) -> Action:
        return Action(id, text, menu, run, group, keys, enabled=anyone_selected, bare_key=bare)

    def anyone_selected() -> bool:
        return bool(controller.selection)

    def on_selection(command: Callable[[Sequence[int]], Command]) -> Callable[[], object]:
        return lambda: controller.run(command(controller.selection))

    def type_over(field: Field) -> None:
        if controller.selection:
            pane().view.type_over(field, controller.selection[0])

    def all_are(flag: str) -> bool:
        chosen = set(controller.selection)
        return all(getattr(c, flag) for c in controller.encounter.combatants if c.id in chosen)

    def new_creature() -> None:
        if controller.run(roster.add(NEW_CREATURE[controller.encounter.rules.preset])):
            shell.table.trigger("edit_creature")

    def move(step: int) -> None:
        ids, chosen = controller.encounter.order, controller.selection
        rest = [id for id in ids if id not in chosen]
        at = max(0, min(map(ids.index, chosen), default=0) + step)
        controller.run(order.reorder(chosen, rest[at] if at < len(rest) else None))

    def toggle_hidden(ids: Sequence[int]) -> Command:
        return roster.reveal(ids) if all_are("hidden") else roster.hide(ids)

    def toggle_surprise(ids: Sequence[int]) -> Command:
        return turns.set_surprised(ids, not all_are("surprised"))

    ordering, injuries = f"{_MENU}/Initiative", f"{_MENU}/Injuries"
    shell.table.add(
        Action(
            "add",
            "Add combatants…",
            "Encounter",
            lambda: pane().open_add_card(),
            10,
            ("Ctrl+Shift+A",),
            bare_key="A",
        ),
        Action("new_creature", "New creature", "Encounter", new_creature, 10, ("Ctrl+Shift+N",)),
        Action(
            "roll_initiative",
            "Roll initiative for everyone",
            "Encounter",
            lambda: controller.run(order.roll_initiative()),
            20,
            ("Ctrl+Shift+R",),
        ),
        Action(
            "focus_order",
            "Go to the initiative list",
            "View/Go to",
            lambda: pane().setFocus(),
            20,
            ("F6",),
        ),
        action("damage", "Damage…", lambda: pane().use_amount("damage"), 10, "Ctrl+D", bare="D"),
        action("heal", "Heal…", lambda: pane().use_amount("heal"), 10, "Ctrl+Shift+D", bare="H"),
        action("temp_hp", "Temporary HP…", lambda: pane().use_amount("temp_hp"), 10),
        action("set_hp", "Set HP…", partial(type_over, "hp"), 10),
        action(
            "add_status", "Add a status…", lambda: pane().open_status_card(), 20, "Ctrl+T", bare="S"
        ),
        Submenu("Statuses", _MENU, partial(fill_statuses, shell), 20),
        action("injure", "Make an injury roll", on_selection(health.injure), 20, menu=injuries),
        action("treat", "Treat", on_selection(health.treat), 20, menu=injuries),
        action(
            "clear_injuries",
            "Clear the list of injuries",
            on_selection(health.clear_injuries),
            20,
            menu=injuries,
        ),
        Submenu("Break or repair", injuries, partial(fill_attacks, controller), 20),
        action(
            "type_initiative",
            "Type initiative…",
            partial(type_over, "initiative"),
            30,
            "Shift+F2",
            menu=ordering,
            bare="I",
        ),
        action(
            "roll_selected",
            "Roll initiative for the selection",
            on_selection(order.roll_initiative),
            30,
            menu=ordering,
        ),
        action(
            "roll_group",
            "Roll one initiative for the group",
            on_selection(partial(order.roll_initiative, as_one=True)),
            30,
            menu=ordering,
        ),
        action("move_up", "Move up the order", partial(move, -1), 30, "Alt+Up", menu=ordering),
        action("move_down", "Move down the order", partial(move, 1), 30, "Alt+Down", menu=ordering),
        action(
            "surprise", "Surprised, or no longer", on_selection(toggle_surprise), 30, menu=ordering
        ),
        *(
            action(
                f"side_{side}",
                f"Side: {name}",
                on_selection(partial(roster.set_side, side=side)),
                30,
                menu=f"{_MENU}/Side",
            )
            for side, name in SIDES.items()
        ),
        action(
            "hide", "Hide from players, or reveal", on_selection(toggle_hidden), 40, "Ctrl+Shift+H"
        ),
        action(
            "ambush",
            "Hide until its turn",
            on_selection(partial(roster.hide, reveal_on_turn=True)),
            40,
        ),
        Submenu("Rescale to", _MENU, partial(fill_rescale, controller), 30),
        action("rename", "Rename…", partial(type_over, "name"), 90, "F2"),
        action("duplicate", "Duplicate", on_selection(roster.duplicate), 90, "Ctrl+U"),
        action("remove", "Remove", on_selection(roster.remove), 90, "Ctrl+Del", bare="Del"),
    )
