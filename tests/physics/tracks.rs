//! Tracks against closed forms.

use crate::*;
use std::f64::consts::{PI, TAU};

const MARBLE: &str = "[[ball]]; radius=0.01";

/// Each with the radius that a marble rolls on in it, over its own.
const PROFILES: [(&str, f64); 6] = [
    ("profile='flat'; width=0.05; walls=0.02", 1.0),
    ("profile='vee'; width=0.05; angle_deg=120", 0.866_025_403_784_438_6),
    ("profile='rails'; gauge=0.0144; radius=0.002", 0.8),
    ("profile='trough'; radius=0.015", 1.0),
    ("profile='trough'; radius=0.006", 0.8),
    ("profile='tube'; radius=0.015", 1.0),
];

#[test]
fn a_ball_rolls_down_every_profile_however_its_line_is_given() {
    for (profile, rolling) in PROFILES {
        for curve in [
            "curve=['3*t^3 + t', '-0.3*t^3 - 0.1*t', 0]",
            "points=[[0,0,0], [0.2,-0.02,0], [1.5,-0.15,0], [4,-0.4,0]]",
            "pieces=[{ramp=0.3, drop=0.03}, {ramp=3, drop=0.3}]",
        ] {
            let mut run = start(&format!("[[track]]; {curve}; {profile}; {MARBLE}"));
            let (from, acceleration) =
                (run.centre(), G * 0.1f64.atan().sin() / (1.0 + 0.4 / (rolling * rolling)));
            near(run.rolls_until(2.0).centre().distance(from), 2.0 * acceleration, 1e-9);
        }
    }
}

#[test]
fn a_cycloid_takes_the_same_time_from_any_height() {
    let period = 2.0 * TAU * (0.2 * 1.4 / G).sqrt();
    for along in [0.1, 0.3, 0.45] {
        let mut run = start(&format!(
            "[world]; rate={}; [contact]; friction=1; [[track]]; curve=['0.2*(t - sin(t)) - 0.01*cos(t/2)', '0.2*(cos(t) - 1) - 0.01*sin(t/2)', 0]; to='2*pi'; profile='flat'; width=0.1; {MARBLE}; on='track'; along={along}",
            400.0 / period
        ));
        near3(run.rolls_until(0.25 * period).centre(), [0.2 * PI, -0.4, 0.0], 1e-8);
    }
}

#[test]
fn a_loop_needs_the_height_at_which_the_ball_still_grips() {
    let least = 0.24 * (1.0 + 0.5 * (3.4f64.powi(2) + (0.4f64 / 0.3).powi(2)).sqrt());
    for (share, slips) in [(1.001, false), (0.999, true)] {
        let mut run = start(&format!(
            "[contact]; friction=0.3; [[track]]; curve=['0.25*sin(t)', '0.25 - 0.25*cos(t)', 0]; to=6.1; side=[0,0,-1]; profile='flat'; width=0.1; {MARBLE}; velocity=[{},0,0]; rolling=true",
            (2.0 * G * share * least / 1.4).sqrt()
        ));
        let states: Vec<BallState> =
            (1..140).map(|step| run.until(f64::from(step) / 240.0).state()).collect();
        assert_eq!(states.contains(&BallState::Slipping), slips);
        assert!(!states.contains(&BallState::Airborne) && run.centre().x < 0.0);
    }
}

#[test]
fn a_ball_in_an_upright_tube_bobs_and_does_not_fall() {
    let mut run = start(
        "[contact]; friction=1; [[track]]; points=[[0,-1,0],[0,1,0]]; side=[0,0,1]; profile='tube'; radius=0.054; [[ball]]; radius=0.02; position=[0.034,0,0]; velocity=[0,0,1.02]; spin=[0,51,0]",
    );
    let pace = 30.0 * (2.0f64 / 7.0).sqrt();
    near(run.rolls_until(1.0).centre().y, -G / 1.4 / (pace * pace) * (1.0 - pace.cos()), 1e-7);
}

#[test]
fn a_ball_slides_down_a_helix_of_any_profile_and_keeps_its_energy() {
    for (profile, _) in &PROFILES[1..] {
        let mut run = start(&format!(
            "[contact]; friction=0; [[track]]; curve=['0.2*cos(t)', '-0.008*t', '0.2*sin(t)']; to=12; bank_deg='t'; {profile}; {MARBLE}; along=0.01"
        ));
        let before = run.energy();
        near(run.until(2.5).energy(), before, 3e-7);
        assert!(run.ball().velocity().length() > 0.9 && run.ball().path() == Some(Path::Exact));
    }
}

#[test]
fn pieces_and_tracks_join_with_no_bump_on_either_path() {
    for ((profile, _), exact) in [1, 2, 3, 5]
        .into_iter()
        .flat_map(|index| [true, false].map(|exact| (PROFILES[index], exact)))
    {
        let mut run = start(&format!(
            "[world]; exact={exact}; [contact]; friction=0; restitution=0; \
             [[track]]; {profile}; slope_deg=2; pieces=[{{ramp=0.1, drop=0.01}}, {{turn_deg=90, radius=0.3}}]; \
             [[track]]; {profile}; after='track'; slope_deg=1; pieces=[{{turn_deg=-60, radius=0.4}}, {{straight=9}}]; {MARBLE}"
        ));
        let before = run.energy();
        while run.world().time() < 3.0 {
            run.step().unwrap();
            assert!(
                run.world().events().is_empty() && run.state() != BallState::Airborne,
                "{profile} {exact} {}",
                run.centre()
            );
        }
        near(run.energy(), before, if exact { 3e-7 } else { 2e-4 });
        assert!(run.centre().length() > 1.2);
    }
}

#[test]
fn a_ball_passes_from_any_profile_to_any_other_with_no_step() {
    for ((first, _), (second, _)) in
        PROFILES.iter().flat_map(|first| PROFILES.iter().map(move |second| (first, second)))
    {
        let mut run = start(&format!(
            "[contact]; friction=0; [[track]]; {first}; pieces=[{{ramp=0.2, drop=0.02}}]; [[track]]; {second}; after='track'; pieces=[{{ramp=2, drop=0.2}}]; {MARBLE}"
        ));
        let from = run.centre();
        near(run.until(1.5).centre().distance(from), 1.125 * G * 0.1f64.atan().sin(), 1e-7);
    }
}

#[test]
fn a_fast_ball_stays_on_the_exact_path_through_a_dip_in_a_vee() {
    let mut run = start(&format!(
        "[[track]]; profile='vee'; width=0.03; pieces=[{{ramp=0.8, drop=0.48}}, {{straight=2}}]; {MARBLE}"
    ));
    let before = run.energy();
    near(run.rolls_until(1.2).energy(), before, 1e-6 * G * 0.48);
}

/// RK4's drift in a tight bend once passed for a dragged grip, and the search for it used up the step.
#[test]
fn the_marbles_of_the_run_stay_on_the_exact_path_through_its_loop() {
    let mut run = built_in("marble-run", &[]);
    for step in 1..=720 {
        let mut paths = run.until(f64::from(step) / 240.0).world().bodies().map(Body::path);
        assert!(paths.all(|path| path != Some(Path::Solver)), "at step {step}");
    }
}

#[test]
fn pieces_end_where_their_keys_say() {
    let run = start(&format!(
        "[[track]]; profile='flat'; width=0.002; start=[1,2,3]; heading_deg=90; \
         pieces=[{{straight=0.5}}, {{turn_deg=-90, radius=0.2, drop=0.1}}, {{loop=0.1, shift=0.05}}, {{helix=2, radius=0.1, drop=0.2}}, {{straight=0.3}}]; {MARBLE}; along=1"
    ));
    // Each end has a lead of three half widths.
    near3(run.centre(), [1.503, 1.71, 2.347], 1e-9);
}

#[test]
fn a_closed_track_through_points_has_no_end() {
    let points: Vec<String> = (0..24)
        .map(|index| DVec2::from_angle(TAU * f64::from(index) / 24.0))
        .map(|at| format!("[{},0,{}]", at.x, at.y))
        .collect();
    let mut run = start(&format!(
        "[[track]]; points=[{}]; closed=true; profile='vee'; width=0.05; friction=0; {MARBLE}; velocity=[0,0,1]",
        points.join(",")
    ));
    near(run.until(20.0).ball().velocity().length(), 1.0, 1e-6);
    near3(run.centre(), [20f64.cos(), 0.01 * 2f64.sqrt(), 20f64.sin()], 1e-3);
}

#[test]
fn ends_and_edges_are_those_of_a_box() {
    for velocity in ["[0.2,0,0]", "[0.02,0,0.05]", "[0.1,0,0.049]", "[1.5,0,0]"] {
        let [mut track, mut slab] = [
            "[[track]]; points=[[-0.1,0.1,0],[0.1,0.1,0]]; profile='flat'; width=0.1",
            "[[body]]; kind='fixed'; box=[0.2,0.001,0.1]; position=[0,0.0995,0]",
        ]
        .map(|shape| {
            start(&format!("[board]; {shape}; {MARBLE}; position=[0,0.11,0]; velocity={velocity}"))
        });
        near3(track.until(1.8).centre(), slab.until(1.8).centre(), 1e-7);
        assert!(track.centre().y < 0.05);
    }
}

#[test]
fn a_fast_ball_stays_in_a_tube() {
    for exact in [true, false] {
        let mut run = start(&format!(
            "[world]; exact={exact}; [contact]; restitution=0.9; friction=0.05; [[track]]; curve=['0.3*cos(t)', '0.05*sin(2*t)', '0.3*sin(t)']; to='tau'; closed=true; profile='tube'; radius=0.025; {MARBLE}; velocity=[4,7,12]"
        ));
        for step in 1..480 {
            let centre = run.until(f64::from(step) / 240.0).centre();
            near(centre.with_y(0.0).length(), 0.3, 0.016);
        }
    }
}

#[test]
fn a_track_rides_on_the_board_and_carries_its_balls() {
    let mut run = start(
        "[board]; tilt_deg=[5,0]; offset=[0,0.3,0]; [[track]]; parent='board'; points=[[-1,0.1,0],[1,0.1,0]]; profile='vee'; width=0.05; [[ball]]; radius=0.01; on='track'; along=0.25; grid={count=[3,1,1], spacing=0.1}",
    );
    let board = run.until(1.0).get("board").pose();
    let travel = 0.5 * G * 5f64.to_radians().sin() / 1.8;
    near3(
        board.inverse_transform_point(run.at("ball_3")),
        [travel - 0.4, 0.1 + 0.01 * 2f64.sqrt(), 0.0],
        1e-9,
    );
}

#[test]
fn a_bad_track_is_named_at_its_line() {
    for (keys, words) in [
        ("curve=['t', 'sqrt(0.5 - t)', 0]", "not finite"),
        ("curve=['t', '1/(t - 0.3)', 0]", "near t = 0.3"),
        ("curve=['t', 'abs(t)', 0]; from=-1", "corner"),
        ("curve=['t', 0, 'abs(t - 0.37)']", "corner"),
        ("curve=[0, 't', 0]", "`side`"),
        ("curve=['sin(t)', 'cos(t)', 0]; to=5", "`side`"),
        ("curve=[1, 2, 3]", "stands still"),
        ("curve=['cos(t)', 't', 'sin(t)']; to=1e5", "limit"),
        ("curve=['x', 0, 0]", "use t"),
        ("curve=['sin(t)', 0, 'sin(2*t)']; to=5; from=-1", "crosses itself"),
        ("pieces=[{straight=1}, {loop=0.2, shift=0.02}, {straight=1}]", "crosses itself"),
        ("pieces=[{turn_deg=90, radius=0.01}]", "tighter than its own width"),
        ("pieces=[{turn_deg=90}]", "`radius`"),
        ("pieces=[]", "needs a piece"),
        ("points=[[0,0,0],[0,0,0]]", "two different points"),
        ("closed=true; curve=['t', 0, 0]", "does not end just as it begins"),
    ] {
        let said = complaint(&format!("[[track]]; {keys}; profile='flat'; width=0.05"));
        assert!(said.starts_with("test:2: ") && said.contains(words), "{keys}: {said}");
    }
    let said = complaint(
        "[[track]]; points=[[0,0,0],[1,0,0]]; profile='rails'; gauge=0.2; radius=0.01; [[ball]]; on='track'",
    );
    assert!(said.starts_with("test:7: ") && said.contains("does not fit"), "{said}");
}
