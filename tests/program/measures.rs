//! `--forces`, `plot` and films.

use crate::*;

#[test]
fn the_forces_on_an_incline_are_the_textbooks() {
    let (folder, slope) = (
        Folder::new(),
        "rolling --seconds 0.3 --forces --set board.tilt_deg=[12,0] --set ball.mass=2",
    );
    let csv = folder.ok(&format!("simulate {slope}"));
    let (weight, (sin, cos)) = (2.0 * 9.81, 12f64.to_radians().sin_cos());
    for (name, expected) in [("load", weight * cos), ("friction", 2.0 / 7.0 * weight * sin)] {
        assert!(
            column(&csv, "ball", name).iter().all(|force| (force - expected).abs() < 1e-9),
            "{name}"
        );
    }
    let [kinetic, rotational, potential, energy] = ["kinetic", "rotational", "potential", "energy"]
        .map(|name| column(&csv, "ball", name).pop().unwrap());
    assert!(
        (rotational / kinetic - 0.4).abs() < 1e-12
            && (kinetic + rotational + potential - energy).abs() < 1e-12
    );
    assert!(
        folder
            .ok(&format!("sweep {slope} --vary ball.radius=0.12:0.12:1"))
            .contains(csv.lines().last().unwrap())
    );
}

#[test]
fn a_sweep_has_each_counters_total() {
    let scene = "[board]\ntilt_deg = [10, 0]\n[[ball]]\nemit = { rate = 2 }\n[[body]]\nname = 'bin'\nkind = 'sensor'\ncounter = true\ndrain = true\nbox = 1\nposition = [1, 0, 0]";
    let csv = Folder::new()
        .with("a.toml", scene)
        .ok("sweep a.toml --seconds 5 --vary ball.emit.count=2:3:2");
    let counts: Vec<_> = csv.lines().flat_map(|line| line.rsplit(',').next()).collect();
    assert_eq!(counts, ["bin.count", "2", "3"]);
}

#[test]
fn a_plot_has_units_on_its_axes_and_a_line_for_each_body() {
    let folder = Folder::new();
    folder.ok("plot race --seconds 1 --y speed --x x --body solid,hollow --out a.svg");
    let svg = folder.text("a.svg");
    assert!(
        ["speed (m/s)", "x (m)", "solid", "hollow"].iter().all(|words| svg.contains(words))
            && !svg.contains("sliding")
    );
    folder.ok("plot galton --seconds 5 --y count --out a.png");
    assert!(folder.bytes("a.png").starts_with(b"\x89PNG"));
    folder.refuses("plot race --seconds 1 --y sped --out b.png", &["speed"]);
    folder.refuses("plot race --seconds 1 --y x --body holow --out b.png", &["hollow"]);
    assert_eq!(folder.names(), ["a.png", "a.svg"]);
}

#[cfg(feature = "gpu")]
#[test]
fn a_film_goes_through_ffmpeg_and_says_so_if_there_is_none() {
    if !pictures::has_adapter() {
        return;
    }
    let (folder, render) = (
        Folder::new().with("a.mp4", "precious"),
        "render bounce --seconds 0.5 --size 161x91 --out a.mp4",
    );
    Ran::of(folder.command(render).env("PATH", "")).failed_with(&["ffmpeg"]);
    assert_eq!(folder.text("a.mp4"), "precious");
    let mut probe = Command::new("ffprobe");
    if probe.output().is_err() {
        return skip("no ffmpeg; install it");
    }
    folder.ok(render);
    probe
        .args("-v error -show_entries stream=nb_frames -of csv=p=0 a.mp4".split(' '))
        .current_dir(folder.0.path());
    assert_eq!(Ran::of(&mut probe).out.trim(), "15");
}

#[test]
fn a_replay_of_an_emitter_is_kept_to_its_balls_when_the_physics_differs() {
    let text = include_str!("../stored/galton-3.replay");
    let folder = Folder::new()
        .with("a.replay", text)
        .with("b.replay", text.replace("restitution = 0.3", "restitution = 0.6"));
    let [own, other] =
        ["a", "b"].map(|name| folder.ok(&format!("simulate --replay {name}.replay --every 100")));
    let places = |csv: &str| -> Vec<(String, f64)> {
        let rows = csv.lines().skip(2).map(|line| line.split(',').collect::<Vec<_>>());
        rows.map(|row| (row[1].to_owned(), (row[2].parse::<f64>().unwrap() * 1e4).round()))
            .collect()
    };
    assert!(places(&own).len() > 10);
    assert_eq!(places(&own), places(&other));
}
