//! The costs of `travel` and of least-cost bridges: where they come from, and the steps that pay them.

use skerries::internal::Number;
use skerries::{Corridors, Costs, Error, Islands, Metric, Result};
use skerries_io::Resampling;
use skerries_io::internal::{FileId, LengthUnit, Raster, Speed};

use super::overlay::{Overlay, Wanted};
use crate::request::{CostOptions, FileOptions, Moves, Pricing, conflict};
use crate::space::Space;
use crate::{Figure, Inputs, MapInfo, Unit};

/// The costs, opened but not yet read.
pub(crate) struct CostInputs {
    /// The cost of each cell, or its value in the table.
    overlay: Option<Overlay>,
    /// Whether the costs come from the map's own values.
    pub is_of_map: bool,
    pub has_costs: bool,
    options: CostOptions,
    table: Option<Table>,
    table_file: Option<FileId>,
}

enum Table {
    Costs(Vec<(Number, f64)>),
    Speeds(Vec<Speed>),
}

/// Costs that have been read.
pub(crate) struct CellCosts<S: Space> {
    pub all: S::Costs,
    /// Where they come from speeds and meet slopes, those of the cells that are walked.
    pub on_foot: Option<S::Costs>,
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
        if options.cost_table.is_some() && options.speed_table.is_some() {
            return Err(conflict("cost_table", "speed_table"));
        }
        let path = options.cost_table.as_deref().or(options.speed_table.as_deref());
        let (file, table_file) = path.map(|path| inputs.table(path)).transpose()?.unzip();
        if file.is_some()
            && overlay.is_some()
            && map.layers.resample.is_some_and(|method| method != Resampling::Nearest)
        {
            let error = Error::input(
                "the table translates classes, whose mean, least or greatest says nothing of their costs",
            );
            return Err(error.cure("give ").setting_to("resample", "nearest"));
        }
        let table = file.map(|file| match options.speed_table {
            Some(_) => file.speed_table().map(Table::Speeds),
            None => file.cost_table().map(Table::Costs),
        });
        let (table, table_file) = (table.transpose()?, table_file.flatten());
        Ok(Self {
            overlay,
            is_of_map,
            has_costs: options.has_costs(),
            options: options.clone(),
            table,
            table_file,
        })
    }

    pub fn stepping<S: Space>(&self, info: &MapInfo, has_slopes: bool) -> Result<Stepping> {
        let settle =
            |count| S::MOVES.settle("moves", count).map(Moves::Count).map_err(|error| info.blame(error));
        let moves = match self.options.moves {
            Some(Moves::Any) => Moves::Any,
            Some(Moves::Count(count)) => settle(Some(count))?,
            None => settle(None)?,
        };
        let pricing = match self.has_costs {
            _ if has_slopes || self.options.speed_table.is_some() => Pricing::Seconds,
            true => Pricing::Cost,
            false => Pricing::Length,
        };
        Ok(Stepping { moves, cut_corners: self.options.cut_corners, pricing })
    }

    /// Reads the costs, if there are any, and notes their files and warnings in the `map`'s `info`.
    pub fn read<S: Space>(
        self,
        map: Raster,
        info: &mut MapInfo,
        has_slopes: bool,
    ) -> Result<Option<CellCosts<S>>> {
        info.files.extend(self.table_file);
        let (raster, own) = self.overlay.map_or((map, None), |overlay| {
            let (raster, own) = overlay.on_cells_of(info);
            (raster, Some(own))
        });
        let read =
            |table| S::costs(&raster, table).map_err(|error| own.as_ref().unwrap_or(info).blame(error));
        let speeds = match &self.table {
            _ if !self.has_costs => return Ok(None),
            None => return Ok(Some(CellCosts { all: read(None)?, on_foot: None })),
            Some(Table::Costs(costs)) => {
                return Ok(Some(CellCosts { all: read(Some(costs))?, on_foot: None }));
            }
            Some(Table::Speeds(speeds)) => speeds,
        };
        let Unit::Length(unit) = info.unit() else { return Err(info.needs_metres("speed_table")) };
        let pace = |speed: &Speed| (speed.value, unit.convert(3.6, LengthUnit::METRE) / speed.km_h);
        let paces = Vec::from_iter(speeds.iter().map(pace));
        let walked = Vec::from_iter(
            speeds.iter().map(|speed| if speed.is_walked { pace(speed) } else { (speed.value, 0.0) }),
        );
        if has_slopes && speeds.iter().all(|speed| !speed.is_walked) {
            info.warn(Error::input("no mode in the table of speeds is walk, so slopes change no speed"));
        }
        let all = read(Some(&paces))?;
        let on_foot = has_slopes.then(|| if walked == paces { Ok(all.clone()) } else { read(Some(&walked)) });
        Ok(Some(CellCosts { on_foot: on_foot.transpose()?, all }))
    }
}

/// The rules for steps that are in force.
#[derive(Clone, Copy)]
pub(crate) struct Stepping {
    pub moves: Moves,
    pub cut_corners: bool,
    pub pricing: Pricing,
}

impl Stepping {
    pub fn has_costs(self) -> bool {
        self.pricing != Pricing::Length
    }

    /// The count of the moves, for what cannot go at any angle. It says why with some `cause`.
    pub fn count(self, cause: &str) -> Result<i64> {
        match self.moves {
            Moves::Count(count) => Ok(count.into()),
            Moves::Any => Err(Error::input(cause).cure("leave out ").setting_to("moves", "any")),
        }
    }

    /// The least-cost links of some `islands` that take such steps.
    pub fn corridors(self, islands: &Islands, costs: Costs, metric: Metric) -> Result<Corridors<'_>> {
        let moves = skerries::Moves::from_count(self.count("least-cost bridges are made of steps")?)?;
        Ok(Corridors::new(islands, costs).metric(metric).moves(moves).cut_corners(self.cut_corners))
    }

    pub fn figures(self) -> [Figure<'static>; 4] {
        [
            match self.moves {
                Moves::Count(count) => Figure::known("moves", count),
                Moves::Any => Figure::known("moves", "any"),
            },
            Figure::known("cut_corners", self.cut_corners),
            Figure::known("has_costs", self.has_costs()),
            Figure::known("cost_unit", (self.pricing == Pricing::Seconds).then_some("s")),
        ]
    }
}
