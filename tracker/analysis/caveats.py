"""What a simulation leaves out, and who in it cannot hurt whom."""

from collections.abc import Iterator, Sequence
from math import inf

from msgspec import Struct

from tracker.analysis.simulation import Scenario
from tracker.analysis.simulator.candidates import Candidate
from tracker.analysis.simulator.fighter import Fighter
from tracker.analysis.simulator.forms import Form, Forms
from tracker.analysis.simulator.reserves import MOST_SUMMONINGS
from tracker.model.ability import Ability
from tracker.model.base import find_named, fold
from tracker.model.encounter import Encounter
from tracker.rules.pools import uses_left
from tracker.rules.profile import Profile
from tracker.rules.sheet import assembled
from tracker.rules.sides import are_enemies, belligerents, faction_of
from tracker.text.sums import in_a_row

ALWAYS_LEFT_OUT = (
    "Range, movement and morale: everyone reaches everyone, and fights to the end.",
    "Defensive posture, counterattacks, fumbled dodges, repairs and Treat.",
)


IN_SHORT = "range, movement, morale, posture, counterattacks and repairs"


class Caveats(Struct, frozen=True):
    warnings: tuple[str, ...] = ()
    not_modelled: tuple[str, ...] = ()

    @property
    def particular(self) -> list[str]:
        """What is left out of this fight, and not of every one."""
        return [each for each in self.not_modelled if each not in ALWAYS_LEFT_OUT]


def caveats_of(scenario: Scenario) -> Caveats:
    encounter = scenario.opening
    forms = Forms(encounter.rules)
    alike: dict[tuple[str, Form], list[Fighter]] = {}
    for each in encounter.combatants:
        fighter = Fighter(each, forms, encounter.grabs)
        alike.setdefault((fighter.faction, fighter.form), []).append(fighter)
    groups = [group for (side, _), group in alike.items() if side != "neutral"]
    left_out = (*_abilities(groups), *_circumstances(encounter), *ALWAYS_LEFT_OUT)
    return Caveats(tuple(_mismatches(groups)), tuple(dict.fromkeys(left_out)))


def caveats_job(scenario: Scenario) -> Iterator[Caveats]:
    yield caveats_of(scenario)


def _names(fighters: Sequence[Fighter], last: str = "and") -> str:
    return in_a_row([each.start.name for each in fighters], last)


def _as_it_starts(fighter: Fighter) -> Profile:
    return Profile(fighter.start, fighter.kind.forms.rules)


def _harmful_actions(fighter: Fighter) -> list[Candidate]:
    """Being stunned or on cooldown passes; being broken or used up does not."""
    lost = fighter.start.broken + fighter.start.crippled
    return [
        each
        for each in fighter.kind.actions
        if (
            uses_left(fighter.start, each.source) != 0
            if isinstance(each.source, Ability)
            else each.name not in lost
        )
        and (
            each.deals_damage or (each.applies and each.applies.effect.changes("damage_each_round"))
        )
        and each.aimed_at == "enemy"
    ]


def _mismatches(groups: Sequence[Sequence[Fighter]]) -> Iterator[str]:
    """Those who fail against the same targets share a sentence."""
    standing = [up for group in groups if (up := [each for each in group if each.hp])]
    failing: dict[tuple[bool, str], list[Fighter]] = {}
    for group in standing:
        actor, actions = group[0], _harmful_actions(group[0])
        missed: dict[bool, list[Fighter]] = {}
        for target in (t for up in standing for t in up if are_enemies(actor.start, t.start)):
            matchups = [actor.form.attacker.matchups[each][target.defender] for each in actions]
            if not any(matchup.can_hit for matchup in matchups):
                can_injure = any(matchup.table.mean_damage for matchup in matchups)
                missed.setdefault(can_injure, []).append(target)
        for can_injure, targets in missed.items():
            failing.setdefault((can_injure, _names(targets, "or")), []).extend(group)
    for (can_injure, names), actors in failing.items():
        if can_injure:
            yield f"{_names(actors)} cannot hit {names}: only a natural 20's injury does any harm."
        else:
            yield f"{_names(actors)} cannot hurt {names} at all."


def _abilities(groups: Sequence[Sequence[Fighter]]) -> Iterator[str]:
    for group in groups:
        unused = [each.name for each in group[0].kind.actions if not each.has_purpose]
        unused += [
            each.name
            for each in assembled(group[0].start.creature).abilities
            if each.mode == "passive" and each.passive is None
        ]
        if unused:
            yield f"{_names(group)}: {in_a_row(unused)} (no damage, healing or effect to count)."
        for name, lacking in _loose_ends(_as_it_starts(group[0])):
            yield f"{_names(group)}: {name} needs “{lacking}”, which is not on the sheet."


def _loose_ends(owner: Profile) -> Iterator[tuple[str, str]]:
    """Each routine or ability that names something which is not there, with that name."""
    for routine in owner.sheet.routines:
        for step in routine.steps:
            if not (find_named(owner.attacks, step) or find_named(owner.sheet.abilities, step)):
                yield routine.name, step
    for each in owner.sheet.abilities:
        if each.adds_to and not find_named(owner.attacks, each.adds_to):
            yield each.name, each.adds_to
        if each.cost and not find_named(owner.combatant.counters, each.cost.counter):
            yield each.name, each.cost.counter


def unarmed_warning(encounter: Encounter) -> str:
    """Quick-added players have no attacks, which would make any fight look hopeless."""
    bare = [each.name for each in belligerents(encounter) if not assembled(each.creature).attacks]
    advice = "Give them attacks in the Creature pane before you trust this result."
    return f"No attack is on the sheet of {in_a_row(bare, 'or')}. {advice}" if bare else ""


def _circumstances(encounter: Encounter) -> Iterator[str]:
    everyone = belligerents(encounter)
    summoned = {
        fold(a.summons.wave): a for c in everyone for a in c.creature.abilities if a.summons
    }
    for wave in (
        each for each in encounter.waves if not each.round and fold(each.name) not in summoned
    ):
        yield f"The wave {wave.name} waits for your call, and so never comes."
    for name, ability in summoned.items():
        if not find_named(encounter.waves, name):
            yield f"{ability.name} has no wave to summon."
        elif (ability.uses or inf) > MOST_SUMMONINGS:
            yield f"{ability.name} summons at most {MOST_SUMMONINGS} times."
    notes = {
        "No attack on the sheet, so only Unarmed counts": [
            each for each in everyone if not assembled(each.creature).attacks
        ],
        "Neutral, and so taking no part": [
            c for c in encounter.combatants if faction_of(c) == "neutral"
        ],
        "Hidden, but fighting from the first turn": [each for each in everyone if each.hidden],
        "Counters that no ability costs, such as arrows, never run out": [
            c
            for c in everyone
            if {fold(each.name) for each in c.counters}
            - {fold(a.cost.counter) for a in c.creature.abilities if a.cost}
        ],
        "Resistances with a note always hold": [c for c in everyone if c.creature.damage_notes],
        "Delayed or readied actions are dropped": [c for c in everyone if c.waiting != "no"],
    }
    for note, combatants in notes.items():
        if combatants:
            yield f"{note}: {in_a_row([each.name for each in combatants])}."
