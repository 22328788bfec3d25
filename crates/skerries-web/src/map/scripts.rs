//! A job as a command line, and as Python.

use serde_json::Value;
use skerries::{Error, Result};
use skerries_jobs::Request;

use super::Job;

/// For a Unix shell.
pub fn command(job: &Job) -> Result<String> {
    let mut words = Request::line(&job.question, &job.options())?;
    // A name that starts with a dash would be taken for a flag.
    words.insert(1, if job.map.starts_with('-') { format!("./{}", job.map) } else { job.map.clone() });
    let is_plain =
        |word: &str| word.chars().all(|letter| letter.is_ascii_alphanumeric() || ",.:-".contains(letter));
    let quoted = words.iter().map(|word| match is_plain(word) && !word.is_empty() {
        true => Ok(word.into()),
        false => shlex::try_quote(word).map_err(|error| Error::input(error.to_string())),
    });
    Ok(format!("skerries {}", quoted.collect::<Result<Vec<_>>>()?.join(" ")))
}

/// Python has no `info`.
pub fn python(job: &Job) -> String {
    if job.question == "info" {
        return String::new();
    }
    let declared = Request::declared(&job.question);
    let argument = |(name, values): (&str, Vec<&str>)| {
        let kind =
            declared.iter().find(|option| option.name == name).and_then(|option| option.value.as_deref());
        let value = match (kind, &values[..]) {
            (None, _) if ["nearest", "network"].contains(&name) => return format!("kind={}", text(name)),
            (None, _) | (Some("yes|no"), ["yes"]) => "True".into(),
            (Some("yes|no"), _) => "False".into(),
            (Some("FILE" | "CSV" | "LAYER" | "NAME" | "FIELD"), [name]) => text(name),
            (_, [value]) => literal(value),
            _ => format!("({})", values.iter().map(|value| literal(value)).collect::<Vec<_>>().join(", ")),
        };
        format!("{name}={value}")
    };
    let arguments: Vec<_> =
        [text(&job.map)].into_iter().chain(job.options().into_iter().map(argument)).collect();
    format!(
        "import skerries\n\nanswer = skerries.{}({})\nprint(answer.summary)",
        job.question,
        arguments.join(", ")
    )
}

/// A number, a tuple of them, or else text.
fn literal(value: &str) -> String {
    let parts: Vec<_> = value.split(',').map(str::trim).collect();
    match &parts[..] {
        _ if parts.iter().any(|part| part.parse::<serde_json::Number>().is_err()) => text(value),
        [number] => (*number).into(),
        _ => format!("({})", parts.join(", ")),
    }
}

/// Python reads JSON's strings alike.
fn text(value: &str) -> String {
    Value::from(value).to_string()
}
