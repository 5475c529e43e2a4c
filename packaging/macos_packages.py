"""The .app, in a disk image beside a link to Applications."""

import platform

from freeze import freeze_here
from project import BUILD, DIST, PROGRAM, emptied, run, step

from tracker import APP_NAME, __version__

DISK_IMAGE = DIST / f"{PROGRAM}-{__version__}-macos-{platform.machine()}.dmg"


def build() -> None:
    with step("Freeze for macOS"):
        app = freeze_here("macos").with_name(f"{APP_NAME}.app")
    with step(DISK_IMAGE.name):
        volume = emptied(BUILD / "dmg")
        # ditto keeps the links and attributes that the ad-hoc signature covers.
        run("ditto", app, volume / app.name)
        (volume / "Applications").symlink_to("/Applications")
        create = ("hdiutil", "create", "-ov", "-format", "UDZO", "-volname", APP_NAME)
        run(*create, "-srcfolder", volume, DISK_IMAGE)
