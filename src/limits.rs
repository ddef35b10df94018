//! The sizes past which input is refused at once.

/// A page has at most 4 GiB, and one thread.
const IN_A_BROWSER: bool = cfg!(target_family = "wasm");

pub const BODIES: usize = if IN_A_BROWSER { 50_000 } else { 1_000_000 };
pub const PARENTS: usize = 64;
/// Joints that share a dynamic body cost as the cube of their number.
pub const JOINTS_A_BODY: u32 = 64;
pub const PARTS: usize = 1000;
pub const TRIANGLES: usize = if IN_A_BROWSER { 2_000_000 } else { 5_000_000 };
/// In one model's file, counting each copy.
pub const MODEL_OBJECTS: usize = 5_000_000;
pub const FORMULA_LENGTH: usize = 2000;
pub const FORMULA_DEPTH: usize = 50;
pub const TRACK_SEGMENTS: usize = 20_000;
pub const SMOOTH_PATCHES: usize = 200_000;
pub const SMOOTH_OVERLAPS: usize = 20_000_000;
pub const RUNS: usize = 10_000_000;
pub const WORLDS: usize = 2_000_000;
pub const BODIES_IN_A_BATCH: usize = 10_000_000;
pub const FILE_BYTES: u64 = if IN_A_BROWSER { 1 << 27 } else { 1 << 30 };
pub const FILE_SIZE: &str = if IN_A_BROWSER { "128 MiB" } else { "1 GiB" };
#[cfg(feature = "gpu")]
pub const PIXELS_A_SIDE: u32 = 16_384;
/// Past this, a count of steps no longer fits an f64 exactly.
pub const STEPS: f64 = 1e15;
