"""The one form for an effect, whether it is an ability's, a condition or a built-in status."""

from msgspec.structs import replace

from tracker.model.attack import ExtraDamage
from tracker.model.effect import Save
from tracker.model.modifiers import KINDS, Modifier, Target
from tracker.model.ruleset import Ruleset
from tracker.text.labels import DURATIONS
from tracker.text.sums import capitalised
from tracker.ui.editor.block import Block
from tracker.ui.editor.places import ABILITY, EFFECT, EXTRA, MODIFIER, SAVE, path_of
from tracker.ui.editor.rows import Rows
from tracker.ui.editor.specs import (
    Spec,
    check,
    choice,
    damage_type,
    dice,
    number,
    stat_name,
    switch,
)

_WHOSE = {"bearer": "Whoever has the effect", "user": "Whoever applied it"}


def _retargeted(rules: Ruleset, old: Modifier, to: Target) -> Modifier:
    takes = KINDS[to].takes
    return Modifier(
        to,
        old.by if takes("by") else 0,
        (old.of or next(iter(rules.types.names), "")) if takes("of") else "",
        (old.dice or "1d4") if takes("dice") else "",
    )


def modifier_fields(form: Block) -> None:
    """A line for each thing that it changes, with the fields that its kind takes."""
    targets = {to: capitalised(kind.words) for to, kind in KINDS.items()}
    specs = (
        replace(
            choice("What it changes", MODIFIER.to, targets),
            pick=lambda old, to: _retargeted(form.editing.rules(), old, to),
        ),
        damage_type(MODIFIER.of).only_if(lambda each: KINDS[each.to].takes("of")),
        number("By", MODIFIER.by).only_if(lambda each: KINDS[each.to].takes("by")),
        dice("Dice", MODIFIER.dice, required=True).only_if(
            lambda each: KINDS[each.to].takes("dice")
        ),
    )
    lines = [each.uncaptioned() for each in specs]
    Rows(form, EFFECT.modifiers, "modifier", lambda: Modifier("attack", 1), lines)


def duration_fields(form: Block) -> None:
    form.line(
        choice("Lasts", EFFECT.duration, DURATIONS).explained(
            "“A next turn” lets the turn in progress pass; otherwise it is the same as “a turn”."
        ),
        number("Rounds", EFFECT.rounds).only_if(lambda effect: effect.duration == "rounds"),
        choice("Whose turn", EFFECT.turn_of, _WHOSE).only_if(
            lambda effect: "turn" in effect.duration
        ),
    )

    form.line(
        switch("A save ends it", EFFECT.ends_on_save, lambda: Save("constitution", 12)),
        check("Kept up", EFFECT.kept_up).explained("It ends when whoever applied it goes down."),
    )
    form.section(lambda effect: effect.ends_on_save, save_fields, *path_of(EFFECT.ends_on_save))


def save_fields(form: Block, *more: Spec) -> None:
    form.line(stat_name("Saves with", SAVE.stat), number("DC", SAVE.dc), *more)


def extra_damage_fields(form: Block) -> None:
    specs = (dice("Extra damage", EXTRA.damage, required=True), damage_type(EXTRA.damage_type))
    Rows(form, ABILITY.extra_damage, "extra damage", lambda: ExtraDamage("1d6"), specs)
