//! The costs of `travel` and of least-cost bridges: where they come from, and whether they fit the map.

use std::path::PathBuf;

use skerries::internal::{Number, Source};
use skerries::{Costs, Error, Moves, Result};
use skerries_io::{Raster, ReadOptions};

use crate::options::{FileOptions, Length};
use crate::values::Values;
use crate::{Chart, Figure};

/// What steps there are, and what they cost.
#[derive(Clone, Debug, Default, clap::Args)]
#[command(next_help_heading = "Steps and costs", about = None, long_about = None)]
pub struct CostOptions {
    /// A map of each cell's cost for a unit of length; only its own nodata, nan and inf block
    #[arg(long, value_name = "FILE")]
    pub cost: Option<PathBuf>,
    /// Rows of value,cost that translate the --cost file, or else the map
    #[arg(long, value_name = "CSV")]
    pub cost_table: Option<PathBuf>,
    /// Step along rows and columns (4), diagonally too (8), or as a knight too (16) [default: 8]
    #[arg(long, value_name = "4|8|16", value_parser = moves)]
    pub moves: Option<Moves>,
    /// Let a diagonal step pass blocked cells
    #[arg(long)]
    pub cut_corners: bool,
}

/// Parses `--moves`.
pub fn moves(text: &str) -> Result<Moves> {
    let count = text.parse().map_err(|_| Error::input(format!("the moves must be 4, 8 or 16, not {text:?}")));
    Moves::from_count(count?)
}

/// The options, with their files opened. A caller that holds costs in memory puts them here.
pub struct Resistance {
    /// The cost of each cell, or its value in the table.
    pub raster: Option<Raster>,
    /// Values, each with its cost.
    pub table: Option<Vec<(Number, f64)>>,
    options: CostOptions,
}

impl Resistance {
    /// Opens the files that `options` name.
    pub fn open(options: &CostOptions) -> Result<Self> {
        let raster = options.cost.as_ref().map(|path| skerries_io::open(path, &ReadOptions::default()));
        let table = options.cost_table.as_deref().map(skerries_io::read_cost_table);
        Ok(Self { raster: raster.transpose()?, table: table.transpose()?, options: options.clone() })
    }

    pub(crate) fn stepping(&self) -> Stepping {
        Stepping {
            moves: self.options.moves.unwrap_or_default(),
            cut_corners: self.options.cut_corners,
            has_costs: self.raster.is_some() || self.table.is_some(),
        }
    }

    /// Whether an option was given that has a meaning only for steps.
    pub(crate) fn names_steps(&self) -> bool {
        self.options.moves.is_some() || self.options.cut_corners
    }

    /// Reads the costs, if there are any, and notes their files and warnings on the `map`'s chart.
    pub(crate) fn read(self, map: Raster, file: &FileOptions, chart: &mut Chart) -> Result<Option<Costs>> {
        let table = self.table.as_deref();
        chart.files.extend(self.options.cost_table);
        let Some(mut raster) = self.raster else {
            let costs = table.map(|table| Costs::read(&Values::new(map.source, file.nodata), Some(table)));
            return costs.transpose().map_err(|error| chart.blame(error));
        };
        chart.files.append(&mut raster.files);
        chart.add_warnings(std::mem::take(&mut raster.notes));
        let own = Chart::counting_cells(&mut raster);
        check_fit(&own, chart)?;
        let source: &dyn Source = &*raster.source;
        Costs::read(source, table).map(Some).map_err(|error| own.blame(error))
    }
}

fn check_fit(costs: &Chart, map: &Chart) -> Result<()> {
    let misfit =
        |fault: String| Err(costs.error(format!("{fault}; resample them to its grid, as with gdalwarp")));
    if costs.shape != map.shape {
        return misfit(format!("the costs are {} cells, and {} is {}", costs.shape, map.name, map.shape));
    }
    let Some((own, other)) = costs.georef.transform.zip(map.georef.transform) else { return Ok(()) };
    let (rows, cols) = (map.shape.rows as f64, map.shape.cols as f64);
    for (row, col) in [(0.0, 0.0), (0.0, cols), (rows, 0.0)] {
        let ((x, y), (map_x, map_y)) = (own.xy(row, col), other.xy(row, col));
        let (map_row, map_col) = other.row_col(x, y);
        // Files round their coordinates, but by far less than a cell.
        if (map_row - row).hypot(map_col - col) > 0.05 {
            return misfit(format!(
                "the costs have a corner at {x},{y}, where {} has it at {map_x},{map_y}",
                map.name
            ));
        }
    }
    Ok(())
}

/// The rules for steps that are in force.
#[derive(Clone, Copy)]
pub(crate) struct Stepping {
    pub moves: Moves,
    pub cut_corners: bool,
    pub has_costs: bool,
}

impl Stepping {
    /// A limit on cost, which is a length only where steps cost their length.
    pub fn limit(self, limit: Length, chart: &Chart, flag: &str) -> Result<f64> {
        if self.has_costs && !limit.is_bare() {
            return Err(Error::input(format!("with costs, {flag} is a cost; give it as a bare number")));
        }
        limit.resolve(chart, flag)
    }

    pub fn figures(self) -> [Figure<'static>; 3] {
        [
            Figure::known("moves", self.moves.count()),
            Figure::known("cut_corners", self.cut_corners),
            Figure::known("has_costs", self.has_costs),
        ]
    }
}
