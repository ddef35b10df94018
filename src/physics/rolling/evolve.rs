//! Moves one ball, in flight or on one contact, through a substep in which its mode does not change.

use super::friction::Forces;
use super::{Ball, Support, Touch, steps};
use crate::geometry::{Pose, rotation};
use crate::physics::collide::Surroundings;
use crate::physics::state::{BodyState, Contact, Ledger, Regime};
use glam::DVec3;

/// ẋ, v̇ and ω̇.
#[derive(Clone, Copy)]
pub(super) struct Rates {
    velocity: DVec3,
    acceleration: DVec3,
    spin_rate: DVec3,
    power: Ledger,
}

impl Rates {
    #[inline(always)]
    pub fn new(
        ball: &Ball,
        state: &BodyState,
        touch: Option<&Touch>,
        [velocity, acceleration, spin_rate]: [DVec3; 3],
    ) -> Self {
        let mut rates = Self { velocity, acceleration, spin_rate, power: Ledger::default() };
        if ball.audited {
            rates.power = rates.power(ball, state.spin, touch);
        }
        rates
    }

    #[inline(always)]
    fn power(&self, ball: &Ball, spin: DVec3, touch: Option<&Touch>) -> Ledger {
        let mut power = Ledger {
            work: ball.load.force.dot(self.velocity) + ball.load.torque.dot(spin),
            loss: ball.damping_at(self.velocity) * ball.mass * self.velocity.length_squared()
                + ball.spin_damping * ball.inertia * spin.length_squared(),
        };
        if let Some(touch) = touch {
            let force = ball.mass * (self.acceleration - touch.free_acceleration);
            let resistance = ball.inertia * (self.spin_rate - touch.free_spin_rate)
                - force.cross(ball.radius * touch.normal);
            power.work +=
                force.dot(touch.surface_velocity) + resistance.dot(spin - touch.relative_spin);
            power.loss -= force.dot(touch.slip) + resistance.dot(touch.relative_spin);
        }
        power
    }
}

#[inline(never)]
pub(super) fn fly(ball: &Ball, state: &mut BodyState, h: f64) {
    runge_kutta(ball, state, h, |stage, _| {
        let (acceleration, spin_rate) = ball.unopposed(stage.velocity, stage.spin);
        Rates::new(ball, stage, None, [stage.velocity, acceleration, spin_rate])
    });
}

/// Takes a ball on one contact from the time `start` to `end`. Returns the lurch, as [`runge_kutta`] does.
#[inline(always)]
pub(super) fn follow(
    ball: &Ball,
    state: &mut BodyState,
    contact: &Contact,
    Surroundings { model, kinematics, .. }: &Surroundings,
    [start, end]: [f64; 2],
) -> DVec3 {
    let advance = if contact.regimes.grips() { roll } else { slip };
    let shape = &model[contact.other].shape;
    let support = |motion| Support { shape, motion };
    if let Some(planned) = kinematics.planned_motions(contact.other, [start, end]) {
        return advance(ball, state, contact, planned.each_ref().map(support), end - start);
    }
    let [first, middle, last] =
        [start, 0.5 * (start + end), end].map(|time| kinematics.motion(contact.other, time));
    advance(ball, state, contact, [&*first, &middle, &last].map(support), end - start)
}

#[inline(never)]
fn roll(
    ball: &Ball,
    state: &mut BodyState,
    contact: &Contact,
    surface: [Support; 3],
    h: f64,
) -> DVec3 {
    ball.specialised(
        contact,
        #[inline(always)]
        |ball, contact| roll_and_constrain(ball, state, contact, surface, h),
    )
}

#[inline(always)]
pub(super) fn roll_and_constrain(
    ball: &Ball,
    state: &mut BodyState,
    contact: &Contact,
    surface: [Support; 3],
    h: f64,
) -> DVec3 {
    let lurch = steps::roll(ball, state, contact, surface, h);
    constrain_velocities(ball, state, contact, surface[2]);
    lurch
}

/// Newton's and Euler's equations about the centre, with friction at its limit.
#[inline(never)]
fn slip(
    ball: &Ball,
    state: &mut BodyState,
    contact: &Contact,
    surface: [Support; 3],
    h: f64,
) -> DVec3 {
    let lurch = runge_kutta(ball, state, h, |stage, instant| {
        let touch = Touch::new(ball, stage, &contact.feature, surface[instant], false);
        let forces = Forces::new(ball, &touch, contact);
        let friction = forces.slide.force();
        let torque =
            friction.cross(ball.radius * touch.normal) + forces.resistance(ball, touch.normal);
        let acceleration =
            touch.free_acceleration + (forces.load * touch.normal + friction) / ball.mass;
        let spin_rate = touch.free_spin_rate + torque / ball.inertia;
        Rates::new(ball, stage, Some(&touch), [touch.velocity, acceleration, spin_rate])
    });
    constrain(ball, state, contact, surface[2]);
    lurch
}

/// One step of RK4. `rates` is told the instant: 0 at the start, 1 in the middle, 2 at the end.
/// Returns the lurch: how far the acceleration was from changing steadily, as a velocity.
#[inline(always)]
pub(super) fn runge_kutta(
    ball: &Ball,
    state: &mut BodyState,
    h: f64,
    rates: impl Fn(&BodyState, usize) -> Rates,
) -> DVec3 {
    let ahead = |rates: &Rates, by: f64| BodyState {
        pose: Pose::at(state.pose.position + by * rates.velocity),
        velocity: state.velocity + by * rates.acceleration,
        spin: state.spin + by * rates.spin_rate,
        ledger: state.ledger.plus(rates.power, by),
        ..BodyState::default()
    };
    let k1 = rates(state, 0);
    let k2 = rates(&ahead(&k1, 0.5 * h), 1);
    let k3 = rates(&ahead(&k2, 0.5 * h), 1);
    let k4 = rates(&ahead(&k3, h), 2);
    let sum = |part: fn(&Rates) -> DVec3| part(&k1) + 2.0 * (part(&k2) + part(&k3)) + part(&k4);
    let sums = Rates {
        velocity: sum(|k| k.velocity),
        acceleration: sum(|k| k.acceleration),
        spin_rate: sum(|k| k.spin_rate),
        power: k1.power.plus(k2.power, 2.0).plus(k3.power, 2.0).plus(k4.power, 1.0),
    };
    let BodyState { pose, velocity, spin, ledger, .. } = ahead(&sums, h / 6.0);

    // A marble turns radians in a step, too far for RK4 on the quaternion.
    // So turn by exp(h ω̄ + h²/12 ω₁ × ω₀), where ω̄ is RK4's mean of the spin.
    let mean_spin = state.spin + h / 6.0 * (k1.spin_rate + k2.spin_rate + k3.spin_rate);
    let turn = h * mean_spin + h * h / 12.0 * spin.cross(state.spin);
    state.pose =
        Pose::new(pose.position, rotation::turn_within(state.pose.rotation, turn, ball.angles));
    (state.velocity, state.spin, state.ledger) = (velocity, spin, ledger);
    h * (k1.acceleration - k2.acceleration - k3.acceleration + k4.acceleration)
}

/// Removes the rounding from all that a contact holds.
pub(super) fn constrain(ball: &Ball, state: &mut BodyState, contact: &Contact, surface: Support) {
    let probe = surface.probe(&contact.feature, state.pose.position);
    state.pose.position = steps::constrain_to_surface(state.pose.position, &probe, ball.radius);
    constrain_velocities(ball, state, contact, surface);
}

#[inline(always)]
fn constrain_velocities(ball: &Ball, state: &mut BodyState, contact: &Contact, surface: Support) {
    if contact.regimes.resists() {
        let Touch { relative_spin, normal, .. } = Touch::on(contact, ball, state, surface);
        let twist = relative_spin.project_onto_normalized(normal);
        if contact.regimes.twist == Regime::Held {
            state.spin -= twist;
        }
        if contact.regimes.roll == Regime::Held {
            state.spin -= relative_spin - twist;
        }
    }
    let touch = Touch::on(contact, ball, state, surface);
    state.velocity = touch.velocity - touch.slip.project_onto_normalized(touch.normal);
}
