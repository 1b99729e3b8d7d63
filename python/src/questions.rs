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

use crate::{mistake, value_error};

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

#[pyfunction]
pub fn answer(
    py: Python,
    question: &str,
    keys: &str,
    file: Option<&[u8]>,
    progress: Option<Bound<PyAny>>,
) -> PyResult<String> {
    let (keys, steps) =
        (serde_json::from_str(keys).map_err(|error| value_error(&error.to_string()))?, Mutex::new(None));
    let work = |cancel: &AtomicBool| {
        let progress =
            &mut |done, all| steps.lock().into_iter().for_each(|mut steps| *steps = Some((done, all)));
        let file = file.map(|bytes| ask::File { name: None, bytes: Box::new(bytes) });
        let memory = &ask::free_memory();
        ask::ask_json(
            question,
            keys,
            ask::Job { cancel, progress, memory, charts: chart::Size::Picture, file },
        )
    };
    let tick = || {
        let steps = steps.lock().ok().and_then(|mut steps| steps.take());
        progress.as_ref().zip(steps).map_or(Ok(()), |(tell, steps)| tell.call1(steps).map(drop))
    };
    interruptible(py, work, tick)?.map_err(|mistake| value_error(&mistake.text))
}

/// The answer as JSON, and beside it the columns.
#[pyfunction]
pub fn trials<'py>(
    py: Python<'py>,
    keys: &str,
) -> PyResult<(String, Vec<(String, Bound<'py, PyArray1<f64>>)>)> {
    let keys = serde_json::from_str(keys).map_err(|error| value_error(&error.to_string()))?;
    let work = |cancel: &AtomicBool| {
        let memory = &ask::free_memory();
        let job =
            ask::Job { cancel, progress: &mut |_, _| (), memory, charts: chart::Size::Picture, file: None };
        ask::ask(ask::read_request::<ask::battle::TrialsRequest>(keys)?, job)
    };
    let answer = interruptible(py, work, || Ok(()))?.map_err(|mistake| value_error(&mistake.text))?;
    let json = serde_json::to_string(&answer).expect("answers have only text for keys");
    let columns =
        answer.figures.columns.into_iter().map(|(name, column)| (name, PyArray1::from_vec(py, column)));
    Ok((json, columns.collect()))
}

#[pyfunction]
pub fn decode(bytes: &[u8]) -> String {
    encoding_rs::UTF_8.decode(bytes).0.into()
}

#[pyfunction]
pub fn designs_file(text: &str) -> Option<String> {
    ask::battle::designs_file(text).map(|(name, _)| name)
}

#[pyfunction]
pub fn example(name: &str) -> PyResult<&'static [u8]> {
    ask::examples::named(name).map(|example| example.bytes).map_err(|error| mistake(&error, "", ""))
}
