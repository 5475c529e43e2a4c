"""Sizes past which input is refused, set well above real use."""

MAX_FILE_BYTES = 50_000_000
MAX_NESTING = 32
# Parsing costs memory by the value, not by the byte; these two keep it under 1 GiB.
MAX_OBJECTS = 1_000_000
MAX_VALUES = 6_000_000
MAX_FIELDS = 1_000
MAX_IGNORED = 100_000
MAX_COMBATANTS = 5_000
MAX_DICE = 1_000
MAX_SIDES = 1_000
MAX_NUMBER = 1_000_000
MAX_NAME = 500
MAX_TEXT = 100_000
MAX_CELL = 12 * MAX_TEXT
MAX_ITEMS = 200
