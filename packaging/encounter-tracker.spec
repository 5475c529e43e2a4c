# PyInstaller's recipe for all three systems. freeze.py runs it, and prepares build/inputs.
import json
import sys
from importlib.util import find_spec
from pathlib import Path

sys.path.insert(0, SPECPATH)
import bundle_rules

root = Path(SPECPATH).parent
inputs = root / "build/inputs"
facts = json.loads((inputs / "facts.json").read_text("utf-8"))

# Subcommands are imported by name and panes on first use, so every module is named here.
modules = [
    ".".join(path.relative_to(root).with_suffix("").parts).removesuffix(".__init__")
    for path in sorted(root.glob("tracker/**/*.py"))
    if path.stem != "__main__"
]
# Of QtAwesome only one font is used, and none of its code.
emblems = Path(find_spec("qtawesome").origin).parent.glob("fonts/materialdesignicons6*")
analysis = Analysis(
    ["launcher.py"],
    pathex=[str(root)],
    hiddenimports=modules,
    excludes=bundle_rules.EXCLUDED_MODULES,
    datas=[(str(root / name), f"tracker/_bundled/{name}") for name in ("resources", "docs")]
    + [(str(path), "qtawesome/fonts") for path in emblems],
)
binaries = [entry for entry in analysis.binaries if bundle_rules.is_wanted(entry[0])]
datas = [entry for entry in analysis.datas if bundle_rules.is_wanted(entry[0])]
if sys.platform == "linux":
    binaries = [
        (name, source, kind)
        for name, found, kind in binaries
        if (source := bundle_rules.linux_source(name, found))
    ]
if objections := bundle_rules.objections(
    [entry[0] for entry in binaries], [entry[0] for entry in analysis.pure]
):
    sys.exit("\n".join(objections))

archive = PYZ(analysis.pure)


def executable(name, **options):
    return EXE(archive, analysis.scripts, exclude_binaries=True, name=name, upx=False, **options)


if sys.platform == "win32":
    details = {"icon": str(inputs / "app.ico"), "version": str(inputs / "version-details.txt")}
    executables = [
        executable(facts["name"], console=False, **details),
        executable(facts["program"], console=True, **details),
    ]
else:
    executables = [executable(facts["program"], console=sys.platform != "darwin")]
folder = COLLECT(*executables, binaries, datas, name=facts["program"], upx=False)

if sys.platform == "darwin":
    identifier = facts["app_id"].replace("_", "-")
    document_type = f"{identifier}.encounter"
    BUNDLE(
        folder,
        name=f"{facts['name']}.app",
        icon=str(inputs / "app.icns"),
        bundle_identifier=identifier,
        version=facts["version"],
        info_plist={
            "CFBundleVersion": facts["version"],
            "LSMinimumSystemVersion": "13.0",
            "LSApplicationCategoryType": "public.app-category.role-playing-games",
            "NSHighResolutionCapable": True,
            "CFBundleDocumentTypes": [
                {
                    "CFBundleTypeName": "Encounter",
                    "CFBundleTypeRole": "Editor",
                    "LSHandlerRank": "Owner",
                    "LSItemContentTypes": [document_type],
                }
            ],
            "UTExportedTypeDeclarations": [
                {
                    "UTTypeIdentifier": document_type,
                    "UTTypeDescription": "Encounter",
                    "UTTypeConformsTo": ["public.json"],
                    "UTTypeTagSpecification": {
                        "public.filename-extension": [facts["extension"].lstrip(".")]
                    },
                }
            ],
        },
    )
