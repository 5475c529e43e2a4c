"""What an undo step is called, as it is stored."""

from tracker.model.base import Value


class StepName(Value, frozen=True):
    """`text/step_names.py` has the words for each key."""

    key: str
    values: dict[str, str | int] = {}


def named(key: str, **values: str | int) -> StepName:
    return StepName(key, values)
