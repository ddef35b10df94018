//! Forecasts, as a step begins, how each joint's servo can reach its target.
//!
//! A copy of each mechanism is posed, with its [`riders`], at a few places on the way. There [`linkage`] finds the
//! servos' loads and inertias, and [`budget`] the accelerations that their strengths allow. Those add up to a braking curve.

mod budget;
mod linkage;
mod riders;

use crate::physics::constraints::{Ends, JointOrder};
use crate::physics::model::{Approach, PIECES, Setpoint, Timing, WorldModel, arrival_tolerance};
use crate::physics::state::{StepJoint, WorldState};
use crate::physics::tolerances::*;
use budget::Allowance;
use linkage::{Dynamics, Linkage};
use riders::BodyPairs;
use std::f64::consts::TAU;

/// A joint whose motor has a target, as the step begins.
#[derive(Clone, Copy, Debug)]
struct JointServo {
    /// Among the step's joints.
    joint: usize,
    strength: f64,
    target: f64,
    top_speed: f64,
    /// The sign of the way to the target, and the distance and speed along that.
    direction: f64,
    distance: f64,
    speed: f64,
    /// The part of the distance that is looked at. A hinge's loads repeat with each turn.
    surveyed: f64,
    /// Metres or radians between the places that are looked at.
    stride: f64,
    /// The acceleration that would have it there within the step. More would only jolt.
    enough: f64,
}

impl JointServo {
    fn of(index: usize, joint: &StepJoint, step: f64) -> Option<Self> {
        let motor = joint.servo().filter(|_| joint.holds())?;
        let Setpoint::Target { position: target, top_speed } = motor.setpoint else { return None };
        let (way, turns) = (target - joint.state.position, joint.model.kind.turns());
        let distance = if way.abs() > arrival_tolerance(target) { way.abs() } else { 0.0 };
        let (direction, time) = (way.signum(), 0.9 * step.min(LONGEST_SUBSTEP));
        Some(Self {
            joint: index,
            strength: motor.strength,
            target,
            top_speed: top_speed.unwrap_or(f64::INFINITY),
            direction,
            distance,
            speed: direction * joint.state.speed,
            surveyed: if turns { distance.min(TAU) } else { distance },
            stride: FORECAST_STRIDE * if turns { 1.0 } else { joint.model.size },
            enough: 4.0 * distance / (time * time),
        })
    }

    /// The fastest that it could be going once it has come this `share` of the way.
    fn speed_after(&self, share: f64, allowance: &Allowance) -> f64 {
        let gone = share * self.surveyed;
        let driven = self.speed * self.speed + 2.0 * allowance.drive * gone;
        let braked = 2.0 * allowance.brake.max(allowance.crawl) * (self.distance - gone);
        driven.min(braked).sqrt().min(self.top_speed)
    }

    /// `allowances` are at even spaces from the joint to the end of the survey.
    fn approach(&self, allowances: &[Allowance]) -> Approach {
        let (spans, piece) = (allowances.len() - 1, self.distance / PIECES as f64);
        let mut braking_curve = [0.0; PIECES + 1];
        for knot in 1..=PIECES {
            let span = (PIECES - knot) * spans / PIECES;
            // Servos do not keep in step with each other, so one that is coupled may meet any of the loads anywhere.
            let around = match self.surveyed < self.distance || allowances[0].is_coupled {
                true => allowances,
                false => &allowances[span..=spans.min(span + 1)],
            };
            let least =
                |part: fn(&Allowance) -> f64| around.iter().map(part).fold(f64::INFINITY, f64::min);
            let squared = match braking_curve[knot - 1] + 2.0 * least(|own| own.brake) * piece {
                squared if squared > 0.0 => squared,
                _ => 2.0 * least(|own| own.crawl) * piece * knot as f64,
            };
            braking_curve[knot] = squared.min(least(|own| own.squared_speed));
        }
        let Self { target, top_speed, direction, distance, .. } = *self;
        let Allowance { drive, brake, opposition, is_coupled, .. } = allowances[0];
        // What it may take from the others changes within the step, and so does the pull of its speed on them.
        let acceleration =
            if is_coupled { drive.min(allowances[spans.min(1)].drive) } else { drive };
        let deceleration = brake.max(0.0) / SERVO_EFFORT;
        Approach {
            target,
            top_speed,
            direction,
            distance,
            acceleration,
            opposition,
            deceleration,
            braking_curve,
        }
    }
}

/// Gives each servo among a step's joints its approach, and its first ramp of the step.
/// `near` gives the slots of each pair of its bodies that could touch.
pub(super) fn steer(
    model: &WorldModel,
    world: &WorldState,
    joints: &mut [StepJoint],
    near: impl Iterator<Item = [usize; 2]>,
) {
    let (step, mut is_any_away) = (model.step(), false);
    for (index, joint) in joints.iter_mut().enumerate() {
        if joint.servo().is_some() && joint.holds() {
            joint.measure(&Ends::new(joint, &world.kinematics, 0.0, |end, _| {
                let body = &world.bodies[joint.model.slots[end].unwrap_or_default()];
                (body.state.motion(&body.model), body.centre_of_mass())
            }));
            is_any_away |= JointServo::of(index, joint, step).is_some_and(|own| own.distance > 0.0);
        }
    }
    if is_any_away {
        let is_inner =
            |joint: &&StepJoint| joint.holds() && joint.ranks().iter().all(Option::is_some);
        let slots = |joint: &StepJoint| joint.model.slots.map(Option::unwrap_or_default);
        let neighbours = BodyPairs::new(near, joints.iter().filter(is_inner).map(slots));
        let (mut order, holding) = (JointOrder::default(), &*joints);
        order.sort(joints.len(), |index| {
            holding[index].ranks().into_iter().flatten().filter(move |_| holding[index].holds())
        });
        for mechanism in order.mechanisms() {
            let mut own = mechanism.to_vec();
            own.sort_unstable();
            forecast(model, world, joints, &own, &neighbours);
        }
    }
    for joint in joints.iter_mut().filter(|joint| joint.servo().is_some()) {
        joint.state.profile.carry_over(step);
        joint.plan_ramp(
            joint.state.position,
            joint.state.speed,
            Timing { now: 0.0, step, substep: 0.0 },
        );
    }
}

/// For the servos of one mechanism, whose joints are at the places `own`.
fn forecast(
    model: &WorldModel,
    world: &WorldState,
    joints: &mut [StepJoint],
    own: &[usize],
    neighbours: &BodyPairs,
) {
    let servo = |&index: &usize| JointServo::of(index, &joints[index], model.step());
    let servos: Vec<JointServo> = own.iter().filter_map(servo).collect();
    if servos.iter().all(|servo| servo.distance == 0.0) {
        return;
    }
    let linkage = || Linkage::new(model, world, joints, own, neighbours);
    let approaches = approaches(linkage(), &servos).unwrap_or_else(|| {
        // Motors that share a motion lock each other, and so may a stop. Each servo then counts only on itself.
        let alone = |servo: &JointServo| {
            approaches(linkage().with_only_motor(servo.joint), &[*servo]).and_then(|own| own[0])
        };
        servos.iter().map(alone).collect()
    });
    for (servo, approach) in servos.iter().zip(approaches) {
        joints[servo.joint].approach = approach.filter(|_| servo.distance > 0.0);
    }
}

/// One for each servo. `None` if the linkage's other rows lock any of them.
///
/// A load that dangles from free joints lags, and then swings through. So it is forecast both as it hangs now, and as
/// if it were welded on, with a reserve for the swing. The slower of the two holds.
fn approaches(mut linkage: Linkage, servos: &[JointServo]) -> Option<Vec<Option<Approach>>> {
    let mut present = linkage.dynamics(servos)?;
    let movers = servos.iter().filter(|servo| servo.distance > 0.0).count();
    let following: Vec<_> = servos.iter().map(|servo| linkage.following(servo, movers)).collect();
    let free = linkage.weld_dangling().then(|| linkage.dynamics(servos)).flatten();
    let free = free.map(|welded| std::mem::replace(&mut present, welded));
    let survey = survey(&mut linkage, servos, &present);
    let free = free.map(|free| (budget::allowances(servos, &free, None), free));
    let approach = |(index, servo): (usize, &JointServo)| {
        let mut allowances: Vec<Allowance> = survey.iter().map(|place| place[index]).collect();
        if let Some((limits, free)) = &free {
            let [welded, free] = [&present, free].map(|own| own.inertia(index, index));
            // Each change of acceleration can set the load pulling twice as hard as the change alone would.
            let swing = 2.0 * (1.0 - free / welded).max(0.0);
            for own in &mut allowances {
                let gentle = (0.5 * own.brake / swing).max(own.crawl / (1.0 + 2.0 * swing));
                own.drive = (own.drive / (1.0 + 2.0 * swing)).min(gentle).min(limits[index].drive);
                own.brake =
                    ((own.brake - swing * own.drive) / (1.0 + swing)).min(limits[index].brake);
            }
        }
        // A rider that was left behind would strike it later. One that is thrown no longer helps it to brake.
        let unaided = SERVO_EFFORT * servo.strength / present.inertia(index, index);
        let [onwards, back] = following[index];
        for own in &mut allowances {
            own.drive = own.drive.min(onwards);
            own.brake = own.brake.min(back.max(unaided));
        }
        (servo.distance > 0.0).then(|| servo.approach(&allowances))
    };
    Some(servos.iter().enumerate().map(approach).collect())
}

/// Each servo's allowance, at each of some even spaces along the way that they all go.
fn survey(linkage: &mut Linkage, servos: &[JointServo], present: &Dynamics) -> Vec<Vec<Allowance>> {
    let strides = servos.iter().map(|servo| servo.surveyed / servo.stride).fold(0.0, f64::max);
    let spans = if strides < 0.01 { 0 } else { (strides.ceil() as usize).min(PIECES) };
    let spans = if spans == 0 { 0 } else { spans.next_power_of_two() };
    let mut survey = vec![budget::allowances(servos, present, None)];
    for span in 1..=spans {
        let (share, last) = (span as f64 / spans as f64, &survey[span - 1]);
        let speeds: Vec<f64> =
            servos.iter().zip(last).map(|(servo, last)| servo.speed_after(share, last)).collect();
        let Some(dynamics) = linkage.pose(servos, share, &speeds) else { break };
        survey.push(budget::allowances(servos, &dynamics, Some(&speeds)));
    }
    // Beyond where a closed loop can go, the last place that it reached stands for the rest.
    survey.resize(spans + 1, survey[survey.len() - 1].clone());
    survey
}
