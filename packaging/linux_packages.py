"""The .deb, and the tarball for other distributions."""

import hashlib
import shutil
import sys
import sysconfig
import tarfile
import time
from pathlib import Path

import artwork
import system_libraries
from freeze import freeze_here
from project import (
    APP_ID,
    BUILD,
    DIST,
    MIME_TYPE,
    PROGRAM,
    emptied,
    files_in,
    filled,
    output,
    run,
    size_of,
    step,
    write,
)

from tracker import __version__

_MACHINE = sysconfig.get_platform().rpartition("-")[2]
_ARCHITECTURE = {"x86_64": "amd64", "aarch64": "arm64"}.get(_MACHINE, _MACHINE)
DEB = DIST / f"{PROGRAM}_{__version__}_{_ARCHITECTURE}.deb"
TARBALL = DIST / f"{PROGRAM}-{__version__}-linux-{_MACHINE}.tar.gz"
# dpkg-shlibdeps can only name the package of a library that is installed.
_LINKED = {
    "libcups.so.2": "libcups2",
    "libwayland-cursor.so.0": "libwayland-cursor0",
}
# Qt does without this plugin where GTK is missing, so it is no reason to install GTK.
OPTIONAL_PLUGIN = "libqgtk3.so"


def build() -> None:
    system_libraries.ensure_programs({"dpkg-shlibdeps": "dpkg-dev", "strip": "binutils"})
    libpython = f"libpython{sysconfig.get_python_version()}"
    distributions = {f"{libpython}.so.1.0": libpython} if sys.base_prefix == "/usr" else {}
    system_libraries.ensure_libraries(_LINKED | distributions)
    with step("Freeze for Linux"):
        frozen = freeze_here("linux")
        _tidy(frozen)
    with step(DEB.name):
        _make_deb(frozen)
    with step(TARBALL.name):
        _make_tarball(frozen)


def _make_deb(frozen: Path) -> None:
    work = emptied(BUILD / "deb")
    tree = work / "debian" / PROGRAM
    program = tree / "usr/lib" / PROGRAM
    shutil.copytree(frozen, program, symlinks=True)
    (tree / "usr/bin").mkdir()
    (tree / "usr/bin" / PROGRAM).symlink_to(f"../lib/{PROGRAM}/{PROGRAM}")
    _write_desktop_files(tree / "usr/share")
    write(tree / "usr/share/doc" / PROGRAM / "copyright", filled("linux/copyright"))
    sums = "".join(
        f"{hashlib.md5(file.read_bytes()).hexdigest()}  {file.relative_to(tree)}\n"
        for file in files_in(tree)
    )
    write(tree / "DEBIAN/md5sums", sums)
    control = filled(
        "linux/control",
        architecture=_ARCHITECTURE,
        kilobytes=str(size_of(tree) // 1024),
        libraries=_dependencies(work, program),
    )
    write(tree / "DEBIAN/control", control)
    run("chmod", "-R", "u=rwX,go=rX", tree)
    output("dpkg-deb", "--root-owner-group", "-Zxz", "-z3", "--build", tree, DEB)


def libraries_in(folder: Path) -> list[Path]:
    return [file for file in files_in(folder) if ".so" in file.suffixes]


def _tidy(frozen: Path) -> None:
    """Python's own binaries often carry debugging symbols several times their size."""
    libraries = libraries_in(frozen)
    pythons = [file for file in libraries if "python" in file.name]
    run("strip", "--strip-unneeded", *pythons)
    for library in libraries:
        library.chmod(0o644)


def _dependencies(work: Path, program: Path) -> str:
    write(work / "debian/control", f"Source: {PROGRAM}\n\nPackage: {PROGRAM}\nArchitecture: any\n")
    binaries = [file for file in libraries_in(program) if file.name != OPTIONAL_PLUGIN]
    search = ("dpkg-shlibdeps", "-O", "--warnings=0", f"-l{program}/_internal")
    return output(*search, program / PROGRAM, *binaries, cwd=work).strip().partition("=")[2]


def _write_desktop_files(share: Path) -> None:
    write(share / f"applications/{PROGRAM}.desktop", filled("linux/launcher.desktop"))
    write(share / f"mime/packages/{PROGRAM}.xml", filled("linux/file-type.xml"))
    metainfo = filled("linux/metainfo.xml", date=time.strftime("%Y-%m-%d", time.gmtime()))
    write(share / f"metainfo/{APP_ID}.metainfo.xml", metainfo)
    icons = share / "icons/hicolor"
    for name in (f"apps/{PROGRAM}", f"mimetypes/{MIME_TYPE.replace('/', '-')}"):
        write(icons / f"scalable/{name}.svg", artwork.ICON.read_bytes())
    for size in artwork.SIZES:
        write(icons / f"{size}x{size}/apps/{PROGRAM}.png", artwork.png(size))


def _make_tarball(frozen: Path) -> None:
    def unowned(entry: tarfile.TarInfo) -> tarfile.TarInfo:
        entry.uid, entry.gid, entry.uname, entry.gname = 0, 0, "", ""
        return entry

    extras = emptied(BUILD / "tarball")
    _write_desktop_files(extras / "share")
    write(extras / "add-to-menu.sh", filled("linux/add-to-menu.sh")).chmod(0o755)
    with tarfile.open(TARBALL, "w:gz", compresslevel=6) as archive:
        for entry in (*sorted(frozen.iterdir()), *sorted(extras.iterdir())):
            archive.add(entry, f"{PROGRAM}/{entry.name}", filter=unowned)
