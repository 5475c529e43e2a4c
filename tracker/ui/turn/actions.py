"""What this feature adds to the window."""

from collections.abc import Callable
from functools import partial
from typing import Literal

from PySide6.QtWidgets import QWidget

from tracker.commands import corrections, effects, ending, turns
from tracker.commands.draft import Command
from tracker.commands.table import set_rules
from tracker.errors import TrackerError
from tracker.model.ruleset import PRESETS, Preset
from tracker.rules.aiming import mob_of
from tracker.storage.formats.encounter_file import sample_fight
from tracker.text.labels import PRESET_NAMES
from tracker.ui.services import Services
from tracker.ui.turn.composer import Composer
from tracker.ui.turn.details import Details
from tracker.ui.turn.dice_modes import add_dice_modes
from tracker.ui.turn.panel import TurnPanel
from tracker.ui.turn.sheets import Sheets

_MENU, _TURN = "Encounter", "Encounter/This turn"


def install(services: Services) -> None:
    shell, controller = services.shell, services.controller
    pane = shell.panes.add("turn", "Turn", partial(TurnPanel, shell))

    def sheets() -> Sheets:
        return Sheets(shell, pane.content().composer)

    def welcome() -> QWidget:
        from tracker.ui.turn.welcome import Welcome

        return Welcome(shell)

    shell.panes.add("sheet", "Stat blocks", sheets)
    shell.panes.add("welcome", "Welcome", welcome)

    def mob(spread: bool) -> None:
        panel = composer()
        if panel.aim.actor:
            panel.enter(mob_of(controller.encounter, panel.aim.actor.combatant), spread)

    def composer() -> Composer:
        if not controller.encounter.order:
            raise TrackerError("Add a combatant first.")
        found = shell.show_pane(pane).composer
        found.setFocus()
        return found

    def running(command: Command) -> Callable[[], object]:
        return partial(controller.run, command)

    def started() -> bool:
        return controller.encounter.round > 0

    def next_turn() -> None:
        if controller.prompt or (pane.isVisible() and pane.content().composer.awaiting_damage):
            raise TrackerError("A roll is still waiting. Type it, or press Esc to cancel it.")
        if not started() and controller.encounter.order:
            shell.use_layout("play")
        controller.run(turns.next_turn())

    def posture(actions: Literal["A", "MA"]) -> None:
        if actor := composer().aim.actor:
            controller.run(effects.take_posture(actor.combatant.id, actions))

    def act_now() -> None:
        waiting = [each.id for each in controller.encounter.in_order() if each.waiting != "no"]
        chosen = [id for id in waiting if id in controller.selection] or waiting
        if len(chosen) != 1:
            raise TrackerError("Select who acts now." if chosen else "Nobody is delaying or ready.")
        controller.run(turns.act_now(chosen[0]))

    def toggle_grab() -> None:
        box = composer().strip.as_grab
        if not box.isEnabled():
            raise TrackerError("Only a melee attack can grab.")
        box.setVisible(True)
        box.click()

    def adjust() -> None:
        panel = composer()
        panel.strip.more.toggle()
        if panel.adjustments:
            panel.adjustments.modifier.setFocus()
            panel.adjustments.modifier.selectAll()

    def act_as_selected() -> None:
        for id in controller.selection[:1]:
            composer().act_as(id)

    def open_sample(preset: Preset) -> None:
        services.opening.open_fight(sample_fight(preset), is_kept=False)
        own = controller.settings.ruleset
        if own and own.preset == preset and own != PRESETS[preset]:
            controller.run(set_rules(own))
        composer()

    controller.prompt_changed.connect(lambda: controller.prompt and controller.attempt(composer))
    section = shell.table.section
    for preset, name in PRESET_NAMES.items():
        add = section("File/Open a sample fight", 15)
        add(f"sample_{preset}", f"Sample: {name}", partial(open_sample, preset))
    undo, redo = (
        lambda: f"Undo {controller.undo_name or ''}".strip(),
        lambda: f"Redo {controller.redo_name or ''}".strip(),
    )
    add = section("Edit", 10)
    add("undo", "Undo", controller.undo, "Ctrl+Z", icon="undo", title=undo)
    add("redo", "Redo", controller.redo, "Ctrl+Y", "Ctrl+Shift+Z", icon="redo", title=redo)
    add, title = (
        section(_MENU, 20),
        lambda: (
            "Next turn"
            if started()
            else "Fight again"
            if controller.encounter.finished
            else "Start the fight"
        ),
    )
    add("next", "Next turn", next_turn, "F8", icon="next", bare="N", title=title)
    add = section(_MENU, 20, started)
    add("previous", "Previous turn", controller.previous_turn, "F7", icon="previous", bare="P")
    add("end_combat", "End combat", running(ending.end_combat()), "Ctrl+Shift+E")
    add = section(_MENU, 30)
    add("repeat", "Repeat the last attack", running(corrections.repeat_attack()), "F4", bare="R")
    add("reroll", "Reroll the last attack", running(corrections.reroll_attack()), "Shift+F4")
    add = section(_TURN, 30)
    add("accept", "Use what is on offer", lambda: composer().offer_bar.take(), bare="Y")
    add("grab", "Grab with this attack", toggle_grab, "Ctrl+G", bare="G")
    add("adjust", "Damage type, buff and modifier", adjust, bare="M")
    add("luck", "Advantage or disadvantage", lambda: composer().cycle_luck(), bare="V")
    add("mob", "Attack as a mob", partial(mob, False), bare="Shift+A")
    add("spread", "Attack as a mob, spread out", partial(mob, True), bare="Shift+S")
    add("next_attack", "Next attack", lambda: composer().step(1, 0), bare="Right")
    add("previous_attack", "Previous attack", lambda: composer().step(-1, 0), bare="Left")
    add("next_target", "Next target", lambda: composer().step(0, 1), bare="Down")
    add("previous_target", "Previous target", lambda: composer().step(0, -1), bare="Up")
    add("chart", "Chart of the damage", lambda: composer().show_chart(), bare="C")
    section(_TURN, 31)("act_as", "Act as the selected combatant", act_as_selected, bare="O")
    add = section(_TURN, 31, started)
    add("delay", "Delay", running(turns.delay()), bare="W")
    add("ready", "Ready an action", running(turns.ready()))
    add("act_now", "Take the delayed turn or readied action", act_now)
    add = section(_TURN, 32, lambda: controller.encounter.rules.reactions)
    add("posture", "Defensive posture, for the attack action", partial(posture, "A"))
    add("full_posture", "Defensive posture, for attack and move", partial(posture, "MA"))
    section(_MENU, 50)("details", "Name and notes…", lambda: Details(shell, controller).show())
    add_dice_modes(shell)
    section("View/Go to", 20)("focus_die", "Go to the die field", composer, "F5")
