"""What commands cost in a long, crowded fight, beside a small one: python -m benchmarks.commands"""

from collections.abc import Callable
from statistics import median
from time import perf_counter

from msgspec.structs import replace

from benchmarks.fights import long_fight
from tracker.commands import combat, corrections, health, roster, table, turns
from tracker.commands.draft import Command
from tracker.commands.old_dice import DieKey
from tracker.document import Document
from tracker.model.events import AttackChoice
from tracker.model.ruleset import PRESETS

_FIRST_D20: DieKey = ((0, 0, 0), "attack", 0)
SHEET = replace(PRESETS["death_world"].new_creature, max_hp=1_000_000)
COMMANDS: dict[str, Command] = {
    "attack": combat.attack(1, [2], AttackChoice("Unarmed")),
    "reroll": corrections.reroll_attack(),
    "damage": health.damage([2], 1),
    "next turn": turns.next_turn(),
}


def milliseconds(work: Callable[..., object], *arguments: object) -> float:
    began = perf_counter()
    work(*arguments)
    return 1000 * (perf_counter() - began)


def crowd(combatants: int) -> Document:
    document = Document()
    document.run(roster.add(SHEET, combatants))
    document.run(turns.start())
    return document


def costs(combatants: int, entries: int) -> dict[str, float]:
    document = crowd(combatants)
    while len(document.log) < entries:
        document.run(table.note("The tide comes in."))
    found = {
        name: median(milliseconds(document.run, command) for _ in range(200))
        for name, command in COMMANDS.items()
    }
    return found | {"undo": median(milliseconds(document.undo) for _ in range(200))}


def correcting(entries: int) -> float:
    """The first attack of a fight of 30 is rolled as a 20, and all that followed applied again."""
    fight = long_fight(30, entries)
    first = next(each for each in fight.log if each.attacks)
    command = corrections.correct(corrections.Correction(first.id, dice={_FIRST_D20: 20}))
    return median(milliseconds(Document(fight).run, command) for _ in range(5))


def main() -> None:
    small, large = costs(30, 2_000), costs(300, 20_000)
    print("median ms   30 and 2,000 entries   300 and 20,000   ratio")
    for name, cost in small.items():
        print(f"{name:10}{cost:22.3f}{large[name]:17.3f}{large[name] / cost:8.1f}")
    few, many = milliseconds(crowd, 200), milliseconds(crowd, 2_000)
    print(f"Add and start 200: {few:.0f} ms; 2,000: {many:.0f} ms; ratio {many / few:.1f}")
    few, many = correcting(200), correcting(2_000)
    print(f"Correct the first of 200: {few:.0f} ms; of 2,000: {many:.0f} ms (target: 1,000)")


if __name__ == "__main__":
    main()
