//! A whole step of the simplest world: one ball that grips a flat board, which a servo tilts.
//!
//! It calls the same functions as any other step, in the same order, and so gives the same bits. But it has
//! no loop, call or early return left once they are inlined, so the compiler can run it for several worlds in SIMD lanes.

use super::detect::watch_contact;
use super::evolve::roll_and_constrain;
use super::outlook::Outlook;
use super::{Ball, Support};
use crate::geometry::rotation::Angles;
use crate::geometry::{Feature, Norm, Plate, Pose, Shape};
use crate::physics::model::{Coefficients, Gimbal, Servo, ServoLimits, WorldModel};
use crate::physics::state::{BodyState, Contact, Load, Regimes};
use crate::physics::tolerances::{STILL_SPEED, TOUCH};
use bytemuck::{Pod, Zeroable};
use glam::{DQuat, DVec2, DVec3, Vec3Swizzles};

const TOP: Feature = Feature::Face { normal: DVec3::Y, offset: 0.0 };
static PLANE: Shape =
    Shape::Plate(Plate { half_size: DVec2::INFINITY, walls: Vec::new(), holes: None });

/// What a step does not change.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct SimpleModel {
    step: f64,
    radius: f64,
    mass: f64,
    inertia: f64,
    inverse_inertia: f64,
    gravity: DVec3,
    static_friction: f64,
    limits: ServoLimits,
    offset: DVec3,
    half_size: DVec2,
    /// 1 if the board has a rim, and otherwise 0.
    has_rim: f64,
    /// The ball must stay above this height.
    lowest: f64,
}

#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct SimpleState {
    pub position: DVec3,
    pub rotation: DQuat,
    pub velocity: DVec3,
    pub spin: DVec3,
    pub safe_substep: f64,
    /// As [`Servo::state`] gives it: now, and as the last step began.
    pub servo: [DVec2; 3],
    pub earlier_servo: [DVec2; 3],
}

impl SimpleModel {
    /// `None` unless the world is that simple.
    pub fn of(world: &WorldModel, contact: &Contact, gimbal: &Gimbal, lowest: f64) -> Option<Self> {
        let Shape::Plate(plate @ Plate { holes: None, .. }) = &world[contact.other].shape else {
            return None;
        };
        let ball = Ball::new(world, contact.ball, Load::default());
        let Ball { radius, mass, inertia, inverse_inertia, gravity, .. } = ball;
        let is_simple = (contact.feature, contact.regimes) == (TOP, Regimes::ROLLING)
            && !(contact.textbook || ball.audited || ball.is_damped())
            && ball.is_ball()
            && plate.has_no_inner_walls()
            && gimbal.servo.axes.is_none();
        is_simple.then_some(Self {
            step: world.step(),
            radius,
            mass,
            inertia,
            inverse_inertia,
            gravity,
            static_friction: contact.coefficients.static_friction,
            limits: gimbal.servo.limits,
            offset: gimbal.offset,
            half_size: plate.half_size,
            has_rim: if plate.walls.is_empty() { 0.0 } else { 1.0 },
            lowest,
        })
    }

    #[inline(always)]
    pub fn servo(&self, state: &SimpleState) -> Servo {
        let mut servo = Servo::new(DVec2::ZERO, self.limits);
        servo.set_state(state.servo);
        servo
    }

    /// The state a step later, and whether that is right. It is not if anything else may have happened.
    #[inline(always)]
    pub fn advance(&self, before: &SimpleState) -> (SimpleState, bool) {
        let (h, ball, contact) = (self.step, self.ball(), self.contact());
        let mut gimbal = Gimbal { offset: self.offset, ..Gimbal::new(self.servo(before)) };
        gimbal.servo.plan(h);
        let start = gimbal.tilted(gimbal.tilt(0.0, 0.0), [0.0; 2], ball.angles);
        let middle = gimbal.tilted(gimbal.tilt(0.0, 0.5 * h), [0.0; 2], ball.angles);
        let end = gimbal.tilted(gimbal.tilt(0.0, h), [0.0; 2], ball.angles);
        gimbal.servo.finish(h);

        let on = |motion| Support { shape: &PLANE, motion };
        let SimpleState { position, rotation, velocity, spin, .. } = *before;
        let pose = Pose::new(position, rotation);
        let mut state = BodyState { pose, velocity, spin, ..BodyState::default() };
        roll_and_constrain(&ball, &mut state, &contact, [on(&start), on(&middle), on(&end)], h);

        let mut outlook = Outlook::CLEAR;
        let (touch, _) = watch_contact(&mut outlook, &ball, &state, &contact, on(&end));
        let BodyState { pose: Pose { position, rotation }, velocity, spin, .. } = state;
        let over = end.pose.inverse_transform_point(position);
        let reach = 1.001 * self.has_rim * ball.moving(&state).closing_on(&end, h).reach;
        let room = self.half_size - reach - DVec2::new(over.x.abs(), over.z.abs());
        let is_right = (before.safe_substep >= h)
            & outlook.holds()
            & (room.min_element() > 0.0)
            & ((over.y - ball.radius).abs() < 0.5 * TOUCH * ball.radius)
            & (position.y >= self.lowest)
            & (ball.radius * ball.radius * touch.relative_spin.norm_squared()
                > 2.0 * STILL_SPEED * STILL_SPEED)
            & (rotation.w + (velocity + spin).xz().element_sum()).is_finite();
        let after = SimpleState {
            position,
            rotation,
            velocity,
            spin,
            safe_substep: outlook.safe_substep,
            servo: gimbal.servo.state(),
            earlier_servo: before.servo,
        };
        (after, is_right)
    }

    #[inline(always)]
    fn ball(&self) -> Ball {
        let Self { radius, mass, inertia, inverse_inertia, gravity, .. } = *self;
        let angles = Angles::Small;
        Ball { radius, mass, inertia, inverse_inertia, gravity, angles, ..Ball::default() }
    }

    #[inline(always)]
    fn contact(&self) -> Contact {
        let coefficients =
            Coefficients { static_friction: self.static_friction, ..Coefficients::default() };
        Contact {
            regimes: Regimes::ROLLING,
            ..Contact::new([0; 2], 0, TOP, DVec3::Y, coefficients)
        }
    }
}
