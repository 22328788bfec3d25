//! The one error type.

use std::fmt;

use crate::Cell;

/// A result whose error is [`Error`].
pub type Result<T> = std::result::Result<T, Error>;

/// What sort of thing went wrong.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ErrorKind {
    /// The map or an option cannot be used as it is.
    Input,
    /// The system would not read or write a file.
    Io(std::io::ErrorKind),
    /// The job needs more memory than it may have.
    Memory,
    /// The [watcher](crate::Engine::watch) stopped the job.
    Interrupted,
}

/// Why a question could not be answered. It displays as one line.
#[derive(Clone, Debug)]
pub struct Error {
    kind: ErrorKind,
    message: String,
    cell: Option<Cell>,
}

impl Error {
    /// What sort of thing went wrong.
    pub fn kind(&self) -> ErrorKind {
        self.kind
    }

    /// The cell of the map that is at fault, if one is.
    pub fn cell(&self) -> Option<Cell> {
        self.cell
    }

    #[doc(hidden)]
    pub fn new(kind: ErrorKind, message: impl Into<String>) -> Self {
        Self { kind, message: message.into(), cell: None }
    }

    #[doc(hidden)]
    pub fn input(message: impl Into<String>) -> Self {
        Self::new(ErrorKind::Input, message)
    }

    #[doc(hidden)]
    pub fn at(self, cell: Cell) -> Self {
        Self { cell: Some(cell), ..self }
    }

    /// Puts a file's name or a place in front of the message.
    #[doc(hidden)]
    pub fn within(self, place: impl fmt::Display) -> Self {
        Self { message: format!("{place}: {}", self.message), ..self }
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)
    }
}

impl std::error::Error for Error {}
