//! Free bodies: inertia, forces and damping.

use crate::*;
use tiltlab::{BodyDef, DMat3, DQuat, World};

const MOMENTS: DVec3 = DVec3::new(0.13 / 12.0, 0.10 / 12.0, 0.05 / 12.0);

/// Euler's equations for the 1 kg box of `MOMENTS`, pushed along y at a corner. It returns the spin and rotation.
fn euler(spin: DVec3, force: f64, until: f64) -> (DVec3, DQuat) {
    let y = integrate([spin.x, spin.y, spin.z, 0.0, 0.0, 0.0, 1.0], until, |_, y| {
        let (own, rotation) = (DVec3::from_slice(&y), DQuat::from_slice(&y[3..]));
        let torque =
            DVec3::new(0.05, -0.1, 0.15).cross(rotation.normalize().inverse() * (force * DVec3::Y));
        let (gain, turn) = (
            (torque - own.cross(MOMENTS * own)) / MOMENTS,
            rotation * DQuat::from_vec4(own.extend(0.0)) * 0.5,
        );
        [gain.x, gain.y, gain.z, turn.x, turn.y, turn.z, turn.w]
    });
    let rotation = DQuat::from_slice(&y[3..]).normalize();
    (rotation * DVec3::from_slice(&y), rotation)
}

#[test]
fn a_box_spun_about_its_middle_axis_flips_as_euler_says_and_keeps_its_energy() {
    let mut run = start("[world]; gravity=0; [[body]]; box=[0.1,0.2,0.3]; spin=[0.05,5,0.05]");
    let (energy, (spin, rotation)) = (run.energy(), euler(DVec3::new(0.05, 5.0, 0.05), 0.0, 5.0));
    near3(run.until(5.0).get("body").spin(), spin, 1e-5);
    near(run.get("body").pose().rotation.angle_between(rotation), 0.0, 1e-4);
    near(run.energy(), energy, 1e-11);
}

#[test]
fn a_force_at_a_corner_pushes_and_turns_until_it_ends() {
    let mut run = start(
        "[world]; gravity=0; [[body]]; box=[0.1,0.2,0.3]; [[force]]; body='body'; force=[0,0.5,0]; at=[0.05,-0.1,0.15]; until=0.5",
    );
    near3(run.until(0.5).get("body").spin(), euler(DVec3::ZERO, 0.5, 0.5).0, 2e-3);
    near3(run.until(1.0).at("body"), [0.0, 0.1875, 0.0], 1e-12);
}

#[test]
fn a_force_or_a_torque_rolls_a_ball_on_the_exact_path() {
    for (load, acceleration) in [("force=[0.7,0,0]", 0.5), ("torque=[0,0,-0.07]", 1.0)] {
        let mut run = start(&format!("[board]; [[ball]]; [[force]]; body='ball'; {load}"));
        near3(run.until(1.0).centre(), [0.5 * acceleration, R, 0.0], 1e-12);
    }
}

#[test]
fn forces_add_up_and_clear_and_an_impulse_acts_at_once() {
    let mut world = World::default();
    let id =
        world.add(BodyDef::cuboid("box", [0.1, 0.2, 0.3]).mass(2.0).gravity_scale(0.0)).unwrap();
    world.apply_force_at(id, [0.0, 240.0, 0.0], [0.05, 0.0, 0.0]).unwrap();
    world.apply_force(id, [0.0, 240.0, 0.0]).unwrap();
    (0..3).for_each(|_| world.step().unwrap());
    near3(world.get(id).unwrap().velocity(), DVec3::Y, 1e-12);
    near(world.get(id).unwrap().spin().z, 0.05 / (2.0 * MOMENTS.z), 1e-12);
    world
        .apply_impulse_at(
            id,
            [0.0, -2.0, 0.0],
            world.get(id).unwrap().centre_of_mass() + 0.05 * DVec3::X,
        )
        .unwrap();
    near3(world.get(id).unwrap().velocity(), DVec3::ZERO, 1e-12);
    near(world.get(id).unwrap().spin().z, -0.05 / (2.0 * MOMENTS.z), 1e-12);
}

#[test]
fn damping_does_not_depend_on_the_step_or_the_path() {
    for (rate, shape) in
        [(30, "sphere=0.1"), (1000, "sphere=0.1"), (30, "box=0.1"), (1000, "box=0.1")]
    {
        let mut run = start(&format!(
            "[world]; rate={rate}; gravity=[2,0,0]; [[body]]; {shape}; velocity=[0,1,0]; spin=[0,0,3]; damping=0.5; spin_damping=2; gravity_scale=0.5"
        ));
        near3(
            run.until(2.0).get("body").velocity(),
            [2.0 - 2.0 * (-1f64).exp(), (-1f64).exp(), 0.0],
            1e-10,
        );
        near(run.get("body").spin().z, 3.0 * (-4f64).exp(), 1e-9);
    }
}

#[test]
fn a_hull_gets_its_centre_and_tensor_from_its_points_and_spins_about_that_centre() {
    let (turn, centre) =
        (DQuat::from_scaled_axis(DVec3::new(0.3, -0.5, 0.8)), DVec3::new(1.0, 2.0, 3.0));
    let corner = |i: u8| {
        DVec3::new(0.1, 0.2, 0.3) * (DVec3::from([i & 1, i >> 1 & 1, i >> 2].map(f64::from)) - 0.5)
    };
    let points: Vec<DVec3> = (0..8).map(|i| centre + turn * corner(i)).chain([centre]).collect();
    let mut world = World::default();
    let id = world
        .add(BodyDef::hull("hull", &points).unwrap().gravity_scale(0.0).spin([1.0, 2.0, 3.0]))
        .unwrap();
    let axes = DMat3::from_quat(turn);
    assert!(
        world
            .get(id)
            .unwrap()
            .inertia()
            .abs_diff_eq(axes * DMat3::from_diagonal(MOMENTS) * axes.transpose(), 1e-12)
    );
    let momentum =
        |world: &World| world.get(id).map(|body| body.inertia_in_world() * body.spin()).unwrap();
    let before = momentum(&world);
    (0..240).for_each(|_| world.step().unwrap());
    near3(world.get(id).unwrap().centre_of_mass(), centre, 1e-11);
    near3(momentum(&world), before, 1e-7);
}

#[test]
fn nonsense_is_refused() {
    let mut world = World::default();
    let ball = BodyDef::ball("ball", 0.1);
    for bad in [
        ball.clone().mass(0.0),
        ball.clone().position(DVec3::NAN),
        ball.clone().inertia(DMat3::ZERO),
        BodyDef::ball("ball", -1.0),
        BodyDef::cuboid("box", [1.0, 0.0, 1.0]),
    ] {
        assert!(world.add(bad).is_err());
    }
    assert!(
        BodyDef::hull("flat", &[DVec3::ZERO, DVec3::X, DVec3::Z, DVec3::X + DVec3::Z]).is_err()
    );
    let id = world.add(ball.clone()).unwrap();
    assert!(world.add(ball).is_err() && world.apply_force(id, DVec3::INFINITY).is_err());
}
