//! Labels the runs of each band, then joins the bands.

use std::hint::select_unpredictable;
use std::ops::Range;
use std::sync::OnceLock;

use super::contacts::{RowPair, across_seam, corners_across_seam};
use super::numbering::Numbering;
use super::{Band, Connectivity, Islands, Roster};
use crate::engine::{memory, parallel};
use crate::union_find::UnionFind;
use crate::{Joining, Map, Result};

const UNLABELLED: u32 = u32::MAX;

pub(super) fn find(map: &Map, connectivity: Connectivity) -> Result<Islands> {
    let shape = map.shape();
    let runs = map.first_run(shape.rows);
    memory::afford("finding the islands", map.bytes(), runs as u64 * 8)?;
    let mut labels = memory::zeroed(runs)?;
    let band_rows = parallel::band_rows(shape, 64);
    let ranges: Vec<_> = parallel::ranges(shape.rows, band_rows).collect();
    let run_counts = ranges.iter().map(|rows| map.first_run(rows.end) - map.first_run(rows.start));
    let shares = ranges.iter().cloned().zip(parallel::split(&mut labels, run_counts));

    let (bands, roster) = if map.joining() == Joining::Ids {
        keep_ids(map, shares)?
    } else {
        let pieces = parallel::map("labelling", shares, |(rows, labels)| {
            Ok(vectorized!(_ => label_band(map, connectivity, rows, labels)))
        })?;
        let (bands, count) = join_bands(map, connectivity, &labels, pieces)?;
        (bands, Roster::counted(count))
    };
    let (map, run_index, sums) = (map.clone(), OnceLock::new(), OnceLock::new());
    Ok(Islands { map, connectivity, roster, labels, bands, band_rows, run_index, sums })
}

/// A band's *parts*: the islands that it would have if it were the whole map.
struct Parts {
    rows: Range<usize>,
    of_label: Vec<u32>,
    count: usize,
}

/// A run takes the label of a run that it touches above, or a new one. On noisy maps no branch on
/// that can be predicted, so the loops select and count where they might have branched.
#[inline(always)]
fn label_band(map: &Map, connectivity: Connectivity, rows: Range<usize>, labels: &mut [u32]) -> Parts {
    let (mut sets, mut pair) = (UnionFind::default(), RowPair::new(map));
    let mut merges: Vec<(u32, u32)> = Vec::new();
    let (mut above, mut rest): (&[u32], _) = (&[], &mut *labels);
    for row in rows.clone() {
        let current;
        (current, rest) = rest.split_at_mut(map.first_run(row + 1) - map.first_run(row));
        current.fill(UNLABELLED);

        if !above.is_empty() && !current.is_empty() {
            merges.resize(merges.len().max(2 * (above.len() + current.len())), (0, 0));
            let (merges, mut merge_count) = (&mut merges[..], 0);
            pair.contacts(
                row,
                connectivity,
                #[inline(always)]
                |run, over, joins| {
                    let earlier = current[run];
                    let label = select_unpredictable(joins, above[over], earlier);
                    current[run] = label;
                    merges[merge_count] = (earlier, label);
                    merge_count += usize::from((earlier != UNLABELLED) & (earlier != label));
                },
            );
            for &(one, other) in &merges[..merge_count] {
                sets.join(one, other);
            }
        }

        sets.grow_to(label_the_rest(current, sets.len() as u32));
        above = current;
    }
    if map.wraps() {
        let sides = rows.clone().filter_map(|row| across_seam(map, row, row));
        let corner_rows = rows.clone().skip(1).filter(|_| connectivity == Connectivity::Eight);
        let label = |run: usize| labels[run - map.first_run(rows.start)];
        for (one, other) in sides.chain(corner_rows.flat_map(|row| corners_across_seam(map, row))) {
            sets.join(label(one), label(other));
        }
    }
    let (of_label, count) = sets.into_ranks();
    Parts { rows, of_label, count }
}

/// Gives the runs that have no label new ones, from `next`, and returns the one after those.
#[inline(always)]
fn label_the_rest(labels: &mut [u32], mut next: u32) -> u32 {
    for labels in labels.chunks_mut(32) {
        match labels.iter().filter(|&&label| label == UNLABELLED).count() {
            0 => {}
            all if all == labels.len() => {
                labels.iter_mut().zip(next..).for_each(|(label, new)| *label = new);
                next += all as u32;
            }
            _ => {
                for label in labels {
                    let is_new = *label == UNLABELLED;
                    *label = (*label).min(next);
                    next += u32::from(is_new);
                }
            }
        }
    }
    next
}

fn join_bands(
    map: &Map,
    connectivity: Connectivity,
    labels: &[u32],
    bands: Vec<Parts>,
) -> Result<(Vec<Band>, usize)> {
    let links = parallel::map("labelling", bands.windows(2), |pair| {
        let (row, mut links) = (pair[1].rows.start, Vec::new());
        let (above, below) = (&labels[map.first_run(row - 1)..], &labels[map.first_run(row)..]);
        vectorized!(_ => RowPair::new(map).contacts(row, connectivity, |run, over, joins| {
            if joins {
                links.push((pair[0].of_label[above[over] as usize], pair[1].of_label[below[run] as usize]));
            }
        }));
        for (above, below) in corners_across_seam(map, row).filter(|_| connectivity == Connectivity::Eight) {
            links.push((pair[0].of_label[labels[above] as usize], pair[1].of_label[labels[below] as usize]));
        }
        Ok(links)
    })?;
    let numbering = Numbering::new(bands.iter().map(|band| band.count), &links)?;
    let bands = parallel::map("labelling", bands.into_iter().enumerate(), |(index, parts)| {
        let (of_part, own) = numbering.band(index);
        let mut numbers = parts.of_label;
        numbers.iter_mut().for_each(|part| *part = of_part[*part as usize]);
        Ok(Band { rows: parts.rows, numbers, own })
    })?;
    Ok((bands, numbering.count()))
}

/// Where the values are ids, a run's label is its id's place among those of its band.
fn keep_ids<'a>(
    map: &Map,
    shares: impl Iterator<Item = (Range<usize>, &'a mut [u32])>,
) -> Result<(Vec<Band>, Roster)> {
    let distinct = |mut ids: Vec<u32>| {
        ids.sort_unstable();
        ids.dedup();
        ids
    };
    let place = |ids: &[u32], id: u32| ids.partition_point(|&other| other < id) as u32;
    let mut bands = parallel::map("labelling", shares, |(rows, labels)| {
        for (label, run) in labels.iter_mut().zip(map.first_run(rows.start)..) {
            *label = map.run_value(run).to_f64() as u32;
        }
        let ids = distinct(labels.to_vec());
        labels.iter_mut().for_each(|label| *label = place(&ids, *label));
        Ok(Band { rows, numbers: ids, own: 1..1 })
    })?;
    let ids = distinct(bands.iter().flat_map(|band| band.numbers.iter().copied()).collect());
    bands.iter_mut().flat_map(|band| &mut band.numbers).for_each(|id| *id = place(&ids, *id) + 1);
    Ok((bands, Roster::of_ids(ids)))
}
