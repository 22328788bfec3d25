//! `skerries bridges`

use serde_json::Value;
use skerries::Result;
use skerries_jobs::Outputs;
use skerries_jobs::options::MapOptions;
use skerries_jobs::questions::bridges;

use super::job::Job;
use crate::Outcome;
use crate::people::{Summary, cell, counted};

/// Where are the shortest crossings?
///
/// The raster holds 1 on the cells between each bridge's ends. The table has a row for each bridge.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  skerries bridges map.txt --metric manhattan
  skerries bridges cover.tif --land 41..43 --json")]
pub struct Bridges {
    #[command(flatten)]
    map: MapOptions,
    #[command(flatten)]
    job: Job,
}

impl Bridges {
    pub fn run(self) -> Result<Outcome> {
        let ask = |raster| bridges::ask(raster, &self.map);
        self.job.run(&self.map.file, Outputs::default(), ask, |summary, _| Ok(describe(summary)))
    }
}

fn describe(summary: &Summary) -> String {
    format!(
        "{}\nShortest bridge: {}",
        counted(&summary["islands"], "island"),
        bridge(summary, &summary["shortest"])
    )
}

fn bridge(summary: &Summary, row: &Value) -> String {
    format!(
        "{}, from island {} at {} to island {} at {}, with {} between",
        summary.length(&row["distance"]),
        row["from_id"],
        cell(row, "from_"),
        row["to_id"],
        cell(row, "to_"),
        counted(&row["cells"], "cell"),
    )
}
