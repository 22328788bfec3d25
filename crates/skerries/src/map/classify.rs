//! From blocks of values to bits.

use std::ops::Range;

use fearless_simd::Simd;

use super::runs::{RowRuns, breaks_to_starts};
use super::{Joining, LandRule, Layers, NodataTest, RunValues, changes};
use crate::engine::{Blank, Share, memory, parallel};
use crate::grid::mask::{self, BlankMask, Mask};
use crate::grid::{Element, Number, Source, packing};
use crate::{Cell, Error, Result, Shape};

pub(super) fn read<T: Element>(source: &dyn Source, rule: &LandRule) -> Result<Layers> {
    let shape = source.shape().checked()?;
    let (joining, by_value) = (rule.joining, rule.joining != Joining::Land);
    let masks = if by_value { 3 + changes::ROWS as u64 } else { 2 };
    // Each row's runs are counted, and then numbered.
    let bytes = masks * Mask::bytes(shape) + 2 * memory::bytes_of::<usize>(shape.rows);
    memory::foresee("the map", || bytes);
    memory::afford("reading the map", 0, bytes)?;
    let (mut land, mut nodata) = (BlankMask::new(shape)?, BlankMask::new(shape)?);
    let mut starts = by_value.then(|| BlankMask::new(shape)).transpose()?;
    let mut changes =
        by_value.then(|| BlankMask::new(Shape::new(changes::ROWS * shape.rows, shape.cols))).transpose()?;

    let classifier = Classifier {
        rule,
        nodata: NodataTest::new(rule.nodata.or(source.nodata())),
        spans: rule.land.as_ref().map(|values| values.spans::<T>()),
        cols: shape.cols,
    };
    // Packing is so quick that a second thread pays only on larger bands than usual.
    let height = (parallel::band_rows(shape, 1) * 2).next_multiple_of(source.block_rows().max(1));
    let mut start_bands = starts.as_mut().map(|starts| starts.bands(height));
    let mut change_bands = changes.as_mut().map(|changes| changes.bands(changes::ROWS * height));
    let bands = parallel::ranges(shape.rows, height).zip(land.bands(height).zip(nodata.bands(height)));
    let bands = bands.map(|(rows, (land, nodata))| {
        let starts = start_bands.as_mut().and_then(Iterator::next);
        (rows, land, nodata, starts, change_bands.as_mut().and_then(Iterator::next))
    });
    let found = parallel::map("reading", bands, |(rows, land, nodata, starts, changes)| {
        let (starts, changes) = (starts.map(Share::take), changes.map(Share::take));
        let band = Band { rows, land: land.take(), nodata: nodata.take(), starts, changes };
        let block = source.read(band.rows.clone())?;
        let values = T::unwrap(&block.values).expect("a source keeps to its number type");
        vectorized!(simd => classifier.band(simd, values, block.hidden.as_deref(), band))
    })?;

    let mut first_runs = memory::room_for(shape.rows + 1)?;
    first_runs.push(0);
    let mut runs = 0;
    for band in &found {
        first_runs.extend(band.run_counts.iter().map(|count| {
            runs += count;
            runs
        }));
    }
    first_runs.resize(shape.rows + 1, 0); // A map with no columns has no bands.
    let nodata = found.iter().any(|band| band.has_nodata).then(|| nodata.finish());
    let values = join_values(&found, first_runs[shape.rows])?;
    let spans_found = (0..).map(|span| found.iter().any(|band| band.has_span[span]));
    let absent = rule.land.as_ref().and_then(|values| values.absent::<T>(spans_found));
    let starts = starts.filter(|_| values.classes(joining).is_some()).map(|starts| starts.finish().into());
    let changes = changes.map(|changes| (changes.finish(), height));
    Ok(Layers { land: land.finish(), nodata, starts, changes, first_runs, values, absent, joining })
}

const SLAB_CELLS: usize = 4096;

struct Classifier<'a, T> {
    rule: &'a LandRule,
    nodata: NodataTest<T>,
    spans: Option<Vec<(T, T)>>,
    cols: usize,
}

/// One band's share of the masks.
struct Band<'a> {
    rows: Range<usize>,
    land: &'a mut [u64],
    nodata: &'a mut [u64],
    starts: Option<&'a mut [u64]>,
    changes: Option<&'a mut [u64]>,
}

impl Band<'_> {
    /// The runs of a row, counted within the band.
    #[inline(always)]
    fn runs(&self, row: usize, stride: usize) -> RowRuns<'_> {
        let words = row * stride..(row + 1) * stride;
        RowRuns::new(&self.land[words.clone()], self.starts.as_ref().map(|starts| &starts[words]))
    }
}

#[derive(Default)]
struct Found<T> {
    run_counts: Vec<usize>,
    has_nodata: bool,
    /// For each span of the land's values, whether a cell holds one of them.
    has_span: Vec<bool>,
    first_value: Option<T>,
    /// The value of each run, where the land has more than one.
    run_values: Option<Vec<T>>,
}

impl<T: Element> Classifier<'_, T> {
    #[inline(always)]
    fn band<S: Simd>(&self, simd: S, block: &[T], hidden: Option<&[u8]>, mut band: Band) -> Result<Found<T>> {
        let (cols, stride) = (self.cols, self.cols.div_ceil(64));
        // Narrow rows go several at a time, for what each step costs to start.
        let height = (SLAB_CELLS / cols).clamp(1, band.rows.len());
        let mut scratch = vec![0; 3 * height * stride];
        let mut found =
            Found { has_span: vec![false; self.spans.as_ref().map_or(0, Vec::len)], ..Found::default() };
        let keep_values = !self.rule.forget_values || band.starts.is_some();
        let mut mixed = false;

        found.run_counts.reserve(band.rows.len());
        for rows in parallel::ranges(band.rows.len(), height) {
            let (cells, words) = (rows.start * cols..rows.end * cols, rows.start * stride..rows.end * stride);
            let (values, hidden) = (&block[cells.clone()], hidden.map(|hidden| &hidden[cells]));
            scratch.fill(0);
            let (land, rest) = scratch[..3 * words.len()].split_at_mut(words.len());
            let (nodata, others) = rest.split_at_mut(words.len());
            self.mark_land(simd, values, land, &mut found.has_span);
            if self.finish_rule(simd, values, hidden, land, nodata) {
                band.nodata[words.clone()].copy_from_slice(nodata);
                found.has_nodata = true;
            }
            band.land[words].copy_from_slice(land);

            if keep_values && !mixed && mask::any(land) {
                let first = *found.first_value.get_or_insert_with(|| first_land(values, land, cols));
                packing::mark(simd, values, cols, others, |value| !value.same(first));
                mixed = land.iter().zip(&*others).fold(0, |any, (land, other)| any | land & other) != 0;
            }
            for row in rows {
                if mixed {
                    self.mark_differences(simd, block, row, &mut band);
                }
                if let Some(starts) = &mut band.starts {
                    breaks_to_starts(
                        &band.land[row * stride..][..stride],
                        &mut starts[row * stride..][..stride],
                    );
                }
                found.run_counts.push(band.runs(row, stride).count());
            }
        }

        if mixed || self.rule.joining == Joining::Ids {
            found.run_values = Some(self.run_values(simd, block, &band, found.run_counts.iter().sum())?);
        }
        Ok(found)
    }

    /// Where classes keep apart, marks a row's changes, and the cells that differ from their left neighbours.
    #[inline(always)]
    fn mark_differences<S: Simd>(&self, simd: S, block: &[T], row: usize, band: &mut Band) {
        let (Some(breaks), Some(changes)) = (&mut band.starts, &mut band.changes) else { return };
        let (cols, stride, values) = (self.cols, self.cols.div_ceil(64), &block[row * self.cols..]);
        let breaks = &mut breaks[row * stride..][..stride];
        packing::mark_pairs(simd, [&values[1..], values], cols - 1, breaks, |a, b| !a.same(b));
        breaks.iter_mut().fold(0, |before, word| std::mem::replace(word, *word << 1 | before >> 63));
        if row > 0 {
            let len = changes::ROWS * stride;
            changes::mark(simd, &block[(row - 1) * cols..], cols, &mut changes[row * len..][..len]);
        }
    }

    #[inline(always)]
    fn mark_land<S: Simd>(&self, simd: S, values: &[T], land: &mut [u64], has_span: &mut [bool]) {
        let Some(spans) = &self.spans else {
            return packing::mark(simd, values, self.cols, land, |value| value != T::default());
        };
        for (&(low, high), is_found) in spans.iter().zip(has_span) {
            let is_within = |value: T| (low <= value) & (value <= high);
            packing::mark(simd, values, self.cols, land, is_within);
            *is_found = *is_found || values.iter().fold(false, |any, &value| any | is_within(value));
        }
    }

    /// Applies the rest of the rule to some rows, and says whether they have nodata.
    #[inline(always)]
    fn finish_rule<S: Simd>(
        &self,
        simd: S,
        values: &[T],
        hidden: Option<&[u8]>,
        land: &mut [u64],
        nodata: &mut [u64],
    ) -> bool {
        let mut has_nodata = self.nodata.mark(simd, values, hidden, self.cols, nodata);
        if has_nodata {
            land.iter_mut().zip(&*nodata).for_each(|(land, nodata)| *land &= !nodata);
        }
        if self.rule.nodata_is_water {
            nodata.fill(0);
            has_nodata = false;
        }
        if self.rule.invert {
            land.iter_mut().zip(&*nodata).for_each(|(land, nodata)| *land = !(*land | nodata));
            land.chunks_mut(self.cols.div_ceil(64)).for_each(|row| mask::trim(row, self.cols));
        }
        has_nodata
    }

    #[inline(always)]
    fn run_values<S: Simd>(&self, simd: S, block: &[T], band: &Band, count: usize) -> Result<Vec<T>> {
        let stride = self.cols.div_ceil(64);
        let (mut run_values, mut starts) = (memory::zeroed(count + packing::SPARE)?, vec![0; stride]);
        let mut written = 0;
        for (index, values) in block.chunks_exact(self.cols).enumerate() {
            band.runs(index, stride).write_starts(&mut starts);
            written += packing::select(simd, values, &starts, &mut run_values[written..]);
            if self.rule.joining == Joining::Ids {
                for col in mask::columns(&starts) {
                    check_id(values[col].number(), Cell::new(band.rows.start + index, col))?;
                }
            }
        }
        run_values.truncate(written);
        Ok(run_values)
    }
}

/// The value of the first cell of `land`, in rows of `cols`.
fn first_land<T: Element>(values: &[T], land: &[u64], cols: usize) -> T {
    let mut rows = values.chunks(cols).zip(land.chunks(cols.div_ceil(64)));
    rows.find_map(|(values, land)| Some(values[mask::columns(land).next()?])).expect("there is some land")
}

fn check_id(value: Number, cell: Cell) -> Result<()> {
    if value.to_whole().is_some_and(|id| (1..u32::MAX.into()).contains(&id)) {
        return Ok(());
    }
    let cause = format!("{value} cannot be an island's id, a whole number from 1 to {}", u32::MAX - 1);
    let error = Error::input(cause).at(cell);
    let error = match value.to_whole() {
        Some(0) => {
            return Err(error.cure("keep it water: check ").setting("land").cure(" and ").setting("invert"));
        }
        Some(1..) => error.cure("renumber the islands, or use ").setting("by_class").cure("; "),
        _ => error,
    };
    Err(error.cure("if it is nodata, say so with ").setting("nodata"))
}

fn join_values<T: Element>(bands: &[Found<T>], runs: usize) -> Result<RunValues> {
    let first = bands.iter().find_map(|band| band.first_value);
    let differs = |band: &Found<T>| band.first_value.zip(first).is_some_and(|(own, first)| !own.same(first));
    if !bands.iter().any(|band| band.run_values.is_some() || differs(band)) {
        return Ok(RunValues::Same(Vec::from_iter(first).into()));
    }
    let mut all = Blank::<T>::new(runs)?;
    let shares = all.shares(bands.iter().map(|band| band.run_counts.iter().sum()));
    parallel::map("reading", bands.iter().zip(shares), |(band, mut share)| {
        match &band.run_values {
            Some(values) => share.write(values),
            None => share.take().fill(band.first_value.unwrap_or_default()),
        }
        Ok(())
    })?;
    Ok(RunValues::Each(all.finish().into()))
}
