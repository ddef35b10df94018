//! The window on different desktops, and on ones that fail.

use crate::*;
use display::{Process, Weston, Xvfb, require, wait_for};
use std::io::{BufRead, BufReader};
use std::process::Stdio;

fn draft_of(folder: &Folder, file: &str) -> Option<String> {
    folder.names().into_iter().find(|name| name.starts_with(&format!("{file}.partial-")))
}

/// The name of `o.csv`'s draft, once a quarter of a second has been played into it.
fn draft_with_rows(folder: &Folder) -> Option<String> {
    let draft = draft_of(folder, "o.csv")?;
    let csv = std::fs::read_to_string(folder.0.path().join(&draft)).ok()?;
    csv.contains("\n0.25,ball,").then_some(draft)
}

fn wait_for_rows(folder: &Folder) -> String {
    wait_for("rows", || draft_with_rows(folder))
}

/// It must be whole rows from the start of `rolling`.
#[track_caller]
fn assert_played(csv: &str) {
    let last = *column(csv, "ball", "t").last().unwrap();
    assert!(last >= 0.25 && csv == Folder::new().ok(&format!("simulate --seconds {last}")));
}

#[test]
fn if_the_x_server_goes_away_the_rows_so_far_are_beside_the_file() {
    let Some(server) = Xvfb::start() else { return };
    let folder = Folder::new().with("o.csv", "precious");
    let program = Process::start(server.show(folder.command("run --out o.csv")));
    let draft = wait_for_rows(&folder);
    drop(server);
    program.ended().failed_with(&[]);
    assert_played(&folder.text(&draft));
    assert_eq!(folder.text("o.csv"), "precious");
}

#[track_caller]
fn assert_failed_without_panic(program: Process) {
    let Ran { status, err, .. } = program.ended();
    assert!(status == Some(1) && !err.contains("panicked"), "{status:?}: {err}");
}

#[test]
fn an_x_server_that_goes_away_as_the_window_opens_is_an_error() {
    for milliseconds in [0, 10, 20, 40, 80, 160, 320] {
        let Some(server) = Xvfb::start() else { return };
        let folder = Folder::new();
        let program = Process::start(server.show(folder.command("run")));
        std::thread::sleep(std::time::Duration::from_millis(milliseconds));
        drop(server);
        assert_failed_without_panic(program);
    }
}

/// The program, held in the middle of a frame until its rows are read.
fn held_in_a_frame(
    server: &Xvfb,
    folder: &Folder,
) -> (Process, impl Iterator<Item = String> + use<>) {
    // One step's rows overfill the pipe.
    let scene = "[[ball]]\nradius = 0.01\ngrid = { count = [60, 1, 60], spacing = 0.1 }";
    std::fs::write(folder.0.path().join("s.toml"), scene).unwrap();
    let mut command = server.show(folder.command("run s.toml --out -"));
    command.stdout(Stdio::piped());
    let mut program = Process::start(command);
    let mut rows = BufReader::new(program.0.stdout.take().unwrap()).lines().map(Result::unwrap);
    assert!(rows.any(|row| row.starts_with("0.004")));
    (program, rows)
}

/// There winit asks for the window's size before Xlib has noticed, and panics on the failed request.
#[test]
fn an_x_server_or_a_window_that_goes_away_in_the_middle_of_a_frame_is_an_error() {
    for server_stays in [false, true] {
        let Some(server) = Xvfb::start() else { return };
        let folder = Folder::new();
        let (program, rows) = held_in_a_frame(&server, &folder);
        let server = server_stays.then_some(server);
        server.iter().for_each(|own| drop(own.tool("xdotool search --name ^tiltlab windowclose")));
        // The reply to this shows that the server has done as it was asked.
        server.iter().for_each(|own| drop(own.tool("xdotool getmouselocation")));
        rows.for_each(drop);
        assert_failed_without_panic(program);
    }
}

/// Mesa's Vulkan follows a null reply if the server goes while a surface is being set up. A signal stands for that.
#[test]
fn a_driver_that_crashes_once_the_x_server_has_gone_is_an_error() {
    let Some(server) = Xvfb::start() else { return };
    let folder = Folder::new();
    let (program, _rows) = held_in_a_frame(&server, &folder);
    drop(server);
    program.signal("SEGV");
    program.ended().failed_with(&["lost its connection"]);
}

#[test]
fn old_files_are_replaced_only_by_a_run_that_ends_well() {
    for fails in [true, false] {
        let Some(weston) = Weston::start(None) else { return };
        let folder = Folder::new().with("o.csv", "precious").with("o.replay", "precious");
        let program =
            Process::start(weston.show(folder.command("run --out o.csv --record o.replay")));
        let draft = wait_for_rows(&folder);
        if fails {
            drop(weston);
            let replay = draft_of(&folder, "o.replay").unwrap();
            program.ended().failed_with(&["The rows so far", &draft, "The replay so far", &replay]);
            assert_eq!([folder.text("o.csv"), folder.text("o.replay")], ["precious"; 2]);
            assert_eq!(folder.ok(&format!("simulate --replay {replay}")), folder.text(&draft));
        } else {
            program.terminate();
            assert_eq!(program.ended().status, Some(0));
            assert_eq!(folder.ok("simulate --replay o.replay"), folder.text("o.csv"));
        }
    }
}

#[test]
fn if_the_compositor_goes_away_the_file_is_finished() {
    let Some(weston) = Weston::start(None) else { return };
    let folder = Folder::new();
    let program = Process::start(weston.show(folder.command("run --out o.csv")));
    wait_for_rows(&folder);
    drop(weston);
    let ran = program.ended();
    ran.failed_with(&["error: "]);
    assert!(!ran.err.contains("Exit Failure"), "{}", ran.err);
    assert_played(&folder.text("o.csv"));
}

#[test]
fn on_wayland_it_plays_and_knows_the_screens_rate() {
    let Some(weston) = Weston::start(None) else { return };
    let folder = Folder::new();
    let program = Process::start(weston.show(folder.command("run --out o.csv --frame-times")));
    wait_for_rows(&folder);
    program.terminate();
    let ran = program.ended();
    assert!(ran.status == Some(0) && ran.err.contains("on a 60 Hz screen"), "{}", ran.err);
    assert_played(&folder.text("o.csv"));
}

#[test]
fn a_recording_that_cannot_be_written_ends_the_program_with_an_error() {
    let Some(server) = Xvfb::start() else { return };
    let folder = Folder::new();
    let mut command = server.show(folder.command("run --record -"));
    command.stdout(outputs::full_disk());
    Process::start(command).ended().failed_with(&["stdout: cannot write it"]);
}

#[test]
fn if_the_disk_fills_in_play_it_says_where_the_rows_so_far_are() {
    let Some(server) = Xvfb::start() else { return };
    let folder = Folder::new().with("o.csv", "precious");
    // A limit on the size of files stands for the disk.
    let mut shell = server.show(Command::new("sh"));
    shell
        .args(["-c", "trap '' XFSZ; ulimit -f 40; exec \"$0\" run --out o.csv"])
        .arg(env!("CARGO_BIN_EXE_tiltlab"))
        .current_dir(folder.0.path())
        .env_remove("WAYLAND_DISPLAY")
        .envs(["XDG_DATA_HOME", "XDG_CONFIG_HOME"].map(|name| (name, folder.0.path())));
    let ran = Process::start(shell).ended();
    let draft = draft_of(&folder, "o.csv").unwrap();
    ran.failed_with(&["o.csv: cannot write it", "The rows so far are in", &draft]);
    assert!(folder.text("o.csv") == "precious" && folder.text(&draft).contains("\n0.25,ball,"));
}

#[test]
fn a_display_that_is_not_there_is_named() {
    let folder = Folder::new();
    let nowhere = folder.0.path().join("gone");
    let ran = Ran::of(folder.command("run --out o.csv").env("WAYLAND_DISPLAY", &nowhere));
    ran.failed_with(&["WAYLAND_DISPLAY=", "compositor", "unset it"]);
    assert!(!ran.err.contains(".rs:") && folder.names().is_empty(), "{}", ran.err);
    Ran::of(folder.command("run").env("DISPLAY", "nonsense")).failed_with(&["DISPLAY=nonsense"]);
}

#[test]
fn with_no_adapter_it_says_only_that() {
    let Some(server) = Xvfb::start() else { return };
    let folder = Folder::new();
    let ran = Ran::of(server.show(folder.command("run")).env("WGPU_BACKEND", "metal"));
    ran.failed_with(&["error: no graphics adapter was found for WGPU_BACKEND=metal. Install"]);
}

#[test]
fn a_gpu_that_has_only_opengl_is_preferred_to_a_software_adapter() {
    let Some(server) = Xvfb::start() else { return };
    let adapter = |backends: &str| {
        let folder = Folder::new();
        let mut command = server.show(folder.command("run --out o.csv --frame-times"));
        // Under another name, Mesa's software OpenGL passes for a GPU.
        command.env("force_gl_renderer", "Some GPU").env("WGPU_BACKEND", backends);
        let mut program = Process::start(command);
        wait_for("rows or the end", || match draft_with_rows(&folder) {
            Some(_) => {
                program.terminate();
                Some(())
            }
            None => program.0.try_wait().unwrap().map(drop),
        });
        program.ended().err
    };
    if !adapter("vulkan").contains("llvmpipe") || !adapter("gl").contains("on Some GPU") {
        return skip("it needs Mesa's software Vulkan and OpenGL, and no other driver");
    }
    let chosen = adapter("vulkan,gl");
    assert!(chosen.contains("on Some GPU"), "{chosen}");
}

#[test]
fn before_any_key_is_pressed_the_help_names_the_letters_of_an_azerty_keyboard() {
    let help = |on_wayland: bool, layout: &str, keys: &str| {
        require(&["setxkbmap"], "x11-xkb-utils")?;
        let server = Xvfb::start()?;
        server.tool(&format!("setxkbmap {layout}"));
        let folder = Folder::new().with("s.toml", "[board]\n[keys]\ntap_w = false");
        std::fs::create_dir(folder.0.path().join("tiltlab")).unwrap();
        let folder = folder.with("tiltlab/keys.toml", keys);
        let weston = if on_wayland { Some(Weston::start(Some(&server))?) } else { None };
        let _program = Process::start(match &weston {
            Some(weston) => weston.show(folder.command("s.toml")),
            None => server.show(folder.command("s.toml")),
        });
        let foot = || server.tool("import -window root -crop 1000x50+140+655 -depth 8 gray:-");
        let mut last = Vec::new();
        // The panels take a few frames to settle.
        Some(wait_for("the help", || {
            let before = std::mem::replace(&mut last, foot());
            (before == last && last.iter().any(|&grey| grey > 200)).then_some(before)
        }))
    };
    for on_wayland in [false, true] {
        let Some(azerty) = help(on_wayland, "fr", "") else { return };
        let rebound = help(on_wayland, "us", "tilt_far = 'KeyZ'\ntilt_left = 'KeyQ'");
        assert!(rebound.as_ref() == Some(&azerty), "on Wayland: {on_wayland}");
        assert!(help(on_wayland, "us", "") != Some(azerty));
    }
}
