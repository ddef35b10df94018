//! Where output goes, and that none is lost.
//!
//! No test gives the program the path of a device, which a faulty build run by root could replace.
//! `/dev/fd` is part of `/proc`, where nothing can be.

use crate::*;
use std::fs::File;
use std::os::unix::fs::symlink;
use std::process::Stdio;

const SIMULATE: &str = "simulate bounce --seconds 1 --every 0.5";

pub fn full_disk() -> File {
    File::options().write(true).open("/dev/full").unwrap()
}

/// Runs the program with the shell's `redirection`.
fn redirected(folder: &Folder, arguments: &str, redirection: &str) -> Ran {
    let script = format!("exec \"$0\" {arguments} {redirection}");
    let mut shell = Command::new("sh");
    Ran::of(shell.args(["-c", &script, env!("CARGO_BIN_EXE_tiltlab")]).current_dir(folder.0.path()))
}

#[test]
fn a_descriptor_is_added_to_and_never_replaced() {
    let mut commands = vec![
        format!("{SIMULATE} --out"),
        format!("{SIMULATE} --out other.csv --events"),
        "sweep bounce --seconds 1 --vary ball.mass=1:2:2 --out".to_owned(),
    ];
    #[cfg(feature = "gpu")]
    commands.extend(pictures::has_adapter().then(|| "render --size 8x8 --out".to_owned()));
    for command in commands {
        for (path, number) in [("/dev/fd/1", 1), ("stdout", 1), ("/dev/fd/2", 2), ("/dev/fd/7", 7)]
        {
            let folder = Folder::new().with("all", "earlier\n");
            // As /dev/stdout is.
            symlink("/proc/self/fd/1", folder.0.path().join("stdout")).unwrap();
            folder.ok(&format!("{command} alone"));
            let ran = redirected(&folder, &format!("{command} {path}"), &format!("{number}>>all"));
            assert_eq!(ran.status, Some(0), "{}", ran.err);
            let all = folder.bytes("all");
            assert!(
                all.starts_with(b"earlier\n") && all.ends_with(&folder.bytes("alone")),
                "{command} {path}"
            );
        }
    }
}

#[test]
fn a_descriptor_that_the_shell_did_not_open_is_refused() {
    let folder = Folder::new();
    // 3 is the first that is free, so the program takes it for o.csv's draft.
    for (number, fix) in [(3, "a file each"), (9, "not open")] {
        let arguments = format!("{SIMULATE} --out o.csv --events /dev/fd/{number}");
        redirected(&folder, &arguments, &format!("{number}>&-")).failed_with(&["/dev/fd/", fix]);
        assert!(folder.names().is_empty());
    }
}

#[test]
fn a_named_pipe_is_written_through() {
    let folder = Folder::new();
    let pipe = folder.0.path().join("pipe");
    assert!(Command::new("mkfifo").arg(&pipe).status().unwrap().success());
    let reader = std::thread::spawn(|| std::fs::read_to_string(pipe).unwrap());
    folder.ok(&format!("{SIMULATE} --out pipe"));
    assert!(!folder.0.path().join("pipe").is_file());
    assert_eq!(reader.join().unwrap(), folder.ok(SIMULATE));
}

#[test]
fn two_names_for_one_file_are_refused_whether_or_not_it_exists() {
    for exists in [false, true] {
        let folder = if exists { Folder::new().with("a.csv", "precious") } else { Folder::new() };
        std::fs::create_dir(folder.0.path().join("d")).unwrap();
        symlink("../a.csv", folder.0.path().join("d/link")).unwrap();
        symlink("..", folder.0.path().join("d/up")).unwrap();
        let before = folder.names();
        for other in ["a.csv", "./a.csv", "d/../a.csv", "d/link", "d/up/a.csv"] {
            let words = [other, "a file each"];
            folder.refuses(&format!("{SIMULATE} --out a.csv --events {other}"), &words);
            #[cfg(feature = "window")]
            folder.refuses(&format!("run --record a.csv --events {other}"), &words);
        }
        assert!(folder.names() == before && (!exists || folder.text("a.csv") == "precious"));
    }
}

#[test]
fn an_output_may_not_be_where_stdout_or_an_input_is() {
    let folder = Folder::new().with("all.csv", "precious").with("s.toml", "[[ball]]");
    std::fs::hard_link(folder.0.path().join("s.toml"), folder.0.path().join("twin")).unwrap();
    redirected(&folder, &format!("{SIMULATE} --events all.csv"), ">>all.csv")
        .failed_with(&["a file each"]);
    folder.refuses(&format!("{SIMULATE} --events /dev/fd/1"), &["a file each"]);
    redirected(&folder, "simulate s.toml --seconds 1", ">>s.toml").failed_with(&["input"]);
    folder.refuses("simulate s.toml --seconds 1 --out twin", &["input"]);
    assert_eq!([folder.text("all.csv"), folder.text("s.toml")], ["precious", "[[ball]]"]);
}

#[test]
fn a_link_stays_and_its_file_is_written() {
    let folder = Folder::new();
    symlink("new.csv", folder.0.path().join("link")).unwrap();
    folder.ok(&format!("{SIMULATE} --out link"));
    assert!(
        folder.0.path().join("link").is_symlink() && folder.text("new.csv") == folder.ok(SIMULATE)
    );
}

#[test]
fn if_one_output_fails_the_other_file_is_left_as_it_was() {
    for outputs in ["--out o.csv --events -", "--out - --events o.csv"] {
        let folder = Folder::new().with("o.csv", "precious");
        Ran::of(folder.command(&format!("{SIMULATE} {outputs}")).stdout(full_disk()))
            .failed_with(&["stdout: cannot write it"]);
        assert_eq!(
            (folder.names(), folder.text("o.csv")),
            (vec!["o.csv".into()], "precious".into())
        );
    }
}

#[test]
fn a_fit_whose_report_cannot_be_written_replaces_no_file() {
    let folder = fits::slope().with("keep.toml", "precious").with("keep.png", "precious");
    let (before, fit) =
        (folder.names(), format!("{} --out keep.toml --plot keep.png", fits::FIT_SLOPE));
    Ran::of(folder.command(&fit).stdout(full_disk())).failed_with(&["stdout: cannot write it"]);
    assert!(folder.text("keep.toml") == "precious" && folder.bytes("keep.png") == b"precious");

    let closed = std::io::pipe().unwrap().1;
    assert_eq!(Ran::of(folder.command(&fit).stdout(closed)).status, Some(0));
    assert!(
        folder.text("keep.toml").contains("inertia") && folder.bytes("keep.png")[1..4] == *b"PNG"
    );
    assert_eq!(folder.names(), before);
}

#[test]
fn if_one_file_cannot_take_its_place_the_other_is_put_back() {
    for (blocked, other) in [("a.png", "a.toml"), ("a.toml", "a.png")] {
        let folder = fits::slope().with(other, "precious");
        let pipe = folder.0.path().join("pipe");
        assert!(Command::new("mkfifo").arg(&pipe).status().unwrap().success());
        let mut fit =
            folder.command("fit slope.toml pipe --free ball.inertia --out a.toml --plot a.png");
        let fit = std::thread::spawn(move || Ran::of(&mut fit));
        // The log is read after the outputs are opened.
        let mut log = File::options().write(true).open(pipe).unwrap();
        std::fs::create_dir(folder.0.path().join(blocked)).unwrap();
        log.write_all(&folder.bytes("log.csv")).unwrap();
        drop(log);
        fit.join().unwrap().failed_with(&[blocked]);
        assert_eq!(folder.bytes(other), b"precious");
        assert_eq!(folder.names().iter().filter(|name| name.starts_with(other)).count(), 1);
    }
}

#[test]
fn a_closed_pipe_does_not_cost_the_other_output() {
    let folder = Folder::new();
    folder.ok(&format!("{SIMULATE} --events expected.csv"));
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let ran =
        Ran::of(folder.command(&format!("{SIMULATE} --events e.csv")).stdout(Stdio::from(writer)));
    assert_eq!((ran.status, folder.text("e.csv")), (Some(0), folder.text("expected.csv")));
}

#[test]
fn no_cell_is_a_formula_whatever_a_spreadsheet_splits_on() {
    let scene = "[board]\n[[ball]]\nname = 'a;=1+1; \"@b;-c-d'\nposition = [0, 0.2, 0]";
    let folder = Folder::new().with("s.toml", scene);
    let trajectory = folder.ok("simulate s.toml --seconds 1 --every 1 --events e.csv");
    let sweep = folder.ok("sweep s.toml --seconds 1 --vary world.gravity=1:2:2");
    for csv in [trajectory, folder.text("e.csv"), sweep] {
        assert!(csv.contains(r#","a;'=1+1; ""'@b;'-c-d","#), "{csv}");
    }
    // The name is in a header, and in the reason why a run failed.
    let sweep = Folder::new()
        .with("s.toml", "[[ball]]\nname = 'a;+1'")
        .ok("sweep s.toml --seconds 1 --vary a;+1.mass=-1:1:2");
    assert!(
        sweep.starts_with("a;'+1.mass,") && sweep.contains("--vary a;'+1") && !sweep.contains(";+")
    );
}
