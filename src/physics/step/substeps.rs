//! How many substeps the solver takes.

use crate::physics::collide::{Pairs, Proxy};
use crate::physics::tolerances::*;

/// A load takes longer to pass through a body the lighter that body is, so a heavy body on a light one needs more.
pub(super) fn for_masses(proxies: &[Proxy], pairs: &Pairs) -> u32 {
    let ratios = pairs
        .bodies
        .iter()
        .map(|&[a, b]| proxies[a as usize].inverse_mass / proxies[b as usize].inverse_mass);
    let steepest = ratios.map(|ratio| ratio.max(ratio.recip())).fold(1.0, f64::max);
    ((2.0 * steepest.sqrt()) as u32).clamp(SUBSTEPS, MOST_SUBSTEPS_IN_SOLVER)
}

/// Contacts give as 1/substeps², so a light load needs few. A crowd takes one fewer only with room to spare, or it would flicker.
pub(super) fn for_crowd(now: u32, deepest_overlap: f64) -> u32 {
    let fits = |substeps: u32, spare: f64| {
        spare * deepest_overlap * f64::from(now * now) <= CROWD_OVERLAP * f64::from(substeps.pow(4))
    };
    if !fits(now, 1.0) {
        (now + 1).min(2 * CROWD_SUBSTEPS)
    } else if now > 2 && fits(now - 1, 1.5) {
        now - 1
    } else {
        now
    }
}
