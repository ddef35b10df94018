//! Which bodies have entered and left each sensor.

use super::{Body, Event, EventKind, World};
use crate::geometry::Pose;
use crate::geometry::cast::Sweep;
use crate::geometry::convex::Patch;
use glam::DVec3;

impl World {
    /// `movers` gives each dynamic body's slot, and where its centre began the step that has just been taken from `start`.
    pub(super) fn read_sensors(
        &mut self,
        movers: impl Iterator<Item = (usize, DVec3)> + Clone,
        start: f64,
    ) {
        let Self { bodies, sensed, events, rate, .. } = self;
        for sensor in bodies.roster.sensors.iter().map(|&slot| &bodies[slot]) {
            let before = bodies.motion(sensor.id.slot(), 0.0).pose;
            for (slot, began) in movers.clone() {
                let body = &bodies[slot];
                if body.form.is_ghost
                    || bodies.ancestors(sensor.id.slot()).any(|ancestor| ancestor == slot)
                {
                    continue;
                }
                let pair = [sensor.id, body.id];
                let (was_inside, is_inside) = (sensed.contains(&pair), overlap(body, sensor));
                if was_inside && is_inside {
                    continue;
                }
                // In the sensor's frame. A fast body may be in and out again within the step.
                let ends = [
                    before.inverse_transform_point(began),
                    sensor.pose.inverse_transform_point(body.centre_of_mass()),
                ];
                let inwards = || first_touch(body, sensor, ends);
                let outwards =
                    || first_touch(body, sensor, [ends[1], ends[0]]).map(|share| 1.0 - share);
                let (entered, left) = match (was_inside, is_inside) {
                    (true, _) => (None, outwards().or(Some(1.0))),
                    (_, true) => (inwards().or(Some(1.0)), None),
                    // A touch at either end of the step belongs to the step beside it.
                    _ => inwards()
                        .filter(|&share| share > 0.0)
                        .and_then(|entered| {
                            Some((entered, outwards().filter(|&share| share < 1.0)?))
                        })
                        .unzip(),
                };
                for (kind, share) in [(EventKind::Enter, entered), (EventKind::Leave, left)] {
                    events.extend(share.map(|share| Event {
                        time: start + share / *rate,
                        kind,
                        body: body.id,
                        other: Some(sensor.id),
                        point: began.lerp(body.centre_of_mass(), share),
                        speed: body.velocity.length(),
                    }));
                }
                if is_inside {
                    sensed.insert(pair);
                } else if was_inside {
                    sensed.remove(&pair);
                }
            }
        }
    }
}

fn overlap(body: &Body, sensor: &Body) -> bool {
    let (centre, reach) =
        (sensor.pose.inverse_transform_point(body.centre_of_mass()), body.form.outer_radius);
    let near = sensor.form.shape.is_within(reach, centre);
    if !near || body.form.is_sphere() {
        return near;
    }
    let (mut patch, mut found) = (Patch::default(), false);
    body.form.shape.pieces_near(DVec3::ZERO, f64::INFINITY, |own| {
        sensor.form.shape.pieces_near(centre, reach, |piece| {
            patch.find(&own, &piece, &(body.pose.inverse() * sensor.pose), 0.0, 0.0);
            found |= !patch.points.is_empty();
        });
    });
    found
}

/// The share of the way at which the ball inside `body` first touches the sensor.
fn first_touch(body: &Body, sensor: &Body, [from, to]: [DVec3; 2]) -> Option<f64> {
    let length = from.distance(to);
    let sweep = Sweep {
        origin: from,
        direction: (to - from).try_normalize()?,
        length,
        radius: body.form.inner_radius,
    };
    sensor.meet(&Pose::IDENTITY, &sweep).map(|hit| hit.distance / length)
}
