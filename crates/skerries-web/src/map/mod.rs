//! Questions about a map: a [`Job`] on some [`Files`] gives a [`Layer`] to explore.

mod files;
mod job;
mod layer;
mod scripts;
mod table;

use serde_json::{Value, json};
use skerries::Result;
use skerries_jobs::{Declared, Destination, Input, Inputs, Request, Wants};

pub use self::files::{Files, maps};
pub use self::job::Job;
pub use self::layer::Layer;
pub use self::table::Order;
use crate::reply::Reply;

pub fn questions() -> Reply {
    let option = |Declared { name, flag, help, value, count, heading }| {
        let choices: Vec<_> =
            value.iter().filter(|value| value.contains('|')).flat_map(|value| value.split('|')).collect();
        let is_file = matches!(value.as_deref(), Some("FILE" | "CSV" | "LAYER"));
        json!({
            "name": name, "flag": flag, "help": help.replace("'>0'", ">0"), "value": value,
            "choices": choices, "isFile": is_file, "count": count, "heading": heading,
        })
    };
    let command = Request::command(std::convert::identity);
    let questions = command
        .get_subcommands()
        .filter(|question| !["forage", "importance"].contains(&question.get_name()))
        .map(|question| {
            let options: Value = Request::declared(question.get_name())
                .into_iter()
                .filter(|it| !["volume", "each_plane"].contains(&&*it.name))
                .map(option)
                .collect();
            let about = question.get_about().map(ToString::to_string);
            json!({ "name": question.get_name(), "about": about, "options": options })
        });
    Value::from_iter(questions).into()
}

/// Asks for the islands of a map that has just these `values`, so that the rule is the real one.
pub fn land(values: &[String], land: Option<String>) -> Result<Reply> {
    let options = [("land", Vec::from_iter(land.as_deref())), ("header", vec!["no"])];
    let (request, mut ids) = (Request::from_options("islands", &options)?, vec![0u32; values.len() + 1]);
    // The 0 makes a row of it, where one number alone might be a row of digits.
    let bytes = format!("{} 0", values.join(" ")).into_bytes();
    let answer = skerries_jobs::ask(
        &request,
        Inputs::of(Input::Bytes { name: "values".into(), bytes, companions: Vec::new() }),
    )?;
    answer.produce(Wants::raster("labels", Destination::Buffer(bytemuck::cast_slice_mut(&mut ids))))?;
    Ok(Value::from_iter(ids[..values.len()].iter().map(|&id| id != 0)).into())
}
