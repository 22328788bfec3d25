//! Labels the components of each band, then joins the bands.

use std::ops::Range;
use std::sync::OnceLock;

use super::adjacency::Adjacency;
use super::first_pass::{self, Components};
use super::merged_runs::MergedRuns;
use super::numbering::Numbering;
use super::{Band, Connectivity, IdTable, Islands};
use crate::engine::{Blank, Share, memory, parallel};
use crate::grid::lanes;
use crate::{Joining, MAX_SIDE, Map, Result, Shape};

impl Islands {
    /// Finds the islands of `map`.
    pub fn find(map: &Map, connectivity: Connectivity) -> Result<Self> {
        let shape = map.shape();
        Self::foresee(map);
        memory::afford("finding the islands", map.bytes(), MergedRuns::bytes(map))?;
        let merged = MergedRuns::find(map, connectivity)?;
        // At worst each merged run has a label and a set of its own.
        memory::afford(
            "finding the islands",
            map.bytes() + MergedRuns::bytes(map),
            merged.count() as u64 * 8,
        )?;
        let mut labels = Blank::new(merged.count())?;
        let band_rows = band_rows(shape);
        let ranges = parallel::ranges(shape.rows, band_rows);
        let counts = ranges.clone().map(|rows| merged.of_all(merged.strips(&rows)).len());
        let shares = ranges.zip(labels.shares(counts));

        let (labels, (bands, ids)) = if map.joining() == Joining::Ids {
            let found = keep_ids(map, shares)?;
            (labels.finish(), found)
        } else {
            let components = parallel::map("labelling", shares, |(rows, labels)| {
                Ok(vectorized!(simd => first_pass::find(simd, map, &merged, connectivity, rows, labels)))
            })?;
            let labels = labels.finish();
            let found = join_bands(map, &merged, connectivity, &labels, components)?;
            (labels, found)
        };
        let (map, run_index, sums) = (map.clone(), OnceLock::new(), OnceLock::new());
        let islands = Self { map, connectivity, ids, merged, labels, bands, band_rows, run_index, sums };
        let has_seam = islands.map.joining() != Joining::Ids && islands.stack().has_seam();
        if has_seam { islands.joined_at_seams() } else { Ok(islands) }
    }

    fn joined_at_seams(mut self) -> Result<Self> {
        let (indices, count) = self.stack().joined(self.connectivity.axes())?;
        let mut next = 1;
        for Band { own, .. } in &mut self.bands {
            let last = indices[own.start as usize - 1..own.end as usize - 1].iter().max();
            *own = next..last.map_or(next, |last| next.max(last + 2));
            next = own.end;
        }
        parallel::map("labelling", &mut self.bands, |band| {
            band.numbers.iter_mut().for_each(|number| *number = indices[*number as usize - 1] + 1);
            Ok(())
        })?;
        Ok(Self { ids: IdTable::counted(count), ..self })
    }
}

/// The higher the bands, the less work their borders make, but many threads need many bands.
fn band_rows(shape: Shape) -> usize {
    const HIGHEST: usize = 128;
    const { assert!(HIGHEST * MAX_SIDE < lanes::NUMBERS) };
    let least = (shape.rows / 32).next_power_of_two().clamp(HIGHEST / 2, HIGHEST);
    // A band must not cut through a strip.
    parallel::band_rows(shape, least).max(2)
}

fn join_bands(
    map: &Map,
    merged: &MergedRuns,
    connectivity: Connectivity,
    labels: &[u32],
    bands: Vec<Components>,
) -> Result<(Vec<Band>, IdTable)> {
    let links = parallel::map("labelling", bands.windows(2), |pair| {
        let (row, mut adjacency, mut links) =
            (pair[1].rows.start, Adjacency::new(map, connectivity), Vec::new());
        let strips = [merged.strip(row - 1), merged.strip(row)];
        let [above, below] = strips.map(|strip| &labels[merged.of(strip)]);
        let link = |upper: usize, lower: usize| {
            links.push((pair[0].of_label[above[upper] as usize], pair[1].of_label[below[lower] as usize]));
        };
        vectorized!(_ => {
            adjacency.read(row);
            adjacency.each_pair(merged.starts(strips[0]), merged.starts(strips[1]), link);
        });
        Ok(links)
    })?;
    memory::afford("finding the islands", map.bytes(), bands.iter().map(|band| 4 * band.count as u64).sum())?;
    let numbering = Numbering::new(bands.iter().map(|band| band.count), &links)?;
    let bands = parallel::map("labelling", bands.into_iter().enumerate(), |(index, components)| {
        let (of_component, own) = numbering.band(index);
        let mut numbers = components.of_label;
        numbers.iter_mut().for_each(|component| *component = of_component[*component as usize]);
        Ok(Band { rows: components.rows, numbers, own })
    })?;
    Ok((bands, IdTable::counted(numbering.count())))
}

/// Where the values are ids, no runs merge, and each label is an id's place among those of its band.
fn keep_ids<'a>(
    map: &Map,
    shares: impl Iterator<Item = (Range<usize>, Share<'a, u32>)>,
) -> Result<(Vec<Band>, IdTable)> {
    let distinct = |mut ids: Vec<u32>| {
        parallel::sort_by_key(&mut ids, |&id| id);
        ids.dedup();
        ids.shrink_to_fit();
        ids
    };
    let place = |ids: &[u32], id: u32| ids.partition_point(|&other| other < id) as u32;
    let mut bands = parallel::map("labelling", shares, |(rows, labels)| {
        let labels = labels.take();
        for (label, run) in labels.iter_mut().zip(map.first_run(rows.start)..) {
            *label = map.run_value(run).to_f64() as u32;
        }
        let ids = distinct(memory::collect(labels.iter().copied())?);
        labels.iter_mut().for_each(|label| *label = place(&ids, *label));
        Ok(Band { rows, numbers: ids, own: 1..1 })
    })?;
    let count: usize = bands.iter().map(|band| band.numbers.len()).sum();
    // The id table makes a copy.
    memory::afford("finding the islands", map.bytes(), 2 * memory::bytes_of::<u32>(count))?;
    let mut ids = memory::room_for(count)?;
    bands.iter().for_each(|band| ids.extend(&band.numbers));
    let ids = distinct(ids);
    parallel::map("labelling", bands.iter_mut().flat_map(|band| band.numbers.chunks_mut(1 << 16)), |own| {
        own.iter_mut().for_each(|id| *id = place(&ids, *id) + 1);
        Ok(())
    })?;
    Ok((bands, IdTable::of_ids(ids)))
}
