//! Lone balls that grip flat faces, several at once in SIMD lanes.

use super::Ball;
use super::evolve::roll;
use super::outlook::Outlook;
use super::runge_kutta::RigidState;
use super::surface::FaceGrip;
use super::watch::{Sighting, watch_contact};
use crate::geometry::Motion;
use crate::math::{Mask, Real, Vector3, in_widest_lanes};
use crate::physics::state::{BallState, BodyState, Contact};
use glam::DVec3;

/// One substep of `h` seconds on a face whose body moves like this at its start, middle and end, and then the watch on the contact.
#[inline(always)]
pub(crate) fn roll_and_watch<V: Vector3>(
    ball: &Ball<V>,
    state: &mut RigidState<V>,
    grip: &FaceGrip<V>,
    [start, middle, end]: &[Motion<V>; 3],
    h: V::Real,
) -> (Outlook<V::Real>, Sighting<V>) {
    let (surface, mut outlook) =
        ([grip.plane(start), grip.plane(middle), grip.plane(end)], Outlook::clear());
    roll(ball, state, grip, &surface, h);
    let sighting = watch_contact(&mut outlook, ball, state, grip, &surface[2]);
    (outlook, sighting)
}

/// A ball's input to [`roll_on_faces`], and its output.
#[derive(Clone, Copy, Debug)]
pub(super) struct BallOnFace {
    pub ball: Ball,
    grip: FaceGrip,
    pub state: BodyState,
    /// The contact's normal.
    pub normal: DVec3,
    /// The contact's load, friction and turning. Gaps, borders, damping and the obstacle's pace are still to be watched.
    pub outlook: Outlook,
    /// Whether the contact held and the ball still rolls. If not, the substep must be taken again in the ordinary way.
    pub has_held: bool,
}

impl BallOnFace {
    /// `None` unless the ball's only `contact` is a [`FaceGrip`].
    pub fn new(ball: &Ball, state: &BodyState, contact: &Contact) -> Option<Self> {
        let (grip, normal) = (FaceGrip::of(contact)?, contact.normal);
        Some(Self {
            ball: *ball,
            grip,
            state: *state,
            normal,
            outlook: Outlook::CLEAR,
            has_held: false,
        })
    }
}

/// Takes balls on faces of one obstacle through a substep of `h` seconds, and watches their contacts.
/// Each gets the bits that `evolve::follow` and `watch_support` would give it.
pub(super) fn roll_on_faces(balls: &mut [BallOnFace], obstacle: &[Motion; 3], h: f64) {
    match balls {
        [] | [_] => roll_in_lanes::<DVec3>(balls, obstacle, h),
        _ => in_widest_lanes!(V => roll_in_lanes::<V>(balls, obstacle, h)),
    }
}

#[inline(always)]
fn roll_in_lanes<V: Vector3>(balls: &mut [BallOnFace], [start, middle, end]: &[Motion; 3], h: f64) {
    let obstacle = [Motion::splat(start), Motion::splat(middle), Motion::splat(end)];
    for balls in balls.chunks_mut(V::Real::WIDTH) {
        // A spare lane repeats the first.
        let lane = |index: usize| balls.get(index).unwrap_or(&balls[0]);
        let grip = FaceGrip {
            normal: V::gather(|i| lane(i).grip.normal),
            offset: Real::gather(|i| lane(i).grip.offset),
            static_friction: Real::gather(|i| lane(i).grip.static_friction),
        };
        let (ball, mut state) =
            (Ball::gather(|i| &lane(i).ball), RigidState::gather(|i| &lane(i).state));
        let (outlook, sighting) =
            roll_and_watch(&ball, &mut state, &grip, &obstacle, Real::splat(h));
        let have_held = (outlook.holds() & sighting.turns).to_bitmask();
        for (lane, own) in balls.iter_mut().enumerate() {
            state.store(lane, &mut own.state);
            own.state.ball_state = Some(BallState::Rolling);
            (own.normal, own.outlook) = (sighting.normal.lane(lane), outlook.lane(lane));
            own.has_held = have_held >> lane & 1 == 1;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::super::evolve::{fall, slip};
    use super::super::surface::ContactMode;
    use super::super::watch::watch_support;
    use super::super::{Support, evolve};
    use super::*;
    use crate::geometry::{Feature, Plate, Pose, Shape, rotation};
    use crate::physics::model::Coefficients;
    use crate::physics::state::{Load, Regime, Regimes};

    const H: f64 = 1.0 / 240.0;

    /// Balls of all sorts on a moving obstacle. Some are damped, some spin past the sine's series, and some must slip.
    fn scene(count: usize) -> (Vec<(Ball, BodyState, Contact)>, [Motion; 3]) {
        let mut random = fastrand::Rng::with_seed(count as u64);
        let mut vector = || DVec3::from_array([(); 3].map(|_| random.f64() - 0.5));
        let (spin, velocity) = (vector(), vector());
        let obstacle = [0.0, 0.5 * H, H].map(|time| {
            let pose = Pose::new(time * velocity, rotation::exp(time * spin));
            Motion { velocity, spin, ..Motion::still(pose) }
        });
        let balls = (0..count).map(|index| {
            let (radius, normal) =
                (0.02 + 0.01 * index as f64, (DVec3::Y + 0.3 * vector()).normalize());
            let ball = Ball {
                radius,
                mass: 2.0,
                inertia: radius * radius,
                inverse_inertia: (radius * radius).recip(),
                gravity: -9.81 * DVec3::Y,
                load: Load { force: DVec3::ZERO, torque: 1e-4 * vector() },
                audited: true,
                drag: if index % 3 == 1 { 0.1 } else { 0.0 },
                ..Ball::default()
            };
            let pose = Pose::at(vector().reject_from(normal) + radius * normal);
            let spin = vector() * if index % 4 == 2 { 2000.0 } else { 10.0 };
            let static_friction = if index % 5 == 4 { 1e-4 } else { 1.0 };
            let coefficients = Coefficients { static_friction, ..Coefficients::default() };
            let contact = Contact::new(
                [0, 1],
                0,
                Feature::Face { normal, offset: 0.0 },
                normal,
                coefficients,
            );
            let state = BodyState { pose, spin, velocity: vector(), ..BodyState::default() };
            (ball, state, Contact { regimes: Regimes::ROLLING, ..contact })
        });
        (balls.collect(), obstacle)
    }

    #[test]
    fn balls_in_lanes_get_the_bits_of_the_general_laws_and_learn_whether_they_held() {
        let shape = Shape::Plate(Plate::new(glam::DVec2::ONE, 0.0));
        let mut verdicts = [0; 2];
        for count in [1, 2, 5, 19] {
            let (scene, obstacle) = scene(count);
            let mut balls: Vec<_> = scene
                .iter()
                .filter_map(|(ball, state, contact)| BallOnFace::new(ball, state, contact))
                .collect();
            assert_eq!(balls.len(), count);
            roll_on_faces(&mut balls, &obstacle, H);
            for (own, (ball, mut state, contact)) in balls.into_iter().zip(scene) {
                let (mut outlook, end) =
                    (Outlook::CLEAR, Support { shape: &shape, motion: &obstacle[2] });
                evolve::follow_feature(&ball, &mut state, &contact, &shape, &obstacle, H);
                let (doing, normal) = watch_support(&mut outlook, &ball, &state, &contact, end);
                state.ball_state = Some(doing);
                assert_eq!(
                    format!("{:?}", (own.state, own.normal, own.outlook)),
                    format!("{:?}", (state, normal, outlook))
                );
                assert_eq!(own.has_held, outlook.holds());
                verdicts[usize::from(own.has_held)] += 1;
            }
        }
        assert!(verdicts[0] > 2 && verdicts[1] > 10, "{verdicts:?}");
    }

    struct AllSliding;

    impl<V: Vector3> ContactMode<V> for AllSliding {
        fn regimes(&self) -> Regimes {
            Regimes { slide: Regime::Sliding, roll: Regime::Sliding, twist: Regime::Creeping }
        }

        fn is_textbook(&self) -> bool {
            false
        }

        fn coefficients(&self) -> [V::Real; 4] {
            [0.3, 0.4, 0.01, 0.02].map(Real::splat)
        }
    }

    #[test]
    fn slip_and_flight_give_the_same_bits_in_lanes() {
        fn last_lane<V: Vector3>(first: usize) -> String {
            let (scene, obstacle) = scene(4);
            let ball = Ball::<V>::gather(|lane| &scene[first + lane].0);
            let mut state = RigidState::gather(|lane| &scene[first + lane].1);
            let zero = Real::splat(0.0);
            let face = FaceGrip { normal: V::splat(DVec3::Y), offset: zero, static_friction: zero };
            let (obstacle, mut outlook) =
                (obstacle.each_ref().map(Motion::splat), Outlook::clear());
            let surface = obstacle.each_ref().map(|motion| face.plane(motion));
            slip(&ball, &mut state, &AllSliding, &surface, Real::splat(H));
            watch_contact(&mut outlook, &ball, &state, &AllSliding, &surface[2]);
            fall(&ball, &mut state, Real::splat(H));
            let (mut body, lane) = (BodyState::default(), V::Real::WIDTH - 1);
            state.store(lane, &mut body);
            format!("{body:?} {:?}", outlook.lane(lane))
        }
        use crate::math::{Baseline, Four, Vectors};
        assert_eq!(last_lane::<Vectors<Four<Baseline>>>(0), last_lane::<DVec3>(3));
    }
}
