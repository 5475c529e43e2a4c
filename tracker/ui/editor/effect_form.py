"""The one form for an effect, whether it is an ability's, a condition or a built-in status."""

from collections.abc import Callable

from tracker.model.effect import Effect
from tracker.model.stats import STAT_NAMES
from tracker.text.labels import DURATIONS
from tracker.ui.editor.block import Block
from tracker.ui.editor.specs import check, choice, dice, names, number, ratings, stat
from tracker.ui.widgets.fields import check_box

_WHOSE = {"bearer": "Whoever has the effect", "user": "Whoever applied it"}


def stat_fields(form: Block, always: tuple[str, ...] = ()) -> None:
    """The stats that are not 0, and the others on request."""
    everything = check_box("Show all nine stats")
    everything.clicked.connect(form.refresh)

    def shows(name: str) -> Callable[[Effect], bool]:
        return lambda owner: (
            name in always or everything.isChecked() or getattr(owner.stats, name) != 0
        )

    form.add(everything)
    form.line(*(stat(n).only_if(shows(n)) for n in STAT_NAMES))


def modifier_fields(form: Block) -> None:
    form.line(
        number("To hit", "attack").explained("Added to every attack's total."),
        number("To damage", "damage").explained("Added to the damage of every hit."),
        number("Physical defence", "physical_defence"),
        number("Magical defence", "magical_defence"),
    )
    form.line(
        ratings("Added deflections", "deflections"), names("Added resistances", "resistances")
    )
    form.line(
        dice("Damage each round", "damage_each_round", "none"),
        dice("Healing each round", "healing_each_round", "none"),
        check("Takes no actions", "no_actions"),
    )
    stat_fields(form)


def duration_fields(form: Block) -> None:
    form.line(
        choice("Lasts", "duration", DURATIONS).explained(
            "“A next turn” lets the turn in progress pass; otherwise it is the same as “a turn”."
        ),
        number("Rounds", "rounds").only_if(lambda effect: effect.duration == "rounds"),
        choice("Whose turn", "turn_of", _WHOSE).only_if(lambda effect: "turn" in effect.duration),
    )
