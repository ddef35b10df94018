"""Sweeps on a local Ray cluster.

Ray asks cloud metadata addresses where it runs, so the cluster lives in a network
namespace that has only loopback.
"""

import os
import pathlib
import shutil
import subprocess
import sys
import tempfile

import pytest
from conftest import skip_loudly

import tiltlab


def test_it_starts_no_cluster_of_its_own():
    with pytest.raises(tiltlab.Error, match=r"ray\.init"):
        tiltlab.sweep("rolling", 1, {"ball.mass": [1]}, ray=True)


def test_a_cluster_gives_the_same_rows_with_no_files_and_a_killed_worker(mesh_scene):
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
        script = [sys.executable, pathlib.Path(__file__).with_name("on_a_cluster.py"), mesh_scene]
        words = [*isolate, "sh", "-c", 'ip link set lo up && exec "$@"', "sh", *script]
        done = subprocess.run(words, env=os.environ | quiet, capture_output=True, text=True, timeout=300)
    assert done.returncode == 0 and "the same rows" in done.stdout, done.stderr
