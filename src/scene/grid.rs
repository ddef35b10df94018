//! Reads a ball's `grid`: a block of copies.

use super::table::{LENGTH, Table};
use crate::error::Result;
use crate::limits;
use glam::DVec3;

pub(crate) struct Grid {
    count: [usize; 3],
    spacing: DVec3,
    jitter: f64,
    seed: u64,
}

impl Grid {
    pub fn read(ball: &Table, radius: f64) -> Result<Option<Self>> {
        /// More copies than this, all inside each other, would have more contacts than could be solved.
        const MOST_CRUSHED: f64 = 100.0;
        if !ball.has("grid") {
            return Ok(None);
        }
        let table = ball.table("grid", &[&["count", "spacing", "jitter", "seed"]])?;
        let count = DVec3::from(table.numbers("count", [1.0; 3], 1.0..=1e30)?);
        let spacing = DVec3::from(table.one_or_each("spacing", 2.2 * radius, LENGTH)?);
        if count != count.round() {
            return Err(table.error("count", "`count` must be whole numbers"));
        } else if count.element_product() > limits::BODIES as f64 {
            return Err(table.past_limit(
                "count",
                format_args!("the limit is {} bodies; use a smaller `count`", limits::BODIES),
            ));
        } else if count.min(2.0 * radius / spacing).max(DVec3::ONE).element_product() > MOST_CRUSHED
        {
            return Err(table.error(
                "spacing",
                format_args!(
                    "these balls lie deep inside each other; make `spacing` {} or more",
                    2.0 * radius
                ),
            ));
        }
        Ok(Some(Self {
            count: count.to_array().map(|count| count as usize),
            spacing,
            jitter: table.number("jitter", 0.0..=1e6)?.unwrap_or(0.0),
            seed: table.whole("seed", 0.0..=1e15)?.unwrap_or(0),
        }))
    }

    pub fn len(&self) -> usize {
        self.count.iter().product()
    }

    /// From the block's middle to its top layer.
    pub fn half_height(&self) -> f64 {
        0.5 * (self.count[1] - 1) as f64 * self.spacing.y
    }

    /// Each copy's place relative to the block's middle, and its jitter. x runs fastest, then z.
    pub fn offsets(&self) -> impl Iterator<Item = (DVec3, DVec3)> {
        let ([nx, _, nz], mut random) = (self.count, crate::random::Random::new(self.seed));
        let middle = 0.5 * (DVec3::from(self.count.map(|count| count as f64)) - 1.0);
        (0..self.len()).map(move |index| {
            let place = DVec3::from(
                [index % nx, index / (nx * nz), index / nx % nz].map(|place| place as f64),
            );
            ((place - middle) * self.spacing, self.jitter * random.vector())
        })
    }
}
