"""Shared by the importers' tests."""

from pathlib import Path

from tracker.exchange.importing import Source, read_source
from tracker.exchange.result import Choices

DATA = Path(__file__).parents[1] / "data" / "import"
CASES = DATA / "cases"


def read(content, name="", **choices):
    data = content.encode() if isinstance(content, str) else content
    return read_source(Source(data, name), Choices(**choices))


def read_case(name, **choices):
    return read((CASES / name).read_bytes(), name, **choices)


def only(result):
    (found,) = result.found
    return found.combatant.creature


def case(name, **choices):
    return only(read_case(name, **choices))
