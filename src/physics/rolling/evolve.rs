//! Moves a ball through a substep in which its mode does not change.

use super::friction::Forces;
use super::{Ball, Ledger, State, Surroundings, Touch, steps};
use crate::geometry::{Motion, rotation};
use crate::physics::state::Contact;
use crate::physics::state::Regime;
use glam::DVec3;

/// ẋ, v̇ and ω̇.
#[derive(Clone, Copy)]
pub(crate) struct Rates {
    pub velocity: DVec3,
    pub acceleration: DVec3,
    pub spin_rate: DVec3,
    power: Ledger,
}

impl Rates {
    pub fn of(ball: &Ball, state: &State, around: &Surroundings, time: f64) -> Self {
        match &state.support {
            Some(support) => {
                Self::supported(ball, state, support, &around.motion(support.other, time))
            }
            None => Self::flying(ball, state),
        }
    }

    fn flying(ball: &Ball, state: &State) -> Self {
        let (acceleration, spin_rate) = ball.unopposed(state.velocity, state.spin);
        Self { velocity: state.velocity, acceleration, spin_rate, power: Ledger::default() }
            .audited(ball, state, None)
    }

    #[inline(always)]
    pub fn supported(ball: &Ball, state: &State, support: &Contact, surface: &Motion) -> Self {
        let touch = Touch::on(support, ball, state, surface);
        let rates = if support.regimes.grips() {
            Self::rolling(ball, &touch, support)
        } else {
            Self::slipping(*ball, touch, *support)
        };
        rates.audited(ball, state, Some(&touch))
    }

    #[inline(always)]
    fn audited(self, ball: &Ball, state: &State, touch: Option<&Touch>) -> Self {
        if ball.audited {
            Self { power: Ledger::power(ball, state, touch, &self), ..self }
        } else {
            self
        }
    }

    /// Steps 1 to 3. Step 4 gave `touch` its velocity.
    #[inline(always)]
    fn rolling(ball: &Ball, touch: &Touch, support: &Contact) -> Self {
        let inertia = steps::inertia_about_contact(ball, touch.normal);
        let mut torque =
            steps::torque_about_contact(ball, touch.normal, touch.free_acceleration, touch.forced)
                + ball.inertia * touch.free_spin_rate;
        if support.regimes.resists() {
            torque += Forces::new(ball, touch, support).resistance(ball, touch.normal);
        }
        let spin_rate = steps::spin_acceleration(inertia, torque);
        let acceleration = spin_rate.cross(ball.radius * touch.normal) + touch.forced;
        Self { velocity: touch.velocity, acceleration, spin_rate, power: Ledger::default() }
    }

    /// Newton's and Euler's equations about the centre, with friction at its limit.
    #[inline(never)]
    fn slipping(ball: Ball, touch: Touch, support: Contact) -> Self {
        let forces = Forces::new(&ball, &touch, &support);
        let friction = forces.slide.force();
        let torque =
            friction.cross(ball.radius * touch.normal) + forces.resistance(&ball, touch.normal);
        Self {
            velocity: touch.velocity,
            acceleration: touch.free_acceleration
                + (forces.load * touch.normal + friction) / ball.mass,
            spin_rate: touch.free_spin_rate + torque / ball.inertia,
            power: Ledger::default(),
        }
    }
}

/// Takes `state` from the time `start` to `end`.
#[inline(always)]
pub(crate) fn evolve(ball: &Ball, state: &mut State, around: &Surroundings, start: f64, end: f64) {
    let Some(support) = &state.support else { return in_flight(ball, state, end - start) };
    if let Some([first, middle, last]) =
        around.kinematics.planned_motions(support.other, [start, end])
    {
        return on_support(ball, state, first, middle, last, end - start);
    }
    let first = around.motion(support.other, start);
    let middle = around.motion(support.other, 0.5 * (start + end));
    let last = around.motion(support.other, end);
    on_support(ball, state, &first, &middle, &last, end - start)
}

#[inline(never)]
fn in_flight(ball: &Ball, state: &mut State, h: f64) {
    runge_kutta(state, h, |stage, _| Rates::flying(ball, stage))
}

#[inline(never)]
fn on_support(
    ball: &Ball,
    state: &mut State,
    first: &Motion,
    middle: &Motion,
    last: &Motion,
    h: f64,
) {
    let Some(support) = state.support else { return };
    support.specialised(
        ball,
        #[inline(always)]
        |support, ball| {
            runge_kutta(
                state,
                h,
                #[inline(always)]
                |stage, instant| {
                    Rates::supported(ball, stage, support, [first, middle, last][instant])
                },
            );
            constrain(ball, state, support, last);
        },
    )
}

/// One step of RK4. `rates` is told the instant: 0 at the start, 1 in the middle, 2 at the end.
#[inline(always)]
fn runge_kutta(state: &mut State, h: f64, rates: impl Fn(&State, usize) -> Rates) {
    let ahead = |rates: &Rates, by: f64| State {
        centre: state.centre + by * rates.velocity,
        velocity: state.velocity + by * rates.acceleration,
        spin: state.spin + by * rates.spin_rate,
        ledger: state.ledger.plus(rates.power, by),
        rotation: state.rotation,
        support: None,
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
    let State { centre, velocity, spin, ledger, .. } = ahead(&sums, h / 6.0);

    // A marble turns radians in a step, too far for RK4 on the quaternion.
    // So turn by exp(h ω̄ + h²/12 ω₁ × ω₀), where ω̄ is RK4's mean of the spin.
    let mean_spin = state.spin + h / 6.0 * (k1.spin_rate + k2.spin_rate + k3.spin_rate);
    let turn = h * mean_spin + h * h / 12.0 * spin.cross(state.spin);
    state.rotation = rotation::turn(state.rotation, turn);
    (state.centre, state.velocity, state.spin, state.ledger) = (centre, velocity, spin, ledger);
}

/// Step 5, and the same for the velocities: removes the rounding from all that the contact holds.
#[inline(always)]
pub(crate) fn constrain(ball: &Ball, state: &mut State, support: &Contact, surface: &Motion) {
    let probe = support.feature.placed(&surface.pose).probe(state.centre);
    state.centre = steps::constrain_to_surface(state.centre, &probe, ball.radius);

    if support.regimes.resists() {
        let relative = Touch::on(support, ball, state, surface).relative_spin;
        let twist = relative.project_onto_normalized(probe.normal);
        if support.regimes.twist == Regime::Held {
            state.spin -= twist;
        }
        if support.regimes.roll == Regime::Held {
            state.spin -= relative - twist;
        }
    }
    let touch = Touch::on(support, ball, state, surface);
    state.velocity = touch.velocity - touch.slip.project_onto_normalized(touch.normal);
}
