"""Whether a tick or a trigger is due as the fight stands, which a correction must ask anew."""

from collections.abc import Iterator

from tracker.commands.draft import Draft
from tracker.commands.play import Play, declaration_at, declaration_of
from tracker.errors import TrackerError
from tracker.model.ability import Ability
from tracker.model.base import find_named
from tracker.model.declarations import Triggered
from tracker.model.events import (
    Attacked,
    Blow,
    HpChanged,
    Injured,
    Notice,
    hp_change_of,
    who,
)
from tracker.model.trigger import NO_FACTS, Facts, Moment, Occasion, TurnMoment
from tracker.rules.actions import triggers_of
from tracker.rules.chain import Firing, judged, turn_triggers, with_outcome
from tracker.rules.effects import kept_up_by
from tracker.rules.health import would_drop
from tracker.rules.offence import AttackOrAbility, facts_of
from tracker.rules.steps import Action
from tracker.text.triggers import reason_words

_ONCE_DOWN: tuple[Moment, ...] = ("is_hit", "would_drop", "drops")
_TOLD_AFTER_THEIR_BLOW: tuple[Moment, ...] = ("would_be_hit", "fails_save")


def _tick(draft: Draft, declared: Triggered) -> Action | None:
    if not draft.fight.is_up(declared.owner):
        return None
    due = triggers_of(draft.profile(declared.owner), declared.when)
    return next((each for each in due if declaration_of(each, declared.owner) == declared), None)


def _firing(draft: Draft, owner: int, name: str, occasion: Occasion) -> Firing[int] | None:
    """None if it has no such trigger, or somebody is missing."""
    if any(id is not None and id not in draft.combatants for id in (owner, occasion.other)):
        return None
    ability = find_named(draft[owner].creature.all_abilities, name)
    if ability is None or ability.when != occasion.when:
        return None
    return judged(Play(draft).triggers, ability, owner, occasion.other, occasion.facts)


def why_not_fired(draft: Draft, owner: int, name: str, occasion: Occasion) -> str | None:
    firing, me, when = _firing(draft, owner, name, occasion), draft[owner], occasion.when
    if firing is None:
        return f"{name} was not due for {me.name}."
    if when == "drops" and not me.down:
        return f"{me.name} did not drop."
    if me.down and when not in (*_ONCE_DOWN, *_TOLD_AFTER_THEIR_BLOW):
        return f"{me.name} is down."
    if when == "drops_a_foe" and firing.other is not None and not draft[firing.other].down:
        return f"{draft[firing.other].name} did not drop."
    if firing.reason:
        return f"{me.name}'s {name} did not fire: {reason_words(firing.reason)}."
    return None


def why_gone(draft: Draft, told: Notice) -> str | None:
    """For the notice that begins a trigger or a save to keep an effect up."""
    assert told.actor
    owner = told.actor.id
    if told.kind == "keeping_up" and not kept_up_by(draft.combatants.values(), owner):
        return f"{draft[owner].name} was keeping nothing up."
    if told.kind != "fired" or told.occasion is None:
        return None
    if told.occasion.when == "would_drop" and not _was_about_to_drop(draft, told):
        return f"{draft[owner].name} was not about to drop."
    return why_not_fired(draft, owner, told.subject, told.occasion)


def _was_about_to_drop(draft: Draft, told: Notice) -> bool:
    assert told.actor and told.occasion
    blows = (each for each in draft.fight.changes if isinstance(each, Blow | HpChanged))
    own = (hp_change_of(each) for each in blows if each.target.id == told.actor.id)
    damage = told.occasion.facts.damage
    return any(hp and would_drop(hp.before, hp.temp_before, damage) for hp in own)


def why_not_due(draft: Draft, declared: Triggered) -> str | None:
    if declared.occasion:
        return why_not_fired(draft, declared.owner, declared.name, declared.occasion)
    if (owner := draft[declared.owner]).down:
        return f"{owner.name} is down."
    return None if _tick(draft, declared) else f"{declared.name} was not due for {owner.name}."


def would_happen(draft: Draft, declared: Triggered) -> bool:
    """By itself, and so not as an offer."""
    if declared.owner not in draft.combatants or why_not_due(draft, declared):
        return False
    firing = declared.occasion and _firing(draft, declared.owner, declared.name, declared.occasion)
    return not (firing and firing.is_offer)


def due_at(draft: Draft, id: int, when: TurnMoment) -> list[Triggered]:
    ticks = [declaration_of(each, id) for each in triggers_of(draft.profile(id), when)]
    return ticks + [declaration_at(*e) for e in turn_triggers(Play(draft).triggers, id, when)]


def due_after_a_fall(draft: Draft, blow: Blow | HpChanged) -> Iterator[Triggered]:
    """For one that now fells its target, and did not when it was dealt."""
    fallen, by = blow.target.id, None if isinstance(blow, Injured) else blow.actor
    user = by.id if by and by.id != fallen and by.id in draft.combatants else None
    triggers, facts = Play(draft).triggers, _facts(draft, blow)
    moments: list[tuple[Moment, int, int | None]] = [
        ("would_drop", fallen, user),
        ("drops", fallen, user),
    ]
    if user is not None and triggers.are_foes(user, fallen):
        moments.append(("drops_a_foe", user, fallen))
    for when, owner, other in moments:
        for ability in triggers.abilities_at(owner, when):
            yield declaration_at(ability, owner, other, facts)


def _facts(draft: Draft, blow: Blow | HpChanged) -> Facts:
    if isinstance(blow, Injured):
        return with_outcome(NO_FACTS, False, blow.harm.damage)
    steps = blow.harm.steps if isinstance(blow, Attacked) else blow.steps
    parts = (each.name for each in steps if each.key == "part")
    facts = Facts(types=tuple(filter(None, (blow.damage_type, *parts))))
    if not isinstance(blow, Attacked):
        return with_outcome(facts, False, blow.amount)
    actor = draft.profile(blow.actor.id)
    lines: list[AttackOrAbility] = [*actor.attacks, *actor.sheet.abilities]
    if used := blow.choice.spell or find_named(lines, blow.choice.attack):
        facts = facts_of(actor, used, facts.types)
    return with_outcome(facts, blow.critical, blow.harm.damage)


def resolve_trigger(draft: Draft, declared: Triggered) -> None:
    if why_not_due(draft, declared):
        raise TrackerError(f"{declared.name} was not due then, so it can only be taken back.")
    play, owner, occasion = Play(draft), declared.owner, declared.occasion
    if occasion is None:
        action = _tick(draft, declared)
        assert action
        play.trigger(action, owner)
        return
    ability: Ability | None = find_named(draft[owner].creature.all_abilities, declared.name)
    assert ability
    chains = play.triggers.chains
    with draft.entry(declared):
        if occasion.when != "would_drop":
            chains.alone(ability, owner, occasion.other, occasion.facts)
        elif hp := chains.stays_at(chains.begin(), owner, occasion.other, occasion.facts):
            draft.apply(HpChanged("healing", who(draft[owner]), hp, cause=ability.name))
        play.settle()
