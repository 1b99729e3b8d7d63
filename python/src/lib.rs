//! `theorycraft._native`. The questions pass through as JSON, and the package gives them their Python shape.

#![forbid(unsafe_code)]

mod game;
mod games;
mod questions;

use pyo3::{exceptions::PyValueError, prelude::*};

fn value_error(text: &str) -> PyErr {
    PyValueError::new_err(text.trim_start_matches("error: ").to_owned())
}

/// With its line, if it is in `text`.
fn mistake(error: &diagnostic::Diagnostic, name: &str, text: &str) -> PyErr {
    value_error(&error.render(name, text, false))
}

#[pymodule]
mod _native {
    #[pymodule_export]
    use super::{
        game::Game,
        games::Games,
        questions::{answer, decode, designs_file, example, trials},
    };
}
