use crate::*;

/// Format 1, with every kind of entry. It must play in every later version.
const FORMAT_1: &str = r#"{"tiltlab_replay":1,"written_by":"0.1.0"}
[0,{"open":{"name":"first","text":"[board]\n[[ball]]","settings":["ball.mass=2"],"files":{}}}]
[0,{"follow":[[0.0,0.0,0.0],[1.0,0.1,0.0]]}]
[5,{"autopilot":true}]
[6,{"autopilot":false}]
[10,"restart"]
[10,{"nudge":[0.05,0.0]}]
[20,{"aim":[0.0,0.0]}]
[30,{"rewind":5}]
[40,{"open":{"name":"second","text":"[board]\nmesh='f.obj'\n[[ball]]","settings":[],"files":{"f.obj":"v -9 0 -9\nv 0 0 9\nv 9 0 -9\nf 1 2 3"}}}]
[50,{"set":"ball.radius=0.25"}]
[59,{"poke":{"body":"ball","away":[1.0,0.0]}}]
[60,{"check":"from other physics"}]
"#;

#[test]
fn format_1_plays_and_says_if_the_physics_or_the_scene_differs() {
    let ran = Folder::new()
        .with("old.replay", FORMAT_1.replace('\n', "\r\n"))
        .run("simulate bounce --replay old.replay --every 1");
    assert_eq!((ran.status, column(&ran.out, "ball", "t")), (Some(0), vec![0.0, 0.25]));
    assert!(column(&ran.out, "ball", "y")[1] > 0.249 && column(&ran.out, "ball", "vx")[1] > 2.0);
    assert!(
        ["old.replay:13", "plays on", "its own scene differs"]
            .iter()
            .all(|words| ran.err.contains(words)),
        "{}",
        ran.err
    );
}

#[test]
fn a_newer_or_damaged_replay_gets_its_line() {
    for (text, words) in [
        (FORMAT_1.replace("replay\":1", "replay\":99"), ["a:1", "update"]),
        (FORMAT_1.replace("restart", "restar"), ["a:6", "damaged"]),
        ("t,x".to_owned(), ["a:1", "no replay"]),
    ] {
        Folder::new().with("a", text).refuses("simulate --replay a", &words);
    }
}

#[test]
fn a_stored_format_1_replay_plays_to_its_end_under_any_physics() {
    let ran = Folder::new()
        .with("a", include_str!("../stored/labyrinth-1.replay"))
        .run("simulate --replay a");
    assert_eq!((ran.status, column(&ran.out, "ball", "t").len()), (Some(0), 885));
    let (x, z) = (column(&ran.out, "ball", "x"), column(&ran.out, "ball", "z"));
    assert!(x[624] > x[480] + 0.03 && (z[624] - z[480]).abs() < 0.002, "it rolls along the wall");
    let differs = "differs from what tiltlab 0.1.0 recorded. Its physics was different, or the file was edited. The replay plays on\n";
    assert!(
        ran.err.is_empty() || (ran.err.lines().count() == 1 && ran.err.ends_with(differs)),
        "{}",
        ran.err
    );
}
