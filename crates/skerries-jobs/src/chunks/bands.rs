//! The tasks on a map.

use skerries::internal::distances::{self, DistanceBand};
use skerries::internal::labelling::{self, Named};
use skerries::internal::methods::*;
use skerries::internal::{Chunk, add_land, all_but_land, merge, remove_land, zones};
use skerries::volume::Voxel;
use skerries::{Cell, Connectivity, Error, Map, Metric, Result};

use super::worker::{Exchange, Paint, Setting, Window, Work, Worker, unknown};
use crate::Input;

impl Worker for Setting<Map> {
    fn on_sphere(&self) -> bool {
        self.land.metric == Metric::GreatCircle
    }

    fn shrinks(&self) -> bool {
        self.land.cleaning.buffer.is_some_and(|length| length < 0.0)
    }

    fn pack(&self, chunk: Input, origin: Voxel, with_values: bool) -> Result<Vec<u8>> {
        let (chunk, rule) = self.open(chunk, with_values)?;
        let map = Map::read(&*chunk.source, &rule).map_err(|error| {
            let cell = error.cell().map(|cell| Cell::new(origin.row + cell.row, origin.col + cell.col));
            self.land.info.blame(cell.into_iter().fold(error, Error::at))
        })?;
        Ok(Chunk { origin: origin.cell(), map }.pack())
    }

    fn cut(&self, inputs: &[&[u8]], windows: &[Window]) -> Result<Vec<Vec<u8>>> {
        let chunks = inputs.iter().map(|bytes| self.chunk(bytes)).collect::<Result<Vec<_>>>()?;
        let chunks: Vec<_> = chunks.iter().collect();
        windows
            .iter()
            .map(|(origin, extent)| Ok(Chunk::mosaic(&chunks, origin.cell(), extent.plane())?.pack()))
            .collect()
    }

    fn exchange(&self, task: Exchange, inputs: &[&[u8]]) -> Result<Vec<Vec<u8>>> {
        match task {
            Exchange::Number => {
                labelling::number(inputs, self.land.info.scale.geometry, self.connectivity()?)
            }
            Exchange::Judge => self.judge(inputs),
            Exchange::Values => self.values(inputs),
            Exchange::Beyond => distances::beyond(inputs, self.on_sphere()),
        }
    }

    fn work(&self, task: Work, chunk: &[u8], others: &[&[u8]]) -> Result<Vec<u8>> {
        let (chunk, connectivity) = (self.chunk(chunk)?, self.connectivity()?);
        let changed = |map: Result<Map>| Ok(Chunk { origin: chunk.origin, map: map? }.pack());
        match (task, others) {
            (Work::Water, []) => changed(chunk.map.water()),
            (Work::Rest, []) => changed(all_but_land(&chunk.map)),
            (Work::Near, [beyond]) => changed(self.band_by(self.of_cleaning(), &chunk, beyond)?.in_reach()),
            (Work::Remove, [less]) => changed(remove_land(&chunk.map, &self.chunk(less)?.map)),
            (Work::Add, [more]) => changed(add_land(&chunk.map, &self.chunk(more)?.map, None)),
            (Work::Adopt, [more, named, beyond, values]) => {
                let nearest =
                    |ids: &mut _| self.band_by(self.of_cleaning(), &self.chunk(named)?, beyond)?.nearest(ids);
                let zones = zones::unpack(values, chunk.map.shape().cells(), nearest)?;
                changed(add_land(&chunk.map, &self.chunk(more)?.map, Some(zones)))
            }
            (Work::Known, []) => Ok(bytemuck::cast_slice(&super::known_cells(&chunk.map)).to_vec()),
            (Work::Survey, []) => labelling::survey(&chunk, connectivity),
            (Work::Name, [names]) => Ok(labelling::name(&Named::new(&chunk, connectivity, names)?).pack()),
            (Work::Measures, [names]) => merge::stats_share(&Named::new(&chunk, connectivity, names)?),
            (Work::Shores, [names]) => merge::coast_share(&Named::new(&chunk, connectivity, names)?),
            (Work::Sift, [verdicts]) => Ok(labelling::sift(&chunk, connectivity, verdicts)?.pack()),
            (Work::Rims, []) => distances::rims(&chunk),
            (Work::Totals, [beyond]) => self.band(&chunk, beyond)?.totals(),
            (Work::Stretches, [beyond, water]) => self.band(&chunk, beyond)?.stretches(&self.chunk(water)?),
            _ => Err(unknown(task)),
        }
    }

    fn paint(&self, task: Paint, chunk: &[u8], others: &[&[u8]], cells: &mut [u32]) -> Result<()> {
        let chunk = self.chunk(chunk)?;
        match (task, others) {
            (Paint::Labels, []) => labelling::paint(&chunk, cells),
            (Paint::Nearest, [beyond]) => self.band(&chunk, beyond)?.nearest(cells),
            (Paint::Distance, [beyond]) => self.band(&chunk, beyond)?.values(bytemuck::cast_slice_mut(cells)),
            _ => Err(unknown(task)),
        }
    }
}

impl Setting<Map> {
    fn connectivity(&self) -> Result<Connectivity> {
        Connectivity::from_count(self.land.connectivity.into())
    }

    fn chunk(&self, bytes: &[u8]) -> Result<Chunk> {
        Chunk::unpack(bytes, self.land.info.scale.geometry)
    }

    fn band<'a>(&self, chunk: &'a Chunk, beyond: &[u8]) -> Result<DistanceBand<'a>> {
        self.band_by(self.of_question(), chunk, beyond)
    }

    fn band_by<'a>(
        &self,
        (metric, max): (Metric, f64),
        chunk: &'a Chunk,
        beyond: &[u8],
    ) -> Result<DistanceBand<'a>> {
        DistanceBand::new(chunk, beyond, self.land.info.shape, metric, max)
    }
}
