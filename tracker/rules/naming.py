"""Keep combatants' names distinct."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from functools import lru_cache

from msgspec.structs import replace

from tracker.limits import MAX_NAME
from tracker.model.base import fold
from tracker.model.creature import Creature

_NUMBERED = re.compile(r"(.+) ([0-9]{1,6})")


_PLURAL_ENDINGS = (("fe", "ves"), ("f", "ves"), ("y", "ies"), ("man", "men"), ("", "es"))


@lru_cache(maxsize=1024)
def split_number(name: str) -> tuple[str, int]:
    """("Goblin", 2) for Goblin 2; a name without a number counts as the first."""
    match = _NUMBERED.fullmatch(name)
    return (match[1], int(match[2])) if match else (name, 1)


def distinct_names(wanted: Sequence[str], taken: Iterable[str] = ()) -> list[str]:
    """Number the wanted names that clash, carrying on from the highest number in use."""
    taken = list(taken)
    uses = Counter(map(fold, (*taken, *wanted)))
    highest: Counter[str] = Counter()
    for name in (*taken, *(name for name in wanted if uses[fold(name)] == 1)):
        base, number = split_number(fold(name))
        highest[base] = max(highest[base], number)
    result, in_use = [], set(uses)
    for name in wanted:
        if uses[fold(name)] > 1:
            base = split_number(name)[0][: MAX_NAME - 10]
            while True:
                highest[fold(base)] += 1
                name = f"{base} {highest[fold(base)]}"
                if fold(name) not in in_use:
                    break
            in_use.add(fold(name))
        result.append(name)
    return result


def plurals(name: str) -> list[str]:
    irregular = [name.removesuffix(a) + b for a, b in _PLURAL_ENDINGS if name.endswith(a)]
    return [f"{name}s", *irregular]


def unnumbered(creature: Creature) -> Creature:
    """Equal for Goblin 1 and Goblin 2, unless their sheets differ."""
    return replace(creature, name=split_number(creature.name)[0])


def plural(name: str) -> str:
    """The likeliest of `plurals`, to show. A title stays as it is."""
    if " of " in name or re.search("[^su]s$", name):
        return name
    for ending, instead in (
        (r"(?<=[lr])f", "ves"),
        (r"(?<=[^aeiou])y", "ies"),
        (r"(?<=[sxz])|(?<=[cs]h)", "es"),
    ):
        if (changed := re.sub(f"(?:{ending})$", instead, name)) != name:
            return changed
    return f"{name}s"
