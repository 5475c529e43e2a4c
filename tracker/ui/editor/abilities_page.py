"""The Abilities page."""

from functools import partial

from tracker.model.ability import Ability, DamageStep
from tracker.model.creature import MAX_ABILITIES, Creature
from tracker.model.effect import Effect
from tracker.text.labels import REACHES
from tracker.text.sheet_lines import ability_line
from tracker.ui.editor.block import Block
from tracker.ui.editor.cards import Cards, CardText
from tracker.ui.editor.effect_form import duration_fields, modifier_fields
from tracker.ui.editor.inputs import CheckInput
from tracker.ui.editor.rows import Rows
from tracker.ui.editor.scene import Scene
from tracker.ui.editor.specs import Spec, choice, damage_type, dice, notes, number, text

_MODES = {"active": "Active", "passive": "Passive", "both": "Both"}
_ACTIONS = {"A": "Attack (A)", "M": "Move (M)", "MA": "Both (MA)", "F": "Free (F)"}
_TESTS = {"none": "None"} | REACHES
_RECIPIENTS = {"targets": "Its targets", "user": "Its user"}


def fill(page: Block, scene: Scene) -> None:
    def summarise(ability: Ability) -> CardText:
        line = ability_line(scene.profile(page.value), ability)
        return line, f"{line}\n{ability.description}".strip(), ""

    Cards(page, "abilities", "Abilities", {"Ability": Ability("Ability")}, _form, summarise)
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
        text("Ability name", "name"),
        choice("Kind", "mode", _MODES),
        choice("Action", "action", _ACTIONS).only_if(_is_active),
    )
    form.line(notes("Description", "description", lines=2))
    form.section(_is_active, _active_fields)
    form.section(lambda ability: ability.mode != "active", _passive_fields)


def _is_active(ability: Ability) -> bool:
    return ability.mode != "passive"


def _active_fields(form: Block) -> None:
    form.line(
        number("Uses per combat", "uses", "no limit"),
        number("Cooldown", "cooldown").explained("Rounds that must pass before the next use."),
        choice("Test", "test", _TESTS).explained("With none, it succeeds and rolls no injury."),
        text("Range", "range", "e.g. 10 m", 9),
    )
    form.line(
        dice("Damage", "damage", "none"),
        damage_type(),
        dice("Healing", "healing", "none"),
        choice("Heals", "heals", _RECIPIENTS).only_if(lambda ability: ability.healing),
    )

    def next_step() -> DamageStep:
        ability = form.value
        last = (ability.damage_steps or (DamageStep(1, ability.damage or "1d6"),))[-1]
        return DamageStep(min(last.level + 2, 10), last.damage)

    step = (number("From level", "level", width=10), dice("Deals", "damage", required=True))
    Rows(form, "damage_steps", "damage step", next_step, step)
    form.line(
        _switch(form, "Applies an effect", "effect"),
        choice("Effect goes on", "effect_on", _RECIPIENTS)
        .uncaptioned()
        .only_if(lambda ability: ability.effect),
    )
    form.section(lambda ability: ability.effect, _effect_fields, "effect")


def _effect_fields(form: Block) -> None:
    form.line(text("Effect name", "name"), text("Reminder", "description", "optional"))
    duration_fields(form)
    modifier_fields(form)


def _passive_fields(form: Block) -> None:
    form.line(_switch(form, "Always changes the creature's own numbers", "passive"))
    form.section(lambda ability: ability.passive, _passive_effect_fields, "passive")


def _passive_effect_fields(form: Block) -> None:
    form.line(text("Called in sums", "name"))
    modifier_fields(form)


def _switch(form: Block, name: str, field: str) -> Spec:
    """A new effect takes the name that the ability has by then."""
    return Spec("", (field,), partial(CheckInput, name, lambda: Effect(form.value.name), None), 0)
