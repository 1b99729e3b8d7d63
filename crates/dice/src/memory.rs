//! Memory that jobs set aside before they start.

use std::{
    fmt,
    num::NonZeroUsize,
    sync::{Mutex, MutexGuard, PoisonError},
};

use crate::trials;

/// The bytes that all the jobs of a process may use between them.
#[derive(Debug)]
pub struct Budget {
    total: u64,
    most_threads: usize,
    leased: Mutex<u64>,
    share: Option<Share>,
}

/// What ties one job's [share](Budget::share) to the whole budget.
struct Share {
    whole: &'static Budget,
    /// The bytes that it has from the whole. They can be more than are leased at the moment.
    borrowed: Mutex<u64>,
    wait: Box<dyn Fn() -> bool + Send + Sync>,
}

/// A part of a [`Budget`], which goes back when this is dropped.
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

fn lock(bytes: &Mutex<u64>) -> MutexGuard<'_, u64> {
    bytes.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Budget {
    /// One of so many bytes.
    pub const fn new(total: u64) -> Self {
        Self { total, most_threads: usize::MAX, leased: Mutex::new(0), share: None }
    }

    /// The same, but no lease is for more threads than this.
    #[must_use]
    pub fn with_most_threads(self, most_threads: NonZeroUsize) -> Self {
        Self { most_threads: most_threads.get(), ..self }
    }

    /// One job's way into a budget that other jobs use too.
    ///
    /// While they have what it needs, it calls `wait` and tries again, until `wait` gives false.
    /// A job's result outlives its lease, so the bytes go back only at the next lease, or when the share is dropped.
    pub fn share(&'static self, wait: impl Fn() -> bool + Send + Sync + 'static) -> Self {
        let share = Share { whole: self, borrowed: Mutex::new(0), wait: Box::new(wait) };
        Self { share: Some(share), ..Self::new(self.total) }
    }

    /// All of it, in use or not.
    pub fn total(&self) -> u64 {
        self.total
    }

    /// Room for the threads that are `wanted`, or one a core, or as many of them as fit.
    pub fn lease(&self, wanted: Option<NonZeroUsize>, bytes_each: u64) -> Result<Lease<'_>, Shortage> {
        let threads = match &self.share {
            None => self.take(wanted, bytes_each)?,
            Some(share) => share.borrow(&mut lock(&self.leased), wanted, bytes_each)?,
        };
        Ok(Lease { budget: self, bytes: bytes_each * threads as u64, threads })
    }

    /// Sets aside the bytes of as many threads as fit, and gives their number.
    fn take(&self, wanted: Option<NonZeroUsize>, bytes_each: u64) -> Result<usize, Shortage> {
        let mut leased = lock(&self.leased);
        let threads = trials::threads_within(wanted, bytes_each, self.total - *leased).min(self.most_threads);
        *leased += bytes_each * threads as u64;
        match threads {
            0 if *leased > 0 && bytes_each <= self.total => Err(Shortage::InUse),
            0 => Err(Shortage::TooLarge),
            _ => Ok(threads),
        }
    }
}

impl Share {
    fn borrow(
        &self,
        leased: &mut u64,
        wanted: Option<NonZeroUsize>,
        bytes_each: u64,
    ) -> Result<usize, Shortage> {
        self.keep_only(*leased);
        if bytes_each > self.whole.total - *leased {
            return Err(Shortage::TooLarge);
        }
        let threads = loop {
            match self.whole.take(wanted, bytes_each) {
                // Two jobs that both waited with memory in hand could wait for each other.
                Err(Shortage::InUse) if *leased == 0 && (self.wait)() => {}
                taken => break taken?,
            }
        };
        *leased += bytes_each * threads as u64;
        *lock(&self.borrowed) = *leased;
        Ok(threads)
    }

    fn keep_only(&self, bytes: u64) {
        let borrowed = std::mem::replace(&mut *lock(&self.borrowed), bytes);
        *lock(&self.whole.leased) -= borrowed - bytes;
    }
}

impl fmt::Debug for Share {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_struct("Share").field("borrowed", &self.borrowed).finish_non_exhaustive()
    }
}

impl Drop for Share {
    fn drop(&mut self) {
        self.keep_only(0);
    }
}

impl Drop for Lease<'_> {
    fn drop(&mut self) {
        *lock(&self.budget.leased) -= self.bytes;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const ONE: Option<NonZeroUsize> = NonZeroUsize::new(1);
    const EIGHT: Option<NonZeroUsize> = NonZeroUsize::new(8);

    #[test]
    fn jobs_share_one_budget() {
        let budget = Budget::new(350);
        let first = budget.lease(EIGHT, 100).unwrap();
        assert_eq!(first.threads, 3);
        assert_eq!(
            [100, 400].map(|bytes| budget.lease(EIGHT, bytes).unwrap_err()),
            [Shortage::InUse, Shortage::TooLarge]
        );
        drop(first);
        assert_eq!(budget.lease(EIGHT, 350).unwrap().threads, 1);
        assert_eq!(budget.with_most_threads(NonZeroUsize::MIN).lease(EIGHT, 1).unwrap().threads, 1);
    }

    #[test]
    fn a_share_waits_for_what_others_have() {
        static WHOLE: Budget = Budget::new(100);
        let other = Mutex::new(Some(WHOLE.lease(ONE, 60).unwrap()));
        assert_eq!(WHOLE.share(|| false).lease(ONE, 60).unwrap_err(), Shortage::InUse);
        let share = WHOLE.share(move || other.lock().unwrap().take().is_some());
        assert!(share.lease(ONE, 60).is_ok());
    }

    #[test]
    fn a_share_never_waits_with_memory_in_hand_or_for_its_own() {
        static WHOLE: Budget = Budget::new(100);
        let _other = WHOLE.lease(ONE, 40).unwrap();
        let share = WHOLE.share(|| panic!("it waited"));
        let _own = share.lease(ONE, 40).unwrap();
        assert_eq!(
            [40, 70].map(|bytes| share.lease(ONE, bytes).unwrap_err()),
            [Shortage::InUse, Shortage::TooLarge]
        );
    }

    #[test]
    fn a_share_keeps_its_last_lease_for_the_result() {
        static WHOLE: Budget = Budget::new(100);
        let share = WHOLE.share(|| false);
        drop(share.lease(ONE, 90).unwrap());
        drop(share.lease(ONE, 60).unwrap());
        assert_eq!([40, 41].map(|bytes| WHOLE.lease(ONE, bytes).is_ok()), [true, false]);
        drop(share);
        assert!(WHOLE.lease(ONE, 100).is_ok());
    }
}
