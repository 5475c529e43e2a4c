"""Where the program keeps the GM's things."""

import os
from pathlib import Path

import platformdirs

_APP = "encounter-tracker"


def _home() -> Path | None:
    home = os.environ.get("ENCOUNTER_TRACKER_HOME")
    return Path(home) if home else None


def data_folder() -> Path:
    return _home() or platformdirs.user_data_path(_APP, appauthor=False)


def config_folder() -> Path:
    return _home() or platformdirs.user_config_path(_APP, appauthor=False)


def originals_folder() -> Path:
    """Files as they were before a save upgraded or tidied them. Nothing is removed from it."""
    return data_folder() / "originals"
