//! The laws of contact, for four contacts that share no body. Start reading the solver here.
//!
//! A slice begins with [`ContactConstraint::warm`], which applies the impulses that the last one ended with.
//! Each substep then makes two sweeps over the contacts:
//!
//! 1. [`ContactConstraint::push`] corrects the loads, and pushes overlaps apart like a stiff, damped spring.
//! 2. After the bodies have moved, [`ContactConstraint::relax`] takes back the speed that the push gave,
//!    and applies friction.

use super::integrator::SolverBody;
use super::lanes::{Reals, Vectors, each_lane, lanes_in, reals};
use super::sides::{Clock, Ends, Side, WideBody};
use crate::physics::collide::{Context, MaterialPairs, Other};
use crate::physics::state::ContactForces;
use crate::physics::tolerances::*;
use glam::DVec3;
use std::f64::consts::TAU;

/// A spring of frequency ω and damping ratio ζ, integrated implicitly over a substep h, changes
/// the impulse λ of a contact with mass m by
///
/// ```text
/// -m · firmness · (speed + rate · gap) - (1 - firmness) λ
/// rate = ω / (2ζ + hω),   firmness = a / (1 + a),   a = hω (2ζ + hω)
/// ```
#[derive(Clone, Copy)]
pub(super) struct Spring {
    rate: f64,
    firmness: f64,
}

impl Spring {
    /// It is as stiff in a slice's short substep as in a whole one, or a stack would jump at each cut.
    pub fn new(context: &Context) -> Self {
        let frequency = TAU * CONTACT_CYCLES / context.whole_substep();
        let turn = frequency * context.substep();
        Self {
            rate: frequency / (2.0 * CONTACT_DAMPING + turn),
            firmness: 1.0 - 1.0 / (1.0 + turn * (2.0 * CONTACT_DAMPING + turn)),
        }
    }
}

/// Rolling and spin resistance. Most contacts have neither.
pub(super) struct Resistance {
    inertia: Reals,
    /// The greatest torques, over the load.
    rolling_arm: Reals,
    spinning_arm: Reals,
    impulse: Vectors,
}

pub(super) struct ContactConstraint<A, B> {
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
    /// The load that the slice began with.
    first_load: Reals,
    /// A bit for each lane that is in use. One that is spare repeats the first.
    used: u32,
    /// A place among the batch's resistances.
    resistance: Option<u32>,
}

/// How a contact that bears a load ends the slice.
pub(super) struct LoadedContact {
    pub bodies: [Other; 2],
    pub arm: DVec3,
    pub normal: DVec3,
    pub forces: ContactForces,
    pub slips: bool,
    /// One body turns on the other.
    pub turns: bool,
}

impl<A: Side, B: Side> ContactConstraint<A, B> {
    /// `count` of the lanes are in use.
    #[inline(always)]
    pub fn new(
        ends: Ends,
        count: usize,
        materials: &MaterialPairs,
        resistances: &mut Vec<Resistance>,
    ) -> Self {
        let Ends { context, contacts: four, .. } = ends;
        let ((first, a), (second, b)) = (A::new(&ends), B::new(&Ends { second: true, ..ends }));
        let (normal, h) =
            (Vectors::gather(|lane| four[lane].normal), Reals::splat(context.substep()));
        let coefficients = each_lane(|lane| materials.of(four[lane]));
        let friction_coefficient = reals(|lane| match coefficients[lane] {
            pair if pair.static_friction > pair.friction && context.grips(four[lane]) => {
                pair.static_friction
            }
            pair => pair.friction,
        });
        let resists =
            coefficients.iter().any(|pair| pair.rolling_resistance + pair.spin_resistance > 0.0);
        let resistance = resists.then(|| {
            let radius = reals(|lane| context.rolling_radius(four[lane]));
            resistances.push(Resistance {
                inertia: Reals::ONE / (a.turning + b.turning),
                rolling_arm: radius * reals(|lane| coefficients[lane].rolling_resistance),
                spinning_arm: radius * reals(|lane| coefficients[lane].spin_resistance),
                impulse: Vectors::gather(|lane| four[lane].forces.resistance.into()) * h,
            });
            resistances.len() as u32 - 1
        });
        let load = reals(|lane| four[lane].forces.load.into()) * h;
        Self {
            first,
            second,
            normal,
            gap: reals(|lane| four[lane].gap),
            mass: Reals::ONE / (a.along + b.along),
            sliding_mass: Reals::ONE / (a.across + b.across),
            push_limit: reals(|lane| four[lane].size).sqrt() * -PUSH_SPEED,
            friction_coefficient,
            load,
            first_load: load,
            friction: Vectors::gather(|lane| four[lane].forces.friction.into()) * h,
            used: (1 << count) - 1,
            resistance,
        }
    }

    #[inline(always)]
    pub fn warm(&self, states: &mut [SolverBody], resistances: &[Resistance], clock: Clock) {
        let mut bodies = self.read(states, clock);
        self.apply(&mut bodies, self.normal * self.load + self.friction, true);
        if let Some(index) = self.resistance {
            self.twist(&mut bodies, resistances[index as usize].impulse);
        }
        self.write(states, &bodies, true);
    }

    #[inline(always)]
    pub fn push(&mut self, states: &mut [SolverBody], clock: Clock) {
        let mut bodies = self.read(states, clock);
        let (speed, gap) = self.opening(&bodies);
        let apart = gap.simd_gt(Reals::ZERO);
        // Bodies that are apart may close the gap in this substep, and no more.
        let bias = apart
            .select(gap * clock.inverse_h, (gap * clock.spring.rate).fast_max(self.push_limit));
        let firmness = apart.select(Reals::ONE, Reals::splat(clock.spring.firmness));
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
        states: &mut [SolverBody],
        resistances: &mut [Resistance],
        clock: Clock,
    ) {
        let mut bodies = self.read(states, clock);
        let (speed, gap) = self.opening(&bodies);
        let rates = [clock.inverse_h, clock.free_rate].map(Reals::splat);
        let allowed =
            gap.fast_max(Reals::ZERO) * self.load.simd_gt(Reals::ZERO).select(rates[0], rates[1]);
        self.set_load(&mut bodies, self.load - self.mass * (speed + allowed));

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

    /// A light body under a very heavy one would be pressed through a thin floor, so this lifts it back.
    #[inline(always)]
    pub fn lift(&self, states: &mut [SolverBody], clock: Clock) {
        let sunk =
            self.gap.fast_min(self.size() * -DEEPEST) - self.opening(&self.read(states, clock)).1;
        for lane in lanes_in(self.used & sunk.simd_gt(Reals::ZERO).to_bitmask()) {
            if let Other::Body(index) = self.first.body(lane) {
                states[index as usize].moved += sunk.as_array()[lane] * self.normal.lane(lane);
            }
        }
    }

    /// Visits the contacts that bore a load in the last substep.
    #[inline(always)]
    pub fn report(
        &self,
        states: &[SolverBody],
        resistances: &[Resistance],
        clock: Clock,
        visit: &mut impl FnMut(LoadedContact),
    ) {
        let bodies = self.read(states, clock);
        let exceeds =
            |vector: Vectors, limit: Reals| vector.dot(vector).simd_gt(limit * limit).to_bitmask();
        let slips = exceeds(self.slip(&bodies), self.size() * GRIP_SPEED);
        let turns = exceeds(bodies.0.spin - bodies.1.spin, Reals::splat(GRIP_SPEED));
        let (arm, per_second) = (self.first.arm(&bodies.0, self.normal), self.per_second(clock));
        let (load, friction) = (self.load * per_second, self.friction * per_second);
        let resistance =
            self.resistance.map(|index| resistances[index as usize].impulse * per_second);
        for lane in lanes_in(self.used & load.simd_gt(Reals::ZERO).to_bitmask()) {
            visit(LoadedContact {
                bodies: [self.first.body(lane), self.second.body(lane)],
                arm: arm.lane(lane),
                normal: self.normal.lane(lane),
                forces: ContactForces {
                    load: load.as_array()[lane] as f32,
                    friction: friction.lane(lane).as_vec3(),
                    resistance: resistance.map_or(DVec3::ZERO, |torque| torque.lane(lane)).as_vec3(),
                },
                slips: slips >> lane & 1 == 1,
                turns: turns >> lane & 1 == 1,
            });
        }
    }

    /// What turns its impulses into the forces that the next slice starts from.
    ///
    /// The load that a short substep adds is spread over a whole one. Or a slight knock would pass for a huge force,
    /// and the next substep would give it many times over.
    #[inline(always)]
    fn per_second(&self, clock: Clock) -> Reals {
        let mut share = Reals::ONE;
        if clock.fullness < 1.0 {
            let lasting = self.first_load / self.load.fast_max(Reals::splat(f64::MIN_POSITIVE));
            share = lasting.fast_min(share) * (1.0 - clock.fullness) + clock.fullness;
        }
        share * clock.inverse_h
    }

    /// The radius that the tolerances scale with.
    #[inline(always)]
    fn size(&self) -> Reals {
        self.push_limit * self.push_limit * (1.0 / (PUSH_SPEED * PUSH_SPEED))
    }

    #[inline(always)]
    fn read(&self, states: &[SolverBody], clock: Clock) -> (WideBody, WideBody) {
        (self.first.read(states, clock), self.second.read(states, clock))
    }

    #[inline(always)]
    fn write(&self, states: &mut [SolverBody], bodies: &(WideBody, WideBody), spin_changed: bool) {
        self.first.write(states, &bodies.0, spin_changed);
        self.second.write(states, &bodies.1, spin_changed);
    }

    /// How fast the gap opens, and how wide it is now.
    #[inline(always)]
    fn opening(&self, bodies: &(WideBody, WideBody)) -> (Reals, Reals) {
        let (first, second) = bodies;
        let (mut velocity, mut moved) =
            (first.velocity - second.velocity, first.moved - second.moved);
        if A::PUSH_TURNS {
            let arms = [self.first.arm(first, self.normal), self.second.arm(second, -self.normal)];
            velocity += first.spin.cross(arms[0]) - second.spin.cross(arms[1]);
            moved += first.turned.cross(arms[0]) - second.turned.cross(arms[1]);
        }
        (velocity.dot(self.normal), self.gap + moved.dot(self.normal))
    }

    /// The velocity of the first body's surface over the second's.
    #[inline(always)]
    fn slip(&self, bodies: &(WideBody, WideBody)) -> Vectors {
        let (first, second) = bodies;
        if B::IS_BALL {
            // Both arms lie along the normal, so one cross product serves.
            let spins = first.spin * first.radius + second.spin * second.radius;
            return (first.velocity - second.velocity).across(self.normal)
                + self.normal.cross(spins);
        }
        (self.first.velocity(first, self.normal) - self.second.velocity(second, -self.normal))
            .across(self.normal)
    }

    #[inline(always)]
    fn grip(&mut self, bodies: &mut (WideBody, WideBody)) {
        let friction = (self.friction - self.slip(bodies) * self.sliding_mass)
            .clamp_length(self.friction_coefficient * self.load);
        self.rub(bodies, friction - self.friction);
        self.friction = friction;
    }

    /// A contact can push, and never pull.
    #[inline(always)]
    fn set_load(&mut self, bodies: &mut (WideBody, WideBody), wanted: Reals) {
        let load = wanted.fast_max(Reals::ZERO);
        self.press(bodies, load - self.load);
        self.load = load;
    }

    #[inline(always)]
    fn press(&self, bodies: &mut (WideBody, WideBody), load: Reals) {
        self.apply(bodies, self.normal * load, A::PUSH_TURNS);
    }

    #[inline(always)]
    fn rub(&self, bodies: &mut (WideBody, WideBody), friction: Vectors) {
        self.apply(bodies, friction, true);
    }

    #[inline(always)]
    fn apply(&self, (first, second): &mut (WideBody, WideBody), impulse: Vectors, turns: bool) {
        first.velocity += impulse * first.inverse_mass;
        second.velocity = second.velocity - impulse * second.inverse_mass;
        if turns && B::IS_BALL {
            let turn = impulse.cross(self.normal);
            first.spin += turn * (first.radius * first.inverse_inertia);
            second.spin += turn * (second.radius * second.inverse_inertia);
        } else if turns {
            self.first.turn(first, self.first.arm(first, self.normal).cross(impulse));
            self.second.turn(second, impulse.cross(self.second.arm(second, -self.normal)));
        }
    }

    #[inline(always)]
    fn twist(&self, (first, second): &mut (WideBody, WideBody), angular_impulse: Vectors) {
        self.first.turn(first, angular_impulse);
        self.second.turn(second, -angular_impulse);
    }
}
