//! Questions answered on threads of their own, a bounded number at a time and each within a budget.

use std::{
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering::Relaxed},
    },
    time::{Duration, Instant},
};

use ask::{Job, Keys, Remark};
use axum::{body::Bytes, http::StatusCode};
use tokio::sync::{OwnedSemaphorePermit, Semaphore, mpsc};

/// More than there are cores, so that the system shares them and a small question never waits for a huge one.
const RUNNING: usize = 8;

/// Those running and those waiting.
const ADMITTED: usize = 32;

/// Of those, the ones that may hold a file past the limit of a text.
const HEAVY: usize = 2;

const TIME: Duration = Duration::from_secs(60);
const MEMORY: u64 = 1 << 30;

pub(crate) struct Workshop {
    running: Arc<Semaphore>,
    admitted: Arc<Semaphore>,
    heavy: Arc<Semaphore>,
    memory: u64,
}

/// A question's place, which it keeps until its thread has ended.
pub(crate) struct Ticket(#[expect(dead_code, reason = "held, not read")] Vec<OwnedSemaphorePermit>);

pub(crate) enum Update {
    Progress(u64, u64),
    Done(Result<String, (StatusCode, Box<Remark>)>),
}

pub(crate) fn trouble(message: &str) -> Box<Remark> {
    diagnostic::Diagnostic::new(message).into()
}

impl Workshop {
    pub(crate) fn new() -> Self {
        let [running, admitted, heavy] =
            [RUNNING, ADMITTED, HEAVY].map(|places| Arc::new(Semaphore::new(places)));
        Self { running, admitted, heavy, memory: MEMORY.min(ask::free_memory().total() / RUNNING as u64) }
    }

    /// `None` if there is no room.
    pub(crate) fn admit(&self, is_heavy: bool) -> Option<Ticket> {
        let queues = [&self.admitted].into_iter().chain(is_heavy.then_some(&self.heavy));
        queues.map(|queue| queue.clone().try_acquire_owned().ok()).collect::<Option<_>>().map(Ticket)
    }

    /// Starts on a question. The work stops when the receiver is dropped.
    pub(crate) fn start(
        &self,
        ticket: Ticket,
        question: String,
        keys: Keys,
        file: Option<Bytes>,
    ) -> mpsc::Receiver<Update> {
        let ((sender, updates), running, memory) = (mpsc::channel(2), self.running.clone(), self.memory);
        let (cancel, reporter) = (Arc::new(AtomicBool::new(false)), sender.clone());
        let stop = cancel.clone();
        let work = async move {
            let place = running.acquire_owned().await;
            tokio::task::spawn_blocking(move || {
                let (_held, mut told) = ((ticket, place), Instant::now());
                let progress = &mut |done, all| {
                    if told.elapsed() > Duration::from_millis(100) {
                        told = Instant::now();
                        // A reader that lags only misses a step.
                        let _ = reporter.try_send(Update::Progress(done, all));
                    }
                };
                let file = file.as_deref().map(|bytes| ask::File { name: None, bytes: Box::new(bytes) });
                let memory = &dice::Budget::new(memory);
                ask::ask_json(
                    &question,
                    keys,
                    Job { cancel: &cancel, progress, memory, charts: chart::Size::Card, file },
                )
            })
            .await
        };
        tokio::spawn(async move {
            let done = tokio::select! {
                done = tokio::time::timeout(TIME, work) => Some(done),
                () = sender.closed() => None,
            };
            stop.store(true, Relaxed);
            let result = match done {
                None => return,
                Some(Ok(Ok(answer))) => answer.map_err(|mistake| (StatusCode::UNPROCESSABLE_ENTITY, mistake)),
                Some(Ok(Err(_))) => Err((
                    StatusCode::INTERNAL_SERVER_ERROR,
                    trouble("the work failed; the server's terminal says why"),
                )),
                Some(Err(_)) => Err((
                    StatusCode::UNPROCESSABLE_ENTITY,
                    trouble(
                        "this takes more than the page's limit of a minute; the command line has no such limit",
                    ),
                )),
            };
            let _ = sender.send(Update::Done(result)).await;
        });
        updates
    }
}
