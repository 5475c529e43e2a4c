"""Log entries as one sentence each, and the arithmetic behind it."""

from tracker.model.events import (
    Aftermath,
    Attacked,
    EscapeTried,
    Event,
    Harm,
    HpChange,
    HpChanged,
    Injured,
    Notice,
    NoticeKind,
    Rolled,
    UpOrDown,
    Who,
)
from tracker.text.labels import defence_words
from tracker.text.sums import (
    capitalised,
    dropped_die,
    number,
    roll_term,
    written_check,
    written_roll,
    written_sum,
)

_NOTICES: dict[NoticeKind, str] = {
    "started": "The fight begins.",
    "ended": "The fight is over.",
    "turn": "{actor}'s turn.",
    "surprised": "{actor} is surprised and loses the turn.",
    "delayed": "{actor} delays.",
    "readied": "{actor} readies an action{colon_detail}.",
    "acts_now": "{actor} acts now{colon_detail}.",
    "added": "{actor} joins the fight.",
    "removed": "{actor} leaves the fight.",
    "renamed": "{subject} is now called {actor}.",
    "revealed": "{actor} appears.",
    "released": "{actor} lets go of {target}.",
    "repaired": "{actor}'s {subject} is repaired.",
    "treated": "{actor} is treated: wounds and attacks are mended.",
    "wounded": "{actor} is wounded.",
    "broken": "{actor}'s {subject} is broken.",
    "break_moved": "The injury breaks {actor}'s {subject} instead of {detail}.",
    "ability": "{actor} uses {subject}{on_target}.",
    "effect_applied": "{actor} gains {subject}.",
    "effect_ended": "{subject} ends on {actor}.",
    "counter": "{actor}'s {subject}: {detail}.",
    "xp": "{actor} earns {detail} XP.",
    "lies_down": "{actor} is down, and the turn passes.",
    "stable": "{actor} is stable.",
    "dead": "{actor} has failed the last death save.",
    "keeping_up": "{actor} is hurt while keeping up {subject}.",
    "reverted": "Reverted: {entry}.",
    "corrected": "Corrected: {entry}.",
    "note": "GM note: {detail}",
    "public_note": "{detail}",
}


def round_title(round: int, is_after: bool = False) -> str:
    return f"Round {round}" if round else "After the fight" if is_after else "Before the fight"


def participants(event: Event) -> list[Who]:
    actor = None if isinstance(event, Injured) else event.actor
    target = None if isinstance(event, Rolled) else event.target
    return [each for each in (actor, target) if each]


def sentence(event: Event) -> str:
    match event:
        case Attacked():
            return _attack_sentence(event)
        case Injured():
            takes = f" takes {event.harm.damage}" if event.harm.damage else " is injured"
            return f"{event.target.name}{takes}{_consequences(event)}"
        case HpChanged():
            return _hp_sentence(event)
        case Rolled(kind="initiative", actor=Who(name=name)):
            return f"{name} has initiative {number(event.total)}."
        case Rolled(kind="recharge", actor=Who(name=name)):
            state = "is back" if event.succeeded else "has not recharged"
            return f"{name}'s {event.label or 'ability'} {state}."
        case Rolled(kind="check" | "save" | "death_save", actor=Who(name=name)):
            what = f"{event.label} {event.kind.replace('_', ' ')}".strip()
            if event.needed is None:
                return f"{name}'s {what}: {number(event.total)}."
            against = f" against {event.subject}" * bool(event.subject)
            return f"{name} {'makes' if event.succeeded else 'fails'} the {what}{against}."
        case Rolled():
            dice = event.roll.dice if event.roll else "dice"
            dice += "".join(f"{term.value:+}" for term in event.terms)
            purpose = f" for {event.label}" if event.label else ""
            return f"Rolled {dice}{purpose}: {number(event.total)}."
        case EscapeTried():
            verb = "escapes" if event.escaped else "fails to escape"
            return f"{event.actor.name} {verb} from {event.target.name}."
    return _notice_sentence(event)


def verdict(side: str, names: str = "") -> str:
    """Such as "The party won". An ended notice has these two as its subject and its detail."""
    sides = {"party": "The party", "foes": "The foes", "neutral": "The neutrals"}
    return f"{names or sides.get(side, side)} won" if side else "The fight ended"


def _notice_sentence(event: Notice) -> str:
    if event.kind == "ended" and event.subject:
        return f"{_NOTICES['ended']} {verdict(event.subject, event.detail)}."
    actor, target = (each.name if each else "" for each in (event.actor, event.target))
    return _NOTICES[event.kind].format(
        actor=actor,
        target=target,
        subject=event.subject or "an ability",
        detail=event.detail,
        colon_detail=event.detail and f": {event.detail}",
        on_target=target and f" on {target}",
        entry=_entry_named(event, actor, target),
    )


def _entry_named(notice: Notice, actor: str, target: str) -> str:
    """The entry that a notice reverts or corrects."""
    subject, cause = notice.subject, notice.subject and f" from {notice.subject}"
    blow = f"{actor}'s {subject or 'attack'} on" if actor else "the injury to"
    return {
        "blow": f"{blow} {target}",
        "damage": f"the damage to {target}{cause}",
        "healing": f"the healing of {target}{cause}",
        "temporary": f"{target}'s temporary HP",
        "set": f"the setting of {target}'s HP",
        "status": f"{subject or 'the wound'} on {target}",
        "roll": f"{actor}'s roll" if actor else "the roll",
    }[notice.about] + (f", in round {notice.of_round}" if notice.of_round else "")


def _attack_sentence(event: Attacked) -> str:
    actor, target, damage = event.actor.name, event.target.name, event.harm.damage
    kind = "" if event.harm.extra_rolls else event.damage_type
    using = f" with {event.choice.attack}" if event.choice.attack else ""
    if event.against == "save":
        verb = "fails to save" if event.hit else "saves"
        takes = f" and takes {damage} {kind}".rstrip() if damage else ""
        threat = f"{actor}'s {event.choice.attack or 'attack'}"
        return f"{target} {verb} against {threat}{takes}{_consequences(event)}"
    if event.hit:
        verb = "grabs" if event.grabbed else "critically hits" if event.critical else "hits"
        amount = f" for {damage} {kind}".rstrip() if damage else ""
        return f"{actor} {verb} {target}{using}{amount}{_consequences(event)}"
    if event.choice.reaction != "none":
        verb = "dodges" if event.choice.reaction == "dodge" else "parries"
        text = f"{target} {verb} {actor}'s {event.choice.attack or 'attack'}"
    else:
        text = f"{actor} {'fails to grab' if event.choice.grab else 'misses'} {target}{using}"
    if event.harm.injuries:
        text += f", but the natural 20 {f'deals {damage}' if damage else 'tells'}"
    return text + _consequences(event)


def _consequences(event: Attacked | Injured) -> str:
    """The end of a blow's sentence, from the colon on."""
    target, aftermath = event.target.name, event.aftermath
    names = [injury.name for injury in event.harm.injuries]
    injuries = f"{names[0]}, twice" if len(set(names)) < len(names) else " and ".join(names)
    text = f": {injuries}." if injuries else "."
    text += "".join(f" That breaks {target}'s {name}." for name in aftermath.broke)
    if {injury.breaks for injury in event.harm.injuries} - {"none"} == {
        "one"
    } and not aftermath.broke:
        # Players are not told what an unseen target loses, so their copy cannot say this.
        text += f" {target} has no attack left to break." * (not event.target.hidden)
    if aftermath.crippled:
        wounds = any(injury.wounds for injury in event.harm.injuries)
        text += f" {target} is wounded, and every" if wounds else f" For {target}, every"
        text += " attack is crippled."
    elif aftermath.newly_wounded:
        text += f" {target} is wounded."
    if isinstance(event, Attacked) and event.fumble:
        text += " Critical failure!"
    if isinstance(event, Attacked) and event.reaction != "plain":
        lot = (
            "may counterattack"
            if event.reaction == "critical"
            else "cannot dodge or parry next round"
        )
        text += f" {target} {lot}."
    return text + _standing(target, aftermath.hp)


def _standing(name: str, hp: HpChange | None) -> str:
    if hp is None or (hp.before == 0) == (hp.after == 0):
        return ""
    return f" {name} is {'down' if hp.after == 0 else 'up again'}."


def _hp_sentence(event: HpChanged) -> str:
    name, cause = event.target.name, f" from {event.cause}" if event.cause else ""
    kind = event.damage_type and f" {event.damage_type}"
    if event.kind == "set" and isinstance(event.hp, UpOrDown):
        return _standing(name, event.hp).lstrip()
    text = {
        "damage": f"{name} takes {event.amount}{kind} damage{cause}.",
        "healing": f"{name} is healed by {event.amount}{cause}.",
        "temporary": f"{name} has {event.amount} temporary HP.",
        "set": f"{name}'s HP is set to {event.amount}.",
    }[event.kind]
    return text + _standing(name, event.hp)


def score(event: Event) -> str:
    """The two numbers that decided it, such as "22 vs DC 19"; empty if there were none."""
    if isinstance(event, Rolled) and event.needed is not None:
        return f"{number(event.total)} vs {number(event.needed)}"
    if isinstance(event, Attacked) and event.attack and event.defence:
        if event.against == "save":
            return f"save {number(event.defence.total)} vs DC {number(event.attack.total)}"
        against = defence_words(event.against)
        return f"{number(event.attack.total)} vs {against} {number(event.defence.total)}"
    if isinstance(event, EscapeTried):
        return f"{number(event.attempt.total)} vs {number(event.hold.total)}"
    return ""


def arithmetic(event: Event) -> list[str]:
    """Enough to check the result by hand, a line per step."""
    match event:
        case Attacked():
            lines = []
            if event.attack and event.defence and event.against == "save":
                lines = [
                    f"Save {written_check(event.defence)} against DC {number(event.attack.total)}"
                ]
            elif event.attack and event.defence:
                flag = " (critical)" if event.critical else " (critical failure)" * event.fumble
                name = capitalised(defence_words(event.against))
                lines = [
                    f"Attack {written_check(event.attack)}{flag}",
                    f"{name} {written_check(event.defence)}",
                ]
            lines += ["Resistances with a note are set aside"] * event.choice.set_aside
            return lines + _harm_lines(event.harm, event.aftermath)
        case Injured():
            return _harm_lines(event.harm, event.aftermath)
        case HpChanged():
            rolled = [f"Rolled {written_roll(event.roll)}"] if event.roll else []
            summed = [f"Amount {written_sum(event.steps)}"] if len(event.steps) > 1 else []
            return rolled + summed + _hp_lines(event.hp)
        case Rolled():
            terms = (*([roll_term(event.roll)] if event.roll else []), *event.terms)
            faces = (
                [f"Rolled {written_roll(event.roll)}"] if event.roll and event.roll.faces else []
            )
            return faces + ([written_sum(terms) + dropped_die(event.dropped)] if terms else [])
        case EscapeTried():
            return [f"Escape {written_check(event.attempt)}", f"Hold {written_check(event.hold)}"]
    return [event.detail] if event.kind == "ability" and event.detail else []


def _harm_lines(harm: Harm, aftermath: Aftermath) -> list[str]:
    lines = [f"Rolled {written_roll(r)}" for r in (harm.roll, *harm.extra_rolls) if r and r.faces]
    for injury in harm.injuries:
        label = "Natural 20 injury" if injury.extra else "Injury"
        lines.append(f"{label} {written_roll(injury.roll)}, {injury.name}")
    if harm.steps:
        lines.append(f"Damage {written_sum(harm.steps, harm.damage)}")
    return lines + _hp_lines(aftermath.hp)


def _hp_lines(hp: HpChange | None) -> list[str]:
    if hp is None or isinstance(hp, UpOrDown):
        return []
    temporary = f", temporary {hp.temp_before} → {hp.temp_after}"
    return [f"HP {hp.before} → {hp.after}{temporary * (hp.temp_before != hp.temp_after)}"]
