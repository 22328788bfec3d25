//! The zones: the cells to which each start or island is nearest.

use skerries::internal::{Source, memory};
use skerries::{Error, Intensity, Joining, LandRule, Result};
use skerries_io::internal::{Raster, Table, Texts};

use crate::answer::columns::Columns;
use crate::input::land::Land;
use crate::input::overlay::{Overlay, Wanted};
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

/// A raster to measure, and what blames it for an error.
pub(super) type Measured = Option<(Raster, MapInfo)>;

pub(super) fn measured(overlay: Option<Overlay>, info: &mut MapInfo) -> Measured {
    if let Some(Overlay { raster, is_resampled: true, .. }) = &overlay {
        let warning =
            Error::input("it is resampled, so its sums are not those of its own cells").within(&raster.name);
        info.add_warnings([warning
            .cure("for counts, such as of people, put the map on its grid with ")
            .setting("like")]);
    }
    overlay.map(|overlay| overlay.on_cells_of(info))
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
    intensities: Option<Vec<Intensity>>,
}

impl<S: Space> Zones<S> {
    /// Reads them from the raster of the nearest `owners` that an `answer` has.
    pub fn of(answer: &dyn Answer, owners: Vec<(u32, String)>, measured: Measured) -> Result<Self> {
        let (info, shape) = (answer.info(), answer.info().extent().stacked());
        memory::afford("the zones", 0, memory::bytes_of::<u32>(shape.cells()))?;
        let mut ids = memory::zeroed::<u32>(shape.cells())?;
        answer.produce(Wants::raster("nearest", Destination::Buffer(bytemuck::cast_slice_mut(&mut ids))))?;
        let ids: &dyn Source = &*Values::of(shape, ids.into());
        let islands =
            S::read(ids, &LandRule::new().joining(Joining::Ids), info)?.islands(S::CONNECTIVITY.usual)?;
        let intensities = measured
            .map(|(values, own)| S::intensities(&islands, &*values.source).map_err(|error| own.blame(error)));
        Ok(Self { intensities: intensities.transpose()?, islands, owners })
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
        S::id_table(&self.islands).number_of(id).ok().map(|number| number as usize - 1)
    }

    fn rows(&self, info: &MapInfo, owners: &[&(u32, String)]) -> Result<Table> {
        let (all, indices) =
            (S::measure(&self.islands)?, Vec::from_iter(owners.iter().map(|owner| self.index(owner.0))));
        let mut columns = Columns::new(info, owners.len())?
            .with_texts("name", Texts::from_iter(owners.iter().map(|owner| &owner.1)))
            .add("cells", |row| indices[row].map_or(0, |index| all.cells(index) as i64))?
            .add(S::SIZE.island, |row| indices[row].map_or(0.0, |index| all.size(index)))?;
        if let Some(intensities) = &self.intensities {
            columns = columns.intensities(|row| indices[row].map(|index| intensities[index]))?;
        }
        columns.add("id", |row| owners[row].0)?.finish()
    }
}
