//! The motion of the bodies through the substeps.

use super::Job;
use crate::geometry::rotation;
use crate::physics::mover::{Fate, Mover};
use glam::{DMat3, DQuat, DVec3};

/// Each sweep gains about as many digits as a substep is short against a turn.
const MOST_MIDPOINT_SWEEPS: usize = 40;

/// What every contact reads and writes. A push between balls needs only the first cache line.
#[derive(Clone, Copy, Debug, Default)]
#[repr(C, align(64))]
pub(super) struct State {
    pub velocity: DVec3,
    pub inverse_mass: f64,
    /// Since the step began.
    pub moved: DVec3,
    pub radius: f64,
    pub spin: DVec3,
    /// Only for a ball.
    pub inverse_inertia: f64,
    /// The spin's integral since the step began.
    pub turned: DVec3,
    pub slot: u32,
}

impl State {
    pub fn of(mover: &Mover) -> Self {
        let &Mover { velocity, inverse_mass, radius, spin, inverse_inertia, slot, .. } = mover;
        Self {
            velocity,
            inverse_mass,
            radius,
            spin,
            inverse_inertia,
            slot: slot as u32,
            ..Self::default()
        }
    }
}

/// What a body's velocity and spin would be, had its contacts done nothing in this substep.
#[derive(Clone, Copy, Debug)]
struct Unopposed {
    velocity: DVec3,
    spin: DVec3,
}

/// A body that needs more than a plain ball does: it has an inertia tensor, a torque or damping.
#[derive(Clone, Copy, Debug)]
pub(super) struct Tumbler {
    /// Its place in its neighbourhood.
    pub index: usize,
    pub rotation: DQuat,
    inertia: DMat3,
    inverse_inertia: DMat3,
    /// The velocity that it gains in a substep.
    gain: DVec3,
    torque: DVec3,
    /// The shares of the velocity and of the spin that a substep's damping leaves.
    kept: [f64; 2],
}

/// What moves the bodies of one neighbourhood, apart from their contacts.
#[derive(Debug, Default)]
pub(super) struct Drift {
    /// The velocity that a plain ball gains in a substep.
    gain: DVec3,
    unopposed: Vec<Unopposed>,
    tumblers: Vec<Tumbler>,
}

impl Drift {
    pub fn begin(&mut self, job: &Job, first_rank: usize, states: &[State]) {
        let h = job.substep();
        self.gain = h * job.gravity;
        self.start_from(states);
        self.tumblers.clear();
        // v̇ = a - c v has the solution v exp(-c h) + a (1 - exp(-c h))/c, whatever the step.
        let seconds =
            |damping: f64| if damping > 0.0 { -libm::expm1(-damping * h) / damping } else { h };
        for (index, mover) in job.movers[first_rank..][..states.len()].iter().enumerate() {
            if mover.is_plain || mover.fate != Fate::Solver {
                continue;
            }
            let body = &job.bodies[mover.slot];
            let form = &*body.form;
            self.tumblers.push(Tumbler {
                index,
                rotation: body.pose.rotation,
                inertia: form.inertia,
                inverse_inertia: form.inertia.inverse(),
                gain: body.acceleration(job.gravity) * seconds(form.damping),
                torque: body.load().torque * (seconds(form.spin_damping) / h),
                kept: [form.damping, form.spin_damping].map(|damping| libm::exp(-damping * h)),
            });
        }
    }

    /// Notes the motion that the substeps begin with.
    pub fn start_from(&mut self, states: &[State]) {
        self.unopposed.clear();
        self.unopposed.extend(
            states.iter().map(|&State { velocity, spin, .. }| Unopposed { velocity, spin }),
        );
    }

    pub fn tumbler(&self, index: usize) -> Option<&Tumbler> {
        let found = self.tumblers.binary_search_by_key(&index, |tumbler| tumbler.index);
        found.ok().map(|found| &self.tumblers[found])
    }

    /// The velocity that a body gains in a substep.
    pub fn gain(&self, index: usize) -> DVec3 {
        self.tumbler(index).map_or(self.gain, |tumbler| tumbler.gain)
    }

    /// Begins a substep: applies the forces, and then whatever the contacts did in the last one.
    /// Their impulses and normals are as they were, so that warm start needs no sweep over them.
    ///
    /// The first substep has had its warm start already, from [`Rows::warm`](super::rows::Rows::warm).
    pub fn accelerate(&mut self, states: &mut [State], h: f64, is_first: bool) {
        let mut tumblers = self.tumblers.iter().peekable();
        for (index, (state, unopposed)) in states.iter_mut().zip(&mut self.unopposed).enumerate() {
            let warm = (state.velocity - unopposed.velocity, state.spin - unopposed.spin);
            let (velocity, spin) = if is_first {
                (unopposed.velocity, unopposed.spin)
            } else {
                (state.velocity, state.spin)
            };
            *unopposed = match tumblers.next_if(|tumbler| tumbler.index == index) {
                None => Unopposed { velocity: velocity + self.gain, spin },
                Some(Tumbler { rotation, inverse_inertia, gain, torque, kept, .. }) => Unopposed {
                    velocity: kept[0] * velocity + gain,
                    spin: kept[1] * spin
                        + h * (rotation * (inverse_inertia * (rotation.conjugate() * torque))),
                },
            };
            (state.velocity, state.spin) = (unopposed.velocity + warm.0, unopposed.spin + warm.1);
        }
    }

    pub fn displace(&mut self, states: &mut [State], h: f64) {
        for state in states.iter_mut() {
            state.moved += h * state.velocity;
            state.turned += h * state.spin;
        }
        for tumbler in &mut self.tumblers {
            let state = &mut states[tumbler.index];
            let warm = state.spin - self.unopposed[tumbler.index].spin;
            tumbler.turn(&mut state.spin, h);
            self.unopposed[tumbler.index].spin = state.spin - warm;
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
