"""The settings file."""

import msgspec

from tracker.model.settings import Settings
from tracker.storage.folders import config_folder


def load_settings() -> tuple[Settings, tuple[str, ...]]:
    """The settings and any warnings. Damaged settings never stop the start."""
    try:
        return msgspec.json.decode(
            (config_folder() / "settings.json").read_bytes(), type=Settings
        ), ()
    except (OSError, msgspec.MsgspecError):
        return Settings(), ()


def save_settings(settings: Settings) -> None:
    config_folder().mkdir(parents=True, exist_ok=True)
    (config_folder() / "settings.json").write_bytes(msgspec.json.encode(settings))
