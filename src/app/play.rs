//! A scene being played: keys in, fixed steps, a draw list out. It knows of no window.

use super::BestTimes;
use super::bindings::{self, Command};
use super::steering::Steering;
use crate::geometry::Pose;
use crate::scene::manager::SceneManager;
use crate::sim::Simulation;
use crate::view::{Between, DrawList, View};
use glam::DVec2;
use std::time::{Duration, Instant};
use winit::keyboard::KeyCode;

/// Seconds. After a longer stall the clock runs on from where it was, with no burst of catching up.
pub(super) const LONGEST_FRAME: f64 = 0.1;
/// Physics that takes longer than this in one frame slows the clock instead of the window.
const STEP_BUDGET: Duration = Duration::from_millis(60);

/// Is told the time since the program began and the scene, after each step. False ends the program.
pub(crate) type Watcher<'a> = &'a mut dyn FnMut(f64, &Simulation) -> bool;

pub(crate) struct Play {
    pub simulation: Simulation,
    pub(super) view: View,
    pub(super) paused: bool,
    pub(super) shows_help: bool,
    pub(super) quitting: bool,
    /// Why the scene has stopped, if it has.
    pub(super) fault: Option<String>,
    /// Something to tell the user that stops nothing.
    pub(super) notice: Option<String>,
    pub(super) best: Option<f64>,
    /// The last finish, until the ball next moves off: its seconds, and whether they are a record.
    pub(super) finish: Option<(f64, bool)>,
    best_times: BestTimes,
    scenes: SceneManager,
    pub(super) steering: Steering,
    /// The play clock: real seconds, less the stalls.
    clock: f64,
    /// How far on that clock the steps have come.
    stepped_until: f64,
    single_steps: u32,
    /// Each body's pose before the last step. Empty after a jump.
    before: Vec<Pose>,
    /// The seconds played in earlier scenes, and the steps in this one. Neither ever goes back.
    played: (f64, u64),
}

impl Play {
    pub fn new(simulation: Simulation, scenes: SceneManager, best_times: BestTimes) -> Self {
        Self {
            best: best_times.best(simulation.scene()),
            best_times,
            finish: None,
            notice: None,

            view: View::new(simulation.scene()),
            simulation,
            paused: false,
            shows_help: true,
            quitting: false,
            fault: None,
            scenes,
            steering: Steering::default(),
            clock: 0.0,
            stepped_until: 0.0,
            single_steps: 0,
            before: Vec::new(),
            played: (0.0, 0),
        }
    }

    /// `late` is the seconds since the last frame.
    pub(super) fn press(&mut self, key: KeyCode, repeat: bool, late: f64) {
        match bindings::command(key) {
            Some(Command::Step) => self.obey(Command::Step),
            _ if repeat => {}
            Some(Command::Tilt(edge)) => {
                let can_tap = key == KeyCode::KeyW && self.simulation.scene().keys.tap_w;
                self.steering.keys.press(key, edge, can_tap, self.clock + late.min(LONGEST_FRAME));
            }
            Some(command) => self.obey(command),
            None => {}
        }
    }

    pub(super) fn release(&mut self, key: KeyCode, late: f64) {
        if self.steering.keys.release(key, self.clock + late.min(LONGEST_FRAME)) {
            self.obey(Command::Wireframe);
        }
    }

    pub(super) fn lose_focus(&mut self) {
        self.steering.keys.clear();
    }

    fn obey(&mut self, command: Command) {
        match command {
            Command::Tilt(_) => {}
            Command::Wireframe => self.view.wireframe ^= true,
            Command::Debug => self.view.debug ^= true,
            Command::Poke => {
                if let Some(body) = self.view.selected(self.simulation.world()) {
                    self.simulation
                        .poke(body.id(), self.view.camera.world_from_screen(DVec2::NEG_Y));
                }
            }
            Command::Autopilot if self.simulation.is_piloted() => self.simulation.take_over(),
            Command::Autopilot => {
                self.notice = self.simulation.start_autopilot().err().map(|error| error.to_string())
            }
            Command::Level => self.simulation.aim(DVec2::ZERO),
            Command::Restart => {
                self.simulation.restart();
                self.before.clear();
                self.view.debris.particles.clear();
                (self.fault, self.notice, self.finish) = (None, None, None);
            }
            Command::Pause => self.paused ^= true,
            Command::Step => self.single_steps += u32::from(self.paused),
            Command::NextScene => match self.scenes.next() {
                Ok(scene) => {
                    self.played = (self.seconds_played(), 0);
                    self.view = View::new(&scene);
                    self.best = self.best_times.best(&scene);
                    self.simulation = Simulation::new(scene);
                    self.paused = false;
                    self.obey(Command::Restart);
                }
                Err(error) => self.fault = Some(error.to_string()),
            },
            Command::Help => self.shows_help ^= true,
            Command::Quit => self.quitting = true,
        }
    }

    /// Takes the steps that fall in the next `seconds` of real time.
    pub(super) fn advance(&mut self, seconds: f64, watcher: Watcher) {
        let (h, began) = (self.simulation.world().rate().recip(), Instant::now());
        self.clock += seconds.min(LONGEST_FRAME);
        for _ in 0..std::mem::take(&mut self.single_steps) {
            self.step(watcher);
        }
        while self.stepped_until + h <= self.clock {
            if self.paused || self.fault.is_some() || began.elapsed() > STEP_BUDGET {
                self.stepped_until = self.clock;
                self.obey_tilt_keys(0.0);
                self.before.clear();
            } else {
                self.stepped_until += h;
                self.obey_tilt_keys(h);
                self.step(watcher);
            }
        }
    }

    /// In a pause too, the keys move the servo's target. The board follows when time runs again.
    fn obey_tilt_keys(&mut self, seconds: f64) {
        let right = self.view.camera.world_from_screen(DVec2::X);
        let (by, by_hand) =
            self.steering.take(self.stepped_until, seconds, &self.simulation, right);
        if by_hand && self.simulation.is_piloted() {
            self.simulation.take_over();
        }
        if by != DVec2::ZERO {
            self.simulation.nudge(by);
        }
    }

    fn keep_score(&mut self) {
        let (attempt, world) = (self.simulation.attempt, self.simulation.world());
        if attempt.finished.is_none() && attempt.seconds(world.time()) > 3.0 {
            self.finish = None;
        }
        let Some(seconds) = attempt
            .finished
            .filter(|_| world.events().iter().any(|event| event.kind == crate::EventKind::Goal))
        else {
            return;
        };
        let is_record = !attempt.assisted && self.best.is_none_or(|best| seconds < best);
        self.finish = Some((seconds, is_record));
        if is_record {
            self.best = Some(seconds);
            self.notice = self
                .best_times
                .offer(self.simulation.scene(), seconds)
                .err()
                .map(|error| error.to_string());
        }
    }

    pub(super) fn is_idle(&self) -> bool {
        self.paused && !self.steering.keys.is_busy()
    }

    fn step(&mut self, watcher: Watcher) {
        self.before.clear();
        self.before.extend(
            self.simulation
                .world()
                .bodies
                .slots
                .iter()
                .map(|slot| slot.as_ref().map_or(Pose::IDENTITY, |body| body.pose())),
        );
        match self.simulation.step() {
            Ok(()) => {
                self.played.1 += 1;
                self.view.follow(&self.simulation);
                self.keep_score();
                self.quitting |= !watcher(self.seconds_played(), &self.simulation);
            }
            Err(error) => self.fault = Some(error.to_string()),
        }
        if self.simulation.has_jumped() {
            self.before.clear();
        }
    }

    fn seconds_played(&self) -> f64 {
        self.played.0 + self.played.1 as f64 / self.simulation.world().rate()
    }

    pub(super) fn draw(&self, size: glam::Vec2) -> DrawList {
        let share = (self.clock - self.stepped_until) * self.simulation.world().rate();
        let moving = !self.paused && !self.before.is_empty();
        self.view.draw(
            &self.simulation,
            moving.then_some(Between { before: &self.before, share }),
            size,
        )
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::scene::SceneSource;

    fn rolling() -> Play {
        let source = SceneSource::open("rolling").unwrap();
        Play::new(
            Simulation::new(source.build().unwrap()),
            SceneManager::new(source).unwrap(),
            BestTimes::nowhere(),
        )
    }

    fn run(play: &mut Play, seconds: f64, frame_rate: f64) {
        for _ in 0..(seconds * frame_rate).round() as u32 {
            play.advance(frame_rate.recip(), &mut |_, _| true);
        }
    }

    #[test]
    fn the_same_keys_tilt_the_same_at_any_frame_rate() {
        let tilts = [16.0, 64.0, 512.0].map(|frame_rate| {
            let mut play = rolling();
            play.press(KeyCode::KeyW, false, 0.0);
            run(&mut play, 0.375, frame_rate);
            play.release(KeyCode::KeyW, 0.0);
            run(&mut play, 0.5, frame_rate);
            play.simulation.world().tilt().unwrap()
        });
        assert!(tilts[0].y < -0.1 && tilts[0].x == 0.0);
        assert!(tilts.iter().all(|tilt| tilt.abs_diff_eq(tilts[0], 1e-12)), "{tilts:?}");
    }

    #[test]
    fn a_long_stall_is_not_caught_up() {
        let mut play = rolling();
        play.advance(30.0, &mut |_, _| true);
        assert!(play.simulation.world().time() <= LONGEST_FRAME);
    }

    #[test]
    fn a_pause_stops_time_and_the_full_stop_takes_one_step() {
        let mut play = rolling();
        play.press(KeyCode::KeyP, false, 0.0);
        run(&mut play, 1.0, 60.0);
        assert_eq!(play.simulation.world().time(), 0.0);
        play.press(KeyCode::KeyD, false, 0.0);
        play.release(KeyCode::KeyD, 0.0);
        run(&mut play, 0.1, 60.0);
        play.press(KeyCode::Period, false, 0.0);
        run(&mut play, 1.0, 60.0);
        assert_eq!(play.simulation.world().time(), 1.0 / 240.0);
        assert!(play.simulation.world().tilt().unwrap().x > 0.0);
    }

    #[test]
    fn the_time_in_the_file_runs_on_through_restarts_and_new_scenes() {
        let (mut play, mut times) = (rolling(), vec![0.0]);
        for key in [KeyCode::KeyL, KeyCode::KeyR, KeyCode::KeyN, KeyCode::KeyR] {
            play.press(key, false, 0.0);
            play.advance(0.05, &mut |time, _| {
                times.push(time);
                true
            });
        }
        assert_eq!(play.simulation.scene().name(), "turntable");
        assert!(times.len() > 40);
        assert!(times.windows(2).all(|pair| (pair[1] - pair[0] - 1.0 / 240.0).abs() < 1e-12));
    }
}
