//! Which other bodies each body of a part must watch.

use super::ball::Ball;
use super::components::rank_of;
use crate::geometry::convex::Patch;
use crate::geometry::{Motion, Shape};
use crate::physics::collide::{MovingBall, MovingPart, Surroundings};
use crate::physics::model::BodyModel;
use crate::physics::state::{BodyState, Neighbour};

/// Working memory.
#[derive(Default)]
pub(super) struct Neighbours {
    watched: Vec<Neighbour>,
    movers: Vec<(usize, Motion)>,
    patch: Option<Box<Patch>>,
}

/// Of two dynamic bodies, the rounder looks out for the other, and owns their contacts.
fn angularity(model: &BodyModel) -> u8 {
    let is_round = model.shape.parts().iter().all(Shape::is_round);
    [model.is_ball(), is_round, model.rolling_radius > 0.0].map(|is| u8::from(!is)).iter().sum()
}

impl Neighbours {
    /// The obstacles and the solids that the body at `rank` looks out for. Two balls are left to the caller.
    pub fn of<'a>(
        &'a mut self,
        rank: usize,
        around: &Surroundings<'a>,
        (balls, bodies): (&[Ball], &[BodyState]),
    ) -> (Surroundings<'a>, &'a mut Option<Box<Patch>>) {
        let (model, slot) = (around.model, balls[rank].slot);
        let order = |slot: usize| (angularity(&model[slot]), slot);
        self.watched.clear();
        self.movers.clear();
        for &near in
            around.graph.neighbours(slot).iter().filter(|near| around.graph[near.edge].collides())
        {
            let other = near.slot();
            if around.kinematics.get(other).is_some() {
                self.watched.push(near);
            } else if let Some(rank) = rank_of(balls, other)
                .filter(|&rank| !balls[rank].is_ball() && order(slot) < order(other))
            {
                self.watched.push(near);
                self.movers.push((other, bodies[rank].motion(&model[other])));
            }
        }
        (
            Surroundings { obstacles: &self.watched, movers: &self.movers, ..*around },
            &mut self.patch,
        )
    }
}

/// One shape of a body, prepared for a proximity query.
pub(super) enum QueryShape<'a> {
    Sphere(MovingBall),
    Other(MovingPart<'a>),
}

impl Ball {
    /// Each of its parts, with the number of that part's first tip. `motion` is its own.
    pub(super) fn query_shapes<'a>(
        &self,
        model: &'a BodyModel,
        motion: &'a Motion,
    ) -> impl Iterator<Item = (u16, QueryShape<'a>)> {
        (0..).step_by(2).zip(model.shape.parts()).map(move |(first_tip, shape)| {
            let query = match shape.own_tips() {
                [Some(sphere), None] => {
                    let centre = motion.pose.transform_point(sphere.centre);
                    QueryShape::Sphere(MovingBall {
                        radius: sphere.radius,
                        centre,
                        velocity: motion.velocity_at(centre),
                        acceleration: self.gravity + motion.acceleration_at(centre),
                    })
                }
                [tip, _] => QueryShape::Other(MovingPart {
                    shape,
                    motion,
                    size: tip.map_or(model.inner_radius, |tip| tip.radius),
                    acceleration: self.gravity.length()
                        + self.radius * motion.spin.length_squared(),
                }),
            };
            (first_tip, query)
        })
    }
}
