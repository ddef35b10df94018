//! What happened during a step.

use super::model::BodyId;
use glam::DVec3;

/// The sorts of [`Event`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum EventKind {
    /// Two bodies met.
    Impact,
    /// A body began to overlap a sensor.
    Enter,
    /// It ceased to.
    Leave,
    /// A ball fell below its scene's `respawn_below`.
    Fell,
    /// A ball entered a sensor that is a goal.
    Goal,
}

impl EventKind {
    pub(crate) const ALL: [Self; 5] =
        [Self::Impact, Self::Enter, Self::Leave, Self::Fell, Self::Goal];

    /// The word in the events file.
    pub fn name(self) -> &'static str {
        match self {
            Self::Impact => "impact",
            Self::Enter => "enter",
            Self::Leave => "leave",
            Self::Fell => "fell",
            Self::Goal => "goal",
        }
    }
}

/// Something that happened to a dynamic body.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Event {
    /// On the world's clock.
    pub time: f64,
    /// What happened.
    pub kind: EventKind,
    /// To whom.
    pub body: BodyId,
    /// What it met, entered or left.
    pub other: Option<BodyId>,
    /// Where, in the world's frame.
    pub point: DVec3,
    /// In m/s: the closing speed of an impact, and otherwise the body's own speed.
    pub speed: f64,
}
