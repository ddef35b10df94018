use super::*;
use crate::physics::rolling::components::Component;
use crate::physics::rolling::{Environment, ExactPath, Part};
use crate::{SceneSource, Simulation};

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

#[test]
fn a_lopsided_top_on_a_joint_keeps_its_energy_and_its_momentum_about_the_vertical() {
    let (position, spin) = (DVec3::new(-0.1, 0.11, -0.01), DVec3::new(-5.0, 8.0, 1.0));
    let velocity = spin.cross(position);
    let text = format!(
        "[world]\nrate=2000\n[[body]]\nname='top'\nbox=[0.3,0.1,0.2]\nmass=2\nrotation_deg=[0,0,34]\n\
         position={position}\nvelocity={velocity}\nspin={spin}\n\
         [[joint]]\ntype='ball'\nbetween=['top','world']\nat=[0,0,0]"
    );
    let mut run = Simulation::new(SceneSource::from_toml("test", &text).unwrap().build().unwrap());
    let first = run.world().body("top").unwrap().clone();
    (0..2000).for_each(|_| run.step().unwrap());
    let last = run.world().body("top").unwrap();
    let [before, after] = [&first, last].map(|top| {
        let orbit = top.mass() * top.pose().position.cross(top.velocity());
        [top.energy(run.world().gravity()), (top.inertia_in_world() * top.spin() + orbit).y]
    });
    assert!(
        (0..2).all(|index| (after[index] - before[index]).abs() < 1e-8),
        "{before:?} {after:?}"
    );
    let pivot = first.pose().inverse_transform_point(DVec3::ZERO);
    assert!(last.pose().transform_point(pivot).length() < 1e-14);
    assert!(last.pose().position.distance(position) > 0.05);
}
