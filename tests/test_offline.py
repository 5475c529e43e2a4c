import ast
from pathlib import Path

import tracker

NETWORKING = (
    *("socket", "ssl", "http", "ftplib", "smtplib", "xmlrpc", "asyncio"),
    *("urllib.request", "PySide6.QtNetwork"),
)


def imports_of(file):
    for node in ast.walk(ast.parse(file.read_bytes())):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            yield from (f"{node.module}.{alias.name}" for alias in node.names)


def test_no_module_imports_a_networking_library():
    names = {name for file in Path(tracker.__path__[0]).rglob("*.py") for name in imports_of(file)}
    assert "PySide6.QtWidgets.QApplication" in names
    banned = tuple(f"{library}." for library in NETWORKING)
    assert [name for name in names if f"{name}.".startswith(banned)] == []
