"""What one action came to, number first: for the banner, the log and the player window."""

from collections.abc import Iterator, Sequence
from typing import Literal

from msgspec import Struct

from tracker.model.events import (
    Attacked,
    EscapeTried,
    Event,
    HpChanged,
    Injured,
    Notice,
    Rolled,
    UpOrDown,
    Who,
    fells,
    hp_change_of,
)
from tracker.rules.naming import plural, split_number
from tracker.text.emphasis import Emphasis
from tracker.text.labels import defence_words
from tracker.text.narration import arithmetic, score, sentence
from tracker.text.sums import counted, dotted, number, signed, term_label

Tone = Literal["harm", "help", "miss", "plain"]
_ROLLED = ("dice", "dice_at_maximum", "base", "bonus", "margin")


class Headline(Struct, frozen=True):
    figure: str
    tone: Tone
    who: str
    """The subject of `deed`; empty if that is a whole sentence."""
    deed: str
    detail: str = ""
    """A few more words, for the log."""
    outcome: str = ""
    """What else is worth reading out, such as who is down."""
    reason: str = ""
    styled: tuple[tuple[str, str], ...] = ()
    """A note's `deed` in pieces, each with its emphasis."""

    @property
    def title(self) -> str:
        return f"{self.who} {self.deed}".strip()

    @property
    def read_out(self) -> str:
        """The title as a sentence, then the outcome."""
        is_closed = self.title.rstrip("\"'”’)").endswith((".", "!", "?", "…"))
        return f"{self.title}{'' if is_closed else '.'} {self.outcome}"


def _joins(head: Event, event: Event) -> bool:
    if isinstance(head, Attacked | Injured) or (
        isinstance(head, Notice) and head.kind == "ability"
    ):
        return not (isinstance(event, Notice) and event.kind in ("turn", "reverted"))
    if isinstance(head, HpChanged) and isinstance(event, HpChanged):
        return (head.kind, head.cause) == (event.kind, event.cause)
    if isinstance(head, Rolled) and isinstance(event, Rolled):
        return head.kind == event.kind in ("initiative", "check", "save") and not event.subject
    if isinstance(head, Notice) and isinstance(event, Notice):
        alike = head.kind == event.kind in ("effect_applied", "added", "removed", "xp")
        return alike and head.subject == event.subject
    return False


def folded(log: Sequence[Event], places: range) -> list[range]:
    """These entries, in runs that are each told as one. The order tells whose turn it is."""
    runs: list[range] = []
    for place in places:
        event, head = log[place], log[runs[-1].start] if runs and runs[-1].stop == place else None
        if head and event.action and head.action == event.action and _joins(head, event):
            runs[-1] = range(runs[-1].start, place + 1)
        elif not (isinstance(event, Notice) and event.kind in ("turn", "lies_down")):
            runs.append(range(place, place + 1))
    return runs


def latest_runs(log: Sequence[Event], before: int) -> Iterator[range]:
    """The same, for all that comes before a place, the newest first."""
    while before:
        start = before - 1
        while start and log[start].action and log[start - 1].action == log[start].action:
            start -= 1
        yield from reversed(folded(log, range(start, before)))
        before = start


def working(events: Sequence[Event]) -> list[str]:
    """Every sentence with its sums."""
    return [line for event in events for line in (sentence(event), *arithmetic(event))]


def _several(people: Sequence[Who]) -> tuple[str, bool]:
    """What to call them, and whether that is a plural."""
    names = list({each.id: each.name for each in people}.values())
    kinds = {split_number(name)[0] for name in names}
    noun = "characters" if all(each.player for each in people) else "creatures"
    if len(names) == 1:
        return names[0], False
    if len(kinds) == 1:
        return f"{len(names)} {plural(kinds.pop())}", True
    return " and ".join(names) if len(names) == 2 else f"{len(names)} {noun}", True


def _short(who: Who, among: Sequence[Who]) -> str:
    kind, count = split_number(who.name)
    return (
        f"#{count}"
        if kind != who.name and all(split_number(w.name)[0] == kind for w in among)
        else who.name
    )


def _got(name: str, figure: int) -> str:
    """A colon keeps Rat 1 and its 11 apart."""
    return f"{name}{':' * name[-1:].isdigit()} {number(figure)}"


def _hp(event: Attacked | Injured | HpChanged) -> str:
    hp = hp_change_of(event)
    return f"HP {hp.before} → {hp.after}" if hp and not isinstance(hp, UpOrDown) else ""


def _outcome(events: Sequence[Event]) -> str:
    said, blows = [], sum(isinstance(each, Attacked) for each in events)
    fallen = [e for e in events if isinstance(e, Attacked | Injured | HpChanged) and fells(e)]
    for event in events:
        if isinstance(event, Attacked | Injured):
            name, after = event.target.name, event.aftermath
            said += [f"{name}'s {each} breaks." for each in after.broke]
            said += (
                [f"{name} is crippled."]
                if after.crippled
                else [f"{name} is wounded."] * after.newly_wounded
            )
        if isinstance(event, Attacked):
            said += ["Critical failure!"] * (event.fumble and blows == 1)
            said += [f"{name} is off balance next round."] * (event.reaction == "fumble")
        if isinstance(event, Attacked | Injured | HpChanged) and fells(event):
            who, many = _several([each.target for each in fallen])
            said += [f"{who} {'are' if many else 'is'} down."] * (event is fallen[0])
        elif event is not events[0] and (
            isinstance(event, Notice)
            or (isinstance(event, HpChanged) and not isinstance(events[0], HpChanged))
        ):
            said.append(sentence(event))
    return " ".join(said)


def _why(blow: Attacked | Injured) -> str:
    """25 against DC 16 · injury 93: weapon damaged +4 · HP 30 → 17"""
    parts = []
    if isinstance(blow, Attacked) and blow.attack and blow.defence:
        totals = number(blow.attack.total), number(blow.defence.total)
        if blow.against == "save":
            parts.append(f"save {totals[1]} against DC {totals[0]}")
        else:
            parts.append(f"{totals[0]} against {defence_words(blow.against)} {totals[1]}")
    elif isinstance(blow, Attacked) and blow.attack and blow.against != "save":
        parts.append(f"total {number(blow.attack.total)}")
    steps = [each for each in blow.harm.steps if each.key != "injury" or each.times > 1]
    if parts and steps and steps[0].key == "margin":
        parts[0] += f" is {steps.pop(0).value}"
    for each in steps:
        label = "damage" if each.key == "base" else term_label(each)
        if each.key == "bonus" and parts:
            parts[-1] += f" {signed(each.value)}"
        elif each.key != "base" or len(steps) > 1:
            parts.append(
                f"{label}: {each.value}" if each.key in _ROLLED else f"{label} {signed(each.value)}"
            )
    added = {
        each.name: f" {signed(each.value)}"
        for each in blow.harm.steps
        if each.key == "injury" and each.times == 1
    }
    parts += [
        f"injury {each.roll.total}: {each.name}{added.get(each.name, '')}"
        for each in blow.harm.injuries
    ]
    if isinstance(blow, Attacked) and blow.choice.set_aside and blow.harm.steps:
        parts.append("noted resistance set aside")
    return dotted(*parts, _hp(blow))


def _blows(blows: list[Attacked], events: Sequence[Event]) -> Headline:
    first, hits = blows[0], [each for each in blows if each.hit]
    damage, targets = sum(each.harm.damage for each in blows), [each.target for each in blows]
    (who, many), whom = (
        _several([b.actor for b in hits or blows]),
        _several([b.target for b in hits or blows])[0],
    )
    verb = "grab" if first.grabbed else "catch" if first.against == "save" else "hit"
    verb = "miss" if not hits else f"critically {verb}" if all(b.critical for b in hits) else verb
    deed = f"{verb}{'' if many else 'es' if verb.endswith(('ss', 'ch')) else 's'} {whom}"
    name, outcome = first.routine or first.choice.attack, _outcome(events)
    if len(blows) == 1:
        if not hits and (first.against == "save" or first.choice.reaction != "none"):
            verb = {"dodge": "dodges", "parry": "parries"}.get(
                first.choice.reaction, "saves against"
            )
            who, deed = first.target.name, f"{verb} {first.actor.name}"
        injuries = ", ".join(each.name for each in first.harm.injuries)
        detail, reason = dotted(name, outcome.rstrip(".") or injuries or score(first)), _why(first)
    else:
        fates = []
        for target in {each.id: each for each in targets}.values():
            own = [each for each in blows if each.target.id == target.id]
            taken = sum(each.harm.damage for each in own)
            fate = (
                "falls"
                if any(map(fells, own))
                else f"takes {taken}"
                if taken
                else "is caught"
                if any(b.hit for b in own)
                else "escapes"
            )
            fates.append(f"{_short(target, targets)} {fate}")
        if first.against == "save" and len(fates) == len(blows):
            damage = max(each.harm.damage for each in blows)  # It was one roll, not their sum.
        tally = (
            f"{len(blows) - len(hits)} of {len(blows)} save"
            if first.against == "save"
            else f"{len(hits)} of {len(blows)} hit"
        )
        reason = dotted(tally, ", ".join(fates))
        detail = dotted(name, reason)
    figure = str(damage) if damage or (hits and first.harm.steps) else "✓" if hits else "–"
    return Headline(
        figure, "harm" if hits or damage else "miss", who, deed, detail, outcome, reason
    )


def _changes(changes: list[HpChanged], events: Sequence[Event]) -> Headline:
    first, targets = changes[0], [each.target for each in changes]
    (who, many), amount = _several(targets), max(each.amount for each in changes)
    if first.kind not in ("damage", "healing"):
        return Headline("", "plain", "", " ".join(map(sentence, changes)))
    heals, s = first.kind == "healing", "" if many else "s"
    deed = (
        f"heal{s}" if heals else " ".join(filter(None, (f"take{s}", first.damage_type, "damage")))
    )
    shares = ", ".join(_got(_short(each.target, targets), each.amount) for each in changes) * many
    steps = (
        ""
        if many
        else dotted(
            *(f"{term_label(t)} {signed(t.value)}" for t in first.steps if t.key not in _ROLLED)
        )
    )
    outcome, why = _outcome(events), dotted(first.cause, shares, steps, "" if many else _hp(first))
    return Headline(
        f"{'+' * heals}{amount}",
        "help" if heals else "harm",
        who,
        deed,
        dotted(first.cause, shares, outcome.rstrip(".")),
        outcome,
        why,
    )


def _rolls(rolls: list[Rolled]) -> Headline:
    first, rollers = rolls[0], [each.actor for each in rolls if each.actor]
    totals = ", ".join(_got(_short(e.actor, rollers), e.total) for e in rolls if e.actor)
    if first.kind == "initiative":
        alike: dict[tuple[str, int], list[Who]] = {}
        for each in rolls:
            if each.actor:
                kind = split_number(each.actor.name)[0]
                alike.setdefault((kind, each.total), []).append(each.actor)
        totals = ", ".join(_got(_several(them)[0], count) for (_, count), them in alike.items())
        return Headline("", "plain", "", "Initiative", totals, reason=totals)
    made = sum(each.succeeded for each in rolls)
    tone: Tone = "plain" if first.needed is None else "help" if made else "miss"
    if len(rolls) == 1:
        return Headline(
            number(first.total),
            tone,
            "",
            sentence(first).rstrip("."),
            score(first),
            reason=dotted(*arithmetic(first), score(first)),
        )
    if first.needed is None:
        return Headline(
            "", tone, "", counted(len(rolls), f"{first.label} {first.kind}"), totals, reason=totals
        )
    deed = f"of {len(rolls)} make the {first.label} {first.kind} ({number(first.needed)})"
    return Headline(str(made), tone, "", f"{made} {deed}", totals, reason=totals)


def headline(events: Sequence[Event]) -> Headline:
    """Of one run from `folded`."""
    first = events[0]
    if blows := [each for each in events if isinstance(each, Attacked)]:
        return _blows(blows, events)
    changes = [each for each in events if isinstance(each, HpChanged)]
    match first:
        case HpChanged():
            return _changes(changes, events)
        case Rolled():
            return _rolls([each for each in events if isinstance(each, Rolled)])
        case Injured():
            names, outcome = ", ".join(each.name for each in first.harm.injuries), _outcome(events)
            return Headline(
                str(first.harm.damage or "–"),
                "harm",
                first.target.name,
                "is injured",
                names,
                outcome,
                _why(first),
            )
        case EscapeTried():
            deed = f"{'escapes' if first.escaped else 'fails to escape'} from {first.target.name}"
            return Headline(
                "✓" if first.escaped else "–",
                "help" if first.escaped else "miss",
                first.actor.name,
                deed,
                score(first),
                reason=score(first),
            )
        case Notice(kind="note" | "public_note"):
            styled = tuple(Emphasis().pieces(sentence(first)))
            return Headline("", "plain", "", "".join(text for text, _ in styled), styled=styled)
        case Notice(kind="ability", actor=Who(name=name)):
            figure, outcome = f"+{changes[0].amount}" if changes else "", _outcome(events)
            return Headline(
                figure,
                "help",
                name,
                sentence(first).removeprefix(name).strip(" ."),
                outcome.rstrip("."),
                outcome,
                first.detail,
            )
    people = [each.actor for each in events if isinstance(each, Notice) and each.actor]
    if isinstance(first, Notice) and len(people) > 1:
        deeds = {
            "added": "join the fight",
            "removed": "leave the fight",
            "xp": f"earn {first.detail} XP",
        }
        return Headline(
            "", "plain", _several(people)[0], deeds.get(first.kind, f"gain {first.subject}")
        )
    return Headline("", "plain", "", sentence(first))
