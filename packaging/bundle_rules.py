"""What goes into the frozen program, and the proof that all of it may be shipped."""

import json
import re
import sys
from collections.abc import Iterable
from pathlib import Path, PurePosixPath

NOTICES = Path(__file__).resolve().parent.parent / "resources/licences/notices.json"

# Nothing here speaks TLS, and hashlib, shutil and zipfile all manage without these.
EXCLUDED_MODULES = [
    *("ssl", "_ssl", "_hashlib", "bz2", "_bz2", "lzma", "_lzma", "_zstd", "sqlite3", "_uuid"),
    *("tkinter", "curses", "readline", "pydoc", "unittest", "setuptools", "pkg_resources"),
    *("PIL", "numpy", "pandas", "lxml", "PySide6.QtNetwork"),
    # An example among Python's sources, which its list of standard modules omits.
    "xxsubtype",
]
LGPL_QT_MODULES = {
    *("Core", "Gui", "Widgets", "Svg", "PrintSupport", "DBus"),
    *("XcbQpa", "WaylandClient"),
}
_PLUGINS = {
    "platforms": ("qxcb", "qwayland", "qwindows", "qcocoa", "qoffscreen"),
    "platformthemes": ("qgtk3", "qxdgdesktopportal"),
    "platforminputcontexts": (
        "composeplatforminputcontextplugin",
        "ibusplatforminputcontextplugin",
    ),
    "imageformats": ("qsvg", "qjpeg", "qgif", "qwebp"),
    "iconengines": ("qsvgicon",),
    "printsupport": ("cupsprintersupport",),
    "wayland-shell-integration": ("xdg-shell",),
    "wayland-decoration-client": ("adwaita", "bradient"),
}
# Only the plugins that are left out need these.
_PLUGINS_OWN_MODULES = re.compile(
    r"Qml.*|Quick|Pdf|Network|VirtualKeyboard.*|EglF.*|OpenGL|WlShell.*"
)
# Windows 10 has its own C runtime, and nothing here draws with OpenGL.
_UNNEEDED = re.compile(r"api-ms-win-.*|ucrtbase\.dll|opengl32sw\.dll|lib(ssl|crypto)\b.*|.*\.qm")
# What a conda Python brings with it and is built against.
_CONDAS_LIBRARIES = ("libexpat.", "libffi.", "libmpdec.", "libz.")
_QT_MODULE = re.compile(r"(?:lib)?Qt6?([A-Z0-9]\w*)(?:\.abi3)?(?:\.(?:so.*|dll|pyd|framework))?")


def _qt_modules(path: PurePosixPath) -> set[str]:
    return {found[1] for part in path.parts if (found := _QT_MODULE.fullmatch(part))}


def is_wanted(destination: str) -> bool:
    path = PurePosixPath(destination.replace("\\", "/"))
    if path.parts[0] == "tracker":
        return True
    if path.parent.parent.name == "plugins":
        return path.stem.removeprefix("lib") in _PLUGINS.get(path.parent.name, ())
    unused = any(_PLUGINS_OWN_MODULES.fullmatch(module) for module in _qt_modules(path))
    return not unused and not _UNNEEDED.fullmatch(path.name)


def linux_source(destination: str, source: str, python_home: str = sys.base_prefix) -> str | None:
    """The file to bundle. None leaves it to the distribution, to be declared in Depends."""
    if "/" in destination or destination.startswith("libpython"):
        return source
    # PyInstaller finds the distribution's copy first, through Qt, and that may be too old.
    own = Path(python_home, "lib", destination)
    is_own = python_home != "/usr" and destination.startswith(_CONDAS_LIBRARIES) and own.exists()
    return str(own) if is_own else None


def objections(binaries: Iterable[str], modules: Iterable[str]) -> list[str]:
    """Why this bundle may not be shipped: a Qt module outside the LGPL, or a missing notice."""
    notices = json.loads(NOTICES.read_text("utf-8"))
    covered = re.compile("|".join(notice["covers"] for notice in notices if "covers" in notice))
    found, names = set(), {module.partition(".")[0] for module in modules}
    for binary in binaries:
        path = PurePosixPath(binary.replace("\\", "/"))
        for module in _qt_modules(path) - LGPL_QT_MODULES:
            found.add(f"Qt {module} is not among the modules known to be under the LGPL.")
        is_extension = path.suffix == ".pyd" or ".cpython-" in path.name
        if len(path.parts) > 1 and "lib-dynload" not in path.parts:
            names.add(path.parts[0])
        else:
            names.add(path.name.partition(".")[0] if is_extension else path.name)
    for name in names - sys.stdlib_module_names - {"tracker"}:
        if not covered.fullmatch(name):
            found.add(f"{name} has no notice in resources/licences/notices.json.")
    return sorted(found)
