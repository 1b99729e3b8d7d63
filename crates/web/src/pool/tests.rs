//! The pool, with work whose length and memory the tests choose.

use std::sync::atomic::AtomicUsize;

use super::*;

const MEBIBYTE: u64 = 1 << 20;
const MEMORY: u64 = 100 * MEBIBYTE;
const SHORT_LIMIT: Duration = Duration::from_secs(1);

fn pool(workers: usize, time_limit: Duration) -> &'static WorkerPool {
    Box::leak(Box::new(WorkerPool::new(workers, Budget::new(MEMORY), time_limit)))
}

fn start(
    pool: &'static WorkerPool,
    work: impl FnOnce(Job) -> Reply<String> + Send + 'static,
) -> mpsc::Receiver<Update> {
    pool.start(pool.admit(1000).unwrap(), work)
}

/// The code of the error, if the work ends in one.
async fn error(mut updates: mpsc::Receiver<Update>) -> Option<Code> {
    loop {
        if let Update::Done(reply) = updates.recv().await.unwrap() {
            return reply.err().map(|error| error.code);
        }
    }
}

fn lease<'a>(job: &Job<'a>, bytes: u64) -> Reply<Lease<'a>> {
    job.memory.lease(Some(NonZeroUsize::MIN), bytes).map_err(|_| busy().into())
}

fn until_cancelled(job: &Job) {
    while !job.cancel.load(Relaxed) {
        thread::sleep(Duration::from_millis(1));
    }
}

/// Starts work that has all the memory until half a time limit after it is told to stop.
async fn hog(pool: &'static WorkerPool) -> mpsc::Receiver<Update> {
    let (started, has_started) = oneshot::channel();
    let updates = start(pool, |job| {
        let _all = lease(&job, MEMORY)?;
        started.send(()).unwrap();
        until_cancelled(&job);
        thread::sleep(SHORT_LIMIT / 2);
        Ok(String::new())
    });
    has_started.await.unwrap();
    updates
}

fn small(job: Job) -> Reply<String> {
    lease(&job, 1).map(|_| String::new())
}

#[tokio::test]
async fn the_time_limit_counts_neither_the_wait_for_a_worker_nor_that_for_memory() {
    for workers in [1, 2] {
        let pool = pool(workers, SHORT_LIMIT);
        let endless = hog(pool).await;
        assert_eq!(error(start(pool, small)).await, None);
        assert_eq!(error(endless).await, Some(Code::TimeLimit));
    }
}

#[tokio::test]
async fn requests_that_do_not_fit_together_take_turns() {
    static RUNNING: AtomicUsize = AtomicUsize::new(0);
    let pool = pool(8, TIME_LIMIT);
    let large = |job: Job| {
        let _memory = lease(&job, MEMORY / 2 + 1)?;
        assert_eq!(RUNNING.fetch_add(1, Relaxed), 0);
        thread::sleep(RETRY_INTERVAL);
        RUNNING.fetch_sub(1, Relaxed);
        Ok(String::new())
    };
    for updates in [(); 8].map(|()| start(pool, large)) {
        assert_eq!(error(updates).await, None);
    }
}

#[tokio::test]
async fn an_abandoned_request_stops_whether_it_works_or_waits() {
    static HAS_RUN: AtomicBool = AtomicBool::new(false);
    let pool = pool(2, Duration::from_secs(3600));
    let working = hog(pool).await;
    let (started, has_started) = oneshot::channel();
    let waiting = start(pool, |job| {
        started.send(()).unwrap();
        small(job)
    });
    has_started.await.unwrap();
    drop(start(pool, |_| Ok(HAS_RUN.swap(true, Relaxed).to_string())));

    let has_left = |requests: usize| {
        tokio::time::timeout(TIME_LIMIT, pool.requests.acquire_many((MOST_REQUESTS - requests) as u32))
    };
    drop(waiting);
    assert!(has_left(1).await.is_ok());
    drop(working);
    assert!(has_left(0).await.is_ok());
    assert!(!HAS_RUN.load(Relaxed));
}

#[test]
fn bodies_count_against_the_same_memory() {
    let pool = pool(1, TIME_LIMIT);
    let refusal = |mebibytes| pool.admit(mebibytes * MEBIBYTE).err().map(|error| error.code);
    let first = pool.admit(60 * MEBIBYTE).unwrap();
    assert_eq!([40, 41, 101].map(refusal), [None, Some(Code::Busy), Some(Code::Memory)]);
    drop(first);
    assert_eq!(refusal(100), None);
}

#[tokio::test]
async fn a_panic_is_an_internal_error_and_frees_all_that_it_had() {
    let pool = pool(1, TIME_LIMIT);
    let faulty = |job: Job| lease(&job, MEMORY).map(|_all| panic!("a fault"));
    assert_eq!(error(start(pool, faulty)).await, Some(Code::Internal));
    assert_eq!(error(start(pool, small)).await, None);
}
