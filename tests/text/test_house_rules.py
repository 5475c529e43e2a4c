from typing import Literal, get_args, get_origin, get_type_hints

from tracker.model.ruleset import Ruleset
from tracker.text.house_rules import HOUSE_RULES


def test_every_value_of_every_option_is_offered():
    offered = {rule.option: set(rule.choices) for rules in HOUSE_RULES.values() for rule in rules}
    assert offered == {
        name: {True, False} if kind is bool else set(get_args(kind))
        for name, kind in get_type_hints(Ruleset).items()
        if kind in (bool, int) or get_origin(kind) is Literal
        if name not in ("preset", "borrows_conditions")
    }
