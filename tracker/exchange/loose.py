"""Put what players of our two games write loosely into the usual labelled lines."""

import re

from tracker.errors import TrackerError
from tracker.exchange.fields import FIELDS, field_called
from tracker.exchange.values import read_value, size_called
from tracker.notation.parts import read_part
from tracker.notation.quoting import NUMBER, parts_of, split, tidy
from tracker.notation.ratings import BETWEEN_RATINGS, kind_of, named_number

_BOX = r"(?:[-•*] )?\[ ?([x✓✔]?) ?\] ?(.+)"
_DASHED = r"([^:]{1,200}?)(?: -+ | -+(?=[^\W\d])|-+ |-{2,}| ?: ?)(.+)"
_RATED = {"deflections": "deflect(?:ion)?", "chemical_defences": "(?:chemical )?defen[cs]e"}


def vote_of(line: str) -> bool | None:
    """Whether its box is ticked; None if it has none."""
    found = parts_of(_BOX, tidy(line))
    return None if found is None else bool(found[0])


def usual_lines(line: str) -> list[str]:
    text = tidy(line)
    if len(text) > 1_000 or text.startswith("|"):
        return [line]
    return _adaptation(text) or _card(text) or _rating(text) or [line]


def _adaptation(text: str) -> list[str]:
    """[] Ridged hide – Armour 2, Health 4."""
    box = parts_of(_BOX, text)
    body = re.sub("(?<=\\w)[–—](?=[^\\W\\d])", " - ", box[1] if box else text)
    found = parts_of(_DASHED, body) or (parts_of(r"([^:(]+?) ?\((.+)\)\.?", body) if box else None)
    # Among labelled numbers, a dash is a minus: STR +2 INT - 1.
    if found is None or (
        not box and field_called(found[0].split()[-1]) and re.search(r"\d", found[0])
    ):
        return []
    # A sentence after the last number must not take that number with it.
    ratings = re.sub(r"(?<=[\d)])\. ", ", ", found[1].lower().rstrip("."))
    part = f"{found[0]}: {ratings}"
    if box and any(map(named_number, split(ratings, BETWEEN_RATINGS))):
        return [f"{FIELDS['parts']}: {part}"]
    is_part = ":" not in body and "(" not in found[0] and read_part(part)
    return [part] if is_part and not field_called(found[0]) else []


def _card(text: str) -> list[str]:
    """Boss - Grand - Fort: a power and a size, with no labels."""
    words = split(text, " - ")
    if ":" in text or not 2 <= len(words) <= 4 or not any(map(size_called, words)):
        return []
    return [
        f"{'Size' if size_called(w) else 'Power' if _is_power(w) else 'Rank'}: {w}" for w in words
    ]


def _is_power(word: str) -> bool:
    try:
        return bool(read_value("power", word))
    except TrackerError:
        return False


def _rating(text: str) -> list[str]:
    """Deflection piercing: 1, or Acid defence: 2."""
    found = parts_of(rf"([^:\d]{{3,60}}?) ?:? ({NUMBER})\.?", text)
    if found is None or field_called(found[0]) not in (None, "deflections"):
        return []
    kinds = ((field, kind_of(found[0], words)) for field, words in _RATED.items())
    return [f"{FIELDS[field]}: {kind.lower()} {found[1]}" for field, kind in kinds if kind][:1]
