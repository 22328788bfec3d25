//! The tasks on a volume.

use skerries::internal::methods::*;
use skerries::internal::slabs::distances::{self, DistanceSlab};
use skerries::internal::slabs::{Slab, labelling};
use skerries::internal::{add_land, all_but_land, remove_land, zones};
use skerries::volume::{Neighbours, Volume, Voxel};
use skerries::{Metric, Result};

use super::worker::{Exchange, Paint, Setting, Window, Work, Worker, unknown};
use crate::Input;

impl Worker for Setting<Volume> {
    fn on_sphere(&self) -> bool {
        false
    }

    fn shrinks(&self) -> bool {
        self.land.cleaning.buffer.is_some_and(|length| length < 0.0)
    }

    fn pack(&self, chunk: Input, origin: Voxel, with_values: bool) -> Result<Vec<u8>> {
        let ((chunk, rule), [depth, height, width]) =
            (self.open(chunk, with_values)?, self.land.info.sides());
        let volume = Volume::read_at(origin, chunk.extent(), &*chunk.source, &rule);
        let volume = volume.and_then(|volume| volume.with_cell_size(width, height, depth));
        Ok(Slab { origin, volume: volume.map_err(|error| self.land.info.blame(error))? }.pack())
    }

    fn cut(&self, inputs: &[&[u8]], windows: &[Window]) -> Result<Vec<Vec<u8>>> {
        let slabs = inputs.iter().map(|bytes| Slab::unpack(bytes)).collect::<Result<Vec<_>>>()?;
        windows.iter().map(|&(origin, extent)| Ok(Slab::mosaic(&slabs, origin, extent)?.pack())).collect()
    }

    fn exchange(&self, task: Exchange, inputs: &[&[u8]]) -> Result<Vec<Vec<u8>>> {
        match task {
            Exchange::Number => labelling::number(inputs, self.neighbours()?),
            Exchange::Judge => self.judge(inputs),
            Exchange::Values => self.values(inputs),
            Exchange::Beyond => skerries::internal::distances::beyond(inputs, false),
        }
    }

    fn work(&self, task: Work, chunk: &[u8], others: &[&[u8]]) -> Result<Vec<u8>> {
        let (slab, neighbours) = (Slab::unpack(chunk)?, self.neighbours()?);
        let changed = |volume: Result<Volume>| Ok(Slab { origin: slab.origin, volume: volume? }.pack());
        match (task, others) {
            (Work::Water, []) => changed(slab.volume.water()),
            (Work::Rest, []) => changed(all_but_land(&slab.volume)),
            (Work::Near, [beyond]) => {
                changed(self.distance_by(self.of_cleaning(), &slab, beyond)?.in_reach())
            }
            (Work::Remove, [less]) => changed(remove_land(&slab.volume, &Slab::unpack(less)?.volume)),
            (Work::Add, [more]) => changed(add_land(&slab.volume, &Slab::unpack(more)?.volume, None)),
            (Work::Adopt, [more, named, beyond, values]) => {
                let nearest = |ids: &mut _| {
                    self.distance_by(self.of_cleaning(), &Slab::unpack(named)?, beyond)?.nearest(ids)
                };
                let zones = zones::unpack(values, slab.volume.extent().cells(), nearest)?;
                changed(add_land(&slab.volume, &Slab::unpack(more)?.volume, Some(zones)))
            }
            (Work::Known, []) => Ok(bytemuck::cast_slice(&super::known_cells(&slab.volume)).to_vec()),
            (Work::Survey, []) => labelling::survey(&slab, neighbours),
            (Work::Name, [names]) => Ok(labelling::name(&slab, neighbours, names)?.pack()),
            (Work::Measures, [names]) => labelling::stats_share(&slab, neighbours, names),
            (Work::Sift, [verdicts]) => Ok(labelling::sift(&slab, neighbours, verdicts)?.pack()),
            (Work::Rims, []) => distances::rims(&slab),
            (Work::Totals, [beyond]) => self.distance(&slab, beyond)?.totals(),
            (Work::Stretches, [beyond, water]) => {
                self.distance(&slab, beyond)?.stretches(&Slab::unpack(water)?)
            }
            _ => Err(unknown(task)),
        }
    }

    fn paint(&self, task: Paint, chunk: &[u8], others: &[&[u8]], cells: &mut [u32]) -> Result<()> {
        let slab = Slab::unpack(chunk)?;
        match (task, others) {
            (Paint::Labels, []) => labelling::paint(&slab, cells),
            (Paint::Nearest, [beyond]) => self.distance(&slab, beyond)?.nearest(cells),
            (Paint::Distance, [beyond]) => {
                self.distance(&slab, beyond)?.values(bytemuck::cast_slice_mut(cells))
            }
            _ => Err(unknown(task)),
        }
    }
}

impl Setting<Volume> {
    fn neighbours(&self) -> Result<Neighbours> {
        Neighbours::from_count(self.land.connectivity.into())
    }

    fn distance<'a>(&self, slab: &'a Slab, beyond: &[u8]) -> Result<DistanceSlab<'a>> {
        self.distance_by(self.of_question(), slab, beyond)
    }

    fn distance_by<'a>(
        &self,
        (metric, max): (Metric, f64),
        slab: &'a Slab,
        beyond: &[u8],
    ) -> Result<DistanceSlab<'a>> {
        DistanceSlab::new(slab, beyond, self.land.info.extent(), metric, max)
    }
}
