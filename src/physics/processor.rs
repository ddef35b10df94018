//! Which of the processor's instructions may be used.

use std::sync::LazyLock;

/// `TILTLAB_NO_AVX` keeps to those that every x86-64 has, to check that the bits are the same.
pub(super) fn may_use_avx() -> bool {
    static MAY: LazyLock<bool> = LazyLock::new(|| std::env::var_os("TILTLAB_NO_AVX").is_none());
    *MAY
}
