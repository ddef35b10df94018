//! Joints in the solver.
//!
//! Contacts are corrected in turn, but that would let a heavy load stretch a light chain. So the joints of each
//! [`Mechanism`] are solved directly, after each sweep over the contacts. A substep is the RATTLE integrator:
//!
//! 1. Before the move, the joints give the velocities that will keep them whole through it.
//! 2. After it, what error is left is mended, and they stop the velocities that they forbid there.

mod drive;
mod mechanism;
mod solve;

use super::block::Block;
use super::integrator::{Integrator, SolverBody};
use crate::geometry::Pose;
use crate::physics::collide::Context;
use crate::physics::constraints::Spatial;
use crate::physics::model::Timing;
use crate::physics::state::{Regime, StepJoint};
use crate::physics::tolerances::{JOINT_STRAIN, MOST_MENDS, OVERLAP};
use drive::{Drive, Mode};
use glam::{DMat3, DVec3};
use mechanism::{GROUND, Mechanism, Node, SolverJoint};

/// Working memory.
#[derive(Debug, Default)]
pub(super) struct Mechanisms {
    /// Only the first `count` are in use.
    mechanisms: Vec<Mechanism>,
    count: usize,
    /// For each mechanism, whether it flies through the substep in hand.
    flying: Vec<bool>,
    /// Each dynamic end's rank, with its joint. Sorted.
    ends: Vec<[usize; 2]>,
    /// By rank, its node. By joint, whether it has a tie.
    nodes: Vec<usize>,
    is_tied: Vec<bool>,
    shifts: Vec<Spatial>,
}

/// An island's bodies partway through a slice.
pub(super) struct Moving<'a> {
    pub context: &'a Context<'a>,
    pub states: &'a mut [SolverBody],
    pub blocks: &'a mut [Block],
}

impl Moving<'_> {
    /// A body's, and its place there.
    fn integrator(&mut self, rank: usize) -> (&mut Integrator, usize) {
        let size = self.context.island.block_size;
        (&mut self.blocks[rank / size].integrator, rank % size)
    }

    fn read_poses(&mut self, mechanism: &mut Mechanism) {
        for node in &mut mechanism.nodes[GROUND + 1..] {
            let position =
                self.context.island.proxies[node.rank].centre + self.states[node.rank].moved;
            let (integrator, index) = self.integrator(node.rank);
            node.pose = Pose::new(position, integrator.jointed_body(index).rotation);
        }
    }

    fn write_poses(&mut self, mechanism: &Mechanism) {
        for &Node { rank, pose, .. } in &mechanism.nodes[GROUND + 1..] {
            self.states[rank].moved = pose.position - self.context.island.proxies[rank].centre;
            let (integrator, index) = self.integrator(rank);
            integrator.jointed_body(index).rotation = pose.rotation;
        }
    }

    /// Contacts know nothing of lent mass. Left as it is, their push on it would grow on its way through the joints.
    fn read_pushed_velocities(&mut self, mechanism: &mut Mechanism) {
        read_velocities(mechanism, self.states);
        for node in &mut mechanism.nodes[GROUND + 1..] {
            let state = self.states[node.rank];
            let (integrator, index) = self.integrator(node.rank);
            let [linear, angular] = integrator.pushed(index, &state);
            let before = std::mem::replace(&mut node.pushed, Spatial { linear, angular });
            if let Some((push, turn)) = node.yielding {
                node.velocity.linear += (push - 1.0) * (linear - before.linear);
                node.velocity.angular += (turn - DMat3::IDENTITY) * (angular - before.angular);
            }
        }
    }

    /// The joints find their whole impulse afresh each time, so the contacts' warm start must not give it again.
    fn write_velocities(&mut self, mechanism: &Mechanism) {
        for &Node { rank, velocity, .. } in &mechanism.nodes[GROUND + 1..] {
            let state = &mut self.states[rank];
            let change = [velocity.linear - state.velocity, velocity.angular - state.spin];
            (state.velocity, state.spin) = (velocity.linear, velocity.angular);
            let (integrator, index) = self.integrator(rank);
            integrator.leave_out_of_warm_start(index, change);
        }
    }

    /// Adds a share of what gravity and applied forces give in a substep.
    fn kick(&mut self, mechanism: &mut Mechanism, share: f64) {
        for node in &mut mechanism.nodes[GROUND + 1..] {
            let (integrator, index) = self.integrator(node.rank);
            node.velocity.linear += share * integrator.jointed_body(index).gain;
        }
    }

    fn is_untouched(&mut self, rank: usize) -> bool {
        let state = self.states[rank];
        let (integrator, index) = self.integrator(rank);
        integrator.is_unopposed(index, &state)
    }
}

fn read_velocities(mechanism: &mut Mechanism, states: &[SolverBody]) {
    for node in &mut mechanism.nodes[GROUND + 1..] {
        node.velocity =
            Spatial { linear: states[node.rank].velocity, angular: states[node.rank].spin };
    }
}

impl Mechanisms {
    pub fn is_empty(&self) -> bool {
        self.count == 0
    }

    pub fn have_whipped(&self) -> bool {
        self.mechanisms[..self.count].iter().any(|mechanism| mechanism.has_whipped)
    }

    /// Sorts an island's joints into mechanisms, by searching breadth first from one body of each.
    pub fn begin_step(&mut self, joints: &[StepJoint], bodies: usize) {
        self.count = 0;
        if joints.is_empty() {
            return;
        }
        let Self { mechanisms, count, ends, nodes, is_tied, .. } = self;
        ends.clear();
        for (index, joint) in joints.iter().enumerate() {
            ends.extend(joint.ranks().into_iter().flatten().map(|rank| [rank, index]));
        }
        ends.sort_unstable();
        nodes.clear();
        nodes.resize(bodies, GROUND);
        is_tied.clear();
        is_tied.resize(joints.len(), false);
        for &[root, _] in &*ends {
            if nodes[root] != GROUND {
                continue;
            }
            *count += 1;
            mechanisms.resize_with(mechanisms.len().max(*count), Mechanism::default);
            let Mechanism { nodes: own, ties, has_whipped, .. } = &mut mechanisms[*count - 1];
            *has_whipped = false;
            own.clear();
            ties.clear();
            own.extend([Node::new(usize::MAX), Node::new(root)]);
            nodes[root] = GROUND + 1;
            for next in GROUND + 1.. {
                let Some(&Node { rank, .. }) = own.get(next) else { break };
                let at = ends[ends.partition_point(|end| end[0] < rank)..].iter();
                for &[_, index] in at.take_while(|end| end[0] == rank) {
                    if std::mem::replace(&mut is_tied[index], true) {
                        continue;
                    }
                    let joint = &joints[index];
                    let mut node = |rank: usize| {
                        if nodes[rank] == GROUND {
                            nodes[rank] = own.len();
                            own.push(Node::new(rank));
                        }
                        nodes[rank]
                    };
                    ties.push(SolverJoint {
                        joint: index,
                        nodes: joint.ranks().map(|rank| rank.map_or(GROUND, &mut node)),
                        has_rows: false,
                        driven: None,
                        drive: Drive::new(joint),
                        impulse: Spatial::ZERO,
                        earlier: DVec3::ZERO,
                        tension: joint.state.force.length(),
                    });
                }
            }
            ties.reverse();
        }
        self.flying.resize(self.count, false);
    }

    pub fn begin_slice(&mut self, moving: &mut Moving, joints: &mut [StepJoint]) {
        for mechanism in &mut self.mechanisms[..self.count] {
            moving.read_poses(mechanism);
            read_velocities(mechanism, moving.states);
            mechanism.linearise(moving.context, joints, moving.context.slice.start);
        }
    }

    /// Has the joints take their plastic part of the impacts that a slice begins with.
    pub fn absorb(
        &mut self,
        context: &Context,
        states: &mut [SolverBody],
        joints: &mut [StepJoint],
    ) {
        for mechanism in &mut self.mechanisms[..self.count] {
            read_velocities(mechanism, states);
            mechanism.looks_ahead = false;
            let (now, step) = (context.slice.start, context.slice.step);
            mechanism.begin_drives(joints, Timing { now, step, substep: 0.0 });
            mechanism.solve(context, joints, context.slice.start);
            for &Node { rank, velocity, .. } in &mechanism.nodes[GROUND + 1..] {
                (states[rank].velocity, states[rank].spin) = (velocity.linear, velocity.angular);
            }
        }
    }

    /// Call it before the forces of a substep are applied.
    pub fn begin_substep(&mut self, moving: &Moving, joints: &mut [StepJoint], now: f64) {
        let (step, substep) = (moving.context.slice.step, moving.context.substep());
        for mechanism in &mut self.mechanisms[..self.count] {
            read_velocities(mechanism, moving.states);
            mechanism.looks_ahead = true;
            mechanism.begin_drives(joints, Timing { now, step, substep });
            mechanism.ties.iter_mut().for_each(|tie| tie.earlier = tie.impulse.linear);
            mechanism.nodes.iter_mut().for_each(|node| node.pushed = Spatial::ZERO);
        }
    }

    pub fn solve(&mut self, moving: &mut Moving, joints: &mut [StepJoint], time: f64) {
        for mechanism in &mut self.mechanisms[..self.count] {
            moving.read_pushed_velocities(mechanism);
            mechanism.solve(moving.context, joints, time);
            moving.write_velocities(mechanism);
        }
    }

    /// With no contact, spring or motor, half of gravity's kick waits until after the move. That makes it second order.
    pub fn solve_before_move(&mut self, moving: &mut Moving, joints: &mut [StepJoint], time: f64) {
        for (mechanism, flies) in self.mechanisms[..self.count].iter_mut().zip(&mut self.flying) {
            *flies =
                mechanism.nodes[GROUND + 1..].iter().all(|node| moving.is_untouched(node.rank))
                    && mechanism.ties.iter().all(|tie| tie.drive.is_passive());
            moving.read_pushed_velocities(mechanism);
            if *flies {
                moving.kick(mechanism, -0.5);
            }
            mechanism.solve(moving.context, joints, time);
            moving.write_velocities(mechanism);
        }
    }

    /// Finds the rows where the bodies have got to at `time`, and mends their errors.
    pub fn follow_move(&mut self, moving: &mut Moving, joints: &mut [StepJoint], time: f64) {
        for (mechanism, &flies) in self.mechanisms[..self.count].iter_mut().zip(&self.flying) {
            let (context, h) = (moving.context, moving.context.substep());
            mechanism
                .ties
                .iter_mut()
                .for_each(|tie| tie.tension = tie.impulse.linear.distance(tie.earlier) / h);
            moving.read_poses(mechanism);
            read_velocities(mechanism, moving.states);
            for _ in 0..MOST_MENDS {
                mechanism.linearise(context, joints, time);
                // Each round squares the strain.
                if mechanism.strain <= OVERLAP
                    || !mechanism.mend(context, joints, &mut self.shifts)
                    || mechanism.strain <= JOINT_STRAIN
                {
                    break;
                }
            }
            moving.write_poses(mechanism);
            mechanism.looks_ahead = false;
            for tie in &mut mechanism.ties {
                tie.driven.inspect(|&(row, _)| tie.drive.end_move(mechanism.rows[row].lead));
            }
            if flies {
                moving.kick(mechanism, 0.5);
                moving.write_velocities(mechanism);
            }
        }
    }

    /// Notes in each joint what it bore through a `step`, whose last substep was `h` seconds.
    pub fn finish(&self, joints: &mut [StepJoint], step: f64, h: f64) {
        for mechanism in &self.mechanisms[..self.count] {
            for tie in &mechanism.ties {
                if !joints[tie.joint].holds() {
                    continue;
                }
                let state = &mut joints[tie.joint].state;
                (state.force, state.torque) =
                    (tie.impulse.linear / step, tie.impulse.angular / step);
                if tie.driven.is_some() {
                    state.stop =
                        if let Mode::Stopped(stop) = tie.drive.mode { Some(stop) } else { None };
                    state.motor =
                        if tie.drive.mode == Mode::Held { Regime::Held } else { Regime::Sliding };
                    state.motor_force = tie.drive.motor_impulse() / h;
                }
            }
        }
    }
}
