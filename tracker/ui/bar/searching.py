"""Finding an action by a few letters of its name or its topic."""

from typing import NamedTuple

from tracker.command_bar.matching import loose_matches, parts
from tracker.ui.shell.action_table import Action


class Listed(NamedTuple):
    action: Action
    title: str
    topic: str


def has_words(query: str, text: str) -> bool:
    """Whether each word of the query begins a word of the text, in any order."""
    words = parts(text)
    return all(any(word.startswith(wanted) for word in words) for wanted in parts(query))


def search(query: str, actions: list[Listed]) -> list[Listed]:
    """Names that begin with the query come first. Initials and typos are a last resort."""
    found = [
        each
        for each in actions
        if has_words(query, f"{each.title} {each.action.text} {each.topic}")
    ]
    if not found:
        close = loose_matches(query, [each.action.text for each in actions])[1]
        return [each for each in actions if each.action.text in close]
    start = query.strip().casefold()
    return sorted(
        found,
        key=lambda each: (
            not each.action.text.casefold().startswith(start),
            not has_words(query, each.action.text),
        ),
    )
