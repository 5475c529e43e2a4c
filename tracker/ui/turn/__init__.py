"""The Turn panel, and the actions that move a fight along."""

from collections.abc import Callable
from functools import partial
from typing import Literal, cast

from tracker.commands import corrections, effects, turns
from tracker.commands.draft import Command
from tracker.document import Step
from tracker.errors import TrackerError
from tracker.model.events import Notice
from tracker.model.options import Preset
from tracker.text.labels import PRESET_NAMES
from tracker.ui.actions import Action
from tracker.ui.shell import Shell
from tracker.ui.turn.composer import Composer
from tracker.ui.turn.dice_modes import dice_mode_actions
from tracker.ui.turn.panel import TurnPanel

_MENU, _TURN = "Encounter", "Encounter/This turn"


def install(shell: Shell) -> None:
    shell.panes.add("turn", "Turn", lambda: TurnPanel(shell))
    controller = shell.controller

    def composer() -> Composer:
        found = cast(TurnPanel, shell.show_pane("turn")).composer
        found.setFocus()
        return found

    def running(command: Command) -> Callable[[], object]:
        return partial(controller.run, command)

    def started() -> bool:
        return controller.encounter.round > 0

    def next_turn() -> None:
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
        box = composer().as_grab
        if not box.isEnabled():
            raise TrackerError("Only a melee attack can grab.")
        box.click()

    def adjust() -> None:
        panel = composer()
        panel.more.toggle()
        if panel.more.isChecked():
            panel.adjustments.modifier.setFocus()
            panel.adjustments.modifier.selectAll()

    def act_as_selected() -> None:
        for id in controller.selection[:1]:
            composer().act_as(id)

    def open_sample(preset: Preset) -> None:
        from tracker.storage.formats.samples import sample_fight

        controller.open_fight_requested.emit(sample_fight(preset))
        composer()

    def edit_details() -> None:
        from tracker.ui.turn.details import Details

        Details(shell, controller).show()

    def follow(step: Step | None) -> None:
        for event in step.added if step else ():
            if step and isinstance(event, Notice) and event.kind == "ended":
                from tracker.ui.turn.ending import EndingDialog

                EndingDialog(shell, step.before, controller.document.log).show()

    def has_reactions() -> bool:
        return controller.encounter.rules.reactions

    controller.changed.connect(follow)
    controller.prompt_changed.connect(lambda: controller.prompt and composer())
    shell.table.add(
        *(
            Action(
                f"sample_{preset}",
                f"Sample: {name}",
                "File/Open a sample fight",
                partial(open_sample, preset),
                15,
            )
            for preset, name in PRESET_NAMES.items()
        ),
        Action(
            "undo",
            "Undo",
            "Edit",
            controller.undo,
            10,
            ("Ctrl+Z",),
            "undo",
            live_text=lambda: f"Undo {controller.document.undo_name or ''}".strip(),
        ),
        Action(
            "redo",
            "Redo",
            "Edit",
            controller.redo,
            10,
            ("Ctrl+Y", "Ctrl+Shift+Z"),
            "redo",
            live_text=lambda: f"Redo {controller.document.redo_name or ''}".strip(),
        ),
        Action(
            "next",
            "Next turn",
            _MENU,
            next_turn,
            20,
            ("F8",),
            "next",
            live_text=lambda: "Next turn" if started() else "Start the fight",
            bare_key="N",
        ),
        Action(
            "previous",
            "Previous turn",
            _MENU,
            controller.previous_turn,
            20,
            ("F7",),
            "previous",
            started,
            bare_key="P",
        ),
        Action(
            "end_combat",
            "End combat",
            _MENU,
            running(turns.end_combat()),
            20,
            ("Ctrl+Shift+E",),
            enabled=started,
        ),
        Action(
            "repeat",
            "Repeat the last attack",
            _MENU,
            running(corrections.repeat_attack()),
            30,
            ("F4",),
            bare_key="R",
        ),
        Action(
            "reroll",
            "Reroll the last attack",
            _MENU,
            running(corrections.reroll_attack()),
            30,
            ("Shift+F4",),
        ),
        Action(
            "grab",
            "Grab with this attack",
            _TURN,
            toggle_grab,
            30,
            ("Ctrl+G",),
            bare_key="G",
        ),
        Action("adjust", "Damage type, buff and modifier", _TURN, adjust, 30, bare_key="M"),
        Action(
            "next_attack", "Next attack", _TURN, lambda: composer().step(1, 0), 30, bare_key="Right"
        ),
        Action(
            "previous_attack",
            "Previous attack",
            _TURN,
            lambda: composer().step(-1, 0),
            30,
            bare_key="Left",
        ),
        Action(
            "next_target", "Next target", _TURN, lambda: composer().step(0, 1), 30, bare_key="Down"
        ),
        Action(
            "previous_target",
            "Previous target",
            _TURN,
            lambda: composer().step(0, -1),
            30,
            bare_key="Up",
        ),
        Action(
            "chart",
            "Chart of the damage",
            _TURN,
            lambda: composer().forecast.show_chart(),
            30,
            bare_key="C",
        ),
        Action("act_as", "Act as the selected combatant", _TURN, act_as_selected, 31, bare_key="O"),
        Action("delay", "Delay", _TURN, running(turns.delay()), 31, enabled=started, bare_key="W"),
        Action("ready", "Ready an action", _TURN, running(turns.ready()), 31, enabled=started),
        Action(
            "act_now",
            "Take the delayed turn or readied action",
            _TURN,
            act_now,
            31,
            enabled=started,
        ),
        Action(
            "posture",
            "Defensive posture: +1 for the attack action",
            _TURN,
            partial(posture, "A"),
            32,
            enabled=has_reactions,
        ),
        Action(
            "full_posture",
            "Defensive posture: +2 for attack and move",
            _TURN,
            partial(posture, "MA"),
            32,
            enabled=has_reactions,
        ),
        Action("details", "Name and notes…", _MENU, edit_details, 50),
        *dice_mode_actions(shell),
        Action("focus_die", "Go to the die field", "View/Go to", composer, 20, ("F5",)),
    )
