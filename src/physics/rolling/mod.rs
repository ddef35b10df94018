//! The exact path: a few balls, wheels and jointed bodies, with every change of mode located inside the step.
//!
//! Start with [`steps`], the five steps that roll one ball on one contact. Anything more goes to
//! [`multibody`], the general method. A step repeats three things until its time is up: [`detect`]
//! whether the mode holds, [`evolve`] the balls in that mode, and [`resolve`] an event.

mod ball;
mod candidates;
mod choose;
mod components;
mod detect;
mod dry;
mod events;
mod evolve;
mod explain;
mod faces;
mod friction;
mod gaps;
mod group;
mod joints;
mod lone_balls;
mod multibody;
mod neighbours;
mod outlook;
mod part;
mod path;
mod resolve;
mod runge_kutta;
mod steps;
mod surface;
mod touch;
mod watch;

pub(crate) use explain::ContactReport;
pub(crate) use lone_balls::roll_lone_balls;
pub(crate) use part::{Mode, Part};
pub(crate) use path::{Knot, Sweep, Trajectory};
pub(crate) use {ball::Ball, faces::roll_and_watch, runge_kutta::RigidState, surface::FaceGrip};

use super::collide::{Declined, Nearby, Surroundings};
use super::model::WorldModel;
use super::state::{BodyState, ContactGraph, Impact, Kinematics, Loads, StepJoint};
use super::tolerances::*;
use crate::geometry::Shape;
use candidates::Candidate;
use components::Component;
use multibody::Multibody;
use neighbours::Neighbours;
use part::{ContactList, Effort};
use smallvec::SmallVec;
use surface::Support;
use touch::Touch;

/// All that acts on a part, other than the other parts.
#[derive(Clone, Copy)]
pub(crate) struct Environment<'a> {
    pub model: &'a WorldModel,
    pub kinematics: &'a Kinematics,
    pub graph: &'a ContactGraph,
    pub loads: &'a Loads,
}

/// Working memory. Nothing in it affects a later step.
#[derive(Default)]
pub(crate) struct ExactPath {
    obstacles: Vec<usize>,
    balls: Vec<Ball>,
    components: Vec<Component>,
    saved: Vec<BodyState>,
    candidates: Vec<Candidate>,
    nearby: Vec<Nearby>,
    neighbours: Neighbours,
    multibody: Multibody,
}

/// A part on its way through a step. Times count from the step's start.
struct ExactIsland<'a> {
    around: Surroundings<'a>,
    /// These two are by rank.
    balls: &'a [Ball],
    bodies: &'a mut [BodyState],
    contacts: &'a mut ContactList,
    joints: &'a mut [StepJoint],
    components: &'a mut Vec<Component>,
    impacts: &'a mut Vec<Impact>,
    knots: &'a mut SmallVec<[Knot; 2]>,
    effort: &'a mut Effort,
    /// Something has touched that only the solver can follow.
    is_blocked: bool,
    saved: &'a mut Vec<BodyState>,
    candidates: &'a mut Vec<Candidate>,
    nearby: &'a mut Vec<Nearby>,
    neighbours: &'a mut Neighbours,
    multibody: &'a mut Multibody,
}

impl ExactPath {
    /// Moves a part from the time on its clock to a later one.
    pub fn advance(
        &mut self,
        around: &Environment,
        part: &mut Part,
        until: f64,
    ) -> Result<(), Declined> {
        let (time, mode, work) = (part.time, part.mode, part.effort.work);
        let energy =
            (part.contacts.len() > 1 && mode != Mode::Unknown).then(|| energy(around.model, part));
        let mut exact = self.begin(around, part);
        let mode = exact.advance([time, until], mode)?;
        if exact.must_decline() {
            return Err(Declined);
        }
        (part.time, part.mode, part.effort.work) = (until, mode, self.multibody.work());
        match energy {
            Some(before) if part.effort.work > work && self.has_gained(around, part, before) => {
                Err(Declined)
            }
            _ => Ok(()),
        }
    }

    /// Applies the impacts that are due in a part, and chooses its lasting contacts afresh.
    pub fn resolve(&mut self, around: &Environment, part: &mut Part) -> Result<(), Declined> {
        let time = part.time;
        self.begin(around, part).resolve(time)?;
        part.effort.work = self.multibody.work();
        Ok(())
    }

    /// Finds what holds a body that has just been put somewhere. It strikes nothing until it steps.
    pub fn settle(&mut self, around: &Environment, part: &mut Part) {
        let placed = part.bodies[0];
        let mut exact = self.begin(around, part);
        let is_held = exact.find_candidates(0.0).is_ok()
            && exact.candidates.iter().all(|candidate| candidate.closing_speed <= LASTING_SPEED)
            && exact.choose_contacts(0.0).is_ok();
        if !is_held {
            exact.bodies[0] = placed;
            exact.contacts.clear();
            exact.find_components();
        }
        exact.detect(0.0, 0.0);
    }

    /// The forces at every contact of a part, between steps.
    pub fn explain(&mut self, around: &Environment, part: &mut Part) -> Vec<ContactReport> {
        self.begin(around, part).explain(f64::INFINITY)
    }

    #[inline(always)]
    fn begin<'a>(&'a mut self, around: &Environment<'a>, part: &'a mut Part) -> ExactIsland<'a> {
        let Self { obstacles, balls, components, saved, candidates, nearby, neighbours, multibody } =
            self;
        let patience = if part.slots.len() > 1 { part.patience(around) } else { 1.0 };
        let Part { slots, bodies, contacts, joints, impacts, knots, effort, .. } = part;
        let Environment { model, kinematics, graph, loads } = *around;
        balls.clear();
        obstacles.clear();
        impacts.clear();
        knots.clear();
        for &slot in &*slots {
            balls.push(Ball::new(model, slot, loads.on(slot)));
            graph.obstacles_near(slot).iter().for_each(|near| obstacles.push(near.slot()));
        }
        if slots.len() > 1 {
            obstacles.sort_unstable();
            obstacles.dedup();
        }
        multibody.reset(model.step().max(LONGEST_SUBSTEP) * patience, effort.work);
        let mut exact = ExactIsland {
            around: Surroundings { model, kinematics, graph, obstacles, movers: &[] },
            balls,
            bodies,
            contacts,
            joints,
            components,
            impacts,
            knots,
            effort,
            is_blocked: false,
            saved,
            candidates,
            nearby,
            neighbours,
            multibody,
        };
        exact.find_components();
        exact
    }

    /// Whether balls that nothing drives have more energy than `before`.
    /// Near a jam the forces grow without bound inside one substep, and RK4 does not notice.
    /// Solids and joints need no such check, because their substeps are checked for roughness.
    fn has_gained(&self, around: &Environment, part: &Part, before: [f64; 2]) -> bool {
        let is_curved = |&slot: &usize| matches!(around.model[slot].shape, Shape::Curved(_));
        let share =
            if self.obstacles.iter().any(is_curved) { ENERGY_GAIN_ON_A_CURVE } else { ENERGY_GAIN };
        energy(around.model, part)[0] - before[0] > share * before[1]
            && part.joints.is_empty()
            && self.balls.iter().all(|ball| ball.is_ball() && ball.load.is_zero())
            && self.obstacles.iter().all(|&slot| !around.kinematics[slot].is_moving)
    }
}

/// That of some balls, and the scale by which a gain of it is judged.
fn energy(model: &WorldModel, part: &Part) -> [f64; 2] {
    part.slots.iter().zip(&part.bodies).fold([0.0; 2], |[energy, scale], (&slot, state)| {
        let ball = &model[slot];
        let (kinetic, weight) =
            (state.kinetic_energy(ball), ball.mass * ball.gravity_scale * model.gravity);
        [
            energy + kinetic - weight.dot(state.pose.position),
            scale + weight.length() * ball.outer_radius + 0.02 * kinetic,
        ]
    })
}

impl ExactIsland<'_> {
    #[inline(always)]
    fn is_only_balls(&self) -> bool {
        self.joints.is_empty() && self.balls.iter().all(Ball::is_ball)
    }

    #[inline(always)]
    fn must_decline(&self) -> bool {
        let most_events = MOST_EVENTS + MOST_EVENTS_A_SECOND * self.around.model.step();
        self.is_blocked || self.multibody.is_spent() || f64::from(self.effort.events) > most_events
    }

    /// Adds where the bodies are now to their trajectories.
    #[inline(always)]
    fn record(&mut self, time: f64) {
        for (ball, body) in self.balls.iter().zip(&*self.bodies) {
            let centre = match ball.is_ball() {
                true => body.pose.position,
                false => body.centre_of_mass(&self.around.model[ball.slot]),
            };
            self.knots.push(Knot { time, centre, velocity: body.velocity });
        }
    }

    #[inline(always)]
    fn save(&mut self) {
        self.saved.clear();
        self.bodies.iter().for_each(|body| self.saved.push(*body));
    }

    fn go_back(&mut self) {
        self.bodies.copy_from_slice(self.saved);
    }
}
