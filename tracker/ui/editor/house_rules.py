"""The House rules dialog. Nothing changes until Apply, which is one undo step."""

from typing import get_args

from msgspec.structs import replace
from PySide6.QtWidgets import QTabWidget, QWidget

from tracker.commands.table import set_rules
from tracker.document import Step
from tracker.model.effect import Effect
from tracker.model.ruleset import PRESETS, USUAL_RULES, BuiltInStatus, Ruleset
from tracker.text.house_rules import HOUSE_RULES, HouseRule
from tracker.text.labels import PRESET_NAMES
from tracker.ui.editor.block import Block
from tracker.ui.editor.editing import Editing
from tracker.ui.editor.effect_form import modifier_fields
from tracker.ui.editor.form_dialog import FormDialog
from tracker.ui.editor.line import Line
from tracker.ui.editor.places import places
from tracker.ui.editor.specs import choice, number
from tracker.ui.shell.controller import Controller
from tracker.ui.widgets.buttons import button
from tracker.ui.widgets.fields import ChoiceField, check_box
from tracker.ui.widgets.layouts import MARGIN, STRETCH, column, row, scrolling
from tracker.ui.widgets.text import label

_STATUSES: tuple[BuiltInStatus, ...] = get_args(BuiltInStatus)
_ABOUT_STATUSES = (
    "Neither game gives grabbing, grabbed or wounded any modifiers. Those that you add here are "
    "your own, and count for as long as a combatant has the status."
)


def _plain(status: BuiltInStatus) -> Effect:
    return Effect(status.title())


class HouseRulesDialog(FormDialog):
    def __init__(self, parent: QWidget, controller: Controller) -> None:
        super().__init__(parent, "House rules")
        self._controller = controller
        self._pages: list[Block] = []
        self._rules = Editing(self, USUAL_RULES, lambda _: None, self._refresh)
        self._statuses: Editing[tuple[Effect, ...]] = Editing(
            self, (), lambda _: None, self._refresh
        )
        self._preset = ChoiceField("Preset", PRESET_NAMES)
        self._preset.activated.connect(self._use_preset)
        self._reset = button("Back to the preset", self._use_preset, look="link")
        self._remember = check_box("Start new encounters with this preset", True)
        tabs = QTabWidget()
        tabs.tabBar().setAccessibleName("Kinds of rule")
        for title, rules in HOUSE_RULES.items():
            tabs.addTab(self._scrolling(self._rules_page(rules)), title)
        tabs.addTab(self._scrolling(self._status_page()), "Statuses")
        about = "A preset sets the rules below, and the sheet that a new creature starts from."
        body = column(
            row(label("Preset", "strong"), (self._preset, 1), self._reset),
            label(about, "muted", wrap=True),
            (tabs, 1),
            self._remember,
        )
        self.lay_out(body, "Apply", self._apply)
        self.resize(680, 540)
        self._load()
        controller.changed.connect(self._changed)

    def _scrolling(self, page: Block) -> QWidget:
        page.box.addStretch(1)
        self._pages.append(page)
        return scrolling(page)

    def _rules_page(self, rules: tuple[HouseRule, ...]) -> Block:
        page = Block(self._rules, margin=MARGIN)
        page.box.setSpacing(2)
        for rule in rules:
            place = getattr(places(Ruleset), rule.option)
            spec = (
                choice(rule.title, place, rule.choices)
                if rule.choices
                else number(rule.title, place)
            )
            line = Line(self._rules, (), [replace(spec, caption="", grows=True)])
            line.setFixedWidth(28 * self.fontMetrics().horizontalAdvance("0"))
            page.add(row(label(rule.title, "strong"), STRETCH, line), line.refresh)
            page.add(label(rule.meaning, wrap=True))
            page.add(label(rule.origin, "caption", wrap=True))
            page.box.addSpacing(MARGIN)
        return page

    def _status_page(self) -> Block:
        page = Block(self._statuses, margin=MARGIN)
        page.add(label(_ABOUT_STATUSES, wrap=True))
        for index, status in enumerate(_STATUSES):
            page.box.addSpacing(MARGIN)
            page.add(label(status.title(), "heading"))
            page.section(lambda _: True, modifier_fields, index)
        return page

    def _load(self) -> None:
        rules = self._controller.encounter.rules
        self._rules.load(rules, same_subject=False)
        effects = tuple(rules.status_effects.get(each, _plain(each)) for each in _STATUSES)
        self._statuses.load(effects, same_subject=False)
        self._refresh()

    def _changed(self, step: Step | None) -> None:
        if step is None or step.before.rules != step.after.rules:
            self._load()

    def _use_preset(self) -> None:
        self._rules.load(PRESETS[self._preset.value()], same_subject=False)
        self._refresh()

    def _refresh(self) -> None:
        rules = self._rules.value
        self._preset.set_value(rules.preset)
        self._reset.setVisible(replace(rules, status_effects={}) != PRESETS[rules.preset])
        for page in self._pages:
            page.refresh()

    def _apply(self) -> None:
        self._rules.finish()
        self._statuses.finish()
        self.require_sound_fields()
        effects = zip(_STATUSES, self._statuses.value, strict=True)
        changed = {status: effect for status, effect in effects if effect != _plain(status)}
        rules = replace(self._rules.value, status_effects=changed)
        self._controller.apply(set_rules(rules))
        if self._remember.isChecked():
            self._controller.change_settings(ruleset=rules)
