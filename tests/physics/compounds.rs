//! Bodies of several parts, closed meshes that move, and bodies that pass through each other.

use crate::*;
use tiltlab::{BodyDef, DMat3, World};

#[test]
fn masses_and_inertias_add_about_the_true_centre() {
    let parts = [(-0.2, 1.0), (0.2, 3.0)]
        .map(|(x, mass)| BodyDef::ball("end", R).mass(mass).position([x, 0.0, 0.0]));
    let mut world = World::default();
    let id = world.add(BodyDef::compound("dumbbell", &parts).unwrap()).unwrap();
    let (body, own) = (world.get(id).unwrap(), 0.4 * 4.0 * R * R);
    near(body.mass(), 4.0, 1e-15);
    near3(body.centre_of_mass(), [0.1, 0.0, 0.0], 1e-15);
    let across = own + 0.3 * 0.3 + 3.0 * 0.1 * 0.1;
    assert!(body.inertia().abs_diff_eq(DMat3::from_diagonal([own, across, across].into()), 1e-15));
}

/// Lagrange's equation for a ball whose centre of mass is e below its centre, once it has turned by θ:
/// (I + m (r² + e² - 2 r e cos θ)) θ̈ = -m e (g + r θ̇²) sin θ.
#[test]
fn a_loaded_ball_rocks_and_keeps_its_energy() {
    let (mass, offset) = (1.5, 0.01);
    let inertia = 0.4 * (R * R + 0.5 * 0.01 * 0.01) + offset * offset + 0.5 * 0.02 * 0.02;
    let [angle, _] = integrate([1.5, 0.0], 3.0, |_, [a, w]| {
        let rolling = inertia + mass * (R * R + offset * offset - 2.0 * R * offset * a.cos());
        [w, -mass * offset * (G + R * w * w) * a.sin() / rolling]
    });
    on_both_paths([1e-8, 3e-3], |world, tolerance| {
        let mut run = start(&format!(
            "{world} [contact]; friction=1; restitution=0; [board]; [[body]]; name='ball'; position=[0,{R},0];
             parts=[{{sphere={R},mass=1}},{{sphere=0.01,mass=0.5,position=[0,-0.03,0]}}]; rotation_deg=[0,0,{}]",
            1.5f64.to_degrees()
        ));
        let energy = run.energy();
        near3(run.until(3.0).centre(), [R * (1.5 - angle), R, 0.0], tolerance);
        near(run.energy(), energy, tolerance);
    });
}

#[test]
fn a_table_stands_on_all_of_its_legs() {
    let legs = [[-1, -1], [-1, 1], [1, -1], [1, 1]].map(|sides| {
        let [x, z] = sides.map(|side| 0.2 * f64::from(side));
        format!("{{box=[0.04,0.3,0.04],position=[{x},-0.15,{z}]}},")
    });
    let mut run = start(&format!(
        "[board]; [[body]]; parts=[{}{{box=[0.5,0.04,0.5]}}]; position=[0,0.35,0]; rotation_deg=[3,0,4];
         [[ball]]; at=[0,0]",
        legs.concat()
    ));
    near(run.until(3.0).at("body").y, 0.3, 1e-4);
    near3(run.get("body").pose().rotation * DVec3::Y, DVec3::Y, 1e-3);
    near3(run.centre(), [0.0, R, 0.0], 1e-9);
}

#[test]
fn a_cup_catches_a_marble_and_takes_its_momentum() {
    on_both_paths([1e-9, 1e-4], |world, tolerance| {
        let mut run = start(&format!(
            "{world} [contact]; friction=0; restitution=0; [board]; size=[20,20];
             [[ball]]; radius=0.02; mass=0.1; position=[-0.04,0.1,0]; velocity=[0.3,0,0];
             [[body]]; parts=[{{cylinder={{radius=0.1,length=0.01}},mass=0.3,position=[0,0.005,0]}},
             {{cylinder={{radius=0.1,length=0.08,inner_radius=0.09}},mass=0.1,position=[0,0.05,0]}}]"
        ));
        near(run.until(2.0).get("body").velocity().x, 0.3 * 0.1 / 0.5, 1e-4 + tolerance);
        near3(run.centre() - run.at("body"), [0.07, 0.03, 0.0], 1e-3);
    });
}

/// A closed box of edge 2 with a hollow of edge 1.8, whose faces look into it.
fn hollow_cube() -> String {
    let mut obj = String::new();
    for (half, first) in [(1.0, 1), (-0.9, 9)] {
        for corner in 0..8 {
            let [x, y, z] = [4, 2, 1].map(|bit| if corner & bit == 0 { -half } else { half });
            obj += &format!("v {x} {y} {z}\n");
        }
        for face in
            [[0, 1, 3, 2], [4, 6, 7, 5], [0, 4, 5, 1], [2, 3, 7, 6], [0, 2, 6, 4], [1, 5, 7, 3]]
        {
            let [a, b, c, d] = face.map(|corner| corner + first);
            obj += &format!("f {a} {b} {c} {d}\n");
        }
    }
    obj
}

#[test]
fn a_marble_rolls_inside_a_closed_mesh_as_that_tumbles() {
    let mut run = with_mesh(
        &hollow_cube(),
        "[board]; size=[20,20]; [[ball]]; radius=0.02; mass=0.1; position=[0.03,0.4,0];
         [[body]]; kind='dynamic'; mesh=MESH; scale=0.1; position=[0,0.4,0]; velocity=[2,0,0]; spin=[1,2,-9]",
    );
    let edges = |power: i32| 0.2f64.powi(power) - 0.18f64.powi(power);
    near(run.get("body").inertia().x_axis.x, edges(5) / edges(3) / 6.0, 1e-12);
    for step in 1..=60 {
        let inside = run
            .until(0.05 * f64::from(step))
            .get("body")
            .pose()
            .inverse_transform_point(run.centre());
        assert!(inside.abs().max_element() < 0.0702, "{inside} at step {step}");
    }
    near(run.at("body").y, 0.1, 1e-4);
    near(run.centre().y, 0.03, 1e-4);
}

#[test]
fn bodies_pass_through_the_groups_that_they_name() {
    for (other, through) in [(0b10, true), (0b100, false)] {
        let mut world = World::default();
        world.set_gravity(DVec3::ZERO).unwrap();
        let shapes = [BodyDef::ball("ball", R), BodyDef::capsule("capsule", R, 0.1)];
        for (shape, z) in shapes.into_iter().zip([0.0, 1.0]) {
            world
                .add(shape.position([0.0, 0.0, z]).velocity(DVec3::X).passes_through(0b10))
                .unwrap();
        }
        world
            .add(
                BodyDef::cuboid("wall", [0.1, 1.0, 4.0])
                    .position([0.5, 0.0, 0.5])
                    .mass(1e3)
                    .groups(other),
            )
            .unwrap();
        (0..240).for_each(|_| world.step().unwrap());
        for name in ["ball", "capsule"] {
            assert_eq!(world.body(name).unwrap().pose().position.x > 0.5, through, "{name}");
        }
    }
}
