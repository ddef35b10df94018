//! What a ball can meet during a step: bodies whose motion is known in advance.

use super::{Ball, Declined, State};
use crate::geometry::{Feature, Motion, Piece, Probe};
use crate::physics::material::Coefficients;
use crate::physics::tolerances::{SHALLOW, TOUCH};
use crate::physics::{Bodies, Material};
use glam::DVec3;

pub(crate) struct Surroundings<'a> {
    pub bodies: &'a Bodies,
    /// The slots of the bodies to look at.
    pub obstacles: &'a [usize],
    pub material: &'a Material,
    /// The world's time when the step began. Every other time counts from there.
    pub start: f64,
    pub duration: f64,
}

/// A feature near the ball.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Nearby {
    pub body: usize,
    /// In that body's frame.
    pub feature: Feature,
    /// In the world's frame.
    pub probe: Probe,
    pub gap: f64,
    pub closing_speed: f64,
    /// A bound on how fast the closing speed can grow.
    pub closing_acceleration: f64,
}

impl Surroundings<'_> {
    #[inline(always)]
    pub fn motion(&self, body: usize, time: f64) -> std::borrow::Cow<'_, Motion> {
        self.bodies.motion(body, time)
    }

    pub fn is_only_support(&self, state: &State) -> bool {
        state
            .support
            .as_ref()
            .is_some_and(|support| matches!(self.obstacles, &[only] if only == support.body))
    }

    pub fn coefficients(&self, ball: &Ball, body: usize) -> Coefficients {
        Coefficients::between(ball.material, &self.bodies[body].form.material, self.material)
    }

    /// The soonest that a ball on a flat face could roll to a hole or a gap in it.
    pub fn time_to_border(
        &self,
        body: usize,
        contact: DVec3,
        velocity: DVec3,
        [time, ahead]: [f64; 2],
    ) -> f64 {
        let shape = &self.bodies[body].form.shape;
        let mut soonest = f64::INFINITY;
        if ahead > 0.0 && shape.has_borders() {
            let motion = self.motion(body, time);
            let velocity = motion.pose.rotate_back(velocity - motion.velocity_at(contact));
            shape.borders_near(
                motion.pose.inverse_transform_point(contact),
                velocity.length() * ahead,
                |border| {
                    soonest = soonest.min(
                        border.distance.abs()
                            / (-velocity.dot(border.normal)).max(f64::MIN_POSITIVE),
                    );
                },
            );
        }
        soonest
    }

    /// The move that ends every overlap as the step begins, unless one is too deep.
    pub fn way_out(&self, ball: &Ball, state: &State) -> Result<DVec3, Declined> {
        let mut way = DVec3::ZERO;
        self.visit_nearby(ball, state, [0.0; 2], |near, _| {
            way -= (near.gap + way.dot(near.probe.normal)).min(0.0) * near.probe.normal
        });
        if way.length() <= SHALLOW * ball.radius { Ok(way) } else { Err(Declined) }
    }

    /// Visits every feature that the ball could reach within `ahead` seconds of `time`.
    /// With each comes how far its piece reaches from the ball's centre in any direction.
    #[inline(always)]
    pub fn visit_nearby(
        &self,
        ball: &Ball,
        state: &State,
        [time, ahead]: [f64; 2],
        mut visit: impl FnMut(Nearby, &dyn Fn(DVec3) -> f64),
    ) {
        for &body in self.obstacles {
            let motion = self.motion(body, time);
            let velocity = state.velocity - motion.velocity_at(state.centre);
            // Sums of components bound the lengths without a square root.
            let speed = velocity.abs().element_sum();
            let apparent = ball.gravity
                - motion.acceleration_at(state.centre)
                - 2.0 * motion.spin.cross(velocity);
            let closing_acceleration = apparent.abs().element_sum();
            let reach =
                (1.0 + 4.0 * TOUCH) * ball.radius + ahead * (speed + ahead * closing_acceleration);

            let centre = motion.pose.inverse_transform_point(state.centre);
            self.bodies[body].form.shape.features_near(
                centre,
                ball.radius,
                reach,
                #[inline(always)]
                |piece: Piece| {
                    let feature = piece.nearest(centre);
                    let Probe { distance, normal } = feature.probe(centre);
                    if distance <= reach {
                        let normal = motion.pose.rotate(normal);
                        // A bowl curves round to meet a ball that flies straight.
                        let closing_acceleration = match feature {
                            Feature::Bowl { radius, .. } => {
                                closing_acceleration + speed * speed / radius
                            }
                            _ => closing_acceleration,
                        };
                        visit(
                            Nearby {
                                body,
                                feature,
                                probe: Probe { distance, normal },
                                gap: distance - ball.radius,
                                closing_speed: -velocity.dot(normal),
                                closing_acceleration,
                            },
                            &|direction| {
                                let direction = motion.pose.rotate_back(direction);
                                piece.extent(direction) - direction.dot(centre)
                            },
                        );
                    }
                },
            );
        }
    }
}
