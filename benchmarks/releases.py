"""This tree beside an earlier release, in turns: python -m benchmarks.releases [PART...]

The parts are simulator, commands and window. It needs the Git history, and the window a display.
"""

import json
import os
import subprocess
import sys
import tempfile
import zipfile
from collections import defaultdict
from pathlib import Path
from statistics import median

RELEASE_2 = "ea119f471d7eff91d06005040f28a077d8aee60b"
ROUNDS = 5
HERE = Path(__file__).resolve().parent


def measured(tree: Path, part: str) -> dict[str, float]:
    """In a new process, so that each starts without tables."""
    command = [sys.executable, str(HERE / "one_tree.py"), part]
    environment = os.environ | {"PYTHONPATH": str(tree)}
    figures: dict[str, float] = json.loads(
        subprocess.check_output(command, cwd=tree, env=environment)
    )
    return figures


def main(folder: Path, parts: list[str]) -> None:
    archive, old = folder / "release.zip", folder / "release"
    subprocess.run(["git", "archive", "--output", archive, RELEASE_2], cwd=HERE.parent, check=True)
    with zipfile.ZipFile(archive) as files:
        files.extractall(old)
    print("| Work | Now | Release 2 | Ratio |\n|---|---|---|---|")
    for part in parts:
        now: dict[str, list[float]] = defaultdict(list)
        then: dict[str, list[float]] = defaultdict(list)
        for _ in range(ROUNDS):
            for tree, figures in ((HERE.parent, now), (old, then)):
                for name, milliseconds in measured(tree, part).items():
                    figures[name].append(milliseconds)
        for name in now:
            ours, theirs = median(now[name]), median(then[name])
            print(
                f"| {name} | {ours:.2f} ms | {theirs:.2f} ms | {ours / theirs:.2f}× |", flush=True
            )


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(scratch), sys.argv[1:] or ["simulator", "commands", "window"])
