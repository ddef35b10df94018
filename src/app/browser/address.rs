//! The page's address: what it asks for, and keeping it true to the scene.

use super::dom;
use crate::app::play::Play;
use crate::error::Result;
use crate::scene::SceneSource;
use crate::sim::link::{self, Link};
use crate::sim::session::{Action, Session};
use wasm_bindgen::JsValue;
use web_time::{Duration, Instant};

/// A slider changes the scene in every frame, and browsers limit how often an address may change.
const CALM: Duration = Duration::from_millis(400);

/// If it cannot be followed, the last scene runs on.
pub(super) fn follow(play: &mut Play) {
    let location = dom::window().location();
    let [query, fragment] = [location.search(), location.hash()].map(Result::unwrap_or_default);
    match Link::read(&query, &fragment) {
        Ok(link) => open(link, play),
        Err(error) => play.report(Err(error)),
    }
}

pub(super) fn open(Link { source, is_carried, autopilot }: Link, play: &mut Play) {
    let openings = play.session.openings;
    let index =
        if is_carried { play.scenes.hold(source, "link") } else { play.scenes.name(&source) };
    play.open_scene(index);
    if autopilot && play.session.openings != openings {
        play.act(Action::Autopilot(true));
    }
}

/// With no query or fragment.
fn of_the_page() -> String {
    let whole = dom::window().location().href().unwrap_or_default();
    whole.split(['?', '#']).next().unwrap_or_default().to_owned()
}

pub(super) fn to_share(source: &SceneSource, autopilot: bool) -> Result<String> {
    Ok(format!("{}#{}", of_the_page(), link::fragment(source, autopilot)?))
}

/// Keeps the address such that loading the page again, a bookmark and Back all give the scene as it was.
pub(super) struct Address {
    /// The scene of this entry in the browser's history.
    name: String,
    seen: Version,
    /// When the scene last changed, if the address has yet to follow.
    changed: Option<Instant>,
}

/// Which opening, with what text and settings, and whether the autopilot is on.
type Version = (u64, String, Vec<String>, bool);

fn version(session: &Session) -> Version {
    (
        session.openings,
        session.source().text().to_owned(),
        session.source().settings(),
        session.simulation().is_piloted(),
    )
}

impl Address {
    /// For a scene that came from the address.
    pub fn new(session: &Session) -> Self {
        Self { name: session.source().name().to_owned(), seen: version(session), changed: None }
    }

    /// Call it in each frame. It returns whether it followed a change.
    pub fn keep_up(&mut self, session: &Session) -> bool {
        let (now, source) = (version(session), session.source());
        let is_opened = now.0 != self.seen.0;
        if std::mem::replace(&mut self.seen, now) != self.seen {
            self.changed = Some(Instant::now());
        }
        if self.changed.take_if(|changed| is_opened || changed.elapsed() > CALM).is_none() {
            return false;
        }
        let is_another = std::mem::replace(&mut self.name, source.name().to_owned()) != self.name;
        let address = address_of(source, session.simulation().is_piloted());
        // An iframe's entries would be in the way of its page's, and a sandboxed one may refuse.
        let _ = dom::window().history().and_then(|history| match is_another && dom::is_top() {
            true => history.push_state_with_url(&JsValue::NULL, "", Some(&address)),
            false => history.replace_state_with_url(&JsValue::NULL, "", Some(&address)),
        });
        true
    }
}

fn address_of(source: &SceneSource, autopilot: bool) -> String {
    let is_built_in = SceneSource::built_in(source.name())
        .is_ok_and(|own| own.text() == source.text() && source.settings().is_empty());
    let flag = if autopilot { "&autopilot" } else { "" };
    match is_built_in {
        true => format!("{}?scene={}{flag}", of_the_page(), source.name()),
        false => to_share(source, autopilot).unwrap_or_else(|_| of_the_page()),
    }
}
