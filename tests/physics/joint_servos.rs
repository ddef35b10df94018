//! A joint's servo is prompt, never passes its target, and holds it.

use crate::joints::tied;
use crate::*;
use fastrand::Rng;
use tiltlab::{BodyDef, JointDef, JointId, Motor, World};

const STEP: f64 = 1.0 / 240.0;

/// What one servo did on the way to its target.
#[derive(Clone, Copy, Debug, Default)]
struct Move {
    passed_by: f64,
    top_speed: f64,
    /// Seconds until it was there for good.
    time: f64,
}

/// Steps until every joint has been on its target for a fifth of a second, or until `seconds` are up.
fn follow(world: &mut World, targets: &[(JointId, f64)], seconds: f64) -> Vec<Move> {
    let way = |&(id, target): &(JointId, f64)| target - world.get_joint(id).unwrap().position();
    let ways: Vec<f64> = targets.iter().map(way).collect();
    let (mut moves, mut time) = (vec![Move::default(); targets.len()], 0.0);
    while time < seconds && moves.iter().any(|own| time < own.time + 0.2) {
        world.step().unwrap();
        time += world.rate().recip();
        for ((own, &(id, target)), way) in moves.iter_mut().zip(targets).zip(&ways) {
            let joint = world.get_joint(id).unwrap();
            let beyond = joint.position() - target;
            own.passed_by =
                own.passed_by.max(if *way == 0.0 { beyond.abs() } else { way.signum() * beyond });
            own.top_speed = own.top_speed.max(joint.speed().abs());
            if beyond.abs() > 1e-7 || joint.speed().abs() > 1e-6 {
                own.time = time + world.rate().recip();
            }
        }
    }
    moves
}

/// On both paths, the joint called `joint` reaches its target within so many seconds, and never passes it.
fn arrives(toml: &str, target: f64, seconds: f64) {
    on_both_paths([1e-8, 1e-6], |world, tolerance| {
        let mut run = start(&format!("{world} {toml}"));
        let id = run.joint("joint").id();
        let own = follow(run.world_mut(), &[(id, target)], seconds + 1.0)[0];
        assert!(own.passed_by < tolerance && own.time <= seconds, "{own:?}");
    });
}

#[test]
fn a_servo_lowers_a_load_that_it_can_only_just_hold() {
    let lift = tied("slider", "axis=[0,1,0]; motor={target=-0.2, max_force=12}");
    let fastest = (0.4 / (12.0 + G) + 0.4 / (12.0 - G)).sqrt();
    arrives(&format!("[[ball]]; position=[0,0,0]; {lift}"), -0.2, 1.07 * fastest);
}

#[test]
fn a_strong_servo_has_no_lag() {
    for torque in [0.25, 1e4] {
        let motor = format!("motor={{target_deg=10, max_torque={torque}}}");
        let horn = tied("hinge", &format!("at=[0,0,0]; axis=[0,0,1]; {motor}"));
        let toml = format!("[[ball]]; mass=0.01; position=[0,0,0]; {horn}");
        arrives(&toml, 10f64.to_radians(), 2.01 * STEP);
    }
}

const HAND: &str = "[[ball]]; radius=0.02; mass=0.2; position=[0.2,0,0]; \
    [[ball]]; name='hand'; radius=0.02; position=[0.5,0,0];";

#[test]
fn a_shoulder_allows_for_the_rest_of_its_arm() {
    let shoulder = tied("hinge", "at=[0,0,0]; axis=[0,0,1]; motor={target=1, max_torque=2}");
    let hinge = "type='hinge'; axis=[0,0,1]";
    for elbow in [
        "type='fixed'".to_owned(),
        format!("{hinge}; motor={{target=0, max_torque=20}}"),
        format!("{hinge}; motor={{speed=0, max_torque=20}}"),
    ] {
        let elbow = format!("[[joint]]; between=['hand','ball']; at=[0.25,0,0]; {elbow}");
        arrives(&format!("gravity=0; {HAND} {shoulder} {elbow}"), 1.0, 0.77);
    }
}

#[test]
fn a_servo_allows_for_a_load_that_swings() {
    let trolley = tied("slider", "axis=[1,0,0]; motor={target=2, max_force=3}");
    let rope = "[[joint]]; type='string'; between=['load','ball']; at=[0,-0.5,0]; to=[0,0,0]";
    let bodies =
        "[[ball]]; mass=0.2; position=[0,0,0]; [[ball]]; name='load'; position=[0,-0.5,0];";
    arrives(&format!("{bodies} {trolley} {rope}"), 2.0, 4.0);
}

#[test]
fn a_servo_allows_for_a_load_that_bobs_on_a_spring() {
    let lift = tied("slider", "axis=[0,1,0]; motor={target=-0.3, max_force=30}");
    let toml = format!(
        "[[ball]]; mass=0.2; position=[0,0,0]; [[ball]]; name='load'; position=[0,-0.3,0]; {lift} \
         [[joint]]; type='spring'; between=['load','ball']; at=[0,-0.3,0]; to=[0,0,0]; \
         stiffness=200; length=0.25095"
    );
    arrives(&toml, -0.3, 0.8);
}

/// A platform of 1 kg whose top is at y = 0.
const PLATFORM: &str =
    "[[body]]; name='platform'; box=[0.6,0.02,0.3]; mass=1; position=[0,-0.01,0];";

/// Loads of 1 kg that rest on it, about this x.
fn resting_loads(x: f64) -> [String; 4] {
    let cube = |name: &str, mass: f64, y: f64| {
        format!("[[body]]; name='{name}'; box=0.1; mass={mass}; position=[{x},{y},0];")
    };
    [
        format!("[[ball]]; mass=1; position=[{x},0.05,0];"),
        cube("box", 1.0, 0.05),
        cube("lower", 0.2, 0.05) + &cube("upper", 0.8, 0.15),
        cube("foot", 0.2, 0.05)
            + &cube("head", 0.8, 0.2)
            + "[[joint]]; name='neck'; type='fixed'; between=['head','foot'];",
    ]
}

#[test]
fn a_lift_allows_for_a_load_that_rests_on_it() {
    for load in resting_loads(0.0) {
        for (target, motor, seconds) in [
            (-0.2, "max_force=24, speed=0.3", 0.8),
            (-0.2, "max_force=24", 0.6),
            (-0.2, "max_force=200", 0.35),
            (0.2, "max_force=24, speed=0.3", 0.9),
        ] {
            let lift = format!(
                "[[joint]]; name='joint'; type='slider'; between=['platform','world']; \
                 axis=[0,1,0]; motor={{target={target}, {motor}}};"
            );
            println!("{lift} {load}");
            arrives(&format!("{PLATFORM} {lift} {load}"), target, seconds);
        }
    }
}

#[test]
fn a_tray_allows_for_a_load_that_rests_on_it() {
    // The tall loads would tip over.
    for load in &resting_loads(0.15)[..2] {
        for motor in ["max_torque=2.2, speed=1", "max_torque=2.2", "max_torque=20"] {
            let pivot = format!(
                "[[joint]]; name='joint'; type='hinge'; between=['platform','world']; \
                 at=[0,0,0]; axis=[0,0,1]; motor={{target=-0.15, {motor}}};"
            );
            println!("{pivot} {load}");
            arrives(&format!("{PLATFORM} {pivot} {load}"), -0.15, 0.3);
        }
    }
}

#[test]
fn a_servo_that_presses_on_its_stop_stays_on_the_exact_path() {
    for (limit, torque) in [(1.0, 6.0), (1.0, 600.0), (0.0, 6.0)] {
        let motor = format!("limits=[-1,{limit}]; motor={{target=2, max_torque={torque}}}");
        let hinge = tied("hinge", &format!("at=[0,0,0]; axis=[0,0,1]; {motor}"));
        let mut run = start(&format!("[[ball]]; position=[0.3,0,0]; {hinge}"));
        for step in 1..240 {
            assert_eq!(
                run.until(f64::from(step) * STEP).ball().path(),
                Some(Path::Exact),
                "{step}"
            );
        }
        near(run.joint("joint").position(), limit, 1e-10);
    }
}

#[test]
fn a_crank_allows_for_its_piston() {
    let crank = tied("hinge", "at=[0,0,0]; axis=[0,0,1]; motor={target=2.5, max_torque=1}");
    let toml = format!(
        "gravity=0; [[ball]]; radius=0.02; mass=0.1; position=[0.1,0,0]; \
         [[ball]]; name='piston'; radius=0.02; mass=5; position=[0.4,0,0]; {crank} \
         [[joint]]; type='rod'; between=['ball','piston']; at=[0.1,0,0]; to=[0.4,0,0]; \
         [[joint]]; type='slider'; between=['piston','world']; axis=[1,0,0]"
    );
    arrives(&toml, 2.5, 0.9);
}

#[test]
fn a_servo_allows_for_a_turntable_that_throws_it_outwards() {
    let toml = "gravity=0; [[ball]]; position=[0.2,0,0]; velocity=[0,1,0]; spin=[0,0,5]; \
        [[ball]]; name='hub'; position=[0,0,0]; spin=[0,0,5]; \
        [[joint]]; type='slider'; between=['ball','hub']; axis=[1,0,0]; motor={target=0.2, max_force=12}; \
        [[joint]]; type='hinge'; between=['hub','world']; at=[0,0,0]; axis=[0,0,1]; \
        motor={speed=5, max_torque=100}";
    arrives(toml, 0.2, 0.7);
}

#[test]
fn a_damper_does_not_make_a_servo_crawl() {
    let dashpot = tied("slider", "axis=[1,0,0]; damping=50; motor={target=0.2, max_force=10}");
    arrives(&format!("[[ball]]; position=[0,0,0]; {dashpot}"), 0.2, 1.15);
}

#[test]
fn two_servos_can_share_one_motion() {
    let side = tied("slider", "axis=[1,0,0]; motor={target=1, max_force=4}");
    arrives(&format!("[[ball]]; position=[0,0,0]; {side} {side}"), 1.0, 1.1);
}

#[test]
fn a_wheel_allows_for_the_cart_that_it_drives() {
    // The cart slides up and down a post that goes with it, so its weight is on the wheel.
    let toml = "[contact]; friction=1; [board]; size=4; [[ball]]; mass=0.5; \
        [[ball]]; name='cart'; radius=0.01; mass=5; position=[0,0.15,0]; \
        [[ball]]; name='post'; radius=0.01; position=[0,0.3,0]; \
        [[joint]]; type='hinge'; between=['ball','cart']; at=[0,0.05,0]; axis=[0,0,1]; \
        motor={target=10, max_torque=0.1}; \
        [[joint]]; type='slider'; between=['cart','post']; axis=[0,1,0]; \
        [[joint]]; type='slider'; between=['post','world']; axis=[1,0,0]";
    arrives(toml, 10.0, 3.0);
}

#[test]
fn a_blocked_servo_presses_with_all_its_strength_and_goes_on_when_freed() {
    on_both_paths([1e-9, 1e-6], |world, tolerance| {
        let jaw = tied("slider", "axis=[1,0,0]; motor={target=0.2, max_force=50}");
        let mut run = start(&format!(
            "{world} gravity=0; [contact]; restitution=0; [[ball]]; position=[0,0,0]; {jaw} \
             [[body]]; name='block'; kind='fixed'; box=0.1; position=[0.25,0,0]"
        ));
        for step in 100..120 {
            near(run.until(f64::from(step) * STEP).joint("joint").force().x, 50.0, 1e3 * tolerance);
        }
        let (block, id) = (run.get("block").id(), run.joint("joint").id());
        run.world_mut().remove(block).unwrap();
        let own = follow(run.world_mut(), &[(id, 0.2)], 1.0)[0];
        assert!(own.passed_by < tolerance && own.time < 0.08, "{own:?}");
    });
}

#[test]
fn a_servo_cruises_at_its_top_speed_and_a_key_keeps_that() {
    on_both_paths([1e-9, 1e-6], |world, tolerance| {
        let motor = "motor={target=1, speed=0.5, max_force=20, key='J', pressed={target=0}}";
        let lift = tied("slider", &format!("axis=[0,1,0]; {motor}"));
        let mut run = start(&format!("{world} [[ball]]; position=[0,0,0]; {lift}"));
        near(run.until(1.0).joint("joint").speed(), 0.5, tolerance);
        near(run.joint("joint").force().y, G, 1e3 * tolerance);
        near(run.until(2.1).centre().y, 1.0, tolerance);
        run.set_key("J", true).unwrap();
        near(run.until(3.0).joint("joint").speed(), -0.5, tolerance);
    });
    let backwards = tied("slider", "axis=[0,1,0]; motor={target=1, speed=-1, max_force=1}");
    assert!(complaint(&format!("[[ball]]; {backwards}")).contains("top speed"));
}

fn between(random: &mut Rng, least: f64, most: f64) -> f64 {
    least * (most / least).powf(random.f64())
}

fn any_world(random: &mut Rng) -> World {
    start(&format!("[world]; exact={}", random.bool())).world().clone()
}

/// The least time in which a unit mass can go a `distance` from rest to rest, with a `load` that depends on its place.
fn least_time(distance: f64, strength: f64, top_speed: f64, load: impl Fn(f64) -> f64) -> f64 {
    const PARTS: usize = 2000;
    let part = distance / PARTS as f64;
    let work = |sign: f64, index: usize| {
        2.0 * part * (strength + sign * load((index as f64 + 0.5) * part))
    };
    let mut squares = [0.0; PARTS + 1];
    for index in 0..PARTS - 1 {
        squares[index + 1] = (squares[index] + work(1.0, index)).min(top_speed * top_speed);
    }
    for index in (0..PARTS).rev() {
        squares[index] = squares[index].min(squares[index + 1] + work(-1.0, index));
    }
    squares.windows(2).map(|pair| 2.0 * part / (pair[0].sqrt() + pair[1].sqrt())).sum()
}

#[test]
fn any_servo_is_nearly_as_prompt_as_its_strength_allows() {
    for seed in 0..200 {
        let random = &mut Rng::with_seed(seed);
        let (mut world, turns) = (any_world(random), random.bool());
        let (mass, length) = (between(random, 0.01, 10.0), between(random, 0.03, 1.0));
        let (lean, radius) = (3.2 * signed(random), 0.1 * length);
        let way = DVec3::new(lean.cos(), lean.sin(), 0.0);
        let bob = BodyDef::ball("bob", radius).mass(mass).position(length * way);
        let ends = [Some(world.add(bob).unwrap()), None];
        let (joint, inertia, weight, target) = match turns {
            true => (
                JointDef::hinge("servo", ends, DVec3::ZERO, DVec3::Z),
                mass * (length * length + 0.4 * radius * radius),
                mass * G * length,
                between(random, 0.01, 8.0),
            ),
            false => (
                JointDef::slider("servo", ends, length * way, way),
                mass,
                mass * G,
                length * between(random, 0.01, 2.0),
            ),
        };
        let stiffness = if random.bool() { random.f64() * weight / target } else { 0.0 };
        let load =
            |at: f64| -weight * if turns { (lean + at).cos() } else { lean.sin() } - stiffness * at;
        let strength = (weight + stiffness * target) * (1.0 + between(random, 0.03, 100.0));
        let flat_out =
            least_time(target, strength / inertia, f64::INFINITY, |at| load(at) / inertia);
        let top_speed =
            if random.bool() { between(random, 0.5, 2.0) * target / flat_out } else { 1e9 };
        let least = least_time(target, strength / inertia, top_speed, |at| load(at) / inertia);
        let motor = Motor::target_at_speed(target, top_speed, strength);
        let id = world.add_joint(joint.stiffness(stiffness).motor(motor)).unwrap();

        let own = follow(&mut world, &[(id, target)], 2.0 * least + 0.3)[0];
        assert!(own.passed_by < 1e-7, "seed {seed}: {own:?}");
        assert!(own.time < 1.2 * least + 2.0 * STEP, "seed {seed}: {own:?}, against {least} s");
        assert!(own.top_speed < top_speed * (1.0 + 1e-6), "seed {seed}: {own:?}");
        // It holds with just the force that the load needs. The spring's is part of the joint's.
        for _ in 0..10 {
            world.step().unwrap();
            let joint = world.get_joint(id).unwrap();
            let force = if turns { joint.torque().z } else { joint.force().dot(way) };
            let excess = force + load(target) + stiffness * target;
            assert!(excess.abs() < 1e-4 * weight, "seed {seed}: {excess}");
        }
    }
}

/// Each joint is strong enough for the weight of all that it carries. Returns each with its strength and its reach.
fn any_arm(random: &mut Rng, world: &mut World) -> Vec<(JointId, f64, f64)> {
    let (count, length) = (random.usize(2..=4), between(random, 0.05, 0.5));
    let masses: Vec<f64> = (0..count).map(|_| between(random, 0.2, 2.0)).collect();
    let (mut last, mut joints) = (None, Vec::new());
    for (index, &mass) in masses.iter().enumerate() {
        let (name, at) = (format!("link{index}"), index as f64 * length * DVec3::X);
        let link = BodyDef::ball(&name, 0.1 * length).position(at + 0.8 * length * DVec3::X);
        let link = Some(world.add(link.mass(mass).passes_through(1).groups(1)).unwrap());
        let axis =
            if random.bool() { DVec3::Z } else { DVec3::from([(); 3].map(|()| signed(random))) };
        let carried = masses[index..].iter().zip(1..);
        let (joint, weight, reach) = match random.u8(..4) {
            0 => (
                JointDef::slider(&name, [link, last], at, axis),
                carried.map(|own| own.0).sum::<f64>(),
                0.3 * length,
            ),
            _ => {
                let moments = carried.map(|(mass, links)| 1.3 * mass * length * f64::from(links));
                (JointDef::hinge(&name, [link, last], at, axis), moments.sum(), 2.0)
            }
        };
        joints.push((
            world.add_joint(joint).unwrap(),
            G * weight * between(random, 1.2, 8.0),
            reach,
        ));
        last = link;
    }
    joints
}

#[test]
fn no_servo_of_an_arm_passes_its_target_even_if_that_changes_on_the_way() {
    for seed in 0..150 {
        let random = &mut Rng::with_seed(seed);
        let mut world = any_world(random);
        let joints = any_arm(random, &mut world);
        let aim = |world: &mut World, goals: &[f64]| -> Vec<(JointId, f64)> {
            let each = |(&(id, strength, reach), goal): (&(JointId, f64, f64), &f64)| {
                world.set_motor(id, Some(Motor::target(goal * reach, strength))).unwrap();
                (id, goal * reach)
            };
            joints.iter().zip(goals).map(each).collect()
        };
        let goal = |_| if random.u8(..4) == 0 { 0.0 } else { signed(random) };
        let goals: Vec<f64> = joints.iter().map(goal).collect();
        let mut targets = aim(&mut world, &goals);
        if random.bool() {
            follow(&mut world, &targets, 0.15 * random.f64());
            let back: Vec<f64> = goals.iter().map(|goal| -0.5 * goal).collect();
            targets = aim(&mut world, &back);
        }
        let moves = follow(&mut world, &targets, 4.0);
        let is_sound = |own: &Move| own.passed_by < 1e-5 && own.time < 3.0;
        assert!(moves.iter().all(is_sound), "seed {seed}: {moves:?}");
    }
}
