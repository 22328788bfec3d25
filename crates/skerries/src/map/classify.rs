//! From blocks of values to bits.

use std::ops::Range;

use fearless_simd::Simd;

use super::runs::{RowRuns, Spans};
use super::{Joining, LandRule, Layers, RunValues, running_totals};
use crate::engine::{memory, parallel};
use crate::grid::mask::{self, Mask};
use crate::grid::{Element, Number, Source};
use crate::{Cell, Error, Result, with_type};

pub(super) fn read(source: &dyn Source, rule: &LandRule) -> Result<Layers> {
    with_type!(source.number_type(), T => read_as::<T>(source, rule))
}

fn read_as<T: Element>(source: &dyn Source, rule: &LandRule) -> Result<Layers> {
    let shape = source.shape().checked()?;
    let by_value = rule.joining != Joining::Land;
    memory::afford("reading the map", 0, Mask::bytes(shape) * (2 + 2 * u64::from(by_value)))?;
    let (mut land, mut nodata) = (Mask::empty(shape)?, Mask::empty(shape)?);
    let mut breaks = by_value.then(|| Mask::empty(shape)).transpose()?;

    let mut changes = by_value.then(|| Mask::empty(shape)).transpose()?;
    let classifier = Classifier {
        rule,
        nodata: NodataTest::new(rule.nodata.or(source.nodata())),
        spans: rule.land.as_ref().map(|values| values.spans::<T>()),
        cols: shape.cols,
    };
    // Packing is so quick that a second thread pays only on larger bands than usual.
    let height = (parallel::band_rows(shape, 1) * 2).next_multiple_of(source.block_rows().max(1));
    let mut break_bands = breaks.as_mut().map(|breaks| breaks.bands_mut(height));
    let mut change_bands = changes.as_mut().map(|changes| changes.bands_mut(height));
    let bands =
        parallel::ranges(shape.rows, height).zip(land.bands_mut(height).zip(nodata.bands_mut(height)));
    let bands = bands.map(|(rows, (land, nodata))| Band {
        rows,
        land,
        nodata,
        breaks: break_bands.as_mut().and_then(Iterator::next),
        changes: change_bands.as_mut().and_then(Iterator::next),
    });
    let found = parallel::map("reading", bands, |band| {
        let block = source.read(band.rows.clone())?;
        let values = T::unwrap(&block.values).expect("a source keeps to its number type");
        vectorized!(simd => classifier.band(simd, values, block.hidden.as_deref(), band))
    })?;

    let mut first_runs = running_totals(found.iter().flat_map(|band| band.run_counts.iter().copied()));
    first_runs.resize(shape.rows + 1, 0); // A map with no columns has no bands.
    let nodata = found.iter().any(|band| band.has_nodata).then_some(nodata);
    let values = join_values(&found, first_runs[shape.rows])?;
    let spans_found = (0..).map(|span| found.iter().any(|band| band.has_span[span]));
    let absent = rule.land.as_ref().and_then(|values| values.absent::<T>(spans_found));
    let changes = changes.map(|changes| (changes, height));
    Ok(Layers { land, nodata, breaks, changes, first_runs, values, absent, joining: rule.joining })
}

/// Finds nodata: NaN, the value that is named so, and what a mask hides.
#[derive(Clone, Copy)]
pub struct NodataTest<T>(Option<T>);

impl<T: Element> NodataTest<T> {
    /// The test for a raster whose nodata is `value`.
    pub fn new(value: Option<Number>) -> Self {
        Self(value.and_then(T::from_number))
    }

    /// Whether `value` is nodata.
    #[inline(always)]
    pub fn matches(self, value: T) -> bool {
        value.is_nan() | (Some(value) == self.0)
    }

    /// Sets the bits of the nodata among `values`. Returns `false` at once if there can be none.
    #[inline(always)]
    fn mark<S: Simd>(self, simd: S, values: &[T], hidden: Option<&[u8]>, row: &mut [u64]) -> bool {
        match self.0 {
            Some(named) => mask::mark(simd, values, row, |value| value.is_nan() | (value == named)),
            None if T::TYPE.is_float() => mask::mark(simd, values, row, T::is_nan),
            None if hidden.is_none() => return false,
            None => {}
        }
        if let Some(hidden) = hidden {
            mask::mark(simd, hidden, row, |byte| byte != 0);
        }
        row.iter().any(|&word| word != 0)
    }
}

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
    breaks: Option<&'a mut [u64]>,
    changes: Option<&'a mut [u64]>,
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
        let mut scratch = vec![0; 3 * stride];
        let mut found =
            Found { has_span: vec![false; self.spans.as_ref().map_or(0, Vec::len)], ..Found::default() };
        let keep_values = !self.rule.forget_values || band.breaks.is_some();
        let mut mixed = false;

        for (index, values) in block.chunks_exact(cols).enumerate() {
            scratch.fill(0);
            let (land, rest) = scratch.split_at_mut(stride);
            let (nodata, others) = rest.split_at_mut(stride);
            let words = index * stride..(index + 1) * stride;
            let hidden = hidden.map(|hidden| &hidden[index * cols..][..cols]);
            self.mark_land(simd, values, land, &mut found.has_span);
            if self.row(simd, values, hidden, land, nodata) {
                band.nodata[words.clone()].copy_from_slice(nodata);
                found.has_nodata = true;
            }
            band.land[words.clone()].copy_from_slice(land);

            if keep_values && !mixed {
                found.first_value = found.first_value.or_else(|| Some(values[mask::columns(land).next()?]));
                if let Some(first) = found.first_value {
                    mask::mark(simd, values, others, |value| !value.same(first));
                    mixed = land.iter().zip(&*others).fold(0, |any, (land, other)| any | land & other) != 0;
                }
            }
            if let Some(changes) = band.changes.as_mut().filter(|_| mixed && index > 0) {
                let above = &block[(index - 1) * cols..][..cols];
                mask::mark_pairs(simd, values, above, &mut changes[words.clone()], |a, b| !a.same(b));
            }
            let mut breaks = band.breaks.as_mut().map(|breaks| &mut breaks[words]);
            if let Some(breaks) = breaks.as_mut().filter(|_| mixed) {
                others.fill(0);
                mask::mark_pairs(simd, &values[1..], &values[..cols - 1], others, |a, b| !a.same(b));
                (0..stride).for_each(|word| breaks[word] = mask::left_neighbours(others, word));
            }
            found.run_counts.push(RowRuns::new(land, breaks.as_deref()).count());
        }

        if mixed || self.rule.joining == Joining::Ids {
            found.run_values = Some(self.run_values(block, &band, found.run_counts.iter().sum())?);
        }
        Ok(found)
    }

    #[inline(always)]
    fn mark_land<S: Simd>(&self, simd: S, values: &[T], land: &mut [u64], has_span: &mut [bool]) {
        let Some(spans) = &self.spans else {
            return mask::mark(simd, values, land, |value| value != T::default());
        };
        for (&(low, high), is_found) in spans.iter().zip(has_span) {
            let is_within = |value: T| (low <= value) & (value <= high);
            mask::mark(simd, values, land, is_within);
            *is_found = *is_found || values.iter().fold(false, |any, &value| any | is_within(value));
        }
    }

    /// Applies the rest of the rule to one row, and says whether it has nodata.
    #[inline(always)]
    fn row<S: Simd>(
        &self,
        simd: S,
        values: &[T],
        hidden: Option<&[u8]>,
        land: &mut [u64],
        nodata: &mut [u64],
    ) -> bool {
        let mut has_nodata = self.nodata.mark(simd, values, hidden, nodata);
        if has_nodata {
            land.iter_mut().zip(&*nodata).for_each(|(land, nodata)| *land &= !nodata);
        }
        if self.rule.nodata_is_water {
            nodata.fill(0);
            has_nodata = false;
        }
        if self.rule.invert {
            land.iter_mut().zip(&*nodata).for_each(|(land, nodata)| *land = !(*land | nodata));
            mask::trim(land, self.cols);
        }
        has_nodata
    }

    #[inline(always)]
    fn run_values(&self, block: &[T], band: &Band, count: usize) -> Result<Vec<T>> {
        let stride = self.cols.div_ceil(64);
        let (mut run_values, mut starts) = (Vec::with_capacity(count), Spans::default());
        for (index, values) in block.chunks_exact(self.cols).enumerate() {
            let words = index * stride..(index + 1) * stride;
            let runs =
                RowRuns::new(&band.land[words.clone()], band.breaks.as_ref().map(|breaks| &breaks[words]));
            starts.read_starts(runs);
            run_values.extend(starts.starts().iter().map(|&col| values[col as usize]));
            if self.rule.joining == Joining::Ids {
                for col in starts.starts().iter().map(|&col| col as usize) {
                    check_id(values[col].number(), Cell::new(band.rows.start + index, col))?;
                }
            }
        }
        Ok(run_values)
    }
}

fn check_id(value: Number, cell: Cell) -> Result<()> {
    if value.to_whole().is_some_and(|id| (1..u32::MAX.into()).contains(&id)) {
        return Ok(());
    }
    let message = format!(
        "{value} cannot be an island's id, a whole number from 1 to {}; if it is nodata, say so with --nodata",
        u32::MAX - 1
    );
    Err(Error::input(message).at(cell))
}

fn join_values<T: Element>(bands: &[Found<T>], runs: usize) -> Result<RunValues> {
    let first = bands.iter().find_map(|band| band.first_value);
    let differs = |band: &Found<T>| band.first_value.zip(first).is_some_and(|(own, first)| !own.same(first));
    if !bands.iter().any(|band| band.run_values.is_some() || differs(band)) {
        return Ok(RunValues::Same(Vec::from_iter(first).into()));
    }
    let mut all = memory::zeroed::<T>(runs)?;
    let shares = parallel::split(&mut all, bands.iter().map(|band| band.run_counts.iter().sum()));
    parallel::map("reading", bands.iter().zip(shares), |(band, share)| {
        match &band.run_values {
            Some(values) => share.copy_from_slice(values),
            None => share.fill(band.first_value.unwrap_or_default()),
        }
        Ok(())
    })?;
    Ok(RunValues::Each(all.into()))
}
