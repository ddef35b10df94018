//! Boards made of triangles.

use crate::*;
use std::fmt::Write;

/// A square of side 4, cut at random again and again. Nothing is welded, the windings are mixed,
/// and rounding opens cracks at the T-junctions.
fn messy_floor(random: &mut fastrand::Rng) -> String {
    let corner = |x: f64, z: f64| DVec2::new(x, z) * 2.0;
    let mut triangles = vec![
        [corner(-1.0, -1.0), corner(1.0, -1.0), corner(1.0, 1.0)],
        [corner(-1.0, -1.0), corner(-1.0, 1.0), corner(1.0, 1.0)],
    ];
    for index in 0..2000 {
        let mut corners = triangles[index];
        random.shuffle(&mut corners);
        let cut = corners[1].lerp(corners[2], 0.2 + 0.6 * random.f64());
        triangles.extend([[corners[0], corners[1], cut], [corners[0], cut, corners[2]]]);
    }
    triangles[2000..].iter().fold(String::new(), |mut obj, corners| {
        corners
            .iter()
            .for_each(|corner| writeln!(obj, "v {:.6} 0 {:.6}", corner.x, corner.y).unwrap());
        obj + "f -1 -2 -3\n"
    })
}

#[test]
fn a_flat_mesh_however_it_is_cut_is_a_plane() {
    for seed in 0..6 {
        let obj = messy_floor(&mut fastrand::Rng::with_seed(seed));
        let ball = ["radius=0.003; at=[0.2,-0.1]", "position=[0,0.5,0]; velocity=[0.3,0,0.1]"]
            [seed as usize % 2];
        let rest = format!("wobble_deg=[6,4]; wobble_hz=[0.9,0.7]; [[ball]]; {ball}");
        near3(
            with_mesh(&obj, &format!("[board]; mesh=MESH; {rest}")).until(2.0).centre(),
            start(&format!("[board]; {rest}")).until(2.0).centre(),
            1e-9,
        );
    }
}

#[test]
fn in_the_solver_too_seams_trip_neither_a_ball_nor_a_box() {
    for shape in ["sphere=0.05", "box=0.1"] {
        let toml = format!(
            "[world]; exact=false; [contact]; friction=0; [board]; mesh=MESH; [[body]]; {shape}; position=[-1,0.05,0.1]; velocity=[2,0,0.3]"
        );
        near3(
            with_mesh(&messy_floor(&mut fastrand::Rng::with_seed(1)), &toml)
                .until(1.0)
                .get("body")
                .velocity(),
            [2.0, 0.0, 0.3],
            2e-3,
        );
    }
}

/// A level floor up to x = 0, and then a slope.
fn bent(rise: f64) -> String {
    format!(
        "v -2 0 -1\nv -2 0 1\nv 0 0 1\nv 0 0 -1\nv 2 {rise} 1\nv 2 {rise} -1\nf 1 2 3 4\nf 4 3 5 6"
    )
}

#[test]
fn a_ball_strikes_a_crease_and_keeps_its_angular_momentum_about_the_new_contact() {
    let mut run = with_mesh(
        &bent(1.0),
        "[contact]; friction=9; restitution=0; [board]; mesh=MESH; [[ball]]; at=[-0.5,0]; velocity=[2,0,0]; rolling=true",
    );
    let height = run.energy() - 0.7 * 4.0;
    near(
        run.until(0.4).energy() - height,
        0.7 * (2.0 * (0.5f64.atan().cos() + 0.4) / 1.4).powi(2),
        1e-9,
    );
}

#[test]
fn a_slow_ball_pivots_over_a_ridge_without_loss() {
    let mut run = with_mesh(
        &bent(-0.5),
        "[contact]; friction=1; [board]; mesh=MESH; [[ball]]; at=[-0.1,0]; velocity=[0.2,0,0.1]; rolling=true",
    );
    let energy = run.energy();
    near(run.until(1.5).energy(), energy, 1e-9);
    assert!(run.centre().x > 0.5);
}

#[test]
fn a_ball_falls_through_the_notch_of_a_concave_face() {
    let obj = "v -1 0 -1\nv -1 0 1\nv -0.3 0 1\nv -0.3 0 0\nv 0.3 0 0\nv 0.3 0 1\nv 1 0 1\nv 1 0 -1\nf 1 2 3 4 5 6 7 8";
    let mut run = with_mesh(
        obj,
        "[board]; mesh=MESH; [[ball]]; position=[0,0.2,0.4]; [[ball]]; position=[0.65,0.2,0.4]",
    );
    near(run.until(1.0).centre().y, 0.2 - 0.5 * G, 1e-9);
    near(run.at("ball2").y, R, 1e-12);
}

#[test]
fn a_cad_export_is_turned_and_scaled() {
    let obj = "v -99 200 20\nv 99 200 20\nv 99 400 20\nv -99 400 20\nf 1 2 3 4";
    let mut run = with_mesh(
        obj,
        "[[body]]; kind='fixed'; mesh=MESH; up='z'; scale=0.001; [[ball]]; radius=0.01; position=[0,0.1,-0.3]",
    );
    near3(run.until(1.0).centre(), [0.0, 0.03, -0.3], 1e-12);
}

#[test]
fn on_rough_ground_a_ball_never_sinks_in_or_gains_energy() {
    for seed in 0..12 {
        let random = &mut fastrand::Rng::with_seed(seed);
        let obj = terrain(20, 2.0, |x, z| 0.5 * (x * x + z * z) + 0.02 * random.f64());
        let radius = 0.01 + 0.1 * random.f64();
        let mut run = with_mesh(
            &obj,
            &format!(
                "[contact]; restitution={}; [board]; mesh=MESH; [[ball]]; radius={radius}; position=[0.6,0.45,0.2]",
                0.6 * random.f64()
            ),
        );
        for span in 1..=50 {
            let before = run.energy();
            let centre = run.until(0.1 * f64::from(span)).centre();
            assert!(
                run.energy() < before + 0.01 * G * radius
                    && centre.y > 0.5 * (centre.x.powi(2) + centre.z.powi(2)) + 0.98 * radius,
                "seed {seed}"
            );
        }
    }
}

#[test]
fn a_ball_that_is_put_in_a_groove_sits_on_both_sides_and_rolls_along_it() {
    let obj = "v -9 1 -1\nv 9 1 -1\nv 9 0 0\nv -9 0 0\nv 9 1 1\nv -9 1 1\nf 1 2 3 4\nf 4 3 5 6";
    let mut run = with_mesh(obj, "[board]; mesh=MESH; tilt_deg=[5,0]; [[ball]]");
    near3(
        run.until(1.0).on_board(),
        [0.5 * G * 5f64.to_radians().sin() / 1.8, R * 2f64.sqrt(), 0.0],
        2e-4,
    );
}
