"""`simulate` and `sweep`."""

import pickle
import subprocess
import sys

import numpy as np
import pytest

import tiltlab

G = 9.81


def assert_same_as_csv(table, rows):
    assert list(table) == list(rows[0])
    for name, column in table.items():
        read = float if column.dtype == float else str
        assert column.tolist() == [read(row[name]) for row in rows], name


def test_a_ball_rolls_down_a_slope_at_five_sevenths_of_g():
    scene = {"board": {"size": (40, 40), "tilt_deg": np.array([10, 0])}, "ball": [{"name": "one"}]}
    ball = tiltlab.simulate(scene, 2, every=0.5)["one"]
    assert ball["t"].tolist() == [0, 0.5, 1, 1.5, 2]
    speeds = np.hypot(ball["vx"], ball["vy"])
    np.testing.assert_allclose(speeds, 5 / 7 * G * np.sin(np.radians(10)) * ball["t"], rtol=1e-12)
    assert set(ball["state"]) == {"rolling"}


def test_a_run_is_what_the_command_prints(command):
    run = tiltlab.simulate("race", seconds=1.05, every=0.1, set={"board.tilt_deg": [5, 0]})
    rows = command("simulate", "race", "--seconds", 1.05, "--every", 0.1, "--set", "board.tilt_deg=[5,0]")
    assert_same_as_csv(run.rows, rows)
    assert list(run) == list(dict.fromkeys(row["body"] for row in rows))
    frame = run.to_dataframe()
    assert frame[frame.body == "solid"].x.tolist() == run["solid"]["x"].tolist()
    assert pickle.loads(pickle.dumps(run))["solid"]["x"].tolist() == run["solid"]["x"].tolist()


def test_events_come_at_their_instants():
    events = tiltlab.simulate({"board": {}, "ball": [{"position": [0, 1.05, 0]}]}, 0.5).events
    assert (events["event"][0], events["body"][0], events["other"][0]) == ("impact", "ball", "board")
    assert events["t"][0] == pytest.approx(np.sqrt(2 / G), abs=1e-9)
    assert len(tiltlab.simulate("rolling", 0).events["t"]) == 0


def test_a_log_is_the_same_from_rows_and_from_a_file(tmp_path):
    (tmp_path / "log.csv").write_text("t,tilt_x_deg,tilt_z_deg\n0,0,0\n1,-2,1\n")
    runs = [
        tiltlab.simulate("balance", 1, tilt=log) for log in ([[0, 0, 0], [1, -2, 1]], tmp_path / "log.csv")
    ]
    assert runs[0]["ball"]["x"].tolist() == runs[1]["ball"]["x"].tolist()
    assert runs[0]["board"]["qz"][-1] == pytest.approx(np.radians(1), rel=0.02)
    with pytest.warns(UserWarning, match="max_tilt_deg"):
        tiltlab.simulate("balance", 0, tilt=[[0, 60, 0]])


def test_a_stored_replay_plays_to_its_end(request, command):
    replay = request.config.rootpath / "tests/stored/putt-2.replay"
    assert_same_as_csv(
        tiltlab.simulate(replay=replay, every=0.5).rows,
        command("simulate", "--replay", replay, "--every", 0.5),
    )


def test_a_sweep_is_what_the_command_prints(command):
    vary = {"contact.friction": [0.25, 0.5, 0.75], "autopilot.kp": np.arange(1.0, 21)}
    axes = ["--vary", "contact.friction=0.25:0.75:3", "--vary", "autopilot.kp=1:20:20"]
    table = tiltlab.sweep("balance", 1, vary)
    assert_same_as_csv(table, command("sweep", "balance", "--seconds", 1, *axes))
    alone = tiltlab.simulate("balance", 1, set={"contact.friction": 0.75, "autopilot.kp": 20})
    assert table["x"][-1] == alone["ball"]["x"][-1]


def test_a_sweep_follows_a_log_as_single_runs_do():
    log, frictions = [[0, 0, 0], [0.3, -3, 2], [0.6, 2, -1]], np.linspace(0.01, 1, 20)
    table = tiltlab.sweep("balance", 1, {"contact.friction": frictions}, tilt=log)
    alone = [tiltlab.simulate("balance", 1, tilt=log, set={"contact.friction": own}) for own in frictions]
    assert table["x"][table["body"] == "ball"].tolist() == [run["ball"]["x"][-1] for run in alone]


def test_a_sweep_takes_any_values_and_outlives_a_failed_run():
    vary = {"ball.inertia": ["solid", "sold", 0.5], "board.tilt_deg": [[1, 0], [0, 2]]}
    with pytest.warns(UserWarning, match="2 of 6 runs failed"):
        frame = tiltlab.sweep("rolling", 0.1, vary).to_dataframe()
    failed = frame[frame.error != ""]
    assert failed["ball.inertia"].tolist() == ["sold"] * 2
    assert failed.x.isna().all() and "did you mean `solid`" in failed.error.iloc[0]
    assert frame[frame.body == "ball"]["board.tilt_deg"].tolist() == [[1, 0], [0, 2]] * 2


def test_the_package_has_the_version_of_its_engine():
    printed = subprocess.check_output([sys.executable, "-m", "tiltlab", "--version"], text=True)
    assert printed.split() == ["tiltlab", tiltlab.__version__]


def test_forces_on_an_incline_are_the_textbooks():
    slope = {"board.tilt_deg": [10, 0]}
    run = tiltlab.simulate("rolling", 0.2, set=slope, forces=True)["ball"]
    ends = tiltlab.sweep("rolling", 0.2, {"ball.mass": [1]}, set=slope, forces=True)
    for table in run, ends.select(ends["body"] == "ball"):
        assert abs(table["load"][-1] - G * np.cos(np.radians(10))) < 1e-9
        assert abs(table["friction"][-1] - 2 / 7 * G * np.sin(np.radians(10))) < 1e-9


def test_a_sweep_has_each_counters_total():
    scene = {
        "board": {"tilt_deg": [10, 0]},
        "ball": [{"emit": {"rate": 2}}],
        "body": [
            {"name": "bin", "kind": "sensor", "drain": True, "counter": True, "box": 1, "position": [1, 0, 0]}
        ],
    }
    assert list(tiltlab.sweep(scene, 5, {"ball.emit.count": [2, 3]})["bin.count"]) == [2, 3]
