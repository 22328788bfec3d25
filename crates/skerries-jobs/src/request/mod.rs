//! What is asked. Each option is declared once, as a field that clap parses, and every face reaches it here.

mod options;
mod place;
mod quantity;

use std::cell::RefCell;

use clap::{Arg, ArgMatches, Args, Command, FromArgMatches, Subcommand};
pub(crate) use options::{
    AtOptions, Burn, CleanOptions, CostOptions, FileOptions, MORE_IN_THE_TABLE, MapOptions, MeasureOptions,
    Moves, RunOptions, SlopeOptions, ZoneOptions, conflict, yes_or_no,
};
pub(crate) use place::Place;
pub use quantity::Bytes;
pub(crate) use quantity::{Area, Bounds, Length, Offset, Pricing};
use skerries::{Engine, Error, Result};
use skerries_io::internal::printable;

use crate::Question;

/// A question, and how to answer it.
#[derive(Clone, Debug)]
pub struct Request {
    /// What is asked.
    pub question: Question,
    /// The rasters and tables that are wanted beside the answer's first, such as `nearest`. They cost more to prepare.
    pub extras: Vec<String>,
    run: RunOptions,
}

/// An option, for a face that shows or spells it.
pub struct Declared {
    /// As in `cell_size`.
    pub name: String,
    /// As in `--cell-size`.
    pub flag: String,
    /// What it means, with its default.
    pub help: String,
    /// What the help calls its value. A switch has none.
    pub value: Option<String>,
    /// How many values it takes at once.
    pub count: usize,
    /// Its group in the help.
    pub heading: String,
}

thread_local! {
    /// Making a parser takes longer than a small map does...
    static PARSER: RefCell<Command> = RefCell::new(
        Request::command(std::convert::identity).no_binary_name(true).mut_subcommands(|question| question.mut_args(lenient)),
    );
    /// ...and so does using it, in a loop that asks the same of many maps.
    static LAST: RefCell<Option<(Vec<String>, Request)>> = const { RefCell::new(None) };
}

impl Request {
    /// A command line with a subcommand for each question, to which a `face` adds its own arguments.
    pub fn command(mut face: impl FnMut(Command) -> Command) -> Command {
        Question::augment_subcommands(Command::new("skerries"))
            .mut_subcommands(|question| RunOptions::augment_args(face(question)))
    }

    /// The request in what that [`command`](Self::command) has parsed.
    pub fn from_matches(matches: &ArgMatches) -> std::result::Result<Self, clap::Error> {
        let run = RunOptions::from_arg_matches(matches.subcommand().map_or(matches, |(_, own)| own))?;
        Ok(Self { question: Question::from_arg_matches(matches)?, extras: Vec::new(), run })
    }

    /// The request with these options, each by its name with its values as text. A switch is `0` or `1`.
    pub fn from_options<T: AsRef<str>>(question: &str, options: &[(T, Vec<T>)]) -> Result<Self> {
        let line = Self::line(question, options)?;
        if let Some((_, request)) = LAST.with_borrow(|last| last.clone().filter(|last| last.0 == line)) {
            return Ok(request);
        }
        let request = match (parse(&line), options) {
            (Ok(request), _) => request,
            (Err(fault), [(name, values)]) => {
                let values = printable(&values.iter().map(T::as_ref).collect::<Vec<_>>().join(" "));
                return Err(
                    cause(&fault).within(format_args!("invalid value '{values}' for {}", name.as_ref()))
                );
            }
            // The option that fails alone is the one to name.
            (Err(fault), _) => {
                let alone = options.chunks(1).find_map(|option| Self::from_options(question, option).err());
                return Err(alone.unwrap_or_else(|| cause(&fault)));
            }
        };
        LAST.set(Some((line, request.clone())));
        Ok(request)
    }

    /// The same, as the words of a command line.
    pub fn line<T: AsRef<str>>(question: &str, options: &[(T, Vec<T>)]) -> Result<Vec<String>> {
        let mut line = vec![question.to_owned()];
        for (name, values) in options {
            line.extend(words(question, name.as_ref(), values)?);
        }
        Ok(line)
    }

    /// The options of a `question`.
    pub fn declared(question: &str) -> Vec<Declared> {
        PARSER.with_borrow(|parser| {
            let args = parser.find_subcommand(question).into_iter().flat_map(Command::get_arguments);
            let declared = args.filter(|arg| arg.get_id() != "help").map(|arg| Declared {
                name: arg.get_id().to_string(),
                flag: format!("--{}", arg.get_long().unwrap_or_default()),
                help: arg.get_help().map(ToString::to_string).unwrap_or_default(),
                value: arg.get_action().takes_values().then(|| {
                    arg.get_value_names().map_or(arg.get_id().to_string(), |names| names[0].to_string())
                }),
                count: arg.get_num_args().map_or(1, |count| count.min_values().max(1)),
                heading: arg.get_help_heading().unwrap_or("Options").into(),
            });
            declared.collect()
        })
    }

    /// An error or a warning, with each option as the flag that it has in `question`.
    pub fn spelled(error: &Error, question: &str) -> String {
        error.spelled(|setting| {
            let declared = Self::declared(question).into_iter().find(|option| option.name == setting.name);
            let flag = declared
                .map_or_else(|| format!("--{}", setting.name.replace('_', "-")), |option| option.flag);
            setting.value.iter().fold(flag, |flag, value| format!("{flag} {value}"))
        })
    }

    /// The engine with the limits that were asked for.
    pub fn engine(&self) -> Engine {
        self.run.engine()
    }
}

/// Here a value is never taken for a flag, and the question itself says what is missing.
fn lenient(arg: Arg) -> Arg {
    let takes_values = arg.get_action().takes_values();
    arg.required(false).allow_hyphen_values(takes_values)
}

/// The cause of a `fault`, without clap's words about the flag.
pub(crate) fn cause(fault: &clap::Error) -> Error {
    match std::error::Error::source(fault) {
        Some(source) => source.downcast_ref().cloned().unwrap_or_else(|| Error::input(source.to_string())),
        None => Error::input(fault.kind().to_string()),
    }
}

fn parse(line: &[String]) -> std::result::Result<Request, clap::Error> {
    Request::from_matches(&PARSER.with_borrow_mut(|parser| parser.try_get_matches_from_mut(line))?)
}

/// One option, as a command line has it.
fn words(question: &str, name: &str, values: &[impl AsRef<str>]) -> Result<Vec<String>> {
    let values = values.iter().map(|value| value.as_ref().to_owned());
    PARSER.with_borrow(|parser| {
        let mut args = parser.find_subcommand(question).into_iter().flat_map(Command::get_arguments);
        let arg = args
            .find(|arg| arg.get_id() == name)
            .ok_or_else(|| Error::input(format!("{question} has no option {name}")))?;
        let flag = format!("--{}", arg.get_long().unwrap_or_default());
        match (arg.get_action().takes_values(), arg.get_num_args().map_or(1, |count| count.min_values())) {
            (false, _) => match values.last().as_deref() {
                Some("1") => Ok(vec![flag]),
                Some("0") | None => Ok(Vec::new()),
                Some(other) => Err(Error::input(format!("{name} is True or False, not {other:?}"))),
            },
            (true, count) if count == 1 || values.len() == 0 => {
                Ok(values.flat_map(|value| [flag.clone(), value]).collect())
            }
            (true, count) if values.len() == count => Ok([flag].into_iter().chain(values).collect()),
            (true, count) => Err(Error::input(format!("{name} needs just {count} values"))),
        }
    })
}
