"""How a fight ended, and who did what in it."""

from collections.abc import Sequence

from msgspec import Struct

from tracker.model.encounter import Combatant, Encounter
from tracker.model.events import Event, Notice
from tracker.rules.history import Tally, last_ending, tallies
from tracker.text.narration import verdict
from tracker.text.sums import counted, dotted


class Deeds(Struct, frozen=True):
    combatant: Combatant
    dealt: int
    record: str
    honour: str


class SummingUp(Struct, frozen=True):
    winner: str
    title: str
    about: str
    deeds: list[Deeds]

    def __str__(self) -> str:
        lines = (
            f"{each.combatant.alias or each.combatant.name}: {each.dealt} damage · {each.record}"
            + (each.honour and f" · {each.honour}")
            for each in self.deeds
        )
        return "\n".join([f"{self.title}. {self.about}", *lines])


def summing_up(encounter: Encounter, log: Sequence[Event]) -> SummingUp:
    """Of the last fight that ended. Whoever stayed hidden is left out."""
    notices = [each for each in log if isinstance(each, Notice)]
    ended = last_ending(log) or Notice("ended")
    xp = next((e.detail for e in notices if e.kind == "xp" and e.action == ended.action), "")
    stop = next((at for at in reversed(range(len(log))) if log[at] is ended), len(log))
    found = tallies(log[:stop])
    present = [(c, found[c.id]) for c in encounter.combatants if c.id in found and not c.hidden]
    present.sort(key=lambda pair: (not pair[0].is_known, -pair[1].dealt))
    honours: dict[int, str] = {}
    characters = [tally for each, tally in present if each.is_known]
    # A lone character would take every honour, so it is measured against everyone.
    rivals = characters if len(characters) > 1 else [tally for _, tally in present]
    for title, key in (("Hit hardest", _dealt), ("Took the most", _taken)):
        best = max(rivals, key=key, default=None)
        if best and key(best) and best in characters:
            honours.setdefault(best.who.id, title)
    about = f"After {counted(ended.round, 'round')}." + (xp and f" Each character earns {xp} XP.")
    deeds = [
        Deeds(each, tally.dealt, _record(each, tally), honours.get(each.id, ""))
        for each, tally in present
    ]
    return SummingUp(ended.subject, verdict(ended.subject, ended.detail), about, deeds)


def _dealt(tally: Tally) -> int:
    return tally.dealt


def _taken(tally: Tally) -> int:
    return tally.taken


def _record(combatant: Combatant, tally: Tally) -> str:
    return dotted(
        f"{tally.hits} of {tally.hits + tally.misses} hit" * bool(tally.hits + tally.misses),
        f"took {tally.taken}" if tally.taken else "untouched",
        "down" * combatant.down,
        f"{combatant.xp} XP in all" * bool(combatant.xp),
    )
