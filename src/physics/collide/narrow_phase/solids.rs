//! The contacts whose first body is no sphere.

use super::{Meeting, NarrowPhase};
use crate::geometry::convex::{Patch, Wanted};
use crate::geometry::{Piece, Pose, Probe, Shape};
use crate::physics::collide::ContactPoint;
use crate::physics::collide::seams::SolidTouch;
use crate::physics::tolerances::*;
use glam::DVec3;

impl NarrowPhase {
    #[inline(never)]
    pub(super) fn add_solid(&mut self, meeting: &Meeting) {
        let &Meeting { context, rank, counterpart, piece: &piece, centre } = meeting;
        let (proxy, pose) = (&context.heap.proxies[rank], &context.bodies[rank].pose);
        let (between, margin) =
            (pose.inverse() * counterpart.motion.pose, counterpart.margin(proxy));
        let (apart, down) =
            (SAME_POINT * proxy.inner_radius, pose.rotate_back(context.model.gravity));
        let wanted = Wanted { margin, apart, down };
        // Most triangles of a mesh are ruled out by one plane, which costs far less than their contact.
        let ways = [piece.face_towards(centre), Some(piece.probe(centre).normal)];
        let is_clear = |own: &Piece| {
            ways.into_iter().flatten().any(|away| {
                let own_away = between.rotate(away);
                -own.extent(-own_away) - own_away.dot(between.position) - piece.extent(away)
                    > margin
            })
        };
        let velocity = proxy.velocity - counterpart.motion.velocity_at(proxy.centre);
        let travel = LOOK_AHEAD * LOOK_AHEAD * context.slice.tick * velocity;
        let mut patch = self.patch.take().unwrap_or_default();
        for part in context.model[proxy.slot].shape.parts() {
            let Some(envelope) = part.envelope().filter(|own| !is_clear(own)) else { continue };
            let mut fits = true;
            if part.is_hollow() {
                let check = |found: &Patch| fits &= lies_on(part, found, proxy.inner_radius);
                patch.find_all([&envelope, &piece], &between, wanted, check);
            }
            let mut meet = |own: Piece| {
                let first = self.list.len();
                patch.find_all([&own, &piece], &between, wanted, |found| {
                    self.add_patch(meeting, found)
                });
                // The plane that parts two solids now may stand across the path of one that will miss.
                let mut gaps =
                    self.list[first..].iter().map(|own| [own.gap, travel.dot(own.normal)]);
                let mut misses = travel.length() < proxy.inner_radius
                    && gaps.clone().all(|[gap, _]| gap > 0.0)
                    && gaps.any(|[gap, opening]| gap + opening < 0.0);
                if misses {
                    let later =
                        Pose::new(between.position - pose.rotate_back(travel), between.rotation);
                    patch.find_all([&own, &piece], &later, wanted, |found| {
                        misses &= found.points.iter().all(|&(_, gap)| gap > 0.0)
                    });
                }
                if misses {
                    self.creases.extend(self.list.drain(first..));
                }
            };
            match piece {
                Piece::Sphere { radius } if part.is_hollow() => {
                    self.add_ball_in_hollow(meeting, part, between.position, radius)
                }
                _ if fits => meet(envelope),
                _ => {
                    let reach = DVec3::AXES.map(|axis| [piece.extent(axis), -piece.extent(-axis)]);
                    let [high, low] = [0, 1].map(|side| DVec3::from(reach.map(|own| own[side])));
                    let middle = between.transform_point(low.midpoint(high));
                    part.pieces_near(middle, 0.5 * low.distance(high) + margin, |own| {
                        if !is_clear(&own) {
                            meet(own);
                        }
                    });
                }
            }
        }
        self.patch = Some(patch);
    }

    fn add_patch(&mut self, meeting: &Meeting, patch: &Patch) {
        let &Meeting { context, rank, counterpart, .. } = meeting;
        let (proxy, pose) = (&context.heap.proxies[rank], &context.bodies[rank].pose);
        let (first, normal) = (self.list.len(), pose.rotate(patch.normal));
        for &(point, gap) in &patch.points {
            let arm = pose.transform_point(point) - proxy.centre;
            self.add(context, rank, counterpart.who(context), normal, arm, gap);
        }
        if !counterpart.neighbours.is_empty() {
            self.smooth_seam(meeting, first);
        }
    }

    /// A ball meets true curves, whichever of the pair it is. Its `centre` is in the solid's frame.
    fn add_ball_in_hollow(&mut self, meeting: &Meeting, part: &Shape, centre: DVec3, radius: f64) {
        let &Meeting { context, rank, counterpart, .. } = meeting;
        let (proxy, pose) = (&context.heap.proxies[rank], &context.bodies[rank].pose);
        let reach = radius + counterpart.margin(proxy);
        part.features_near(centre, radius, reach, |own| {
            let Probe { distance, normal } = own.probe(centre);
            let arm = pose.transform_point(centre - distance * normal) - proxy.centre;
            if distance <= reach {
                let who = counterpart.who(context);
                self.add(context, rank, who, -pose.rotate(normal), arm, distance - radius);
            }
        });
    }

    /// If the manifold from `first` on is with a seam, those of its points that touch rest on the face that claims it.
    fn smooth_seam(
        &mut self,
        &Meeting { context, rank, counterpart, piece: &piece, centre }: &Meeting,
        first: usize,
    ) {
        let (proxy, motion) = (&context.heap.proxies[rank], counterpart.motion);
        let (manifold, reach) = (&self.list[first..], SEAM_REACH * proxy.inner_radius);
        let on_piece = |contact: &ContactPoint| contact.arm - contact.gap * contact.normal;
        let middle = manifold.iter().map(on_piece).sum::<DVec3>() / manifold.len() as f64;
        // A manifold's points need not lie on the piece, so this finds the part that stands out along its normal.
        let afar = proxy.centre + middle + 8.0 * proxy.radius * manifold[0].normal;
        let Probe { distance, normal } = piece.probe(motion.pose.inverse_transform_point(afar));
        let touch = SolidTouch {
            piece,
            pose: &motion.pose,
            point: afar - distance * motion.pose.rotate(normal),
            normal: manifold[0].normal,
            centre: proxy.centre,
            reach,
        };
        let neighbours = counterpart.neighbours.iter().map(|pair| {
            let slot = pair.other as usize;
            (slot, &context.model[slot].shape, context.obstacle_motion(slot).pose)
        });
        let Some(face) = touch.claimant(neighbours) else { return };
        if !face.hides(&piece, &motion.pose, reach) {
            let ramp = piece.face_towards(centre).map(|normal| motion.pose.rotate(normal));
            let steepness = |normal: DVec3| normal.cross(face.normal).length().max(SEAM_ANGLE);
            let slope = ramp.map_or(1.0, steepness);
            // The way out for a sharp nose is under the slope, through the floor. It must meet the slope instead.
            if touch.normal.dot(face.normal) < 0.0 && steepness(touch.normal) < slope {
                for contact in &mut self.list[first..] {
                    contact.gap *= slope / steepness(touch.normal);
                    contact.normal = ramp.unwrap_or(touch.normal);
                }
                return;
            }
            // A body that could be deep in the slope after one tick had better meet a kerb.
            let closing = (motion.velocity_at(proxy.centre) - proxy.velocity).dot(touch.normal);
            if closing * context.slice.tick > STRAY * proxy.inner_radius {
                return;
            }
            // It may run on until it is `reach` into that slope.
            let ahead =
                manifold.iter().map(|&kerb| ContactPoint { gap: kerb.gap + reach / slope, ..kerb });
            self.creases.extend(ahead.filter(|crease| crease.gap > 0.0));
        }
        for place in (first..self.list.len()).rev() {
            let contact = &mut self.list[place];
            if contact.gap > reach {
                self.list.remove(place);
            } else {
                (contact.normal, contact.gap) =
                    (face.normal, contact.gap * contact.normal.dot(face.normal).max(0.0));
            }
        }
    }
}

/// Whether a patch of a hollow part's envelope is one of the part itself, as it is on a floor.
fn lies_on(part: &Shape, patch: &Patch, size: f64) -> bool {
    let is_true =
        |&(point, gap): &(DVec3, f64)| gap > -0.1 * size && part.is_within(0.1 * size, point);
    patch.points.iter().all(is_true)
}
