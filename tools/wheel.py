"""The package as one file, for students who have no copy of the project."""

from pathlib import Path

from hatchling.builders.wheel import WheelBuilder

from .paths import ROOT


def build_wheel(folder: Path) -> Path:
    (wheel,) = WheelBuilder(str(ROOT)).build(directory=str(folder), versions=["standard"])
    return Path(wheel)
