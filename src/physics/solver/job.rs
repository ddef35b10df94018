//! What the solver is asked to do, and what it can look up about a contact.

use super::contact::{Contact, Other};
use super::state::State;
use crate::physics::mover::{Mover, Neighbourhood};
use crate::physics::tolerances::GRIP_SPEED;
use crate::physics::{Bodies, Material};
use glam::{DMat3, DVec3};

pub(crate) struct Job<'a> {
    pub bodies: &'a Bodies,
    pub movers: &'a [Mover],
    pub neighbourhoods: &'a [Neighbourhood],
    /// Movers in each neighbourhood.
    pub run: usize,
    pub material: &'a Material,
    pub gravity: DVec3,
    /// The world's time.
    pub start: f64,
    pub duration: f64,
    pub substeps: u32,
}

/// The motion of an obstacle where a contact is, as the step begins.
#[derive(Clone, Copy, Default)]
pub(super) struct Point {
    pub velocity: DVec3,
    pub acceleration: DVec3,
    pub spin: DVec3,
}

impl Job<'_> {
    pub(super) fn substep(&self) -> f64 {
        self.duration / f64::from(self.substeps)
    }

    pub(super) fn first(&self, contact: &Contact) -> &Mover {
        &self.movers[contact.mover as usize]
    }

    pub(super) fn second(&self, contact: &Contact) -> Option<&Mover> {
        match contact.other {
            Other::Mover(rank) => Some(&self.movers[rank as usize]),
            Other::Obstacle(_) => None,
        }
    }

    pub(super) fn other_slot(&self, contact: &Contact) -> usize {
        match contact.other {
            Other::Mover(rank) => self.movers[rank as usize].slot,
            Other::Obstacle(slot) => slot as usize,
        }
    }

    /// From the second body's centre of mass to its surface.
    pub(super) fn other_arm(&self, contact: &Contact, other: &Mover) -> DVec3 {
        match other.is_sphere {
            true => other.radius * contact.normal,
            false => {
                self.first(contact).centre + contact.arm
                    - contact.gap * contact.normal
                    - other.centre
            }
        }
    }

    pub(super) fn inverse_inertia(&self, mover: &Mover) -> DMat3 {
        match mover.is_ball() {
            true => DMat3::IDENTITY * mover.inverse_inertia,
            false => self.bodies[mover.slot].inertia_in_world().inverse(),
        }
    }

    /// Nothing, if the second body is no obstacle.
    #[inline(always)]
    pub(super) fn obstacle_point(&self, contact: &Contact) -> Point {
        let Other::Obstacle(slot) = contact.other else { return Point::default() };
        let Some(rig) = self.bodies[slot as usize].rig.as_ref().filter(|rig| rig.moving) else {
            return Point::default();
        };
        let ([start, middle, _], centre) = (&rig.motions, self.first(contact).centre);
        Point {
            velocity: start.velocity_at(centre + contact.arm),
            // The arm stays as it is through the step, so it gets no centripetal part.
            acceleration: start.acceleration_at(centre) + middle.spin_rate.cross(contact.arm),
            spin: middle.spin,
        }
    }

    /// The velocity of the first body's point over the second's, `time` into the step. `state` is by rank.
    #[inline(always)]
    pub(super) fn relative(
        &self,
        contact: &Contact,
        state: impl Fn(usize) -> State,
        time: f64,
    ) -> DVec3 {
        let own = state(contact.mover as usize);
        let velocity = match contact.other {
            Other::Mover(rank) => {
                let other = state(rank as usize);
                other.velocity
                    + other.spin.cross(self.other_arm(contact, &self.movers[rank as usize]))
            }
            Other::Obstacle(_) => {
                let point = self.obstacle_point(contact);
                point.velocity + time * point.acceleration
            }
        };
        own.velocity + own.spin.cross(contact.arm) - velocity
    }

    /// How fast the first body's centre comes at the second, as the step begins.
    #[inline(always)]
    pub(super) fn approach(&self, contact: &Contact) -> f64 {
        let other = self
            .second(contact)
            .map_or_else(|| self.obstacle_point(contact).velocity, |other| other.velocity);
        (other - self.first(contact).velocity).dot(contact.normal)
    }

    /// Whether the last step ended with no slip here.
    #[inline(never)]
    pub(super) fn grips(&self, contact: &Contact) -> bool {
        let slip =
            self.relative(contact, |rank| State::of(&self.movers[rank]), -0.5 * self.substep());
        slip.reject_from_normalized(contact.normal).length() <= GRIP_SPEED * contact.size
    }

    /// The radius that the resistances scale with: 1/r = 1/r₁ + 1/r₂ over the spheres, or 0 with none.
    pub(super) fn rolling_radius(&self, contact: &Contact) -> f64 {
        let spheres = [Some(self.first(contact)), self.second(contact)]
            .into_iter()
            .flatten()
            .filter(|mover| mover.is_sphere);
        let curvature: f64 = spheres.map(|sphere| sphere.radius.recip()).sum();
        if curvature > 0.0 { curvature.recip() } else { 0.0 }
    }
}
