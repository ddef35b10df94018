//! The narrow phase: the contacts of each pair that the survey found.

use super::Job;
use super::contact::{Contact, Forces, Other, Palette};
use crate::geometry::convex::Patch;
use crate::geometry::{Motion, Piece, Pose, Probe};
use crate::physics::material::Coefficients;
use crate::physics::mover::Mover;
use crate::physics::tolerances::*;
use glam::DVec3;

/// Finds the contacts whose first body is in one neighbourhood.
#[derive(Default)]
pub(super) struct Narrow {
    /// In order of that body's rank.
    pub list: Vec<Contact>,
    pub palette: Palette,
    patch: Patch,
    /// For the body in hand: the flat surfaces that it stands on, as outward normals and offsets.
    floors: Vec<(DVec3, f64)>,
}

/// The second body of a pair.
struct Counterpart<'a> {
    other: Other,
    slot: usize,
    motion: &'a Motion,
    /// The farthest that its surface may come towards the first body.
    advance: f64,
}

impl Counterpart<'_> {
    fn margin(&self, mover: &Mover) -> f64 {
        mover.slack + mover.travel.length() + self.advance
    }

    fn who(&self, job: &Job) -> (Other, usize, usize) {
        (self.other, self.slot, std::sync::Arc::as_ptr(&job.bodies[self.slot].form).addr())
    }
}

/// A mover, and one piece of its counterpart.
struct Meeting<'a> {
    job: &'a Job<'a>,
    rank: usize,
    counterpart: &'a Counterpart<'a>,
    piece: Piece<'a>,
    /// The mover's, in the counterpart's frame.
    centre: DVec3,
    /// The normal of a floor that the piece lies wholly under.
    cover: Option<DVec3>,
}

impl Narrow {
    /// Adds the contacts of one body with the movers and the obstacles that it could meet.
    #[inline(always)]
    pub fn find(&mut self, job: &Job, rank: usize, pairs: &[[u32; 2]], obstacles: &[[u32; 2]]) {
        for &[_, other] in pairs {
            self.meet_mover(job, rank, other);
        }
        self.meet_obstacles(job, rank, obstacles);
    }

    #[inline(always)]
    fn meet_mover(&mut self, job: &Job, rank: usize, other_rank: u32) {
        let (mover, other) = (&job.movers[rank], &job.movers[other_rank as usize]);
        if mover.is_sphere && other.is_sphere {
            let (offset, travel) =
                (mover.centre - other.centre, || job.duration * (mover.velocity - other.velocity));
            let (normal, gap) =
                plane(&Piece::Sphere { radius: other.radius }, offset, travel, mover.radius);
            if gap <= mover.advance(-normal) + other.advance(normal) {
                self.add(
                    job,
                    rank,
                    (Other::Mover(other_rank), other.slot, other.form),
                    normal,
                    -mover.radius * normal,
                    gap,
                );
            }
        } else {
            self.meet_angular_mover(job, rank, other_rank);
        }
    }

    #[inline(never)]
    fn meet_angular_mover(&mut self, job: &Job, rank: usize, other_rank: u32) {
        let other = &job.movers[other_rank as usize];
        let motion = &job.bodies[other.slot].coasting(0.0);
        let counterpart = Counterpart {
            other: Other::Mover(other_rank),
            slot: other.slot,
            motion,
            advance: other.slack + other.travel.length(),
        };
        self.floors.clear();
        self.meet(job, rank, &counterpart, false);
    }

    fn meet_obstacles(&mut self, job: &Job, rank: usize, obstacles: &[[u32; 2]]) {
        let mover = &job.movers[rank];
        self.floors.clear();
        let first = self.list.len();
        // The first round finds the floors. Only if it met more than they is a second needed, to drop the seams.
        for drops_seams in [false, true] {
            self.list.truncate(first);
            for &[_, slot] in obstacles {
                let motion = &*job.bodies.motion(slot as usize, 0.0);
                let distance =
                    (mover.centre - motion.pose.position).abs().element_sum() + mover.radius;
                let advance = motion.farthest_travel(distance, job.duration);
                self.meet(
                    job,
                    rank,
                    &Counterpart {
                        other: Other::Obstacle(slot),
                        slot: slot as usize,
                        motion,
                        advance,
                    },
                    drops_seams,
                );
            }
            let is_floor =
                |contact: &Contact| self.floors.iter().any(|(normal, _)| *normal == contact.normal);
            if self.floors.is_empty()
                || (mover.is_sphere && self.list[first..].iter().all(is_floor))
            {
                break;
            }
        }
    }

    #[inline(always)]
    fn meet<'a>(
        &mut self,
        job: &'a Job,
        rank: usize,
        counterpart: &'a Counterpart,
        drops_seams: bool,
    ) {
        let (mover, pose) = (&job.movers[rank], &counterpart.motion.pose);
        let (shape, first) = (&job.bodies[counterpart.slot].form.shape, self.list.len());
        let (centre, reach) =
            (pose.inverse_transform_point(mover.centre), mover.radius + counterpart.margin(mover));
        let meeting = |floors: &[(DVec3, f64)], piece: Piece<'a>| {
            let cover = if drops_seams {
                cover(floors, &piece, pose, SEAM * mover.inner_radius)
            } else {
                None
            };
            Meeting { job, rank, counterpart, piece, centre, cover }
        };
        match mover.is_sphere {
            true => shape.features_near(
                centre,
                mover.radius,
                reach,
                #[inline(always)]
                |piece| {
                    let floor = self.add_sphere(&meeting(&self.floors, piece), first);
                    self.floors.extend(floor.filter(|_| !drops_seams));
                },
            ),
            false => shape.pieces_near(centre, reach, |piece| {
                let floor = self.add_solid(&meeting(&self.floors, piece));
                self.floors.extend(floor.filter(|_| !drops_seams));
            }),
        }
    }

    /// Returns its plane, if the piece is a floor. The pair's earlier contacts begin at `first`.
    #[inline(always)]
    fn add_sphere(
        &mut self,
        &Meeting { job, rank, counterpart, piece, centre, cover }: &Meeting,
        first: usize,
    ) -> Option<(DVec3, f64)> {
        let (mover, motion) = (&job.movers[rank], counterpart.motion);
        let travel = || {
            motion
                .pose
                .rotate_back(job.duration * (mover.velocity - motion.velocity_at(mover.centre)))
        };
        let (own_normal, gap) = plane(&piece, centre, travel, mover.radius);
        let normal = motion.pose.rotate(own_normal);
        let is_seam = cover.is_some_and(|floor| !normal.abs_diff_eq(floor, SAME_CONTACT));
        let is_twin = |contact: &Contact| {
            contact.normal.abs_diff_eq(normal, SAME_NORMAL)
                && (contact.gap - gap).abs() <= SEAM * mover.radius
        };
        if gap > mover.advance(-normal) + counterpart.advance
            || is_seam
            || self.list[first..].iter().any(is_twin)
        {
            return None;
        }
        self.add(job, rank, counterpart.who(job), normal, -mover.radius * normal, gap);
        piece
            .nearest(centre)
            .is_face()
            .then(|| (normal, normal.dot(mover.centre) - mover.radius - gap))
    }

    /// Returns the plane of the piece's face, if that is a floor.
    #[inline(never)]
    fn add_solid(
        &mut self,
        &Meeting { job, rank, counterpart, piece, centre, cover }: &Meeting,
    ) -> Option<(DVec3, f64)> {
        let (mover, pose) = (&job.movers[rank], &counterpart.motion.pose);
        let body = &job.bodies[mover.slot];
        body.form.shape.pieces_near(DVec3::ZERO, f64::INFINITY, |own| {
            self.patch.find(
                &own,
                &piece,
                &(body.pose.inverse() * *pose),
                counterpart.margin(mover),
                SAME_POINT * mover.inner_radius,
            );
        });
        let found = body.pose.rotate(self.patch.normal);
        let is_along = |normal: &DVec3| normal.dot(found) > SAME_PATCH.into();
        let normal = cover.map_or(Some(found), |floor| Some(floor).filter(is_along))?;
        for index in 0..self.patch.points.len() {
            let (point, gap) = self.patch.points[index];
            self.add(
                job,
                rank,
                counterpart.who(job),
                normal,
                body.pose.transform_point(point) - mover.centre,
                gap,
            );
        }
        let touches =
            self.patch.points.iter().any(|&(_, gap)| gap.abs() <= MARGIN * mover.inner_radius);
        piece
            .face_towards(centre)
            .map(|normal| pose.rotate(normal))
            .filter(|normal| touches && is_along(normal))
            .map(|normal| (normal, top(&piece, pose, normal)))
    }

    /// `who` is the second body, its slot and the address of its form.
    #[inline(always)]
    fn add(
        &mut self,
        job: &Job,
        rank: usize,
        (other, slot, form): (Other, usize, usize),
        normal: DVec3,
        arm: DVec3,
        gap: f64,
    ) {
        let mover = &job.movers[rank];
        let material = |slot: usize| &job.bodies[slot].form.material;
        let coefficients = self.palette.find([mover.form, form], || {
            Coefficients::between(material(mover.slot), material(slot), job.material)
        });
        self.list.push(Contact {
            mover: rank as u32,
            other,
            coefficients,
            normal,
            arm,
            gap,
            size: match other {
                Other::Mover(rank) => {
                    mover.inner_radius.min(job.movers[rank as usize].inner_radius)
                }
                Other::Obstacle(_) => mover.inner_radius,
            },
            forces: Forces::default(),
        });
    }
}

/// The normal of a floor that a piece lies wholly under. It cannot be met, but its edge would look like a kerb.
#[inline(never)]
fn cover(floors: &[(DVec3, f64)], piece: &Piece, pose: &Pose, tolerance: f64) -> Option<DVec3> {
    floors
        .iter()
        .find(|(normal, offset)| top(piece, pose, *normal) <= offset + tolerance)
        .map(|floor| floor.0)
}

/// How far a piece at `pose` reaches along `normal`, in the world.
#[inline(always)]
fn top(piece: &Piece, pose: &Pose, normal: DVec3) -> f64 {
    piece.extent(pose.rotate_back(normal)) + normal.dot(pose.position)
}

/// The normal of a plane that parts a ball from a piece through the whole step, and the gap to it.
///
/// The plane that parts them now may stand across the path of a ball that will miss. So a fast ball
/// gets the plane from where it strikes, or else passes closest.
#[inline(always)]
fn plane(
    piece: &Piece,
    centre: DVec3,
    travel: impl FnOnce() -> DVec3,
    radius: f64,
) -> (DVec3, f64) {
    let Probe { distance, normal } = piece.probe(centre);
    let gap = distance - radius;
    if gap <= 0.0 {
        return (normal, gap);
    }
    let travel = travel();
    if travel.length_squared() < 0.04 * radius * radius || gap + travel.dot(normal) >= 0.0 {
        return (normal, gap);
    }
    let (mut share, mut plane) = (0.0, (normal, gap));
    for halvings in 1..=12 {
        let trial = share + 0.5f64.powi(halvings);
        let Probe { distance, normal } = piece.probe(centre + trial * travel);
        if distance > radius && travel.dot(normal) < 0.0 {
            (share, plane) = (trial, (normal, distance - radius - trial * travel.dot(normal)));
        }
    }
    plane
}
