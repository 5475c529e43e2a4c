import ast
from pathlib import Path

import tracker
from tracker.text.step_names import STEP_NAMES


def keys_in(node):
    if isinstance(node, ast.IfExp):
        return keys_in(node.body) | keys_in(node.orelse)
    return {node.value} if isinstance(node, ast.Constant) else set()


def test_every_step_that_a_command_names_has_words():
    keys = set()
    for path in Path(tracker.__file__).parent.rglob("*.py"):
        source = path.read_text(encoding="utf-8")
        for node in ast.walk(ast.parse(source)) if "model.step_name" in source else ():
            if isinstance(node, ast.Call) and getattr(node.func, "id", "") in ("named", "StepName"):
                keys |= keys_in(node.args[0])
    assert len(keys) > 50
    assert keys - set(STEP_NAMES) == set()
