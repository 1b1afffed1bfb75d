"""An installed wheel needs nothing from the checkout."""

import os
import subprocess
import sys
import zipfile
from pathlib import Path

from hatchling.builders.wheel import WheelBuilder

ROOT = Path(__file__).parents[1]


def test_the_demo_runs_in_french_from_a_wheel(tmp_path, home):
    (wheel,) = WheelBuilder(str(ROOT)).build(directory=str(tmp_path), versions=["standard"])
    installed = tmp_path / "installed"
    with zipfile.ZipFile(wheel) as archive:
        archive.extractall(installed)
    assert sum(model.stat().st_size for model in installed.rglob("*.onnx")) <= 5_000_000

    def python(*arguments):
        environment = {**os.environ, "PYTHONPATH": str(installed), "PYTHONIOENCODING": "utf-8"}
        return subprocess.check_output(
            [sys.executable, *arguments], cwd=tmp_path, env=environment, encoding="utf-8"
        )

    assert str(installed) in python("-c", "import collection; print(collection.__file__)")
    assert "Paquet\xa0: 8 familles" in python("-m", "collection", "demo", "--lang", "fr")
    assert not home.exists()
