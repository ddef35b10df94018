//! Shares work among the threads of the current rayon pool.
//!
//! How work is divided never depends on the number of threads, so nor does any result.

use rayon::prelude::*;
use std::sync::{Mutex, PoisonError};

/// Working memory that is lent to one thread at a time. What it holds must not affect any result.
#[derive(Default)]
pub(crate) struct Spares<T>(Mutex<Vec<T>>);

impl<T: Default> Spares<T> {
    pub fn with(&self, work: impl FnOnce(&mut T)) {
        let spares = || self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let mut spare = spares().pop().unwrap_or_default();
        work(&mut spare);
        spares().push(spare);
    }
}

/// Does two jobs, side by side if they `are_large`.
pub(super) fn join(are_large: bool, first: impl FnOnce() + Send, second: impl FnOnce() + Send) {
    match are_large {
        true => _ = rayon::join(first, second),
        false => _ = (first(), second()),
    }
}

/// Does `work` on each item, with its index.
pub(super) fn for_each<T: Send>(items: &mut [T], work: impl Fn(usize, &mut T) + Sync) {
    for_each_run(items, 1, |index, run| work(index, &mut run[0]));
}

/// Does `work` on each run of `length` items, with the index of its first.
pub(super) fn for_each_run<T: Send>(
    items: &mut [T],
    length: usize,
    work: impl Fn(usize, &mut [T]) + Sync,
) {
    match items.len() <= length {
        true if items.is_empty() => {}
        true => work(0, items),
        false => items
            .par_chunks_mut(length)
            .enumerate()
            .for_each(|(index, run)| work(index * length, run)),
    }
}

/// Does `work` on each item, with its index and its run of `length` others.
pub(super) fn for_each_with_run<T: Send, U: Send>(
    items: &mut [T],
    others: &mut [U],
    length: usize,
    work: impl Fn(usize, &mut T, &mut [U]) + Sync,
) {
    match items {
        [only] => work(0, only, others),
        _ => items
            .par_iter_mut()
            .zip(others.par_chunks_mut(length))
            .enumerate()
            .for_each(|(index, (item, run))| work(index, item, run)),
    }
}
