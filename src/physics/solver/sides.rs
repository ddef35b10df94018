//! The two ends of four contacts: how each body moves at the point, and what an impulse does to it.
//!
//! The normal that gives an arm points at the body in question.

use super::constraint::Spring;
use super::integrator::SolverBody;
use super::lanes::{LANES, Reals, Vectors, each_lane, reals};
use crate::physics::collide::Context;
use crate::physics::collide::Proxy;
use crate::physics::collide::{ContactPoint, Other};
use glam::{DMat3, DVec3};

/// Four bodies' states.
#[derive(Clone, Copy, Default)]
pub(super) struct WideBody {
    pub velocity: Vectors,
    pub spin: Vectors,
    pub moved: Vectors,
    pub turned: Vectors,
    pub inverse_mass: Reals,
    /// These two are for balls.
    pub radius: Reals,
    pub inverse_inertia: Reals,
}

/// Where a sweep stands in the slice.
#[derive(Clone, Copy)]
pub(super) struct Clock {
    /// The time up to which positions have moved.
    pub moved: f64,
    /// The middle of the substep.
    pub middle: f64,
    /// Substeps a second.
    pub inverse_h: f64,
    /// 1/s. After the move, a contact with no load may close its gap at this rate.
    pub free_rate: f64,
    /// This substep's share of a whole one.
    pub fullness: f64,
    /// The speed that gravity gives in it.
    pub fall: f64,
    pub spring: Spring,
}

impl Clock {
    /// Before and after the bodies move in a substep.
    pub fn around(context: &Context, substep: u32) -> [Self; 2] {
        let (h, done) = (context.substep(), f64::from(substep));
        // A slice ends just before an impact, which the next one must find at its full speed.
        let ends_a_slice = context.island.ticks > 1 && substep + 1 == context.slice.substeps;
        [done, done + 1.0].map(|moves| Self {
            moved: moves * h,
            middle: (done + 0.5) * h,
            inverse_h: h.recip(),
            free_rate: if ends_a_slice { 100.0 / context.slice.tick } else { h.recip() },
            fullness: h / context.whole_substep(),
            fall: h * context.model.gravity.length(),
            spring: Spring::new(context),
        })
    }
}

/// How readily one end gives way.
#[derive(Clone, Copy, Default)]
pub(super) struct Mobility {
    /// The change of the point's velocity for a unit impulse: along the normal, and at most across it.
    pub along: Reals,
    pub across: Reals,
    /// The greatest change of spin for a unit angular impulse.
    pub turning: Reals,
}

/// What a side is made from: four contacts, and which of their ends.
#[derive(Clone, Copy)]
pub(super) struct Ends<'a> {
    pub context: &'a Context<'a>,
    pub contacts: [&'a ContactPoint; LANES],
    pub second: bool,
    /// The rank of the first state in the slice that the sweeps will be given.
    pub first_rank: usize,
}

impl Ends<'_> {
    #[inline(always)]
    fn rank(&self, lane: usize) -> usize {
        match self.contacts[lane].other {
            Other::Body(rank) if self.second => rank as usize,
            _ => self.contacts[lane].body as usize,
        }
    }

    #[inline(always)]
    fn proxy(&self, lane: usize) -> &Proxy {
        &self.context.island.proxies[self.rank(lane)]
    }

    #[inline(always)]
    fn places(&self) -> Places {
        Places(each_lane(|lane| (self.rank(lane) - self.first_rank) as u32))
    }
}

pub(super) trait Side: Sized {
    /// Whether a push along the normal can turn the body.
    const PUSH_TURNS: bool;
    /// If the second end is a ball, so is the first.
    const IS_BALL: bool = false;

    fn new(ends: &Ends) -> (Self, Mobility);
    fn read(&self, states: &[SolverBody], clock: Clock) -> WideBody;
    fn write(&self, states: &mut [SolverBody], new: &WideBody, spin_changed: bool);
    /// Which body is in a lane. A dynamic body's rank counts from the first of the states.
    fn body(&self, lane: usize) -> Other;
    /// From the centre of mass to the point.
    fn arm(&self, states: &WideBody, normal: Vectors) -> Vectors;
    fn turn(&self, states: &mut WideBody, angular_impulse: Vectors);

    #[inline(always)]
    fn velocity(&self, states: &WideBody, normal: Vectors) -> Vectors {
        states.velocity + states.spin.cross(self.arm(states, normal))
    }
}

#[derive(Clone, Copy)]
struct Places([u32; LANES]);

impl Places {
    #[inline(always)]
    fn read(&self, states: &[SolverBody]) -> WideBody {
        let four = each_lane(|lane| &states[self.0[lane] as usize]);
        WideBody {
            velocity: Vectors::gather(|lane| four[lane].velocity),
            spin: Vectors::gather(|lane| four[lane].spin),
            moved: Vectors::gather(|lane| four[lane].moved),
            turned: Vectors::gather(|lane| four[lane].turned),
            inverse_mass: reals(|lane| four[lane].inverse_mass),
            radius: reals(|lane| four[lane].radius),
            inverse_inertia: reals(|lane| four[lane].inverse_inertia),
        }
    }

    #[inline(always)]
    fn write(&self, states: &mut [SolverBody], new: &WideBody, spin_changed: bool) {
        for lane in 0..LANES {
            let state = &mut states[self.0[lane] as usize];
            state.velocity = new.velocity.lane(lane);
            if spin_changed {
                state.spin = new.spin.lane(lane);
            }
        }
    }
}

/// Balls. The arm lies along the normal and the inertia is one number, so there is nothing to store.
/// A ball's gap is taken from its centre: an anchor that turned with it would invent one.
pub(super) struct Balls {
    places: Places,
}

impl Side for Balls {
    const PUSH_TURNS: bool = false;
    const IS_BALL: bool = true;

    #[inline(always)]
    fn new(ends: &Ends) -> (Self, Mobility) {
        let proxies = each_lane(|lane| ends.proxy(lane));
        let (radius, along, turning) = (
            reals(|lane| proxies[lane].radius),
            reals(|lane| proxies[lane].inverse_mass),
            reals(|lane| proxies[lane].inverse_inertia),
        );
        let mobility = Mobility { along, across: along + radius * radius * turning, turning };
        (Self { places: ends.places() }, mobility)
    }

    #[inline(always)]
    fn read(&self, states: &[SolverBody], _: Clock) -> WideBody {
        self.places.read(states)
    }

    #[inline(always)]
    fn write(&self, states: &mut [SolverBody], new: &WideBody, spin_changed: bool) {
        self.places.write(states, new, spin_changed);
    }

    #[inline(always)]
    fn body(&self, lane: usize) -> Other {
        Other::Body(self.places.0[lane])
    }

    #[inline(always)]
    fn arm(&self, states: &WideBody, normal: Vectors) -> Vectors {
        normal * -states.radius
    }

    #[inline(always)]
    fn turn(&self, states: &mut WideBody, angular_impulse: Vectors) {
        states.spin += angular_impulse * states.inverse_inertia;
    }
}

/// Any bodies.
pub(super) struct Solids {
    places: Places,
    arm: Vectors,
    /// In the world's axes, as the slice begins.
    inverse_inertia: [Vectors; 3],
}

/// The most that a unit impulse across `normal` at `arm` speeds that point up by turning the body.
fn turning_across(inverse_inertia: &DMat3, arm: DVec3, normal: DVec3) -> f64 {
    let (first, second) = normal.any_orthonormal_pair();
    let (first, second) = (arm.cross(first), arm.cross(second));
    let (a, b, mixed) = (
        first.dot(inverse_inertia * first),
        second.dot(inverse_inertia * second),
        first.dot(inverse_inertia * second),
    );
    0.5 * (a + b) + (0.25 * (a - b) * (a - b) + mixed * mixed).sqrt()
}

impl Side for Solids {
    const PUSH_TURNS: bool = true;

    fn new(ends: &Ends) -> (Self, Mobility) {
        let Ends { context, contacts, second, .. } = ends;
        let tensors: [DMat3; LANES] =
            std::array::from_fn(|lane| context.inverse_inertia(ends.rank(lane)));
        let arms: [DVec3; LANES] = std::array::from_fn(|lane| {
            if *second {
                context.other_arm(contacts[lane], ends.proxy(lane))
            } else {
                contacts[lane].arm
            }
        });
        let side = Self {
            places: ends.places(),
            arm: Vectors::gather(|lane| arms[lane]),
            inverse_inertia: [0, 1, 2].map(|row| Vectors::gather(|lane| tensors[lane].col(row))),
        };
        let inverse_mass = reals(|lane| ends.proxy(lane).inverse_mass);
        let lever = side.arm.cross(Vectors::gather(|lane| contacts[lane].normal));
        let mobility = Mobility {
            along: inverse_mass + lever.dot(lever.through(&side.inverse_inertia)),
            across: inverse_mass
                + reals(|lane| turning_across(&tensors[lane], arms[lane], contacts[lane].normal)),
            turning: reals(|lane| (tensors[lane].abs() * DVec3::ONE).max_element()),
        };
        (side, mobility)
    }

    #[inline(always)]
    fn read(&self, states: &[SolverBody], _: Clock) -> WideBody {
        self.places.read(states)
    }

    #[inline(always)]
    fn write(&self, states: &mut [SolverBody], new: &WideBody, spin_changed: bool) {
        self.places.write(states, new, spin_changed);
    }

    #[inline(always)]
    fn body(&self, lane: usize) -> Other {
        Other::Body(self.places.0[lane])
    }

    #[inline(always)]
    fn arm(&self, _: &WideBody, _: Vectors) -> Vectors {
        self.arm
    }

    #[inline(always)]
    fn turn(&self, states: &mut WideBody, angular_impulse: Vectors) {
        states.spin += angular_impulse.through(&self.inverse_inertia);
    }
}

/// Points of obstacles. Nothing moves them, so each is a velocity that changes steadily.
pub(super) struct Obstacles {
    slots: [u32; LANES],
    velocity: Vectors,
    acceleration: Vectors,
    spin: Vectors,
}

impl Side for Obstacles {
    const PUSH_TURNS: bool = false;

    #[inline(always)]
    fn new(ends: &Ends) -> (Self, Mobility) {
        let points = each_lane(
            #[inline(always)]
            |lane| ends.context.obstacle_point(ends.contacts[lane]),
        );
        let side = Self {
            slots: each_lane(|lane| ends.context.other_slot(ends.contacts[lane]) as u32),
            velocity: Vectors::gather(|lane| points[lane].velocity)
                + Vectors::gather(|lane| ends.contacts[lane].normal)
                    * reals(|lane| ends.contacts[lane].rise.into()),
            acceleration: Vectors::gather(|lane| points[lane].acceleration),
            spin: Vectors::gather(|lane| points[lane].spin),
        };
        (side, Mobility::default())
    }

    #[inline(always)]
    fn read(&self, _: &[SolverBody], clock: Clock) -> WideBody {
        let at = |time: f64| self.velocity + self.acceleration * Reals::splat(time);
        WideBody {
            velocity: at(clock.middle),
            spin: self.spin,
            moved: at(0.5 * clock.moved) * Reals::splat(clock.moved),
            ..WideBody::default()
        }
    }

    #[inline(always)]
    fn velocity(&self, states: &WideBody, _: Vectors) -> Vectors {
        states.velocity
    }

    fn body(&self, lane: usize) -> Other {
        Other::Obstacle(self.slots[lane])
    }

    fn arm(&self, _: &WideBody, _: Vectors) -> Vectors {
        Vectors::default()
    }

    fn write(&self, _: &mut [SolverBody], _: &WideBody, _: bool) {}
    fn turn(&self, _: &mut WideBody, _: Vectors) {}
}
