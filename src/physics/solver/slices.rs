//! Cuts a step into slices, in each of which the contacts are found afresh.
//!
//! A contact is a plane that stands for something curved or finite, and is right only where the bodies
//! really meet. So a slice ends just before any plane would be struck, and before any has turned far.
//! A near miss then never touches its plane, and a hit is taken at its own place and instant.

use super::integrator::SolverBody;
use crate::geometry::Motion;
use crate::physics::collide::{ContactPoint, Context, Curve, Island, NarrowPhase, Other, Proxy, Slice};
use crate::physics::model::WorldModel;
use crate::physics::state::{BodyState, CacheRange, Touching};
use crate::physics::tolerances::*;
use glam::DVec3;

/// How far an island has got through its step.
#[derive(Default)]
pub(super) struct Progress {
    pub ticks: u32,
    /// These two are as the slice in hand began, and are empty in the first.
    proxies: Vec<Proxy>,
    moved_obstacles: Vec<(usize, Motion)>,
}

impl Progress {
    pub fn begin(&mut self) {
        self.ticks = 0;
        self.proxies.clear();
        self.moved_obstacles.clear();
    }

    pub fn proxies<'a>(&'a self, island: &Island<'a>) -> &'a [Proxy] {
        if self.proxies.is_empty() { island.proxies } else { &self.proxies }
    }

    /// The island as it is now, with a slice that holds all the rest of the `step`.
    pub fn catch_up<'a>(
        &'a mut self,
        model: &'a WorldModel,
        island: &Island<'a>,
        bodies: &'a [BodyState],
        cached: &'a [CacheRange],
        step: f64,
    ) -> Context<'a> {
        let tick = step / f64::from(island.ticks);
        let start = tick * f64::from(self.ticks);
        let slice = Slice { start, duration: step - start, step, tick, substeps: island.substeps };
        let first = Context { model, island: *island, bodies, cached, moved_obstacles: &[], slice };
        if self.ticks == 0 {
            return first;
        }
        self.proxies.clear();
        self.proxies.extend(island.proxies.iter().zip(bodies).map(|(proxy, state)| {
            proxy.later(&model[proxy.slot], state, first.pull(proxy), slice.duration)
        }));
        let moving = island.obstacles.iter().filter(|&&slot| island.kinematics[slot].is_moving);
        self.moved_obstacles.clear();
        self.moved_obstacles
            .extend(moving.map(|&slot| (slot, *island.kinematics.motion(slot, start))));
        let island = Island { proxies: &self.proxies, ..*island };
        Context { island, moved_obstacles: &self.moved_obstacles, ..first }
    }
}

/// Where the coming slice ends.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Cut {
    pub slice: Slice,
    pub ticks: u32,
    /// If it begins with an impact, the gap that the fastest would close in a tick.
    pub impact_reach: Option<f64>,
}

impl Cut {
    pub fn choose(rest: &Context, found: &NarrowPhase) -> Self {
        let (Island { ticks: all, substeps, .. }, Slice { duration: left, tick, .. }) =
            (rest.island, rest.slice);
        if all == 1 {
            return Self { slice: rest.slice, ticks: 1, impact_reach: None };
        }
        let (mut longest, mut fastest_due) = (f64::INFINITY, None::<f64>);
        let mut curves = found.curves.iter().peekable();
        for (place, contact) in found.list.iter().enumerate() {
            let curve = curves.next_if(|curve| curve.place == place);
            longest = longest.min(rest.time_to_turn(contact, curve));
            if let Some((time, speed)) = rest.coming_impact(contact, curve) {
                longest = longest.min(APPROACH_SHARE * time);
                if time <= LOOK_AHEAD * tick {
                    fastest_due = Some(fastest_due.map_or(speed, |fastest| fastest.max(speed)));
                }
            }
        }
        for (time, _) in found.creases.iter().filter_map(|crease| rest.coming_impact(crease, None)) {
            longest = longest.min(time);
        }
        // The nudge keeps a slice of one substep from being rounded down.
        let done = all - (left / tick).round() as u32;
        let end = done + ((longest / tick + 1e-6) as u32).clamp(1, all - done);
        // It ends with a whole substep if it can, because substeps of changing length make the energy drift.
        let whole = end - end % (all / substeps).max(1);
        let ticks = if whole > done { whole - done } else { end - done };
        let slice = Slice {
            duration: tick * f64::from(ticks),
            substeps: (ticks * substeps).div_ceil(all),
            ..rest.slice
        };
        Self { slice, ticks, impact_reach: fastest_due.map(|speed| LOOK_AHEAD * speed * tick) }
    }
}

impl Context<'_> {
    /// What gravity alone gives in a tick or two is a body settling, and no impact.
    pub(super) fn slowest_impact(&self) -> f64 {
        PLASTIC_SPEED.max(2.0 * self.model.gravity.length() * self.slice.tick)
    }

    /// Nor is a landing too slow to be seen, unless it is faster than two steps of falling.
    pub(super) fn least_impact(&self, contact: &ContactPoint) -> f64 {
        let gravity = self.model.gravity.length();
        let unseen = (2.0 * gravity * LEAST_BOUNCE * contact.size).sqrt();
        unseen.min(2.0 * gravity * self.slice.step).max(self.slowest_impact())
    }

    /// The time until a contact's plane is struck, and the speed then.
    fn coming_impact(&self, contact: &ContactPoint, curve: Option<&Curve>) -> Option<(f64, f64)> {
        let speed =
            -self.relative(contact, |rank| SolverBody::of(self, rank), 0.0).dot(contact.normal);
        let (gap, least) = (contact.gap.max(0.0), self.least_impact(contact));
        // A body that is held may be falling too, as it slides down a wall.
        let pull = |rank: u32, may_be_held: bool| match may_be_held
            && self.bodies[rank as usize].touching != Touching::Nothing
        {
            true => DVec3::ZERO,
            false => self.pull(&self.island.proxies[rank as usize]),
        };
        let falling = |first_may_be_held: bool, second_may_be_held: bool| {
            let second = match contact.other {
                Other::Body(rank) => pull(rank, second_may_be_held),
                Other::Obstacle(_) => self.obstacle_point(contact).acceleration,
            };
            (second - pull(contact.body, first_may_be_held)).dot(contact.normal).max(0.0)
        };
        let falling = match speed > least {
            true => falling(false, true).max(falling(true, false)),
            false => falling(true, true),
        };
        let acceleration = falling + curve.map_or(0.0, |curve| (-curve.opening).max(0.0));
        let arrival = (speed * speed + 2.0 * acceleration * gap).sqrt();
        let time = match speed > 0.0 {
            true => 2.0 * gap / (speed + arrival),
            false => (arrival - speed) / acceleration,
        };
        (arrival > least && time.is_finite()).then_some((time, arrival))
    }

    /// The time in which a contact's normal, or a body that is no sphere, turns as far as it may.
    fn time_to_turn(&self, contact: &ContactPoint, curve: Option<&Curve>) -> f64 {
        let spin = |rank: u32| match self.island.proxies[rank as usize].is_sphere {
            true => 0.0,
            false => self.bodies[rank as usize].spin.length(),
        };
        let (first, is_loaded) = (self.first(contact), contact.forces.load > 0.0);
        let second = match (contact.other, self.second(contact)) {
            (_, Some(ball)) if ball.is_sphere && is_loaded => {
                (first.velocity - ball.velocity).length() / (first.radius + ball.radius)
            }
            (Other::Body(rank), _) => spin(rank),
            (Other::Obstacle(_), _) => {
                self.obstacle_point(contact).spin.cross(contact.normal).length()
            }
        };
        let time = TURN_PER_SLICE / spin(contact.body).max(second);
        match curve.map(|curve| (curve.turning.length(), curve.opening)) {
            Some((turning, _)) if is_loaded => {
                time.min((TURN_ON_A_CURVE / turning).max(self.whole_substep())).min(TURN_PER_SLICE / turning)
            }
            Some((turning, opening)) if opening < 0.0 => time.min(TURN_PER_SLICE / turning),
            _ => time,
        }
    }
}
