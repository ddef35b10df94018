//! Meshes with `smooth_deg`, against the surfaces that they were cut from.

use crate::*;
use std::f64::consts::{PI, TAU};

/// An OBJ of a surface over the unit square, with its corners rounded as in an STL file.
fn grid([along, across]: [u32; 2], surface: impl Fn(f64, f64) -> DVec3) -> String {
    let mut obj = String::new();
    for (i, j) in (0..=along).flat_map(|i| (0..=across).map(move |j| (i, j))) {
        let [x, y, z] = surface(f64::from(i) / f64::from(along), f64::from(j) / f64::from(across))
            .as_vec3()
            .to_array();
        obj += &format!("v {x} {y} {z}\n");
    }
    for corner in (0..along).flat_map(|i| (1..=across).map(move |j| (across + 1) * i + j)) {
        let [next, above] = [corner + 1, corner + across + 1];
        // Files are often wound both ways.
        obj += &format!("f {corner} {next} {above}\nf {next} {above} {}\n", above + 1);
    }
    obj
}

/// Three turns of a trough of radius 15 mm, about the curve of [`HELIX`].
fn helix(cuts: [u32; 2]) -> String {
    grid(cuts, |along, across| {
        let (turn, round) = (DVec2::from_angle(3.0 * TAU * along), DVec2::from_angle(PI * across));
        let (out, ahead) =
            (DVec3::new(turn.x, 0.0, turn.y), DVec3::new(-0.08 * turn.y, -0.007, 0.08 * turn.x));
        0.08 * out - 0.021 * TAU * along * DVec3::Y
            + 0.015 * (round.x * out - round.y * ahead.cross(out).normalize())
    })
}

const HELIX: &str = "[[track]]; curve=['0.08*cos(t)', '-0.007*t', '0.08*sin(t)']; to='6*pi'; profile='trough'; radius=0.015";

#[test]
fn a_marble_runs_down_a_helix_as_it_does_down_the_true_one_on_either_path() {
    for (exact, tolerance) in [(true, 1e-3), (false, 0.003)] {
        let scene = |shape: &str| {
            format!(
                "[world]; exact={exact}; [contact]; friction=0; restitution=0; {shape}; [[ball]]; radius=0.008; position=[0.078,-0.0083,0.016]"
            )
        };
        let expected = start(&scene(HELIX)).until(1.7).centre();
        for cuts in [[150, 10], [500, 30]] {
            let mut run = with_mesh(&helix(cuts), &scene("[board]; mesh=MESH; smooth_deg=30"));
            let before = run.until(0.1).energy();
            while run.world().time() < 1.699 {
                run.step().unwrap();
                assert!(run.state() == BallState::Slipping && run.world().events().is_empty());
            }
            near(run.energy(), before, tolerance * G * 0.11);
            near3(run.centre(), expected, 0.005);
        }
    }
}

#[test]
fn fifty_marbles_run_as_fast_as_one() {
    let mut run = with_mesh(
        &grid([1, 24], |along, across| {
            DVec3::new(9.0 * along - 1.0, -0.05 * (PI * across).sin(), 0.05 * (PI * across).cos())
        }),
        "[contact]; friction=0; [board]; mesh=MESH; smooth_deg=20; [[ball]]; radius=0.01; position=[0,-0.024,0.032]; velocity=[1,0,0]; grid={count=[50,1,1], spacing=0.0201}",
    );
    let before = run.energy();
    near(run.until(3.0).energy(), before, 0.03 * 50.0 * G * 0.016);
    near(run.get("ball_25").velocity().x, 1.0, 1e-4);
    assert_eq!(run.get("ball_25").path(), Some(Path::Exact));
}

#[test]
fn a_ball_rolls_in_a_coarse_bowl_as_in_a_true_one() {
    let bowl = grid([12, 48], |down, round| {
        let (rise, turn) =
            (DVec2::from_angle(0.5 * PI * down), DVec2::from_angle(TAU * round.fract()));
        0.3 * DVec3::new(rise.y * turn.x, 1.0 - rise.x, rise.y * turn.y)
    });
    let ball = "[contact]; friction=1; [[ball]]; radius=0.01; at=[0.2,0.01]; velocity=[0,0,0.5]; rolling=true";
    let mut run = with_mesh(&bowl, &format!("[board]; mesh=MESH; smooth_deg=20; {ball}"));
    near3(
        run.rolls_until(3.0).centre(),
        start(&format!("[board]; bowl=0.3; {ball}")).until(3.0).centre(),
        0.003,
    );
}

#[test]
fn the_load_is_true_so_a_ball_leaves_a_cylinder_at_two_thirds_of_its_height() {
    let log = grid([1, 24], |along, across| {
        DVec3::new(0.95 * (PI * across).cos(), 0.95 * (PI * across).sin(), along - 0.5)
    });
    let mut run = with_mesh(
        &log,
        "[contact]; friction=0; [board]; mesh=MESH; smooth_deg=20; [[ball]]; velocity=[0.1,0,0]",
    );
    let height = (2.0 + 0.01 / G) / 3.0;
    near(run.until(1.5).ball().velocity().x, height * (G * height).sqrt(), 1e-3);
}

#[test]
fn a_ball_that_runs_into_a_hollow_nearly_as_tight_as_itself_keeps_its_energy() {
    for width in [0.0104, 0.011, 0.012] {
        let mut run = start(&format!(
            "[contact]; friction=0; [board]; size=[0.4,0.2]; height='0.05*sqrt(x*x+(0.05*{width})^2)'; \
             [[ball]]; radius=0.01; mass=1; at=[0.15,0]"
        ));
        let before = run.energy();
        near(run.until(2.0).energy(), before, 1e-4 * G * 0.0075);
    }
}

#[test]
fn a_flat_face_stays_flat_up_to_a_fillet_and_a_sharp_edge_stays_sharp() {
    // Level from x = -1 to 0, and then a quarter pipe.
    let ramp = grid([9, 1], |along, across| {
        let angle = (9.0 * along - 1.0) * PI / 16.0;
        let [x, y] =
            if along == 0.0 { [-1.0, 0.0] } else { [0.2 * angle.sin(), 0.2 * (1.0 - angle.cos())] };
        DVec3::new(x, y, across - 0.5)
    });
    let ball = "[[ball]]; radius=0.01; at=[-0.9,0]; velocity=[1,0,0]; rolling=true";
    let mut run = with_mesh(
        &ramp,
        &format!("[contact]; friction=1; [board]; mesh=MESH; smooth_deg=30; {ball}"),
    );
    near3(run.rolls_until(0.7).centre(), [-0.2, 0.01, 0.0], 1e-10);
    near(run.rolls_until(2.0).ball().velocity().x, -1.0, 1e-4);

    let ball = "[[ball]]; radius=0.01; at=[-0.9,0]; velocity=[-0.1,0,0]; rolling=true";
    let [mut smooth, mut faceted] = [30, 0]
        .map(|angle| with_mesh(&ramp, &format!("[board]; mesh=MESH; smooth_deg={angle}; {ball}")));
    near3(smooth.until(1.4).centre(), faceted.until(1.4).centre(), 1e-8);
}
