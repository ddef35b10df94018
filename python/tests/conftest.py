import csv
import io
import os
import subprocess
import sys

import pytest

import tiltlab


def skip_loudly(reason):
    """In CI nothing may be skipped."""
    (pytest.fail if os.environ.get("CI") else pytest.skip)(f"SKIPPED: {reason}")


@pytest.fixture
def graphics():
    try:
        tiltlab.Simulation().render((8, 8))
    except tiltlab.Error as error:
        skip_loudly(error)


@pytest.fixture
def command():
    """Runs `tiltlab`, and returns the rows of the CSV that it prints."""

    def run(*words):
        text = subprocess.check_output([sys.executable, "-m", "tiltlab", *map(str, words)], text=True)
        return list(csv.DictReader(io.StringIO(text)))

    return run


@pytest.fixture
def mesh_scene(tmp_path):
    """A scene with a sloping mesh beside it, and a steeper one to change that for."""
    for name, drop in [("slope.obj", 0.4), ("steep.obj", 0.8)]:
        corners = f"v -4 {drop} -4\nv -4 {drop} 4\nv 4 -{drop} 4\nv 4 -{drop} -4\n"
        (tmp_path / name).write_text(corners + "f 1 2 3\nf 1 3 4\n")
    (tmp_path / "rig.toml").write_text('[board]\nmesh = "slope.obj"\n[[ball]]\n')
    return tmp_path / "rig.toml"
