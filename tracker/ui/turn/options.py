"""What the acting combatant could do."""

from msgspec import Struct

from tracker.model.ability import Ability
from tracker.model.attack import Routine
from tracker.model.encounter import Encounter
from tracker.model.events import Choice, total
from tracker.rules import offence
from tracker.rules.deeds import Deed, deed_of
from tracker.rules.grab import struggle_terms
from tracker.rules.offence import Means
from tracker.rules.profile import Profile
from tracker.rules.upkeep import owes_death_save
from tracker.text.sheet_lines import routine_line, to_hit
from tracker.text.stat_block import line_key
from tracker.text.sums import signed, written_terms

STATED = "Stated total"


class Option(Struct, frozen=True):
    """One thing that the actor could do: a line of its stat block, or what its plight allows."""

    name: str
    figure: str = ""
    explanation: str = ""
    means: Means | None = None
    escape_from: int | None = None
    unusable: str | None = None
    deed: Deed = Deed()
    routine: Routine | None = None
    is_death_save: bool = False

    @property
    def is_stated(self) -> bool:
        return not (self.means or self.routine or self.is_death_save) and self.escape_from is None

    @property
    def is_hostile(self) -> bool:
        return self.deed.aimed_at == "enemy"

    @property
    def takes_target(self) -> bool:
        return self.escape_from is None and self.deed.aimed_at != "user"

    @property
    def key(self) -> str:
        return line_key(line) if (line := self.means or self.routine) else f"other:{self.name}"

    @property
    def choice(self) -> Choice:
        return Choice(
            self.name if self.means or self.routine else "", ability=isinstance(self.means, Ability)
        )

    @property
    def verb(self) -> str:
        if self.escape_from is not None:
            return "Escape"
        if self.is_death_save:
            return "Roll"
        return "Use" if isinstance(self.means, Ability) else "Attack"

    @property
    def first_die(self) -> str:
        """What a number typed in the die field stands for; empty if nothing is rolled."""
        means = self.means
        if self.routine:
            return "d20s"
        if isinstance(means, Ability) and means.save:
            return "saves"
        if not isinstance(means, Ability) or means.test != "none" or means.adds_to:
            return "d20"
        return "dice" if means.damage or means.damage_steps or means.healing else ""

    def can_be_dodged(self, actor: Profile) -> bool:
        if self.means is None:
            return self.escape_from is None and not self.is_death_save
        if isinstance(self.means, Ability) and (self.means.area or self.means.save):
            return False
        return offence.reach_of(offence.delivered_by(actor, self.means)) != "magical"


def options_of(actor: Profile, encounter: Encounter) -> list[Option]:
    """Escape comes first, and a stated total does for someone with no attacks on the sheet."""
    if owes_death_save(actor.combatant, encounter):
        needed = f"{encounter.rules.death_save_dc} or more succeeds"
        return [
            Option("Death save", explanation=needed, deed=Deed(aimed_at="user"), is_death_save=True)
        ]
    cannot_act = offence.why_cannot_act(actor)
    holders = dict.fromkeys(g.holder for g in encounter.grabs if g.held == actor.combatant.id)
    struggle = struggle_terms(actor) if holders else ()
    options = [
        Option(
            f"Escape {encounter[holder].name}" if len(holders) > 1 else "Escape",
            signed(total(struggle)),
            f"d20 + {written_terms(struggle)}, to beat the same roll by {encounter[holder].name}",
            escape_from=holder,
            unusable=cannot_act,
        )
        for holder in holders
    ]
    if not actor.sheet.attacks and not (actor.sheet.event and actor.sheet.abilities):
        advice = "No attacks on the sheet. Type the total that was rolled, and then the damage."
        options.append(Option(STATED, explanation=advice, unusable=cannot_act))
    active = [ability for ability in actor.sheet.abilities if ability.mode != "passive"]
    own, unarmed = actor.sheet.attacks, actor.attacks[len(actor.sheet.attacks) :]
    options += [
        Option(each.name, "", routine_line(each), unusable=cannot_act, routine=each)
        for each in actor.sheet.routines
    ]
    every = (*own, *active, *(() if actor.sheet.event else unarmed))
    return options + [_option(actor, each, encounter.round) for each in every] or [Option(STATED)]


def _option(actor: Profile, means: Means, round: int) -> Option:
    unusable = offence.why_unusable(actor, means, round)
    return Option(
        means.name, to_hit(actor, means), "", means, None, unusable, deed_of(actor, means)
    )
