"""Those who wait outside the fight until a round, a click or a summons."""

from collections.abc import Callable, Iterable, Sequence

from msgspec.structs import replace

from tracker.commands.arrival import admit
from tracker.commands.draft import Command, Draft, command
from tracker.errors import TrackerError
from tracker.model.ability import Summons
from tracker.model.base import Side, find_named, fold
from tracker.model.encounter import Combatant, Wave
from tracker.model.library import Entry
from tracker.model.validation import validated


def _named(draft: Draft, name: str) -> Wave:
    wave = find_named(draft.state.waves, name)
    if wave is None:
        raise TrackerError(f"No wave called “{name}” is waiting. Add them, and hold them back.")
    return wave


def _drop(draft: Draft, wave: Wave) -> None:
    draft.set(waves=tuple(each for each in draft.state.waves if each is not wave))


def _arrive(draft: Draft, wave: Wave, combatants: Sequence[Combatant]) -> None:
    if not combatants:
        raise TrackerError(f"The wave “{wave.name}” has nobody in it.")
    admit(draft, combatants)


@command
def set_wave(draft: Draft, wave: Wave) -> str:
    """It replaces any wave of the same name."""
    if 0 < wave.round <= draft.state.round:
        raise TrackerError(f"Round {wave.round} has already begun. Choose a later one.")
    old = find_named(draft.state.waves, wave.name)
    waves = tuple(wave if each is old else each for each in draft.state.waves) + (wave,) * (not old)
    draft.set(waves=validated(replace(draft.state, combatants=(), waves=waves)).waves)
    return f"Hold back {wave.name}"


@command
def drop_wave(draft: Draft, name: str) -> str:
    _drop(draft, wave := _named(draft, name))
    return f"Delete the wave {wave.name}"


@command
def call_wave(draft: Draft, name: str) -> str:
    wave = _named(draft, name)
    _drop(draft, wave)
    _arrive(draft, wave, wave.combatants)
    return f"Bring in {wave.name}"


def admit_due_waves(draft: Draft) -> None:
    for wave in draft.state.waves:
        if 0 < wave.round <= draft.state.round and wave.combatants:
            call_wave(wave.name)(draft)


def summon(draft: Draft, summons: Summons, user: int) -> None:
    """They take their summoner's side. The wave stays, for the next summons."""
    wave, by = _named(draft, summons.wave), draft[user]
    _arrive(
        draft, wave, [replace(each, side=by.side, faction=by.faction) for each in wave.combatants]
    )


def _summonses(draft: Draft) -> dict[Summons, Side]:
    return {
        ability.summons: each.side
        for each in draft.combatants.values()
        for ability in each.creature.abilities
        if ability.summons
    }


def with_summons(change: Command, library: Callable[[], Iterable[Entry]]) -> Command:
    """Then keep a wave waiting for each library creature that an ability summons."""

    def run(draft: Draft) -> str:
        before = _summonses(draft)
        name = change(draft)
        after = _summonses(draft)
        in_use = {fold(each.wave) for each in before if each in after}
        for old in before:
            wave = None if fold(old.wave) in in_use else find_named(draft.state.waves, old.wave)
            if wave and not wave.round and find_named(library(), old.wave):
                _drop(draft, wave)
        for summons, side in after.items():
            if not find_named(draft.state.waves, summons.wave) and (
                entry := find_named(library(), summons.wave)
            ):
                one = Combatant(entry.copy(), side=side)
                set_wave(Wave(summons.wave, (one,) * summons.count))(draft)
        return name

    return run
