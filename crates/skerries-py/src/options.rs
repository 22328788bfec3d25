//! Keyword arguments, which the jobs parse as they do the command's flags.

use clap::Command;
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::PyDict;
use skerries::{Engine, Error, InstructionSet};
use skerries_jobs::Request;

use crate::run::exception;

/// The request that some keywords make, each given as its texts, and the engine for it.
pub fn request(question: &str, keywords: &Bound<PyDict>) -> PyResult<(Request, Engine)> {
    let options = keywords.iter().map(|(name, texts)| Ok((name.extract()?, texts.extract()?)));
    let mut options: Vec<(String, Vec<String>)> = options.collect::<PyResult<_>>()?;
    // For the benchmarks, which compare instruction sets within one process.
    let sets: Vec<_> =
        options.extract_if(.., |option| option.0 == "_instructions").flat_map(|option| option.1).collect();
    let request = Request::from_options(question, &options).map_err(|error| {
        let declared = Request::declared(question);
        match options.iter().find(|(name, _)| declared.iter().all(|option| option.name != *name)) {
            Some((name, _)) => {
                PyTypeError::new_err(format!("{question}() got an unexpected keyword argument '{name}'"))
            }
            None => exception(error),
        }
    })?;
    let find = |name: &String| InstructionSet::available().into_iter().find(|set| set.to_string() == *name);
    let sets: Option<Vec<_>> = sets.iter().map(find).collect();
    let sets = sets.ok_or_else(|| exception(Error::input("this processor lacks those instructions")))?;
    let engine = sets.into_iter().fold(request.engine(), Engine::instructions);
    Ok((request, engine))
}

/// The name and the help of each option of a question, and whether it is just True or False.
#[pyfunction]
pub fn declared(question: &str) -> Vec<(String, String, bool)> {
    Request::declared(question)
        .into_iter()
        .map(|option| (option.name, option.help, option.value.is_none()))
        .collect()
}

/// An error or a warning, with each option as a keyword argument.
pub fn spelled(error: &Error) -> String {
    let is_switch = |name| {
        let is_in = |question: &Command| {
            Request::declared(question.get_name()).iter().any(|it| it.name == name && it.value.is_none())
        };
        Request::command(std::convert::identity).get_subcommands().any(is_in)
    };
    error.spelled(|setting| match (setting.name, setting.value.as_deref()) {
        (kind @ ("nearest" | "network" | "adjacent"), _) => format!("kind={kind:?}"),
        ("corridors", _) => "corridors=True".into(),
        (name, None) if !is_switch(name) => format!("{name}="),
        (name, None | Some("yes")) => format!("{name}=True"),
        (name, Some("no")) => format!("{name}=False"),
        (name, Some(number)) if number.parse::<f64>().is_ok() => format!("{name}={number}"),
        (name, Some(text)) => format!("{name}={text:?}"),
    })
}
