"""A post for the players, written as each kind of forum reads it."""

import re
from collections.abc import Callable, Iterable, Sequence

from msgspec import Struct

from tracker.exchange.escaping import bbcode_text, clean_rows, discord_text, plain_text
from tracker.exchange.log_formats import REVERTED, Line, Section
from tracker.model.posting import Flavour
from tracker.text.emphasis import Emphasis


class Markup(Struct, frozen=True):
    name: str
    escape: Callable[[str], str]
    styles: dict[str, str]
    """By BBCode's letter. A style that the forum lacks is left out."""
    rolls: str
    """What holds the arithmetic."""
    roll_row: str = "{}"
    limit: int = 0
    """The longest message, if there is one that a post can reach."""

    def styled(self, letters: str, text: str) -> str:
        for letter in letters:
            text = self.styles.get(letter, "{}").format(text)
        return text


def _tags(letters: str) -> dict[str, str]:
    return {letter: f"[{letter}]{{}}[/{letter}]" for letter in letters}


MARKUPS: dict[Flavour, Markup] = {
    "xenforo": Markup("XenForo", bbcode_text, _tags("bius"), "[spoiler]\n{}\n[/spoiler]"),
    "phpbb": Markup("phpBB", bbcode_text, _tags("biu"), "[quote]\n{}\n[/quote]"),
    # Each row is a spoiler of its own, so that a message can end after any of them.
    "discord": Markup(
        "Discord",
        discord_text,
        {"b": "**{}**", "i": "*{}*", "u": "__{}__", "s": "~~{}~~"},
        "{}",
        "||{}||",
        2000,
    ),
    "plain": Markup("Plain text", plain_text, {}, "Rolls\n{}", "  {}"),
}


def as_post(title: str, sections: list[Section], markup: Markup, names: Iterable[str] = ()) -> str:
    """Each round tells what happened, then gives the rolls. `names` stay text even in a note."""
    emphasis = Emphasis(names)
    blocks = [markup.styled("ub", markup.escape(title))] if title else []
    for section in sections:
        story, rolls = [markup.styled("b", section.title)], []
        for line in [each for each in section.lines if not each.is_turn] or section.lines:
            text = _told(line, markup, emphasis)
            score = markup.styled("i", f"({markup.escape(line.score)})")
            story.append(f"{text} {score}" if line.score else text)
            if line.arithmetic:
                steps = (markup.escape(row) for each in line.arithmetic for row in clean_rows(each))
                rows = [markup.styled("b", text), *steps]
                rolls.append("\n".join(map(markup.roll_row.format, rows)))
        blocks.append("\n".join(story))
        if rolls:
            blocks.append(markup.rolls.format("\n\n".join(rolls)))
    return "\n\n".join(blocks) + "\n" if blocks else ""


def as_bbcode(title: str, sections: list[Section]) -> str:
    return as_post(title, sections, MARKUPS["xenforo"])


def _told(line: Line, markup: Markup, emphasis: Emphasis) -> str:
    if line.is_prose:
        paragraphs = (clean_rows(each) for each in re.split(r"\n\s*\n", line.sentence))
        text = "\n\n".join(
            "\n".join(_emphasised(row, markup, emphasis) for row in rows) for rows in paragraphs
        )
    else:
        text = markup.escape(line.sentence)
    return f"{markup.styled('s', text)} {REVERTED}" if line.reverted else text


def _emphasised(row: str, markup: Markup, emphasis: Emphasis) -> str:
    return "".join(
        markup.styled(letters, _emphasised(piece, markup, emphasis))
        if letters
        else piece.replace(piece.strip(), markup.escape(piece), 1)
        for piece, letters in emphasis.outermost(row)
    )


def messages(post: str, limit: int) -> list[str]:
    """The post in as many messages as it needs, cut at the widest gaps that will do."""
    if not limit:
        return [post] if post.strip() else []
    parts = _packed(post, limit, ("\n\n", "\n", " "))
    return [part.strip("\n") for part in parts if part.strip()]


def _length(text: str) -> int:
    """An emoji may be counted as two."""
    return len(text.encode("utf-16-le", "surrogatepass")) // 2


def _packed(text: str, limit: int, gaps: Sequence[str]) -> list[str]:
    if _length(text) <= limit:
        return [text]
    if not gaps:
        # An escaped character stays with its backslash.
        return re.findall(rf"(?:\\[ -~]|.){{1,{limit // 2}}}", text)
    if gaps[0] == " " and (hidden := re.fullmatch(r"\|\|(.+)\|\|", text)):
        return [f"||{part}||" for part in _packed(hidden[1], limit - 4, gaps)]
    parts: list[str] = []
    for piece in text.split(gaps[0]):
        first, *rest = _packed(piece, limit, gaps[1:])
        room = limit - _length(parts[-1]) - 1 if parts else 0
        if rest and gaps[0] == "\n" and room > limit // 2 and not piece.startswith("||"):
            # A line that must be cut anyway starts here, so that no heading is sent alone.
            first = _packed(piece, room, gaps[1:])[0]
            rest = _packed(piece.removeprefix(first).lstrip(), limit, gaps[1:])
        if parts and _length(joined := parts[-1] + gaps[0] + first) <= limit:
            parts[-1] = joined
        else:
            parts.append(first)
        parts += rest
    return parts
