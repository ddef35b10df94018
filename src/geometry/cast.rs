//! Moves a ball along a line until it meets a shape. A ray is a ball of no radius.

use super::{Piece, Probe, Shape};
use glam::DVec3;

const MOST_ADVANCES: usize = 200;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Sweep {
    pub origin: DVec3,
    /// Unit.
    pub direction: DVec3,
    pub length: f64,
    pub radius: f64,
}

impl Sweep {
    pub fn at(&self, distance: f64) -> DVec3 {
        self.origin + distance * self.direction
    }

    /// How far it gets, and what it then sees. One that starts in overlap gets nowhere.
    pub fn against(&self, shape: &Shape) -> Option<(f64, Probe)> {
        let mut first: Option<(f64, Probe)> = None;
        shape.pieces_near(self.at(0.5 * self.length), 0.5 * self.length + self.radius, |piece| {
            let length = first.map_or(self.length, |(distance, _)| distance);
            first = Self { length, ..*self }.against_piece(&piece).or(first);
        });
        first
    }

    /// Newton's method on the gap. A convex piece lies behind its tangent plane, so it never overshoots.
    fn against_piece(&self, piece: &Piece) -> Option<(f64, Probe)> {
        let mut probe = piece.probe(self.origin);
        let close_enough = 1e-13 * (probe.distance.abs() + self.radius + self.origin.length());
        let mut distance = 0.0;
        for _ in 0..MOST_ADVANCES {
            let gap = probe.distance - self.radius;
            if gap <= close_enough {
                return Some((distance, probe));
            }
            let closing = -probe.normal.dot(self.direction);
            // It stops a hair short, because on the surface itself there is no telling its sides apart.
            distance += (gap - 0.5 * close_enough) / closing;
            if closing <= 0.0 || distance > self.length {
                break;
            }
            probe = piece.probe(self.at(distance));
        }
        None
    }
}
