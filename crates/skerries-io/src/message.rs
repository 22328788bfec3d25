//! The parts that error messages share.

use std::io;
use std::path::Path;

use skerries::{Error, ErrorKind};

/// `text` with control characters spelled out, so that it stays one line and cannot drive a terminal.
pub fn printable(text: &str) -> String {
    // Beside the controls: line separators, and the marks that reorder what follows them.
    let acts = |c: char| c.is_control() || matches!(c, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    text.chars().map(|c| if acts(c) { c.escape_default().to_string() } else { c.into() }).collect()
}

/// A path as messages show it.
pub fn name_of(path: &Path) -> String {
    printable(&path.to_string_lossy())
}

/// A file's name as a shell would need it in a suggested command.
pub(crate) fn argument(name: &str) -> String {
    let plain = name.chars().all(|c| c.is_alphanumeric() || "/._-+:".contains(c));
    if plain { name.into() } else { format!("'{}'", name.replace('\'', r"'\''")) }
}

/// The start of some bytes from a file, in quotes.
pub(crate) fn quoted(bytes: &[u8]) -> String {
    const MOST: usize = 30;
    let more = if bytes.len() > MOST { "..." } else { "" };
    format!("\"{}{more}\"", printable(&String::from_utf8_lossy(&bytes[..bytes.len().min(MOST)])))
}

/// What to do about text in an encoding that is not read.
pub(crate) const SAVE_AS_UTF8: &str = "save the file as UTF-8";

/// The `usual` cure for a `field` that cannot be read, unless its encoding is at fault.
pub(crate) fn cure_for<'a>(field: &[u8], usual: &'a str) -> &'a str {
    if String::from_utf8_lossy(field).contains(char::REPLACEMENT_CHARACTER) { SAVE_AS_UTF8 } else { usual }
}

/// Names a `line`, from 1, as the place of an `error`.
/// Names a line, from 1, as the place of an `error`.
pub fn on_line(line: usize, error: Error) -> Error {
    error.within(format_args!("line {line}"))
}

/// The refusal of a file that ends too soon.
pub(crate) fn cut_short() -> Error {
    Error::input("the file is cut short").cure(COPY_AGAIN)
}

/// What to do about a file that is not whole.
pub(crate) const COPY_AGAIN: &str = "copy or download it again";

/// "1 row" or "2 rows".
pub(crate) fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

pub(crate) fn cannot_read(error: io::Error) -> Error {
    match error.kind() {
        io::ErrorKind::NotFound => system(&error, "there is no such file").cure("check the path"),
        _ => refused("read", &error),
    }
}

pub(crate) fn cannot_write(error: io::Error) -> Error {
    // What stopped the work, such as Ctrl-C, is no fault of the file.
    error.downcast().unwrap_or_else(|error| match error.kind() {
        io::ErrorKind::NotFound => {
            system(&error, "its folder does not exist").cure("create it, or check the path")
        }
        _ => refused("written", &error),
    })
}

fn refused(verb: &str, error: &io::Error) -> Error {
    let cannot = |reason: &str| system(error, &format!("the file cannot be {verb}: {reason}"));
    match error.kind() {
        io::ErrorKind::IsADirectory => system(error, "this is a folder").cure("name a file"),
        io::ErrorKind::NotADirectory => cannot("a part of the path is not a folder").cure("check the path"),
        io::ErrorKind::PermissionDenied => {
            cannot("permission denied").cure("check who owns it and its folder")
        }
        io::ErrorKind::StorageFull => cannot("the disk is full").cure("free some space"),
        _ => cannot(&printable(&error.to_string())),
    }
}

fn system(error: &io::Error, cause: &str) -> Error {
    Error::new(ErrorKind::Io(error.kind()), cause)
}
