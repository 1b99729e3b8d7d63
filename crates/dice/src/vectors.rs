//! Vector instructions, chosen at run time.

use fearless_simd::{Level, dispatch};

/// The instruction set that array code is run with.
#[derive(Clone, Copy, Debug)]
pub struct Vectors(Level);

impl Vectors {
    /// The widest that this processor has.
    pub fn best() -> Self {
        Self(Level::new())
    }

    /// Only what every processor of this architecture has.
    pub fn baseline() -> Self {
        Self(Level::baseline())
    }

    /// Runs `kernel` as compiled for these instructions.
    ///
    /// Only code inlined into it gains, so mark the closure and its callees `#[inline(always)]`.
    #[inline(always)]
    pub fn run<R>(self, kernel: impl FnOnce() -> R) -> R {
        dispatch!(self.0, _ => kernel())
    }
}
