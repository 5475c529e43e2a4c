"""Build the packages into dist/: python scripts/dev.py build [linux] [windows] [macos]"""

import sys
from collections.abc import Iterable

import linux_packages
import macos_packages
import windows_packages
from project import DIST, PROGRAM, sha256, write

BUILDERS = {
    "linux": linux_packages.build,
    "windows": windows_packages.build,
    "macos": macos_packages.build,
}
MEGABYTE_LIMITS = {linux_packages.DEB: 55, windows_packages.INSTALLER: 45}
# What each system can build; the first is its own.
_POSSIBLE = {"linux": ["linux", "windows"], "win32": ["windows"], "darwin": ["macos"]}


def build(targets: Iterable[str]) -> None:
    DIST.mkdir(exist_ok=True)
    for target in targets:
        BUILDERS[target]()
    packages = sorted(DIST.glob(f"{PROGRAM}*"))
    write(DIST / "SHA256SUMS", "".join(f"{sha256(each)}  {each.name}\n" for each in packages))
    for package in packages:
        megabytes = package.stat().st_size / 1e6
        print(f"{megabytes:6.1f} MB  dist/{package.name}")
        if megabytes > MEGABYTE_LIMITS.get(package, megabytes):
            sys.exit(f"{package.name} is over its limit of {MEGABYTE_LIMITS[package]} MB.")


if __name__ == "__main__":
    possible = _POSSIBLE[sys.platform]
    if not set(sys.argv[1:]) <= set(possible):
        sys.exit(f"This system can build for: {', '.join(possible)}.")
    build(sys.argv[1:] or possible[:1])
