//! Takes several parts through a whole step. Those that are one ball on a flat face share SIMD lanes.
//!
//! A lane takes the one substep and makes the same watches that the event loop would, so the bits are the same.
//! If any watch fails its result is dropped, and the event loop takes that step.

use super::faces::{BallOnFace, roll_on_faces};
use super::gaps::{watch_damping, watch_obstacles};
use super::{Ball, Environment, Knot, Mode, Part};
use crate::physics::collide::Surroundings;
use crate::physics::tolerances::LONGEST_SUBSTEP;

/// Working memory.
#[derive(Default)]
pub(crate) struct LoneBalls {
    /// The slot of the body whose faces they are on.
    support: usize,
    balls: Vec<BallOnFace>,
    /// The caller's number for each.
    places: Vec<usize>,
    obstacles: Vec<usize>,
}

impl LoneBalls {
    pub fn clear(&mut self) {
        self.balls.clear();
        self.places.clear();
    }

    /// Returns whether a part, as the step begins, is fit for a lane.
    #[inline]
    pub fn admit(&mut self, around: &Environment, part: &Part, place: usize) -> bool {
        if let (Mode::Checked(substep), [contact]) = (part.mode, &part.contacts[..])
            && substep >= around.model.step()
            && (self.balls.is_empty() || contact.other == self.support)
            && let ball = Ball::new(around.model, contact.ball, Default::default())
            && let Some(ball) = BallOnFace::new(&ball, &part.bodies[0], contact)
        {
            self.support = contact.other;
            self.balls.push(ball);
            self.places.push(place);
            return true;
        }
        false
    }

    /// Takes the step, and returns how many balls took it.
    pub fn roll(&mut self, around: &Environment) -> usize {
        let h = around.model.step();
        if !self.balls.is_empty() {
            roll_on_faces(&mut self.balls, &around.kinematics.motions(self.support, [0.0, h]), h);
        }
        self.balls.len()
    }

    pub fn place(&self, lane: usize) -> usize {
        self.places[lane]
    }

    /// Gives a part the result of its lane. Returns false, and leaves it as it was, if an event was missed.
    #[inline]
    pub fn finish(&mut self, around: &Environment, lane: usize, part: &mut Part) -> bool {
        let (Environment { model, kinematics, graph, .. }, own) = (*around, &mut self.balls[lane]);
        let (h, mut contact) = (model.step(), [part.contacts[0]]);
        contact[0].normal = own.normal;
        self.obstacles.clear();
        graph
            .obstacles_near(own.ball.slot)
            .iter()
            .for_each(|near| self.obstacles.push(near.slot()));
        let around =
            Surroundings { model, kinematics, graph, obstacles: &self.obstacles, movers: &[] };
        let (ball, span) = (own.ball.moving(&own.state), [h, h.min(LONGEST_SUBSTEP)]);
        watch_damping(&mut own.outlook, &own.ball, &own.state);
        watch_obstacles(&mut own.outlook, &ball, &mut contact, &around, span);
        if !(own.has_held && own.outlook.holds()) {
            return false;
        }
        part.impacts.clear();
        part.knots.clear();
        for (time, state) in [(0.0, &part.bodies[0]), (h, &own.state)] {
            part.knots.push(Knot { time, centre: state.pose.position, velocity: state.velocity });
        }
        (part.time, part.mode) = (h, Mode::Checked(own.outlook.safe_substep));
        (part.bodies[0], part.contacts[0].normal) = (own.state, own.normal);
        true
    }
}
