//! Divides a part into the components that its lasting contacts and joints connect just now. Between events each moves by itself.

use super::group::Group;
use super::{Ball, ExactIsland, evolve};

/// A bit for each of an island's ranks.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Ranks(u32);

impl Ranks {
    pub const NONE: Self = Self(0);

    pub fn first(count: usize) -> Self {
        Self(((1u64 << count) - 1) as u32)
    }

    /// The body at `rank`, and all that some pairs of ranks join to it.
    pub fn joined(rank: usize, pairs: impl Iterator<Item = [Option<usize>; 2]> + Clone) -> Self {
        let bit = |rank: Option<usize>| rank.map_or(0, |rank| 1 << rank);
        let (mut bits, mut known) = (1 << rank, 0);
        while std::mem::replace(&mut known, bits) != bits {
            for pair in pairs.clone().map(|[first, second]| bit(first) | bit(second)) {
                bits |= if bits & pair != 0 { pair } else { 0 };
            }
        }
        Self(bits)
    }

    pub fn contains(self, rank: usize) -> bool {
        self.0 >> rank & 1 == 1
    }

    pub fn iter(self) -> impl Iterator<Item = usize> {
        (0..(u32::BITS - self.0.leading_zeros()) as usize).filter(move |&rank| self.contains(rank))
    }

    /// A rank's place among these.
    pub fn place(self, rank: usize) -> usize {
        (self.0 & ((1 << rank) - 1)).count_ones() as usize
    }
}

/// `None` for an obstacle.
#[inline(always)]
pub(super) fn rank_of(balls: &[Ball], slot: usize) -> Option<usize> {
    balls.iter().position(|ball| ball.slot == slot)
}

#[derive(Clone, Copy, Debug)]
pub(super) enum Component {
    Flying {
        rank: usize,
    },
    /// One ball on one obstacle, which the five steps roll. `contact` is a place among the island's.
    Supported {
        rank: usize,
        contact: usize,
    },
    /// Anything more, for the general method.
    Group(Ranks),
}

impl ExactIsland<'_> {
    /// Call it whenever the contacts or the joints change.
    #[inline(always)]
    pub fn find_components(&mut self) {
        self.components.clear();
        for (rank, ball) in self.balls.iter().enumerate() {
            let mut own = self
                .contacts
                .iter()
                .enumerate()
                .filter(|(_, contact)| contact.ball == ball.slot || contact.other == ball.slot);
            let is_free =
                ball.is_ball() && !self.jointed_pairs().any(|pair| pair.contains(&Some(rank)));
            let part = match (own.next(), own.next()) {
                (None, _) if is_free => Some(Component::Flying { rank }),
                (Some((contact, only)), None)
                    if is_free && rank_of(self.balls, only.other).is_none() =>
                {
                    Some(Component::Supported { rank, contact })
                }
                _ => self.group_led_by(rank),
            };
            self.components.extend(part);
        }
    }

    /// `None` unless this is the group's lowest rank.
    #[inline(never)]
    fn group_led_by(&self, rank: usize) -> Option<Component> {
        let touching = self
            .contacts
            .iter()
            .map(|contact| [contact.ball, contact.other].map(|slot| rank_of(self.balls, slot)));
        let ranks = Ranks::joined(rank, touching.chain(self.jointed_pairs()));
        (ranks.place(rank) == 0).then_some(Component::Group(ranks))
    }

    /// Takes every part from the time `start` to `end`. Returns the roughness of that, over the most that is allowed.
    #[inline(always)]
    pub fn evolve(&mut self, start: f64, end: f64) -> f64 {
        let mut roughness: f64 = 0.0;
        let Self { around, balls, bodies, contacts, joints, .. } = self;
        for &part in &*self.components {
            match part {
                Component::Flying { rank } => {
                    evolve::fly(&balls[rank], &mut bodies[rank], end - start)
                }
                Component::Supported { rank, contact } => {
                    let (body, contact) = (&mut bodies[rank], &contacts[contact]);
                    let own = evolve::follow(&balls[rank], body, contact, around, [start, end]);
                    roughness = roughness.max(own);
                }
                Component::Group(ranks) => {
                    let group = Group { around, balls, contacts, joints, ranks };
                    let own = self.multibody.evolve(&group, bodies, start, end);
                    roughness = roughness.max(own / group.most_roughness());
                }
            }
        }
        roughness
    }
}
