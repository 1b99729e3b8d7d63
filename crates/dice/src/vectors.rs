//! Vector instructions, chosen at run time.

use fearless_simd::Level;

/// The instruction set that kernels are run with.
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

    /// What `fearless_simd::dispatch!` takes.
    ///
    /// Only code inlined into the dispatch is compiled for the level, hence each `#[inline(always)]`.
    pub fn level(self) -> Level {
        self.0
    }
}
