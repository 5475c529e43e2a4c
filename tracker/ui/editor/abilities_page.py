"""The Abilities page."""

from functools import partial

from tracker.model.ability import Ability, DamageStep
from tracker.model.creature import MAX_ABILITIES, Creature
from tracker.model.effect import Effect
from tracker.text.labels import REACHES
from tracker.text.sheet_lines import means_line
from tracker.ui.editor.block import Block
from tracker.ui.editor.cards import Cards, CardText
from tracker.ui.editor.effect_form import duration_fields, modifier_fields
from tracker.ui.editor.inputs import CheckInput
from tracker.ui.editor.places import ABILITY, EFFECT, SHEET, STEP, path_of
from tracker.ui.editor.rows import Rows
from tracker.ui.editor.scene import Scene
from tracker.ui.editor.specs import Spec, choice, damage_type, dice, notes, number, text

_MODES = {"active": "Active", "passive": "Passive", "both": "Both"}
_ACTIONS = {"A": "Attack (A)", "M": "Move (M)", "MA": "Both (MA)", "F": "Free (F)"}
_TESTS = {"none": "None"} | REACHES
_RECIPIENTS = {"targets": "Its targets", "user": "Its user"}


def fill(page: Block, scene: Scene) -> None:
    def summarise(ability: Ability) -> CardText:
        line = means_line(scene.profile(page.value), ability)
        return line, f"{line}\n{ability.description}".strip(), ""

    Cards(page, SHEET.abilities, "Abilities", {"Ability": Ability("Ability")}, _form, summarise)
    page.note(_advice)


def _advice(creature: Creature) -> str:
    if creature.abilities:
        return "" if creature.player else f"{len(creature.abilities)} of {MAX_ABILITIES}"
    return (
        "An ability can deal damage, heal, apply an effect, change the creature's own numbers, "
        "or be only a description whose uses are counted."
    )


def _form(form: Block) -> None:
    form.line(
        text("Ability name", ABILITY.name),
        choice("Kind", ABILITY.mode, _MODES),
        choice("Action", ABILITY.action, _ACTIONS).only_if(_is_active),
    )
    form.line(notes("Description", ABILITY.description, lines=2))
    form.section(_is_active, _active_fields)
    form.section(lambda ability: ability.mode != "active", _passive_fields)


def _is_active(ability: Ability) -> bool:
    return ability.mode != "passive"


def _active_fields(form: Block) -> None:
    form.line(
        number("Uses per combat", ABILITY.uses, "no limit"),
        number("Cooldown", ABILITY.cooldown).explained(
            "Rounds that must pass before the next use."
        ),
        choice("Test", ABILITY.test, _TESTS).explained(
            "With none, it succeeds and rolls no injury."
        ),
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
        _switch(form, "Applies an effect", ABILITY.effect),
        choice("Effect goes on", ABILITY.effect_on, _RECIPIENTS)
        .uncaptioned()
        .only_if(lambda ability: ability.effect),
    )
    form.section(lambda ability: ability.effect, _effect_fields, *path_of(ABILITY.effect))


def _effect_fields(form: Block) -> None:
    form.line(text("Effect name", EFFECT.name), text("Reminder", EFFECT.description, "optional"))
    duration_fields(form)
    modifier_fields(form)


def _passive_fields(form: Block) -> None:
    form.line(_switch(form, "Always changes the creature's own numbers", ABILITY.passive))
    form.section(lambda ability: ability.passive, _passive_effect_fields, *path_of(ABILITY.passive))


def _passive_effect_fields(form: Block) -> None:
    form.line(text("Called in sums", EFFECT.name))
    modifier_fields(form)


def _switch(form: Block, name: str, place: Effect | None) -> Spec:
    """A new effect takes the name that the ability has by then."""
    return Spec(
        "", path_of(place), partial(CheckInput, name, lambda: Effect(form.value.name), None), 0
    )
