"""The sample encounters that ship with the program."""

from tracker.bundled import RESOURCES
from tracker.model.events import Fight
from tracker.model.options import Preset
from tracker.storage.formats.encounter_file import EXTENSION, read_encounter


def sample_fight(preset: Preset) -> Fight:
    """Not started and without a dice seed, so that it plays differently each time."""
    return read_encounter(RESOURCES / "samples" / f"{preset}{EXTENSION}").fight
