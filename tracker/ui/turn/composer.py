"""Choose an attack and a target, type the die, press Enter."""

from functools import partial

from msgspec.structs import replace
from PySide6.QtCore import Qt
from PySide6.QtGui import QHideEvent, QShowEvent
from PySide6.QtWidgets import QWidget

from tracker.commands import combat
from tracker.dice.notation import parse_face
from tracker.document import Step
from tracker.errors import TrackerError
from tracker.model.events import Choice, Reaction
from tracker.notation.rolls import read_rolls
from tracker.rules.aiming import default_attack
from tracker.rules.offence import GRAB_PENALTY, can_grab, reach_of
from tracker.rules.strike import DamageNeeded
from tracker.text.sums import dice_name, signed
from tracker.ui.shell.window import Shell
from tracker.ui.turn import die_field
from tracker.ui.turn.adjustments import Adjustments
from tracker.ui.turn.aim import Aim, first_actor
from tracker.ui.turn.dice_modes import DICE_MENU
from tracker.ui.turn.forecast import Forecast
from tracker.ui.turn.header import Header
from tracker.ui.turn.option_bar import OptionBar
from tracker.ui.turn.options import Option
from tracker.ui.widgets.buttons import button, menu_button, tool_button
from tracker.ui.widgets.fields import ChoiceField, check_box
from tracker.ui.widgets.layouts import column, row
from tracker.ui.widgets.text import label, shortened, tooltip

_NAME_LENGTH = 26
_REACTIONS: dict[Reaction, str] = {"none": "Stands", "dodge": "Dodges", "parry": "Parries"}


class Composer(QWidget):
    def __init__(self, shell: Shell) -> None:
        super().__init__()
        self._controller = shell.controller
        self.aim = Aim()
        self._awaiting_damage: Choice | None = None
        """A stated total that hit."""
        self.header = Header(shell)
        self.options = OptionBar()
        self.target = ChoiceField[tuple[int, ...]]("Target")
        self.target.setMinimumContentsLength(6)
        self.as_grab = check_box("Grab")
        self.as_grab.setToolTip(
            tooltip(f"{signed(GRAB_PENALTY)} to hit; a hit pins the target (G)")
        )
        self.reaction = ChoiceField[Reaction]("The target's reaction", _REACTIONS)
        self.reaction.setMinimumContentsLength(5)
        self.die_name = label("d20", "muted")
        self.die = die_field.DieField(shell.table)
        self.die.setMinimumWidth(64)
        self.go = button("Attack", self.enter, look="primary")
        self.more = tool_button("Damage type, buff and modifier (M)", "rules", text="More")
        self.more.setCheckable(True)
        self.adjustments = Adjustments()
        self.adjustments.hide()
        modes = menu_button(
            "Who types their dice", "dice", partial(shell.table.fill, path=DICE_MENU)
        )
        self.forecast = Forecast(modes, self.more)
        aiming = row(
            label("on", "muted"),
            (self.target, 5),
            self.reaction,
            self.as_grab,
            self.die_name,
            (self.die, 2),
            self.go,
        )
        self.setLayout(column(self.header, self.options, aiming, self.forecast, self.adjustments))
        self.setFocusProxy(self.die)
        for widget in (self.as_grab, self.go, self.more):
            widget.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self._connect()
        self._follow(None)

    def _connect(self) -> None:
        self._controller.changed.connect(self._follow)
        self._controller.selected.connect(self._aim_at_selection)
        self._controller.prompt_changed.connect(self._prompted)
        self.header.actor_picked.connect(self.act_as)
        self.options.picked.connect(self.pick)
        self.target.activated.connect(self._aim_at_choice)
        self.reaction.activated.connect(self._show_and_focus)
        self.as_grab.clicked.connect(self._show_and_focus)
        self.more.toggled.connect(self._toggle_adjustments)
        self.adjustments.changed.connect(self._show)
        self.adjustments.modifier.lineEdit().returnPressed.connect(self.setFocus)
        self.die.returnPressed.connect(self.enter)
        self.die.cancelled.connect(self._cancel)

    def act_as(self, id: int) -> None:
        self.aim.begin(self._controller.encounter, self._controller.document.log, id)
        self._reset_one_offs()
        self._show_and_focus()

    def pick(self, option: Option) -> None:
        self.aim.pick(option, self._controller.encounter, self._controller.document.log)
        self._show_and_focus()

    def step(self, options: int, targets: int) -> None:
        """Move to a neighbouring attack or target, wrapping round."""
        aim = self.aim
        if aim.actor is None:
            return
        if options:
            at = [each.key for each in aim.options].index(aim.option.key)
            self.pick(aim.options[(at + options) % len(aim.options)])
        if targets and (neighbour := aim.neighbour(self._controller.encounter, targets)):
            self._controller.select([neighbour])

    def enter(self) -> None:
        """Whatever is refused stays in the field, to be corrected."""
        text = self.die.text().strip()
        try:
            if self._controller.prompt:
                self._controller.answer(parse_face(text) if text else None)
            else:
                self._act(text)
        except TrackerError as error:
            self._controller.report(error)
            prompt = self._controller.prompt
            still_asked = f" {die_field.question(prompt.request)}" if prompt else ""
            self.forecast.say(f"{error}{still_asked}", "danger")
            self.die.selectAll()
        else:
            self.die.clear()
        self.die.setFocus()

    def _choice(self) -> Choice:
        choice = self.adjustments.applied_to(self.aim.option.choice)
        reaction = "none" if self.reaction.isHidden() else self.reaction.value()
        return replace(choice, grab=self.as_grab.isChecked(), reaction=reaction)

    def _act(self, text: str) -> None:
        actor, option = self.aim.actor, self.aim.option
        if actor is None:
            raise TrackerError("Add a combatant first.")
        if stated := self._awaiting_damage:
            total = f"={stated.stated_total}{'!' * stated.stated_natural_20}"
            typed = read_rolls(f"{total} {text or '?'}", stated)
            if typed.choice.stated_damage is None and not typed.choice.roll_damage:
                raise TrackerError("Type the damage, like 7 slicing.")
        else:
            typed = read_rolls(f"={text.lstrip('=')}" if option.is_stated else text, self._choice())
        choice = typed.choice
        if choice.stated_total is None and option.first_die == "d20":
            typed.dice = typed.dice or [None]  # An empty field has it rolled, and never asks.
        if option.escape_from is not None:
            self._controller.run_or_raise(
                combat.escape(actor.combatant.id, option.escape_from), typed.hand
            )
            return
        if option.means and typed.reach not in (None, reach_of(option.means)):
            means = default_attack(actor, None, choice, typed.reach)
            choice = replace(choice, attack=means.name if means else "", ability=False)
        try:
            command = combat.attack(actor.combatant.id, self.aim.aimed_at, choice)
            self._controller.run_or_raise(command, typed.hand, self._done)
        except DamageNeeded:
            self._awaiting_damage = choice
            self._show()

    def _done(self, step: Step) -> None:
        if self._choice() != self.aim.option.choice:
            self._reset_one_offs()
            self._show()

    def _cancel(self) -> None:
        active, actor = self._controller.encounter.active, self.aim.actor
        is_waiting = self._awaiting_damage or self._controller.prompt
        if not is_waiting and active and actor and actor.combatant.id != active:
            self.act_as(active)
        self._awaiting_damage = None
        self._controller.cancel_prompt()
        self._show()

    def _reset_one_offs(self) -> None:
        self.as_grab.setChecked(False)
        self.reaction.set_value("none")
        self.adjustments.reset()

    def _follow(self, step: Step | None) -> None:
        encounter, log = self._controller.encounter, self._controller.document.log
        if step is None:
            self.aim.begin(encounter, log, first_actor(encounter))
        if step is None or self.aim.catch_up(step, log):
            self._reset_one_offs()
        self._awaiting_damage = None
        self._show()

    def _aim_at_selection(self) -> None:
        self.aim.point_at(self._controller.selection, self._controller.encounter)
        self._awaiting_damage = None
        self._show()

    def _aim_at_choice(self) -> None:
        self.aim.targets = self.target.value()
        self._show_and_focus()

    def _toggle_adjustments(self, shown: bool) -> None:
        self.adjustments.setVisible(shown)
        if not shown:
            self.adjustments.reset()
        self._show()

    def _prompted(self) -> None:
        if self._controller.prompt:
            self.die.clear()
        self._show()

    def _show_and_focus(self) -> None:
        self._awaiting_damage = None
        self._controller.cancel_prompt()
        self._show()
        self.die.setFocus()

    def _mark_targets(self) -> None:
        self._controller.aim(self.aim.aimed_at if self.isVisible() else ())

    def showEvent(self, event: QShowEvent) -> None:
        self._mark_targets()

    def hideEvent(self, event: QHideEvent) -> None:
        self._mark_targets()

    def _show(self) -> None:
        encounter, aim = self._controller.encounter, self.aim
        self._mark_targets()
        actor, option = aim.actor, aim.option
        if actor:
            everyone = encounter.in_order()
            names = {each.id: shortened(each.name, _NAME_LENGTH) for each in everyone}
            self.header.show_actor(encounter, actor.combatant, list(names.items()))
            self.options.show_options(aim.options, option)
            targets: list[tuple[tuple[int, ...], str]] = [
                ((c.id,), names[c.id] + " (down)" * c.down) for c in everyone
            ]
            if len(aim.aimed_at) != 1:
                several = f"{len(aim.aimed_at)} selected" if aim.aimed_at else "No target"
                targets.append((aim.aimed_at, several))
            self.target.set_choices(targets)
            self.target.set_value(aim.aimed_at)
            self.target.setEnabled(option.takes_target)
            attacks = option.escape_from is None and option.is_hostile
            self.as_grab.setEnabled(attacks and (option.means is None or can_grab(option.means)))
            self.as_grab.setChecked(self.as_grab.isChecked() and self.as_grab.isEnabled())
            self.reaction.setVisible(encounter.rules.reactions and option.can_be_dodged)
            if not self.adjustments.isHidden():
                self.adjustments.offer(actor, option, self.as_grab.isChecked())
        self._show_what_enter_does()

    def _show_what_enter_does(self) -> None:
        option, prompt = self.aim.option, self._controller.prompt
        if prompt:
            die, blank, verb = dice_name(str(prompt.request.dice)), "roll", "Enter"
            self.forecast.say(die_field.question(prompt.request), "strong")
        elif self._awaiting_damage:
            die, blank, verb = "damage", "", "Enter"
            rolls = " Enter alone rolls it;" if option.means else ""
            self.forecast.say(
                f"That hits. Type the damage, like 7 slicing.{rolls} Esc cancels.", "strong"
            )
        else:
            die, blank = ("total", "") if option.is_stated else (option.first_die, "roll")
            verb = "Grab" if self.as_grab.isChecked() else option.verb
            self.forecast.foresee(self._controller.encounter, self.aim, self._choice())
        self.die_name.setText(die)
        self.die.setPlaceholderText(blank if die else "")
        self.go.setText(verb)
        self.go.setAccessibleName(verb)
