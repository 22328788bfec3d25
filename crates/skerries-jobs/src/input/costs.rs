//! The costs of `travel` and of least-cost bridges: where they come from, and the steps that pay them.

use skerries::internal::Number;
use skerries::{Error, Result};
use skerries_io::Resampling;
use skerries_io::internal::{File, FileId, Raster};

use super::overlay::{Overlay, Wanted};
use crate::request::{CostOptions, FileOptions, conflict};
use crate::space::Space;
use crate::{Figure, Inputs, MapInfo};

/// The costs, opened but not yet read.
pub(crate) struct CostInputs {
    /// The cost of each cell, or its value in the table.
    overlay: Option<Overlay>,
    /// Whether the costs come from the map's own values.
    pub is_of_map: bool,
    pub has_costs: bool,
    options: CostOptions,
    table: Option<Vec<(Number, f64)>>,
    table_file: Option<FileId>,
}

impl CostOptions {
    /// The raster that they name.
    pub(crate) fn wanted(&self) -> Wanted<'_> {
        Wanted {
            path: self.cost.as_deref(),
            noun: "costs",
            nodata: self.cost_nodata,
            takes_ink: true,
            ..Wanted::default()
        }
    }
}

impl CostInputs {
    /// Reads the table that `options` name, beside the `overlay` that they [wanted](CostOptions::wanted).
    pub fn new(
        options: &CostOptions,
        overlay: Option<Overlay>,
        map: &FileOptions,
        inputs: &mut Inputs,
    ) -> Result<Self> {
        let is_of_map = overlay.as_ref().is_none_or(|cost| cost.is_map);
        match (options.cost_nodata, map.nodata.filter(|_| is_of_map)) {
            (Some(_), _) if overlay.is_none() => {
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
        let (file, table_file) =
            options.cost_table.as_deref().map(|path| inputs.table(path)).transpose()?.unzip();
        if file.is_some() && overlay.is_some() && map.layers.resample == Some(Resampling::Bilinear) {
            let error = Error::input("a mean of classes is no class that a table could translate");
            return Err(error.cure("give ").setting_to("resample", "nearest"));
        }
        let (table, table_file) = (file.map(File::cost_table).transpose()?, table_file.flatten());
        Ok(Self {
            overlay,
            is_of_map,
            has_costs: options.has_costs(),
            options: options.clone(),
            table,
            table_file,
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
    pub fn figures(self) -> [Figure<'static>; 3] {
        [
            Figure::known("moves", self.moves),
            Figure::known("cut_corners", self.cut_corners),
            Figure::known("has_costs", self.has_costs),
        ]
    }
}
