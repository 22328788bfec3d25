//! Each question's summary, in words.

mod figures;

use serde_json::Value;
use skerries::Error;
use skerries_io::internal::printable;

use self::figures::{Summary, cell, counted, number, text};
use crate::{Question, Request};

/// A few lines on the [`summary`](crate::summary) of a question that has an answer.
pub fn describe(question: &Question, summary: &Value) -> String {
    let describe = match question {
        Question::Info(_) if !summary["features"].is_null() => layer,
        Question::Info(_) => info,
        Question::Islands(_) => islands,
        Question::Bridges(_) => bridges,
        Question::Distance(_) => distance,
        Question::Travel(_) if !summary["trips"].is_null() => trips,
        Question::Travel(_) => travel,
        Question::Importance(_) => importance,
        #[cfg(feature = "circuit")]
        Question::Circuit(_) => circuit,
        Question::Forage(_) => forage,
    };
    let mut lines = vec![describe(&Summary(summary))];
    if summary["each_plane"] == true && !summary["planes"].is_null() {
        lines.insert(0, format!("Over {}, each a map of its own:", counted(&summary["planes"], "plane")));
    }
    if summary["estimate"] == true {
        lines.push("At any angle, these are close estimates".into());
    }
    for (key, noun, words) in [("points", "point", "the value at"), ("zones", "zone", "a row for each of")] {
        lines.extend(
            (!summary[key].is_null())
                .then(|| format!("The table has {words} {}", counted(&summary[key], noun))),
        );
    }
    lines.join("\n")
}

fn info(summary: &Summary) -> String {
    let (rows, cols) = (counted(&summary["rows"], "row"), counted(&summary["cols"], "column"));
    let planes = if summary.is_volume() {
        format!("{} of ", counted(&summary["planes"], "plane"))
    } else {
        String::new()
    };
    let mut lines = vec![
        ("Format", format!("{}, {}", text(&summary["format"]), counted(&summary["bands"], "band"))),
        ("Size", format!("{planes}{rows} by {cols}")),
    ];
    // Values are shown as options take them, with no separators.
    let plain = |key: &str| summary[key].to_string().replace('"', "");
    let range = match summary["min"].is_null() {
        true => "all nodata".into(),
        false => format!("from {} to {}", plain("min"), plain("max")),
    };
    let band = if summary["bands"] == 1 { String::new() } else { format!(" in band {}", summary["band"]) };
    lines.push(("Values", format!("{}, {range}{band}", text(&summary["dtype"]))));
    let blanks = counted(&summary["nodata_cells"], "cell");
    lines.push((
        "Nodata",
        if summary["nodata"].is_null() { blanks } else { format!("{}, in {blanks}", plain("nodata")) },
    ));
    if let Some(crs) = summary["crs"].as_str() {
        lines.push(("CRS", crs.into()));
    }
    if summary["unit"] != "cell" {
        let unit = match text(&summary["unit"]) {
            unit @ ("degree" | "map unit") => format!("{unit}s"),
            unit => unit.into(),
        };
        let size = &summary["cell_size"];
        let flat = format!("{} by {}", number(&size[0]), number(&size[1]));
        lines.push((
            "Cell size",
            match size.get(2) {
                None => format!("{flat} {unit}"),
                Some(Value::Null) => format!("{flat} {unit}, with no depth"),
                Some(depth) => format!("{flat} by {} {unit} (width, height, depth)", number(depth)),
            },
        ));
    }
    listed(&lines)
}

fn layer(summary: &Summary) -> String {
    let list = |key: &str, separator: &str| {
        let items = summary[key].as_array().into_iter().flatten();
        Vec::from_iter(items.map(|item| item.as_str().map_or_else(|| item.to_string(), printable)))
            .join(separator)
    };
    let mut lines = vec![
        ("Format", format!("{}, {}", text(&summary["format"]), counted(&summary["features"], "feature"))),
        ("Fields", list("fields", ", ")),
        ("CRS", text(&summary["crs"]).into()),
        ("Bounds", list("bounds", ",")),
    ];
    lines.retain(|line| !line.1.is_empty());
    listed(&lines)
}

fn listed(lines: &[(&str, String)]) -> String {
    lines.iter().map(|(label, value)| format!("{label:<11}{value}")).collect::<Vec<_>>().join("\n")
}

/// The id of the island whose keys in `row` start with `prefix`, and its name if that is more than a number.
fn island(row: &Value, prefix: &str) -> String {
    let name = row[format!("{prefix}name")].as_str().filter(|name| name.parse::<u32>().is_err());
    format!(
        "{}{}",
        row[format!("{prefix}id")],
        name.map(|name| format!(" ({})", printable(name))).unwrap_or_default()
    )
}

fn islands(summary: &Summary) -> String {
    let largest = &summary["largest"];
    if largest.is_null() {
        return "No islands".into();
    }
    let (verb, size) = if summary.is_volume() { ("filling", "volume") } else { ("covering", "area") };
    format!(
        "{}, {verb} {}\nLargest: island {}, {}, starting at {}",
        counted(&summary["islands"], "island"),
        summary.area(&summary[&format!("land_{size}")], &summary["land_cells"]),
        island(largest, ""),
        summary.area(&largest[size], &largest["cells"]),
        cell(largest, ""),
    )
}

fn bridges(summary: &Summary) -> String {
    let islands = counted(&summary["islands"], "island");
    let (bridges, shortest) = (counted(&summary["bridges"], "bridge"), &summary["shortest"]);
    let mut lines = match text(&summary["kind"]) {
        "shortest" => return format!("{islands}\nShortest bridge: {}", bridge(summary, shortest)),
        "between" => return format!("{islands}\nBridge: {}", bridge(summary, shortest)),
        "nearest" => {
            vec![format!("{islands}, on average {} from the nearest", summary.cost(&summary["mean"]))]
        }
        "within" => {
            vec![format!("{islands}, with {bridges} of at most {}", summary.cost(&summary["within"]))]
        }
        "adjacent" => vec![format!("{islands}, with {bridges} between neighbours")],
        _ => vec![format!("{islands}, joined by {bridges}: {} in all", summary.cost(&summary["total"]))],
    };
    if !shortest.is_null() {
        lines.push(format!("Shortest: {}", bridge(summary, shortest)));
        lines.push(format!("Longest: {}", bridge(summary, &summary["longest"])));
    }
    if summary["isolated"] != 0 {
        lines.push(format!("With no bridge: {}", counted(&summary["isolated"], "island")));
    }
    lines.join("\n")
}

fn bridge(summary: &Summary, row: &Value) -> String {
    format!(
        "{}, from island {} at {} to island {} at {}, with {} between",
        summary.cost(&row["distance"]),
        island(row, "from_"),
        cell(row, "from_"),
        island(row, "to_"),
        cell(row, "to_"),
        counted(&row["cells"], "cell"),
    )
}

fn distance(summary: &Summary) -> String {
    let farthest = &summary["farthest"];
    let (title, measured) =
        if summary["inside"] == true { ("Deepest inside", "land") } else { ("Farthest from land", "water") };
    if farthest.is_null() {
        if !summary["max"].is_null() {
            return format!("No {measured} is in reach");
        }
        let no_water =
            Error::input("The map has no water").setting("land").cure(" says which values are land");
        return Request::spelled(&no_water, "distance");
    }
    format!(
        "{title}{}: {} at {}\nMean over the {measured}{}: {}",
        if summary["inside"] == true && !summary["max"].is_null() { ", in reach" } else { "" },
        summary.length(&farthest["distance"]),
        cell(farthest, ""),
        if summary["max"].is_null() { "" } else { " in reach" },
        summary.length(&summary["mean"]),
    )
}

fn travel(summary: &Summary) -> String {
    let farthest = &summary["farthest"];
    if !farthest.is_null() {
        let (reached, cost) = (counted(&summary["reached"], "cell"), summary.cost(&farthest["distance"]));
        return format!("{reached} in reach\nFarthest: {cost} at {}", cell(farthest, ""));
    }
    let ends = summary["from_name"].as_str().zip(summary["to_name"].as_str());
    let ends = ends.map(|(start, goal)| format!(" {}", direction(summary, start, goal))).unwrap_or_default();
    let steps = match summary["estimate"] == true {
        true => String::new(),
        false => format!(" in {}", counted(&summary["steps"], "step")),
    };
    let cost = match (summary["has_costs"] == true, summary["cost_unit"] == "s") {
        (false, _) => String::new(),
        (true, is_time) => {
            format!(", {} {}", if is_time { "taking" } else { "at" }, summary.cost(&summary["cost"]))
        }
    };
    format!("Route{ends}: {}{steps}{cost}", summary.length(&summary["length"]))
}

/// The way that is travelled between two names.
fn direction(summary: &Summary, start: &str, goal: &str) -> String {
    let (from, to) = if summary["inbound"] == true { (goal, start) } else { (start, goal) };
    printable(&format!("from {from} to {to}"))
}

fn trips(summary: &Summary) -> String {
    let (trips, longest) = (counted(&summary["trips"], "trip"), &summary["longest"]);
    if longest.is_null() {
        return format!("{trips}, with no route");
    }
    let routes = match summary["routes"] == summary["trips"] {
        true => String::new(),
        false => format!(", {} with a route", number(&summary["routes"])),
    };
    let ends = direction(summary, text(&longest["from"]), text(&longest["to"]));
    format!(
        "{trips}{routes}, on average {}\nLongest: {}, {ends}",
        summary.cost(&summary["mean"]),
        summary.cost(&longest["cost"])
    )
}

fn importance(summary: &Summary) -> String {
    let (first, [pc, iic]) = (&summary["most_important"], ["pc", "iic"].map(|key| number(&summary[key])));
    format!(
        "{} in {}: PC {pc}, IIC {iic}, as well connected as one of {}\nMost important: island {}, with {} % of PC",
        counted(&summary["islands"], "island"),
        counted(&summary["components"], "component"),
        summary.size(&summary["ec"]),
        island(first, ""),
        number(&first["dpc"]),
    )
}

#[cfg(feature = "circuit")]
fn circuit(summary: &Summary) -> String {
    let row = |row: &Value| match row["id"].is_null() {
        true => format!(
            "{}, between islands {} and {}",
            number(&row["resistance"]),
            island(row, "from_"),
            island(row, "to_")
        ),
        false => format!("{}, from island {} to the others", number(&row["resistance"]), island(row, "")),
    };
    let (islands, all) = (counted(&summary["islands"], "island"), &summary["resistances"]);
    match summary["joined"] == *all {
        true if all == 1 => format!("{islands}\nResistance: {}", row(&summary["least"])),
        are_joined => format!(
            "{islands}, with {}{}\nLeast: {}\nGreatest: {}",
            counted(all, "resistance"),
            if are_joined {
                String::new()
            } else {
                format!(", {} of them finite", number(&summary["joined"]))
            },
            row(&summary["least"]),
            row(&summary["greatest"]),
        ),
    }
}

fn forage(summary: &Summary) -> String {
    format!(
        "From {}, the forager has {} in {} and ends at size {}",
        cell(&summary["start"], ""),
        counted(&summary["eaten"], "meal"),
        counted(&summary["time"], "move"),
        number(&summary["size"]),
    )
}
