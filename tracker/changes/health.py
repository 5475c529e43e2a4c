"""Changes to HP, attacks and grabs."""

from msgspec.structs import replace

from tracker.changes.state import FightState
from tracker.model import changes
from tracker.model.encounter import Combatant
from tracker.model.events import Aftermath, Attacked, Blow, EscapeTried, HpChanged
from tracker.rules import injury
from tracker.rules.grab import can_hold, grabs_kept
from tracker.rules.health import damaged, hp_change, with_hp_amount


def blow(state: FightState, event: Blow) -> None:
    id, harm = event.target.id, event.harm
    if isinstance(event, Attacked):
        state.keep_grabs(grabs_kept(state.encounter.grabs, event.actor.id, id, event.choice))
        if event.reaction == "fumble":
            state.update(id, off_balance=2)
        event = replace(event, grabbed=False)
    before = state[id]
    for each in harm.injuries:
        state.put(injury.with_injury(state[id], each.kind))
    after = state.put(damaged(state[id], harm.damage)) if harm.damage else None
    state.tell(replace(event, aftermath=Aftermath(hp_change(before, after) if after else None)))
    if after:
        _remind_of_upkeep(state, after)


def hp_changed(state: FightState, event: HpChanged) -> None:
    before, rules, amount = state[event.target.id], state.encounter.rules, event.amount
    after = with_hp_amount(before, event.kind, amount, rules)
    if event.kind == "rest":
        amount = after.hp - before.hp
    state.tell(replace(event, amount=amount, hp=hp_change(before, state.put(after))))
    if event.kind == "damage" and amount:
        _remind_of_upkeep(state, after)


def _remind_of_upkeep(state: FightState, hurt: Combatant) -> None:
    if not hurt.down:
        kept = [e.name for c in state.combatants.values() for e in c.effects if e.keeper == hurt.id]
        for name in dict.fromkeys(kept):
            state.notice("keeping_up", hurt, name)


def breaks(state: FightState, change: changes.Breaks) -> None:
    working = injury.working_attacks(state[change.id])
    if change.attack in working:
        after = state.put(injury.with_broken(state[change.id], change.attack))
        if not change.by_injury:
            state.notice("broken", after, change.attack)
        elif cause := state.latest_blow(change.id):
            state.add_to_blow(change.id, broke=(*cause.aftermath.broke, change.attack))
    elif change.by_injury and not working:
        state.add_to_blow(change.id, nothing_to_break=True)


def cripples(state: FightState, change: changes.Cripples) -> None:
    before = state[change.id]
    after = state.put(injury.crippled(before))
    if newly := tuple(name for name in after.crippled if name not in before.crippled):
        state.add_to_blow(change.id, crippled=newly, broke=())


def wounds(state: FightState, change: changes.Wounds) -> None:
    was_wounded = state[change.id].wounded
    after = state.update(change.id, wounded=True)
    if not change.by_injury:
        state.notice("wounded", after)
    elif not was_wounded:
        state.add_to_blow(change.id, newly_wounded=True)


def repairs(state: FightState, change: changes.Repairs) -> None:
    after = state.put(injury.repaired(state[change.id], change.attack))
    state.notice("repaired", after, change.attack)


def treats(state: FightState, change: changes.Treats) -> None:
    state.notice("treated", state.put(injury.treated(state[change.id])))


def grabs(state: FightState, change: changes.Grabs) -> None:
    link, others = change.grab, state.encounter.grabs
    if link not in others and can_hold(link, state.combatants):
        state.keep_grabs(
            tuple(g for g in others if (g.holder, g.attack) != (link.holder, link.attack))
        )
        state.set(grabs=(*state.encounter.grabs, link))
        if change.by_hand:
            state.notice("took_hold", state[link.holder], link.attack, state[link.held])
        else:
            state.add_to_blow(link.held, grabbed=True)


def releases(state: FightState, change: changes.Releases) -> None:
    ends = change.holder, change.held
    state.keep_grabs(tuple(g for g in state.encounter.grabs if (g.holder, g.held) != ends))


def escape_tried(state: FightState, event: EscapeTried) -> None:
    if event.escaped:
        ends = event.target.id, event.actor.id
        state.set(grabs=tuple(g for g in state.encounter.grabs if (g.holder, g.held) != ends))
    state.tell(event)
