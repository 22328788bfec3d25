//! Why an answer is what it is, in words and grids.

use std::collections::HashSet;

use skerries::{Cell, Result, Shape};

use super::{Case, Problem, bridge, distance, islands, meals};
use crate::people::count;

impl Problem {
    /// The reasons for the answers to `cases`, each of which has one.
    pub fn explain(self, cases: &[Case]) -> Result<String> {
        let explain = |(index, case)| match self {
            Self::Bridge => explain_bridge(case),
            Self::SafeDistance => explain_distance(case),
            Self::Shark => meals::explain(case),
            Self::Cabbages => explain_groups(index + 1, case),
        };
        Ok(cases.iter().enumerate().map(explain).collect::<Result<Vec<_>>>()?.join("\n\n"))
    }
}

fn explain_bridge(case: &Case) -> Result<String> {
    let islands = islands(case)?;
    let Some(bridge) = bridge(&islands)? else { return Ok(Problem::Bridge.why_unanswered().into()) };
    let (labels, path) = (islands.labels()?, bridge.path().collect::<HashSet<_>>());
    Ok(format!(
        "There are {}. A shortest bridge (*) joins island {} at {} to island {} at {} over {}.\n{}",
        count(islands.count(), "island"),
        bridge.from_id,
        bridge.from,
        bridge.to_id,
        bridge.to,
        count(bridge.cells(), "cell"),
        draw(case.shape(), |cell| if path.contains(&cell) { "*".into() } else { or_dot(labels[cell]) }),
    ))
}

fn explain_distance(case: &Case) -> Result<String> {
    let distance = distance(case)?;
    let Some(summary) = distance.summary()? else { return Ok("Every cell holds a shark.".into()) };
    let (values, farthest) = (distance.values()?, summary.farthest);
    Ok(format!(
        "Each cell shows its steps to the nearest shark (S), in 8 directions. The first of the farthest is {}.\n{}",
        farthest.cell,
        draw(case.shape(), |cell| match values[cell] {
            0.0 => "S".into(),
            steps if cell == farthest.cell => format!("*{steps}"),
            steps => steps.to_string(),
        }),
    ))
}

fn explain_groups(number: usize, case: &Case) -> Result<String> {
    let islands = islands(case)?;
    let labels = islands.labels()?;
    Ok(format!(
        "Case {number} has {}. X runs across and Y runs down.\n{}",
        count(islands.count(), "group"),
        draw(case.shape(), |cell| or_dot(labels[cell])),
    ))
}

pub(super) fn or_dot(value: u32) -> String {
    if value == 0 { ".".into() } else { value.to_string() }
}

/// A grid of marks, with its rows and columns numbered.
pub(super) fn draw(shape: Shape, mark: impl Fn(Cell) -> String) -> String {
    let marks = |row| (0..shape.cols).map(move |col| Cell::new(row, col)).map(&mark);
    let digits = |side: usize| (side - 1).to_string().len();
    let width = (0..shape.rows).flat_map(marks).map(|mark| mark.len()).fold(digits(shape.cols), usize::max);
    let (margin, pad) = (digits(shape.rows), |mark: String| format!(" {mark:>width$}"));
    let numbers: String = (0..shape.cols).map(|col| pad(col.to_string())).collect();
    let head = format!("{:margin$}  {numbers}\n{:margin$} +{}", "", "", "-".repeat(numbers.len()));
    let rows =
        (0..shape.rows).map(|row| format!("\n{row:margin$} |{}", marks(row).map(pad).collect::<String>()));
    head + &rows.collect::<String>()
}
