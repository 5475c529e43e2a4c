"""A creature as it plays, in words. Every view of a sheet lays this out in its own way."""

from msgspec import Struct

from tracker.model.ability import Ability
from tracker.model.events import total
from tracker.model.stats import STAT_NAMES
from tracker.rules.defence import defence_key, defence_terms
from tracker.rules.initiative import initiative_terms
from tracker.rules.offence import Means
from tracker.rules.profile import Profile
from tracker.rules.sheet import max_hp_terms
from tracker.text.labels import defence_words, rank_of, written_ratings
from tracker.text.sheet_lines import buff_line, damage_mark, means_line, part_line
from tracker.text.sums import capitalised, number, signed, term_label, written_terms


class Figure(Struct, frozen=True):
    name: str
    value: str
    working: str

    def __str__(self) -> str:
        return f"{self.name} {self.value}"


class BlockLine(Struct, frozen=True):
    name: str
    numbers: str
    text: str = ""


class StatBlock(Struct, frozen=True):
    name: str
    about: str
    figures: list[Figure]
    traits: list[BlockLine]
    """Its stats, and what it deflects, resists and is weak to."""
    sections: dict[str, list[BlockLine]]
    notes: str


def figures_of(profile: Profile) -> list[Figure]:
    physical, magical = defence_terms(profile), defence_terms(profile, "magical")
    hp, initiative = max_hp_terms(profile.sheet), initiative_terms(profile)
    # The first term of HP is a product that already shows its numbers.
    hp_sum = term_label(hp[0]) + written_terms(hp).removeprefix(written_terms(hp[:1]))
    name = capitalised(defence_words(defence_key(profile)))
    return [
        Figure(name, number(total(physical)), written_terms(physical)),
        Figure("Max HP", str(profile.max_hp), hp_sum + ", raised to 1" * (total(hp) < 1)),
        *[Figure("Magical", number(total(magical)), written_terms(magical))]
        * (magical != physical),
        Figure("Initiative", signed(total(initiative)), written_terms(initiative)),
    ]


def _line(profile: Profile, means: Means) -> BlockLine:
    if isinstance(means, Ability):
        return BlockLine(means.name, means_line(profile, means), means.description)
    mark = damage_mark(profile.combatant, means.name).lower()
    return BlockLine(means.name, means_line(profile, means) + (mark and f" ({mark})"))


def stat_block(profile: Profile) -> StatBlock:
    """With body parts and effects counted in, since that is what the GM plays with."""
    sheet = profile.sheet
    stats = {name: total(profile.stat(name)) for name in STAT_NAMES}
    traits = {
        "Stats": ", ".join(f"{name} {number(value)}" for name, value in stats.items() if value),
        "Deflects": written_ratings(sheet.deflections),
        "Chemical defences": written_ratings(sheet.chemical_defences),
        "Resists": ", ".join(sheet.resistances),
        "Weak to": ", ".join(sheet.weaknesses),
    }
    sections = {
        "Attacks": [_line(profile, each) for each in sheet.attacks],
        "Abilities": [_line(profile, each) for each in sheet.abilities],
        "Buffs": [BlockLine(each.name, buff_line(each)) for each in sheet.buffs],
        "Body parts, counted above": [
            BlockLine(each.name, part_line(each)) for each in profile.combatant.creature.parts
        ],
    }
    about = [
        capitalised(rank_of(sheet)),
        "player character" * sheet.player,
        sheet.size,
        *sheet.tags,
    ]
    return StatBlock(
        sheet.name,
        ", ".join(filter(None, about)),
        figures_of(profile),
        [BlockLine(name, text) for name, text in traits.items() if text],
        {title: entries for title, entries in sections.items() if entries},
        sheet.notes,
    )
