//! Hulls: their shape and inertia from untidy points, and how they rest.

use crate::*;
use std::f64::consts::TAU;
use tiltlab::{BodyDef, DMat3, DQuat, Kind, World};

fn any_turn(random: &mut fastrand::Rng) -> DQuat {
    DQuat::from_scaled_axis(3.0 * DVec3::from([(); 3].map(|()| signed(random))))
}

fn rounded(point: DVec3, decimals: i32) -> DVec3 {
    (point * 10f64.powi(decimals)).round() / 10f64.powi(decimals)
}

/// A box whose faces are each cut into `cuts` by `cuts` squares. Points on its edges come more than once.
fn subdivided_box(size: DVec3, cuts: u32) -> Vec<DVec3> {
    let steps = || (0..=cuts).map(move |step| f64::from(step) / f64::from(cuts) - 0.5);
    let face = steps().flat_map(|u| steps().flat_map(move |v| [[u, v, -0.5], [u, v, 0.5]]));
    face.flat_map(|[u, v, w]| [[u, v, w], [v, w, u], [w, u, v]])
        .map(|at| size * DVec3::from(at))
        .collect()
}

/// About the y axis, with a side that faces -z.
fn prism(sides: u32, radius: f64, height: f64) -> Vec<DVec3> {
    let angles = (0..sides).map(|index| TAU * (f64::from(index) + 0.5) / f64::from(sides));
    let ends = |angle: f64| {
        [-0.5, 0.5].map(|y| DVec3::new(radius * angle.sin(), height * y, -radius * angle.cos()))
    };
    angles.flat_map(ends).collect()
}

/// Checks the hull of `points` against an even solid with this centre, these axes and these moments.
#[track_caller]
fn assert_solid(points: &[DVec3], centre: DVec3, turn: DQuat, moments: DVec3, share: f64) {
    let mut world = World::default();
    let id = world.add(BodyDef::hull("hull", points).unwrap()).unwrap();
    let (body, axes) = (world.get(id).unwrap(), DMat3::from_quat(turn));
    let size = moments.max_element().sqrt();
    near3(body.centre_of_mass(), centre, share * size);
    let expected = axes * DMat3::from_diagonal(moments) * axes.transpose();
    assert!(body.inertia().abs_diff_eq(expected, share * size * size), "{}", body.inertia());
    // A small ball at any of the points already touches it.
    for &point in points.iter().step_by(1 + points.len() / 200) {
        let hit = world.cast_sphere(point, 1e-6 * size, point - centre, size);
        assert_eq!(hit.map(|hit| hit.distance), Some(0.0), "{point} is outside");
    }
}

fn moments_of_box(size: DVec3) -> DVec3 {
    (size.length_squared() - size * size) / 12.0
}

#[test]
fn a_turned_cube_with_rounded_points_in_its_faces_is_a_cube() {
    for seed in 0..144 {
        let random = &mut fastrand::Rng::with_seed(seed);
        let (turn, cube) = (any_turn(random), subdivided_box(DVec3::ONE, random.u32(1..9)));
        let save = |point: DVec3| match seed % 6 {
            0 => point,
            1 => point.as_vec3().as_dvec3(),
            kind => rounded(point, 2 + kind as i32),
        };
        let mut points: Vec<DVec3> = cube.iter().map(|&point| save(turn * point)).collect();
        random.shuffle(&mut points);
        let share = [1e-11, 1e-6, 1e-3, 1e-4, 1e-5, 1e-6][seed as usize % 6];
        assert_solid(&points, DVec3::ZERO, turn, moments_of_box(DVec3::ONE), share);
    }
}

#[test]
fn bars_and_plates_of_any_size_and_far_from_the_origin_have_a_boxs_inertia() {
    let random = &mut fastrand::Rng::with_seed(1);
    for scale in [1e-4, 1e-2, 0.2, 100.0] {
        for shape in [[1.0, 0.2, 0.5], [0.1, 0.2, 1.0], [1.0, 1e-4, 0.7], [1e-3, 1.0, 2e-3]] {
            for (turn, away) in [(DQuat::IDENTITY, 0.0), (any_turn(random), 1e4)] {
                let (size, centre) = (scale * DVec3::from(shape), DVec3::splat(away * scale));
                let points: Vec<DVec3> =
                    subdivided_box(size, 3).iter().map(|&point| centre + turn * point).collect();
                assert_solid(&points, centre, turn, moments_of_box(size), 1e-7);
            }
        }
    }
}

#[test]
fn cylinders_and_spheres_of_thousands_of_points_have_their_inertia() {
    let turn = any_turn(&mut fastrand::Rng::with_seed(2));
    for sides in [3, 7, 100, 2000] {
        let points: Vec<DVec3> =
            prism(sides, 1.0, 0.5).iter().map(|&point| rounded(turn * point, 6)).collect();
        let polar = (2.0 + (TAU / f64::from(sides)).cos()) / 6.0;
        let across = polar / 2.0 + 0.25 / 12.0;
        assert_solid(&points, DVec3::ZERO, turn, DVec3::new(across, polar, across), 1e-5);
    }
    let ring = |step: i32| {
        let (height, radius) = (TAU * f64::from(step) / 128.0).sin_cos();
        prism(64, radius, 2.0 * height)
    };
    let globe: Vec<DVec3> = (0..=32).flat_map(ring).map(|point| rounded(turn * point, 5)).collect();
    assert_solid(&globe, DVec3::ZERO, turn, DVec3::splat(0.4), 3e-3);
}

#[test]
fn points_without_a_finite_volume_are_refused() {
    let cube = |edge: f64| subdivided_box(DVec3::splat(edge), 1);
    let flat = subdivided_box(DVec3::new(1.0, 1e-9, 1.0), 2);
    for points in [vec![], cube(0.0), cube(f64::NAN), cube(1e100), cube(1e300), cube(1e-200), flat]
    {
        assert!(BodyDef::hull("hull", &points).is_err());
    }
}

/// Gives the bodies two seconds to settle. They must then be asleep, within `tolerance` of where they began.
#[track_caller]
fn assert_rests(world: &mut World, tolerance: f64, case: &str) {
    let centres = |world: &World| world.bodies().map(Body::centre_of_mass).collect::<Vec<DVec3>>();
    let before = centres(world);
    (0..480).for_each(|_| world.step().unwrap());
    for (body, before) in world.bodies().zip(before) {
        let moved = body.centre_of_mass().distance(before);
        assert!(moved <= tolerance, "{case}: {} moved {moved:e}", body.name());
        assert_eq!([body.velocity(), body.spin()], [DVec3::ZERO; 2], "{case}: {}", body.name());
    }
}

/// Worlds with a floor at y = 0 that ends at x = `half` and at z = `half`: a board, a box, a hull and a mesh.
fn floors(half: f64) -> [(&'static str, World); 4] {
    let with = |floor: BodyDef| {
        let mut world = World::default();
        world.add(floor).unwrap();
        world
    };
    let fixed = |floor: BodyDef| with(floor.kind(Kind::Fixed).position([0.0, -half, 0.0]));
    let size = DVec3::splat(2.0 * half);
    let file = tempfile::NamedTempFile::new().unwrap();
    let fan =
        "v 0 0 0\nv 1 0 1\nv 1 0 -1\nv -1 0 -1\nv -1 0 1\nf 1 2 3\nf 1 3 4\nf 1 4 5\nf 1 5 2\n";
    std::fs::write(&file, fan).unwrap();
    let mesh = start(&format!("[board]; mesh='{}'; scale={half}", file.path().display()));
    [
        ("board", with(BodyDef::board([2.0 * half; 2], 0.0))),
        ("box", fixed(BodyDef::cuboid("floor", size))),
        ("hull", fixed(BodyDef::hull("floor", &subdivided_box(size, 2)).unwrap())),
        ("mesh", mesh.world().clone()),
    ]
}

fn coin(name: &str, sides: u32, radius: f64) -> BodyDef {
    BodyDef::hull(name, &prism(sides, radius, radius / 6.0)).unwrap()
}

#[test]
fn a_coin_of_any_size_and_any_number_of_sides_sleeps_on_any_floor() {
    for radius in [1e-3, 0.012, 1.0, 50.0] {
        for sides in [3, 5, 8, 32, 500] {
            for (floor, mut world) in floors(100.0 * radius) {
                let at = radius * DVec3::new(0.3, 1.0 / 12.0, 0.1);
                world.add(coin("coin", sides, radius).position(at)).unwrap();
                assert_rests(&mut world, 5e-6, &format!("{sides} sides of {radius} on a {floor}"));
            }
        }
    }
}

#[test]
fn a_coin_that_was_turned_and_rounded_in_its_file_sleeps() {
    for seed in 0..12 {
        let turn = any_turn(&mut fastrand::Rng::with_seed(seed));
        let decimals = 4 + seed as i32 % 3;
        let points: Vec<DVec3> =
            prism(48, 0.012, 0.002).iter().map(|&point| rounded(turn * point, decimals)).collect();
        for (floor, mut world) in floors(1.0) {
            let coin = BodyDef::hull("coin", &points).unwrap().rotation(turn.inverse());
            world.add(coin.position([0.1, 0.001, 0.0])).unwrap();
            let tolerance = 3e-6 + 2.0 * 0.1f64.powi(decimals);
            assert_rests(&mut world, tolerance, &format!("seed {seed} on a {floor}"));
        }
    }
}

#[test]
fn a_stack_of_discs_stands() {
    for (sides, radius, stray) in
        [(32, 0.012, 0.0), (32, 0.012, 0.1), (200, 0.5, 0.1), (7, 0.1, 0.1)]
    {
        let (random, [(_, mut world), ..]) = (&mut fastrand::Rng::with_seed(3), floors(2.0));
        for level in 0..14 {
            let (aside, height) = (stray * any_tilt(random), (f64::from(level) + 0.5) / 6.0);
            let disc = coin(&format!("disc{level}"), sides, radius)
                .position(radius * DVec3::new(aside.x, height, aside.y))
                .rotation(DQuat::from_rotation_y(30.0 * aside.x));
            world.add(disc).unwrap();
        }
        assert_rests(&mut world, 1e-4, &format!("{sides} sides, {stray} astray"));
    }
}

#[test]
fn a_stack_of_bumpy_coins_stands() {
    for seed in 0..8 {
        let (random, [(_, mut world), ..]) = (&mut fastrand::Rng::with_seed(seed), floors(2.0));
        for level in 0..3 {
            let bump = |point: &DVec3| point + 5e-5 * signed(random) * DVec3::Y;
            let points: Vec<DVec3> = prism(128, 0.012, 0.002).iter().map(bump).collect();
            let coin = BodyDef::hull(&format!("coin{level}"), &points).unwrap();
            world.add(coin.position([0.0, 0.0022 * (f64::from(level) + 0.5), 0.0])).unwrap();
        }
        assert_rests(&mut world, 5e-4, &format!("seed {seed}"));
    }
}

#[test]
fn a_coin_over_an_edge_stays_only_if_its_centre_is_supported() {
    let radius = 0.012;
    for (inside_x, inside_z) in [(0.5, 9.0), (0.05, 9.0), (0.1, 0.1), (-0.05, 9.0)] {
        for (floor, mut world) in floors(0.5) {
            let at = [0.5 - inside_x * radius, radius / 12.0, 0.5 - inside_z * radius];
            let id = world.add(coin("coin", 32, radius).position(at)).unwrap();
            if inside_x > 0.0 {
                assert_rests(&mut world, 1e-5, &format!("{inside_x} inside a {floor}"));
            } else {
                (0..240).for_each(|_| world.step().unwrap());
                assert!(world.get(id).unwrap().centre_of_mass().y < -0.1, "{floor}");
            }
        }
    }
}

#[test]
fn a_cylinder_stands_on_a_slope_until_its_centre_passes_its_rim() {
    for (step, lean) in (0..12).zip([0.8, 0.95, 1.05].into_iter().cycle()) {
        let [(_, mut world), ..] = floors(2.0);
        let downhill = 0.25 * lean * DVec2::from_angle(f64::from(step));
        world.set_gravity([G * downhill.x, -G, G * downhill.y]).unwrap();
        let cylinder = BodyDef::hull("cylinder", &prism(32, 0.05, 0.4)).unwrap();
        let id = world.add(cylinder.position([0.0, 0.2, 0.0])).unwrap();
        (0..360).for_each(|_| world.step().unwrap());
        let centre = world.get(id).unwrap().centre_of_mass();
        if lean < 1.0 {
            near3(centre, [0.0, 0.2, 0.0], 1e-4);
        } else {
            assert!(centre.y < 0.15, "{downhill}");
        }
    }
}

#[test]
fn a_prism_rests_on_its_side() {
    for (sides, radius) in
        [(3, 0.01), (6, 0.004), (32, 0.012), (64, 0.05), (256, 0.5), (1000, 0.012)]
    {
        for (floor, mut world) in floors(4.0) {
            let height = radius * (0.5 * TAU / f64::from(sides)).cos();
            let prism = BodyDef::hull("prism", &prism(sides, radius, 4.0 * radius)).unwrap();
            let lying = prism.rotation(DQuat::from_rotation_x(-0.25 * TAU));
            world.add(lying.position([0.7, height, 0.1])).unwrap();
            assert_rests(&mut world, 1e-5, &format!("{sides} sides on a {floor}"));
        }
    }
}

#[test]
fn an_inertia_that_no_body_has_is_accepted_with_a_warning() {
    for (keys, words) in [
        ("[[body]]; inertia=[0.01,0.01,0.03]; box=1", Some("the sum of the other two")),
        ("[[body]]; inertia=[[0.1,0.09,0],[0.09,0.1,0],[0,0,0.1]]; box=9", Some("the other two")),
        ("[[body]]; inertia=[1,1,1]; box=0.1", Some("outside its shape")),
        ("[[body]]; inertia=[0.01,0.01,0.01]; box=[1,0.01,1]", Some("outside its shape")),
        ("[[body]]; inertia=[1,1,1]; hull='Gem.obj'; scale=0.1", Some("outside its shape")),
        ("[[body]]; inertia=0.7; sphere=1", Some("2/3")),
        ("[[ball]]; inertia=1; ghost={model='textbook'}", Some("2/3")),
        ("[[ball]]; inertia=0.67", None),
        ("[[ball]]; inertia='hollow'", None),
        ("[[body]]; inertia=[0.0833,0.167,0.0833]; box=[1,0.001,1]", None),
        ("[[body]]; inertia=[1,1,1]; box=1; mass=2", None),
    ] {
        let run = start(keys);
        let warnings = run.scene().warnings();
        assert_eq!(warnings.len(), words.iter().count(), "{keys}: {warnings:?}");
        let says = |words| warnings[0].starts_with("test:2") && warnings[0].contains(words);
        assert!(words.is_none_or(says), "{warnings:?}");
    }
}
