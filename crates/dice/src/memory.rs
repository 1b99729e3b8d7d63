//! Memory that jobs set aside before they start.

use std::{
    num::NonZeroUsize,
    sync::atomic::{AtomicU64, Ordering::Relaxed},
};

use crate::trials;

/// The bytes that all the jobs of a process may use between them.
#[derive(Debug)]
pub struct Budget {
    total: u64,
    free: AtomicU64,
}

/// A share of a [`Budget`], which goes back when this is dropped.
#[derive(Debug)]
#[must_use]
pub struct Lease<'a> {
    budget: &'a Budget,
    bytes: u64,
    /// How many threads it has room for.
    pub threads: usize,
}

/// Why there is no room for a job.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shortage {
    /// It needs more than there is.
    TooLarge,
    /// Other jobs have what it needs.
    InUse,
}

impl Budget {
    /// One of so many bytes.
    pub const fn new(total: u64) -> Self {
        Self { total, free: AtomicU64::new(total) }
    }

    /// All of it, in use or not.
    pub fn total(&self) -> u64 {
        self.total
    }

    /// Room for the threads that are `wanted`, or one a core, or as many of them as fit.
    pub fn lease(&self, wanted: Option<NonZeroUsize>, bytes_each: u64) -> Result<Lease<'_>, Shortage> {
        loop {
            let free = self.free.load(Relaxed);
            let threads = trials::threads_within(wanted, bytes_each, free);
            let bytes = bytes_each * threads as u64;
            if threads == 0 {
                let may_fit_later = free < self.total && bytes_each <= self.total;
                return Err(if may_fit_later { Shortage::InUse } else { Shortage::TooLarge });
            } else if self.free.compare_exchange(free, free - bytes, Relaxed, Relaxed).is_ok() {
                return Ok(Lease { budget: self, bytes, threads });
            }
        }
    }
}

impl Drop for Lease<'_> {
    fn drop(&mut self) {
        self.budget.free.fetch_add(self.bytes, Relaxed);
    }
}

#[test]
fn jobs_share_one_budget() {
    let (budget, eight) = (Budget::new(350), NonZeroUsize::new(8));
    let first = budget.lease(eight, 100).unwrap();
    assert_eq!(first.threads, 3);
    assert_eq!(
        [100, 400].map(|bytes| budget.lease(eight, bytes).unwrap_err()),
        [Shortage::InUse, Shortage::TooLarge]
    );
    drop(first);
    assert_eq!(budget.lease(eight, 350).unwrap().threads, 1);
}
