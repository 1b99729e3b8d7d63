//! Why a command gave no answer, and how that is told.

use std::{
    io::{self, Write},
    process::ExitCode,
};

use ask::{Remark, Text};
use diagnostic::{Code, Diagnostic};

use crate::output::{self, Format};

pub(crate) type Result<T = ()> = std::result::Result<T, Failure>;

pub(crate) enum Failure {
    /// Bad input or a failed job.
    Told(Box<Remark>),
    /// Whoever read the output has gone.
    PipeClosed,
}

impl Failure {
    pub(crate) fn in_file(error: Diagnostic, file: &Text) -> Self {
        Self::Told(Box::new(Remark::in_file(error, file)))
    }

    /// Tells people, on standard error.
    pub(crate) fn tell(&self) {
        let Self::Told(error) = self else { return };
        let flag = match error.code {
            Code::Unseen => "\nTo take what is not known as empty, add --unseen-as-empty.",
            _ => "",
        };
        tell(&format!("{}{flag}", error.for_terminal));
    }

    /// Ends a command. A program that asked for JSON also gets the API's error in place of its answer.
    pub(crate) fn report(self, format: Format) -> ExitCode {
        self.tell();
        match self {
            Self::Told(error) => {
                if format == Format::Json && !output::has_begun() {
                    // The status and the text above still tell of the failure.
                    let _ = output::print_json(&serde_json::json!({ "error": error }));
                }
                ExitCode::FAILURE
            }
            Self::PipeClosed => ExitCode::SUCCESS,
        }
    }
}

impl From<Diagnostic> for Failure {
    fn from(error: Diagnostic) -> Self {
        Self::Told(error.into())
    }
}

impl From<Box<Remark>> for Failure {
    fn from(error: Box<Remark>) -> Self {
        Self::Told(error)
    }
}

/// Writes to standard error, in colour only where that is wanted.
pub(crate) fn tell(message: &str) {
    // There is nowhere left to report a failure to report.
    let _: io::Result<()> = writeln!(anstream::stderr(), "{message}");
}

pub(crate) fn warn(warning: Diagnostic) {
    tell(&warning.warning().render("", "", true));
}
