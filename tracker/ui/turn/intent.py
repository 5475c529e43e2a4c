"""What Enter means, given the aim and what is typed in the die field."""

from collections.abc import Collection

from msgspec import Struct
from msgspec.structs import replace

from tracker.commands import checks, combat, health, volleys
from tracker.commands.draft import Command
from tracker.dice.source import NO_TYPED_DICE, Hand
from tracker.errors import TrackerError
from tracker.model.encounter import Encounter
from tracker.model.events import Choice
from tracker.notation.rolls import TypedRolls, read_damage, read_rolls
from tracker.rules.aiming import default_attack
from tracker.rules.offence import reach_of
from tracker.rules.sides import are_enemies
from tracker.rules.susceptibility import types_in_play
from tracker.ui.turn.aim import Aim


class Intent(Struct, frozen=True):
    command: Command
    hand: Hand = NO_TYPED_DICE
    choice: Choice = Choice()


def damage_to_several(encounter: Encounter, aim: Aim, text: str) -> tuple[str, str] | None:
    """The amount and type, if this is 9 ice with several targets."""
    if len(aim.aimed_at) < 2:
        return None
    amount, kind = read_damage(text, types_in_play(encounter))
    return (amount, kind) if kind and " " not in amount and amount[:1].isdecimal() else None


def with_damage(encounter: Encounter, aim: Aim, stated: Choice, text: str) -> Intent:
    """A stated total has hit, and this is its damage."""
    total = f"={stated.stated_total}{'!' * stated.stated_natural_20}"
    typed = read_rolls(f"{total} {text or '?'}", stated, encounter.rules)
    if typed.choice.stated_damage is None and not typed.choice.roll_damage:
        raise TrackerError("Type the damage, like 7 slicing.")
    return _attack(aim, typed)


def intent_of(
    encounter: Encounter,
    aim: Aim,
    choice: Choice,
    text: str,
    luck: int,
    halved: Collection[int],
    mob: tuple[int, ...],
    spread: bool,
) -> Intent:
    if aim.actor is None:
        raise TrackerError("Add a combatant first.")
    if dealt := damage_to_several(encounter, aim, text):
        return Intent(health.damage(aim.aimed_at, *dealt, halved))
    me, option, typed = aim.actor.combatant, aim.option, read_rolls(text, choice, encounter.rules)
    if mob:
        enemies = [c.id for c in encounter.in_order() if are_enemies(me, c) and not c.down]
        return Intent(
            volleys.mob_attack(mob, enemies if spread else aim.aimed_at, typed.choice), typed.d20s
        )
    if option.first_die in ("d20s", "saves"):
        return Intent(combat.attack(me.id, aim.aimed_at, typed.choice), typed.d20s)
    if typed.choice.stated_total is None and option.first_die == "d20":
        typed.dice = typed.dice or [None]  # An empty field has it rolled, and never asks.
        if len(typed.dice) == 1 and (luck or typed.choice.advantage != typed.choice.disadvantage):
            typed.dice *= 2  # One number is the die that was kept.
    if option.is_death_save:
        return Intent(checks.death_save(me.id), typed.hand)
    if option.escape_from is not None:
        return Intent(combat.escape(me.id, option.escape_from), typed.hand)
    return _attack(aim, typed)


def _attack(aim: Aim, typed: TypedRolls) -> Intent:
    actor, means, choice = aim.actor, aim.option.means, typed.choice
    assert actor
    if means and typed.reach not in (None, reach_of(means)):
        other = default_attack(actor, None, choice, typed.reach)
        choice = replace(choice, attack=other.name if other else "", ability=False)
    return Intent(combat.attack(actor.combatant.id, aim.aimed_at, choice), typed.hand, choice)
