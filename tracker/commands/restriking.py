"""An old blow, resolved again. What does not change is left as it has since become."""

from msgspec.structs import replace

from tracker.commands.amendment import Amendment, OldDice
from tracker.commands.bearing import after_hurt
from tracker.commands.corrections import off_balance_from, off_balance_without, take_blow_back
from tracker.commands.draft import Draft
from tracker.commands.health import after_landing, land
from tracker.commands.play import Play
from tracker.commands.taking_back import Blow, hold_of, restore_grabs, shift_hp
from tracker.dice.source import Purpose, Roll
from tracker.errors import TrackerError
from tracker.model.events import Aftermath, Attacked, Harm, HpChange, Injured, Term, who
from tracker.rules import injury, offence
from tracker.rules.deeds import carry_out, deed_of
from tracker.rules.health import after_damage
from tracker.rules.plan import Plan, plan_attack
from tracker.rules.profile import Profile
from tracker.rules.strike import roll_harm, roll_to_hit


def restrike(draft: Draft, index: int, old: Blow, change: Amendment) -> None:
    new = _resolved(draft, old, change)
    id, is_same = new.target.id, new.target.id == old.target.id
    same_injuries = is_same and _kinds(new) == _kinds(old)
    same_outcome = is_same and _hit(new) == _hit(old)
    take_blow_back(
        draft, index, hp=not is_same, injuries=not same_injuries, outcome=not same_outcome
    )
    draft.begin_action()
    hp = _hp_again(draft, old, new.harm.damage) if is_same else None
    landing = Harm(0 if is_same else new.harm.damage, injuries=new.harm.injuries)
    if same_injuries:
        lost = tuple(dict.fromkeys((*old.aftermath.lost_grabs, *draft.failing_grabs())))
        aftermath, landing = replace(old.aftermath, lost_grabs=lost), Harm()
    else:
        aftermath = land(draft, id, landing)
    new = replace(new, aftermath=replace(aftermath, hp=hp) if is_same else aftermath)
    if isinstance(new, Attacked) and not same_outcome:
        new = replace(new, grabbed=new.choice.grab and new.hit and draft.take_hold(hold_of(new)))
    if isinstance(new, Attacked) and isinstance(old, Attacked):
        was_off = same_outcome and old.reaction == "fumble"
        if was_off != (new.reaction == "fumble"):
            now = (
                off_balance_without(draft, id, index) if was_off else off_balance_from(draft, index)
            )
            draft.update(id, off_balance=now)
    draft.log(new)
    after_landing(draft, id, landing, new.actor.id if isinstance(new, Attacked) else None)
    if hp and draft[id].down:
        after_hurt(draft, id)
    if isinstance(new, Attacked) and new.hit and not same_outcome:
        user = draft.profile(new.actor.id)
        deed = deed_of(user, offence.find_means(user, new.choice))
        carry_out(Play(draft), replace(deed, summons=None), new.actor.id, [id], lambda _: True)


def _kinds(blow: Blow) -> list[str]:
    return [each.kind for each in blow.harm.injuries]


def _hit(blow: Blow) -> bool:
    return isinstance(blow, Injured) or blow.hit


def _hp_again(draft: Draft, old: Blow, damage: int) -> HpChange | None:
    """From the HP that the target had then, so that what it has had since counts as it did."""
    now = draft[old.target.id]
    was = old.aftermath.hp or HpChange(now.hp, now.hp, now.temp_hp, now.temp_hp)
    after, temp_after = after_damage(was.before, was.temp_before, damage)
    shift_hp(draft, now.id, after - was.after, temp_after - was.temp_after)
    if now.down and not draft[now.id].down:
        restore_grabs(draft, old.aftermath.lost_grabs)
    return replace(was, after=after, temp_after=temp_after) if damage else None


def _resolved(draft: Draft, old: Blow, change: Amendment) -> Blow:
    """The blow as it should have been. Nothing has been changed yet."""
    target = old.target if change.target is None else who(draft[change.target])
    dice, new = _dice(draft, old, change), old
    if isinstance(old, Injured):
        new = Injured(target, injury.roll_lone_injury(target, draft.state.rules.injury_chart, dice))
    elif replace(change, amount=None) != Amendment(seed=change.seed):
        plan = _plan_as_then(draft, old, target.id, change)
        to_hit = roll_to_hit(plan, dice)
        new = replace(
            old,
            target=target,
            choice=plan.choice,
            hit=to_hit.verdict.hit,
            attack=to_hit.attack,
            defence=to_hit.defence,
            against=plan.against if to_hit.defence else "",
            critical=to_hit.critical,
            fumble=to_hit.fumble,
            harm=roll_harm(plan, to_hit.verdict, dice),
            aftermath=Aftermath(),
            reaction=to_hit.reaction,
        )
    dice.require_all_used()
    if change.amount is None or change.amount == new.harm.damage:
        return new
    if not (_hit(new) or new.harm.steps):
        raise TrackerError("That misses, so it deals no damage. Correct its die first.")
    more = (*new.harm.steps, Term("correction", change.amount - new.harm.damage))
    return replace(new, harm=replace(new.harm, damage=change.amount, steps=more))


def _dice(draft: Draft, old: Blow, change: Amendment) -> OldDice:
    harm = old.harm
    rolls: list[tuple[Purpose, Roll | None]] = [
        *(("damage", roll) for roll in (harm.roll, *harm.extra_rolls)),
        *(("extra_injury" if each.extra else "injury", each.roll) for each in harm.injuries),
    ]
    typed: dict[Purpose, int | None] = {"damage": change.damage_dice, "injury": change.injury_die}
    if isinstance(old, Attacked):
        defending: Purpose = "save" if old.against == "save" else "reaction"
        rolls.append(("attack", old.attack.d20 if old.attack else None))
        rolls.append((defending, old.defence.d20 if old.defence else None))
        typed |= {"attack": change.die, defending: change.defence_die}
    return OldDice(rolls, typed, draft.dice)


def _plan_as_then(draft: Draft, old: Attacked, id: int, change: Amendment) -> Plan:
    """The bonuses come from the log, since effects have come and gone."""
    if id == old.actor.id:
        raise TrackerError(f"{old.actor.name} cannot attack itself. Choose another target.")
    choice, target = old.choice, draft.profile(id)
    if change.total is not None:
        choice = replace(choice, stated_total=change.total)
    if choice.stated_total is not None and not choice.roll_damage and change.amount is not None:
        choice = replace(choice, stated_damage=change.amount)
    if choice.reaction != "none" and id == old.target.id:
        # It could react then, whatever stops it now.
        able = replace(draft[id], hp=1, effects=(), off_balance=0, surprised=False)
        target = Profile(able, draft.state.rules, ())
    typed = replace(choice, damage_type=old.damage_type, buff="")
    plan = replace(plan_attack(draft.profile(old.actor.id), target, typed), choice=choice, luck=0)
    if old.attack and change.total is None:
        plan = replace(plan, terms=old.attack.terms)
    if old.defence and id == old.target.id:
        plan = replace(plan, defence_terms=old.defence.terms)
    if old.harm.steps and choice.stated_damage is None:
        extras = {each.damage_type for each in plan.extras}
        bonuses = (t for t in old.harm.steps if t.key == "named" and t.name not in extras)
        plan = replace(plan, damage_modifiers=tuple(bonuses))
    return plan
