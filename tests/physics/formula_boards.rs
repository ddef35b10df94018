//! Boards from a formula, round boards, and boards that stand away from their pivot.

use crate::*;

#[test]
fn a_formula_for_a_bowl_or_a_plane_rolls_a_ball_as_those_do_however_it_moves() {
    let motion = "wobble_deg=[3,2]; wobble_hz=[0.7,0.4]; spin=1.5; offset=[0.01,0.05,0]; [[ball]]; radius=0.02; at=[0.1,0.05]; velocity=[0,0,0.3]; rolling=true";
    for (plain, formula) in [
        ("bowl=0.5", "height='0.5 - sqrt(0.25 - r^2)'; disc=0.5"),
        ("size=4", "height='0*x'"),
        ("size=4", "disc=2"),
    ] {
        let [mut plain, mut formula] =
            [plain, formula].map(|shape| start(&format!("[board]; {shape}; {motion}")));
        near3(formula.rolls_until(2.0).centre(), plain.until(2.0).centre(), 1e-10);
        near3(formula.ball().spin(), plain.ball().spin(), 1e-8);
    }
}

#[test]
fn a_board_with_an_offset_is_a_slab_that_rides_there() {
    let (motion, ball) =
        ("wobble_deg=[4,3]; wobble_hz=[0.9,0.7]", "[[ball]]; position=[0.05,0.14,0]");
    let mut raised = start(&format!("[board]; {motion}; offset=[0.1,0.08,0]; {ball}"));
    let mut riding = start(&format!(
        "[board]; size=0.001; {motion}; [[body]]; kind='fixed'; parent='board'; box=[4,0.02,4]; position=[0.1,0.07,0]; {ball}"
    ));
    near3(raised.until(2.0).centre(), riding.until(2.0).centre(), 1e-11);
    near3(start("[board]; offset=[1,2,3]; [[ball]]").centre(), [1.0, 2.0 + R, 3.0], 0.0);
}

#[test]
fn a_funnel_keeps_an_orbit_for_ever() {
    let mut run = start(
        "[contact]; friction=0.8; [board]; height='-0.01/r'; disc=[0.03,0.6]; [[ball]]; radius=0.01; at=[0.3,0]; velocity=[0,0,0.4]; rolling=true",
    );
    let before = run.energy();
    near(run.rolls_until(100.0).energy(), before, 1e-8);
}

#[test]
fn a_sliding_ball_leaves_a_hump_where_its_load_ends() {
    let mut run = start(
        "[contact]; friction=0; [board]; height='sqrt(0.95^2 - r^2)'; disc=0.94; [[ball]]; velocity=[0.1,0,0]",
    );
    let height = (2.0 + 0.01 / G) / 3.0;
    near(run.until(1.5).ball().velocity().x, height * (G * height).sqrt(), 1e-9);
}

#[test]
fn a_ball_runs_round_a_round_wall() {
    let mut run = start(
        "[contact]; friction=0; [board]; disc=0.5; walls=0.1; [[ball]]; at=[0.45,0]; velocity=[0,0,0.9]",
    );
    near3(run.until(3.0).centre(), [0.45 * 6f64.cos(), R, 0.45 * 6f64.sin()], 1e-8);
}

#[test]
fn edges_and_holes_are_those_of_a_plain_board() {
    let ball = "[[ball]]; radius=0.02; at=[-0.2,0.012]; rolling=true";
    for (holes, velocity) in [
        ("[]", "[-0.3,0,0.1]"),
        ("[]", "[-0.3,0,0.487]"),
        ("[{at=[0,0], radius=0.04}]", "[0.3,0,0]"),
        ("[{at=[0,0], radius=0.025}]", "[0.9,0,0]"),
        ("[{at=[0,-0.02], radius=0.035}, {at=[0,0.04], radius=0.035}]", "[0.3,0,0]"),
    ] {
        let [mut plain, mut formula] = ["", "height='0*x'"].map(|height| {
            start(&format!("[board]; size=1; {height}; holes={holes}; {ball}; velocity={velocity}"))
        });
        near3(formula.until(1.2).centre(), plain.until(1.2).centre(), 1e-7);
    }
}

#[test]
fn a_crease_in_a_formula_is_a_groove_or_a_ridge() {
    let mut groove = start("[board]; height='abs(z)'; tilt_deg=[5,0]; [[ball]]");
    let from = groove.centre();
    near(
        groove.rolls_until(1.0).centre().distance(from),
        0.5 * G * 5f64.to_radians().sin() / 1.8,
        1e-9,
    );

    let mut ridge = start(
        "[board]; height='-0.2*abs(x)'; [[ball]]; at=[-0.1,0]; velocity=[0.6,0,0]; rolling=true",
    );
    let before = ridge.until(0.05).energy();
    assert!(
        ridge.until(1.5).centre().x > 0.3
            && (0.97 * before..before + 1e-6).contains(&ridge.energy())
    );
}

#[test]
fn a_ball_comes_to_rest_in_a_cone_or_over_a_small_hole() {
    for (board, height) in
        [("height='0.75*r'; disc=0.5", 1.25 * R), ("height='0.5*r^2'; disc=[0.03,0.5]", 0.04045)]
    {
        let mut run = start(&format!(
            "[contact]; rolling_resistance=0.02; spin_resistance=0.02; [board]; {board}; [[ball]]; at=[0.2,0.05]; velocity=[0,0,0.1]"
        ));
        near3(run.until(20.0).centre(), [0.0, height, 0.0], 0.001);
        assert!(run.ball().velocity().length() < 1e-3);
    }
}

#[test]
fn nothing_gets_out_of_a_bumpy_tray() {
    for (seed, shape) in (0..8).zip(["size=0.6", "disc=0.3"].into_iter().cycle()) {
        let random = &mut fastrand::Rng::with_seed(seed);
        let mut run = start(&format!(
            "[world]; exact={}; [board]; {shape}; walls=1; height='0.02*sin({}*x)*cos(17*z)'; [[ball]]; radius=0.03; grid={{count=[3,1,1], spacing=0.1}}; [[body]]; box=0.05; position=[0,0.1,0.15]",
            seed < 6,
            10 + 5 * seed
        ));
        for second in 1..=6 {
            run.aim(0.4 * any_tilt(random));
            let board = run.until(f64::from(second)).get("board").pose();
            for body in run.world().bodies().skip(1) {
                let centre = board.inverse_transform_point(body.centre_of_mass());
                assert!(
                    centre.y > 0.0 && centre.x.abs().max(centre.z.abs()) < 0.28,
                    "seed {seed}: {centre}"
                );
            }
        }
    }
}

#[test]
fn a_ray_meets_the_true_surface() {
    let run = start("[board]; height='0.1*sin(3*x) + z^2'; size=2");
    let hit = run.world().cast_ray([0.31, 50.0, 0.2], [0.0, -1.0, 0.0], 100.0).unwrap();
    near(hit.point.y, 0.1 * 0.93f64.sin() + 0.04, 1e-9);
    assert!(run.world().cast_ray([1.1, 50.0, 0.2], [0.0, -1.0, 0.0], 100.0).is_none());
}

#[test]
fn a_formula_must_be_finite_on_the_board_and_only_there() {
    for keys in [
        "height='-0.01/r'",
        "height='ln(r)'; disc=1",
        "height='0.01/(x - 0.1234)'",
        "height='tan(x)'",
        "height='sqrt(1 - r^2)'; size=2",
        "height='0.1*atan2(z, x + 0.01)'; disc=[0.2,1]",
        "height='1/0'",
    ] {
        assert!(
            complaint(&format!("[board]; {keys}")).contains("test:2: `height` is not finite"),
            "{keys}"
        );
    }
    for keys in [
        "height='-0.01/r'; holes=[{at=[0,0], radius=0.1}]",
        "height='ln(r)'; disc=[0.05,1]",
        "height='-sqrt(1 - r^2)'; disc=1",
        "height='sqrt(x + 1)'; size=2",
        "height='sin(9*r)/(9*r)'",
        "height='max(0, r - 0.5)'",
    ] {
        assert_eq!(complaint(&format!("[board]; {keys}")), "", "{keys}");
    }
}
