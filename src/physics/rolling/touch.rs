//! The motion at the point where a ball meets a surface.

use super::steps::velocity_from_spin;
use super::{Ball, State};
use crate::geometry::{Feature, Motion};
use crate::physics::state::Contact;
use glam::DVec3;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Touch {
    /// n.
    pub normal: DVec3,
    /// ṅ.
    pub normal_rate: DVec3,
    /// b: the centre's acceleration if the ball gripped and its spin did not change.
    pub forced: DVec3,
    /// s: the velocity of the ball's surface over the other one, where they meet.
    pub slip: DVec3,
    /// ẋ.
    pub velocity: DVec3,
    /// ω - Ω.
    pub relative_spin: DVec3,
    /// A.
    pub surface_spin_rate: DVec3,
    /// Gravity, with any applied force and damping, as an acceleration.
    pub free_acceleration: DVec3,
    /// Any applied torque and damping, as a rate of spin.
    pub free_spin_rate: DVec3,
}

impl Touch {
    /// `feature` is in the frame of the body that moves as `surface`.
    /// A ball that `grips` takes its velocity from its spin.
    ///
    /// ```text
    /// s = v - ω × r n - Ω × c
    /// ṅ = Ω × n + H (v - Ω × x)
    /// b = A × c + Ω × (v - r ṅ) + r ω × ṅ
    /// ```
    #[inline(always)]
    pub fn new(
        ball: &Ball,
        state: &State,
        feature: &Feature,
        surface: &Motion,
        grips: bool,
    ) -> Self {
        let feature = feature.placed(&surface.pose);
        let probe = feature.probe(state.centre);
        let (normal, radius) = (probe.normal, ball.radius);
        let contact = state.centre - radius * normal;
        let rolling = velocity_from_spin(state.spin, radius * normal, surface.velocity_at(contact));
        let velocity = if grips { rolling } else { state.velocity };

        let mut normal_rate = surface.spin.cross(normal);
        if let Some(curvature) = feature.curvature(state.centre, &probe) {
            normal_rate += curvature * (velocity - surface.velocity_at(state.centre));
        }
        let forced = surface.acceleration
            + surface.spin_rate.cross(contact - surface.pose.position)
            + surface.spin.cross(velocity - surface.velocity - radius * normal_rate)
            + radius * state.spin.cross(normal_rate);
        let (free_acceleration, free_spin_rate) = ball.unopposed(velocity, state.spin);
        Self {
            free_acceleration,
            free_spin_rate,
            normal,
            normal_rate,
            forced,
            slip: velocity - rolling,
            velocity,
            relative_spin: state.spin - surface.spin,
            surface_spin_rate: surface.spin_rate,
        }
    }

    /// The textbook's view: the surface is wherever it is now, and still.
    /// The constraint alone lifts the ball along with it.
    ///
    /// ```text
    /// ẋ = ω × r n - n (ṅ · x)
    /// ```
    #[inline(always)]
    fn textbook(ball: &Ball, state: &State, feature: &Feature, surface: &Motion) -> Self {
        let normal = feature.placed(&surface.pose).probe(state.centre).normal;
        let lift = surface.velocity_at(state.centre).project_onto_normalized(normal);
        let velocity = velocity_from_spin(state.spin, ball.radius * normal, lift);
        let (free_acceleration, free_spin_rate) = ball.unopposed(velocity, state.spin);
        Self {
            free_acceleration,
            free_spin_rate,
            normal,
            normal_rate: DVec3::ZERO,
            forced: DVec3::ZERO,
            slip: DVec3::ZERO,
            velocity,
            relative_spin: state.spin,
            surface_spin_rate: DVec3::ZERO,
        }
    }

    #[inline(always)]
    pub fn on(support: &Contact, ball: &Ball, state: &State, surface: &Motion) -> Self {
        if support.textbook {
            Self::textbook(ball, state, &support.feature, surface)
        } else {
            Self::new(ball, state, &support.feature, surface, support.regimes.grips())
        }
    }

    /// The acceleration along n that would keep the gap as it is: n · b - ṅ · s.
    pub fn acceleration_to_follow(&self) -> f64 {
        self.normal.dot(self.forced) - self.normal_rate.dot(self.slip)
    }

    /// The part of `vector` that lies along the surface.
    pub fn tangential(&self, vector: DVec3) -> DVec3 {
        vector.reject_from_normalized(self.normal)
    }
}
