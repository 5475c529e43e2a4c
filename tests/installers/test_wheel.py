import zipfile
from pathlib import Path

from hatchling.builders.wheel import WheelBuilder

ROOT = Path(__file__).parents[2]


def test_wheel_holds_every_module_resource_and_manual_page(tmp_path):
    [wheel] = WheelBuilder(str(ROOT)).build(directory=str(tmp_path), versions=["standard"])
    with zipfile.ZipFile(wheel) as archive:
        names = {name for name in archive.namelist() if ".dist-info/" not in name}
    modules = {file.relative_to(ROOT).as_posix() for file in ROOT.glob("tracker/**/*.py")}
    bundled = {
        f"tracker/_bundled/{file.relative_to(ROOT).as_posix()}"
        for folder in ("resources", "docs")
        for file in (ROOT / folder).rglob("*")
        if file.is_file()
    }
    assert "tracker/_bundled/resources/samples/combined.encounter" in names
    assert names == modules | bundled
