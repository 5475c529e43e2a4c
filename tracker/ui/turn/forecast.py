"""The odds of what the Turn panel is set to do."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from tracker.analysis.odds import Odds, at_the_roll, attack_odds, escape_chance, hp_to_down
from tracker.errors import TrackerError
from tracker.model.ability import Ability
from tracker.model.encounter import Encounter
from tracker.model.events import Choice, total
from tracker.rules.plan import plan_attack
from tracker.rules.profile import profile_of
from tracker.text.labels import defence_words
from tracker.text.sums import number, percent, signed, written_sum
from tracker.ui.balance.damage_chart import DamageChart
from tracker.ui.turn.aim import Aim
from tracker.ui.widgets.buttons import tool_button
from tracker.ui.widgets.layouts import MARGIN, column, frame, row
from tracker.ui.widgets.text import Role, SteadyLabel, label, set_role, shortened, tooltip

_LONGEST_REMARK = 300


class Forecast(QWidget):
    def __init__(self, *tools: QWidget) -> None:
        super().__init__()
        self.odds: Odds | None = None
        self._to_down = 0
        self.line = SteadyLabel()
        self.line.setAccessibleName("Odds")
        self.chart_button = tool_button("Chart of the damage", "chart", self.show_chart)
        self.remark = label(wrap=True)
        self.remark.setAccessibleName("What Enter will do")
        figures = row((self.line, 1), (self.remark, 1), self.chart_button, *tools, gap=2)
        self.ability = label("", "caption", wrap=True)
        self.setLayout(column(figures, self.ability, gap=0))

    def say(self, text: str, role: Role = "muted") -> None:
        """Words in place of the odds. They wrap, since none of them can be spared."""
        self.remark.setText(shortened(text, _LONGEST_REMARK))
        set_role(self.remark, role)
        self._switch(None)

    def _switch(self, odds: Odds | None, about: str = "") -> None:
        self.odds = odds
        self.line.setVisible(odds is not None)
        self.chart_button.setVisible(odds is not None)
        self.remark.setVisible(odds is None)
        self.ability.setText(shortened(about, _LONGEST_REMARK))
        self.ability.setVisible(bool(about))

    def foresee(self, encounter: Encounter, aim: Aim, choice: Choice) -> None:
        actor, option, means = aim.actor, aim.option, aim.option.means
        if option.unusable:
            self.say(option.unusable, "warning")
        elif actor and option.escape_from is not None:
            chance = escape_chance(actor, profile_of(encounter, option.escape_from))
            self.say(f"{percent(chance)} to escape: {option.explanation}", "")
        elif actor is None or means is None:
            self.say(option.explanation)
        elif isinstance(means, Ability) and not option.deed.strikes:
            self.say(means.description or "No roll is needed.")
        elif not aim.targets:
            self.say("There is nobody to attack yet.")
        else:
            try:
                odds = self._show_odds(encounter, actor.combatant.id, aim.targets, choice)
                about = option.explanation if isinstance(means, Ability) else ""
                self._switch(odds, about.replace("\n", " · "))
            except TrackerError as error:
                self.say(str(error), "warning")

    def _show_odds(
        self, encounter: Encounter, actor: int, targets: tuple[int, ...], choice: Choice
    ) -> Odds:
        if actor in targets:
            raise TrackerError("It cannot attack itself. Choose another target.")
        by, target = at_the_roll(encounter, actor, targets[0], choice)
        plan = plan_attack(by, target, choice)
        odds, self._to_down = attack_odds(by, target, choice), hp_to_down(target)
        parts = [
            f"{percent(odds.hit)} to hit",
            f"{odds.mean_damage:.1f} avg",
            f"{percent(odds.down)} down",
        ]
        detail = [
            f"Per attempt on {target.name}: chance to hit, average damage, chance to put it down."
        ]
        if plan.tested:
            to_beat = total(plan.defence_terms)
            against = number(to_beat) if choice.reaction == "none" else f"d20{signed(to_beat)}"
            bonus = f"{signed(total(plan.terms))} {plan.damage_type}".rstrip()
            parts.append(f"{bonus} vs {defence_words(plan.against)} {against}")
            detail += [
                f"Bonus {written_sum(plan.terms)}",
                f"To beat {written_sum(plan.defence_terms)}",
            ]
        first = "First target: " if len(targets) > 1 else ""
        self.line.setText(first + " · ".join(parts))
        self.line.setToolTip(tooltip("\n".join(detail)))
        return odds

    def show_chart(self) -> None:

        if self.odds is None:
            raise TrackerError("There are no odds to chart for this.")
        chart = DamageChart()
        chart.show_odds(self.odds, self._to_down)
        popup = frame(column(chart, margin=MARGIN))
        popup.setParent(self, Qt.WindowType.Popup)
        popup.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        set_role(popup, "popup")
        popup.resize(max(self.width(), 360), 190)
        popup.move(self.mapToGlobal(self.rect().bottomLeft()))
        popup.show()
