//! The laws of contact, for four contacts that share no body. Start reading the solver here.
//!
//! Each substep makes three sweeps over the contacts:
//!
//! 1. [`Rows::warm`] applies the impulses that the last substep ended with.
//! 2. [`Rows::push`] corrects the loads, and pushes overlaps apart like a stiff, damped spring.
//! 3. After the bodies have moved, [`Rows::relax`] takes back the speed that the push gave,
//!    and applies friction.

use super::contact::{Contact, Forces, Palette};
use super::lanes::{LANES, Reals, Vectors, reals};
use super::sides::{Clock, Ends, Side, States};
use super::state::State;
use crate::physics::tolerances::*;
use std::f64::consts::TAU;

/// A spring of frequency ω and damping ratio ζ, integrated implicitly over a substep h, changes
/// the impulse λ of a contact with mass m by
///
/// ```text
/// -m · firmness · (speed + rate · gap) - (1 - firmness) λ
/// rate = ω / (2ζ + hω),   firmness = a / (1 + a),   a = hω (2ζ + hω)
/// ```
const TURN: f64 = TAU * CONTACT_CYCLES;
const RATE_TIMES_H: f64 = TURN / (2.0 * CONTACT_DAMPING + TURN);
const FIRMNESS: f64 = 1.0 - 1.0 / (1.0 + TURN * (2.0 * CONTACT_DAMPING + TURN));

/// Rolling and spin resistance. Most contacts have neither.
pub(super) struct Resistance {
    inertia: Reals,
    /// The greatest torques, over the load.
    rolling_arm: Reals,
    spinning_arm: Reals,
    impulse: Vectors,
}

pub(super) struct Rows<A, B> {
    first: A,
    second: B,
    normal: Vectors,
    gap: Reals,
    /// The impulse that changes the speed by one: along the normal, and at least across it.
    mass: Reals,
    sliding_mass: Reals,
    /// Negative: the fastest that an overlap is pushed apart.
    push_limit: Reals,
    friction_coefficient: Reals,
    /// The impulses of this substep.
    load: Reals,
    friction: Vectors,
    /// Places among the neighbourhood's contacts. A lane that is spare repeats the first.
    contacts: [u32; LANES],
    /// A place among the batch's resistances.
    resistance: Option<u32>,
}

impl<A: Side, B: Side> Rows<A, B> {
    pub fn new(
        ends: Ends,
        contacts: [u32; LANES],
        palette: &Palette,
        states: &[State],
        resistances: &mut Vec<Resistance>,
    ) -> Self {
        let Ends { job, contacts: four, .. } = ends;
        let ((first, a), (second, b)) = (A::new(&ends), B::new(&Ends { second: true, ..ends }));
        let (normal, h) = (Vectors::gather(|lane| four[lane].normal), Reals::splat(job.substep()));
        let coefficients = four.map(|contact| palette.of(contact));
        let size = reals(|lane| job.size(four[lane]));

        let mut friction_coefficient = reals(|lane| coefficients[lane].friction);
        if coefficients.iter().any(|pair| pair.static_friction > pair.friction) {
            let clock = Clock { moved: 0.0, middle: -0.5 * job.substep() };
            let slip = (first.velocity(&first.read(states, clock), normal)
                - second.velocity(&second.read(states, clock), -normal))
            .across(normal);
            let grips = slip.dot(slip).sqrt().simd_le(size * GRIP_SPEED);
            friction_coefficient = grips
                .select(reals(|lane| coefficients[lane].static_friction), friction_coefficient);
        }
        let resists =
            coefficients.iter().any(|pair| pair.rolling_resistance + pair.spin_resistance > 0.0);
        let resistance = resists.then(|| {
            let radius = reals(|lane| job.rolling_radius(four[lane]));
            resistances.push(Resistance {
                inertia: Reals::ONE / (a.turning + b.turning),
                rolling_arm: radius * reals(|lane| coefficients[lane].rolling_resistance),
                spinning_arm: radius * reals(|lane| coefficients[lane].spin_resistance),
                impulse: Vectors::gather(|lane| four[lane].forces.resistance) * h,
            });
            resistances.len() as u32 - 1
        });
        Self {
            first,
            second,
            normal,
            gap: reals(|lane| four[lane].gap),
            mass: Reals::ONE / (a.along + b.along),
            sliding_mass: Reals::ONE / (a.across + b.across),
            push_limit: size.sqrt() * -PUSH_SPEED,
            friction_coefficient,
            load: reals(|lane| four[lane].forces.load) * h,
            friction: Vectors::gather(|lane| four[lane].forces.friction) * h,
            contacts,
            resistance,
        }
    }

    #[inline(always)]
    pub fn warm(&self, states: &mut [State], resistances: &[Resistance], clock: Clock) {
        let mut bodies = self.read(states, clock);
        self.press(&mut bodies, self.load);
        self.rub(&mut bodies, self.friction);
        if let Some(index) = self.resistance {
            self.twist(&mut bodies, resistances[index as usize].impulse);
        }
        self.write(states, &bodies, true);
    }

    #[inline(always)]
    pub fn push(&mut self, states: &mut [State], clock: Clock, inverse_h: f64) {
        let mut bodies = self.read(states, clock);
        let (speed, gap) = self.opening(&bodies);
        let apart = gap.simd_gt(Reals::ZERO);
        // Bodies that are apart may close the gap in this substep, and no more.
        let bias = apart
            .select(gap * inverse_h, (gap * (RATE_TIMES_H * inverse_h)).fast_max(self.push_limit));
        let firmness = apart.select(Reals::ONE, Reals::splat(FIRMNESS));
        self.set_load(&mut bodies, firmness * (self.load - self.mass * (speed + bias)));
        // A push that turns a body also makes it slip, and a stack would walk off on those slips.
        if A::PUSH_TURNS {
            self.grip(&mut bodies);
        }
        self.write(states, &bodies, A::PUSH_TURNS);
    }

    #[inline(always)]
    pub fn relax(
        &mut self,
        states: &mut [State],
        resistances: &mut [Resistance],
        clock: Clock,
        inverse_h: f64,
    ) {
        let mut bodies = self.read(states, clock);
        let (speed, gap) = self.opening(&bodies);
        self.set_load(
            &mut bodies,
            self.load - self.mass * (speed + gap.fast_max(Reals::ZERO) * inverse_h),
        );

        // Each dry friction takes the impulse that would stop its motion, cut to what the load allows.
        if let Some(index) = self.resistance {
            let resistance = &mut resistances[index as usize];
            let wanted = resistance.impulse - (bodies.0.spin - bodies.1.spin) * resistance.inertia;
            let rolling = wanted.across(self.normal);
            let impulse = rolling.clamp_length(resistance.rolling_arm * self.load)
                + (wanted - rolling).clamp_length(resistance.spinning_arm * self.load);
            self.twist(&mut bodies, impulse - std::mem::replace(&mut resistance.impulse, impulse));
        }
        self.grip(&mut bodies);
        self.write(states, &bodies, true);
    }

    /// Hands the last substep's impulses back, as forces.
    pub fn report(&self, contacts: &mut [Contact], resistances: &[Resistance], inverse_h: f64) {
        let resistance =
            self.resistance.map_or(Vectors::default(), |index| resistances[index as usize].impulse);
        for (lane, &index) in self.contacts.iter().enumerate() {
            contacts[index as usize].forces = Forces {
                load: self.load.as_array()[lane] * inverse_h,
                friction: self.friction.lane(lane) * inverse_h,
                resistance: resistance.lane(lane) * inverse_h,
            };
        }
    }

    #[inline(always)]
    fn read(&self, states: &[State], clock: Clock) -> (States, States) {
        (self.first.read(states, clock), self.second.read(states, clock))
    }

    #[inline(always)]
    fn write(&self, states: &mut [State], bodies: &(States, States), spin_changed: bool) {
        self.first.write(states, &bodies.0, spin_changed);
        self.second.write(states, &bodies.1, spin_changed);
    }

    /// How fast the gap opens, and how wide it is now.
    #[inline(always)]
    fn opening(&self, bodies: &(States, States)) -> (Reals, Reals) {
        let (first, second) =
            (self.first.along(&bodies.0, self.normal), self.second.along(&bodies.1, self.normal));
        (first.0 - second.0, self.gap + first.1 - second.1)
    }

    #[inline(always)]
    fn grip(&mut self, bodies: &mut (States, States)) {
        let slip = self.first.velocity(&bodies.0, self.normal)
            - self.second.velocity(&bodies.1, -self.normal);
        let friction = (self.friction - slip.across(self.normal) * self.sliding_mass)
            .clamp_length(self.friction_coefficient * self.load);
        self.rub(bodies, friction - self.friction);
        self.friction = friction;
    }

    /// A contact can push, and never pull.
    #[inline(always)]
    fn set_load(&mut self, bodies: &mut (States, States), wanted: Reals) {
        let load = wanted.fast_max(Reals::ZERO);
        self.press(bodies, load - self.load);
        self.load = load;
    }

    #[inline(always)]
    fn press(&self, bodies: &mut (States, States), load: Reals) {
        self.apply(bodies, self.normal * load, A::PUSH_TURNS);
    }

    #[inline(always)]
    fn rub(&self, bodies: &mut (States, States), friction: Vectors) {
        self.apply(bodies, friction, true);
    }

    #[inline(always)]
    fn apply(&self, (first, second): &mut (States, States), impulse: Vectors, turns: bool) {
        self.first.accelerate(first, impulse);
        self.second.accelerate(second, -impulse);
        if turns {
            self.first.turn(first, self.first.arm(self.normal).cross(impulse));
            self.second.turn(second, impulse.cross(self.second.arm(-self.normal)));
        }
    }

    #[inline(always)]
    fn twist(&self, (first, second): &mut (States, States), angular_impulse: Vectors) {
        self.first.turn(first, angular_impulse);
        self.second.turn(second, -angular_impulse);
    }
}
