//! Smoothing keeps the shape of a solid from CAD, with its fillets, chamfers, crossings, studs and slivers.

use crate::*;
use fastrand::Rng;
use std::f64::consts::{PI, TAU};
use tiltlab::BodyDef;

const MARBLE: f64 = 0.004;

/// Polygons in metres, and what is known of the surface that they were cut from.
#[derive(Default)]
struct Solid {
    faces: Vec<Vec<DVec3>>,
    /// The farthest that it is from them.
    sag: f64,
    /// Points of it that are level, with room for a marble.
    level: Vec<DVec3>,
}

impl Solid {
    /// Joins each row of points to the next.
    fn skin(&mut self, rows: &[Vec<DVec3>]) {
        for (near, far) in rows.iter().zip(&rows[1..]) {
            let quads = (1..near.len()).map(|i| vec![near[i - 1], near[i], far[i], far[i - 1]]);
            self.faces.extend(quads);
        }
    }

    /// Cuts some faces again, about a point that is very near one side.
    fn with_slivers(mut self, random: &mut Rng) -> Self {
        for face in std::mem::take(&mut self.faces) {
            if face.len() != 4 || random.f64() > 0.2 {
                self.faces.push(face);
                continue;
            }
            let on_side = face[0].lerp(face[1], 0.2 + 0.6 * random.f64());
            let hub = on_side.lerp(face[2].midpoint(face[3]), 0.1 * 1e-4f64.powf(random.f64()));
            self.faces.extend((0..4).map(|i| vec![face[i], face[(i + 1) % 4], hub]));
        }
        self
    }

    /// Its corners are rounded as in an STL file.
    fn obj(&self) -> String {
        let (mut obj, mut count) = (String::new(), 0);
        for face in &self.faces {
            for [x, y, z] in face.iter().map(|corner| corner.as_vec3().to_array()) {
                obj += &format!("v {x} {y} {z}\n");
            }
            let corners: Vec<String> = (1..=face.len()).map(|i| (count + i).to_string()).collect();
            obj += &format!("f {}\n", corners.join(" "));
            count += face.len();
        }
        obj
    }

    fn run(&self, smooth_deg: u32, rest: &str) -> Simulation {
        with_mesh(&self.obj(), &format!("[board]; mesh=MESH; smooth_deg={smooth_deg}; {rest}"))
    }

    /// What the manual promises: the surface is within this of the facets.
    fn tolerance(&self) -> f64 {
        let corners = self.faces.iter().flatten().copied();
        let size = corners
            .clone()
            .fold(DVec3::MIN, DVec3::max)
            .distance(corners.fold(DVec3::MAX, DVec3::min));
        2.0 * self.sag + 5e-5 * size
    }

    fn any_point(&self, random: &mut Rng) -> DVec3 {
        let face = &self.faces[random.usize(..self.faces.len())];
        face[0].lerp(face[1], random.f64()).lerp(face[2], 0.05 + 0.9 * random.f64())
    }
}

/// A section from x = 0 onwards: straight faces, with a crease, a chamfer or a fillet between each two.
struct Section {
    points: Vec<DVec2>,
    sag: f64,
    level: Vec<DVec2>,
}

impl Section {
    fn random(random: &mut Rng) -> Self {
        let (mut points, mut sag, mut level) = (vec![DVec2::ZERO], 0.0f64, Vec::new());
        let mut heading = 0.0;
        for face in 0..5 {
            let (start, length) = (points[points.len() - 1], 0.02 + 0.05 * random.f64());
            points.push(start + length * DVec2::from_angle(heading));
            if heading == 0.0 {
                level.push(start + (MARBLE + (length - 2.0 * MARBLE) * random.f64()) * DVec2::X);
            }
            let slope = [1.0, -1.0][random.usize(..2)] * (3.0 + 47.0 * random.f64()).to_radians();
            let turn = if heading == 0.0 { slope } else { -heading };
            let (radius, slices) = (0.006 + 0.014 * random.f64(), random.u32(4..10));
            let slices = [0, 1, slices, slices][random.usize(..4)] * u32::from(face < 4);
            let step = turn / f64::from(slices);
            for slice in 0..slices {
                let way = DVec2::from_angle(heading + step * (f64::from(slice) + 0.5));
                points
                    .push(points[points.len() - 1] + 2.0 * radius * (0.5 * step.abs()).sin() * way);
                sag = sag.max(radius * (1.0 - (0.5 * step).cos()) * f64::from(slices > 1));
            }
            heading += turn;
        }
        Self { points, sag, level }
    }

    /// A block with this top, turned about the vertical.
    fn drawn_out(&self, random: &mut Rng) -> Solid {
        let (turn, width) = (DVec2::from_angle(TAU * random.f64()), 0.02 + 0.1 * random.f64());
        let place = |point: DVec2, z: f64| {
            let plan = turn.rotate(DVec2::new(point.x, z));
            DVec3::new(plan.x, point.y, plan.y)
        };
        let base = [self.points[self.points.len() - 1], DVec2::ZERO].map(|end| end.with_y(-0.2));
        let ends = [0.0, width]
            .map(|z| self.points.iter().chain(&base).map(|&own| place(own, z)).collect::<Vec<_>>());
        let level = self.level.iter().map(|&point| place(point, width * random.f64())).collect();
        let mut solid = Solid { faces: ends.to_vec(), sag: self.sag, level };
        solid.skin(&ends.map(|end| [&end[..], &end[..1]].concat()));
        solid
    }

    /// A stud or a dish in a plate, with rings round it.
    fn revolved(&self, random: &mut Rng) -> Solid {
        let count = random.u32(24..80);
        let place = |point: DVec2, slice: u32| {
            let plan =
                point.x * DVec2::from_angle(TAU * f64::from(slice % count) / f64::from(count));
            DVec3::new(plan.x, point.y, plan.y)
        };
        let row = |slice: u32| self.points.iter().map(|&point| place(point, slice)).collect();
        let rim = self.points[self.points.len() - 1].x;
        let mut solid = Solid {
            faces: Vec::new(),
            sag: self.sag + rim * (1.0 - (PI / f64::from(count)).cos()),
            level: self.level.iter().map(|&point| place(point, random.u32(..count))).collect(),
        };
        solid.skin(&(0..=count).map(row).collect::<Vec<_>>());
        solid
    }
}

/// So many level troughs that cross at one depth, each cut into `slices` of `step` radians.
fn crossing(troughs: u32, radius: f64, slices: u32, step: f64) -> Solid {
    let mut solid = Solid { sag: radius * (1.0 - (0.5 * step).cos()), ..Solid::default() };
    let section = |cut: u32| {
        let angle = step * (f64::from(cut) - 0.5 * f64::from(slices));
        DVec2::new(radius * angle.sin(), radius * (1.0 - angle.cos()))
    };
    let way = |turns: f64| {
        let way = DVec2::from_angle(PI * (turns % f64::from(2 * troughs)) / f64::from(troughs));
        DVec3::new(way.x, 0.0, way.y)
    };
    for arm in (1..=2 * troughs).map(f64::from) {
        let on_ridge = |DVec2 { x, y }: DVec2| {
            let ridge = way(arm + 0.5f64.copysign(x));
            ridge * (x.abs() / (0.5 * PI / f64::from(troughs)).sin()) + y * DVec3::Y
        };
        let at_end =
            |DVec2 { x, y }: DVec2| 0.08 * way(arm) + x * way(arm).cross(DVec3::Y) + y * DVec3::Y;
        let points = (0..=slices).map(section);
        solid.skin(&[points.clone().map(on_ridge).collect(), points.map(at_end).collect()]);
        if slices % 2 == 1 {
            let floor = [slices / 2, slices / 2 + 1].map(|cut| on_ridge(section(cut)));
            solid.faces.push(vec![floor[0], floor[1], floor[0].y * DVec3::Y]);
        }
        solid.level.push(0.002 * arm * way(arm) + section(slices / 2).y * DVec3::Y);
    }
    solid
}

fn any_solid(seed: u64) -> (Solid, Rng) {
    let mut random = Rng::with_seed(seed);
    let solid = match seed % 3 {
        0 => Section::random(&mut random).drawn_out(&mut random),
        1 => Section::random(&mut random).revolved(&mut random),
        _ => {
            let (slices, arc) = (random.u32(10..40), 0.8 + 2.0 * random.f64());
            crossing(
                random.u32(2..5),
                0.006 + 0.008 * random.f64(),
                slices,
                arc / f64::from(slices),
            )
        }
    };
    println!("seed {seed}");
    (if random.bool() { solid.with_slivers(&mut random) } else { solid }, random)
}

/// Where a marble that is lowered over a point first touches, and the normal there.
fn lowered(run: &Simulation, over: DVec3) -> Option<(DVec3, DVec3)> {
    let hit = run.world().cast_sphere(over.with_y(0.5), MARBLE, DVec3::NEG_Y, 1.0)?;
    Some((over.with_y(0.5 - hit.distance), hit.normal))
}

/// A copy of a run, with a marble in it.
fn with_marble(run: &Simulation, centre: DVec3, velocity: DVec3) -> Simulation {
    let (mut run, marble) = (run.clone(), BodyDef::ball("marble", MARBLE).mass(1.0));
    run.world_mut().add(marble.position(centre).velocity(velocity)).unwrap();
    run
}

const NO_LOSS: &str =
    "[contact]; friction=0; restitution=0; [[body]]; kind='fixed'; sphere=1; position=[9,0,0]";

fn check(seed: u64) {
    let (solid, mut random) = any_solid(seed);
    let [smooth, faceted] = [30, 0].map(|angle| solid.run(angle, NO_LOSS));
    for _ in 0..40 {
        let over = solid.any_point(&mut random);
        let (expected, normal) = lowered(&faceted, over).unwrap();
        near((lowered(&smooth, over).unwrap().0 - expected).dot(normal), 0.0, solid.tolerance());
    }
    for centre in solid.level.iter().map(|point| point + MARBLE * DVec3::Y) {
        near3(with_marble(&smooth, centre, DVec3::ZERO).until(1.0).at("marble"), centre, 1e-5);
    }
    for _ in 0..4 {
        let (centre, _) = lowered(&smooth, solid.any_point(&mut random)).unwrap();
        let push = 0.3 * DVec3::new(signed(&mut random), 0.0, signed(&mut random));
        never_gains(&mut with_marble(&smooth, centre, push), 0.6, G * (solid.sag + 1e-6));
    }
}

#[test]
fn the_surface_keeps_to_the_mesh_and_a_ball_rests_where_it_is_level_and_gains_nothing() {
    // The last has four wide faces in a row that bend the same way.
    (0..60).chain([343]).for_each(check);
}

#[test]
fn a_triangle_that_is_folded_over_leaves_no_hole() {
    let mut random = Rng::with_seed(1);
    let mut point = |i: u32, j: u32| {
        let plan = 0.005 * DVec2::new(i.into(), j.into()) - 0.1 + 0.0024 * any_tilt(&mut random);
        DVec3::new(plan.x, 2.0 * plan.length_squared(), plan.y)
    };
    let mut dish = Solid::default();
    dish.skin(&(0..=40).map(|i| (0..=40).map(|j| point(i, j)).collect()).collect::<Vec<_>>());
    dish.faces = dish
        .faces
        .iter()
        .flat_map(|own| [own[..3].to_vec(), vec![own[0], own[2], own[3]]])
        .collect();
    let smooth = dish.run(30, NO_LOSS);
    for _ in 0..300 {
        let over = 0.07 * DVec3::new(signed(&mut random), 0.0, signed(&mut random));
        let (centre, normal) = lowered(&smooth, over).unwrap();
        let touch = centre - MARBLE * normal;
        near(touch.y, 2.0 * touch.with_y(0.0).length_squared(), 1e-4);
    }
}

/// A sheet of this section, from z = -0.3 to 0.3, and then turned about the vertical.
fn sheet(section: impl Iterator<Item = DVec2> + Clone, along: DVec3) -> Solid {
    let place =
        |point: DVec2, z: f64| z * along + point.x * DVec3::Y.cross(along) + point.y * DVec3::Y;
    let mut solid = Solid::default();
    solid.skin(&[-0.3, 0.3].map(|z| section.clone().map(|point| place(point, z)).collect()));
    solid
}

#[test]
fn wide_faces_beside_gentle_creases_stay_flat() {
    for slopes in [&[15.0, 0.0][..], &[20.0, 10.0, 0.0], &[0.0, 5.0, 0.0, 5.0, 0.0]] {
        let corners = slopes.iter().scan(DVec2::ZERO, |at, slope: &f64| {
            *at += 0.1 * DVec2::from_angle(-slope.to_radians());
            Some(*at)
        });
        let ramps = sheet([DVec2::ZERO].into_iter().chain(corners), DVec3::Z);
        let ball = "[[ball]]; radius=0.008; at=[0.05,0]; velocity=[0.2,0,0]";
        let [smooth, faceted] = [30, 0].map(|angle| ramps.run(angle, ball).until(0.7).centre());
        near3(smooth, faceted, 1e-12);
    }
}

#[test]
fn nothing_pushes_a_ball_along_a_pipe_of_any_section() {
    let round = |x: f64| 0.1 * DVec2::new((1.5 * x).sin(), 1.0 - (1.5 * x).cos());
    let uneven = |x: f64| DVec2::new(0.1 * x, 0.04 * x * x * (1.5 + 0.5 * x + x * x));
    for (section, along) in
        [(round as fn(f64) -> DVec2, DVec3::Z), (uneven, DVec3::new(0.6, 0.0, 0.8))]
    {
        let pipe = sheet((-12..=12).map(|cut| section(f64::from(cut) / 12.0)), along);
        let start = 0.06 * DVec3::Y.cross(along) + 0.03 * along;
        let ball =
            format!("[contact]; friction=0; [[ball]]; radius=0.008; at=[{},{}]", start.x, start.z);
        let mut run = pipe.run(30, &ball);
        let (before, energy) = (run.centre().dot(along), run.energy());
        near(run.until(20.0).centre().dot(along), before, 1e-4);
        near(run.energy(), energy, 1e-6 * energy);
    }
}
