"""Damage types are free text. A ruleset says which words mean the same."""

from collections.abc import Iterable, Mapping

from tracker.errors import TrackerError
from tracker.model.base import Name, Names, Value, fold


class DamageType(Value, frozen=True):
    name: Name
    other_words: Names = ()
    chemical: bool = False


class TypeWords:
    def __init__(self, types: Iterable[DamageType]) -> None:
        self.names: tuple[str, ...] = ()
        self.chemicals: tuple[str, ...] = ()
        self.words: dict[str, str] = {}
        for each in types:
            key = fold(each.name)
            self.names += (key,)
            self.chemicals += (key,) if each.chemical else ()
            for word in dict.fromkeys(map(fold, (each.name, *each.other_words))):
                if word in self.words:
                    raise TrackerError(f"“{word}” names two damage types. Keep it on one.")
                self.words[word] = key

    def key(self, name: str) -> str:
        """The form in which damage types are compared."""
        return self.words.get(folded := fold(name), folded)

    def among(self, name: str, names: Iterable[str]) -> bool:
        return self.key(name) in map(self.key, names)

    def listed_as(self, names: Iterable[str], name: str) -> list[str]:
        """Those that mean this type. A sheet that lists both words for it counts only one."""
        alike = [each for each in names if self.key(each) == self.key(name)]
        return [each for each in alike if fold(each) == fold(name)] or alike

    def rating(self, ratings: Mapping[str, int], name: str) -> int:
        return sum(ratings[key] for key in self.listed_as(ratings, name))
