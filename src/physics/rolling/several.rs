//! A few balls that may strike each other. If two come to lean on each other, it declines.

use super::detect::{Outlook, detect};
use super::events::Hybrid;
use super::evolve::{Rates, evolve};
use super::resolve::resolve;
use super::{Ball, Declined, State, Surroundings, impact};
use crate::physics::state::Impact;
use crate::physics::tolerances::*;
use glam::DVec3;

pub(crate) struct Several<'a> {
    pub balls: Vec<Ball>,
    pub around: &'a Surroundings<'a>,
    pub impacts: &'a mut Vec<Impact>,
}

/// Two of the balls.
#[derive(Clone, Copy)]
struct Pair {
    indices: [usize; 2],
    /// From the second to the first.
    normal: DVec3,
    gap: f64,
    /// The first's, relative to the second.
    velocity: DVec3,
    /// The smaller of the two.
    radius: f64,
}

impl Pair {
    fn closing_speed(&self) -> f64 {
        -self.velocity.dot(self.normal)
    }

    fn touches(&self) -> bool {
        self.gap <= TOUCH * self.radius
    }
}

impl Several<'_> {
    fn pair(&self, states: &[State], a: usize, b: usize) -> Pair {
        let offset = states[a].centre - states[b].centre;
        let (first, second) = (self.balls[a].radius, self.balls[b].radius);
        Pair {
            indices: [a, b],
            normal: offset.normalize_or(DVec3::Y),
            gap: offset.length() - first - second,
            velocity: states[a].velocity - states[b].velocity,
            radius: first.min(second),
        }
    }

    fn pairs(&self, states: &[State]) -> impl Iterator<Item = Pair> {
        (0..states.len())
            .flat_map(move |a| (a + 1..states.len()).map(move |b| self.pair(states, a, b)))
    }

    fn collide(&mut self, states: &mut [State], pair: &Pair, time: f64) {
        let ([a, b], normal) = (pair.indices, pair.normal);
        let (first, second) = (&self.balls[a], &self.balls[b]);
        if pair.closing_speed() >= PLASTIC_SPEED {
            let point = states[a].centre - first.radius * normal;
            let (slots, closing_speed) = ([first.slot, second.slot], pair.closing_speed());
            self.impacts.push(Impact { time, slots, point, closing_speed });
        }
        let slip = pair.velocity
            - (first.radius * states[a].spin + second.radius * states[b].spin).cross(normal);
        let impulse = impact::impulse(
            slip,
            normal,
            &self.around.model.coefficients(first.slot, second.slot),
            first.mass.recip() + second.mass.recip(),
            (1.0 + first.leverage()) / first.mass + (1.0 + second.leverage()) / second.mass,
        );
        let surfaces = |states: &[State]| {
            [states[a].velocity_towards(first, normal), states[b].velocity_towards(second, -normal)]
        };
        let before = surfaces(states);
        states[a].strike(first, normal, impulse);
        states[b].strike(second, -normal, -impulse);
        // The two share the loss.
        let [own, other] = [0, 1].map(|side| 0.5 * (before[side] + surfaces(states)[side]));
        states[a].ledger.blow(impulse, own, 0.5 * (own + other));
        states[b].ledger.blow(-impulse, other, 0.5 * (own + other));
    }

    /// Whether two balls that touch are being pressed together.
    fn leans(&self, states: &[State], pair: &Pair, time: f64) -> bool {
        let [first, second] = pair.indices.map(|index| {
            Rates::of(&self.balls[index], &states[index], self.around, time).acceleration
        });
        let distance = states[pair.indices[0]].centre.distance(states[pair.indices[1]].centre);
        let opening = (first - second).dot(pair.normal) + pair.velocity.length_squared() / distance;
        pair.closing_speed() >= -PLASTIC_SPEED && opening < -STILL_ACCELERATION
    }
}

impl Hybrid for Several<'_> {
    type State = Vec<State>;

    fn detect(&self, states: &Self::State, span: [f64; 2]) -> Outlook {
        let mut outlook = Outlook::CLEAR;
        for (ball, state) in self.balls.iter().zip(states) {
            let own = detect(ball, state, self.around, span);
            outlook.require(own.holds);
            outlook.limit(own.safe_substep);
        }
        for pair in self.pairs(states) {
            let [a, b] = pair.indices;
            let acceleration = self.balls[a].gravity.length() + self.balls[b].gravity.length();
            outlook.approach(&states[a], pair.radius, pair.gap, pair.closing_speed(), acceleration);
        }
        outlook
    }

    fn evolve(&self, states: &mut Self::State, start: f64, end: f64) {
        for (ball, state) in self.balls.iter().zip(states) {
            evolve(ball, state, self.around, start, end);
        }
    }

    fn resolve(&mut self, states: &mut Self::State, time: f64) -> Result<(), Declined> {
        let overlapping: Vec<Pair> = self.pairs(states).filter(|pair| pair.gap < 0.0).collect();
        for Pair { indices: [a, b], normal, gap, radius, .. } in overlapping {
            if gap < -SHALLOW * radius {
                return Err(Declined);
            }
            states[a].centre -= 0.5 * gap * normal;
            states[b].centre += 0.5 * gap * normal;
        }
        for _ in 0..MOST_IMPACTS_AT_ONCE {
            for (ball, state) in self.balls.iter().zip(&mut *states) {
                resolve(ball, state, self.around, time, self.impacts)?;
            }
            let fastest = self
                .pairs(states)
                .filter(Pair::touches)
                .max_by(|a, b| a.closing_speed().total_cmp(&b.closing_speed()));
            match fastest.filter(|pair| pair.closing_speed() > LASTING_SPEED) {
                Some(pair) => self.collide(states, &pair, time),
                None if self
                    .pairs(states)
                    .any(|pair| pair.touches() && self.leans(states, &pair, time)) =>
                {
                    break;
                }
                None => return Ok(()),
            }
        }
        Err(Declined)
    }
}
