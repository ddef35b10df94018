//! MP4s, and the ffmpeg that makes them.

use crate::*;

const RENDER: &str = "render a.toml --solid --size 160x90";

/// With a scene of strong colours and an old film. `None` if the test must be skipped.
fn studio() -> Option<Folder> {
    if Command::new("ffprobe").output().is_err() {
        skip("no ffmpeg; install it");
        return None;
    }
    let scene =
        "[board]\ncolor = '#10e020'\nfinish = 'plain'\n[view]\ndistance = 1\npitch_deg = 80";
    pictures::has_adapter().then(|| Folder::new().with("a.toml", scene).with("a.mp4", "precious"))
}

fn tool(folder: &Folder, command: &str) -> Vec<u8> {
    let mut shell = Command::new("sh");
    let output = shell.args(["-c", command]).current_dir(folder.0.path()).output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    output.stdout
}

fn probe(folder: &Folder, entries: &str) -> String {
    let command = format!("ffprobe -v error -show_entries stream={entries} -of csv=p=0 a.mp4");
    String::from_utf8(tool(folder, &command)).unwrap().trim().to_owned()
}

/// Renders half a second with a shell script in place of ffmpeg.
fn render_with(folder: &Folder, script: &str) -> Ran {
    // A shell writes it, or another test's child could inherit it open for writing, and it could not be run.
    std::fs::write(
        folder.0.path().join("script"),
        format!("#!/bin/sh\nPATH=${{PATH#*:}}\n{script}"),
    )
    .unwrap();
    tool(folder, "mkdir -p bin && cp script bin/ffmpeg && chmod +x bin/ffmpeg");
    let path = format!("{}/bin:{}", folder.0.path().display(), std::env::var("PATH").unwrap());
    Ran::of(folder.command(&format!("{RENDER} --seconds 0.5 --out a.mp4")).env("PATH", path))
}

#[test]
fn a_film_is_a_plain_mp4_in_bt_709_with_the_colours_of_the_picture() {
    let Some(folder) = studio() else { return };
    folder.ok(&format!("{RENDER} --seconds 0.5 --out a.mp4"));
    folder.ok(&format!("{RENDER} --out a.png"));
    assert_eq!(
        probe(&folder, "pix_fmt,color_range,color_space,color_transfer,color_primaries"),
        "yuv420p,tv,bt709,bt709,bt709"
    );
    assert_eq!(probe(&folder, "start_time,duration,nb_frames"), "0.000000,0.500000,15");
    assert!(!folder.bytes("a.mp4").windows(4).any(|kind| kind == b"mvex" || kind == b"moof"));

    let middle = |file: &str, format: &str| -> [f64; 3] {
        let decode = format!(
            "ffmpeg -v error -i {file} -frames 1 -vf crop=2:2 -pix_fmt {format} -f rawvideo -"
        );
        let bytes = tool(&folder, &decode);
        bytes.last_chunk().unwrap().map(f64::from)
    };
    let (rgb, [y, cb, cr]) = (middle("a.png", "rgb24"), middle("a.mp4", "yuv420p"));
    // By the standard's own matrix, whatever the tags say.
    let (y, [cb, cr]) =
        ((y - 16.0) * 255.0 / 219.0, [cb, cr].map(|own| (own - 128.0) * 255.0 / 224.0));
    let shown = [y + 1.5748 * cr, y - 0.1873 * cb - 0.4681 * cr, y + 1.8556 * cb];
    assert!(rgb[1] > rgb[0] + 100.0, "{rgb:?}");
    assert!((0..3).all(|part| (shown[part] - rgb[part]).abs() < 4.0), "{shown:?} for {rgb:?}");
}

#[test]
fn an_ffmpeg_that_shares_no_folder_still_makes_the_film() {
    let Some(folder) = studio() else { return };
    // As in a snap, every path that it is given leads to a place of its own.
    let sandbox = r#"mkdir private && cd private
        for word; do
            shift
            case $word in /*) mkdir -p ".${word%/*}"; word=.$word;; esac
            set -- "$@" "$word"
        done
        exec ffmpeg "$@""#;
    let ran = render_with(&folder, sandbox);
    assert_eq!((ran.status, probe(&folder, "nb_frames").as_str()), (Some(0), "15"), "{}", ran.err);
}

#[test]
fn an_ffmpeg_that_gives_no_whole_film_leaves_the_old_one() {
    let Some(folder) = studio() else { return };
    for (script, words) in [
        ("cat >/dev/null", "no whole MP4"),
        ("ffmpeg \"$@\" >whole; head -c $(($(wc -c <whole) - 9)) whole", "no whole MP4"),
        ("echo no such encoder >&2; exit 1", "no such encoder"),
    ] {
        render_with(&folder, script).failed_with(&["ffmpeg could not", words]);
        assert_eq!(folder.text("a.mp4"), "precious");
    }
}
