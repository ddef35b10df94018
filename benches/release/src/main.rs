//! Times the same jobs in two builds of tiltlab, which take turns, and prints them side by side as Markdown.
//!
//! `release --against OTHER [JOB...]` compares. `release JOB` does one job once, and prints its seconds and its remark.

mod jobs;
mod scenes;

use jobs::JOBS;
use std::path::Path;
use std::process::Command;

/// Each build does a job up to this many times, but no more once both have spent this many seconds on it.
const TURNS: usize = 7;
const PATIENCE: f64 = 40.0;

fn main() {
    let words: Vec<String> = std::env::args().skip(1).collect();
    let find = |name: &String| {
        JOBS.iter().find(|job| job.name == name).unwrap_or_else(|| {
            eprintln!("there is no job `{name}`; use {}", JOBS.map(|job| job.name).join(", "));
            std::process::exit(2)
        })
    };
    match &words[..] {
        [flag, other, names @ ..] if flag == "--against" => {
            println!(
                "| Job | Earlier | Now | Times as fast | Earlier | Now |\n|---|---|---|---|---|---|"
            );
            match names {
                [] => JOBS.iter().for_each(|job| compare(job, other.as_ref())),
                _ => names.iter().map(find).for_each(|job| compare(job, other.as_ref())),
            }
        }
        [name] => {
            let job = find(name);
            let threads = rayon::ThreadPoolBuilder::new().num_threads(job.threads).build();
            let (seconds, remark) = threads.expect("threads").install(job.run);
            println!("{seconds} {remark}");
        }
        _ => eprintln!("use benches/release/run"),
    }
}

fn compare(job: &jobs::Job, other: &Path) {
    let own = std::env::current_exe().expect("this program");
    let mut best = [(); 2].map(|()| (f64::INFINITY, String::new()));
    let began = std::time::Instant::now();
    for _ in (0..TURNS).take_while(|_| began.elapsed().as_secs_f64() < PATIENCE) {
        for (program, best) in [other, &own].into_iter().zip(&mut best) {
            let output = Command::new(program).arg(job.name).output().expect("a build to run");
            let text = String::from_utf8_lossy(&output.stdout);
            let (seconds, remark) = text.split_once(' ').expect("a job that finishes");
            *best = (best.0.min(seconds.parse().expect("seconds")), remark.trim().to_owned());
        }
    }
    let [(before, earlier), (after, now)] = best;
    let [before_text, after_text] = [before, after].map(|seconds| match seconds {
        ..1e-6 => format!("{:.0} ns", 1e9 * seconds),
        ..1e-3 => format!("{:.1} µs", 1e6 * seconds),
        _ => format!("{:.2} ms", 1e3 * seconds),
    });
    println!(
        "| {} | {before_text} | {after_text} | {:.2} | {earlier} | {now} |",
        job.title,
        before / after
    );
}
