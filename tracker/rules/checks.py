"""A d20 and what is added to it, rolled twice with advantage or disadvantage."""

from typing import Literal

from tracker.dice.notation import D20, Dice
from tracker.dice.source import STATED, DiceSource, Purpose, Request, Roll
from tracker.model.encounter import Encounter
from tracker.model.events import AttackChoice, Check, Rolled, Term, Terms, Who, total, who
from tracker.model.stats import STAT_NAMES, stat_key
from tracker.rules.defence import save_terms
from tracker.rules.profile import Profile
from tracker.rules.sheet import assembled

Luck = int
"""1 for advantage, −1 for disadvantage, 0 for neither or both."""
_NOT_THE_PLAYERS = ("modifier", "deflection", "chemical_defence")
"""What is still added to a total that a player states."""


def stats_in_play(encounter: Encounter, *, saves: bool) -> list[str]:
    """The nine, then the sheets' own; with `saves`, also those that only a save bonus names."""
    sheets = (assembled(each.creature) for each in encounter.combatants)
    own = (name for s in sheets for name in (*s.other_stats, *(s.saves if saves else ())))
    return list(dict.fromkeys((*STAT_NAMES, *map(stat_key, own))))


def attack_luck(actor: Profile, target: Profile, choice: AttackChoice) -> Luck:
    better = choice.advantage or actor.changes("advantage") or target.changes("exposed")
    worse = choice.disadvantage or actor.changes("disadvantage") or target.changes("elusive")
    return bool(better) - bool(worse)


def check_luck(roller: Profile, advantage: bool = False, disadvantage: bool = False) -> Luck:
    better = advantage or roller.changes("check_advantage")
    return bool(better) - bool(disadvantage or roller.changes("check_disadvantage"))


def roll_for(roller: Who, dice: Dice, purpose: Purpose, source: DiceSource) -> Roll:
    return source.roll(Request(dice, purpose, roller.name, roller.side))


def roll_check(
    roller: Who, terms: Terms, purpose: Purpose, source: DiceSource, luck: Luck = 0
) -> Check:
    if terms and terms[0].key == "stated_total":  # An old one, which is being corrected.
        return Check(total(terms), terms)
    d20, other = roll_for(roller, D20, purpose, source), None
    if luck and d20.dice != STATED:
        other = roll_for(roller, D20, purpose, source)
    if (last := other or d20).dice == STATED:
        added = (each for each in terms if each.key in _NOT_THE_PLAYERS)
        terms = (Term("stated_total", last.total), *added)
        return Check(total(terms), terms)
    if other and (other.total - d20.total) * luck > 0:
        d20, other = other, d20
    return Check(
        d20.total + total(terms), terms, d20, None if other == d20 and d20.typed else other
    )


def roll_against(
    roller: Profile,
    kind: Literal["check", "save"],
    stat: str,
    needed: int | None,
    source: DiceSource,
    luck: Luck,
    modifier: int = 0,
) -> Rolled:
    actor = who(roller.combatant)
    terms = tuple(save_terms(roller, stat) if kind == "save" else roller.stat(stat))
    terms += (Term("modifier", modifier),) if modifier else ()
    check = roll_check(actor, terms, kind, source, luck)
    return Rolled(
        kind, check.total, actor, check.d20, check.terms, stat_key(stat), needed, check.dropped
    )
