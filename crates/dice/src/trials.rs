//! Blocks of trials, played on all cores and counted in order.

use std::{
    collections::BTreeMap,
    num::NonZeroUsize,
    ops::ControlFlow,
    sync::{
        Mutex,
        atomic::{AtomicBool, AtomicU64, Ordering::Relaxed},
    },
    thread,
};

/// Tells a long trial that its result is no longer wanted.
#[derive(Clone, Copy)]
pub struct Halt<'a>([&'a AtomicBool; 2]);

impl Halt<'_> {
    /// One that never asks.
    pub fn never() -> Halt<'static> {
        static UNSET: AtomicBool = AtomicBool::new(false);
        Halt([&UNSET; 2])
    }

    /// One that is asked when `cancel` is set.
    pub fn on(cancel: &AtomicBool) -> Halt<'_> {
        Halt([cancel, cancel])
    }

    /// Whether to give up now.
    #[inline]
    pub fn is_asked(self) -> bool {
        self.0[0].load(Relaxed) | self.0[1].load(Relaxed)
    }
}

/// How many threads to use: those `wanted`, or all cores, but no more than fit in `memory`.
///
/// Gives 0 if not even one does.
pub fn threads_within(wanted: Option<NonZeroUsize>, bytes_each: u64, memory: u64) -> usize {
    let wanted = wanted.or_else(|| thread::available_parallelism().ok()).map_or(1, NonZeroUsize::get);
    let fit = usize::try_from(memory / bytes_each.max(1)).unwrap_or(usize::MAX);
    // A cap on the address space shows only when memory is asked for.
    let can_have = |threads: &usize| {
        usize::try_from(bytes_each * *threads as u64).is_ok_and(|bytes| {
            let mut probe = Vec::<u8>::new();
            let granted = probe.try_reserve_exact(bytes).is_ok();
            std::hint::black_box(probe);
            granted
        })
    };
    (1..=wanted.min(fit)).rev().find(can_have).unwrap_or(0)
}

/// Plays blocks 0 to `blocks - 1` until `count` has seen enough or `cancel` is set.
///
/// Each thread makes its own player. `count` gets the results in the order of their blocks, with
/// no gap, so what it works out does not depend on the number of threads.
pub fn run<T: Send, P: FnMut(u64, Halt) -> T>(
    blocks: u64,
    threads: usize,
    cancel: &AtomicBool,
    new_player: impl Fn() -> P + Sync,
    count: impl FnMut(T) -> ControlFlow<()> + Send,
) {
    let enough = AtomicBool::new(false);
    let halt = Halt([cancel, &enough]);
    let next_to_play = AtomicU64::new(0);
    let counting = Mutex::new((0, BTreeMap::new(), count));
    let work = || {
        let mut play = new_player();
        loop {
            let block = next_to_play.fetch_add(1, Relaxed);
            if block >= blocks || halt.is_asked() {
                return;
            }
            let result = play(block, halt);
            let Ok(mut counting) = counting.lock() else { return };
            let (next_to_count, waiting, count) = &mut *counting;
            waiting.insert(block, result);
            while !halt.is_asked()
                && let Some(result) = waiting.remove(next_to_count)
            {
                *next_to_count += 1;
                if count(result).is_break() {
                    enough.store(true, Relaxed);
                }
            }
        }
    };
    thread::scope(|scope| {
        for _ in 1..blocks.min(threads as u64) {
            // The result is the same without a thread that the system will not give.
            let _ = thread::Builder::new().spawn_scoped(scope, work);
        }
        work();
    });
}

/// What `work` makes of each item, on so many threads. If `cancel` is set, only the first few may be there.
pub fn map<I: Sync, T: Send>(
    items: &[I],
    threads: usize,
    cancel: &AtomicBool,
    work: impl Fn(&I) -> T + Sync,
) -> Vec<T> {
    let mut results = Vec::new();
    let keep = |result| {
        results.push(result);
        ControlFlow::Continue(())
    };
    run(items.len() as u64, threads, cancel, || |index: u64, _: Halt| work(&items[index as usize]), keep);
    results
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn blocks_are_counted_in_order_and_none_after_enough() {
        let uneven = |block: u64, _: Halt| {
            thread::sleep(std::time::Duration::from_micros(block * 37 % 5 * 100));
            block
        };
        let mut seen = Vec::new();
        let count = |block| {
            seen.push(block);
            if block == 49 { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        };
        run(1000, 4, &AtomicBool::new(false), || uneven, count);
        assert_eq!(seen, (0..50).collect::<Vec<_>>());
    }

    #[test]
    fn a_block_cut_short_by_cancelling_is_not_counted() {
        let cancel = AtomicBool::new(false);
        let play = |block, _: Halt| cancel.store(block == 3, Relaxed);
        let mut counted = 0;
        let count = |()| {
            counted += 1;
            ControlFlow::Continue(())
        };
        run(10, 1, &cancel, || play, count);
        assert_eq!(counted, 3);
    }

    #[test]
    fn fewer_threads_are_used_where_memory_is_short() {
        let eight = NonZeroUsize::new(8);
        assert_eq!([1000, 350, 99].map(|memory| threads_within(eight, 100, memory)), [8, 3, 0]);
    }
}
