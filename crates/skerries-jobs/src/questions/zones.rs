//! The zones: the cells to which each start or island is nearest.

use skerries::internal::{Source, memory};
use skerries::{Error, Joining, LandRule, Result};
use skerries_io::internal::{Table, Texts};

use crate::answer::columns::Columns;
use crate::input::land::Land;
use crate::input::measured::{Measured, Statistics};
use crate::input::overlay::Wanted;
use crate::input::values::Values;
use crate::request::ZoneOptions;
use crate::space::{Measures, Space};
use crate::{Answer, Destination, Features, MapInfo, Shapes, Wants};

impl ZoneOptions {
    /// The raster that they measure.
    pub(super) fn wanted(&self) -> Result<Wanted<'_>> {
        if self.measure.measure.is_some() && !self.zones {
            return Err(Error::input("there are no zones to measure over")
                .setting("measure")
                .cure(" needs ")
                .setting("zones"));
        }
        self.measure.wanted()
    }
}

/// The id and the name of each island, as the owners of zones.
pub(super) fn islands<S: Space>(land: &Land<S>) -> Result<Vec<(u32, String)>> {
    let name = |id: u32| land.info.names.as_ref().map_or_else(|| id.to_string(), |names| names.of(id).into());
    Ok(land.id_table()?.ids().map(|id| (id, name(id))).collect())
}

pub(super) struct Zones<S: Space> {
    /// Those that have cells, as islands with their owners' ids.
    islands: S::Islands,
    /// In the order of their ids.
    owners: Vec<(u32, String)>,
    statistics: Option<Vec<Statistics>>,
}

impl<S: Space> Zones<S> {
    /// Reads them from the raster of the nearest `owners` that an `answer` has.
    pub fn of(answer: &dyn Answer, owners: Vec<(u32, String)>, measured: Option<Measured>) -> Result<Self> {
        let (info, shape) = (answer.info(), answer.info().extent().stacked());
        memory::afford("the zones", 0, memory::bytes_of::<u32>(shape.cells()))?;
        let mut ids = memory::zeroed::<u32>(shape.cells())?;
        answer.produce(Wants::raster("nearest", Destination::Buffer(bytemuck::cast_slice_mut(&mut ids))))?;
        let ids: &dyn Source = &*Values::of(shape, ids.into());
        let islands =
            S::read(ids, &LandRule::new().joining(Joining::Ids), info)?.islands(S::CONNECTIVITY.usual)?;
        let statistics = measured.map(|measured| measured.over::<S>(&islands)).transpose()?;
        Ok(Self { statistics, islands, owners })
    }

    pub fn count(&self) -> usize {
        self.owners.len()
    }

    pub fn table(&self, info: &MapInfo) -> Result<Table> {
        self.rows(info, &Vec::from_iter(&self.owners))
    }

    /// The outline of each zone that has cells.
    pub fn features(&self, info: &MapInfo) -> Result<Option<Features<'_>>> {
        let Some(islands) = S::flat_islands(&self.islands) else { return Ok(None) };
        let owners = Vec::from_iter(self.owners.iter().filter(|owner| self.index(owner.0).is_some()));
        Ok(Some(Features { table: self.rows(info, &owners)?, shapes: Shapes::Outlines(islands) }))
    }

    fn index(&self, id: u32) -> Option<usize> {
        S::id_table(&self.islands).index_of(id).ok()
    }

    fn rows(&self, info: &MapInfo, owners: &[&(u32, String)]) -> Result<Table> {
        let (all, indices) =
            (S::measure(&self.islands)?, Vec::from_iter(owners.iter().map(|owner| self.index(owner.0))));
        let mut columns = Columns::new(info, owners.len())?
            .with_texts("name", Texts::from_iter(owners.iter().map(|owner| &owner.1)))
            .add("cells", |row| indices[row].map_or(0, |index| all.cells(index) as i64))?
            .add(S::SIZE.island, |row| indices[row].map_or(0.0, |index| all.size(index)))?;
        if let Some(all) = &self.statistics {
            columns = columns.statistics(|row| indices[row].map(|index| all[index]))?;
        }
        columns.add("id", |row| owners[row].0)?.finish()
    }
}
