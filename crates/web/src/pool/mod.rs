//! Questions answered on threads of their own: a few at a time, in one budget of memory, and each within a time limit.

use std::{
    num::NonZeroUsize,
    sync::{
        Arc,
        atomic::{AtomicBool, AtomicU64, Ordering::Relaxed},
    },
    thread,
    time::{Duration, Instant},
};

use ask::{Job, Reply};
use diagnostic::{Code, Diagnostic};
use dice::{Budget, Lease, Shortage};
use tokio::sync::{Semaphore, SemaphorePermit, mpsc, oneshot};

/// More than there are cores, so that the system shares them and a small question seldom waits for a huge one.
const MOST_WORKERS: u64 = 8;

/// Where memory is short there are fewer workers, since each needs some that no budget counts.
const BYTES_A_WORKER: u64 = 256 << 20;

/// The requests that are running and those that are waiting.
const MOST_REQUESTS: usize = 32;

/// A body that needs less memory than this is not counted, so that a small question always gets in.
const SMALL_BODY_BYTES: u64 = 1 << 20;

const TIME_LIMIT: Duration = Duration::from_secs(60);

/// A request that has waited so long for memory is told that the server is busy.
const LONGEST_WAIT: Duration = Duration::from_secs(300);

/// How often a request that waits for memory asks for it again.
const RETRY_INTERVAL: Duration = Duration::from_millis(20);

const PROGRESS_INTERVAL: Duration = Duration::from_millis(100);

pub(crate) struct WorkerPool {
    workers: Semaphore,
    requests: Semaphore,
    memory: Budget,
    time_limit: Duration,
}

/// A request's place in the pool and the memory for its body. It keeps both until its thread has ended.
pub(crate) struct Ticket {
    _place: SemaphorePermit<'static>,
    memory: Vec<Lease<'static>>,
}

pub(crate) enum Update {
    Progress(u64, u64),
    Done(Reply<String>),
}

/// What a worker's thread shares with the task that watches it.
#[derive(Default)]
struct Control {
    cancel: AtomicBool,
    waited_microseconds: AtomicU64,
}

impl Control {
    fn waited(&self) -> Duration {
        Duration::from_micros(self.waited_microseconds.load(Relaxed))
    }

    /// Lets other requests go on for a moment, and says whether to ask for memory again.
    fn wait_for_memory(&self) -> bool {
        let start = Instant::now();
        thread::sleep(RETRY_INTERVAL);
        self.waited_microseconds.fetch_add(start.elapsed().as_micros() as u64, Relaxed);
        !self.cancel.load(Relaxed) && self.waited() < LONGEST_WAIT
    }

    /// Ends once the thread has worked for so long. The time that it waits for memory does not count.
    async fn has_worked_for(&self, time_limit: Duration) {
        let start = Instant::now();
        while let Some(left) = (time_limit + self.waited()).checked_sub(start.elapsed()) {
            tokio::time::sleep(left).await;
        }
    }
}

fn busy() -> Diagnostic {
    Diagnostic::new("the server is busy").code(Code::Busy).hint("try again in a moment")
}

pub(crate) fn internal_fault() -> Diagnostic {
    Diagnostic::new("the work failed because of a fault in theorycraft")
        .code(Code::Internal)
        .hint("the server's terminal shows the cause")
}

impl WorkerPool {
    /// A pool that fits in the memory that is free.
    pub(crate) fn for_this_machine() -> Self {
        let workers = (ask::free_memory().total() / BYTES_A_WORKER).clamp(2, MOST_WORKERS) as usize;
        Self::new(workers, ask::free_memory_for(workers), TIME_LIMIT)
    }

    fn new(workers: usize, memory: Budget, time_limit: Duration) -> Self {
        Self { workers: Semaphore::new(workers), requests: Semaphore::new(MOST_REQUESTS), memory, time_limit }
    }

    /// The bytes that all requests share.
    pub(crate) fn memory(&self) -> u64 {
        self.memory.total()
    }

    /// Takes in a request whose body needs so many bytes.
    pub(crate) fn admit(&'static self, bytes: u64) -> Result<Ticket, Diagnostic> {
        let place = self.requests.try_acquire().map_err(|_| busy())?;
        let mut ticket = Ticket { _place: place, memory: Vec::new() };
        self.reserve(&mut ticket, bytes)?;
        Ok(ticket)
    }

    /// Sets aside more memory for a request's body.
    pub(crate) fn reserve(&'static self, ticket: &mut Ticket, bytes: u64) -> Result<(), Diagnostic> {
        let refusal = |shortage| match shortage {
            Shortage::InUse => busy(),
            Shortage::TooLarge => {
                Diagnostic::new("the server has too little memory for a request of this size")
                    .code(Code::Memory)
                    .hint("use the command line, or start the server with more memory")
            }
        };
        if bytes >= SMALL_BODY_BYTES {
            ticket.memory.push(self.memory.lease(Some(NonZeroUsize::MIN), bytes).map_err(refusal)?);
        }
        Ok(())
    }

    /// Queues a request's work. It stops, or never starts, if the receiver is dropped.
    pub(crate) fn start(
        &'static self,
        ticket: Ticket,
        work: impl FnOnce(Job) -> Reply<String> + Send + 'static,
    ) -> mpsc::Receiver<Update> {
        let (sender, updates) = mpsc::channel(2);
        tokio::spawn(async move {
            let control = Arc::new(Control::default());
            let reply = tokio::select! {
                biased;
                () = sender.closed() => None,
                reply = self.run(ticket, work, control.clone(), sender.clone()) => Some(reply),
            };
            control.cancel.store(true, Relaxed);
            if let Some(reply) = reply {
                let _ = sender.send(Update::Done(reply)).await;
            }
        });
        updates
    }

    async fn run(
        &'static self,
        ticket: Ticket,
        work: impl FnOnce(Job) -> Reply<String> + Send + 'static,
        control: Arc<Control>,
        updates: mpsc::Sender<Update>,
    ) -> Reply<String> {
        let worker = self.workers.acquire().await;
        let (sender, reply) = oneshot::channel();
        let shared = control.clone();
        let answer = move || {
            let reply = self.work(work, &shared, updates);
            // A client that asks again at once must find them free.
            drop((ticket, worker));
            let _ = sender.send(reply);
        };
        thread::Builder::new().spawn(answer).map_err(|_| busy())?;
        tokio::select! {
            biased;
            reply = reply => reply.map_err(|_| internal_fault())?,
            () = control.has_worked_for(self.time_limit) => Err(self.too_slow().into()),
        }
    }

    fn work(
        &'static self,
        work: impl FnOnce(Job) -> Reply<String>,
        control: &Arc<Control>,
        updates: mpsc::Sender<Update>,
    ) -> Reply<String> {
        let mut last_told = Instant::now();
        let progress = &mut |done, all| {
            if last_told.elapsed() > PROGRESS_INTERVAL {
                last_told = Instant::now();
                // A reader that lags only misses a step.
                let _ = updates.try_send(Update::Progress(done, all));
            }
        };
        let waiter = control.clone();
        let memory = &self.memory.share(move || waiter.wait_for_memory());
        work(Job {
            cancel: &control.cancel,
            progress,
            memory,
            host: ask::SYSTEM,
            charts: chart::Size::Card,
            file: None,
        })
    }

    fn too_slow(&self) -> Diagnostic {
        let seconds = self.time_limit.as_secs();
        Diagnostic::new(format!(
            "this needs more than the {seconds} seconds that the page gives to one question"
        ))
        .code(Code::TimeLimit)
        .hint("ask for less, or use the command line, which has no time limit")
    }
}

#[cfg(test)]
mod tests;
