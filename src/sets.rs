//! A union-find forest.

#[derive(Debug, Default)]
pub(crate) struct DisjointSets {
    parents: Vec<u32>,
}

impl DisjointSets {
    /// Puts each of so many items in a set of its own.
    pub fn reset(&mut self, count: usize) {
        self.parents.clear();
        self.parents.extend(0..count as u32);
    }

    /// Adds one more item, in a set of its own.
    pub fn add(&mut self) {
        self.parents.push(self.parents.len() as u32);
    }

    #[inline(always)]
    pub fn join(&mut self, a: usize, b: usize) {
        if self.parents[a] != self.parents[b] {
            let (a, b) = (self.least(a), self.least(b));
            self.parents[a.max(b)] = a.min(b) as u32;
        }
    }

    /// The least item in the same set, which names it.
    #[inline(always)]
    pub fn least(&mut self, mut item: usize) -> usize {
        while self.parents[item] as usize != item {
            self.parents[item] = self.parents[self.parents[item] as usize];
            item = self.parents[item] as usize;
        }
        item
    }
}
