"""Many worlds in one call."""

import multiprocessing
import pickle
import sys

import numpy as np
import pytest

import tiltlab


@pytest.mark.parametrize("threads", [1, 3])
@pytest.mark.parametrize("scene", ["balance", "labyrinth"])
def test_a_batch_has_the_bits_of_separate_simulations(scene, threads):
    frictions, random = np.linspace(0.02, 1, 21), np.random.default_rng(0)
    batch = tiltlab.Batch(scene, 21, vary={"contact.friction": frictions}, threads=threads)
    alone = [tiltlab.Simulation(scene, set={"contact.friction": own}) for own in frictions]
    for turn in range(40):
        tilts = random.uniform(-8, 8, (21, 2))
        batch.aim_deg(tilts)
        batch.step(8)
        for sim, tilt in zip(alone, tilts, strict=True):
            sim.aim_deg(tilt)
            sim.step(8)
        if turn == 20:
            batch.reset(np.arange(21) % 3 == 0)
            for sim in alone[::3]:
                sim.reset()
    for body in ["ball", "board"]:
        for part in ["position", "rotation", "velocity", "spin"]:
            expected = np.array([getattr(sim.body(body), part) for sim in alone])
            assert getattr(batch, part)(body).tobytes() == expected.tobytes()
    assert batch.state("ball").tolist() == [sim.body("ball").state for sim in alone]
    assert batch.time.tolist() == [sim.time for sim in alone]
    assert batch.simulation(20).body("ball").position.tolist() == batch.position("ball")[20].tolist()


def test_each_world_has_its_own_noise_and_a_reset_repeats_it():
    batch = tiltlab.Batch("balance", 8, set={"autopilot.noise": 1e-3}, seed=5)
    batch.step(100)
    first = batch.position()
    assert len(set(first[:, 0])) == 8
    batch.reset()
    batch.reset([0], seed=[12])
    batch.step(100)
    assert batch.position().tolist() == first[[7, *range(1, 8)]].tolist()


def test_values_may_be_words_or_pairs():
    batch = tiltlab.Batch("rolling", 2, vary={"ball.inertia": ["solid", "hollow"], "ball.at": np.eye(2) / 10})
    assert batch.position()[0, 0] > 0.05 and batch.position()[1, 2] > 0.05


def test_falls_are_seen_however_long_the_call():
    batch = tiltlab.Batch("balance", 5000)
    batch.aim_deg(np.outer(np.arange(5000) == 7, (10, 0)))
    batch.step(240)
    assert np.flatnonzero(batch.saw("fell")).tolist() == [7]


def step_on(batch, results):
    batch.step(50)
    results.put(batch.position().tolist())


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux forks by default")
@pytest.mark.filterwarnings("ignore:.*fork")
def test_a_forked_child_can_go_on_with_it():
    batch, fork = tiltlab.Batch("balance", 64), multiprocessing.get_context("fork")
    batch.step(50)
    results = fork.Queue()
    fork.Process(target=step_on, args=(batch, results), daemon=True).start()
    batch.step(50)
    assert results.get(timeout=60) == batch.position().tolist()


def test_a_pickle_keeps_each_worlds_values_and_autopilot():
    vary = {"autopilot.delay": np.linspace(0, 0.05, 20), "ball.inertia": np.linspace(0.3, 0.6, 20)}
    batch = tiltlab.Batch("balance", 20, vary=vary, set={"autopilot.noise": 1e-3}, seed=0)
    batch.reset([3], vary={"ball.inertia": [0.1]})
    batch.step(101)
    twin = pickle.loads(pickle.dumps(batch))
    for own in (batch, twin):
        own.reset([3, 4])
        own.step(100)
    assert twin.position().tobytes() == batch.position().tobytes()


def test_any_worlds_warning_is_given():
    with pytest.warns(UserWarning, match="no real body"):
        tiltlab.Batch("balance", 2, vary={"ball.inertia": [0.4, 50]})
