//! What an operating system lends: its clock and chance, and the memory that the machine, a container and `ulimit` leave.

use std::{num::NonZeroUsize, sync::LazyLock, time::Instant};

use dice::Budget;
use sysinfo::{Process, ProcessRefreshKind, ProcessesToUpdate, System};

use crate::Host;

/// The host of every front end but the site.
pub const SYSTEM: Host = Host {
    clock: || {
        static START: LazyLock<Instant> = LazyLock::new(Instant::now);
        START.elapsed()
    },
    random: || getrandom::u32().unwrap_or_else(|_| std::process::id()),
};

const IF_UNKNOWN: u64 = 4 << 30;

/// The addresses that a thread takes, used or not: its stack, and the heap that glibc reserves for it.
const ADDRESSES_A_THREAD: u64 = (2 + 64) << 20;

/// The memory that this process may count on for one job at a time.
pub fn free_memory() -> Budget {
    free_memory_for(1)
}

/// The memory that so many jobs at once may count on between them.
pub fn free_memory_for(jobs: usize) -> Budget {
    let Ok(mut system) = System::new() else { return Budget::new(IF_UNKNOWN) };
    system.refresh_memory();
    let id = sysinfo::get_current_pid().ok();
    let only_memory = ProcessRefreshKind::nothing().without_tasks().with_memory();
    system.refresh_processes_specifics(ProcessesToUpdate::Some(id.as_slice()), false, only_memory);
    let process = id.and_then(|id| system.process(id));

    let machine = Some(system.available_memory()).filter(|&bytes| bytes > 0).unwrap_or(IF_UNKNOWN);
    let container = process.and_then(Process::cgroup_limits).or_else(|| system.cgroup_limits());
    let free =
        container.map_or(machine, |limits| machine.min(limits.total_memory.saturating_sub(limits.rss)));
    match address_limit() {
        Some(limit) => {
            let addresses = limit.saturating_sub(process.map_or(0, Process::virtual_memory));
            within_addresses(free, addresses, jobs as u64)
        }
        None => Budget::new(with_margin(free)),
    }
}

/// Leaves a tenth for what no job counts.
fn with_margin(bytes: u64) -> u64 {
    bytes / 10 * 9
}

/// Threads may take up to half of the addresses, and the jobs' data gets the rest.
fn within_addresses(free: u64, addresses: u64, jobs: u64) -> Budget {
    let cores = std::thread::available_parallelism().map_or(1, NonZeroUsize::get) as u64;
    let threads_a_job = (addresses / 2 / (jobs * ADDRESSES_A_THREAD)).clamp(1, cores);
    let for_threads = (jobs * threads_a_job * ADDRESSES_A_THREAD).min(addresses / 2);
    Budget::new(with_margin(free.min(addresses - for_threads)))
        .with_most_threads(NonZeroUsize::new(threads_a_job as usize).unwrap_or(NonZeroUsize::MIN))
}

/// The lower of `ulimit -v` and `ulimit -d`.
#[cfg(target_os = "linux")]
fn address_limit() -> Option<u64> {
    use rustix::process::{Resource, getrlimit};
    [Resource::As, Resource::Data].into_iter().filter_map(|resource| getrlimit(resource).current).min()
}

#[cfg(not(target_os = "linux"))]
fn address_limit() -> Option<u64> {
    None
}

#[test]
fn the_jobs_and_their_threads_fit_in_the_addresses() {
    const JOBS: u64 = 8;
    for addresses in [2 << 30, 4 << 30, 64 << 30] {
        let budget = within_addresses(u64::MAX, addresses, JOBS);
        let threads = budget.lease(NonZeroUsize::new(1024), 1).unwrap().threads as u64;
        assert!(budget.total() + JOBS * threads * ADDRESSES_A_THREAD <= addresses);
        assert!(budget.total() > addresses / 3);
    }
    assert!(within_addresses(1 << 20, 4 << 30, JOBS).total() < 1 << 20);
}
