"""What the acting combatant could do."""

from msgspec import Struct

from tracker.model.ability import Ability
from tracker.model.encounter import Encounter
from tracker.model.events import Choice, total
from tracker.rules import offence
from tracker.rules.deeds import Deed, deed_of
from tracker.rules.grab import struggle_terms
from tracker.rules.offence import Means
from tracker.rules.profile import Profile
from tracker.text.sheet_lines import means_line, means_sum, to_hit
from tracker.text.sums import signed, written_terms

STATED = "Stated total"


class Option(Struct, frozen=True):
    """One thing that the actor could do: an attack, an ability, an escape or a stated total."""

    name: str
    figure: str = ""
    explanation: str = ""
    means: Means | None = None
    escape_from: int | None = None
    unusable: str | None = None
    deed: Deed = Deed()

    @property
    def is_stated(self) -> bool:
        return self.means is None and self.escape_from is None

    @property
    def is_hostile(self) -> bool:
        return self.deed.aimed_at == "enemy"

    @property
    def takes_target(self) -> bool:
        return self.escape_from is None and self.deed.aimed_at != "user"

    @property
    def key(self) -> tuple[str, bool, int | None]:
        return self.name, isinstance(self.means, Ability), self.escape_from

    @property
    def choice(self) -> Choice:
        return Choice(self.name if self.means else "", ability=isinstance(self.means, Ability))

    @property
    def verb(self) -> str:
        if self.escape_from is not None:
            return "Escape"
        return "Use" if isinstance(self.means, Ability) else "Attack"

    @property
    def first_die(self) -> str:
        """What a number typed in the die field stands for; empty if nothing is rolled."""
        means = self.means
        if not isinstance(means, Ability) or means.test != "none":
            return "d20"
        return "dice" if means.damage or means.damage_steps or means.healing else ""

    @property
    def can_be_dodged(self) -> bool:
        if self.means is None:
            return self.escape_from is None
        return offence.reach_of(self.means) != "magical"


def options_of(actor: Profile, encounter: Encounter) -> list[Option]:
    """Escape comes first, and a stated total does for someone with no attacks on the sheet."""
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
    if not actor.sheet.attacks:
        advice = "No attacks on the sheet. Type the total that was rolled, and then the damage."
        options.append(Option(STATED, explanation=advice, unusable=cannot_act))
    active = [ability for ability in actor.sheet.abilities if ability.mode != "passive"]
    own, unarmed = actor.sheet.attacks, actor.attacks[len(actor.sheet.attacks) :]
    return options + [_option(actor, each, encounter.round) for each in (*own, *active, *unarmed)]


def _option(actor: Profile, means: Means, round: int) -> Option:
    figure, about = to_hit(actor, means), means_sum(actor, means)
    if isinstance(means, Ability):
        left, about = offence.uses_left(actor, means), means.description
        figure += f" ({left} left)" * (left is not None)
    explanation = f"{means_line(actor, means)}\n{about}".strip()
    unusable = offence.why_unusable(actor, means, round)
    return Option(
        means.name, figure.strip(), explanation, means, None, unusable, deed_of(actor.sheet, means)
    )
