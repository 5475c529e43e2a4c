"""What an attack line means by what it leaves out, and the whole of it in words."""

from tracker.command_bar.cursor import Incomplete
from tracker.commands.corrections import habit
from tracker.document import Document
from tracker.model.attack import UNARMED, Attack
from tracker.model.base import Reach, fold
from tracker.model.encounter import Combatant
from tracker.model.events import Choice
from tracker.rules.offence import can_grab, damage_types, why_unusable
from tracker.rules.profile import Profile
from tracker.text.sums import number, signed

_RECENT_ENTRIES = 2000


def default_attack(
    document: Document, actor: Profile, choice: Choice, reach: Reach | None
) -> Attack | None:
    """The last attack used, or else the first, among the usable ones that suit the line.

    A stated total that suits none stands for an attack that is on no sheet.
    """
    usable = [
        each
        for each in actor.attacks
        if not why_unusable(actor, each, document.encounter.round)
        and (can_grab(each) or not choice.grab)
    ]
    if last := habit(document.log, actor.combatant.id, _RECENT_ENTRIES):
        usable.sort(key=lambda each: each.name != last.choice.attack)
    wanted = fold(choice.damage_type)
    suited = [
        each
        for each in usable
        if reach in (None, each.type) and (not wanted or wanted in map(fold, damage_types(each)))
    ]
    if choice.stated_total is not None:
        return next((each for each in suited if each is not UNARMED), None)
    if reach and not suited:
        raise Incomplete(f"{actor.name} has no such {reach} attack. State its total, like =23.")
    # With nothing usable, the command says why.
    return [*suited, *usable, *actor.attacks][0]


def default_target(document: Document, actor: Profile) -> Combatant:
    last = habit(document.log, actor.combatant.id, _RECENT_ENTRIES)
    target = document.encounter.get(last.target.id) if last else None
    if target is None or target.down:
        raise Incomplete(f"Name {actor.name}'s target.")
    return target


def described(actor: str, targets: str, choice: Choice) -> str:
    if choice.ability:
        text = f"{actor} uses {choice.attack}" + (targets and f" on {targets}")
    else:
        text = f"{actor} {'grabs at' if choice.grab else 'attacks'} {targets}"
        text += f" with {choice.attack}" if choice.attack else f" ({choice.reach})"
    details = []
    if choice.stated_total is not None:
        details.append(f"total {number(choice.stated_total)}")
    if choice.stated_natural_20:
        details.append("natural 20")
    if choice.stated_damage is not None:
        details.append(f"{choice.stated_damage} {choice.damage_type or 'damage'}")
    elif choice.damage_type:
        details.append(choice.damage_type)
    if choice.buff is not None:
        details.append(choice.buff or "no buff")
    if choice.modifier:
        details.append(f"{signed(choice.modifier)} to hit")
    if choice.reaction != "none":
        details.append(f"against a {choice.reaction}")
    return " · ".join([text, *details])
