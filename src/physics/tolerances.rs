//! Every tolerance of the physics, with its unit and its reason.
//!
//! Lengths are shares of the ball's radius, so a 1 mm bead behaves like a 1 m boulder.

/// Seconds. How closely the instant of an event is located.
pub const EVENT_TIME: f64 = 1e-14;

/// Seconds. No substep is longer, so a scene with a low `rate` stays exact.
pub const LONGEST_SUBSTEP: f64 = 1.0 / 200.0;

/// Seconds. Steps of gap over closing speed never quite arrive; this is the shortest one.
pub const SHORTEST_APPROACH: f64 = 1e-5;

/// Radians. How far the contact normal or a wobble's phase may turn in a substep.
/// RK4's error goes as the fourth power of this.
pub const TURN_PER_SUBSTEP: f64 = 0.03;

/// Radii. A gap smaller than this is a touch.
pub const TOUCH: f64 = 1e-8;

/// Radii. An overlap deeper than this is an impact. Anything less may be rounding.
pub const OVERLAP: f64 = 1e-12;

/// The rounding of a coordinate as a share of its size, which is added to [`OVERLAP`].
pub const ROUNDING: f64 = 8.0 * f64::EPSILON;

/// Radians. Two features whose normals agree this well are one surface.
pub const SAME_NORMAL: f64 = 1e-9;

/// Radians. Two touching features whose normals agree this well are one contact.
/// It is the angle that a height of [`TOUCH`] subtends on the ball, with room to spare.
pub const SAME_CONTACT: f64 = 3e-4;

/// m/s. A touch that opens or closes slower than this may last. Such a hop would be 1e-15 m high.
pub const LASTING_SPEED: f64 = 1e-7;

/// m/s. A slower impact does not bounce, which ends an endless run of bounces.
pub const PLASTIC_SPEED: f64 = 1e-3;

/// m/s. A slip or a spin that is slower than this at the ball's surface has stopped.
pub const STILL_SPEED: f64 = 1e-10;

/// m/s². Anything less is rounding, not a push.
pub const STILL_ACCELERATION: f64 = 1e-11;

/// A substep's share of the time in which friction could stop or turn a slip.
pub const SLIP_SHARE: f64 = 0.2;

/// Seconds. A slip that friction could turn this fast is too stiff to follow, and creeps instead.
/// It leaves that regime at twice this, so that it cannot chatter.
pub const CREEP_TIME: f64 = 1e-5;

/// Radians. How well a slip must line up with what drives it in order to creep.
/// It leaves at twice this.
pub const CREEP_ANGLE: f64 = 0.01;

/// Bounds on the work in one step, so that a pinched ball cannot hang the program.
pub const MOST_SUBSTEPS: u32 = 200_000;
pub const MOST_EVENTS: u32 = 2_000;
pub const MOST_IMPACTS_AT_ONCE: u32 = 64;
