"""The Abilities page."""

from collections.abc import Callable
from functools import partial

from msgspec.structs import replace

from tracker.model.ability import Ability, Cost, DamageStep, PassiveStep, Summons
from tracker.model.creature import MAX_ABILITIES, Counter, Creature
from tracker.model.effect import Effect, Save
from tracker.text.labels import REACHES
from tracker.text.sheet_lines import action_line
from tracker.ui.editor.block import Block
from tracker.ui.editor.cards import Cards, CardText
from tracker.ui.editor.editing import read
from tracker.ui.editor.effect_form import (
    duration_fields,
    extra_damage_fields,
    modifier_fields,
    save_fields,
)
from tracker.ui.editor.places import (
    ABILITY,
    COST,
    EFFECT,
    PASSIVE_STEP,
    SAVE,
    SHEET,
    STEP,
    SUMMONS,
    path_of,
)
from tracker.ui.editor.rows import Rows
from tracker.ui.editor.scene import Scene
from tracker.ui.editor.specs import (
    Spec,
    check,
    choice,
    damage_type,
    dice,
    name_among,
    notes,
    number,
    stat_name,
    switch,
    text,
)
from tracker.ui.widgets.fields import check_box

_MODES = {"active": "Active", "passive": "Passive", "both": "Both"}
_ACTIONS = {"A": "Attack (A)", "M": "Move (M)", "MA": "Both (MA)", "F": "Free (F)"}
_TESTS = {"none": "None"} | REACHES
_ON_SUCCESS = {"half": "Half damage", "none": "No damage"}
_RECIPIENTS = {"targets": "Its targets", "user": "Its user"}


def fill(page: Block, scene: Scene) -> None:
    def summarise(ability: Ability) -> CardText:
        line = action_line(scene.profile(page.value), ability)
        return line, f"{line}\n{ability.description}".strip(), ""

    Cards(
        page,
        SHEET.abilities,
        "Abilities",
        {"Ability": Ability("Ability")},
        partial(_form, scene),
        summarise,
    )
    page.note(_advice)


def _advice(creature: Creature) -> str:
    if creature.abilities:
        return (
            ""
            if creature.player or creature.defence.kind == "fixed"
            else f"{len(creature.abilities)} of {MAX_ABILITIES}"
        )
    return (
        "An ability can deal damage, heal, apply an effect, change the creature's own numbers, "
        "or be only a description whose uses are counted."
    )


def _form(scene: Scene, form: Block) -> None:
    form.line(
        text("Ability name", ABILITY.name),
        choice("Kind", ABILITY.mode, _MODES),
        choice("Action", ABILITY.action, _ACTIONS).only_if(
            lambda each: (
                _is_active(each)
                and ("actions" in scene.encounter.rules.shows or each.action != "A")
            )
        ),
    )
    form.line(notes("Description", ABILITY.description, lines=2))
    form.section(_is_active, partial(_active_fields, scene))
    form.section(lambda ability: ability.mode != "active", _passive_fields)


def _is_active(ability: Ability) -> bool:
    return ability.mode != "passive"


def _active_fields(scene: Scene, form: Block) -> None:
    form.line(
        number("Uses per combat", ABILITY.uses, "no limit"),
        number("Cooldown", ABILITY.cooldown).explained(
            "Rounds that must pass before the next use."
        ),
        choice("Test", ABILITY.test, _TESTS)
        .explained("With none, it succeeds and rolls no injury.")
        .only_if(lambda ability: not (ability.save or ability.adds_to)),
        text("Range", ABILITY.range, "e.g. 10 m", 9),
    )
    form.line(
        dice("Damage", ABILITY.damage, "none"),
        damage_type(ABILITY.damage_type),
        dice("Healing", ABILITY.healing, "none"),
        choice("Heals", ABILITY.heals, _RECIPIENTS).only_if(lambda ability: ability.healing),
    )

    def next_step() -> DamageStep:
        ability = form.value
        last = (ability.damage_steps or (DamageStep(1, ability.damage or "1d6"),))[-1]
        return DamageStep(min(last.level + 2, 10), last.damage)

    step = (number("From level", STEP.level, width=10), dice("Deals", STEP.damage, required=True))
    Rows(form, ABILITY.damage_steps, "damage step", next_step, step)
    form.line(
        switch("Applies an effect", ABILITY.effect, lambda: Effect(form.value.name)),
        choice("Effect goes on", ABILITY.effect_on, _RECIPIENTS)
        .uncaptioned()
        .only_if(lambda ability: ability.effect),
    )
    form.section(lambda ability: ability.effect, _effect_fields, *path_of(ABILITY.effect))
    _rarer_fields(scene, form)


def _rarer_fields(scene: Scene, form: Block) -> None:
    """Each shows on an ability that has it, and all of them on request."""
    more = check_box("Area, save, summons, recharge and more")
    more.clicked.connect(form.refresh)
    form.add(more)

    def if_used(*specs: Spec) -> list[Spec]:
        def shows(spec: Spec) -> Callable[[Ability], object]:
            return lambda ability: more.isChecked() or read(ability, spec.path)

        return [spec.only_if(shows(spec)) for spec in specs]

    form.line(
        *if_used(
            number("Targets in its area", ABILITY.area).explained(
                "How many it usually catches; 0 if it is no area."
            ),
            number("Recharges on", ABILITY.recharge).explained(
                "It is back when a d6 reaches this; 0 for never spent."
            ),
            stat_name("Tests with", ABILITY.test_stat, "the usual"),
            text("Adds its dice to", ABILITY.adds_to, "no attack", 12),
        )
    )
    form.line(
        *if_used(
            switch("Targets save", ABILITY.save, lambda: Save("dexterity", 12)),
            switch(
                "Has a cost",
                ABILITY.cost,
                lambda: Cost([*form.editing.value.counters, Counter("Mana")][0].name),
            ),
            switch("Summons", ABILITY.summons, lambda: Summons("Reinforcements")),
            check("After another's turn", ABILITY.after_turn),
        )
    )
    saved = choice("On a save", SAVE.on_success, _ON_SUCCESS)
    form.section(
        lambda each: each.save, lambda inner: save_fields(inner, saved), *path_of(ABILITY.save)
    )
    cost = text("From the counter", COST.counter), number("Costs", COST.amount)
    form.section(lambda each: each.cost, lambda inner: inner.line(*cost), *path_of(ABILITY.cost))

    def summons(inner: Block) -> None:
        whom = name_among("Library creature, or wave", SUMMONS.wave, lambda _: scene.summonable())
        inner.line(whom, number("How many", SUMMONS.count))

    form.section(lambda each: each.summons, summons, *path_of(ABILITY.summons))
    form.section(lambda each: more.isChecked() or each.extra_damage, extra_damage_fields)


def _effect_fields(form: Block) -> None:
    form.line(text("Effect name", EFFECT.name), text("Reminder", EFFECT.description, "optional"))
    duration_fields(form)
    modifier_fields(form)


def _passive_fields(form: Block) -> None:
    form.line(
        switch(
            "Always changes the creature's own numbers",
            ABILITY.passive,
            lambda: Effect(form.value.name),
        )
    )
    form.section(lambda ability: ability.passive, _passive_effect_fields, *path_of(ABILITY.passive))
    form.section(lambda ability: ability.passive, _passive_steps)


def _passive_steps(form: Block) -> None:
    def next_step() -> PassiveStep:
        ability = form.value
        last = (ability.passive_steps or (PassiveStep(1, ability.passive.modifiers),))[-1]
        return replace(last, level=min(last.level + 2, 10))

    level = number("From level", PASSIVE_STEP.level, width=10)
    Rows(form, ABILITY.passive_steps, "step by level", next_step, (level,), below=modifier_fields)


def _passive_effect_fields(form: Block) -> None:
    form.line(text("Called in sums", EFFECT.name))
    modifier_fields(form)
