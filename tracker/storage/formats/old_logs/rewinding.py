"""Work out an old log's changes, going back from the fight as it stands.

Much was never logged, so this is a best reading. It is safe all the same: before a correction,
the entries are replayed as they are, and whatever they fail to explain is kept as it stands.
"""

from collections.abc import Sequence

from msgspec.structs import replace

from tracker.changes.state import FightState
from tracker.limits import MAX_NUMBER
from tracker.model import changes
from tracker.model.base import find_named, fold
from tracker.model.changes import Change
from tracker.model.creature import Creature, Defence
from tracker.model.difference import difference
from tracker.model.effect import ActiveEffect, Effect, Save
from tracker.model.encounter import Combatant, Encounter, Grab
from tracker.model.events import (
    Attacked,
    Blow,
    EscapeTried,
    Event,
    HpChange,
    HpChanged,
    Notice,
    Rolled,
    Who,
    hp_change_of,
    is_notice,
    participants,
)
from tracker.model.log import LogEntry
from tracker.model.modifiers import Modifier
from tracker.rules.effects import without
from tracker.rules.pools import recharged, with_counter
from tracker.rules.sheet import max_hp
from tracker.storage.formats.old_logs import declaring
from tracker.storage.formats.old_logs.events import (
    OldAttacked,
    OldEvent,
    OldInjured,
    OldLog,
    OldNotice,
    event_of,
    is_kind,
)
from tracker.storage.formats.old_logs.grouping import OldEntry, gathered

_NEVER_LOGGED = (
    "removed",
    "renamed",
    "revealed",
    "treated",
    "xp",
    "break_moved",
    "counter_refilled",
)
"""What these replaced."""


def with_xp_given(fight: Encounter, log: OldLog) -> Encounter:
    """Version 2 did not note which foes had earned theirs."""
    if not any(is_kind(each, "xp") for each in log):
        return fight
    paid = (
        replace(each, xp_given=True)
        if each.side == "foes" and (fight.finished or each.down)
        else each
        for each in fight.combatants
    )
    return replace(fight, combatants=tuple(paid))


def entries_of(fight: Encounter, log: OldLog) -> tuple[LogEntry, ...]:
    old = gathered(log)
    rewinder = _Rewinder(fight, [each for one in old if one.entry.stands for each in one.events])
    return tuple(reversed([rewinder.entry(each) for each in reversed(old)]))


def _derived(notice: Notice) -> Notice:
    return replace(notice, derived=True)


class _Rewinder:
    """Each method takes one event off the state, and returns the changes that would bring it."""

    def __init__(self, fight: Encounter, events: Sequence[OldEvent]) -> None:
        self._fight, self._state = fight, FightState(fight, True)
        self._turns = [each for each in events if is_kind(each, "turn", "started")]
        self._moved: dict[tuple[int, str], str] = {}
        """Which attack an injury was later said to have broken instead."""
        self._last_hp: dict[int, int] = {}
        self._effects = _known_effects(fight)
        for each in events:
            if isinstance(each, Blow | HpChanged) and (hp := hp_change_of(each)):
                self._last_hp[each.target.id] = hp.after
            if effect := _shown_by(each):
                self._effects.setdefault(fold(effect.name), effect)

    def entry(self, old: OldEntry) -> LogEntry:
        events = declaring.with_slots([event_of(each) for each in old.events], self._fight)
        if old.told_after and isinstance(events[0], Notice):
            events[0] = replace(events[0], entry=old.told_after)
        if not (old.entry.stands and events):
            return replace(old.entry, changes=tuple(events))
        after, found = self._state.whole(), list[Change]()
        is_attack = any(isinstance(e, Attacked) or is_notice(e, "ability") for e in events)
        leads = not is_attack and isinstance(events[0], Notice) and events[0].kind != "broken"
        for was, event in reversed(list(zip(old.events, events, strict=True))):
            for each in participants(event):
                self._as_then(each)
            found[:0] = self._event(was, event, leads)
        if is_attack:
            found = self._with_uses(found)
        here = {each.id for each in self._fight.combatants}
        is_whole = all(each.id in here for event in events for each in participants(event))
        return replace(
            old.entry,
            changes=tuple(found),
            replaced=difference(self._state.whole(), after),
            declared=declaring.declaration_of(events, found) if is_whole else None,
            overrides=declaring.overrides_of(events),
            is_old=True,
            sealed=isinstance(events[0], Notice) and events[0].kind in _NEVER_LOGGED,
        )

    def _as_then(self, who: Who) -> None:
        """One who has left gets a stand-in, since its sheet went with it."""
        state = self._state
        if who.id not in state.combatants:
            sheet = Creature(
                who.name or "?", player=who.player, max_hp=MAX_NUMBER, defence=Defence("fixed")
            )
            state.put(Combatant(sheet, who.id, who.side, self._last_hp.get(who.id, 1)))
            state.set(order=(*state.encounter.order, who.id))
        if (state[who.id].hidden, state[who.id].alias) != (who.hidden, who.alias):
            state.update(who.id, hidden=who.hidden, alias=who.alias)

    def _event(self, old: OldEvent, event: Event, leads: bool) -> list[Change]:
        if isinstance(old, OldAttacked | OldInjured) and isinstance(event, Blow):
            return self._blow(event, old.aftermath.was_broken)
        if isinstance(old, OldNotice) and isinstance(event, Notice):
            return self._notice(old, event, leads)
        state = self._state
        match event:
            case HpChanged():
                self._hp(event.target.id, event.hp)
            case EscapeTried(escaped=True):
                self._hold(Grab(event.target.id, event.actor.id, "Unarmed"))
            case Rolled(kind="recharge", actor=Who(id=id)) if event.succeeded and event.label:
                state.update(
                    id, recharging=(*recharged(state[id], event.label).recharging, event.label)
                )
                return [event, changes.Recharges(id, event.label)]
            case Rolled(kind="death_save", actor=Who(id=id)) if event.succeeded:
                state.update(id, saves_made=max(0, state[id].saves_made - 1))
            case Rolled(kind="death_save", actor=Who(id=id)):
                failed = max(0, state[id].saves_failed - 1 - (event.total == 1))
                state.update(id, saves_failed=failed, dead=False)
        return [event]

    def _hp(self, id: int, was: HpChange | None) -> None:
        """What has happened to it unlogged since then counts as so many more or fewer."""
        if was:
            now = self._state[id]
            most = max_hp(now.creature, self._fight.rules)
            hp = min(max(0, now.hp + was.before - was.after), most)
            temp_hp = min(max(0, now.temp_hp + was.temp_before - was.temp_after), MAX_NUMBER)
            self._state.update(id, hp=hp, temp_hp=temp_hp)

    def _hold(self, grab: Grab) -> None:
        if grab not in self._state.encounter.grabs:
            self._state.set(grabs=(*self._state.encounter.grabs, grab))

    def _blow(self, event: Blow, was_broken: tuple[str, ...]) -> list[Change]:
        state, id, did = self._state, event.target.id, event.aftermath
        self._hp(id, did.hp)
        broke = [self._moved.pop((id, name), name) for name in did.broke]
        now, counts = state[id], dict(state[id].injuries)
        for each in event.harm.injuries:
            counts[each.kind] = counts.get(each.kind, 0) - 1
        state.update(
            id,
            injuries={kind: count for kind, count in counts.items() if count > 0},
            broken=(*(name for name in now.broken if name not in broke), *was_broken),
            crippled=tuple(name for name in now.crippled if name not in did.crippled),
            wounded=now.wounded and not did.newly_wounded,
        )
        found: list[Change] = [event]
        if any(each.wounds for each in event.harm.injuries):
            found.append(changes.Wounds(id, by_injury=True))
        for name in [""] if did.nothing_to_break else broke:
            found.append(changes.Breaks(id, name, True, event.slot))
        if any(each.breaks == "all" for each in event.harm.injuries):
            found.append(changes.Cripples(id))
        if isinstance(event, Attacked):
            if event.reaction == "fumble":
                state.update(id, off_balance=0)
            if event.choice.grab and event.hit:
                found.append(
                    changes.Grabs(Grab(event.actor.id, id, event.choice.attack or "Unarmed"))
                )
            if event.grabbed:
                ends = (event.actor.id, id)
                state.set(
                    grabs=tuple(g for g in state.encounter.grabs if (g.holder, g.held) != ends)
                )
        return found

    def _with_uses(self, found: list[Change]) -> list[Change]:
        """Each use begins with who acts, and ends with what it costs."""
        marked: list[Change] = []
        pays: list[Change] = []
        seen: set[tuple[int, int]] = set()
        for each in found:
            use = None
            if isinstance(each, Attacked) and each.slot[:2] not in seen:
                seen.add(each.slot[:2])
                use = each.actor.id, each.choice.attack, each.choice.ability
            elif isinstance(each, Notice) and each.kind == "ability" and each.actor:
                use = each.actor.id, each.subject, True
            if use:
                marked += [*pays, self._acts(*use)]
                pays = self._pays(*use[:2]) if use[2] else []
            marked.append(each)
        return marked + pays

    def _acts(self, id: int, attack: str, is_ability: bool) -> Change:
        spent = self._state[id].spent
        self._state.update(id, spent=spent[:-1])
        is_here = self._fight.get(id) is not None
        return changes.Acts(id, attack if is_here else "", is_ability, spent[-1] if spent else None)

    def _pays(self, id: int, name: str) -> list[Change]:
        user = recharged(self._state[id], name)
        if not find_named(user.creature.abilities, name):
            return []
        counts = user.used | {name: user.used.get(name, 0) - 1}
        used = {each: count for each, count in counts.items() if count > 0}
        ready = {each: round for each, round in user.ready_in_round.items() if each != name}
        self._state.put(replace(user, used=used, ready_in_round=ready))
        return [changes.Pays(id, name)]

    def _notice(self, old: OldNotice, event: Notice, leads: bool) -> list[Change]:
        """`leads` is false for one that only followed from a blow or a roll."""
        state, name = self._state, event.subject
        if event.kind == "ended":
            state.set(round=old.round, finished=False)
            return [changes.FightEnds(), _derived(event)]
        if event.kind in ("turn", "started"):
            return self._turn(old, event)
        if event.actor is None:
            return [event]
        one = state[event.actor.id]
        match event.kind:
            case "effect_applied" | "effect_ended" if name:
                return self._effect(old, event, one)
            case "keeping_up" | "stable" | "dead":
                return [_derived(event)]
            case "released" if event.target and name:
                self._hold(Grab(one.id, event.target.id, name))
                if leads:
                    return [changes.Releases(one.id, event.target.id), _derived(event)]
                return [_derived(event)]
            case "counter_set" | "counter_spent" if len(event.numbers) == 2:
                return self._counter(event, one)
            case "break_moved":
                self._moved[one.id, event.detail] = self._moved.pop((one.id, name), name)
            case "added":
                return self._arrival(event, one)
            case "removed":
                return [changes.Leaves((one.id,)), _derived(event)]
            case "repaired" if name:
                state.update(one.id, broken=(*one.broken, name))
                return [changes.Repairs(one.id, name), _derived(event)]
            case "broken":
                state.update(one.id, broken=tuple(each for each in one.broken if each != name))
                return [changes.Breaks(one.id, name), _derived(event)]
            case "wounded":
                state.update(one.id, wounded=False)
                return [changes.Wounds(one.id), _derived(event)]
        return [event]

    def _arrival(self, event: Notice, one: Combatant) -> list[Change]:
        state, fight = self._state, self._state.encounter
        del state.combatants[one.id]
        order, acted = (
            tuple(id for id in ids if id != one.id) for ids in (fight.order, fight.acted)
        )
        state.set(order=order, acted=acted)
        return [changes.Joins((one,)), _derived(event)]

    def _counter(self, event: Notice, one: Combatant) -> list[Change]:
        counter, (first, left) = find_named(one.counters, event.subject), event.numbers
        if counter is None or abs(first) + abs(left) > MAX_NUMBER:
            return [event]
        if event.kind == "counter_spent":
            self._state.put(with_counter(one, replace(counter, value=left + first)))
            return [_derived(event)]
        self._state.put(with_counter(one, replace(counter, value=first)))
        return [changes.SetsCounter(one.id, replace(counter, value=left)), _derived(event)]

    def _effect(self, old: OldNotice, event: Notice, one: Combatant) -> list[Change]:
        """How long one that has ended was to last is not known, so it ends where the log says."""
        name, displaced = event.subject, old.displaced and old.displaced.effect
        untimed = ActiveEffect(self._effects.get(fold(name)) or Effect(name))
        if event.kind == "effect_ended":
            self._state.update(one.id, effects=(*without(one.effects, name), displaced or untimed))
            return (
                [_derived(event)] if displaced else [changes.Loses(one.id, name), _derived(event)]
            )
        active = find_named(one.effects, name) or untimed
        earlier = (displaced,) if displaced else ()
        self._state.update(one.id, effects=(*without(one.effects, name), *earlier))
        return [changes.Gains(one.id, active, unless_down=old.entry is not None), _derived(event)]

    def _turn(self, old: OldNotice, event: Notice) -> list[Change]:
        while self._turns and self._turns.pop() is not old:
            pass
        if event.actor is None:
            return [event]
        last = self._turns[-1] if self._turns else None
        before = last.actor.id if isinstance(last, OldNotice) and last.actor else None
        round_before, id = last.round if last else 0, event.actor.id
        passing = [changes.TimePasses(before, "end")] if before else []
        if round_before != old.round:
            passing.append(changes.TimePasses())
        begins = changes.TimePasses(id, "start")
        for each in (*passing, begins):
            self._give_time_back(each)
        is_here = before in self._state.combatants
        self._state.set(round=round_before, active=before if is_here else None)
        marker = changes.Sets({"round": old.round, "active": id}, {id: {"spent": ()}})
        return [*passing, marker, event, begins]

    def _give_time_back(self, passed: changes.TimePasses) -> None:
        for bearer in [each for each in self._state.combatants.values() if each.effects]:
            effects = (
                replace(each, turns=min(each.turns + 1, MAX_NUMBER))
                if (each.anchor, each.edge) == (passed.id, passed.edge)
                else each
                for each in bearer.effects
            )
            self._state.update(bearer.id, effects=tuple(effects))


def _known_effects(fight: Encounter) -> dict[str, Effect]:
    of_abilities = (a.effect for c in fight.combatants for a in c.creature.abilities)
    of_injuries = (row.effect for row in fight.rules.injury_chart)
    every = (*fight.rules.conditions, *of_injuries, *of_abilities)
    return {fold(each.name): each for each in every if each}


def _shown_by(event: OldEvent) -> Effect | None:
    """As much of an effect as its tick or its repeated save tells."""
    if isinstance(event, HpChanged) and event.cause and not event.actor:
        tick = Modifier(
            "damage_each_round" if event.kind == "damage" else "healing_each_round",
            dice=declaring.written_amount(event),
        )
        return Effect(event.cause, modifiers=(tick,))
    if isinstance(event, Rolled) and event.subject and event.label and event.needed is not None:
        return Effect(event.subject, ends_on_save=Save(event.label, event.needed))
    return None
