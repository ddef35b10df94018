use super::*;
use crate::physics::constraints::Row;
use crate::physics::model::BodyModel;
use crate::physics::rolling::components::{Component, Ranks};
use crate::physics::rolling::{Environment, ExactPath, Part};
use crate::physics::state::Load;
use crate::{BodyDef, Pose, SceneSource, Simulation};
use glam::DQuat;

#[test]
fn on_one_contact_the_general_method_agrees_with_the_five_steps() {
    let moving = "wobble_deg=[6,4]\nwobble_hz=[0.9,0.7]\nspin=0.5";
    let resisted = "rolling_resistance=0.02\nspin_resistance=0.01";
    for (board, ball) in [
        (moving, "velocity=[0.3,0,0.1]\nrolling=true"),
        (moving, "velocity=[3,0,0]\nspin=[20,9,0]\ndamping=0.2\nspin_damping=0.1"),
        ("bowl=0.6\nspin=0.4", "velocity=[0,0,0.6]\nspin=[0,30,0]\nrolling=true"),
    ] {
        let text = format!("[contact]\n{resisted}\n[board]\n{board}\n[[ball]]\nat=[0.1,0]\n{ball}");
        let mut run =
            Simulation::new(SceneSource::from_toml("test", &text).unwrap().build().unwrap());
        (0..12).for_each(|_| run.step().unwrap());
        let (model, mut world) = (&run.world().model, run.world().state.clone());
        world.kinematics.plan(run.world().time(), model.step(), &world.bodies);
        let (kinematics, graph, loads) = (&world.kinematics, &world.graph, &world.loads);
        let [by_steps, in_general] = [false, true].map(|is_general| {
            let (mut path, mut state) = (ExactPath::default(), Part::default());
            state.slots.push(1);
            state.bodies.push(world.bodies[1].state);
            state.contacts.extend(graph.contacts_of(1).copied());
            let mut exact =
                path.begin(&Environment { model, kinematics, graph, loads }, &mut state).part;
            assert!(matches!(exact.components[..], [Component::Supported { .. }]));
            if is_general {
                exact.components[0] = Component::Group(Ranks::joined(0, std::iter::empty()));
            }
            exact.evolve(0.0, 1e-3);
            assert!(crate::physics::rolling::detect::detect(&mut exact, 1e-3, 0.0).holds());
            state.bodies[0]
        });
        assert!(by_steps.pose.position.distance(in_general.pose.position) < 1e-13, "{text}");
        assert!(by_steps.pose.rotation.abs_diff_eq(in_general.pose.rotation, 1e-11), "{text}");
        assert!(by_steps.velocity.distance(in_general.velocity) < 1e-12, "{text}");
        assert!(by_steps.spin.distance(in_general.spin) < 1e-10, "{text}");
        assert_eq!(by_steps.ball_state, in_general.ball_state);
    }
}

/// A box on a ball joint at the world's origin. Its three rows are all that the joint needs.
struct Top {
    model: BodyModel,
    /// In its own frame.
    pivot: DVec3,
}

const GRAVITY: DVec3 = DVec3::new(0.0, -9.81, 0.0);

impl Mechanism for Top {
    fn assemble(&self, bodies: &[BodyState], _: f64, _: bool, system: &mut System) {
        let body @ &BodyState { pose, velocity, spin, .. } = &bodies[0];
        let arm = pose.rotate(self.pivot);
        system.begin([Member::new(0, &self.model, body, GRAVITY, Load::default(), 0.0)]);
        for axis in DVec3::AXES {
            let row = Row {
                error: axis.dot(pose.position + arm),
                speed: axis.dot(velocity + spin.cross(arm)),
                rate: axis.dot(spin.cross(spin.cross(arm))),
            };
            system.add_row(((0, Spatial { linear: axis, angular: arm.cross(axis) }), None), row);
            system.add_constraint(Law::Rigid { only_pushes: true });
        }
    }

    fn first_rank(&self) -> usize {
        0
    }

    fn audits(&self) -> bool {
        false
    }
}

#[test]
fn a_lopsided_top_on_a_joint_keeps_its_energy_and_its_momentum_about_the_vertical() {
    let model = BodyModel::clone(&BodyDef::cuboid("top", [0.3, 0.1, 0.2]).mass(2.0).model);
    let top = Top { model, pivot: DVec3::new(0.02, -0.15, 0.01) };
    let (rotation, spin) = (DQuat::from_rotation_z(0.6), DVec3::new(-5.0, 8.0, 1.0));
    let position = -(rotation * top.pivot);
    let mut bodies = [BodyState {
        pose: Pose::new(position, rotation),
        velocity: spin.cross(position),
        spin,
        ..BodyState::default()
    }];
    let invariants = |BodyState { pose, velocity, spin, .. }: BodyState| {
        let own = top.model.inertia_in_world(pose.rotation) * spin;
        let energy =
            velocity.length_squared() + 0.5 * spin.dot(own) - 2.0 * GRAVITY.dot(pose.position);
        [energy, (own + 2.0 * pose.position.cross(velocity)).y]
    };
    let (mut multibody, before) = (Multibody::default(), invariants(bodies[0]));
    multibody.reset(1.0, 0);
    for step in 0..2000 {
        let [start, end] = [step, step + 1].map(|step| 5e-4 * f64::from(step));
        multibody.evolve(&top, &mut bodies, start, end);
        multibody.detect(&top, &mut bodies, end, &mut { EventMargins::CLEAR });
    }
    let after = invariants(bodies[0]);
    assert!(
        (0..2).all(|index| (after[index] - before[index]).abs() < 1e-8),
        "{before:?} {after:?}"
    );
    assert!(bodies[0].pose.transform_point(top.pivot).length() < 1e-14);
    assert!(bodies[0].pose.position.distance(position) > 0.05);
}
