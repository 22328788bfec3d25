//! Standard output and standard error. Unlike `println!`, nothing here panics on a closed pipe.

use std::fmt::Display;
use std::io::{self, BufWriter, Write};

use skerries::{Error, ErrorKind, Result};

/// Writes results to standard output.
pub fn print_with(write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<()> {
    crate::progress::clear();
    let mut out = BufWriter::new(io::stdout().lock());
    write(&mut out)
        .and_then(|()| out.flush())
        .map_err(|error| Error::new(ErrorKind::Io(error.kind()), format!("standard output: {error}")))
}

/// Writes a line of results.
pub fn print(line: impl Display) -> Result<()> {
    print_with(|out| writeln!(out, "{line}"))
}

/// Writes a line to standard error.
pub fn say(label: &str, message: impl Display) {
    crate::progress::clear();
    writeln!(io::stderr(), "{label}: {message}").ok();
}
