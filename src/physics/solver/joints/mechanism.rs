//! The bodies that joints tie together, and the rows of those joints where the bodies now are.

use super::drive::{Drive, Mode};
use crate::geometry::{Motion, Pose};
use crate::physics::collide::Context;
use crate::physics::constraints::{Axis, Ends, Spatial, old::Skyline};
use crate::physics::model::{JointKind, Timing};
use crate::physics::state::StepJoint;
use crate::physics::tolerances::*;
use glam::{DMat3, DQuat, DVec3};

/// The node of whatever is not dynamic. Nothing moves it, and its rows carry its motion.
pub(super) const GROUND: usize = 0;

/// One of the bodies.
#[derive(Clone, Copy, Debug)]
pub(super) struct Node {
    pub rank: usize,
    /// Of its centre of mass.
    pub pose: Pose,
    pub velocity: Spatial,
    /// These three follow from the rest. The motion is that of its own frame.
    motion: Motion,
    pub inverse_mass: f64,
    pub inverse_inertia: DMat3,
    /// How hard its joints' tensions pull it straight: in N/m, and in N m a radian.
    stiffness: [f64; 2],
    /// If it has been lent mass, the shares of a contact's push and turn that it really takes.
    pub yielding: Option<(f64, DMat3)>,
    /// What its contacts had done in this substep when that was last allowed for.
    pub pushed: Spatial,
    /// Among the active rows.
    pub first_row: usize,
}

impl Node {
    pub fn new(rank: usize) -> Self {
        let (pose, velocity, motion, inverse_mass, stiffness, first_row) = Default::default();
        Self {
            rank,
            pose,
            velocity,
            motion,
            inverse_mass,
            inverse_inertia: DMat3::ZERO,
            stiffness,
            yielding: None,
            pushed: Spatial::ZERO,
            first_row,
        }
    }
}

/// One of the joints.
#[derive(Clone, Copy, Debug)]
pub(super) struct SolverJoint {
    /// Among the island's joints.
    pub joint: usize,
    pub nodes: [usize; 2],
    pub has_rows: bool,
    /// Its row, if it has any stop, spring or motor, and that row's axis.
    pub driven: Option<(usize, Axis)>,
    pub drive: Drive,
    /// On the first body: in this step, and how much of that came before this substep.
    pub impulse: Spatial,
    pub earlier: DVec3,
    /// Newtons, in the last substep.
    pub tension: f64,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Row {
    pub tie: usize,
    pub is_lock: bool,
    pub nodes: [usize; 2],
    /// J, and M⁻¹ Jᵀ.
    pub parts: [Spatial; 2],
    pub responses: [Spatial; 2],
    pub wrench: Spatial,
    /// j: its speed if no node moved.
    pub offset: f64,
    /// The speed that it will gain, on average, as the bodies coast through a substep.
    pub lead: f64,
    /// In metres.
    pub error: f64,
}

impl Row {
    #[inline(always)]
    pub fn speed(&self, nodes: &[Node]) -> f64 {
        self.offset
            + self.parts[0].dot(&nodes[self.nodes[0]].velocity)
            + self.parts[1].dot(&nodes[self.nodes[1]].velocity)
    }

    #[inline(always)]
    pub fn mobility(&self) -> f64 {
        self.parts[0].dot(&self.responses[0]) + self.parts[1].dot(&self.responses[1])
    }
}

#[derive(Debug, Default)]
pub(super) struct Mechanism {
    pub nodes: Vec<Node>,
    /// Those farthest from the first node come first, which keeps the skyline low.
    pub ties: Vec<SolverJoint>,
    pub rows: Vec<Row>,
    /// The rows that are in the matrix. It is empty while that needs factoring.
    pub active: Vec<usize>,
    pub matrix: Skyline,
    /// A number for each active row.
    pub values: Vec<f64>,
    /// The greatest error, in the sizes of the joints.
    pub strain: f64,
    /// Its speeds are those of a move that is yet to come.
    pub looks_ahead: bool,
    /// In this step, a body that turns fast has been lent mass.
    pub has_whipped: bool,
}

impl Mechanism {
    /// Finds the rows for the nodes as they are, `time` into the step.
    pub fn linearise(&mut self, context: &Context, joints: &mut [StepJoint], time: f64) {
        let h = context.substep();
        self.weigh_nodes(context, joints, h);
        let Self { nodes, ties, rows, strain, .. } = self;
        rows.clear();
        *strain = 0.0;
        for (index, tie) in ties.iter_mut().enumerate() {
            let (joint, own) = (&mut joints[tie.joint], tie.nodes.map(|node| &nodes[node]));
            let ends = Ends::new(joint, context.island.kinematics, time, |end, _| {
                (own[end].motion, own[end].pose.position)
            });
            joint.keep_time(time + 0.5 * h, &ends);
            (tie.has_rows, tie.driven) = (joint.holds(), None);
            if !tie.has_rows {
                continue;
            }
            // Past a small turn in a substep, β no longer says where the bodies will go, and to heed it would add energy.
            let swing = ends.frames[0].velocity.distance(ends.frames[1].velocity)
                / joint.state.position.max(joint.model.size);
            let spins =
                ends.frames.iter().map(|frame| frame.spin.length_squared()).fold(0.0, f64::max);
            let turn =
                h * h * spins.max(if joint.model.kind.has_length() { swing * swing } else { 0.0 })
                    / (TURN_ON_A_JOINT * TURN_ON_A_JOINT);
            let ahead = 0.5 * h / (1.0 + turn * turn);
            let row = |axis: &Axis, is_lock: bool, error: f64| {
                let parts = ends.parts(axis);
                let response = |end: usize| Spatial {
                    linear: own[end].inverse_mass * parts[end].linear,
                    angular: own[end].inverse_inertia * parts[end].angular,
                };
                Row {
                    tie: index,
                    is_lock,
                    nodes: tie.nodes,
                    parts,
                    responses: [response(0), response(1)],
                    wrench: axis.wrench,
                    offset: axis.speed
                        - parts[0].dot(&own[0].velocity)
                        - parts[1].dot(&own[1].velocity),
                    lead: ahead * axis.rate,
                    error,
                }
            };
            let first = rows.len();
            ends.locks(&joint.model, |axis| rows.push(row(&axis, true, axis.position)));
            let mut coordinate = joint.measure(&ends);
            // β has no bound at the middle of a cone, though the angle can grow no faster than the bodies turn.
            if joint.model.kind == JointKind::Ball {
                let most = 2.0 * ends.frames[0].spin.distance(ends.frames[1].spin) / h;
                coordinate.rate = coordinate.rate.min(most).max(-most);
            }
            let [low, high] = joint.model.range();
            let is_bounded = low.is_finite() || high.is_finite();
            if is_bounded || joint.model.has_spring() || joint.model.settings.motor.is_some() {
                let error = joint.model.lever()
                    * (coordinate.position - coordinate.position.clamp(low, high));
                rows.push(row(&coordinate, false, error));
                tie.driven = Some((rows.len() - 1, coordinate));
                tie.drive.bound(joint, &coordinate, h);
            }
            *strain = rows[first..]
                .iter()
                .fold(*strain, |most, row| most.max(row.error.abs() / joint.model.size));
        }
        self.active.clear();
    }

    /// A light body under a great tension vibrates faster than a substep can follow. It is lent the mass to slow that.
    fn weigh_nodes(&mut self, context: &Context, joints: &[StepJoint], h: f64) {
        let Self { nodes, ties, has_whipped, .. } = self;
        let model = |node: &Node| &context.model[context.island.proxies[node.rank].slot];
        nodes.iter_mut().for_each(|node| node.stiffness = [0.0; 2]);
        for (tie, end) in ties.iter().flat_map(|tie| [(tie, 0), (tie, 1)]) {
            let (joint, node) = (&joints[tie.joint], &mut nodes[tie.nodes[end]]);
            if tie.nodes[end] != GROUND && tie.tension > 0.0 {
                if joint.model.kind.has_length() {
                    node.stiffness[0] += tie.tension / joint.state.position.max(joint.model.size);
                }
                node.stiffness[1] += tie.tension
                    * joint.model.frames[end].position.distance(model(node).centre_of_mass);
            }
        }
        for node in &mut nodes[GROUND + 1..] {
            let (body, Spatial { linear: velocity, angular: spin }) = (model(node), node.velocity);
            let [mass, moment] = node.stiffness.map(|stiffness| 0.5 * h * h * stiffness);
            let inertia = body.inertia_in_world(node.pose.rotation);
            let lent = (moment - body.least_moment()).max(0.0);
            node.inverse_mass = body.mass.max(mass).recip();
            node.inverse_inertia = (inertia + DMat3::IDENTITY * lent).inverse();
            node.yielding = (mass > body.mass || lent > 0.0)
                .then(|| (node.inverse_mass * body.mass, node.inverse_inertia * inertia));
            *has_whipped |= node.yielding.is_some() && h * spin.length() > TURN_WITH_LENT_MASS;
            let spin_rate = node.inverse_inertia * (inertia * spin).cross(spin);
            node.motion = Motion { velocity, spin, spin_rate, ..Motion::still(node.pose) };
            if body.centre_of_mass != DVec3::ZERO {
                node.motion = node.motion.hold(&Pose::new(-body.centre_of_mass, DQuat::IDENTITY));
            }
        }
    }

    /// Begins a substep for each drive. One of 0 seconds is an impact.
    pub fn begin_drives(&mut self, joints: &mut [StepJoint], time: Timing) {
        let h = time.substep;
        for tie in &mut self.ties {
            if let Some((row, coordinate)) = tie.driven {
                let (joint, row, before) = (&mut joints[tie.joint], &self.rows[row], tie.drive);
                let speed = row.speed(&self.nodes);
                if joint.servo().is_some()
                    && h > 0.0
                    && joint.state.profile.end < time.now + h - EVENT_TIME
                {
                    joint.plan_ramp(coordinate.position, speed, time);
                }
                tie.drive.begin(joint, coordinate.position, speed - row.lead, [time.now, h]);
                if tie.drive.mode == Mode::Held && h == 0.0 {
                    tie.drive.mode = Mode::Free(1.0);
                }
                if !tie.drive.is_like(&before) {
                    self.active.clear();
                }
            }
        }
    }
}
