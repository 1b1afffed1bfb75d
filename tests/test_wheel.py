"""An installed wheel needs nothing from the checkout."""

import os
import platform
import subprocess
import sys
import sysconfig
import zipfile
from pathlib import Path

import pytest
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
    assert "8 familles" in python("-m", "collection", "demo", "--lang", "fr")
    assert not home.exists()


def run_build_hook(folder):
    list(WheelBuilder(str(ROOT)).build(directory=str(folder), hooks_only=True))


def test_a_mac_without_wheels_is_told_so_before_anything_is_compiled(tmp_path, monkeypatch):
    monkeypatch.setattr(platform, "system", lambda: "Darwin")
    monkeypatch.setattr(platform, "release", lambda: "21.6.0")
    with pytest.raises(SystemExit, match="macOS 13 or later"):
        run_build_hook(tmp_path)


def test_so_is_windows_on_arm(tmp_path, monkeypatch):
    monkeypatch.setattr(sysconfig, "get_platform", lambda: "win-arm64")
    with pytest.raises(SystemExit, match="its installer, or an x64 Python"):
        run_build_hook(tmp_path)
