//! The kinds of error and warning.

use schemars::JsonSchema;
use serde::Serialize;

/// What kind of error or warning it is. A message may be reworded in any release, and a code stays.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Code {
    /// A value that the game or the question does not allow.
    #[default]
    Invalid,
    /// A text that breaks the rules of its format.
    Syntax,
    /// A file of another kind than was asked for.
    WrongFile,
    /// A stored file that does not agree with itself.
    Damaged,
    /// A file from a newer release of the game or of theorycraft.
    NewerVersion,
    /// A key or a column that does not exist.
    UnknownKey,
    /// A name that the game or the file does not have.
    UnknownName,
    /// Something that must be given, and is not.
    Missing,
    /// Two things that cannot both be given.
    Conflict,
    /// Something that could be read in two ways.
    Ambiguous,
    /// A number that is too small or too large for its key.
    OutOfRange,
    /// An input or a job that is past one of theorycraft's limits.
    Limit,
    /// A side that has no units.
    NoUnits,
    /// A part of the enemy that was not seen.
    Unseen,
    /// A guess at the enemy that an earlier battle rules out.
    Contradicted,
    /// Something that is given, and changes no answer.
    Unused,
    /// An answer that rests on less than the game's own rules.
    Approximate,
    /// A job that needs more memory than there is.
    Memory,
    /// A job that was stopped before its end.
    Stopped,
    /// A file that cannot be read.
    CannotRead,
    /// A file that cannot be written.
    CannotWrite,
    /// A file that would be replaced.
    FileExists,
    /// A question that does not exist.
    UnknownQuestion,
    /// A request that the server does not take.
    BadRequest,
    /// The server has no room at the moment. The same request may succeed later.
    Busy,
    /// A request that took more than the server's time limit.
    TimeLimit,
    /// A fault in theorycraft itself.
    Internal,
}
