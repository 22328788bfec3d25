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

/// Why a question could not be answered: a cause, its place, and the cure. It displays as one line.
///
/// ```
/// use skerries::Error;
///
/// let error = Error::input("there are 3 bands").within("cover.tif").cure("choose one with ").setting("band");
/// assert_eq!(error.to_string(), "cover.tif: there are 3 bands; choose one with `band`");
/// assert_eq!(error.cure_with(|setting| format!("--{}", setting.name)), "choose one with --band");
/// ```
#[derive(Clone, Debug)]
pub struct Error(Box<Parts>);

#[derive(Clone, Debug)]
struct Parts {
    kind: ErrorKind,
    place: Vec<String>,
    cell: Option<Cell>,
    cause: String,
    cure: Vec<Words>,
}

#[derive(Clone, Debug)]
enum Words {
    Text(String),
    Setting(Setting),
}

/// An option that a cure names. A command spells it as a flag, and a program as an argument.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Setting {
    /// As in `cell_size`.
    pub name: &'static str,
    /// What it should be set to, if the cure says.
    pub value: Option<String>,
}

impl Error {
    /// An error with no place and no cure yet.
    pub fn new(kind: ErrorKind, cause: impl Into<String>) -> Self {
        Self(Box::new(Parts { kind, place: Vec::new(), cell: None, cause: cause.into(), cure: Vec::new() }))
    }

    /// An error of the kind [`Input`](ErrorKind::Input).
    pub fn input(cause: impl Into<String>) -> Self {
        Self::new(ErrorKind::Input, cause)
    }

    /// Refuses an `amount` that is negative or NaN.
    pub(crate) fn check_amount(what: &str, amount: f64) -> Result<()> {
        if amount >= 0.0 {
            Ok(())
        } else {
            Err(Self::input(format!("the {what} must be 0 or more, not {amount}")))
        }
    }

    /// Names the cell that is at fault.
    pub fn at(mut self, cell: Cell) -> Self {
        self.0.cell = Some(cell);
        self
    }

    /// Puts a wider place, such as a file's name, in front of those that it has.
    pub fn within(mut self, place: impl fmt::Display) -> Self {
        self.0.place.insert(0, place.to_string());
        self
    }

    /// Puts what `name` calls the cell at fault, if there is one, among the places.
    pub(crate) fn naming_cell(mut self, name: impl FnOnce(Cell) -> String) -> Self {
        self.0.cell.take().map(name).into_iter().fold(self, Self::within)
    }

    /// Puts words in front of the cause.
    pub(crate) fn after(mut self, words: &str) -> Self {
        self.0.cause.insert_str(0, words);
        self
    }

    /// Adds words to the cure.
    pub fn cure(self, words: impl Into<String>) -> Self {
        self.add(Words::Text(words.into()))
    }

    /// Adds the name of an option to the cure.
    pub fn setting(self, name: &'static str) -> Self {
        self.add(Words::Setting(Setting { name, value: None }))
    }

    /// Adds an option with its value to the cure.
    pub fn setting_to(self, name: &'static str, value: impl fmt::Display) -> Self {
        self.add(Words::Setting(Setting { name, value: Some(value.to_string()) }))
    }

    /// Where the cure names the setting `from`, names `to`.
    pub(crate) fn renaming(mut self, from: &str, to: &'static str) -> Self {
        for words in &mut self.0.cure {
            if let Words::Setting(setting) = words
                && setting.name == from
            {
                setting.name = to;
            }
        }
        self
    }

    fn add(mut self, words: Words) -> Self {
        self.0.cure.push(words);
        self
    }

    /// What sort of thing went wrong.
    pub fn kind(&self) -> ErrorKind {
        self.0.kind
    }

    /// What is wrong.
    pub fn cause(&self) -> &str {
        &self.0.cause
    }

    /// Where, from the widest place to the narrowest: a file, and then perhaps a line.
    pub fn place(&self) -> &[String] {
        &self.0.place
    }

    /// The cell of the map that is at fault, if one is.
    pub fn cell(&self) -> Option<Cell> {
        self.0.cell
    }

    /// What to do, with each option as `spell` gives it. It is empty if there is nothing to advise.
    pub fn cure_with(&self, spell: impl Fn(&Setting) -> String) -> String {
        let text = |words: &Words| match words {
            Words::Text(text) => text.clone(),
            Words::Setting(setting) => spell(setting),
        };
        self.0.cure.iter().map(text).collect()
    }

    /// All of it in one line, with each option as `spell` gives it.
    pub fn spelled(&self, spell: impl Fn(&Setting) -> String) -> String {
        let place: String = self.0.place.iter().map(|place| format!("{place}: ")).collect();
        let cure = self.cure_with(spell);
        format!("{place}{}{}{cure}", self.0.cause, if cure.is_empty() { "" } else { "; " })
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.spelled(|Setting { name, value }| match value {
            Some(value) => format!("`{name}` set to {value}"),
            None => format!("`{name}`"),
        }))
    }
}

impl std::error::Error for Error {}
