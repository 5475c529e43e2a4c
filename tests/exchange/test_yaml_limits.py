"""Too much YAML is refused before any of it is parsed."""

import pytest

from tests.exchange.reading import read
from tracker.errors import TrackerError
from tracker.exchange.d20 import obsidian
from tracker.exchange.importing import Source, read_source

NOTE = f"```statblock\nname: Newt\nhp: 4\nnotes: {'word ' * 200}\n```\n"
LISTED = "- name: Newt\n  hp: 4\n  desc: Small.\n"


@pytest.fixture
def small_limit(monkeypatch):
    monkeypatch.setattr(obsidian, "MAX_YAML", 5_000)
    monkeypatch.setattr(obsidian, "_parsed", lambda text: pytest.fail("It was parsed."))


@pytest.mark.parametrize(
    "source",
    [
        Source(NOTE.encode() * 6, "all.md"),
        Source(LISTED.encode() * 200),
        Source(b"key: value\n" * 600, "other.yaml"),
        Source(b"", "vault", (Source(NOTE.encode(), "newt.md"),) * 6),
    ],
)
def test_too_much_yaml_is_refused_however_it_comes(small_limit, source):
    with pytest.raises(TrackerError, match="5,000 characters of YAML"):
        read_source(source)


def test_blocks_count_even_if_they_hold_no_creature(small_limit):
    with pytest.raises(TrackerError, match="at most 20,000"):
        read("```statblock\n```\n" * 20_001)


def test_a_list_longer_than_one_stat_block_is_still_read():
    long = LISTED.replace("Small.", "word " * 200)
    assert len(read(long * 120, "all.yaml").found) == 120
