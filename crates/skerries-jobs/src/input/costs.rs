//! The costs of `travel` and of least-cost bridges: where they come from, and the steps that pay them.

use skerries::internal::Number;
use skerries::{Error, Result};
use skerries_io::internal::{FileId, Raster};

use super::overlay::{Named, Overlay};
use crate::request::{CostOptions, Length, MapOptions, conflict};
use crate::space::Space;
use crate::{CostTable, Figure, Inputs, MapInfo};

/// The costs, opened but not yet read.
pub(crate) struct CostInputs {
    /// The cost of each cell, or its value in the table.
    pub overlay: Option<Overlay>,
    /// Whether the costs come from the map's own values.
    pub is_of_map: bool,
    pub has_costs: bool,
    options: CostOptions,
    table: Option<Vec<(Number, f64)>>,
    table_file: Option<FileId>,
}

impl CostInputs {
    /// Takes the costs out of `inputs`, or else opens the files that `options` name.
    pub fn open(options: &CostOptions, map: &MapOptions, inputs: &mut Inputs) -> Result<Self> {
        let cost = Named::take(inputs, &options.cost);
        let is_of_map = cost.as_ref().is_none_or(|cost| cost.is_map);
        match (options.cost_nodata, map.file.nodata.filter(|_| is_of_map)) {
            (Some(_), _) if cost.is_none() => {
                let error = Error::input("there are no costs to have nodata").setting("cost_nodata");
                return Err(error
                    .cure(" needs ")
                    .setting("cost")
                    .cure(", and the map has ")
                    .setting("nodata"));
            }
            (Some(own), Some(other)) if own != other => return Err(conflict("nodata", "cost_nodata")),
            _ => {}
        }
        let table = match inputs.cost_table.take() {
            Some(CostTable::Rows(rows)) => Some(rows),
            Some(CostTable::Bytes(name, bytes)) => {
                Some(skerries_io::internal::read_cost_table_bytes(&name, bytes)?)
            }
            None => options.cost_table.as_deref().map(skerries_io::internal::read_cost_table).transpose()?,
        };
        let has_costs = cost.is_some() || table.is_some();
        Ok(Self {
            is_of_map,
            overlay: cost.map(|cost| cost.open("costs", map, options.cost_nodata, None)).transpose()?,
            has_costs,
            options: options.clone(),
            table,
            table_file: options.cost_table.as_deref().and_then(FileId::of),
        })
    }

    pub fn stepping<S: Space>(&self, info: &MapInfo) -> Result<Stepping> {
        let moves = S::MOVES.settle("moves", self.options.moves).map_err(|error| info.blame(error))?;
        Ok(Stepping { moves, cut_corners: self.options.cut_corners, has_costs: self.has_costs })
    }

    /// Reads the costs, if there are any, and notes their files and warnings in the `map`'s `info`.
    pub fn read<S: Space>(self, map: Raster, info: &mut MapInfo) -> Result<Option<S::Costs>> {
        let table = self.table.as_deref();
        info.files.extend(self.table_file);
        let Some(overlay) = self.overlay else {
            let costs = table.map(|table| S::costs(&map, Some(table)));
            return costs.transpose().map_err(|error| info.blame(error));
        };
        let (costs, own) = overlay.on_cells_of(info);
        S::costs(&costs, table).map(Some).map_err(|error| own.blame(error))
    }
}

/// The rules for steps that are in force.
#[derive(Clone, Copy)]
pub(crate) struct Stepping {
    pub moves: u32,
    pub cut_corners: bool,
    pub has_costs: bool,
}

impl Stepping {
    /// A limit on cost, which is a length only where steps cost their length.
    pub fn limit(self, limit: Length, info: &MapInfo, option: &'static str) -> Result<f64> {
        if self.has_costs && !limit.is_bare() {
            return Err(Error::input("with costs, a limit is a cost")
                .cure("give ")
                .setting(option)
                .cure(" as a bare number"));
        }
        limit.resolve(info, option)
    }

    pub fn figures(self) -> [Figure<'static>; 3] {
        [
            Figure::known("moves", self.moves),
            Figure::known("cut_corners", self.cut_corners),
            Figure::known("has_costs", self.has_costs),
        ]
    }
}
