import shutil
from pathlib import Path

import pytest


@pytest.fixture
def file(tmp_path):
    typed = Path(__file__).parents[2] / "data" / "typed.encounter"
    return Path(shutil.copy(typed, tmp_path / "weir.encounter")).resolve()
