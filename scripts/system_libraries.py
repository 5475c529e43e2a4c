"""Install what Qt needs from a Linux distribution, or print the command that would."""

import ctypes
import importlib.util
import os
import shlex
import shutil
import subprocess
import sys

# The library or program, then its package under apt-get, dnf and pacman.
LIBRARIES = [
    ("libEGL.so.1", "libegl1", "libglvnd-egl", "libglvnd"),
    ("libGL.so.1", "libgl1", "libglvnd-glx", "libglvnd"),
    ("libfontconfig.so.1", "libfontconfig1", "fontconfig", "fontconfig"),
    ("libdbus-1.so.3", "libdbus-1-3", "dbus-libs", "dbus"),
    ("libglib-2.0.so.0", "libglib2.0-0", "glib2", "glib2"),
    ("libxkbcommon.so.0", "libxkbcommon0", "libxkbcommon", "libxkbcommon"),
    ("libxkbcommon-x11.so.0", "libxkbcommon-x11-0", "libxkbcommon-x11", "libxkbcommon-x11"),
    ("libX11-xcb.so.1", "libx11-xcb1", "libX11-xcb", "libx11"),
    ("libxcb-cursor.so.0", "libxcb-cursor0", "xcb-util-cursor", "xcb-util-cursor"),
    ("libxcb-icccm.so.4", "libxcb-icccm4", "xcb-util-wm", "xcb-util-wm"),
    ("libxcb-image.so.0", "libxcb-image0", "xcb-util-image", "xcb-util-image"),
    ("libxcb-keysyms.so.1", "libxcb-keysyms1", "xcb-util-keysyms", "xcb-util-keysyms"),
    ("libxcb-randr.so.0", "libxcb-randr0", "libxcb", "libxcb"),
    (
        "libxcb-render-util.so.0",
        "libxcb-render-util0",
        "xcb-util-renderutil",
        "xcb-util-renderutil",
    ),
    ("libxcb-shape.so.0", "libxcb-shape0", "libxcb", "libxcb"),
    ("libxcb-sync.so.1", "libxcb-sync1", "libxcb", "libxcb"),
    ("libxcb-xfixes.so.0", "libxcb-xfixes0", "libxcb", "libxcb"),
    ("libxcb-xkb.so.1", "libxcb-xkb1", "libxcb", "libxcb"),
]
FONT = ("fonts-dejavu-core", "dejavu-sans-fonts", "ttf-dejavu")
# A file of each font that the window is measured in, then its packages.
TEST_FONTS = [
    ("DejaVuSans.ttf", *FONT),
    ("NotoSans-Regular.ttf", "fonts-noto-core", "google-noto-sans-fonts", "noto-fonts"),
    ("LiberationSans-Regular.ttf", "fonts-liberation", "liberation-sans-fonts", "ttf-liberation"),
]
TEST_PROGRAMS = [
    ("Xvfb", "xvfb", "xorg-x11-server-Xvfb", "xorg-server-xvfb"),
    ("xauth", "xauth", "xorg-x11-xauth", "xorg-xauth"),
    ("strace", "strace", "strace", "strace"),
]
INSTALLERS = [
    ["apt-get", "install", "-y", "--no-install-recommends"],
    ["dnf", "install", "-y"],
    ["pacman", "-S", "--needed", "--noconfirm"],
]


def _loads(library: str) -> bool:
    try:
        ctypes.CDLL(library)
    except OSError:
        return False
    return True


def _font_files() -> set[str]:
    return {name for _, _, files in os.walk("/usr/share/fonts") for name in files}


def _as_root() -> list[str] | None:
    """The prefix that runs a command as root without asking for a password, if there is one."""
    if sys.platform == "linux" and os.geteuid() == 0:
        return []
    if shutil.which("sudo"):
        allowed = subprocess.run(["sudo", "-n", "true"], capture_output=True).returncode == 0
        return ["sudo", "-n"] if allowed else None
    return None


def _install(missing: list[tuple[str, ...]]) -> None:
    known = INSTALLERS[: len(missing[0])]
    found = [column for column, command in enumerate(known) if shutil.which(command[0])]
    if not found:
        names = " ".join(packages[0] for packages in missing)
        sys.exit(f"Install your distribution's equivalents of these Debian packages:\n  {names}")
    command = INSTALLERS[found[0]] + sorted({packages[found[0]] for packages in missing})
    root = _as_root()
    if root is not None:
        if command[0] == "apt-get":
            subprocess.run([*root, "apt-get", "update", "-qq"])
        quiet = {**os.environ, "DEBIAN_FRONTEND": "noninteractive"}
        if subprocess.run(root + command, env=quiet).returncode == 0:
            return
    refresh = "sudo apt-get update && " if command[0] == "apt-get" else ""
    advice = f"{refresh}sudo {shlex.join(command)}"
    sys.exit(f"Some system packages are missing. Run this, then retry:\n  {advice}")


def ensure_venv_module() -> None:
    """Debian and Ubuntu ship Python without the part that puts pip in an environment."""
    if sys.platform == "linux" and importlib.util.find_spec("ensurepip") is None:
        _install([("python3-venv", "python3-pip", "python-pip")])


def ensure_qt_libraries(for_tests: bool) -> None:
    if sys.platform == "linux":
        missing: list[tuple[str, ...]] = [row[1:] for row in LIBRARIES if not _loads(row[0])]
        if not _font_files():
            missing.append(FONT)
        if for_tests:
            missing += [row[1:] for row in TEST_PROGRAMS if not shutil.which(row[0])]
            missing += [row[1:] for row in TEST_FONTS if row[0] not in _font_files()]
        if missing:
            _install(missing)


def ensure_programs(packages: dict[str, str]) -> None:
    """Each program that is missing is installed from the Debian package given for it."""
    _install_on_debian([name for program, name in packages.items() if not shutil.which(program)])


def ensure_libraries(packages: dict[str, str]) -> None:
    _install_on_debian([name for library, name in packages.items() if not _loads(library)])


def _install_on_debian(names: list[str]) -> None:
    if names:
        _install([(name,) for name in names])
