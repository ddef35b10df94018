//! What the solver can look up about a contact.

use super::integrator::SolverBody;
use crate::physics::collide::{ContactPoint, Context, Other, Proxy};
use crate::physics::tolerances::GRIP_SPEED;
use glam::{DMat3, DVec3};

/// The motion of an obstacle where a contact is, as the slice begins.
#[derive(Clone, Copy, Default)]
pub(super) struct Point {
    pub velocity: DVec3,
    pub acceleration: DVec3,
    pub spin: DVec3,
}

impl Context<'_> {
    pub(super) fn substep(&self) -> f64 {
        self.slice.duration / f64::from(self.slice.substeps)
    }

    /// A substep of a step that is not cut.
    pub(super) fn whole_substep(&self) -> f64 {
        self.slice.step / f64::from(self.island.substeps)
    }

    pub(super) fn first(&self, contact: &ContactPoint) -> &Proxy {
        &self.island.proxies[contact.body as usize]
    }

    pub(super) fn second(&self, contact: &ContactPoint) -> Option<&Proxy> {
        match contact.other {
            Other::Body(rank) => Some(&self.island.proxies[rank as usize]),
            Other::Obstacle(_) => None,
        }
    }

    pub(super) fn other_slot(&self, contact: &ContactPoint) -> usize {
        match contact.other {
            Other::Body(rank) => self.island.proxies[rank as usize].slot,
            Other::Obstacle(slot) => slot as usize,
        }
    }

    /// From the second body's centre of mass to its surface.
    pub(super) fn other_arm(&self, contact: &ContactPoint, other: &Proxy) -> DVec3 {
        match other.is_sphere {
            true => other.radius * contact.normal,
            false => {
                self.first(contact).centre + contact.arm
                    - contact.gap * contact.normal
                    - other.centre
            }
        }
    }

    /// What gravity and an applied force would do to a body alone.
    pub(super) fn pull(&self, proxy: &Proxy) -> DVec3 {
        let force = self.island.loads.on(proxy.slot).force;
        self.model[proxy.slot].acceleration(self.model.gravity, force)
    }

    pub(super) fn inverse_inertia(&self, rank: usize) -> DMat3 {
        match &self.island.proxies[rank] {
            ball if ball.is_ball() => DMat3::IDENTITY * ball.inverse_inertia,
            solid => {
                self.model[solid.slot].inertia_in_world(self.bodies[rank].pose.rotation).inverse()
            }
        }
    }

    /// Nothing, if the second body is no obstacle.
    #[inline(always)]
    pub(super) fn obstacle_point(&self, contact: &ContactPoint) -> Point {
        let Other::Obstacle(slot) = contact.other else { return Point::default() };
        if !self.island.kinematics[slot as usize].is_moving {
            return Point::default();
        }
        let (motion, centre) = (self.obstacle_motion(slot as usize), self.first(contact).centre);
        Point {
            velocity: motion.velocity_at(centre + contact.arm),
            // The arm stays as it is through the slice, so it gets no centripetal part.
            acceleration: motion.acceleration_at(centre) + motion.spin_rate.cross(contact.arm),
            spin: motion.spin + 0.5 * self.slice.duration * motion.spin_rate,
        }
    }

    /// The velocity of the first body's point over the second's, `time` into the slice. `state` is by rank.
    #[inline(always)]
    pub(super) fn relative(
        &self,
        contact: &ContactPoint,
        state: impl Fn(usize) -> SolverBody,
        time: f64,
    ) -> DVec3 {
        let own = state(contact.body as usize);
        let velocity = match contact.other {
            Other::Body(rank) => {
                let other = state(rank as usize);
                other.velocity
                    + other.spin.cross(self.other_arm(contact, &self.island.proxies[rank as usize]))
            }
            Other::Obstacle(_) => {
                let point = self.obstacle_point(contact);
                point.velocity + time * point.acceleration
            }
        };
        own.velocity + own.spin.cross(contact.arm) - velocity
    }

    /// How fast the first body's centre comes at the second, as the slice begins.
    #[inline(always)]
    pub(super) fn approach(&self, contact: &ContactPoint) -> f64 {
        let other = self
            .second(contact)
            .map_or_else(|| self.obstacle_point(contact).velocity, |other| other.velocity);
        (other - self.first(contact).velocity).dot(contact.normal)
    }

    /// Whether the last slice ended with no slip here.
    #[inline(never)]
    pub(super) fn grips(&self, contact: &ContactPoint) -> bool {
        let slip = self.relative(contact, |rank| SolverBody::of(self, rank), -0.5 * self.substep());
        slip.reject_from_normalized(contact.normal).length() <= GRIP_SPEED * contact.size
    }

    /// The radius that the resistances scale with: 1/r = 1/r₁ + 1/r₂ over the bodies that can roll, or 0 with none.
    pub(super) fn rolling_radius(&self, contact: &ContactPoint) -> f64 {
        let radii =
            [Some(self.first(contact)), self.second(contact)].into_iter().flatten().map(|proxy| {
                if proxy.is_sphere { proxy.radius } else { self.model[proxy.slot].rolling_radius }
            });
        let curvature: f64 = radii.filter(|&radius| radius > 0.0).map(f64::recip).sum();
        if curvature > 0.0 { curvature.recip() } else { 0.0 }
    }
}
