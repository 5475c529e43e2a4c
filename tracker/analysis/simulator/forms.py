"""The few states that a combatant keeps returning to, each with what the rules said of it."""

from collections.abc import Hashable, Sequence

import msgspec
from msgspec.structs import replace

from tracker.analysis.simulator.memory import Memo, Memory
from tracker.analysis.simulator.moves import Move, Ready, routine_move
from tracker.analysis.simulator.options import Options
from tracker.analysis.simulator.stances import Guard, Stance
from tracker.analysis.simulator.stock import Stock
from tracker.model.base import fold
from tracker.model.creature import Creature
from tracker.model.effect import Effect
from tracker.model.encounter import Combatant, Grab
from tracker.model.modifiers import Target
from tracker.model.ruleset import Ruleset
from tracker.rules.effects import benefit
from tracker.rules.injury import row_for, suffer
from tracker.rules.offence import can_grab, delivered_by, why_cannot_act, why_unusable
from tracker.rules.profile import Profile, fresh_profile

NO_PART_IN_A_GUARD: frozenset[Target] = frozenset(
    {"attack", "damage", "advantage", "disadvantage", "damage_each_round", "healing_each_round"}
)
"""The modifiers that change no attack on their bearer."""


class Form:
    """A stance and a guard, and the moves that injuries and effects leave."""

    def __init__(self, kind: "Kind", profile: Profile, stance: Stance, guard: Guard) -> None:
        self.profile, self.stance, self.guard = profile, stance, guard
        able = [] if why_cannot_act(profile) else [m for m in kind.moves if m.has_purpose]
        usable = [
            m
            for m in able
            if (m.ability and not m.ability.adds_to)
            or not why_unusable(profile, delivered_by(profile, m.means), 0)
        ]
        named = {fold(m.name): m for m in reversed(usable) if not m.choice.grab}
        routines = [
            kind.routines[routine.name, steps]
            for routine in profile.sheet.routines
            if (
                steps := tuple(
                    step
                    for name in routine.steps
                    if (step := named.get(fold(name))) and step.deed.aimed_at == "enemy"
                )
            )
        ]
        attacks = (*routines, *(m for m in usable if not m.ability))
        self.playbook = stance.playbooks[attacks, 1] if attacks else None
        """Of its attacks and routines."""
        self.options: Memo[Ready, Options] = Memo(
            kind.forms.memory,
            lambda ready: Options(stance, (*routines, *usable), ready, kind.forms.grabs_matter),
        )


class Wounds:
    """What injuries have left of a creature, and what each further one would."""

    def __init__(self, kind: "Kind", body: Combatant) -> None:
        self.kind, self.body = kind, body
        self.after = Memo(kind.forms.memory, self._after)
        """By the injury's face: a list if it draws which attack breaks."""
        self.forms: dict[Hashable, Form] = {}
        """By its grabs and effects."""

    def _after(self, face: int) -> "Wounds | list[Wounds]":
        rows, choices = [row_for(self.kind.forms.rules.injury_chart, face)], 0

        def picking(place: int) -> Wounds:
            def pick(among: int) -> int:
                nonlocal choices
                choices = among
                return place

            return self.kind.wounds_of(suffer(self.body, rows, pick)[0])

        first = picking(0)
        return [picking(place) for place in range(choices)] if choices else first


class Kind:
    """What combatants with the same sheet share."""

    def __init__(self, creature: Creature, forms: "Forms") -> None:
        self.forms, profile = forms, fresh_profile(creature, forms.rules)
        active = [each for each in profile.sheet.abilities if each.mode != "passive"]
        attacks = profile.sheet.attacks if creature.event else profile.attacks
        self.moves = [Move(profile, means) for means in (*attacks, *active)]
        helps_grabs = any("grab" in map(fold, each.applies_to) for each in creature.buffs)
        if forms.grabs_matter or helps_grabs:
            self.moves += [Move(profile, each, grabs=True) for each in attacks if can_grab(each)]
        self.routines: Memo[tuple[str, tuple[Move, ...]], Move] = Memo(
            forms.memory, lambda key: routine_move(profile, *key)
        )
        self.max_hp = profile.max_hp
        self._fresh = profile.combatant
        self._wounds: dict[Hashable, Wounds] = {}
        self._stocks: dict[Hashable, Stock] = {}
        self._stances: dict[Hashable, Stance] = {}
        self._guards: dict[Hashable, Guard] = {}

    def wounds_of(self, body: Combatant) -> Wounds:
        key = (body.wounded, body.broken, body.crippled)
        if key not in self._wounds:
            hurt = replace(
                self._fresh, wounded=body.wounded, broken=body.broken, crippled=body.crippled
            )
            self._wounds[key] = Wounds(self, hurt)
        return self._wounds[key]

    def stock_of(self, body: Combatant) -> Stock:
        stock = Stock(self.forms.memory, self.moves, body, self.stock_of)
        return self._stocks.setdefault(stock.key, stock)

    def form(self, body: Combatant, grabs: Sequence[Grab]) -> Form:
        memory, rules = self.forms.memory, self.forms.rules
        memory.kept += 1
        profile = Profile(body, rules, grabs)
        lasting = [rules.status_effects[s] for s in profile.statuses if s in rules.status_effects]
        causes = (tuple(lasting), tuple(each.effect for each in body.effects))
        if causes not in self._stances:
            self._stances[causes] = Stance(memory, profile)
        met = ("grabbed" in profile.statuses, *(tuple(filter(_guards, each)) for each in causes))
        if met not in self._guards:
            self._guards[met] = Guard(memory, profile, grabs)
        return Form(self, profile, self._stances[causes], self._guards[met])


def _guards(effect: Effect) -> bool:
    return any(each.to not in NO_PART_IN_A_GUARD for each in effect.modifiers)


def likeness(creature: Creature) -> bytes:
    """Equal for sheets that differ only in name."""
    return msgspec.json.encode(replace(creature, name=""))


class Forms:
    def __init__(self, rules: Ruleset) -> None:
        self.rules, self.memory = rules, Memory()
        grabbed = rules.status_effects.get("grabbed")
        self.grabs_matter = grabbed is not None and benefit(grabbed) < 0
        """Whether being held is any harm. If not, nobody gives anything up for a grab."""
        self._kinds: dict[bytes, Kind] = {}

    def kind_of(self, creature: Creature) -> Kind:
        key = likeness(creature)
        if key not in self._kinds:
            self._kinds[key] = Kind(creature, self)
        return self._kinds[key]
