use crate::*;
use std::process::Stdio;

/// An OBJ that falls by one in ten towards +x.
pub const SLOPE: &str = "v -4 .4 -4\nv -4 .4 4\nv 4 -.4 4\nv 4 -.4 -4\nf 1 2 3\nf 1 3 4\n";

#[test]
fn every_listed_scene_can_be_copied_and_the_copy_runs_the_same() {
    let folder = Folder::new();
    let list = folder.ok("list");
    assert!(list.starts_with("rolling "));
    for name in list.lines().map(|line| line.split_once(' ').unwrap().0) {
        folder.ok(&format!("new {name}.toml --from {name}"));
        assert_eq!(
            folder.ok(&format!("simulate {name}.toml --seconds 0.1")),
            folder.ok(&format!("simulate {name} --seconds 0.1"))
        );
    }
}

#[test]
fn new_never_overwrites() {
    let folder = Folder::new().with("mine.toml", "precious");
    folder.refuses("new mine.toml", &["mine.toml", "exists"]);
    assert_eq!(folder.text("mine.toml"), "precious");
}

#[test]
fn rows_come_at_every_interval_and_at_the_end() {
    let csv = Folder::new().ok("simulate rolling --seconds 1.25 --every 0.5");
    assert!(csv.starts_with("t,body,x,y,z,qx,qy,qz,qw,vx,vy,vz,wx,wy,wz,energy,state,path"));
    assert_eq!(column(&csv, "ball", "t"), [0.0, 0.5, 1.0, 1.25]);
    assert_eq!(column(&csv, "board", "energy"), [0.0; 4]);
}

#[test]
fn a_failed_command_leaves_the_output_file_as_it_was() {
    let folder = Folder::new().with("out.csv", "precious").with("scene.toml", "[[ball]]");
    folder.refuses("simulate rolling --seconds 1 --set ball.mass=-1 --out out.csv", &["mass"]);
    folder.refuses("simulate scene.toml --seconds 1 --out scene.toml", &["input"]);
    assert_eq!(
        (folder.text("out.csv").as_str(), folder.text("scene.toml").as_str()),
        ("precious", "[[ball]]")
    );
}

#[test]
fn a_closed_pipe_ends_an_endless_run_quietly() {
    let folder = Folder::new();
    let mut child = folder
        .command("simulate turntable --seconds 1e9")
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    drop(child.stdout.take());
    let output = child.wait_with_output().unwrap();
    assert_eq!((output.status.code(), output.stderr), (Some(0), Vec::<u8>::new()));
}

#[test]
fn bad_usage_is_status_2_and_help_has_examples() {
    let folder = Folder::new();
    for arguments in [
        "simulate rolling",
        "lst",
        "simulate rolling --seconds -1",
        "render rolling --out a.png --size 0x0",
    ] {
        assert_eq!(folder.run(arguments).status, Some(2), "{arguments}");
    }
    for command in ["", "run", "new", "simulate", "render", "sweep"] {
        assert!(folder.ok(&format!("{command} --help")).contains("Examples:"));
    }
}

#[cfg(target_os = "linux")]
#[test]
fn with_no_display_it_points_to_simulate() {
    Folder::new().refuses("", &["tiltlab simulate"]);
}

#[test]
fn the_events_file_times_the_race_and_reports_a_fall() {
    let folder = Folder::new();
    folder.ok("simulate race --seconds 4.5 --events race.csv");
    let events = folder.text("race.csv");
    assert!(events.starts_with("t,event,body,other"));
    let finishers: Vec<_> = events
        .lines()
        .filter(|row| row.contains(",enter,"))
        .map(|row| row.split(',').nth(2).unwrap())
        .collect();
    assert_eq!(finishers, ["sliding", "solid", "hollow"]);
    folder.ok("simulate rolling --seconds 3 --set board.tilt_deg=[10,0] --events fall.csv");
    assert_eq!(folder.text("fall.csv").matches(",fell,ball,").count(), 1);
}

#[test]
fn a_sweep_has_a_row_for_each_combination_in_order_and_survives_a_failed_run() {
    let sweep = |threads: u8| {
        Folder::new().run(&format!("sweep bounce --seconds 0.5 --vary ball.mass=-1:2:2 --vary contact.restitution=0:0.3:4 --threads {threads}"))
    };
    let ran = sweep(1);
    assert!(
        ran.status == Some(0) && ran.err.contains("4 of 8 runs failed") && ran.out == sweep(3).out
    );
    let rows: Vec<&str> = ran.out.lines().collect();
    assert!(
        rows[0].starts_with("ball.mass,contact.restitution,t,body,x")
            && rows.len() == 1 + 4 + 4 * 2
    );
    assert!(rows[2].starts_with("-1,0.1,,") && rows[2].contains("must be positive"));
    let alone = Folder::new()
        .ok("simulate bounce --seconds 0.5 --set ball.mass=2 --set contact.restitution=0.2");
    assert_eq!(rows[10], format!("2,0.2,{},", alone.lines().last().unwrap()));
}

#[test]
fn a_sweep_that_cannot_work_is_refused_at_once() {
    Folder::new().refuses(
        "sweep rolling --seconds 1 --vary contact.fricton=0:1:9999",
        &["--vary contact.fricton", "`friction`"],
    );
    Folder::new().refuses(
        "sweep rolling --seconds 1 --vary ball.mass=1:2:9999 --vary ball.radius=1:2:9999",
        &["limit"],
    );
}

#[test]
fn the_number_of_threads_changes_no_bit_of_a_crowd() {
    let scene = "[board]\nsize = 0.9\nwalls = 0.3\ntilt_deg = [9, 4]\n[[ball]]\nradius = 0.01\ngrid = { count = [40, 3, 40], jitter = 0.001 }\n[[body]]\nbox = 0.2\nposition = [0, 0.2, 0]";
    let folder = Folder::new().with("crowd.toml", scene);
    let [one, three] = [1, 3].map(|threads| {
        folder.ok(&format!("simulate crowd.toml --seconds 0.5 --every 0.5 --threads {threads}"))
    });
    assert!(one == three && column(&one, "body", "y")[1] < 0.19);
}

#[test]
fn a_processor_with_no_avx_gets_the_same_bits() {
    for words in [
        "simulate marbles --seconds 1 --every 1 --set contact.rolling_resistance=0.01",
        "simulate playground --seconds 1 --every 1 --set board.tilt_deg=[9,4]",
        "sweep balance --seconds 1 --vary contact.friction=0:1:40",
    ] {
        let folder = Folder::new();
        let plain = Ran::of(folder.command(words).env("TILTLAB_NO_AVX", "1"));
        assert!(plain.out == folder.ok(words), "{words}");
    }
}

#[test]
fn a_copy_in_another_folder_finds_its_meshes_and_can_be_moved_with_them() {
    let scene = "[board]\nmesh = 'parts/slope.obj' # printed\n[[ball]]\n\
        [[body]]\nposition = [1, 1, 1]\nparts = [{ hull = 'tip.obj' }, { hull = 'Gem.obj', scale = 0.1 }]\n";
    let folder = Folder::new();
    for inner in ["all/rig/parts", "all/copies/deep"] {
        std::fs::create_dir_all(folder.0.path().join(inner)).unwrap();
    }
    let folder =
        folder.with("all/rig/rig.toml", scene).with("all/rig/parts/slope.obj", SLOPE).with(
            "all/rig/tip.obj",
            "v 0 0 0\nv .1 0 0\nv 0 .1 0\nv 0 0 .1\nf 1 3 2\nf 1 2 4\nf 1 4 3\nf 2 3 4",
        );
    let run = |scene: &str| folder.ok(&format!("simulate {scene} --seconds 0.5 --every 0.5"));
    let [rig, bare] = ["all/rig/rig.toml", "all/rig/parts/slope.obj"].map(run);

    folder.ok("new all/rig/beside.toml --from all/rig/rig.toml");
    folder.ok("new all/copies/deep/far.toml --from all/rig/rig.toml");
    folder.ok("new all/copies/bare.toml --from all/rig/parts/slope.obj");
    folder.ok("new here.toml --from all/rig/rig.toml");
    assert_eq!(folder.text("all/rig/beside.toml"), scene);
    assert!(folder.text("here.toml").contains("mesh = \"all/rig/parts/slope.obj\" # printed"));
    assert_eq!(run("here.toml"), rig);
    // `..` from a linked folder leads to the parent of its target.
    #[cfg(unix)]
    {
        std::os::unix::fs::symlink("all/copies/deep", folder.0.path().join("link")).unwrap();
        folder.ok("new link/linked.toml --from all/rig/rig.toml");
        assert_eq!(run("link/linked.toml"), rig);
    }
    std::fs::rename(folder.0.path().join("all"), folder.0.path().join("moved")).unwrap();
    assert_eq!(["moved/copies/deep/far.toml", "moved/copies/bare.toml"].map(run), [rig, bare]);
}
