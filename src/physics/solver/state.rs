//! The motion of the bodies through the substeps.

use super::Job;
use crate::geometry::rotation;
use crate::physics::mover::Fate;
use glam::{DMat3, DQuat, DVec3};

/// Each sweep gains about as many digits as a substep is short against a turn.
const MOST_MIDPOINT_SWEEPS: usize = 40;

/// What every contact reads and writes.
#[derive(Clone, Copy, Debug, Default)]
#[repr(C, align(32))]
pub(super) struct State {
    pub velocity: DVec3,
    /// Since the step began.
    pub moved: DVec3,
    pub spin: DVec3,
    /// The spin's integral since the step began.
    pub turned: DVec3,
}

/// A body that needs more than a plain ball does: it has an inertia tensor, a torque or damping.
#[derive(Clone, Copy, Debug)]
pub(super) struct Tumbler {
    /// Its place in its neighbourhood.
    pub index: usize,
    pub rotation: DQuat,
    inertia: DMat3,
    inverse_inertia: DMat3,
    torque: DVec3,
    /// The shares of the velocity and of the spin that a substep's damping leaves.
    kept: [f64; 2],
}

/// What moves the bodies of one neighbourhood, apart from their contacts.
#[derive(Debug, Default)]
pub(super) struct Drift {
    /// The velocity that each gains in a substep.
    pub gains: Vec<DVec3>,
    pub tumblers: Vec<Tumbler>,
}

impl Drift {
    pub fn begin(&mut self, job: &Job, first_rank: usize, states: &mut [State]) {
        let h = job.substep();
        self.gains.clear();
        self.tumblers.clear();
        // v̇ = a - c v has the solution v exp(-c h) + a (1 - exp(-c h))/c, whatever the step.
        let seconds =
            |damping: f64| if damping > 0.0 { -libm::expm1(-damping * h) / damping } else { h };
        for (index, (state, mover)) in states.iter_mut().zip(&job.movers[first_rank..]).enumerate()
        {
            *state = State { velocity: mover.velocity, spin: mover.spin, ..State::default() };
            if mover.is_plain {
                self.gains.push(job.gravity * h);
                continue;
            }
            let body = &job.bodies[mover.slot];
            let form = &*body.form;
            self.gains.push(body.acceleration(job.gravity) * seconds(form.damping));
            if mover.fate == Fate::Solver {
                self.tumblers.push(Tumbler {
                    index,
                    rotation: body.pose.rotation,
                    inertia: form.inertia,
                    inverse_inertia: form.inertia.inverse(),
                    torque: body.torque * (seconds(form.spin_damping) / h),
                    kept: [form.damping, form.spin_damping].map(|damping| libm::exp(-damping * h)),
                });
            }
        }
    }

    pub fn accelerate(&self, states: &mut [State], h: f64) {
        for Tumbler { index, rotation, inverse_inertia, torque, kept, .. } in &self.tumblers {
            let state = &mut states[*index];
            state.velocity *= kept[0];
            state.spin = kept[1] * state.spin
                + h * (rotation * (inverse_inertia * (rotation.conjugate() * torque)));
        }
        for (state, gain) in states.iter_mut().zip(&self.gains) {
            state.velocity += gain;
        }
    }

    pub fn displace(&mut self, states: &mut [State], h: f64) {
        for state in states.iter_mut() {
            state.moved += h * state.velocity;
            state.turned += h * state.spin;
        }
        for tumbler in &mut self.tumblers {
            tumbler.turn(&mut states[tumbler.index].spin, h);
        }
    }
}

impl Tumbler {
    /// Euler's equation in the body's axes, by the implicit midpoint rule, which keeps the energy
    /// and the size of the angular momentum:
    ///
    /// ```text
    /// I (ω₁ - ω₀) = -h ω̄ × I ω̄,   ω̄ = (ω₀ + ω₁)/2
    /// ```
    fn turn(&mut self, spin: &mut DVec3, h: f64) {
        /// Radians. The sweeps converge only for a small turn.
        const LONGEST_TURN: f64 = 0.2;
        let parts = (h * spin.length() / LONGEST_TURN).ceil().clamp(1.0, 1000.0);
        let (h, mut own) = (h / parts, self.rotation.conjugate() * *spin);
        let energy = own.dot(self.inertia * own);
        for _ in 0..parts as u32 {
            let mut mean = own;
            for _ in 0..MOST_MIDPOINT_SWEEPS {
                let last = mean;
                mean = (own - 0.5 * h * (self.inverse_inertia * mean.cross(self.inertia * mean)))
                    .clamp_length_max(2.0 * own.length());
                if mean.distance_squared(last) <= 1e-28 * own.length_squared() {
                    break;
                }
            }
            own = 2.0 * mean - own;
            self.rotation = (self.rotation * rotation::exp(h * mean)).normalize();
        }
        // This does nothing unless the sweeps failed, as they may for an inertia that no real body has.
        let gain = own.dot(self.inertia * own) / energy;
        *spin = self.rotation * if gain > 1.0 + 1e-9 { own / gain.sqrt() } else { own };
    }
}
