import re
import tomllib

import artwork
import pytest
from bundle_rules import is_wanted, linux_source, objections
from project import PACKAGING, ROOT, write
from PySide6.QtCore import QBuffer, QByteArray
from PySide6.QtGui import QImageReader


@pytest.mark.parametrize(
    "binary",
    [
        "PySide6/Qt/lib/libQt6Charts.so.6",
        "PySide6\\Qt6Charts.dll",
        "PySide6/QtCharts.abi3.so",
        "PySide6/Qt/lib/QtCharts.framework/Versions/A/QtCharts",
    ],
)
def test_a_gpl_only_qt_module_stops_the_build(binary):
    assert is_wanted(binary)
    assert objections([binary], []) == [
        "Qt Charts is not among the modules known to be under the LGPL."
    ]


def test_anything_without_a_notice_stops_the_build():
    found = objections(["libsodium.dll", "_cffi.cpython-311.so"], ["requests.models"])
    assert [line.split()[0] for line in found] == ["_cffi", "libsodium.dll", "requests"]


def test_what_has_a_notice_passes():
    binaries = ["PySide6\\Qt6Core.dll", "python311.dll", "_socket.pyd", "VCRUNTIME140.dll"]
    binaries += ["libexpat.so.1", "libmpdec.so.4", "libffi.so.8", "libz.so.1"]
    assert objections(binaries, ["json.decoder", "openpyxl.cell", "yaml", "tracker.cli"]) == []


@pytest.mark.parametrize(
    ("path", "wanted"),
    [
        ("PySide6/Qt/plugins/platforms/libqxcb.so", True),
        ("PySide6\\plugins\\iconengines\\qsvgicon.dll", True),
        ("PySide6/Qt/plugins/printsupport/libcupsprintersupport.so", True),
        ("tracker/_bundled/docs/manual.md", True),
        ("PySide6/Qt/plugins/platforms/libqvnc.so", False),
        ("PySide6/Qt/plugins/platforminputcontexts/libqtvirtualkeyboardplugin.so", False),
        ("PySide6/Qt/lib/libQt6VirtualKeyboard.so.6", False),
        ("PySide6\\Qt6Network.dll", False),
        ("ucrtbase.dll", False),
    ],
)
def test_pruning(path, wanted):
    assert is_wanted(path) == wanted


def test_linux_keeps_its_own_libraries_but_not_python(tmp_path):
    assert linux_source("libexpat.so.1", "/lib/libexpat.so.1", str(tmp_path)) is None
    assert linux_source("libpython3.11.so.1.0", "/lib/python.so", "/usr") == "/lib/python.so"


def test_a_conda_python_keeps_the_libraries_that_it_was_built_against(tmp_path):
    expat = write(tmp_path / "lib/libexpat.so.1", "")
    write(tmp_path / "lib/libstdc++.so.6", "")
    assert linux_source("libexpat.so.1", "/lib/libexpat.so.1", str(tmp_path)) == str(expat)
    assert linux_source("libstdc++.so.6", "/lib/libstdc++.so.6", str(tmp_path)) is None


def pins(file):
    found = re.findall(r"^([\w.-]+)==(\S+)", file.read_text("utf-8"), re.MULTILINE)
    return {name.lower().replace("_", "-"): version for name, version in found}


def test_installers_ship_the_versions_that_the_tests_use():
    locked, tested = pins(PACKAGING / "requirements.txt"), pins(ROOT / "constraints.txt")
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    needed = {re.match(r"[\w-]+", each)[0].lower() for each in project["dependencies"]}
    shared = needed | (locked.keys() & tested.keys())
    assert {name: locked[name] for name in shared} == {name: tested[name] for name in shared}


@pytest.mark.parametrize(("format", "largest"), [("ico", 256), ("icns", 1024)])
def test_icons_read_back_at_every_size(qapp, format, largest):
    buffer = QBuffer()
    buffer.setData(QByteArray(getattr(artwork, format)()))
    reader, widths = QImageReader(buffer, format.encode()), set()
    for index in range(reader.imageCount()):
        reader.jumpToImage(index)
        image = reader.read()
        assert image.pixelColor(image.rect().center()).alpha() == 255
        widths.add(image.width())
    assert {32, 64, 128, largest} <= widths
