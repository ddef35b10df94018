//! The points at which two bodies touch, or may before the step ends. Those with one normal are a manifold.

use crate::physics::model::Coefficients;
use crate::physics::state::ContactForces;
use glam::DVec3;

/// A contact's second body.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Other {
    /// By rank.
    Body(u32),
    /// By slot.
    Obstacle(u32),
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct ContactPoint {
    /// The first body, by rank.
    pub body: u32,
    pub other: Other,
    /// Its place in its block's [`MaterialPairs`].
    pub coefficients: u32,
    /// From the second body to the first. It stays as it is through the slice.
    pub normal: DVec3,
    /// From the first body's centre of mass to its surface.
    pub arm: DVec3,
    pub gap: f64,
    /// The radius that its tolerances scale with.
    pub size: f64,
    /// m/s. How fast an obstacle must seem to rise along the normal, for a ball to follow its curve.
    pub rise: f32,
    /// As the last slice left them.
    pub forces: ContactForces,
}

/// How a ball's contact with a curved obstacle changes as the ball moves over it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Curve {
    /// Among the contacts.
    pub place: usize,
    /// ṅ = H v.
    pub turning: DVec3,
    /// ṅ · v: the gap's acceleration if the ball went straight on. It is negative in a hollow.
    pub opening: f64,
}

impl ContactPoint {
    /// Whether the two join the same bodies along the same normal.
    pub fn shares_a_manifold(&self, other: &Self) -> bool {
        self.body == other.body && self.other == other.other && self.normal == other.normal
    }
}

/// The coefficients of some contacts. In a crowd most pairs are alike, and share an entry.
#[derive(Debug, Default)]
pub(crate) struct MaterialPairs(Vec<([usize; 2], Coefficients)>);

impl MaterialPairs {
    pub fn clear(&mut self) {
        self.0.clear();
    }

    /// `models` are the addresses of the two bodies' models.
    #[inline(always)]
    pub fn find(&mut self, models: [usize; 2], mix: impl FnOnce() -> Coefficients) -> u32 {
        let age = self.0.iter().rev().take(6).position(|(known, _)| *known == models);
        let age = age.unwrap_or_else(|| {
            self.0.push((models, mix()));
            0
        });
        (self.0.len() - 1 - age) as u32
    }

    pub fn any(&self, test: impl Fn(&Coefficients) -> bool) -> bool {
        self.0.iter().any(|(_, pair)| test(pair))
    }

    pub fn of(&self, contact: &ContactPoint) -> &Coefficients {
        &self.0[contact.coefficients as usize].1
    }
}
