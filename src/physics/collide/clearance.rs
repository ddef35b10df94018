//! What the exact path can know of a part that is no sphere: where its tips meet flat faces, and how far all else is.

use super::{Claimant, Nearby, SeamPlane, SeamQuery, Surroundings};
use crate::geometry::convex::{Patch, Wanted};
use crate::geometry::{Feature, Motion, Probe, Shape, Tip};
use crate::physics::state::Neighbour;
use crate::physics::tolerances::*;
use glam::DVec3;

/// One part of a dynamic body at one instant.
pub(crate) struct MovingPart<'a> {
    pub shape: &'a Shape,
    /// The motion of the whole body.
    pub motion: &'a Motion,
    /// The radius that its tolerances scale with.
    pub size: f64,
    /// A bound on the acceleration of any of its points.
    pub acceleration: f64,
}

impl Surroundings<'_> {
    /// Visits all that a part could reach within `ahead` seconds of `time`. With a face comes which of its two tips
    /// would land there. With anything else comes `None`, and only the solver can take that contact.
    ///
    /// `floors` are the normals of the faces that hold the body already. Those faces claim the seams in their planes.
    pub fn visit_near_part(
        &self,
        part: &MovingPart,
        floors: impl Iterator<Item = DVec3> + Clone,
        [time, ahead]: [f64; 2],
        patch: &mut Patch,
        mut visit: impl FnMut(Option<u16>, Nearby),
    ) {
        let Some(envelope) = part.shape.envelope() else { return };
        let (pose, bounds) = (&part.motion.pose, part.shape.bounds());
        let (centre, radius) = (pose.transform_point(bounds.centre()), bounds.half_size().length());
        let tips = part.shape.own_tips().map(|tip| tip.map(|tip| tip.placed(pose)));
        for body in self.obstacles.iter().map(Neighbour::slot) {
            let motion = self.motion(body, time);
            let slip = |point: DVec3| part.motion.velocity_at(point) - motion.velocity_at(point);
            let speed = slip(centre).length() + radius * (part.motion.spin - motion.spin).length();
            let closing_acceleration = part.acceleration + motion.acceleration_at(centre).length();
            let margin = 4.0 * TOUCH * part.size + ahead * (speed + ahead * closing_acceleration);
            let nearby =
                |body: usize, feature: Feature, point: DVec3, normal: DVec3, gap: f64| Nearby {
                    body,
                    feature,
                    probe: Probe { distance: gap, normal },
                    gap,
                    closing_speed: -slip(point).dot(normal),
                    closing_acceleration,
                };
            let (middle, between) =
                (motion.pose.inverse_transform_point(centre), pose.inverse() * motion.pose);
            self.model[body].shape.pieces_near(middle, radius + margin, |piece| {
                let facing = piece.face_towards(middle).map(|normal| motion.pose.rotate(normal));
                for normal in floors.clone().chain(facing) {
                    let plane = SeamPlane::on_top(&piece, &motion.pose, normal);
                    if plane.height_of(pose.position) - envelope.extent(pose.rotate_back(-normal))
                        > margin
                    {
                        return;
                    }
                    let landings =
                        tips.map(|tip| self.landing(&tip?, &plane, part.size, [time, margin]));
                    if landings.iter().all(Option::is_some) {
                        for (number, landing) in (0..).zip(landings) {
                            if let Some(Landing::On { body, feature, point, normal, gap }) = landing
                            {
                                visit(Some(number), nearby(body, feature, point, normal, gap));
                            }
                        }
                        return;
                    }
                }
                let wanted = Wanted { margin, ..Wanted::default() };
                patch.find_all([&envelope, &piece], &between, wanted, |patch| {
                    let normal = pose.rotate(patch.normal);
                    for &(point, gap) in &patch.points {
                        let point = pose.transform_point(point);
                        visit(None, nearby(body, Feature::corner(point), point, normal, gap));
                    }
                });
            });
        }
    }

    /// `None` unless a tip is clear of a plane by the `margin`, or lies over a real face in it.
    fn landing(
        &self,
        tip: &Tip,
        plane: &SeamPlane,
        size: f64,
        [time, margin]: [f64; 2],
    ) -> Option<Landing> {
        let height = plane.height_of(tip.lowest(plane.normal));
        let is_flat = tip.axis.is_some_and(|axis| axis.cross(plane.normal).length() < FLATTEST_RIM);
        if height > margin {
            return Some(Landing::Clear);
        } else if is_flat || height < -SHALLOW * size {
            return None;
        }
        let hair = SEAM * size;
        let above = tip.lowest(plane.normal) + (hair - height) * plane.normal;
        let (radius, reach, tolerance) = (Some(hair), 2.0 * hair, 0.5 * hair);
        let query = SeamQuery {
            point: above,
            radius,
            reach,
            normal: plane.normal,
            angle: SAME_CONTACT,
            tolerance,
        };
        let placed = |slot: usize| (slot, &self.model[slot].shape, self.motion(slot, time).pose);
        let Claimant { slot: body, pose, feature, probe: Probe { distance, normal }, .. } =
            query.claimant(self.obstacles.iter().map(Neighbour::slot).map(placed))?;
        let point = tip.lowest(normal);
        let gap = feature.probe(pose.inverse_transform_point(point)).distance;
        let is_in_plane =
            (distance - hair).abs() < tolerance && super::is_one_contact(normal, plane.normal);
        (feature.is_face() && is_in_plane).then_some(Landing::On {
            body,
            feature,
            point,
            normal,
            gap,
        })
    }
}

#[derive(Clone, Copy)]
enum Landing {
    Clear,
    On { body: usize, feature: Feature, point: DVec3, normal: DVec3, gap: f64 },
}
