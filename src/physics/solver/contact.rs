//! A point at which two bodies touch, or may before the step ends.

use crate::physics::material::Coefficients;
use glam::{DVec3, Vec3};

/// What a contact does to its first body. The second gets the opposite.
///
/// These are only where the next step starts from, and what the lab shows, so f32 will do.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Forces {
    /// Along the normal.
    pub load: f32,
    pub friction: Vec3,
    /// The torque of rolling and spin resistance.
    pub resistance: Vec3,
}

/// A contact's second body.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Other {
    /// By rank.
    Mover(u32),
    /// By slot.
    Obstacle(u32),
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Contact {
    /// The first body, by rank.
    pub mover: u32,
    pub other: Other,
    /// Its place in its neighbourhood's [`Palette`].
    pub coefficients: u32,
    /// From the second body to the first. It stays as it is through the step.
    pub normal: DVec3,
    /// From the first body's centre of mass to its surface.
    pub arm: DVec3,
    pub gap: f64,
    /// The radius that its tolerances scale with.
    pub size: f64,
    /// As the last step left them.
    pub forces: Forces,
}

impl Contact {
    /// Whether the two join the same bodies along the same normal.
    pub fn shares_a_patch(&self, other: &Self) -> bool {
        self.mover == other.mover && self.other == other.other && self.normal == other.normal
    }
}

/// A contact that bore a load in the last step. The next step starts from its forces.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Remembered {
    /// A slot.
    pub other: u32,
    /// These two only tell one contact from another.
    pub arm: Vec3,
    pub normal: Vec3,
    pub forces: Forces,
}

/// Where a body's remembered contacts are.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Shelf {
    pub(super) block: u32,
    pub(super) start: u32,
    pub(super) end: u32,
}

/// The last step's contacts, block by block. They lie in the order that the next step will want them in.
#[derive(Clone, Debug, Default)]
pub(crate) struct Memory(pub(super) Vec<Vec<Remembered>>);

impl Memory {
    pub fn on(&self, shelf: Shelf) -> &[Remembered] {
        self.0
            .get(shelf.block as usize)
            .map_or(&[], |block| &block[shelf.start as usize..shelf.end as usize])
    }
}

/// The coefficients of some contacts. In a crowd most pairs are alike, and share an entry.
#[derive(Debug, Default)]
pub(super) struct Palette(Vec<([usize; 2], Coefficients)>);

impl Palette {
    pub fn clear(&mut self) {
        self.0.clear();
    }

    /// `forms` are the addresses of the two bodies' forms.
    #[inline(always)]
    pub fn find(&mut self, forms: [usize; 2], mix: impl FnOnce() -> Coefficients) -> u32 {
        let age = self.0.iter().rev().take(6).position(|(known, _)| *known == forms);
        let age = age.unwrap_or_else(|| {
            self.0.push((forms, mix()));
            0
        });
        (self.0.len() - 1 - age) as u32
    }

    pub fn any(&self, test: impl Fn(&Coefficients) -> bool) -> bool {
        self.0.iter().any(|(_, pair)| test(pair))
    }

    pub fn of(&self, contact: &Contact) -> &Coefficients {
        &self.0[contact.coefficients as usize].1
    }
}
