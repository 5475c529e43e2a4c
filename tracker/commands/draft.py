"""The scratch copy that a command works on. If the command raises, it is thrown away."""

from collections.abc import Callable, Iterable, Sequence
from functools import wraps
from typing import Concatenate, ParamSpec, Unpack

from msgspec import Struct
from msgspec.structs import replace

from tracker.dice.source import Hand, SeededDice
from tracker.errors import TrackerError
from tracker.model.ability import Action
from tracker.model.effect import ActiveEffect
from tracker.model.encounter import (
    Combatant,
    CombatantChanges,
    DiceState,
    Encounter,
    EncounterChanges,
    Grab,
)
from tracker.model.events import Displaced, Event, Notice, NoticeKind, who
from tracker.rules.effects import without
from tracker.rules.grab import can_hold, holding
from tracker.rules.profile import Profile

P = ParamSpec("P")


class Draft:
    def __init__(self, encounter: Encounter, log: Sequence[Event], dice: SeededDice) -> None:
        self.state = encounter
        """Current in everything but its combatants, which are in `combatants`."""
        self.combatants = {each.id: each for each in encounter.combatants}
        self.past = log
        self.events: list[Event] = []
        self.dice = dice
        self.catches_up = False
        """Whether characters have been given their saved states."""
        self.begin_action()

    def __getitem__(self, id: int) -> Combatant:
        return self.combatants.get(id) or Encounter()[id]

    def begin_action(self) -> None:
        """What is logged from here on shares a new id. Each command begins with one."""
        self.dice.against = self.dice.cause = ""
        self._action = len(self.past) + len(self.events) + 1

    def several(self, ids: Iterable[int]) -> list[Combatant]:
        chosen = [self[id] for id in dict.fromkeys(ids)]
        if not chosen:
            raise TrackerError("Choose a combatant first.")
        return chosen

    def profile(self, id: int) -> Profile:
        return Profile(self[id], self.state.rules, self.state.grabs)

    def put(self, combatant: Combatant) -> Combatant:
        self.combatants[combatant.id] = combatant
        return combatant

    def update(self, id: int, /, **changes: Unpack[CombatantChanges]) -> Combatant:
        return self.put(replace(self[id], **changes))

    def update_all(self, ids: Iterable[int], /, **changes: Unpack[CombatantChanges]) -> str:
        """Returns what to call them in the step's name."""
        return listed([self.update(each.id, **changes) for each in self.several(ids)])

    def spend(self, id: int, action: Action) -> None:
        """Only ever shown, never enforced; the last few are enough for that."""
        self.update(id, spent=(*self[id].spent[-7:], action))

    def set(self, **changes: Unpack[EncounterChanges]) -> None:
        self.state = replace(self.state, **changes)

    def log(self, event: Event) -> None:
        self.events.append(replace(event, round=self.state.round, action=self._action))

    def notice(
        self,
        kind: NoticeKind,
        actor: Combatant | None = None,
        subject: str = "",
        detail: str = "",
        target: Combatant | None = None,
    ) -> None:
        by, on = (who(each) if each else None for each in (actor, target))
        self.log(Notice(kind, by, on, subject, detail))

    def failing_grabs(self) -> tuple[Grab, ...]:
        kept = holding(self.state.grabs, self.combatants)
        return tuple(grab for grab in self.state.grabs if grab not in kept)

    def take_hold(self, link: Grab) -> bool:
        """Whether a new link formed."""
        is_new = link not in self.state.grabs and can_hold(link, self.combatants)
        if is_new:
            self.set(grabs=(*self.state.grabs, link))
        return is_new

    def release(self, grabs: Sequence[Grab]) -> None:
        for grab in grabs:
            self.set(grabs=tuple(each for each in self.state.grabs if each != grab))
            self.notice("released", self[grab.holder], grab.attack, target=self[grab.held])

    @property
    def last_place(self) -> int:
        """In the log, of the newest entry."""
        return len(self.past) + len(self.events) - 1

    def in_order(self) -> list[Combatant]:
        return [self.combatants[id] for id in self.state.order]

    def end_lapsed_effects(self) -> None:
        """Those whose keeper is down or gone."""
        for bearer in [each for each in self.combatants.values() if each.effects]:
            for active in [each for each in bearer.effects if each.keeper is not None]:
                keeper = self.combatants.get(active.keeper or 0)
                if keeper is None or keeper.down:
                    self.update(bearer.id, effects=without(self[bearer.id].effects, active.name))
                    ended = Displaced(active, self.clock_of(active))
                    self.log(
                        Notice("effect_ended", who(bearer), subject=active.name, displaced=ended)
                    )

    def clock_of(self, active: ActiveEffect) -> int:
        """It goes up by one each time that the effect is counted down."""
        anchor = self.combatants.get(active.anchor or 0)
        if anchor is None:
            return self.state.round
        return anchor.ended_round if active.edge == "end" else anchor.started_round

    def finish(self) -> Encounter:
        self.release(self.failing_grabs())
        self.end_lapsed_effects()
        for each in [
            c for c in self.combatants.values() if (c.saves_made or c.saves_failed) and c.hp
        ]:
            self.update(each.id, saves_made=0, saves_failed=0)
        return replace(self.state, combatants=tuple(self.combatants.values()))


Command = Callable[[Draft], str]


def command(function: Callable[Concatenate[Draft, P], str]) -> Callable[P, Command]:
    """Turn `f(draft, *arguments)` into `f(*arguments)`, which gives a command to run later."""

    @wraps(function)
    def bind(*args: P.args, **kwargs: P.kwargs) -> Command:
        return lambda draft: function(draft, *args, **kwargs)

    return bind


def together(name: str, *commands: Command) -> Command:
    """Several commands as one undo step."""

    def run(draft: Draft) -> str:
        for each in commands:
            each(draft)
        return name

    return run


def listed(combatants: Sequence[Combatant]) -> str:
    return combatants[0].name if len(combatants) == 1 else f"{len(combatants)} combatants"


class Result(Struct, frozen=True):
    name: str
    encounter: Encounter
    events: tuple[Event, ...]
    catches_up: bool = False


def execute(
    command: Command, encounter: Encounter, log: Sequence[Event], dice: DiceState, hand: Hand
) -> Result:
    """A pure step from one state to the next. Raises TrackerError or DieNeeded."""
    source = SeededDice(dice.seed, dice.counter, hand)
    draft = Draft(encounter, log, source)
    name = command(draft)
    after = draft.finish()
    if draft.events or after != encounter:
        after = replace(after, dice=DiceState(source.seed, source.counter))
    return Result(name, after, tuple(draft.events), draft.catches_up)
