//! The exact path: a few balls, wheels and jointed bodies, with every change of mode located inside the step.
//!
//! Start with [`steps`], the five steps that roll one ball on one contact. Anything more goes to
//! [`multibody`], the general method. A step repeats three things until its time is up: [`detect`]
//! whether the mode holds, [`evolve`] the balls in that mode, and [`resolve`] an event.

mod ball;
mod candidates;
mod choose;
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
mod multibody;
mod neighbours;
mod outlook;
mod parts;
mod resolve;
mod runge_kutta;
mod steps;
mod surface;
mod touch;
mod watch;

pub(crate) use explain::ContactReport;
pub(crate) use {ball::Ball, faces::roll_and_watch, runge_kutta::RigidState, surface::FaceGrip};

use super::collide::{Declined, Island, Nearby, Surroundings};
use super::model::WorldModel;
use super::state::{BodyState, Contact, Impact, IslandState, Ledger, StepJoint};
use super::tolerances::LASTING_SPEED;
use candidates::Candidate;
use events::Start;
use multibody::Multibody;
use neighbours::Neighbours;
use parts::Part;
use surface::Support;
use touch::Touch;

/// Working memory. Nothing in it affects a later step.
#[derive(Default)]
pub(crate) struct ExactPath {
    balls: Vec<Ball>,
    parts: Vec<Part>,
    saved: Vec<BodyState>,
    candidates: Vec<Candidate>,
    nearby: Vec<Nearby>,
    neighbours: Neighbours,
    multibody: Multibody,
}

/// An island on its way through a step. Times count from the step's start.
struct ExactIsland<'a> {
    around: Surroundings<'a>,
    /// These two are by rank.
    balls: &'a [Ball],
    bodies: &'a mut [BodyState],
    contacts: &'a mut Vec<Contact>,
    joints: &'a mut [StepJoint],
    parts: &'a mut Vec<Part>,
    impacts: &'a mut Vec<Impact>,
    /// The fastest that any impact has left a ball.
    top_speed: f64,
    /// Something has touched that only the solver can follow.
    is_blocked: bool,
    saved: &'a mut Vec<BodyState>,
    candidates: &'a mut Vec<Candidate>,
    nearby: &'a mut Vec<Nearby>,
    neighbours: &'a mut Neighbours,
    multibody: &'a mut Multibody,
}

impl ExactPath {
    /// Moves an island through a step of `h` seconds.
    #[inline(always)]
    pub fn advance(
        &mut self,
        model: &WorldModel,
        island: &Island,
        state: &mut IslandState,
        h: f64,
    ) -> Result<(), Declined> {
        let mut exact = self.begin(model, island, state);
        let start = match exact.only_contact().and_then(|contact| contact.safe_substep) {
            _ if island.is_disturbed => Start::Afresh,
            Some(substep) => Start::Checked(substep),
            None => Start::Unchecked,
        };
        exact.contacts.iter_mut().for_each(|contact| contact.safe_substep = None);
        let safe_substep = exact.advance(h, start)?;
        if exact.must_decline() {
            return Err(Declined);
        }
        if let Some(contact) = exact.only_contact() {
            contact.safe_substep = safe_substep;
        }
        let top_speed = exact.top_speed;
        for (proxy, body) in island.proxies.iter().zip(&state.bodies) {
            let squared = (top_speed * top_speed).max(body.velocity.length_squared());
            if h * h * squared > proxy.slack * proxy.slack {
                state.overruns.push((proxy.slot, h * squared.sqrt() - proxy.slack));
            }
        }
        Ok(())
    }

    /// Whether the last island needed the general method.
    pub fn has_solved_a_system(&self) -> bool {
        self.multibody.has_worked()
    }

    /// Finds what holds a body that has just been put somewhere. It strikes nothing until it steps.
    pub fn settle(&mut self, model: &WorldModel, island: &Island, state: &mut IslandState) {
        let placed = state.bodies[0];
        let mut exact = self.begin(model, island, state);
        let is_held = exact.find_candidates(0.0).is_ok()
            && exact.candidates.iter().all(|candidate| candidate.closing_speed <= LASTING_SPEED)
            && exact.choose_contacts(0.0).is_ok();
        if !is_held {
            exact.bodies[0] = placed;
            exact.contacts.clear();
            exact.find_parts();
        }
        exact.detect(0.0, 0.0);
    }

    /// The forces at every contact of an island, between steps.
    pub fn explain(
        &mut self,
        model: &WorldModel,
        island: &Island,
        state: &mut IslandState,
    ) -> Vec<ContactReport> {
        self.begin(model, island, state).explain(f64::INFINITY)
    }

    #[inline(always)]
    fn begin<'a>(
        &'a mut self,
        model: &'a WorldModel,
        island: &Island<'a>,
        state: &'a mut IslandState,
    ) -> ExactIsland<'a> {
        let Self { balls, parts, saved, candidates, nearby, neighbours, multibody } = self;
        let IslandState { bodies, contacts, joints, impacts, .. } = state;
        balls.clear();
        for (proxy, body) in island.proxies.iter().zip(&mut *bodies) {
            balls.push(Ball::new(model, proxy.slot, island.loads.on(proxy.slot)));
            body.ledger = Ledger::default();
        }
        multibody.reset(model.step());
        let mut exact = ExactIsland {
            around: Surroundings::new(model, island),
            joints,
            neighbours,
            is_blocked: false,
            balls,
            bodies,
            contacts,
            parts,
            impacts,
            top_speed: 0.0,
            saved,
            candidates,
            nearby,
            multibody,
        };
        exact.find_parts();
        exact
    }
}

impl ExactIsland<'_> {
    /// The contact of a lone ball that could meet nothing else, and that nothing pushes.
    /// What one step ends by finding out about that still holds as the next begins.
    #[inline(always)]
    fn only_contact(&mut self) -> Option<&mut Contact> {
        match (self.balls, &mut self.contacts[..]) {
            ([ball], [only])
                if self.around.obstacles == [only.other]
                    && ball.load.is_zero()
                    && ball.is_ball()
                    && self.joints.is_empty() =>
            {
                Some(only)
            }
            _ => None,
        }
    }

    #[inline(always)]
    fn is_only_balls(&self) -> bool {
        self.joints.is_empty() && self.balls.iter().all(Ball::is_ball)
    }

    #[inline(always)]
    fn must_decline(&self) -> bool {
        self.is_blocked || self.multibody.is_spent()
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
