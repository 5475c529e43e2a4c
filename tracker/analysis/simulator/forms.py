"""The few states that a combatant keeps returning to, each with what the rules said of it."""

from collections.abc import Hashable, Sequence

import msgspec
from msgspec.structs import replace

from tracker.analysis.odds import escape_chance
from tracker.analysis.simulator.moves import Move, routine_move
from tracker.analysis.simulator.tables import BlowTable, blow_table
from tracker.analysis.walk import walk
from tracker.model.base import fold
from tracker.model.creature import Creature
from tracker.model.effect import Save
from tracker.model.encounter import Combatant, Grab
from tracker.model.events import Reaction, total
from tracker.model.ruleset import Ruleset
from tracker.rules.checks import check_luck, roll_against
from tracker.rules.deeds import ticks_of
from tracker.rules.defence import defence_terms, why_no_reaction
from tracker.rules.effects import Effects, benefit
from tracker.rules.offence import can_grab, delivered_by, reach_of, why_cannot_act, why_unusable
from tracker.rules.plan import plan_attack
from tracker.rules.profile import Profile, built_in_statuses, fresh_profile

_REACTIONS: tuple[Reaction, ...] = ("dodge", "parry")
_MOST_KEPT = 100_000


class Shot:
    """One move against one target."""

    __slots__ = ("can_hit", "move", "table", "worth")

    def __init__(self, move: Move, table: BlowTable, steps: Sequence["Shot"] = ()) -> None:
        """A routine has only the worth of its `steps`; its table is never sampled."""
        self.move = move
        self.table = table
        self.worth: float = table.mean_damage if move.deed.deals_damage else table.hit
        self.can_hit: bool = table.hit > 0 or (move.area > 0 and table.mean_damage > 0)
        if steps:
            self.worth = sum(each.table.mean_damage for each in steps)
            self.can_hit = any(each.can_hit for each in steps)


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
        self._chances: dict[object, float] = {}

    def saves(self, save: Save) -> float:
        """Its chance of making this save."""
        if save not in self._chances:
            me, luck = self.profile, check_luck(self.profile)
            made = walk(
                lambda dice: roll_against(me, "save", save.stat, save.dc, dice, luck).succeeded
            )
            self._chances[save] = made.get(True, 0) / sum(made.values())
        return self._chances[save]

    def escapes(self, holder: "Stance") -> float:
        if holder not in self._chances:
            self._chances[holder] = escape_chance(self.profile, holder.profile)
        return self._chances[holder]

    def at(self, hp: int) -> "Stance":
        """For the house rule under which damage lowers the defence."""
        if hp not in self._by_hp:
            hurt = Stance(self.forms, replace(self.profile.combatant, hp=hp), self._grabs)
            defence = total(defence_terms(hurt.profile))
            self._by_hp[hp] = self._by_defence.setdefault(defence, hurt) if hp else hurt
        return self._by_hp[hp]

    def shot(self, move: Move, target: "Stance") -> Shot:
        """The target dodges or parries when that is better for it."""
        if (move, target) not in self._shots and move.steps:
            steps = [self.shot(step, target) for step in move.steps]
            self._shots[move, target] = Shot(move, steps[0].table, steps)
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

    def __init__(self, stance: Stance, moves: tuple[Move, ...], crowd: int) -> None:
        """`crowd` is the most that an area could catch."""
        self.stance, self.crowd = stance, crowd
        self.moves = moves

    def __missing__(self, target: Stance) -> Shot:
        self.stance.forms.kept += 1
        shots = (self.stance.shot(move, target) for move in self.moves)
        best = self[target] = max(
            shots, key=lambda shot: shot.worth * min(shot.move.area or 1, self.crowd)
        )
        return best


class Form:
    """A stance, and the moves that injuries and effects leave to it."""

    def __init__(self, stance: Stance, profile: Profile, moves: Sequence[Move]) -> None:
        stance.forms.kept += 1
        self.stance = stance
        usable = [] if why_cannot_act(profile) else [move for move in moves if move.has_purpose]
        usable = [
            m
            for m in usable
            if not why_unusable(profile, delivered_by(profile, m.means), 0)
            or (m.ability and not m.ability.adds_to)
        ]
        named = {fold(m.name): m for m in reversed(usable) if not m.choice.grab}
        routines = [
            routine_move(profile, routine, steps)
            for routine in profile.sheet.routines
            if (
                steps := tuple(
                    step
                    for name in routine.steps
                    if (step := named.get(fold(name))) and step.deed.aimed_at == "enemy"
                )
            )
        ]
        self.attacks = (*routines, *(m for m in usable if not m.ability))
        self.can_run_out = [r for r in routines if all(step.ability for step in r.steps)]
        self.grabs = tuple(m for m in self.attacks if m.choice.grab)
        self.after_turns = tuple(m for m in usable if m.ability and m.ability.after_turn)
        self.abilities = tuple(m for m in usable if m.ability and not m.ability.after_turn)
        self.is_plain = not (self.abilities or routines or stance.forms.grabs_matter)
        self.widest = max((m.area for m in usable), default=0) or 1
        self.actions = {move.action for move in self.abilities}
        self._playbooks: dict[tuple[tuple[Move, ...], int], Playbook] = {}
        self.plain = self.playbook(self.attacks) if self.attacks else None

    def playbook(self, moves: tuple[Move, ...], enemies: int = 1) -> Playbook:
        key = (moves, enemies if enemies < self.widest else self.widest)
        playbook = self._playbooks.get(key)
        if playbook is None:
            playbook = self._playbooks[key] = Playbook(self.stance, *key)
        return playbook


class Kind:
    """What combatants with the same sheet share."""

    def __init__(self, creature: Creature, rules: Ruleset, grabs_matter: bool) -> None:
        profile = fresh_profile(creature, rules)
        active = [each for each in profile.sheet.abilities if each.mode != "passive"]
        attacks = profile.sheet.attacks if creature.event else profile.attacks
        self.moves = [Move(profile, means) for means in (*attacks, *active)]
        if grabs_matter or any("grab" in map(fold, each.applies_to) for each in creature.buffs):
            self.moves += [Move(profile, each, grabs=True) for each in attacks if can_grab(each)]
        self.max_hp = profile.max_hp


def likeness(creature: Creature) -> bytes:
    """Equal for sheets that differ only in name."""
    return msgspec.json.encode(replace(creature, name=""))


class Forms:
    def __init__(self, rules: Ruleset) -> None:
        self.rules = rules
        self.kept = 0
        grabbed = rules.status_effects.get("grabbed")
        self.grabs_matter = grabbed is not None and benefit(grabbed) < 0
        """Whether being held is any harm. If not, nobody gives anything up for a grab."""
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
            self._kinds[key] = Kind(creature, self.rules, self.grabs_matter)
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
