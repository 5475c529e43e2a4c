from msgspec.structs import replace

from tests.command_bar.table import preview, suggestions
from tracker.command_bar import matching
from tracker.command_bar.reading import Context
from tracker.document import Document
from tracker.model.creature import Creature
from tracker.model.library import Entry


def library_of(*names):
    entries = [Entry(id=str(n), creature=Creature(name)) for n, name in enumerate(names)]
    return entries, Context(Document(), library=lambda: entries)


def test_a_change_to_the_library_shows_at_the_next_key():
    entries, context = library_of("Wolf")
    assert [(each.text, each.detail) for each in suggestions("add w", context)] == [
        ("Wolf", "level 1")
    ]
    entries[0] = replace(entries[0], creature=Creature("Wolf", level=3))
    assert suggestions("add w", context)[0].detail == "level 3"
    entries[0] = replace(entries[0], creature=Creature("Wight"))
    assert preview("add w", context).text.startswith("Add Wight")


def test_later_keys_do_not_go_through_every_name_again(monkeypatch):
    _, context = library_of(*(f"Wolf {n}" for n in range(500)), "Mire Stalker")
    preview("add m", context)
    looked_at, parts = [], matching.parts
    monkeypatch.setattr(matching, "parts", lambda name: looked_at.append(name) or parts(name))
    assert preview("add mire st", context).text.startswith("Add Mire Stalker")
    assert len(looked_at) < 20
