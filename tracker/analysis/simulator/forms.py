"""The few states that a combatant keeps returning to, each with what the rules said of it."""

from collections.abc import Hashable, Sequence

import msgspec
from msgspec.structs import replace

from tracker.analysis.simulator.moves import Move
from tracker.analysis.simulator.tables import BlowTable, blow_table
from tracker.model.creature import Creature
from tracker.model.encounter import Combatant, Grab
from tracker.model.events import Reaction, total
from tracker.model.ruleset import Ruleset
from tracker.rules.deeds import ticks_of
from tracker.rules.defence import defence_terms, why_no_reaction
from tracker.rules.effects import Effects
from tracker.rules.offence import delivered_by, reach_of, why_cannot_act, why_unusable
from tracker.rules.plan import plan_attack
from tracker.rules.profile import Profile, built_in_statuses, fresh_profile

_REACTIONS: tuple[Reaction, ...] = ("dodge", "parry")
_MOST_KEPT = 100_000


class Shot:
    """One move against one target."""

    __slots__ = ("can_hit", "move", "table", "worth")

    def __init__(self, move: Move, table: BlowTable) -> None:
        self.move = move
        self.table = table
        self.worth = table.mean_damage if move.deed.deals_damage else table.hit
        self.can_hit = table.hit > 0


class Stance:
    """All that goes into a combatant's numbers: its sheet, effects and statuses."""

    def __init__(self, forms: "Forms", combatant: Combatant, grabs: Sequence[Grab]) -> None:
        forms.kept += 1
        self.forms = forms
        self.profile = Profile(combatant, forms.rules, grabs)
        self.ticks = ticks_of(self.profile)
        self._grabs = grabs
        self._shots: dict[tuple[Move, Stance], Shot] = {}
        self._by_hp: dict[int, Stance] = {}
        self._by_defence: dict[int, Stance] = {}

    def at(self, hp: int) -> "Stance":
        """For the house rule under which damage lowers the defence."""
        if hp not in self._by_hp:
            hurt = Stance(self.forms, replace(self.profile.combatant, hp=hp), self._grabs)
            defence = total(defence_terms(hurt.profile))
            self._by_hp[hp] = self._by_defence.setdefault(defence, hurt) if hp else hurt
        return self._by_hp[hp]

    def shot(self, move: Move, target: "Stance") -> Shot:
        """The target dodges or parries when that is better for it."""
        if (move, target) not in self._shots:
            self.forms.kept += 1
            choices = [move.choice]
            if not why_no_reaction(
                target.profile,
                reach_of(delivered_by(self.profile, move.means)),
                bool(move.ability and (move.ability.area or move.ability.save)),
            ):
                choices += [replace(move.choice, reaction=each) for each in _REACTIONS]
            plans = (plan_attack(self.profile, target.profile, each) for each in choices)
            shots = [Shot(move, blow_table(plan)) for plan in plans]
            best = shots[0] if move.deed.aimed_at == "ally" else min(shots, key=lambda s: s.worth)
            self._shots[move, target] = best
        return self._shots[move, target]


class Playbook(dict[Stance, Shot]):
    """The best of some moves against each target, the first listed on a tie."""

    def __init__(self, stance: Stance, moves: tuple[Move, ...]) -> None:
        self.stance = stance
        self.moves = moves

    def __missing__(self, target: Stance) -> Shot:
        self.stance.forms.kept += 1
        shots = (self.stance.shot(move, target) for move in self.moves)
        best = self[target] = max(shots, key=lambda shot: shot.worth)
        return best


class Form:
    """A stance, and the moves that injuries and effects leave to it."""

    def __init__(self, stance: Stance, profile: Profile, moves: Sequence[Move]) -> None:
        stance.forms.kept += 1
        self.stance = stance
        usable = [] if why_cannot_act(profile) else [move for move in moves if move.has_purpose]
        self.attacks = tuple(
            move for move in usable if not move.ability and not why_unusable(profile, move.means, 0)
        )
        self.abilities = tuple(move for move in usable if move.ability)
        self.actions = {move.action for move in self.abilities}
        self._playbooks: dict[tuple[Move, ...], Playbook] = {}
        self.plain = self.playbook(self.attacks) if self.attacks else None

    def playbook(self, moves: tuple[Move, ...]) -> Playbook:
        if moves not in self._playbooks:
            self._playbooks[moves] = Playbook(self.stance, moves)
        return self._playbooks[moves]


class Kind:
    """What combatants with the same sheet share."""

    def __init__(self, creature: Creature, rules: Ruleset) -> None:
        profile = fresh_profile(creature, rules)
        active = [each for each in profile.sheet.abilities if each.mode != "passive"]
        self.moves = [Move(profile, means) for means in (*profile.attacks, *active)]
        self.max_hp = profile.max_hp


def likeness(creature: Creature) -> bytes:
    """Equal for sheets that differ only in name."""
    return msgspec.json.encode(replace(creature, name=""))


class Forms:
    def __init__(self, rules: Ruleset) -> None:
        self.rules = rules
        self.kept = 0
        self._kinds: dict[bytes, Kind] = {}
        self._stances: dict[Hashable, Stance] = {}
        self._forms: dict[Hashable, Form] = {}

    @property
    def is_full(self) -> bool:
        """Many effects combine into more states than memory should hold."""
        return self.kept > _MOST_KEPT

    def kind_of(self, creature: Creature) -> Kind:
        key = likeness(creature)
        if key not in self._kinds:
            self._kinds[key] = Kind(creature, self.rules)
        return self._kinds[key]

    def form_of(self, kind: Kind, body: Combatant, effects: Effects, grabs: Sequence[Grab]) -> Form:
        """`body` gives the injuries; its HP and effects are not read."""
        statuses = tuple(built_in_statuses(body, grabs)) if grabs or body.wounded else ()
        # Quicker than hashing an effect. The stance keeps it alive, so its id stays its own.
        numbers = (kind, statuses, *[id(each.effect) for each in effects])
        key = (numbers, body.broken, body.crippled)
        form = self._forms.get(key)
        if form is None:
            combatant = replace(body, hp=kind.max_hp, effects=effects)
            if numbers not in self._stances:
                self._stances[numbers] = Stance(self, combatant, grabs)
            profile = Profile(combatant, self.rules, grabs)
            form = self._forms[key] = Form(self._stances[numbers], profile, kind.moves)
        return form
