//! Displays of a test's own.

use crate::*;
use std::io::{BufRead, BufReader, Read};
use std::process::{Child, Stdio};
use std::time::Duration;

/// Ends with the test, even one that fails.
pub struct Process(pub Child);

impl Process {
    pub fn start(mut command: Command) -> Self {
        Self(command.stderr(Stdio::piped()).spawn().unwrap())
    }

    pub fn terminate(&self) {
        self.signal("TERM");
    }

    pub fn signal(&self, name: &str) {
        let kill = format!("kill -{name} {}", self.0.id());
        assert!(Command::new("sh").args(["-c", &kill]).status().unwrap().success());
    }

    /// Waits for it to end. Its stdout is not read.
    pub fn ended(mut self) -> Ran {
        let status = wait_for("the program to end", || self.0.try_wait().unwrap()).code();
        let mut err = String::new();
        self.0.stderr.take().unwrap().read_to_string(&mut err).unwrap();
        Ran { status, out: String::new(), err }
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        let _ = (self.0.kill(), self.0.wait());
    }
}

/// The limit only keeps a failure from being a hang.
#[track_caller]
pub fn wait_for<T>(what: &str, mut look: impl FnMut() -> Option<T>) -> T {
    let found = (0..1200).find_map(|_| {
        std::thread::sleep(Duration::from_millis(100));
        look()
    });
    found.unwrap_or_else(|| panic!("gave up waiting for {what}"))
}

/// Says that the test is skipped if a tool or an adapter is missing.
pub fn require(tools: &[&str], packages: &str) -> Option<()> {
    if let Some(tool) = tools.iter().find(|tool| Command::new(tool).arg("-help").output().is_err())
    {
        skip(&format!("no {tool}; install {packages}"));
        return None;
    }
    pictures::has_adapter().then_some(())
}

pub struct Xvfb {
    display: String,
    _server: Process,
}

impl Xvfb {
    pub fn start() -> Option<Self> {
        require(&["Xvfb", "xdotool", "import"], "xvfb, xdotool and imagemagick")?;
        Some(wait_for("a free display", Self::on_a_new_display))
    }

    /// Left to itself Xvfb takes the lowest free number, so a program whose server has gone could reach another test's.
    fn on_a_new_display() -> Option<Self> {
        let number = fastrand::u16(1000..30_000);
        let mut server = Command::new("Xvfb");
        server.arg(format!(":{number}"));
        server
            .args("-displayfd 1 -noreset -screen 0 1280x720x24".split(' '))
            .stdout(Stdio::piped())
            .stderr(Stdio::null());
        let mut server = Process(server.spawn().unwrap());
        BufReader::new(server.0.stdout.take()?).lines().next()?.ok()?;
        // With no protocol named, a client that finds no socket would try TCP.
        Some(Self { display: format!("unix/:{number}"), _server: server })
    }

    pub fn show(&self, mut command: Command) -> Command {
        command.env("DISPLAY", &self.display);
        command
    }

    pub fn tool(&self, command: &str) -> Vec<u8> {
        let mut timeout = self.show(Command::new("timeout"));
        let output = timeout.arg("60").args(command.split(' ')).output().unwrap();
        assert!(output.status.success(), "{command}: {}", String::from_utf8_lossy(&output.stderr));
        output.stdout
    }
}

impl Drop for Xvfb {
    /// A killed server leaves its socket behind.
    fn drop(&mut self) {
        let socket = self.display.replace("unix/:", "/tmp/.X11-unix/X");
        let _ = std::fs::remove_file(socket);
    }
}

pub struct Weston {
    _server: Process,
    folder: Folder,
}

impl Weston {
    /// It is headless, unless it is shown on `screen`, whose keyboard it then has.
    pub fn start(screen: Option<&Xvfb>) -> Option<Self> {
        let folder = Folder::new();
        let (mut server, options) = match screen {
            // This shell gives the window the whole screen, but shows none without a keyboard.
            Some(screen) => (
                screen.show(Command::new("weston")),
                "--backend=x11-backend.so --shell=kiosk-shell.so --width=1280 --height=720",
            ),
            None => (Command::new("weston"), "--backend=headless-backend.so"),
        };
        server
            .args("--no-config --use-pixman --socket=test".split(' ').chain(options.split(' ')))
            .env("XDG_RUNTIME_DIR", folder.0.path())
            .stderr(Stdio::null());
        pictures::has_adapter().then_some(())?;
        let Ok(server) = server.spawn().map(Process) else {
            skip("no weston; install it");
            return None;
        };
        wait_for("weston", || folder.0.path().join("test").exists().then_some(()));
        Some(Self { _server: server, folder })
    }

    pub fn show(&self, mut command: Command) -> Command {
        command.env("XDG_RUNTIME_DIR", self.folder.0.path()).env("WAYLAND_DISPLAY", "test");
        command
    }
}
