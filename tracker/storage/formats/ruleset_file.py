"""A ruleset by itself, to hand to another GM."""

from tracker.model.base import Value
from tracker.model.ruleset import Ruleset
from tracker.storage.formats.versioned import FileFormat

EXTENSION = ".encounterrules"


class RulesetFile(Value, frozen=True):
    rules: Ruleset


RULESET = FileFormat("ruleset", RulesetFile)
