//! Blocks of trials, shared between workers that have no memory in common, as a browser's have not.
//!
//! Every worker of a crew answers the same question. At each run of blocks they split the playing, pass their results
//! round, and all count all of them in order. So they stay in step, and each ends with the answer that one alone would give.

use std::{cell::Cell, collections::BTreeMap, ops::ControlFlow, sync::atomic::AtomicBool};

use serde::{Serialize, de::DeserializeOwned};

use crate::trials::{self, Halt};

/// One worker's way to the others.
pub trait Crew {
    /// Its own number from 0, and how many they are. It is asked only when there are blocks to share.
    fn seat(&self) -> (usize, usize);

    /// Whether it has played long enough since the last exchange.
    fn is_turn_over(&self) -> bool;

    /// Gives the others its message, waits for theirs, and returns them all.
    fn exchange(&self, message: &[u8]) -> Vec<Vec<u8>>;
}

thread_local! {
    static CREW: Cell<Option<Box<dyn Crew>>> = const { Cell::new(None) };
}

/// Makes this thread one of a crew.
pub fn join(crew: Box<dyn Crew>) {
    CREW.set(Some(crew));
}

/// Like [`trials::run`], but a thread that has joined a crew shares the blocks with it.
///
/// `count` must decide by nothing that differs between the workers.
pub fn run<T: Serialize + DeserializeOwned + Send, E: Send, P: FnMut(u64, Halt) -> Result<T, E>>(
    blocks: u64,
    threads: usize,
    cancel: &AtomicBool,
    new_player: impl Fn() -> P + Sync,
    mut count: impl FnMut(Result<T, E>) -> ControlFlow<()> + Send,
) {
    // While the crew is out of its place, a run within a block stays with the worker that plays that block.
    let crew = if blocks > 1 { CREW.take() } else { None };
    match crew.as_deref().map(|crew| (crew, crew.seat())) {
        Some((crew, (seat, seats))) if seats > 1 => {
            let mut player = new_player();
            let mut shift = Shift { crew, seat, seats, blocks, next: 0, played: BTreeMap::new() };
            let mut play = |block| player(block, Halt::on(cancel));
            while shift.next < blocks {
                let block = shift.next;
                let packed = shift.next_result(&mut |block| play(block).ok().map(|result| pack(&result)));
                // A failure is not passed round, so each worker meets it for itself.
                if count(packed.map_or_else(|| play(block), |bytes| Ok(unpack(&bytes)))).is_break() {
                    break;
                }
            }
        }
        _ => trials::run(blocks, threads, cancel, new_player, count),
    }
    crew.into_iter().for_each(join);
}

fn pack(value: &impl Serialize) -> Vec<u8> {
    postcard::to_allocvec(value).expect("a block's result is plain data")
}

fn unpack<T: DeserializeOwned>(bytes: &[u8]) -> T {
    postcard::from_bytes(bytes).expect("every worker runs the same program")
}

/// One run of blocks, as one worker sees it.
struct Shift<'a> {
    crew: &'a dyn Crew,
    seat: usize,
    seats: usize,
    blocks: u64,
    /// The first block that is not yet counted.
    next: u64,
    /// The later ones that somebody has played. `None` is a failure.
    played: BTreeMap<u64, Option<Vec<u8>>>,
}

impl Shift<'_> {
    fn next_result(&mut self, play: &mut dyn FnMut(u64) -> Option<Vec<u8>>) -> Option<Vec<u8>> {
        loop {
            if let Some(result) = self.played.remove(&self.next) {
                self.next += 1;
                return result;
            }
            self.take_turn(play);
        }
    }

    /// What is left is dealt out anew at each turn, so a slow core holds nobody up for long.
    fn take_turn(&mut self, play: &mut dyn FnMut(u64) -> Option<Vec<u8>>) {
        let left = (self.next..self.blocks).filter(|block| !self.played.contains_key(block));
        let mut own = Vec::new();
        for block in left.skip(self.seat).step_by(self.seats) {
            own.push((block, play(block)));
            if self.crew.is_turn_over() {
                break;
            }
        }
        let own = Vec::from_iter(own.iter().map(|(block, result)| (block, result.as_deref().map(Bytes))));
        for message in self.crew.exchange(&pack(&own)) {
            let results: Vec<(u64, Option<&[u8]>)> =
                postcard::from_bytes(&message).expect("every worker runs the same program");
            self.played.extend(results.into_iter().map(|(block, result)| (block, result.map(Vec::from))));
        }
    }
}

/// Bytes that are written in one piece.
struct Bytes<'a>(&'a [u8]);

impl Serialize for Bytes<'_> {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_bytes(self.0)
    }
}

#[cfg(test)]
mod tests {
    use std::{
        sync::{
            Arc, Barrier, Mutex,
            atomic::{AtomicU64, Ordering::Relaxed},
        },
        thread,
    };

    use super::*;

    const SEATS: usize = 3;

    struct Worker {
        seat: usize,
        blocks_played: Cell<usize>,
        table: Arc<(Barrier, Mutex<Vec<Vec<u8>>>)>,
    }

    impl Crew for Worker {
        fn seat(&self) -> (usize, usize) {
            (self.seat, SEATS)
        }

        /// The later seats are the quicker ones.
        fn is_turn_over(&self) -> bool {
            self.blocks_played.update(|blocks| blocks + 1);
            self.blocks_played.get().is_multiple_of(1 + 2 * self.seat)
        }

        fn exchange(&self, message: &[u8]) -> Vec<Vec<u8>> {
            let (all_here, messages) = &*self.table;
            messages.lock().unwrap()[self.seat] = message.into();
            all_here.wait();
            let all = messages.lock().unwrap().clone();
            all_here.wait();
            all
        }
    }

    fn as_crew<T: Send>(work: impl Fn() -> T + Sync) -> Vec<T> {
        let table = Arc::new((Barrier::new(SEATS), Mutex::new(vec![Vec::new(); SEATS])));
        thread::scope(|scope| {
            let start = |seat| {
                let worker = Worker { seat, blocks_played: Cell::new(0), table: table.clone() };
                scope.spawn(|| {
                    join(Box::new(worker));
                    work()
                })
            };
            Vec::from_iter((0..SEATS).map(start)).into_iter().map(|worker| worker.join().unwrap()).collect()
        })
    }

    fn results(blocks: u64, play: &(impl Fn(u64) -> Result<u64, u64> + Sync)) -> Vec<Result<u64, u64>> {
        let mut counted = Vec::new();
        let count = |result: Result<u64, u64>| {
            counted.push(result);
            if result.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        };
        run(blocks, 1, &AtomicBool::new(false), || |block, _: Halt| play(block), count);
        counted
    }

    #[test]
    fn each_block_is_played_once_and_counted_by_all_in_order() {
        let played = AtomicU64::new(0);
        let play = |block| {
            played.fetch_add(1, Relaxed);
            Ok(block * block)
        };
        let squares = Vec::from_iter((0..100).map(|block| Ok(block * block)));
        assert_eq!(as_crew(|| results(100, &play)), vec![squares; SEATS]);
        assert_eq!(played.into_inner(), 100);
    }

    #[test]
    fn all_meet_a_failure_and_stay_in_step_after_it() {
        let play = |block| if block == 2 { Err(block) } else { Ok(block) };
        let both = as_crew(|| [results(1000, &play), results(2, &play)].concat());
        assert_eq!(both, vec![[Ok(0), Ok(1), Err(2), Ok(0), Ok(1)]; SEATS]);
    }

    #[test]
    fn a_run_within_a_block_is_not_shared() {
        let play = |block| results(block + 2, &Ok).into_iter().sum();
        assert_eq!(as_crew(|| results(4, &play)), vec![[Ok(1), Ok(3), Ok(6), Ok(10)]; SEATS]);
    }
}
