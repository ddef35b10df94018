//! Seeded random numbers.
//!
//! Saved scenes and replays depend on the exact sequence, which no crate promises to keep.
//! This is SplitMix64.

use glam::{DVec2, DVec3};

#[derive(Clone, Debug, Default, serde::Serialize, serde::Deserialize)]
pub(crate) struct Random(u64);

impl Random {
    pub fn new(seed: u64) -> Self {
        Self(seed)
    }

    /// From 0 up to 1.
    pub fn share(&mut self) -> f64 {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mixed = (self.0 ^ self.0 >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let mixed = (mixed ^ mixed >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
        ((mixed ^ mixed >> 31) >> 11) as f64 / (1u64 << 53) as f64
    }

    /// Two independent draws of mean 0 and standard deviation 1, by Box and Muller's method.
    pub fn normal_pair(&mut self) -> DVec2 {
        let length = (-2.0 * libm::log(1.0 - self.share())).sqrt();
        length * DVec2::from_angle(std::f64::consts::TAU * self.share())
    }

    /// Each part is from -1 to 1.
    pub fn vector(&mut self) -> DVec3 {
        DVec3::from([(); 3].map(|()| 2.0 * self.share() - 1.0))
    }
}
