"""Bad input, and Ctrl-C."""

import _thread
import signal
import threading

import numpy as np
import pytest

import tiltlab

NAN = float("nan")
LOOP = []
LOOP.append(LOOP)


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (lambda: tiltlab.simulate("balanse", 1), "did you mean `balance`"),
        (lambda: tiltlab.simulate("rolling"), "`seconds` must be"),
        (lambda: tiltlab.simulate("rolling", -1), "from 0 to"),
        (lambda: tiltlab.simulate("rolling", 1e15), "limit"),
        (lambda: tiltlab.simulate("rolling", 1e9), "larger `every`"),
        (lambda: tiltlab.simulate(3, 1), "a path or a dict"),
        (lambda: tiltlab.simulate({"ball": [{"radus": 1}]}, 1), "did you mean `radius`"),
        (lambda: tiltlab.simulate({"ball": [{"radius": None}]}, 1), "`radius` cannot be a NoneType"),
        (lambda: tiltlab.simulate("rolling", 1, set={"ball.mass": NAN}), "set ball.mass"),
        (lambda: tiltlab.simulate("rolling", 1, set={"ball.at": LOOP}), "too deep"),
        (lambda: tiltlab.simulate("rolling", 1, set=["ball.mass=1"]), "a dict"),
        (lambda: tiltlab.simulate("rolling", 1, tilt=[[1, 0, 0], [0, 0, 0]]), "order of time"),
        (lambda: tiltlab.simulate("rolling", 0)["bal"], "did you mean `ball`"),
        (lambda: tiltlab.simulate("rolling", 0)["ball"]["xx"], "no column"),
        (lambda: tiltlab.sweep("rolling", 1, {"ball.mas": [1, 2]}), "did you mean `mass`"),
        (lambda: tiltlab.sweep("rolling", 1, {"ball.mass": []}), "from 1 to"),
        (lambda: tiltlab.sweep("rolling", 1, {"ball.mass": 2}), "a list or an array"),
        (lambda: tiltlab.Batch("rolling", 0), "`count`"),
        (lambda: tiltlab.Batch("rolling", 3, vary={"ball.mass": [1, 2]}), "2 values for 3 worlds"),
        (lambda: tiltlab.Batch("rolling", 2, vary={"ball.mass": [1, NAN]}), "vary ball.mass"),
        (lambda: tiltlab.Batch("rolling", 2, threads=0), "`threads`"),
        (lambda: tiltlab.Batch({"ball": [{}]}, 2).aim([0.1, 0]), "no board to tilt"),
    ],
)
def test_a_mistake_is_an_error_that_names_it(call, words):
    with pytest.raises(tiltlab.Error, match=words):
        call()
    assert issubclass(tiltlab.Error, ValueError)


@pytest.mark.parametrize(
    "mistake",
    [
        lambda own: own.aim_deg((NAN, 0)),
        lambda own: own.aim_deg((1, 2, 3)),
        lambda own: own.aim([[1, 2], [3]]),
        lambda own: own.aim("ab"),
        lambda own: own.aim((1e200, 0)),
        lambda own: own.step(-1),
        lambda own: own.step(1.5),
    ],
)
def test_a_refused_call_leaves_the_autopilot_steering(mistake):
    sim, batch, untouched = (
        tiltlab.Simulation("balance"),
        tiltlab.Batch("balance", 8),
        tiltlab.Simulation("balance"),
    )
    for own in [sim, batch]:
        with pytest.raises(tiltlab.Error):
            mistake(own)
        own.step(30)
    untouched.step(30)
    assert sim.body().position.tolist() == batch.position()[7].tolist() == untouched.body().position.tolist()


def test_a_refused_reset_resets_nothing():
    batch = tiltlab.Batch("balance", 3, vary={"ball.mass": [1, 2, 3]})
    batch.step(24)
    for mask, vary in [
        ([True], None),
        ([3], None),
        ([1, 0, 1], None),
        (None, {"ball.mass": [1, 1, -1]}),
        ([0], {"ball.radius": [1]}),
    ]:
        with pytest.raises(tiltlab.Error):
            batch.reset(mask, vary=vary)
    assert batch.time.tolist() == [0.1] * 3


@pytest.mark.parametrize(
    "forever",
    [
        lambda: tiltlab.simulate("turntable", 1e9, every=1e8),
        lambda: tiltlab.sweep("turntable", 1e9, {"ball.mass": np.arange(1, 99)}),
        lambda: tiltlab.Simulation("marbles").step(10**12),
        lambda: tiltlab.Batch("labyrinth", 100_000, vary={"maze.seed": range(100_000)}),
        lambda: tiltlab.Batch("balance", 1000).step(10**12),
    ],
)
def test_another_thread_runs_during_a_long_call_and_ctrl_c_ends_it(forever):
    # A job that a shell starts in the background ignores Ctrl-C.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    threading.Timer(0.3, _thread.interrupt_main).start()
    with pytest.raises(KeyboardInterrupt):
        forever()
