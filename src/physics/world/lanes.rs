//! Steps simple worlds side by side, in SIMD lanes.
//!
//! While a world is in a lane only the lane moves on. It is written back when it leaves, or when someone wants to see it.

use super::World;
use crate::geometry::Pose;
use crate::physics::model::Drive;
use crate::physics::rolling::{SimpleModel, SimpleState};
use crate::physics::state::{BallState, Schedule};
use bytemuck::{Pod, Zeroable};
use glam::{DVec2, DVec3};
use std::marker::PhantomData;

/// Worlds side by side: twice what the widest instruction holds.
pub(crate) const WIDTH: usize = 16;

/// A bit for each lane.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct LaneSet(u32);

impl LaneSet {
    pub fn contains(self, lane: usize) -> bool {
        self.0 >> lane & 1 == 1
    }

    pub fn set(&mut self, lane: usize, is_in: bool) {
        self.0 = self.0 & !(1 << lane) | u32::from(is_in) << lane;
    }

    pub fn count(self) -> u32 {
        self.0.count_ones()
    }

    pub fn and(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }

    pub fn iter(mut self) -> impl Iterator<Item = usize> {
        std::iter::from_fn(move || {
            let lane = (self.0 != 0).then_some(self.0.trailing_zeros() as usize);
            self.0 &= self.0.wrapping_sub(1);
            lane
        })
    }
}

/// A `T` for each lane, stored number by number, so that one instruction loads the same number of several lanes.
#[derive(Clone, Copy)]
#[repr(align(64))]
struct Columns<T, const NUMBERS: usize>([[f64; WIDTH]; NUMBERS], PhantomData<T>);

type Models = Columns<SimpleModel, { size_of::<SimpleModel>() / size_of::<f64>() }>;
type States = Columns<SimpleState, { size_of::<SimpleState>() / size_of::<f64>() }>;

impl<T: Pod, const NUMBERS: usize> Columns<T, NUMBERS> {
    const ZERO: Self = Self([[0.0; WIDTH]; NUMBERS], PhantomData);

    #[inline(always)]
    fn get(&self, lane: usize) -> T {
        let mut numbers = [0.0; NUMBERS];
        for (number, column) in numbers.iter_mut().zip(&self.0) {
            *number = column[lane];
        }
        bytemuck::must_cast(numbers)
    }

    #[inline(always)]
    fn set(&mut self, lane: usize, value: T) {
        let numbers: [f64; NUMBERS] = bytemuck::must_cast(value);
        for (number, column) in numbers.iter().zip(&mut self.0) {
            column[lane] = *number;
        }
    }
}

/// It is compiled once for each sort of processor. None fuses a product with a sum, so all agree.
#[multiversion::multiversion(targets("x86_64+avx512f+avx512dq+avx512vl", "x86_64+avx2"))]
fn advance_widely(
    models: &Models,
    before: &States,
    after: &mut States,
    is_right: &mut [u64; WIDTH],
) {
    advance(models, before, after, is_right)
}

/// The compiler turns this loop into SIMD. The benchmark shows at once if a change has stopped it.
#[inline(always)]
fn advance(models: &Models, before: &States, after: &mut States, is_right: &mut [u64; WIDTH]) {
    for (lane, is_right) in is_right.iter_mut().enumerate() {
        let (state, verdict) = models.get(lane).advance(&before.get(lane));
        after.set(lane, state);
        *is_right = verdict.into();
    }
}

#[derive(Clone)]
pub(crate) struct Lanes {
    pub occupied: LaneSet,
    /// Each world's count of them.
    steps: [u64; WIDTH],
    models: Models,
    /// A step reads one and writes the other.
    states: [States; 2],
    now: usize,
}

impl Lanes {
    pub fn new() -> Self {
        let (models, states) = (Models::ZERO, [States::ZERO; 2]);
        Self { occupied: LaneSet::default(), steps: [0; WIDTH], models, states, now: 0 }
    }

    /// The slots of the ball and the board, if a world has nothing else that a step looks at.
    pub fn ball_and_board(World { model, state, .. }: &World) -> Option<[usize; 2]> {
        let (&[ball], &[board]) = (&model.roster.dynamic[..], &model.roster.obstacles[..]) else {
            return None;
        };
        let is_alone = model.roster.sensors.is_empty()
            && state.kinematics.movable == [board]
            && state.joints.list.is_empty();
        (is_alone && model.exact).then_some([ball, board])
    }

    /// Takes a world in, if its ball is simply rolling. It must leave before that goes below the height `lowest`.
    pub fn admit(&mut self, lane: usize, world: &World, lowest: f64) {
        if let Some((model, state)) = simplify(world, lowest) {
            self.models.set(lane, model);
            self.states[self.now].set(lane, state);
            self.steps[lane] = world.state.steps;
            self.occupied.set(lane, true);
        }
    }

    /// Takes a step. First it gives `leave` each lane in which something else may happen, which it must vacate.
    pub fn step(&mut self, mut leave: impl FnMut(&mut Self, usize)) {
        let ([even, odd], mut is_right) = (&mut self.states, [0; WIDTH]);
        let (before, after) = if self.now == 0 { (even, odd) } else { (odd, even) };
        let advance = advance_widely;
        advance(&self.models, before, after, &mut is_right);
        self.occupied.iter().filter(|&lane| is_right[lane] == 0).for_each(|lane| leave(self, lane));
        self.now ^= 1;
        self.steps.iter_mut().for_each(|steps| *steps += 1);
    }

    pub fn steps(&self, lane: usize) -> u64 {
        self.steps[lane]
    }

    #[inline(always)]
    pub fn state(&self, lane: usize) -> SimpleState {
        self.states[self.now].get(lane)
    }

    /// As [`World::aim`].
    #[inline(always)]
    pub fn aim(&mut self, lane: usize, tilt: DVec2) {
        let state = self.state(lane);
        let mut servo = self.models.get(lane).servo(&state);
        servo.aim(tilt);
        self.states[self.now].set(lane, SimpleState { servo: servo.state(), ..state });
    }

    /// For a world that has been written back, and then aimed.
    pub fn take_aim_from(&mut self, lane: usize, world: &World) {
        let servo = world.gimbal().map_or_else(Zeroable::zeroed, |gimbal| gimbal.servo.state());
        let state = SimpleState { servo, ..self.state(lane) };
        self.states[self.now].set(lane, state);
    }

    pub fn vacate(&mut self, lane: usize, world: &mut World) {
        self.write_back(lane, world);
        self.occupied.set(lane, false);
    }

    /// Makes a lane's world what it would be if it had taken those steps itself.
    pub fn write_back(&self, lane: usize, world: &mut World) {
        let (own, steps) = (self.state(lane), self.steps[lane]);
        let slots = Self::ball_and_board(world).filter(|_| steps != world.state.steps);
        if let (Some([ball, board]), Some(servo)) = (slots, world.servo()) {
            // The board takes its last step again, which fills in all that a lane does not keep.
            servo.set_state(own.earlier_servo);
            let World { model, state, .. } = world;
            let start = (steps - 1) as f64 / model.rate;
            state.kinematics.place(board, start, &mut state.bodies);
            state.kinematics.plan(start, model.step(), &state.bodies);
            state.kinematics.finish(&mut state.bodies);

            let normal = state.bodies[board].pose().rotate(DVec3::Y);
            let ball = &mut state.bodies[ball];
            ball.state.pose = Pose::new(own.position, own.rotation);
            (ball.state.velocity, ball.state.spin) = (own.velocity, own.spin);
            for contact in &mut ball.contacts {
                (contact.normal, contact.safe_substep) = (normal, Some(own.safe_substep));
            }
            state.events.clear();
            state.steps = steps;
        }
        world.servo().into_iter().for_each(|servo| servo.set_state(own.servo));
    }
}

fn simplify(world: &World, lowest: f64) -> Option<(SimpleModel, SimpleState)> {
    let [ball, board] = Lanes::ball_and_board(world)?;
    let (ball, board) = (&world.state.bodies[ball], &world.state.kinematics[board]);
    let ([contact], Drive::Gimbal(gimbal)) = (&ball.contacts[..], &board.drive) else {
        return None;
    };
    let is_calm = ball.schedule == Schedule::default()
        && ball.state() == Some(BallState::Rolling)
        && !(ball.is_jointed || board.is_jolted)
        && (board.parent, board.target, board.drive.pace()) == (None, None, 0.0)
        && world.state.loads.is_empty();
    let state = SimpleState {
        position: ball.pose().position,
        rotation: ball.pose().rotation,
        velocity: ball.state.velocity,
        spin: ball.spin(),
        safe_substep: contact.safe_substep.filter(|_| is_calm)?,
        servo: gimbal.servo.state(),
        earlier_servo: gimbal.servo.state(),
    };
    Some((SimpleModel::of(&world.model, contact, gimbal, lowest)?, state))
}
