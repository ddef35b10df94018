//! The winit event loop.

use super::layout::Layout;
use super::pace::Pace;
use super::play::Play;
use super::screen::Screen;
use super::visibility::Visibility;
use super::{FrameTimes, Observer, overlay, theme};
use crate::error::{Error, ErrorKind, Result};
use crate::render::Panels;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};
use winit::application::ApplicationHandler;
use winit::dpi::LogicalSize;
use winit::event::{KeyEvent, WindowEvent};
use winit::event_loop::{ActiveEventLoop, ControlFlow};
use winit::keyboard::PhysicalKey;
use winit::raw_window_handle::{HasWindowHandle, RawWindowHandle};
use winit::window::{Window, WindowId};

/// How often a window that cannot be drawn is looked at again.
const HIDDEN_POLL: Duration = Duration::from_millis(100);

/// How often a paused scene that nobody touches is drawn.
const IDLE_POLL: Duration = Duration::from_millis(500);

struct Open {
    screen: Screen,
    input: egui_winit::State,
    window: Arc<Window>,
    shown_title: String,
    pace: Pace,
}

pub(super) struct App<'a> {
    play: Play,
    interrupted: &'a AtomicBool,
    observer: &'a mut dyn Observer,
    open: Option<Open>,
    visibility: Visibility,
    last_input: Instant,
    /// Ctrl or Cmd is down, so that A means "select all" to a number box.
    shortcut: bool,
    /// When the play clock last moved.
    last_frame: Instant,
    next_frame: Instant,
    frame_times: FrameTimes,
    outcome: Result<()>,
}

impl<'a> App<'a> {
    pub fn new(play: Play, interrupted: &'a AtomicBool, observer: &'a mut dyn Observer) -> Self {
        let now = Instant::now();
        Self {
            play,
            interrupted,
            observer,
            open: None,
            visibility: Visibility::default(),
            last_input: now,
            shortcut: false,
            last_frame: now,
            next_frame: now,
            frame_times: FrameTimes::default(),
            outcome: Ok(()),
        }
    }

    fn title(&self) -> String {
        format!("tiltlab: {}", self.play.session.simulation().scene().name())
    }

    fn open(&self, event_loop: &ActiveEventLoop) -> Result<Open> {
        let attributes = Window::default_attributes()
            .with_title(self.title())
            .with_inner_size(LogicalSize::new(1280, 720));
        let window = event_loop.create_window(attributes).map_err(|error| {
            Error::new(format!("cannot open a window: {error}")).of_kind(ErrorKind::Graphics)
        })?;
        let window = Arc::new(window);
        let screen = Screen::new(window.clone(), event_loop.owned_display_handle())?;
        let longest_side = Some(screen.gpu.longest_side() as usize);
        let input = egui_winit::State::new(
            theme::context(),
            egui::ViewportId::ROOT,
            &window,
            None,
            None,
            longest_side,
        );
        Ok(Open { screen, input, window, shown_title: self.title(), pace: Pace::default() })
    }

    fn key(&mut self, event: &KeyEvent, synthetic: bool, typing: bool) {
        let PhysicalKey::Code(key) = event.physical_key else { return };
        self.play.bindings.layout.learn(event);
        let late = self.last_frame.elapsed().as_secs_f64();
        match (event.state.is_pressed(), synthetic) {
            // winit makes these up when the focus goes. They must not count as taps.
            (false, true) => self.play.lose_focus(),
            (false, false) => self.play.release(key, late),
            (true, false) if !typing => self.play.press(key, event.repeat, late),
            (true, _) => {}
        }
    }

    fn frame(&mut self) -> Result<()> {
        let title = self.title();
        let Some(Open { screen, input, window, shown_title, pace }) = &mut self.open else {
            return Ok(());
        };
        let hidden = self.visibility.is_hidden(window);
        let frame = if hidden { None } else { screen.begin_frame()? };
        let now = Instant::now();
        let seconds = (now - std::mem::replace(&mut self.last_frame, now)).as_secs_f64();
        let Some(frame) = frame else {
            self.next_frame = now + HIDDEN_POLL;
            return self.play.session.save();
        };
        let idle = self.play.is_idle() && now - self.last_input > IDLE_POLL;
        pace.follow(now, || window.current_monitor()?.refresh_rate_millihertz());
        self.next_frame = now + if idle { IDLE_POLL } else { pace.shortest_frame() };
        self.frame_times.millihertz = pace.millihertz();
        self.frame_times.add(seconds);
        self.frame_times.size = [frame.texture.width(), frame.texture.height()];
        self.play.advance(seconds, &mut |time, simulation| self.observer.step(time, simulation));
        self.play.shown_warnings.drain(..).for_each(|warning| self.observer.warning(&warning));
        self.play.quitting |=
            !self.observer.frame() || self.play.session.check_recording().is_err();

        let context = input.egui_ctx().clone();
        let mut list = None;
        let output = context.run_ui(input.take_egui_input(window), |ui| {
            list = Some(overlay::show(ui, &mut self.play))
        });
        input.handle_platform_output(window, output.platform_output);
        let mut panels = Panels::new(&context, output.shapes, output.textures_delta);
        let list = list.ok_or_else(|| screen.gpu.error("the panels were not laid out"))?;
        if std::mem::take(&mut self.play.wants_screenshot) {
            let picture = screen.capture(&list, &mut panels)?;
            self.play.save_file("png", |file| picture.write_png(file));
        }
        if *shown_title != title {
            window.set_title(&title);
            *shown_title = title;
        }
        screen.finish_frame(frame, &list, &mut panels)
    }
}

/// winit does so everywhere but on Wayland.
fn sends_dropped_files(window: &Window) -> bool {
    !window
        .window_handle()
        .is_ok_and(|handle| matches!(handle.as_raw(), RawWindowHandle::Wayland(_)))
}

impl ApplicationHandler for App<'_> {
    fn resumed(&mut self, event_loop: &ActiveEventLoop) {
        if self.open.is_none() {
            self.outcome = self.open(event_loop).map(|open| {
                self.frame_times.adapter = open.screen.gpu.adapter.get_info().name;
                self.visibility = Visibility::new(&open.window);
                self.play.bindings.layout = Layout::of_the_desktop(event_loop);
                self.play.takes_drops = sends_dropped_files(&open.window);
                self.open = Some(open);
            });
            self.last_frame = Instant::now();
        }
    }

    fn window_event(&mut self, _: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        let Some(Open { input, window, pace, .. }) = &mut self.open else { return };
        // The panels get keys only while a number is being typed, and never the letters that tilt.
        let mut typing = input.egui_ctx().text_edit_focused();
        if let WindowEvent::KeyboardInput {
            event: KeyEvent { physical_key: PhysicalKey::Code(key), logical_key, .. },
            ..
        } = &event
        {
            typing &= self.shortcut
                || !(self.play.bindings.tilts(*key)
                    && logical_key
                        .to_text()
                        .is_some_and(|text| text.chars().all(char::is_alphabetic)));
        }
        if typing
            || !matches!(&event, WindowEvent::KeyboardInput { event, .. } if event.state.is_pressed())
        {
            let _ = input.on_window_event(window, &event);
        }
        if event != WindowEvent::RedrawRequested {
            self.last_input = Instant::now();
            self.next_frame = self.next_frame.min(self.last_frame + pace.shortest_frame());
        }
        match event {
            WindowEvent::CloseRequested | WindowEvent::Destroyed => self.play.quitting = true,
            WindowEvent::DroppedFile(path) => self.play.open_file(&path),
            WindowEvent::ModifiersChanged(keys) => {
                self.shortcut = keys.state().control_key() || keys.state().super_key()
            }
            WindowEvent::Focused(false) => self.play.lose_focus(),
            WindowEvent::Occluded(occluded) => self.visibility.occluded = occluded,
            WindowEvent::KeyboardInput { event, is_synthetic, .. } => {
                self.key(&event, is_synthetic, typing)
            }
            WindowEvent::RedrawRequested if self.outcome.is_ok() && !self.play.quitting => {
                self.outcome = self.frame()
            }
            _ => {}
        }
    }

    fn about_to_wait(&mut self, event_loop: &ActiveEventLoop) {
        if self.play.quitting || self.outcome.is_err() || self.interrupted.load(Ordering::Relaxed) {
            return event_loop.exit();
        }
        let now = Instant::now();
        if let Some(open) = self.open.as_ref().filter(|_| now >= self.next_frame) {
            open.window.request_redraw();
            // A compositor may hold the redraw back for as long as the window is hidden.
            self.next_frame = now + HIDDEN_POLL;
        }
        event_loop.set_control_flow(ControlFlow::WaitUntil(self.next_frame));
    }

    /// On macOS, Cmd+Q ends the program after this, and the event loop never returns.
    fn exiting(&mut self, _: &ActiveEventLoop) {
        let played = self.outcome.clone().and(self.play.session.save());
        self.observer.finish(played.map(|()| &self.frame_times));
        // The surface must go before the display that it belongs to.
        self.open = None;
    }
}
