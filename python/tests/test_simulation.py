"""One world that a program steps."""

import copy
import io
import pickle
import subprocess
import sys

import numpy as np
import pytest

import tiltlab


def everything(sim):
    bodies = [sim.body(name) for name in sim.bodies]
    return [sim.time] + [
        np.r_[own.position, own.rotation, own.velocity, own.spin].tobytes() for own in bodies
    ]


def assert_twins_agree(sim, steps):
    twins = [sim.copy(), copy.deepcopy(sim), pickle.loads(pickle.dumps(sim))]
    for own in [sim, *twins]:
        own.step(steps)
    assert all(everything(twin) == everything(sim) for twin in twins)


def test_aiming_takes_the_board_from_the_autopilot():
    sim = tiltlab.Simulation("balance", set={"ball.inertia": "hollow"})
    sim.aim_deg((-2, 0))
    sim.step(48)
    before = sim.body("ball").velocity
    sim.step(24)
    assert sim.time == 0.3
    np.testing.assert_allclose(sim.tilt_deg, (-2, 0), atol=1e-12)
    gain = np.linalg.norm(sim.body("ball").velocity - before) / 0.1
    assert gain == pytest.approx(0.6 * 9.81 * np.sin(np.radians(2)), rel=1e-10)


@pytest.mark.parametrize("scene", tiltlab.scenes())
def test_copies_and_pickles_continue_bit_for_bit(scene):
    sim = tiltlab.Simulation(scene)
    sim.step(100)
    assert_twins_agree(sim, 100)


@pytest.mark.parametrize(
    "keys", [{"noise": 1e-3, "delay": 0.07}, {"kp": 3, "ki": 1, "kd": 1}, {"route": [[0, 0], [0.05, 0]]}]
)
def test_a_pickle_keeps_what_the_autopilot_knows(keys):
    sim = tiltlab.Simulation("balance", set={f"autopilot.{key}": value for key, value in keys.items()})
    sim.step(403)
    assert_twins_agree(sim, 300)


def test_a_pickle_carries_its_files(mesh_scene):
    sim = tiltlab.Simulation(mesh_scene)
    sim.step(50)
    stored = pickle.dumps(sim)
    (mesh_scene.parent / "slope.obj").unlink()
    twin = pickle.loads(stored)
    sim.step(50), twin.step(50)
    assert everything(twin) == everything(sim)


def test_forces_impulses_and_casts():
    sim = tiltlab.Simulation({"world": {"gravity": 0}, "ball": [{"mass": 2, "position": [0, 0, 0]}]})
    hit = sim.cast((1, 0, 0), (-3, 0, 0), radius=0.1)
    assert (hit.body, hit.distance, hit.normal.tolist()) == ("ball", pytest.approx(0.85), [1, 0, 0])
    assert sim.cast((1, 0, 0), (-1, 0, 0), 0.5) is None
    sim.apply_impulse("ball", (0, 1, 0), at=(0.05, 0, 0))
    sim.apply_force("ball", (480, 0, 0))
    sim.step(2)
    np.testing.assert_allclose(sim.body("ball").velocity, (1, 0.5, 0))
    np.testing.assert_allclose(sim.body("ball").spin, (0, 0, 0.05 / (0.4 * 2 * 0.05**2)))


def test_joints_come_and_go_and_are_pickled():
    sim = tiltlab.Simulation({"ball": [{"mass": 2, "position": [0, -1, 0]}]})
    sim.add_joint("rod", "rod", ("ball", "world"), (0, -1, 0), to=(0, 0, 0))
    sim.step()
    np.testing.assert_allclose(sim.joint("rod").force, (0, 2 * 9.81, 0), atol=1e-9)
    sim.remove_joint("rod")
    sim.add_joint("axle", "hinge", ("ball", "world"), (0, -1, 0), axis=(0, 0, 1), break_force=100)
    sim.set_motor("axle", 1.0, speed=3)
    assert_twins_agree(sim, 100)
    assert sim.joints == ["axle"] and sim.joint("axle").speed == pytest.approx(3)
    sim.apply_force("ball", (1000, 0, 0))
    assert [(event.kind, event.other) for event in sim.step(5)] == [("broke", "axle")]


def test_a_servo_keeps_to_its_top_speed():
    sim = tiltlab.Simulation({"ball": [{"position": [0, 0, 0]}]})
    sim.add_joint("lift", "slider", ("ball", "world"), (0, 0, 0), axis=(0, 1, 0))
    sim.set_motor("lift", 30.0, target=0.2, speed=0.25)
    sim.step(120)
    assert sim.joint("lift").speed == pytest.approx(0.25)
    sim.step(240)
    assert sim.body("ball").position[1] == pytest.approx(0.2, abs=1e-9)


def test_a_picture_shows_the_ball_move(graphics):
    sim = tiltlab.Simulation("balance")
    before = sim.render((160, 90))
    sim.step(240)
    assert before.shape == (90, 160, 3) and before.dtype == np.uint8
    assert 50 < (before != sim.render((160, 90))).any(axis=2).sum() < 160 * 90 / 2
    assert sim._repr_png_().startswith(b"\x89PNG")


def test_a_run_shows_as_a_picture_and_a_clip(graphics):
    from PIL import Image

    run = tiltlab.simulate("bounce", 0.4)
    assert Image.open(io.BytesIO(run._repr_png_())).size == (640, 360)
    clip = run.clip((96, 54))
    assert Image.open(io.BytesIO(clip.gif)).n_frames == 11
    assert "data:image/gif;base64," in clip._repr_html_()


def test_a_reset_repeats_the_noise():
    sim, ends = tiltlab.Simulation("balance", set={"autopilot.noise": 1e-3}), []
    for _ in range(2):
        sim.step(100)
        ends.append(everything(sim))
        sim.reset()
    assert ends[0] == ends[1]


@pytest.mark.parametrize("push", ["set_velocity", "apply_force", "apply_torque", "apply_impulse"])
def test_the_largest_push_gives_no_nan_and_a_larger_one_is_refused(push):
    sim = tiltlab.Simulation("balance")
    with pytest.raises(tiltlab.Error, match="within"):
        getattr(sim, push)("ball", (1e200, 0, 0))
    getattr(sim, push)("ball", (1e15, 0, 0))
    sim.step(10)
    assert np.isfinite([*sim.body().rotation, sim.body().energy]).all()


def test_a_pickled_galton_board_goes_on_counting_the_same():
    first = tiltlab.Simulation("galton")
    first.step(1200)
    second = pickle.loads(pickle.dumps(first))
    for simulation in first, second:
        simulation.step(1200)
    counts = [[own.count(f"bin_{number}") for number in range(1, 16)] for own in (first, second)]
    assert counts[0] == counts[1]
    assert sum(counts[0]) > 50


@pytest.mark.usefixtures("graphics")
def test_drawing_with_no_desktop_prints_nothing_and_sets_no_variable(monkeypatch: pytest.MonkeyPatch) -> None:
    monkeypatch.delenv("XDG_RUNTIME_DIR", raising=False)
    # A child sees what was set natively too, which `os.environ` does not.
    child = "subprocess.check_output([sys.executable, '-c', 'import os; print(os.environ)'])"
    code = f"import subprocess, sys, tiltlab; tiltlab.Simulation().render((8, 8)); print({child})"
    done = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True)
    assert done.stderr == "" and "PATH" in done.stdout and "XDG_RUNTIME_DIR" not in done.stdout
