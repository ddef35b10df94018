"""Sweeps on a local Ray cluster."""

import pytest

import tiltlab


def test_it_starts_no_cluster_of_its_own():
    with pytest.raises(tiltlab.Error, match=r"ray\.init"):
        tiltlab.sweep("rolling", 1, {"ball.mass": [1]}, ray=True)


def test_a_cluster_gives_the_same_rows_with_no_files_and_a_killed_worker(mesh_scene, run_isolated):
    assert "the same rows" in run_isolated("on_a_cluster.py", mesh_scene)
