//! `theorycraft._native`. The questions pass through as JSON, and the package gives them their Python shape.

#![forbid(unsafe_code)]

mod game;
mod games;
mod questions;

use ask::Remark;
use diagnostic::Diagnostic;
use pyo3::prelude::*;

/// The package's `TheorycraftError`, with all that the remark says.
fn raised(remark: &Remark) -> PyErr {
    let error = Python::attach(|py| {
        let error = py.import("theorycraft._remarks")?.call_method1("error_from_json", (to_json(remark),))?;
        Ok(PyErr::from_value(error))
    });
    error.unwrap_or_else(|failed| failed)
}

fn mistake(error: Diagnostic) -> PyErr {
    raised(&Box::from(error))
}

/// An error whose text is kept as it is, as the original atc's must be.
fn value_error(text: &str) -> PyErr {
    raised(&Remark { text: text.into(), ..*Box::from(Diagnostic::new(text)) })
}

fn to_json(value: &impl serde::Serialize) -> String {
    serde_json::to_string(value).expect("answers have only text for keys")
}

fn from_json<T: serde::de::DeserializeOwned>(json: &str) -> PyResult<T> {
    serde_json::from_str(json).map_err(|error| value_error(&error.to_string()))
}

#[pymodule]
mod _native {
    #[pymodule_export]
    use super::{
        game::Game,
        games::Games,
        questions::{answer, axis, decode, designs_file, example, trials},
    };
}
