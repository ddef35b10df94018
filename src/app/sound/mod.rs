//! Sound that is made from the physics, with no recordings.

// A build with no speaker still tests the rest.
#![cfg_attr(all(target_os = "linux", not(feature = "sound")), allow(dead_code))]

mod hearing;
#[cfg(any(feature = "sound", not(target_os = "linux")))]
mod speaker;
mod synth;
#[cfg(test)]
mod tests;

pub(super) use hearing::{Hearing, Sounds};
#[cfg(any(feature = "sound", not(target_os = "linux")))]
pub(super) use speaker::Speaker;

pub(super) const IS_BUILT_IN: bool = cfg!(any(feature = "sound", not(target_os = "linux")));

#[cfg(all(target_os = "linux", not(feature = "sound")))]
pub(super) enum Speaker {}

#[cfg(all(target_os = "linux", not(feature = "sound")))]
impl Speaker {
    pub fn open() -> Option<Self> {
        None
    }

    pub fn play(&self, _: Sounds) {
        match *self {}
    }
}
