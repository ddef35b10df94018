import csv
import io
import os
import pathlib
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterator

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


@pytest.fixture
def run_isolated() -> Iterator[Callable[..., str]]:
    """Runs a script of this folder that may start Ray, and returns what it prints.

    Ray asks cloud metadata addresses where it runs, so the script gets a network
    namespace that has only loopback.
    """
    isolate = ["unshare", "--net", *(["--map-root-user"] if sys.platform == "linux" and os.geteuid() else [])]
    if not (shutil.which("unshare") and shutil.which("ip")) or subprocess.call([*isolate, "true"]):
        skip_loudly("Ray is tested only in a network namespace, which needs Linux's `unshare` and `ip`")
    # Ray's sockets need a short path.
    with tempfile.TemporaryDirectory() as home:
        pathlib.Path(home, "ray_bootstrap_config.yaml").write_text("{}\n")
        quiet = {
            "HOME": home,
            "RAY_TMPDIR": home,
            "RAY_USAGE_STATS_ENABLED": "0",
            "RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER": "0",
        }

        def run(name: str, *arguments: str | pathlib.Path) -> str:
            script = [sys.executable, pathlib.Path(__file__).with_name(name), *arguments]
            words = [*isolate, "sh", "-c", 'ip link set lo up && exec "$@"', "sh", *script]
            done = subprocess.run(words, env=os.environ | quiet, capture_output=True, text=True, timeout=300)
            assert done.returncode == 0, done.stderr
            return done.stdout

        yield run
