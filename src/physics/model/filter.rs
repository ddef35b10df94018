//! Which bodies pass through each other.

/// A body belongs to the categories whose bits it has, and meets those in its mask.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Filter {
    pub categories: u16,
    pub mask: u16,
}

impl Default for Filter {
    fn default() -> Self {
        Self { categories: 1, mask: 1 }
    }
}

impl Filter {
    #[inline(always)]
    pub fn meets(self, other: Self) -> bool {
        self.mask & other.categories != 0 && other.mask & self.categories != 0
    }
}
