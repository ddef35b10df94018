//! Drag in still air.

use crate::*;
use tiltlab::{BodyDef, World};

const LIGHT: &str = "[[ball]]; radius=0.02; mass=0.0027";

/// ½ ρ C A / m for that ball.
fn drag(coefficient: f64) -> f64 {
    0.5 * 1.2 * coefficient * std::f64::consts::PI * 0.02 * 0.02 / 0.0027
}

#[test]
fn a_falling_ball_nears_its_terminal_speed_on_both_paths() {
    for (exact, coefficient, tolerance) in
        [(true, 0.47, 1e-9), (true, 2.0, 1e-8), (false, 0.47, 0.01)]
    {
        let mut run =
            start(&format!("[world]; air_density=1.2; exact={exact}; {LIGHT}; drag={coefficient}"));
        let terminal = (G / drag(coefficient)).sqrt();
        near(
            run.until(2.0).ball().velocity().y,
            -terminal * (2.0 * G / terminal).tanh(),
            tolerance,
        );
        near(
            run.centre().y,
            -(2.0 * G / terminal).cosh().ln() / drag(coefficient),
            2.0 * tolerance,
        );
    }
}

#[test]
fn a_rolling_ball_slows_on_one_contact_or_on_two() {
    for (place, inertia) in [
        ("[board]; size=40", 1.4),
        ("[[track]]; points=[[0,0,0],[20,0,0]]; profile='vee'; width=0.1", 1.8),
    ] {
        let mut run = start(&format!(
            "[world]; air_density=1.2; {LIGHT}; velocity=[3,0,0]; rolling=true; {place}"
        ));
        near(
            run.rolls_until(2.0).ball().velocity().x,
            3.0 / (1.0 + 6.0 * drag(0.47) / inertia),
            1e-9,
        );
    }
}

#[test]
fn a_program_can_set_the_air_but_not_to_nonsense() {
    let mut world = World::default();
    let ball = world.add(BodyDef::ball("ball", 0.02).mass(0.0027).drag(1.0)).unwrap();
    assert!([-1.0, f64::NAN].into_iter().all(|density| world.set_air_density(density).is_err()));
    assert!(world.add(BodyDef::cuboid("box", [1.0; 3]).drag(1.0)).is_err());
    world.set_air_density(1.2).unwrap();
    (0..2400).for_each(|_| world.step().unwrap());
    near(world.get(ball).unwrap().velocity().y, -(G / drag(1.0)).sqrt(), 1e-9);
}
