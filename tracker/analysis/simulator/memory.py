"""The simulator asks the rules each question once, and keeps the answer."""

from collections.abc import Callable
from typing import TypeVar

K = TypeVar("K")
V = TypeVar("V")
_MOST_KEPT = 100_000


class Memory:
    """Counts the answers that one battle keeps."""

    def __init__(self) -> None:
        self.kept = 0

    @property
    def is_full(self) -> bool:
        """Many effects combine into more states than memory should hold."""
        return self.kept > _MOST_KEPT


class Memo(dict[K, V]):
    """Works out what it lacks. Unlike a cached function, it answers without a call."""

    __slots__ = ("_memory", "_work_out")

    def __init__(self, memory: Memory, work_out: Callable[[K], V]) -> None:
        self._memory, self._work_out = memory, work_out

    def __missing__(self, key: K) -> V:
        self._memory.kept += 1
        answer = self[key] = self._work_out(key)
        return answer
