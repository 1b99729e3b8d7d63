//! Why a command gave no answer, and how that is told.

use std::{
    io::{self, Write},
    process::ExitCode,
};

use diagnostic::{Code, Diagnostic};

pub(crate) type Result<T = ()> = std::result::Result<T, Failure>;

pub(crate) enum Failure {
    /// Bad input or a failed job, drawn and ready to show.
    Told(String),
    /// Whoever read the output has gone.
    PipeClosed,
}

impl Failure {
    pub(crate) fn report(self) -> ExitCode {
        match self {
            Self::Told(message) => {
                tell(&message);
                ExitCode::FAILURE
            }
            Self::PipeClosed => ExitCode::SUCCESS,
        }
    }
}

impl From<Diagnostic> for Failure {
    fn from(error: Diagnostic) -> Self {
        Self::Told(error.render("", "", true))
    }
}

impl From<Box<ask::Remark>> for Failure {
    fn from(error: Box<ask::Remark>) -> Self {
        let flag = match error.code {
            Code::Unseen => "\nTo take what is not known as empty, add --unseen-as-empty.",
            _ => "",
        };
        Self::Told(error.for_terminal + flag)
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
