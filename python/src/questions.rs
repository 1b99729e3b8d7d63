//! Long calls, made without the GIL and stopped by Ctrl-C.

use std::{
    sync::{
        Mutex,
        atomic::{AtomicBool, Ordering::Relaxed},
    },
    thread,
    time::Duration,
};

use numpy::PyArray1;
use pyo3::prelude::*;

use crate::{from_json, mistake, raised, to_json};

/// A figure's name, and its value in each battle.
type Column<'py> = (String, Bound<'py, PyArray1<f64>>);

/// Python sees a signal only on this thread, so `work` gets another, and `tick` is called here meanwhile.
fn interruptible<T: Send>(
    py: Python,
    work: impl FnOnce(&AtomicBool) -> T + Send,
    mut tick: impl FnMut() -> PyResult<()>,
) -> PyResult<T> {
    let (cancel, is_done, caller) = (AtomicBool::new(false), AtomicBool::new(false), thread::current());
    thread::scope(|scope| {
        let worker = scope.spawn(|| {
            let result = work(&cancel);
            is_done.store(true, Relaxed);
            caller.unpark();
            result
        });
        let mut waited = Ok(());
        while waited.is_ok() && !is_done.load(Relaxed) && !worker.is_finished() {
            py.detach(|| thread::park_timeout(Duration::from_millis(50)));
            waited = py.check_signals().and_then(|()| tick());
        }
        cancel.store(true, Relaxed);
        let result = py.detach(|| worker.join()).unwrap_or_else(|panic| std::panic::resume_unwind(panic));
        waited.map(|()| result)
    })
}

/// Answers a question in JSON. `watch` is called many times a second, and stops the work if it raises.
#[pyfunction]
#[pyo3(signature = (question, keys, file, progress, watch = None))]
pub fn answer(
    py: Python,
    question: &str,
    keys: &str,
    file: Option<&[u8]>,
    progress: Option<Bound<PyAny>>,
    watch: Option<Bound<PyAny>>,
) -> PyResult<String> {
    let keys = from_json(keys)?;
    let steps = Mutex::new(None);
    let work = |cancel: &AtomicBool| {
        let progress =
            &mut |done, all| steps.lock().into_iter().for_each(|mut steps| *steps = Some((done, all)));
        let file = file.map(|bytes| ask::File { name: None, bytes: Box::new(bytes) });
        let memory = &ask::free_memory();
        ask::ask_json(
            question,
            keys,
            ask::Job { cancel, progress, memory, host: ask::SYSTEM, charts: chart::Size::Picture, file },
        )
    };
    let tick = || {
        watch.as_ref().map(Bound::call0).transpose()?;
        let steps = steps.lock().ok().and_then(|mut steps| steps.take());
        progress.as_ref().zip(steps).map_or(Ok(()), |(tell, steps)| tell.call1(steps).map(drop))
    };
    interruptible(py, work, tick)?.map_err(|error| raised(&error))
}

/// Each battle's own figures, for a request of `battle/trials`.
#[pyfunction]
pub fn trials<'py>(py: Python<'py>, keys: &str) -> PyResult<Vec<Column<'py>>> {
    let keys = from_json(keys)?;
    let work = |cancel: &AtomicBool| {
        let memory = &ask::free_memory();
        let job = ask::Job {
            cancel,
            progress: &mut |_, _| (),
            memory,
            host: ask::SYSTEM,
            charts: chart::Size::Picture,
            file: None,
        };
        ask::ask(ask::read_request::<ask::battle::TrialsRequest>(keys)?, job)
    };
    let answer = interruptible(py, work, || Ok(()))?.map_err(|error| raised(&error))?;
    let columns =
        answer.figures.columns.into_iter().map(|(name, column)| (name, PyArray1::from_vec(py, column)));
    Ok(columns.collect())
}

/// One entry of a sweep's `vary`, as its figure and the list of its values.
#[pyfunction]
pub fn axis(varied: &str) -> PyResult<String> {
    let read = input::Value::from_json("vary", &from_json(varied)?).read();
    let ask::battle::Varied(axis) = read.map_err(|error| mistake(error.of_key("vary")))?;
    Ok(to_json(&axis))
}

#[pyfunction]
pub fn decode(bytes: &[u8]) -> String {
    input::decode(bytes).into()
}

#[pyfunction]
pub fn designs_file(text: &str) -> Option<String> {
    ask::battle::designs_file(text).map(|(name, _)| name)
}

#[pyfunction]
pub fn example(name: &str) -> PyResult<&'static [u8]> {
    ask::examples::named(name).map(|example| example.bytes).map_err(mistake)
}
