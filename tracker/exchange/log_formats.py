"""The four written forms of the log. In each, users' text stays text."""

import html
import re

from msgspec import Struct

REVERTED = "(reverted)"
_CONTROLS = re.compile("[\x00-\x08\x0e-\x1b\x1f\x7f-\x84\x86-\x9f]")
_MARKDOWN = re.compile(r"[\\`*_\[\]<>&|~#$]|^[-+=:]|(?<=\d)[.)](?=\s)")
_STYLE = (
    "body{font:16px/1.5 system-ui,sans-serif;max-width:46em;margin:2em auto;padding:0 1em}"
    "h2{border-bottom:1px solid #8886}p{margin:.5em 0}ul{margin:0 0 .5em;font-size:.9em}"
    "ul,.turn{opacity:.75}.turn{margin-top:1em}:root{color-scheme:light dark}"
)


class Line(Struct, frozen=True):
    sentence: str
    score: str
    arithmetic: list[str]
    reverted: bool
    is_turn: bool


class Section(Struct, frozen=True):
    title: str
    lines: list[Line]


def _rows(text: str) -> list[str]:
    """The lines of a text, without what would steer a terminal or end a paragraph."""
    return [row.strip() for row in _CONTROLS.sub("", text).splitlines() if row.strip()]


def as_text(title: str, sections: list[Section]) -> str:
    blocks = [" ".join(_rows(title))] if title else []
    for section in sections:
        rows = [section.title]
        for line in section.lines:
            text = f"{REVERTED} {line.sentence}" if line.reverted else line.sentence
            rows += [f"  {row}" for row in _rows(text)]
            rows += [f"      {row}" for step in line.arithmetic for row in _rows(step)]
        blocks.append("\n".join(rows))
    return _joined(blocks)


def _joined(blocks: list[str]) -> str:
    return "\n\n".join(blocks) + "\n" if blocks else ""


def _markdown(text: str, line_break: str = " ") -> str:
    return line_break.join(_MARKDOWN.sub(r"\\\g<0>", row) for row in _rows(text))


def as_markdown(title: str, sections: list[Section]) -> str:
    blocks = [f"# {_markdown(title)}"] if title else []
    for section in sections:
        rows = []
        for line in section.lines:
            text = _markdown(line.sentence, "  \n  ")
            if line.reverted:
                text = f"~~{text}~~ {REVERTED}"
            rows.append(f"- *{text}*" if line.is_turn else f"- {text}")
            rows += [f"  - {_markdown(step)}" for step in line.arithmetic]
        blocks += [f"## {section.title}", "\n".join(rows)]
    return _joined(blocks)


def _html(text: str, line_break: str = "<br>") -> str:
    return line_break.join(html.escape(row, quote=False) for row in _rows(text))


def as_html(title: str, sections: list[Section]) -> str:
    rows = [
        '<!DOCTYPE html>\n<html lang="en">\n<head>\n<meta charset="utf-8">',
        f"<title>{_html(title, ' ') or 'Combat log'}</title>",
        f"<style>{_STYLE}</style>\n</head>\n<body>",
    ]
    if title:
        rows.append(f"<h1>{_html(title)}</h1>")
    for section in sections:
        rows.append(f"<h2>{section.title}</h2>")
        for line in section.lines:
            text = _html(line.sentence)
            if line.reverted:
                text = f"<s>{text}</s> {REVERTED}"
            rows.append(f'<p class="turn"><i>{text}</i></p>' if line.is_turn else f"<p>{text}</p>")
            if line.arithmetic:
                steps = "".join(f"<li>{_html(step)}</li>" for step in line.arithmetic)
                rows.append(f"<ul>{steps}</ul>")
    return "\n".join([*rows, "</body>\n</html>\n"])


def _bbcode(text: str) -> str:
    # Forums share no escape tag, but none reads a tag that starts with a zero-width space.
    return "\n".join(_rows(text)).replace("[", "[\u200b")


def as_bbcode(title: str, sections: list[Section]) -> str:
    """Each round is a post: what happened, then the rolls behind it in a spoiler."""
    blocks = [f"[b][u]{_bbcode(title)}[/u][/b]"] if title else []
    for section in sections:
        story, rolls = [f"[b]{section.title}[/b]"], []
        for line in [each for each in section.lines if not each.is_turn] or section.lines:
            text = _bbcode(line.sentence)
            if line.reverted:
                text = f"[s]{text}[/s] {REVERTED}"
            story.append(f"{text} [i]({line.score})[/i]" if line.score else text)
            if line.arithmetic:
                rolls.append("\n".join([f"[b]{text}[/b]", *map(_bbcode, line.arithmetic)]))
        blocks.append("\n".join(story))
        if rolls:
            blocks.append("[spoiler]\n" + "\n\n".join(rolls) + "\n[/spoiler]")
    return _joined(blocks)
