//! Models that come with no scene, and what is said of their creases.

use crate::*;
use glam::DVec3;
use std::f64::consts::{PI, TAU};

type Triangles = Vec<[DVec3; 3]>;

/// A sheet over the unit square, cut into so many cells. Lengths are millimetres, and z is up.
fn sheet([long, wide]: [u32; 2], point: impl Fn(f64, f64) -> DVec3) -> Triangles {
    let at = |i: u32, j: u32| point(f64::from(i) / f64::from(long), f64::from(j) / f64::from(wide));
    let cells = (0..long).flat_map(|i| (0..wide).map(move |j| (i, j)));
    let halves = |(i, j)| {
        [[at(i, j), at(i + 1, j), at(i + 1, j + 1)], [at(i, j), at(i + 1, j + 1), at(i, j + 1)]]
    };
    cells.flat_map(halves).collect()
}

fn block(min: [f64; 3], max: [f64; 3]) -> Triangles {
    let faces = (0..3).flat_map(|axis| [(axis, 0.0), (axis, 1.0)]);
    let face = |(axis, side): (usize, f64)| {
        sheet([1, 1], |u, v| {
            let mut share = if side == 0.0 { [side, v, u] } else { [side, u, v] };
            share.rotate_right(axis);
            DVec3::from(min) + (DVec3::from(max) - DVec3::from(min)) * DVec3::from(share)
        })
    };
    faces.flat_map(face).collect()
}

/// Two turns of radius 60, from z = 60 down to 0. Its section is `arc` radians of a circle of radius 10.
fn helix(arc: f64) -> Triangles {
    sheet([72, (arc * 4.0) as u32], |along, across| {
        let (turn, round) = (2.0 * TAU * along, arc * (across - 0.5));
        let out = 60.0 + 10.0 * round.sin();
        DVec3::new(out * turn.cos(), out * turn.sin(), 60.0 * (1.0 - along) - 10.0 * round.cos())
    })
}

fn stl(triangles: &Triangles) -> Vec<u8> {
    let mut bytes = [&[0; 80][..], &(triangles.len() as u32).to_le_bytes()].concat();
    for corners in triangles {
        let numbers = [DVec3::ZERO].iter().chain(corners).flat_map(|point| point.to_array());
        bytes.extend(numbers.flat_map(|number| (number as f32).to_le_bytes()).chain([0, 0]));
    }
    bytes
}

/// The ball's radius, and where it is at first and after a second, in millimetres from the model's middle.
fn marble_on(triangles: &Triangles) -> (f64, [DVec3; 2]) {
    let folder = Folder::new().with("run.STL", stl(triangles));
    folder.ok("new run.toml --from run.STL");
    let scene: toml::Table = folder.text("run.toml").parse().unwrap();
    assert_eq!(scene["board"]["smooth_deg"].as_integer(), Some(30));
    let csv = folder.ok("simulate run.STL --seconds 1 --every 1");
    let place =
        |row: usize| 1e3 * DVec3::from(["x", "y", "z"].map(|axis| column(&csv, "ball", axis)[row]));
    (1e3 * scene["ball"][0]["radius"].as_float().unwrap(), [0, 1].map(place))
}

fn from_axis(point: DVec3) -> f64 {
    point.x.hypot(point.z)
}

#[test]
fn a_marble_starts_near_the_top_of_a_trough_or_in_a_tube_and_rolls_down() {
    for arc in [PI, TAU] {
        let post = block([-10.0, -10.0, -40.0], [10.0, 10.0, 100.0]);
        let base = block([-80.0, -80.0, -44.0], [80.0, 80.0, -40.0]);
        let (radius, [first, last]) = marble_on(&[helix(arc), post, base].concat());
        assert!((6.0..=8.0).contains(&radius), "{radius}");
        // The channel's axis begins 32 above the model's middle.
        assert!((26.0..31.0).contains(&first.y) && last.y < first.y - 15.0, "{first} {last}");
        assert!([first, last].iter().all(|&place| (from_axis(place) - 60.0).abs() < 3.0), "{last}");
    }
}

/// A block 32 wide and so long, whose trough of 25 drops 19 in an S.
fn slide(length: f64) -> Triangles {
    let top = sheet([24, 18], |along, across| {
        let round = PI * ((18.0 * across - 1.0) / 16.0).clamp(0.0, 1.0);
        let y = if across.fract() == 0.0 { 32.0 * across - 16.0 } else { -12.5 * round.cos() };
        DVec3::new(length * along, y, 9.5 * (PI * along).cos() - 12.5 * round.sin())
    });
    let wall = |y: f64| {
        sheet([24, 1], |along, up| {
            DVec3::new(length * along, y, -22.5 + up * (22.5 + 9.5 * (PI * along).cos()))
        })
    };
    [top, wall(-16.0), wall(16.0)].concat()
}

#[test]
fn a_short_steep_slide_gets_a_marble_at_its_top() {
    for length in [32.0, 64.0] {
        let (radius, [first, _]) = marble_on(&slide(length));
        assert!(
            radius == 8.0 && first.x < -0.15 * length && first.z.abs() < 1.0,
            "{radius} {first}"
        );
    }
}

#[test]
fn a_trough_with_open_ends_gets_a_marble_in_it_and_not_in_its_wall() {
    let half = |radius: f64, round: f64| DVec3::new(0.0, round.cos(), -round.sin()) * radius;
    let drawn_out = |section: &dyn Fn(f64) -> DVec3| {
        sheet([1, 16], |along, across| section(across) + along * DVec3::new(150.0, 0.0, -9.0))
    };
    let trough = [
        drawn_out(&|across| half(10.0, PI * across)),
        drawn_out(&|across| half(12.0, PI * across)),
        drawn_out(&|across| (10.0 + 2.0 * across) * DVec3::Y),
        drawn_out(&|across| (10.0 + 2.0 * across) * DVec3::NEG_Y),
    ];
    let (radius, [first, last]) = marble_on(&trough.concat());
    assert!(radius == 8.0 && first.x < -50.0 && last.x > first.x + 50.0, "{radius} {first} {last}");
}

#[test]
#[cfg(feature = "gpu")]
fn the_first_picture_shows_a_marble_that_starts_in_a_tunnel() {
    let tube = sheet([1, 32], |along, across| {
        DVec3::new(120.0 * along, 10.0 * (TAU * across).cos(), 10.0 * (TAU * across).sin())
    });
    let folder = Folder::new().with("tube.stl", stl(&tube));
    if pictures::has_adapter() {
        let reddened = |options: &str| {
            pictures::render_in(&folder, &format!("tube.stl --size 320x180 {options}"))
                .share(|[red, _, blue]| red > blue.saturating_add(70))
        };
        let [hidden, shown] = ["--set view.see_through=false", ""].map(reddened);
        assert!(hidden == 0.0 && shown > 0.002, "{hidden} {shown}");
    }
}

#[test]
fn a_marble_of_a_given_radius_gets_its_own_mass_and_start() {
    let folder = Folder::new().with("tube.stl", stl(&helix(TAU)));
    let ran = folder.run("simulate tube.stl --seconds 0 --set ball.radius=0.003");
    assert!(ran.err.contains("radius is 0.003 m"), "{}", ran.err);
    let [x, y, z, energy] = ["x", "y", "z", "energy"].map(|name| column(&ran.out, "ball", name)[0]);
    // Glass, and on the floor of a tube whose axis begins 30 mm up.
    assert!((energy / (9.81 * y) - 2.8e-4).abs() < 1e-9, "{energy} {y}");
    assert!((0.019..0.0235).contains(&y) && (x.hypot(z) - 0.06).abs() < 0.003, "{x} {y} {z}");
}

#[test]
fn a_maze_a_dish_and_a_plate_with_a_post_get_a_ball_on_their_floor() {
    let plate = block([-150.0, -150.0, -4.0], [150.0, 150.0, 0.0]);
    let wall = |index: i32| {
        let x = 14.0 * f64::from(index);
        block([x - 2.0, -150.0, 0.0], [x + 2.0, 150.0, 8.0])
    };
    let (radius, [first, last]) =
        marble_on(&(-10..=10).flat_map(wall).chain(plate.clone()).collect());
    assert!((3.0..5.0).contains(&radius) && from_axis(first) < 30.0, "{radius} {first}");
    assert!((last.y - (radius - 2.0)).abs() < 1e-6, "{last}");

    let (radius, [_, last]) =
        marble_on(&[plate, block([-9.0, -9.0, 0.0], [9.0, 9.0, 44.0])].concat());
    assert!((last.y - (radius - 20.0)).abs() < 1e-6 && from_axis(last) < 50.0, "{last}");

    let dish = sheet([48, 12], |round, up| {
        let (turn, slope) = (TAU * round, 0.5 * PI * up);
        90.0 * DVec3::new(slope.sin() * turn.cos(), slope.sin() * turn.sin(), -slope.cos())
    });
    let (radius, [first, _]) = marble_on(&dish);
    assert!(radius == 4.0 && first.distance(-41.0 * DVec3::Y) < 0.1, "{radius} {first}");
}

#[test]
fn creases_that_cost_a_ball_much_are_named_once() {
    let run = "mesh = 'run.stl'\nscale = 0.001\nup = 'z'\n";
    let ball = "[[ball]]\nradius = 0.006\nposition = [0.059, 0.057, -0.01]";
    let folder = Folder::new()
        .with("run.stl", stl(&helix(PI)))
        .with("board.toml", format!("[board]\n{run}{ball}"))
        .with("body.toml", format!("[[body]]\nkind = 'fixed'\n{run}{ball}"));
    for (scene, place) in [("board.toml", "board.toml:2"), ("body.toml", "body.toml:3")] {
        let said = folder.run(&format!("simulate {scene} --seconds 3 --every 3")).err;
        assert!(
            [place, "`run.stl`", "smooth_deg = 30"].iter().all(|words| said.contains(words)),
            "{said}"
        );
        assert_eq!(said.lines().count(), 1, "{said}");
    }
    for angle in [0, 30] {
        let command =
            format!("simulate board.toml --seconds 3 --every 3 --set board.smooth_deg={angle}");
        assert_eq!(folder.run(&command).err, "");
    }
}

#[test]
fn bounces_and_walls_are_not_taken_for_creases() {
    let room = stl(&block([-2000.0, -100.0, 0.0], [2000.0, 100.0, 500.0]));
    let scene = "[board]\nmesh = 'room.stl'\nscale = 0.001\nup = 'z'\n[[ball]]\nradius = 0.01";
    let folder = Folder::new().with("room.stl", room).with("room.toml", scene);
    for restitution in [0.3, 0.8, 0.95] {
        for (height, velocity) in
            [(0.3, "0,0,0"), (0.05, "2,0,0"), (0.01, "3,0,1"), (0.03, "4,0,2")]
        {
            let ran = folder.run(&format!(
                "simulate room.toml --seconds 8 --every 8 --set contact.restitution={restitution} \
                 --set ball.position=[0,{height},0] --set ball.velocity=[{velocity}]"
            ));
            assert_eq!((ran.status, ran.err.as_str()), (Some(0), ""), "{restitution} {velocity}");
        }
    }
}
