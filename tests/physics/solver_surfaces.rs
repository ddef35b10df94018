//! The solver on curves, and on the creases of meshes that stand for them.

use crate::*;
use std::f64::consts::PI;
use tiltlab::BodyDef;

/// An OBJ of a strip between two copies of a line, which are `width` to either side of it.
fn strip(line: impl Iterator<Item = DVec3>, width: DVec3) -> String {
    let (mut obj, mut corners) = (String::new(), 0);
    for point in line {
        for DVec3 { x, y, z } in [point - width, point + width] {
            obj += &format!("v {x} {y} {z}\n");
        }
        corners += 2;
        if corners > 2 {
            obj += "f -4 -3 -1 -2\n";
        }
    }
    obj
}

/// The least and the greatest energy above the bottom of a bowl, as shares of the first.
fn energy_range(run: &mut Simulation, radius: f64, seconds: f64) -> [f64; 2] {
    let weight: f64 = run
        .world()
        .bodies()
        .filter(|ball| ball.state().is_some())
        .map(|ball| G * ball.mass())
        .sum();
    let (first, mut range) = (run.energy() - weight * radius, [1.0f64; 2]);
    while run.world().time() < seconds {
        run.step().unwrap();
        let share = (run.energy() - weight * radius) / first;
        range = [range[0].min(share), range[1].max(share)];
    }
    range
}

#[test]
fn a_ball_keeps_its_energy_in_a_bowl() {
    for (bowl, radius, friction, push) in
        [(0.5, 0.05, 1.0, 0.0), (0.5, 0.05, 0.0, 1.0), (0.04, 0.004, 0.0, 0.3)]
    {
        let mut run = start(&format!(
            "[world]; exact=false; [contact]; friction={friction}; [board]; bowl={bowl}; [[ball]]; radius={radius}; at=[{},0]; velocity=[0,0,{push}]",
            0.7 * bowl
        ));
        energy_range(&mut run, radius, 30.0).into_iter().for_each(|share| near(share, 1.0, 2e-3));
    }
}

#[test]
fn neither_two_balls_nor_a_crowd_gain_energy_in_a_bowl() {
    for (balls, seconds) in [
        ("at=[0.04,0]; [[ball]]; radius=0.01; at=[-0.01,-0.07]", 30.0),
        ("position=[0.03,0.13,0]; velocity=[0,0,0.7]; grid={count=[7,5,7], spacing=0.021}", 5.0),
    ] {
        let mut run = start(&format!(
            "[world]; exact=false; [contact]; friction=0; [board]; bowl=0.176; [[ball]]; radius=0.01; {balls}"
        ));
        let mut least = run.energy();
        while run.world().time() < seconds {
            let energy = run.until(run.world().time() + 0.1).energy();
            assert!(energy < 1.003 * least, "{energy} after {least}");
            least = least.min(energy);
        }
    }
}

#[test]
fn a_fast_ball_runs_from_a_flat_into_a_fillet_without_a_knock() {
    let arc = (0..=16).map(|k| DVec2::from_angle(f64::from(k) * PI / 32.0));
    let arc = arc.map(|way| 0.1 * DVec3::new(way.y, 1.0 - way.x, 0.0));
    let line = [DVec3::NEG_X].into_iter().chain(arc).chain([DVec3::new(0.1, 2.0, 0.0)]);
    let obj = strip(line, 0.1 * DVec3::Z);
    let track = "size=3; [[track]]; profile='flat'; width=0.2; curve=['0.1*sin(t)','0.1-0.1*cos(t)','0']; to='pi/2'";
    for board in ["mesh=MESH; smooth_deg=20", track] {
        for run_up in [0.1, 0.102, 0.104, 0.107] {
            let mut run = with_mesh(
                &obj,
                &format!(
                    "[world]; exact=false; [contact]; friction=0; [board]; {board}; [[ball]]; radius=0.01; position=[-{run_up},0.01,0]; velocity=[4,0,0]"
                ),
            );
            let before = run.energy();
            near(run.until(0.3).energy(), before, 1e-3 * before);
        }
    }
}

#[test]
fn a_ball_leaves_a_dome_at_two_thirds_of_its_height() {
    let mut run = start(
        "[world]; exact=false; [contact]; friction=0; [[body]]; kind='fixed'; sphere=0.95; [[ball]]; position=[0,1,0]; velocity=[0.1,0,0]",
    );
    // In flight it keeps the level speed that it left with.
    let height = (2.0 + 0.01 / G) / 3.0;
    near(run.until(1.5).ball().velocity().x, height * (G * height).sqrt(), 1e-3);
}

#[test]
fn a_putt_round_a_wall_of_panels_loses_only_the_cosine_of_each_crease() {
    for (panels, speed) in [(64, 3.0), (200, 1.0), (24, 8.0)] {
        let turn = PI / f64::from(panels);
        let on_circle = |index: i32| {
            DVec2::from_angle(turn * (f64::from(index) - 0.5)) * 0.3 / (0.5 * turn).cos()
        };
        let bend = (1..=panels).map(on_circle).map(|point| DVec3::new(point.y, 0.0, -point.x));
        let line = [DVec3::new(-1.0, 0.0, -0.3)]
            .into_iter()
            .chain(bend)
            .chain([DVec3::new(-9.0, 0.0, 0.3)]);
        let mut run = with_mesh(
            &strip(line, 0.05 * DVec3::Y),
            &format!(
                "[world]; exact=false; [contact]; friction=0; restitution=0; [board]; size=30; [[body]]; kind='fixed'; mesh=MESH; [[ball]]; radius=0.02; at=[-0.2,-0.28]; velocity=[{speed},0,0]"
            ),
        );
        let left = speed * turn.cos().powi(panels);
        near3(run.until(1.5 / speed).ball().velocity(), [-left, 0.0, 0.0], 0.003 * speed);
    }
}

/// A frictionless box may lose its speed across a crease of this `bend`, and its fall while it tips over it.
/// It may gain what a soft contact stores.
#[track_caller]
fn assert_slides(run: &mut Simulation, seconds: f64, bend: f64) {
    let (before, speed) = (run.energy(), run.get("it").velocity().x);
    let body = run.until(seconds).get("it");
    let lost = before - G * body.centre_of_mass().y - 0.5 * body.velocity().length_squared();
    let most = 0.5 * (speed * bend).powi(2) + G * bend.abs() * 0.1;
    assert!((-G * 2.5e-4..most).contains(&lost), "lost {lost} J at {speed} m/s over {bend}");
    near(body.velocity().z, 0.0, 1e-3);
}

const SLIDER: &str = "[contact]; friction=0; restitution=0; [[body]]; name='it'";

#[test]
fn a_box_slides_over_a_brow_or_through_a_dip_without_catching() {
    for (bend, facets) in
        [(-0.02, 1), (-0.1, 1), (-0.2, 10), (-0.2, 60), (0.03, 1), (0.1, 10), (0.1, 60)]
    {
        // Level up to x = 0, then an arc a metre long, then straight on.
        let corners = (0..=facets).scan(DVec3::ZERO, |corner, index| {
            let slope =
                DVec2::from_angle(bend * f64::from((index + 1).min(facets)) / f64::from(facets));
            let length = if index + 1 < facets { 1.0 / f64::from(facets) } else { 9.0 };
            Some(std::mem::replace(corner, *corner + length * slope.extend(0.0)))
        });
        let obj = strip([DVec3::NEG_X].into_iter().chain(corners), DVec3::Z);
        for (shape, speed) in [
            ("box=[0.2,0.1,0.2]", 2.0),
            ("box=[0.2,0.1,0.2]; rotation_deg=[0,30,0]", 2.5),
            ("box=[0.05,0.1,0.05]; rotation_deg=[0,10,0]", 3.0),
        ] {
            let mut run = with_mesh(
                &obj,
                &format!(
                    "{SLIDER}; {shape}; position=[-0.3,0.05,0.1]; velocity=[{speed},0,0]; [board]; mesh=MESH"
                ),
            );
            assert_slides(&mut run, 2.0 / speed, bend);
        }
    }
}

#[test]
fn nor_does_it_catch_where_two_slabs_meet_at_an_angle() {
    for degrees in [-5.0f64, -1.0, 2.0] {
        let mut run = start(&format!(
            "{SLIDER}; box=[0.2,0.1,0.2]; rotation_deg=[0,20,0]; position=[-0.3,0.05,0]; velocity=[2,0,0]; \
             [[body]]; kind='fixed'; box=[2,0.2,2]; position=[-1,-0.1,0]; \
             [[body]]; kind='fixed'; box=[4,0.2,2]; rotation_deg=[0,0,{degrees}]; position={}",
            DVec2::from_angle(degrees.to_radians()).rotate(DVec2::new(2.0, -0.1)).extend(0.0)
        ));
        assert_slides(&mut run, 0.7, degrees.to_radians());
    }
}

#[test]
fn a_low_kerb_or_a_post_still_stops_a_box() {
    for obstacle in [
        "box=[0.1,0.004,1]; position=[0.5,0,0]",
        "box=[0.02,1,0.02]; rotation_deg=[0,45,0]; position=[0.5,0.5,0]",
    ] {
        let mut run = start(&format!(
            "{SLIDER}; box=[0.2,0.1,0.2]; position=[0,0.05,0]; velocity=[0.3,0,0]; [board]; [[body]]; kind='fixed'; {obstacle}"
        ));
        assert!(run.until(2.0).at("it").x < 0.39);
    }
}

#[test]
fn a_wedge_does_not_slide_under_a_wall_or_a_ramp() {
    let ramp = strip(
        [[-1.0, 0.0], [0.45, 0.0], [1.0, 1.0]].into_iter().map(|[x, y]| DVec3::new(x, y, 0.0)),
        DVec3::Z,
    );
    for nose in [0.01, 0.05, 0.15] {
        for mut world in [
            start("[board]; size=1; walls=0.3"),
            start("[board]; [[body]]; kind='fixed'; box=1; position=[1,0.5,0]"),
            with_mesh(&ramp, "[board]; mesh=MESH"),
        ]
        .map(|run| run.world().clone())
        {
            let side = |z: f64| [[0.1, 0.0, z], [-0.1, 0.0, z], [-0.1, nose, z]].map(DVec3::from);
            let wedge = BodyDef::hull("wedge", &[side(-0.1), side(0.1)].concat()).unwrap();
            let id = world.add(wedge.position([0.3, 0.0, 0.0])).unwrap();
            world.set_gravity([G, -G, 0.0]).unwrap();
            for _ in 0..480 {
                world.step().unwrap();
                let tip = world.get(id).unwrap().pose().transform_point(0.1 * DVec3::X);
                assert!(tip.x < 0.501, "{nose}: {tip}");
            }
        }
    }
}
