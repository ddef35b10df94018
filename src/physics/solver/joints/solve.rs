//! Solves all of a mechanism's rows at once, so that no load can stretch it.

use super::drive::{Demand, Mode};
use super::mechanism::{GROUND, Mechanism, Node, Row, SolverJoint};
use crate::geometry::rotation;
use crate::physics::collide::Context;
use crate::physics::constraints::Spatial;
use crate::physics::state::{Phase, StepJoint};
use crate::physics::tolerances::*;

/// All drives that are wrong change their mode together, for so many rounds. That can go in circles, so then only one does.
const BOLD_ROUNDS: usize = 4;
const MOST_ROUNDS: usize = 12;

#[inline(always)]
fn apply(row: &Row, impulse: f64, nodes: &mut [Node], ties: &mut [SolverJoint]) {
    for (&node, response) in row.nodes.iter().zip(&row.responses) {
        nodes[node].velocity = nodes[node].velocity.plus(response, impulse);
    }
    let tie = &mut ties[row.tie];
    tie.impulse = tie.impulse.plus(&row.wrench, impulse);
    tie.drive.impulse += if row.is_lock { 0.0 } else { impulse };
}

impl Mechanism {
    /// Factors J M⁻¹ Jᵀ, unless that is done. Each row is a little soft, so that redundant ones share their load.
    fn factor(&mut self) {
        let Self { nodes, ties, rows, active, matrix, .. } = self;
        if !active.is_empty() {
            return;
        }
        matrix.clear();
        nodes.iter_mut().for_each(|node| node.first_row = usize::MAX);
        for (index, row) in rows.iter().enumerate() {
            let (tie, mobility) = (&ties[row.tie], row.mobility());
            let softness = match (!row.is_lock).then(|| tie.drive.demand()) {
                _ if mobility == 0.0 || !tie.has_rows => continue,
                Some(Demand::Impulse(_)) => continue,
                Some(Demand::Speed { softness, .. }) => softness,
                None => 0.0,
            };
            let mut first = active.len();
            for node in row.nodes.into_iter().filter(|&node| node != GROUND) {
                nodes[node].first_row = nodes[node].first_row.min(active.len());
                first = first.min(nodes[node].first_row);
            }
            let entry = |column: usize| {
                let other = &rows[active[column]];
                let with = |end: usize| match row.nodes[end] {
                    GROUND => 0.0,
                    node if node == other.nodes[0] => row.responses[end].dot(&other.parts[0]),
                    node if node == other.nodes[1] => row.responses[end].dot(&other.parts[1]),
                    _ => 0.0,
                };
                with(0) + with(1)
            };
            matrix.push(first, entry, mobility, softness + JOINT_SOFTNESS * mobility);
            active.push(index);
        }
    }

    /// Gives the nodes the velocities that the joints allow. A joint that this would break does so, `time` into the step.
    pub fn solve(&mut self, context: &Context, joints: &mut [StepJoint], time: f64) {
        self.drop_broken(joints);
        for round in 1..=MOST_ROUNDS {
            self.factor();
            let Self { nodes, ties, rows, active, matrix, values, looks_ahead, .. } = self;
            let speed = |row: &Row, nodes: &[Node]| {
                row.speed(nodes) + if *looks_ahead { row.lead } else { 0.0 }
            };
            for index in 0..ties.len() {
                if let SolverJoint { driven: Some((row, _)), drive, .. } = &ties[index]
                    && let Demand::Impulse(impulse) = drive.demand()
                    && impulse != drive.impulse
                {
                    apply(&rows[*row], impulse - drive.impulse, nodes, ties);
                }
            }
            values.clear();
            values.extend(active.iter().map(|&row| {
                let (row, drive) = (&rows[row], &ties[rows[row].tie].drive);
                match (!row.is_lock).then(|| drive.demand()) {
                    Some(Demand::Speed { speed: wanted, softness }) => {
                        wanted - softness * drive.impulse - speed(row, nodes)
                    }
                    _ => -speed(row, nodes),
                }
            }));
            matrix.solve(values);
            active
                .iter()
                .zip(&*values)
                .for_each(|(&row, &impulse)| apply(&rows[row], impulse, nodes, ties));

            let mut has_changed = false;
            for tie in ties.iter_mut() {
                let Some(row) = tie.driven.map(|(row, _)| &rows[row]) else { continue };
                let mode = tie.drive.next_mode(speed(row, nodes), row.mobility());
                if mode != tie.drive.mode && (round <= BOLD_ROUNDS || !has_changed) {
                    (tie.drive.mode, has_changed) = (mode, true);
                }
            }
            if !(has_changed || self.break_one(context, joints, time)) {
                return;
            }
            self.active.clear();
        }
    }

    fn drop_broken(&mut self, joints: &[StepJoint]) {
        for tie in self.ties.iter_mut().filter(|tie| tie.has_rows && !joints[tie.joint].holds()) {
            (tie.has_rows, tie.driven) = (false, None);
            self.active.clear();
        }
    }

    /// Breaks a joint that has borne too much in this step, and takes back what it gave beyond that in the last solve.
    fn break_one(&mut self, context: &Context, joints: &mut [StepJoint], time: f64) -> bool {
        let Self { nodes, ties, rows, active, values, .. } = self;
        let is_overstrained = |tie: &SolverJoint| {
            tie.has_rows && joints[tie.joint].gives_way_to(tie.impulse.linear / context.slice.step)
        };
        let Some(broken) = ties.iter().position(is_overstrained) else { return false };
        for (row, impulse) in active.iter().map(|&row| &rows[row]).zip(&*values) {
            if row.tie == broken {
                apply(row, -impulse, nodes, ties);
            }
        }
        joints[ties[broken].joint].let_go(Phase::Broken, time);
        self.drop_broken(joints);
        true
    }

    /// Moves the nodes to take the joints' errors away, and leaves their velocities. A long way is gone gently.
    /// Returns whether it went all of it.
    pub fn mend(
        &mut self,
        context: &Context,
        joints: &[StepJoint],
        shifts: &mut Vec<Spatial>,
    ) -> bool {
        self.factor();
        let Self { nodes, ties, rows, active, matrix, values, .. } = self;
        values.clear();
        values.extend(active.iter().map(|&row| &rows[row]).map(
            |row| match ties[row.tie].drive.mode {
                _ if row.is_lock => -row.error,
                Mode::Stopped(_) => -row.error / joints[ties[row.tie].joint].model.lever(),
                _ => 0.0,
            },
        ));
        matrix.solve(values);
        shifts.clear();
        shifts.resize(nodes.len(), Spatial::ZERO);
        for (row, &value) in active.iter().map(|&row| &rows[row]).zip(&*values) {
            for (&node, response) in row.nodes.iter().zip(&row.responses) {
                shifts[node] = shifts[node].plus(response, value);
            }
        }
        let reach = ties
            .iter()
            .map(|tie| &joints[tie.joint].model)
            .map(|model| model.size.max(model.settings.length))
            .fold(0.0, f64::max);
        let fastest = nodes
            .iter()
            .map(|node| node.velocity.linear.length_squared())
            .fold(PUSH_SPEED * PUSH_SPEED * reach, f64::max);
        let farthest = fastest * context.substep() * context.substep();
        let excess = |shift: &Spatial| {
            (shift.linear.length_squared() / farthest)
                .max(shift.angular.length_squared() / (TURN_ON_A_JOINT * TURN_ON_A_JOINT))
        };
        let share = shifts.iter().map(excess).fold(1.0, f64::max).sqrt().recip();
        for (node, shift) in nodes.iter_mut().zip(&*shifts).skip(GROUND + 1) {
            node.pose.position += share * shift.linear;
            node.pose.rotation = rotation::turn(node.pose.rotation, share * shift.angular);
        }
        share == 1.0
    }
}
