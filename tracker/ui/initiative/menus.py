"""Menus whose items depend on the selected combatants."""

from functools import partial

from msgspec.structs import replace
from PySide6.QtWidgets import QMenu

from tracker.commands import combat, corrections, effects, health, roster, waves
from tracker.commands.draft import Command, listed, together
from tracker.model.base import find_named
from tracker.model.encounter import Combatant
from tracker.model.step_name import named
from tracker.rules.conditions import all_conditions
from tracker.rules.injury import treated, working_attacks
from tracker.rules.rescale import rescaled
from tracker.text.labels import effect_summary
from tracker.ui.shell.controller import Controller
from tracker.ui.shell.window import Shell
from tracker.ui.widgets.buttons import add_item
from tracker.ui.widgets.text import menu_text, shortened


def _offer(menu: QMenu, controller: Controller, text: str, command: Command) -> None:
    add_item(menu, text, partial(controller.run, command))


def fill_statuses(shell: Shell, menu: QMenu) -> None:
    """What can be cleared comes first, then what can be added."""
    controller = shell.controller
    ids, encounter = controller.selection, controller.encounter
    chosen = [encounter[id] for id in ids]
    offer = partial(_offer, menu, controller)
    menu.addAction(menu_text(f"For {controller.selection_name}", 40)).setEnabled(False)
    for name in dict.fromkeys(active.name for each in chosen for active in each.effects):
        offer(f"Clear {name}", effects.remove_effect(ids, name))
    for grab in encounter.grabs:
        if grab.holder in ids or grab.held in ids:
            holder, held = (shortened(encounter[id].name, 22) for id in (grab.holder, grab.held))
            offer(f"Release {held} from {holder}", combat.release(grab.holder, grab.held))
    for each in chosen:
        for name in each.broken:
            offer(f"Repair {shortened(each.name, 22)}'s {name}", health.repair(each.id, name))
    if any(treated(each) != each for each in chosen):
        offer("Treat: clear wounded and mend every attack", health.treat(ids))
    menu.addSeparator()
    for condition in all_conditions(controller.encounter.rules, controller.settings.rules):
        apply = partial(controller.run, effects.apply_effect(ids, condition))
        add_item(menu, condition.name, apply, note=effect_summary(condition))
    offer("Wounded", health.wound(ids))
    menu.addSeparator()
    menu.addAction(shell.table["add_status"])
    menu.addAction(shell.table["conditions"])


def fill_break_choices(menu: QMenu, controller: Controller, target: Combatant, broken: str) -> None:
    """Let the GM overrule which attack an injury broke."""
    for name in working_attacks(target):
        text = f"Break {shortened(name, 22)} instead of {shortened(broken, 22)}"
        _offer(menu, controller, text, corrections.move_break(target.id, broken, name))


def fill_attacks(controller: Controller, menu: QMenu) -> None:
    for target in (controller.encounter[id] for id in controller.selection[:1]):
        for name in target.broken:
            _offer(menu, controller, f"Repair {name}", health.repair(target.id, name))
            fill_break_choices(menu, controller, target, name)
            menu.addSeparator()
        for name in working_attacks(target):
            _offer(menu, controller, f"Break {name}", health.break_attack(target.id, name))
    if menu.isEmpty():
        menu.addAction("No attack to break or repair").setEnabled(False)


def fill_rescale(controller: Controller, menu: QMenu) -> None:
    """Unlike the editor's Level, this moves typed numbers too, as the library does."""

    chosen = [controller.encounter[id] for id in controller.selection]
    for level in range(1, 11):
        edits = [
            roster.edit_creature(
                c.id, rescaled(c.creature, level, c.creature.power, controller.encounter.rules)
            )
            for c in chosen
        ]
        name = named("rescale", who=listed(chosen), level=level)
        _offer(menu, controller, f"Level {level}", together(name, *edits))


def fill_wave(shell: Shell, name: str, menu: QMenu) -> None:
    controller, encounter = shell.controller, shell.controller.encounter
    wave = find_named(encounter.waves, name)
    assert wave
    _offer(menu, controller, "Bring them in now", waves.call_wave(name))
    later = menu.addMenu("Have them arrive")
    for round in (0, *range(encounter.round + 1, encounter.round + 11)):
        text = f"In round {round}" if round else "When called or summoned"
        _offer(later, controller, text, waves.set_wave(replace(wave, round=round)))
    _offer(menu, controller, "Delete this wave", waves.drop_wave(name))


def fill_hold_back(controller: Controller, menu: QMenu) -> None:
    now = controller.encounter.round
    for round in (0, *range(max(now + 1, 2), now + 11)):
        text = f"Until round {round}" if round else "Until called or summoned"
        _offer(menu, controller, text, roster.hold_back(controller.selection, round))
