//! A copy of a mechanism that can be posed anywhere, and its inverse dynamics there. It has no contacts, but
//! each part carries its riders as if they were fixed to it.
//!
//! With a row for each lock, motor and loaded stop, (J M⁻¹ Jᵀ) λ = a - (J M⁻¹ f + β) gives the forces that
//! the servos need for any accelerations a.

use super::Servo;
use super::riders::{Neighbours, Rider, Seat};
use crate::geometry::{Shape, rotation};
use crate::physics::constraints::{Axis, Ends, Member, Spatial, old::Skyline};
use crate::physics::model::{BodyModel, JointKind, JointSettings, WorldModel};
use crate::physics::state::{Anchor, Body, BodyState, Load, StepJoint, WorldState};
use crate::physics::tolerances::*;
use glam::{DMat3, DVec3};
use std::borrow::Cow;

/// What a mechanism's servos must give, in one pose.
pub(super) struct Dynamics {
    /// For each servo, the force that holds it against weights and springs, and what the speeds add to that.
    pub loads: Vec<[f64; 2]>,
    inertias: Vec<f64>,
}

impl Dynamics {
    /// The force of one servo for a unit acceleration of another, while all the rest hold.
    pub fn inertia(&self, bearer: usize, mover: usize) -> f64 {
        self.inertias[mover * self.loads.len() + bearer]
    }
}

struct Part<'a> {
    model: Cow<'a, BodyModel>,
    state: BodyState,
    load: Load,
    inverse_inertia: DMat3,
    /// The first row that acts on it.
    first_row: usize,
}

impl Part<'_> {
    /// Becomes one rigid body with a rider. Their weights go into its load, since their gravity scales may differ.
    fn carry(&mut self, rider: &Body, load: Load, gravity: DVec3) {
        let Self { model, state, .. } = self;
        let (own_centre, mass) = (state.centre_of_mass(model), model.mass + rider.model.mass);
        let offset = rider.centre_of_mass() - own_centre;
        let shift = offset * (rider.model.mass / mass);
        let [own_force, force] = [(&**model, self.load), (&*rider.model, load)]
            .map(|(model, load)| model.mass * model.acceleration(gravity, load.force));
        self.load = Load {
            force: own_force + force,
            torque: self.load.torque + load.torque - shift.cross(own_force)
                + (offset - shift).cross(force),
        };
        state.velocity += state.spin.cross(shift);

        let (model, arm) = (model.to_mut(), state.pose.rotate_back(offset));
        let spread = DMat3::IDENTITY * arm.length_squared()
            - DMat3::from_cols(arm * arm.x, arm * arm.y, arm * arm.z);
        let turn = state.pose.rotation.inverse() * rider.pose().rotation;
        model.inertia +=
            rider.model.inertia_in_world(turn) + spread * (model.mass * rider.model.mass / mass);
        model.centre_of_mass = state.pose.inverse_transform_point(own_centre + shift);
        // A sphere's centre of mass would be taken to be its origin.
        model.shape = Shape::Cuboid { half_size: DVec3::splat(model.outer_radius) };
        (model.mass, model.gravity_scale) = (mass, 0.0);
        model.invert();
    }

    fn response(&self, to: &Spatial) -> Spatial {
        let linear = self.model.inverse_mass * to.linear;
        Spatial { linear, angular: self.inverse_inertia * to.angular }
    }
}

struct Row {
    axis: Axis,
    /// The place among the island's of the joint whose coordinate this is. A lock has none.
    joint: Option<usize>,
    /// Each dynamic end, with its part of J.
    ends: [Option<(usize, Spatial)>; 2],
}

impl Row {
    fn ends(&self) -> impl Iterator<Item = &(usize, Spatial)> {
        self.ends.iter().flatten()
    }
}

pub(super) struct Linkage<'a> {
    gravity: DVec3,
    world: &'a WorldState,
    parts: Vec<Part<'a>>,
    seats: Vec<Seat>,
    /// Each with its place among the island's. Their ranks are places among the parts.
    joints: Vec<(usize, StepJoint)>,
    rows: Vec<Row>,
    /// The rows of springs, which are not in the matrix. Each has its force at rest, and its damper's.
    springs: Vec<(Row, [f64; 2])>,
    matrix: Skyline,
}

fn has_motor(joint: &StepJoint) -> bool {
    joint.model.settings.motor.is_some_and(|motor| motor.strength > 0.0)
}

impl<'a> Linkage<'a> {
    /// Of the joints at the places `own`, as the step begins.
    pub fn new(
        model: &WorldModel,
        world: &'a WorldState,
        joints: &[StepJoint],
        own: &[usize],
        neighbours: &Neighbours,
    ) -> Self {
        let mut joints: Vec<_> = own.iter().map(|&index| (index, joints[index])).collect();
        let dynamic =
            |joint: &StepJoint, end: usize| joint.ranks()[end].and(joint.model.slots[end]);
        let ends = joints.iter().flat_map(|(_, joint)| [0, 1].map(|end| dynamic(joint, end)));
        let mut slots: Vec<usize> = ends.flatten().collect();
        slots.sort_unstable();
        slots.dedup();
        for (_, joint) in &mut joints {
            for end in 0..2 {
                if let Some(slot) = dynamic(joint, end) {
                    joint.anchors[end] = Anchor::Body(slots.partition_point(|&own| own < slot));
                }
            }
        }
        let part = |&slot: &usize| Part {
            model: Cow::Borrowed(&*world.bodies[slot].model),
            state: world.bodies[slot].state,
            load: world.loads.on(slot),
            inverse_inertia: DMat3::ZERO,
            first_row: 0,
        };
        let mut parts: Vec<Part> = slots.iter().map(part).collect();
        let (riders, seats) = neighbours.riders(model, world, &slots);
        for Rider { slot, part } in riders {
            parts[part].carry(&world.bodies[slot], world.loads.on(slot), model.gravity);
        }
        let (rows, springs, matrix) = Default::default();
        Self { gravity: model.gravity, world, parts, seats, joints, rows, springs, matrix }
    }

    /// Frees every stop, and every motor but that of one joint.
    pub fn with_only_motor(mut self, kept: usize) -> Self {
        for (index, joint) in &mut self.joints {
            joint.state.stop = None;
            joint.model.settings.motor.take_if(|_| *index != kept);
        }
        self
    }

    /// Welds each free joint that is in no closed loop. Returns whether there was any.
    pub fn weld_dangling(&mut self) -> bool {
        let mut counts = vec![0; self.parts.len()];
        let ranks = |joint: &StepJoint| joint.ranks().into_iter().flatten();
        self.joints.iter().flat_map(|(_, joint)| ranks(joint)).for_each(|rank| counts[rank] += 1);
        let (mut left, mut has_welded): (Vec<usize>, _) = ((0..self.joints.len()).collect(), false);
        while let Some(leaf) = left
            .iter()
            .rposition(|&place| ranks(&self.joints[place].1).any(|rank| counts[rank] == 1))
        {
            let place = left.remove(leaf);
            let ends = self.ends(&self.joints[place].1);
            let joint = &mut self.joints[place].1;
            ranks(joint).for_each(|rank| counts[rank] -= 1);
            if !has_motor(joint) && joint.model.kind != JointKind::Fixed {
                joint.align_frames(&ends);
                (joint.model.kind, joint.model.settings) =
                    (JointKind::Fixed, JointSettings::default());
                (joint.state.stop, has_welded) = (None, true);
            }
        }
        has_welded
    }

    fn ends(&self, joint: &StepJoint) -> Ends {
        Ends::new(joint, &self.world.kinematics, 0.0, |_, rank| {
            let Part { model, state, .. } = &self.parts[rank];
            (state.motion(model), state.centre_of_mass(model))
        })
    }

    fn find_rows(&mut self) {
        self.rows.clear();
        self.springs.clear();
        for place in 0..self.joints.len() {
            let ends = self.ends(&self.joints[place].1);
            let (index, joint) = &mut self.joints[place];
            let (coordinate, ranks) = (joint.measure(&ends), joint.ranks());
            let row = |axis: Axis, joint: Option<usize>| {
                let parts = ends.parts(&axis);
                Row { axis, joint, ends: [0, 1].map(|end| Some((ranks[end]?, parts[end]))) }
            };
            ends.locks(&joint.model, |axis| self.rows.push(row(axis, None)));
            if has_motor(joint) || joint.state.stop.is_some() {
                self.rows.push(row(coordinate, Some(*index)));
            }
            if joint.model.has_spring() {
                let [still, moving] = [0.0, coordinate.speed]
                    .map(|speed| joint.model.spring_force(coordinate.position, speed));
                self.springs.push((row(coordinate, None), [still, moving - still]));
            }
        }
    }

    fn factor(&mut self) {
        let Self { parts, rows, matrix, .. } = self;
        matrix.clear();
        for part in parts.iter_mut() {
            part.inverse_inertia = part.model.inertia_in_world(part.state.pose.rotation).inverse();
            part.first_row = usize::MAX;
        }
        for (index, row) in rows.iter().enumerate() {
            let mut first = index;
            for &(rank, _) in row.ends() {
                parts[rank].first_row = parts[rank].first_row.min(index);
                first = first.min(parts[rank].first_row);
            }
            let responses =
                row.ends.map(|end| end.map(|(rank, part)| (rank, parts[rank].response(&part))));
            let entry = |column: usize| {
                let with = |(rank, part): &(usize, Spatial)| {
                    let response = responses.iter().flatten().find(|own| own.0 == *rank);
                    response.map_or(0.0, |(_, response)| response.dot(part))
                };
                rows[column].ends().map(with).sum::<f64>()
            };
            let mobility = entry(index);
            matrix.push(
                first,
                entry,
                mobility,
                (FORECAST_SOFTNESS * mobility).max(f64::MIN_POSITIVE),
            );
        }
    }

    /// The forces or impulses that change each row's speed by so much.
    fn solve(&self, change: impl Fn(&Row) -> f64) -> Vec<f64> {
        let mut values: Vec<f64> = self.rows.iter().map(change).collect();
        self.matrix.solve(&mut values);
        values
    }

    /// Adds what these forces do to each part.
    fn apply<'r>(&self, forces: impl Iterator<Item = (&'r Row, f64)>, motions: &mut [Spatial]) {
        for (row, force) in forces {
            for (rank, part) in row.ends() {
                motions[*rank] = motions[*rank].plus(&self.parts[*rank].response(part), force);
            }
        }
    }

    /// The least motion of each part that changes each row by so much.
    fn least_motion(&self, change: impl Fn(&Row) -> f64) -> Vec<Spatial> {
        let mut motions = vec![Spatial::ZERO; self.parts.len()];
        self.apply(self.rows.iter().zip(self.solve(change)), &mut motions);
        motions
    }

    /// Moves each servo a `share` of its way by Newton's method, and gives it a speed.
    /// `None` if the joints cannot go there.
    pub fn pose(&mut self, servos: &[Servo], share: f64, speeds: &[f64]) -> Option<Dynamics> {
        let servo_of = |row: &Row| servos.binary_search_by_key(&row.joint?, |own| own.joint).ok();
        let shortfall = |row: &Row| match servo_of(row).map(|index| &servos[index]) {
            Some(Servo { target, direction, distance, surveyed, .. }) => {
                target - direction * (distance - share * surveyed) - row.axis.position
            }
            None if row.joint.is_none() => -row.axis.position,
            None => 0.0,
        };
        let size = self.joints.iter().map(|(_, joint)| joint.model.size).fold(1.0, f64::min);
        (0..MOST_MENDS).find(|_| {
            let shifts = self.least_motion(shortfall);
            for (Part { model, state, .. }, shift) in self.parts.iter_mut().zip(shifts) {
                let centre = state.centre_of_mass(model) + shift.linear;
                state.pose.rotation = rotation::turn(state.pose.rotation, shift.angular);
                state.pose.position += centre - state.centre_of_mass(model);
            }
            self.find_rows();
            self.factor();
            self.rows.iter().all(|row| shortfall(row).abs() < SHALLOW * size)
        })?;
        let changes = self.least_motion(|row| match servo_of(row) {
            Some(index) => servos[index].direction * speeds[index] - row.axis.speed,
            None if row.joint.is_none() => -row.axis.speed,
            None => 0.0,
        });
        for (Part { state, .. }, change) in self.parts.iter_mut().zip(changes) {
            (state.velocity, state.spin) =
                (state.velocity + change.linear, state.spin + change.angular);
        }
        self.find_rows();
        // A damper can only slow what drives it, so it is no reason to keep the speed down.
        self.springs.iter_mut().for_each(|(_, forces)| forces[1] = 0.0);
        self.factored_dynamics(servos)
    }

    /// `None` if the other rows lock a servo that is away from its target.
    pub fn dynamics(&mut self, servos: &[Servo]) -> Option<Dynamics> {
        self.find_rows();
        self.factor();
        self.factored_dynamics(servos)
    }

    /// For each servo, the greatest acceleration towards its target, or away if `sense` is -1, that every rider follows.
    /// Call it after [`Self::dynamics`].
    pub fn following(&self, servos: &[Servo], sense: f64) -> Vec<f64> {
        let movers = servos.iter().filter(|servo| servo.distance > 0.0).count() as f64;
        let limit = |servo: &Servo| {
            if self.seats.is_empty() {
                return f64::INFINITY;
            }
            let motions = self
                .least_motion(|row| servo.direction * f64::from(row.joint == Some(servo.joint)));
            let at_seat = |seat: &Seat| {
                let (Part { model, state, .. }, motion) =
                    (&self.parts[seat.part], motions[seat.part]);
                let arm = seat.point - state.centre_of_mass(model);
                let receding = -sense * seat.normal.dot(motion.linear + motion.angular.cross(arm));
                (receding > 0.0).then(|| seat.following / (movers * receding))
            };
            self.seats.iter().filter_map(at_seat).fold(f64::INFINITY, f64::min)
        };
        servos.iter().map(limit).collect()
    }

    fn factored_dynamics(&self, servos: &[Servo]) -> Option<Dynamics> {
        let row_of =
            |servo: &Servo| self.rows.iter().position(|row| row.joint == Some(servo.joint));
        let places: Vec<usize> = servos.iter().map(row_of).collect::<Option<_>>()?;
        let [still, moving] = [false, true].map(|is_moving| {
            let free = |part: &Part| match is_moving {
                false => {
                    let linear = part.model.acceleration(self.gravity, part.load.force);
                    Spatial { linear, angular: part.inverse_inertia * part.load.torque }
                }
                true => {
                    Member::new(0, &part.model, &part.state, DVec3::ZERO, Load::default(), 0.0)
                        .free_acceleration
                }
            };
            let mut accelerations: Vec<Spatial> = self.parts.iter().map(free).collect();
            let springs = self.springs.iter().map(|(row, own)| (row, own[usize::from(is_moving)]));
            self.apply(springs, &mut accelerations);
            self.solve(|row| {
                let bias = if is_moving { row.axis.rate } else { 0.0 };
                -bias - row.ends().map(|(rank, part)| part.dot(&accelerations[*rank])).sum::<f64>()
            })
        });
        let mut inertias = Vec::with_capacity(servos.len() * servos.len());
        for (servo, &place) in servos.iter().zip(&places) {
            if servo.distance == 0.0 {
                inertias.extend(places.iter().map(|&other| f64::from(other == place)));
                continue;
            }
            let forces = self.solve(|row| f64::from(row.joint == Some(servo.joint)));
            (forces[place] > 0.0 && forces[place] < LOCKED_INERTIA * self.bulk(servo))
                .then_some(())?;
            inertias.extend(places.iter().map(|&other| forces[other]));
        }
        let loads = places.iter().map(|&place| [still[place], moving[place]]).collect();
        Some(Dynamics { loads, inertias })
    }

    /// The inertia that a servo would have if it carried every part, with no gearing.
    fn bulk(&self, servo: &Servo) -> f64 {
        let joint = &self.joints[self.joints.partition_point(|own| own.0 < servo.joint)].1;
        let pivot = joint.model.kind.turns().then(|| self.ends(joint).frames[0].pose.position);
        let own = |Part { model, state, .. }: &Part| match pivot {
            Some(pivot) => {
                model.inertia.diagonal().element_sum()
                    + model.mass * state.centre_of_mass(model).distance_squared(pivot)
            }
            None => model.mass,
        };
        self.parts.iter().map(own).sum()
    }
}
