//! The motion at the point where a ball meets a surface.

use super::Ball;
use super::steps::velocity_from_spin;
use crate::geometry::{Feature, Motion, Probe, Shape, Tip};
use crate::physics::state::{BodyState, Contact};
use glam::DVec3;

/// What a ball touches, at one instant.
#[derive(Clone, Copy, Debug)]
pub(super) struct Support<'a> {
    pub shape: &'a Shape,
    pub motion: &'a Motion,
}

impl Support<'_> {
    #[inline(always)]
    pub fn probe(&self, feature: &Feature, centre: DVec3) -> Probe {
        self.shape.sight(feature, &self.motion.pose, centre).0
    }
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Touch {
    pub gap: f64,
    /// From the centre of mass to the point.
    pub arm: DVec3,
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
    /// Ω × c.
    pub surface_velocity: DVec3,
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
    /// `feature` is in the support's own frame.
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
        state: &BodyState,
        feature: &Feature,
        Support { shape, motion: surface }: Support,
        grips: bool,
    ) -> Self {
        let (probe, curvature) = shape.sight(feature, &surface.pose, state.pose.position);
        let (normal, radius) = (probe.normal, ball.radius);
        let contact = state.pose.position - radius * normal;
        let surface_velocity = surface.velocity_at(contact);
        let rolling = velocity_from_spin(state.spin, radius * normal, surface_velocity);
        let velocity = if grips { rolling } else { state.velocity };

        let mut normal_rate = surface.spin.cross(normal);
        if let Some(curvature) = curvature {
            normal_rate += curvature * (velocity - surface.velocity_at(state.pose.position));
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
            gap: probe.distance - radius,
            arm: -radius * normal,
            surface_velocity,
            normal_rate,
            forced,
            slip: velocity - rolling,
            velocity,
            relative_spin: state.spin - surface.spin,
            surface_spin_rate: surface.spin_rate,
        }
    }

    /// The same for a solid whose centre of mass is at `centre`, and which touches with a `tip` at ρ from there.
    /// A rim of radius R about the axis e must be on a face. The arm a then moves round that rim:
    ///
    /// ```text
    /// a = ρ - R d       where d is n on a sphere, and on a rim the unit vector along n - (n · e) e
    /// s = v + ω × a - Ω × c
    /// b = A × c + Ω × (v + ȧ) - ω × ȧ
    /// ```
    pub fn of_tip(
        tip: &Tip,
        (state, centre): (&BodyState, DVec3),
        feature: &Feature,
        Support { shape, motion: surface }: Support,
    ) -> Self {
        let (Probe { distance, normal }, curvature) =
            shape.sight(feature, &surface.pose, tip.centre);
        let (BodyState { velocity, spin, .. }, offset) = (*state, tip.centre - centre);
        let drift = velocity + spin.cross(offset) - surface.velocity_at(tip.centre);
        let normal_rate =
            surface.spin.cross(normal) + curvature.map_or(DVec3::ZERO, |own| own * drift);
        let (up, up_rate) = tip.axis.map_or((normal, normal_rate), |axis| {
            let (axis_rate, lean) = (spin.cross(axis), normal.dot(axis));
            let (up, length) = (normal - lean * axis).normalize_and_length();
            let rate = normal_rate
                - (normal_rate.dot(axis) + normal.dot(axis_rate)) * axis
                - lean * axis_rate;
            (up, rate.reject_from_normalized(up) / length)
        });
        let (arm, arm_rate) = (offset - tip.radius * up, spin.cross(offset) - tip.radius * up_rate);
        let surface_velocity = surface.velocity_at(centre + arm);
        Self {
            gap: distance - tip.radius * up.dot(normal),
            arm,
            normal,
            normal_rate,
            forced: surface.acceleration
                + surface.spin_rate.cross(centre + arm - surface.pose.position)
                + surface.spin.cross(velocity + arm_rate - surface.velocity)
                - spin.cross(arm_rate),
            slip: velocity + spin.cross(arm) - surface_velocity,
            velocity,
            surface_velocity,
            relative_spin: spin - surface.spin,
            surface_spin_rate: surface.spin_rate,
            free_acceleration: DVec3::ZERO,
            free_spin_rate: DVec3::ZERO,
        }
    }

    /// The textbook's view: the surface is wherever it is now, and still.
    /// The constraint alone lifts the ball along with it.
    ///
    /// ```text
    /// ẋ = ω × r n - n (ṅ · x)
    /// ```
    #[inline(always)]
    fn textbook(ball: &Ball, state: &BodyState, feature: &Feature, surface: Support) -> Self {
        let Probe { distance, normal } = surface.probe(feature, state.pose.position);
        let lift = surface.motion.velocity_at(state.pose.position).project_onto_normalized(normal);
        let velocity = velocity_from_spin(state.spin, ball.radius * normal, lift);
        let (free_acceleration, free_spin_rate) = ball.unopposed(velocity, state.spin);
        Self {
            free_acceleration,
            free_spin_rate,
            normal,
            gap: distance - ball.radius,
            arm: -ball.radius * normal,
            surface_velocity: lift,
            normal_rate: DVec3::ZERO,
            forced: DVec3::ZERO,
            slip: DVec3::ZERO,
            velocity,
            relative_spin: state.spin,
            surface_spin_rate: DVec3::ZERO,
        }
    }

    #[inline(always)]
    pub fn on(contact: &Contact, ball: &Ball, state: &BodyState, surface: Support) -> Self {
        if contact.textbook {
            Self::textbook(ball, state, &contact.feature, surface)
        } else {
            Self::new(ball, state, &contact.feature, surface, contact.regimes.grips())
        }
    }

    /// The acceleration along n that would keep the gap as it is: n · b - ṅ · s.
    pub fn acceleration_to_follow(&self) -> f64 {
        self.normal.dot(self.forced) - self.normal_rate.dot(self.slip)
    }

    /// The load over the mass: n · b - ṅ · s + g n · up.
    pub fn pressure(&self) -> f64 {
        self.acceleration_to_follow() - self.free_acceleration.dot(self.normal)
    }

    /// The part of `vector` that lies along the surface.
    pub fn tangential(&self, vector: DVec3) -> DVec3 {
        vector.reject_from_normalized(self.normal)
    }
}
