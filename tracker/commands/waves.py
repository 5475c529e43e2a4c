"""Those who wait outside the fight until a round, a click or a summons."""

from collections.abc import Callable, Iterable

from msgspec.structs import replace

from tracker.commands.draft import Command, Draft, command
from tracker.commands.order import roll_for_newcomers
from tracker.errors import TrackerError
from tracker.limits import MAX_COMBATANTS
from tracker.model.ability import Summons
from tracker.model.base import Side, find_named, fold
from tracker.model.changes import SetsWave, WaveArrives
from tracker.model.encounter import Combatant, Wave
from tracker.model.library import Entry
from tracker.model.step_name import StepName, named
from tracker.model.validation import validated
from tracker.rules.rescale import rescaled


def require_room(draft: Draft, count: int) -> None:
    if not 1 <= count <= MAX_COMBATANTS - len(draft.combatants):
        raise TrackerError(f"Add at least one, and keep to at most {MAX_COMBATANTS:,} combatants.")


def _waiting(draft: Draft, name: str) -> Wave:
    wave = find_named(draft.state.waves, name)
    if wave is None:
        raise TrackerError(f"No wave called “{name}” is waiting. Add them, and hold them back.")
    return wave


def _arrive(draft: Draft, wave: Wave, summoner: int | None = None) -> None:
    if not wave.combatants:
        raise TrackerError(f"The wave “{wave.name}” has nobody in it.")
    require_room(draft, len(wave.combatants))
    ids = draft.new_ids(len(wave.combatants))
    with draft.entry():
        draft.apply(WaveArrives(wave.name, ids, summoner))
    roll_for_newcomers(draft, ids)


def check_wave(draft: Draft, wave: Wave) -> None:
    if 0 < wave.round <= draft.state.round:
        raise TrackerError(f"Round {wave.round} has already begun. Choose a later one.")
    others = (each for each in draft.state.waves if fold(each.name) != fold(wave.name))
    validated(replace(draft.state, combatants=(), waves=(*others, wave)))


@command
def set_wave(draft: Draft, wave: Wave) -> StepName:
    """It replaces any wave of the same name."""
    check_wave(draft, wave)
    draft.apply(SetsWave(wave.name, wave))
    return named("hold_back", wave=wave.name)


@command
def drop_wave(draft: Draft, name: str) -> StepName:
    wave = _waiting(draft, name)
    draft.apply(SetsWave(wave.name))
    return named("drop_wave", wave=wave.name)


@command
def call_wave(draft: Draft, name: str) -> StepName:
    _arrive(draft, wave := _waiting(draft, name))
    return named("call_wave", wave=wave.name)


def admit_due_waves(draft: Draft) -> None:
    for wave in draft.state.waves:
        if 0 < wave.round <= draft.state.round and wave.combatants:
            _arrive(draft, wave)


def summon(draft: Draft, summons: Summons, user: int) -> None:
    _arrive(draft, _waiting(draft, summons.wave), user)


def _summonses(draft: Draft) -> dict[Summons, tuple[Side, int]]:
    """Each with its summoner's side and level."""
    return {
        ability.summons: (each.side, each.creature.level)
        for each in draft.combatants.values()
        for ability in each.creature.all_abilities
        if ability.summons
    }


def with_summons(change: Command, library: Callable[[], Iterable[Entry]]) -> Command:
    """Then keep a wave waiting for each library creature that an ability summons.

    In a game with levels, it has its summoner's.
    """

    def run(draft: Draft) -> StepName:
        before = _summonses(draft)
        name = change(draft)
        after, rules = _summonses(draft), draft.state.rules
        in_use = {fold(each.wave) for each in before if after.get(each) == before[each]}
        for old in before:
            wave = None if fold(old.wave) in in_use else find_named(draft.state.waves, old.wave)
            if wave and not wave.round and find_named(library(), old.wave):
                draft.apply(SetsWave(wave.name))
        for summons, (side, level) in after.items():
            if not find_named(draft.state.waves, summons.wave) and (
                entry := find_named(library(), summons.wave)
            ):
                sheet = entry.copy()
                if "levels" in rules.shows:
                    sheet = rescaled(sheet, level, sheet.power, rules)
                set_wave(Wave(summons.wave, (Combatant(sheet, side=side),) * summons.count))(draft)
        return name

    return run
