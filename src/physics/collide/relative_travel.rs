//! Finds the bodies of a crowd that fly along together, as marbles do once they have spilt.
//!
//! A body looks for others all along its path, because the one ahead may be stopped. In a long fall
//! that path holds thousands. But where nothing is near to stop them, only their speed past each other counts.

use super::grid::Grid;
use super::proxy::{Proxy, Sphere};
use crate::geometry::Bounds;
use crate::physics::tolerances::FAST;
use glam::{DVec3, I64Vec3};
use std::collections::HashMap;

/// If none of this many bodies is fast, too few are to matter.
const SAMPLE: usize = 64;
#[derive(Debug, Default)]
pub(super) struct RelativeTravel {
    /// The least and greatest travel of the bodies that pass through each cell. It has no bounds near an obstacle.
    cells: HashMap<I64Vec3, Bounds>,
    /// For each body, how far from the middle of its path it must look for others. Empty if few are fast.
    radii: Vec<f64>,
}

impl RelativeTravel {
    pub fn update(&mut self, count: usize, proxy: impl Fn(usize) -> Proxy, obstacles: &Grid) {
        self.radii.clear();
        let is_fast = |proxy: Proxy| proxy.travel.length_squared() > (FAST * proxy.radius).powi(2);
        if !(0..count).step_by(count / SAMPLE + 1).map(&proxy).any(is_fast) {
            return;
        }
        let proxies = (0..count).map(&proxy);
        let side =
            4.0 * proxies.clone().map(|proxy| surroundings(&proxy).radius).fold(0.0, f64::max);
        self.cells.clear();
        for proxy in proxies.clone() {
            let (around, mut travel) = (surroundings(&proxy), [proxy.travel; 2]);
            obstacles.overlapping(&around, |_| travel = [DVec3::NEG_INFINITY, DVec3::INFINITY]);
            for cell in cells(&around, side) {
                let known = self.cells.entry(cell).or_insert(Bounds::around(travel));
                *known = Bounds::around([known.min, known.max, travel[0], travel[1]]);
            }
        }
        self.radii.extend(proxies.map(|proxy| {
            let others =
                cells(&surroundings(&proxy), side).filter_map(|cell| self.cells.get(&cell));
            let passing = others
                .map(|others| (proxy.travel - others.min).max(others.max - proxy.travel).length());
            let passing = if proxy.in_crowd { passing.fold(0.0, f64::max) } else { f64::INFINITY };
            proxy.radius + proxy.slack + passing
        }));
    }

    /// The part of a body's swept sphere in which it could meet another.
    #[inline(always)]
    pub fn narrow(&self, index: usize, swept: Sphere) -> Sphere {
        self.radii
            .get(index)
            .map_or(swept, |radius| Sphere { radius: swept.radius.min(*radius), ..swept })
    }
}

/// Its path, with room for whatever would stop a body like it that is in its way.
fn surroundings(proxy: &Proxy) -> Sphere {
    let swept = proxy.swept();
    Sphere { radius: swept.radius + 2.0 * proxy.radius, ..swept }
}

/// The cells that a sphere touches. It is no wider than one.
fn cells(sphere: &Sphere, side: f64) -> impl Iterator<Item = I64Vec3> + use<> {
    let [low, high] = [-sphere.radius, sphere.radius]
        .map(|by| ((sphere.centre + by) / side).floor().as_i64vec3());
    let ends = move |axis: usize| {
        [low[axis], high[axis]].into_iter().take(1 + usize::from(low[axis] != high[axis]))
    };
    ends(0)
        .flat_map(move |x| ends(1).flat_map(move |y| ends(2).map(move |z| I64Vec3::new(x, y, z))))
}
