//! A steady step allocates nothing. It is a test of its own, because it replaces the allocator.

use std::alloc::{GlobalAlloc, Layout, System};
use std::sync::atomic::{AtomicUsize, Ordering};
use tiltlab::{SceneSource, Simulation};

struct Counting;

static ALLOCATIONS: AtomicUsize = AtomicUsize::new(0);

// SAFETY: it only passes each call on.
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        ALLOCATIONS.fetch_add(1, Ordering::Relaxed);
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        unsafe { System.dealloc(pointer, layout) }
    }
}

#[global_allocator]
static ALLOCATOR: Counting = Counting;

#[test]
fn a_steady_step_allocates_nothing() {
    // A pool allocates for work that it is handed from outside, and each thread for its first share.
    rayon::ThreadPoolBuilder::new().num_threads(1).build().unwrap().install(count_allocations);
}

fn count_allocations() {
    for balls in ["", "radius = 0.01\ngrid = { count = [30, 1, 30], spacing = 0.0202 }"] {
        let text = format!(
            "[board]\nwalls = 0.1\nwobble_deg = [0.1, 0]\nwobble_hz = [2, 0]\n[[ball]]\n{balls}"
        );
        let mut run =
            Simulation::new(SceneSource::from_toml("test", &text).unwrap().build().unwrap());
        let counts = [(); 2].map(|()| {
            (0..240).for_each(|_| run.step().unwrap());
            ALLOCATIONS.load(Ordering::Relaxed)
        });
        assert_eq!(counts[0], counts[1]);
    }
}
