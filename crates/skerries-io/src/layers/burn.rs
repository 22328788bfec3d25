//! Draws a layer over a raster, as its rows are read.

use std::ops::Range;

use skerries::internal::{Block, Element, Number, NumberType, Numbers, memory};
use skerries::{Error, Result, with_numbers, with_type};

use super::features::FeatureSet;
use super::footprints::Cover;
use super::rasterize::Run;
use crate::formats::text::is_nodata;
use crate::message::quoted;
use crate::profile::{DynSource, Profile};
use crate::raster::Raster;

/// What a layer is drawn in.
#[derive(Clone, Debug)]
pub enum Ink {
    /// One value. NaN is nodata.
    Value(Number),
    /// Each feature's value of the field with this name.
    Field(String),
}

impl From<&str> for Ink {
    fn from(text: &str) -> Self {
        match text.parse() {
            _ if is_nodata(text.trim().as_bytes()) => Self::Value(Number::Float(f64::NAN)),
            Ok(value) => Self::Value(value),
            Err(_) => Self::Field(text.trim().into()),
        }
    }
}

impl Raster {
    /// The raster with a `layer` drawn over it. Later features cover earlier ones.
    pub fn burn(mut self, layer: &FeatureSet, ink: &Ink) -> Result<Self> {
        self.require_flat("burn")?;
        let values = match ink {
            Ink::Value(value) => vec![*value; layer.count()],
            Ink::Field(name) => {
                let number = |(index, text): (usize, &str)| {
                    let fault =
                        || Error::input(format!("its {name}, {}, is not a number", quoted(text.as_bytes())));
                    text.parse().map_err(|_| {
                        layer.blame(index, fault().cure("give a field of numbers in ").setting("burn"))
                    })
                };
                layer.field(name, "burn")?.iter().enumerate().map(number).collect::<Result<_>>()?
            }
        };
        let (placed, mut is_drawn) = (layer.on(&self.grid())?, vec![false; layer.count()]);
        let runs = placed.runs(Cover::All)?;
        runs.iter().for_each(|run| is_drawn[run.feature as usize] = true);
        self.notes.extend(layer.notes.iter().cloned().chain(placed.left_out(&is_drawn)?));
        self.files.extend_from_slice(&layer.files);
        Ok(Self { source: painted(self.source, runs, values), ..self })
    }
}

/// The `source` with each feature's value on its `runs`, which are sorted by row. If a value does not fit
/// the source's type, all become floats.
pub(super) fn painted(source: DynSource, runs: Vec<Run>, values: Vec<Number>) -> DynSource {
    let is_blank = |value: Number| value.to_f64().is_nan();
    let fits = |&value: &Number| {
        is_blank(value) || with_type!(source.number_type(), T => T::from_number(value).is_some())
    };
    let number_type = if values.iter().all(fits) { source.number_type() } else { NumberType::F64 };
    let blanks = Vec::from_iter(values.iter().copied().map(is_blank).map(u8::from));
    let inks: Numbers = with_type!(number_type, T => {
        Vec::from_iter(values.iter().map(|&value| T::from_number(value).unwrap_or_default())).into()
    });
    let hides = blanks.contains(&1);
    Box::new(Profile { number_type, ..Profile::of(&source) }.windowed(source, move |source, rows, cols| {
        let Block { mut values, mut hidden } = source.read_window(rows.clone(), cols.clone())?;
        if values.number_type() != number_type {
            values = with_numbers!(values, own => memory::collect(own.iter().map(|value| value.number().to_f64()))?.into());
        }
        if hides && hidden.is_none() {
            hidden = Some(memory::zeroed(values.len())?.into());
        }
        let before = |row: usize| runs.partition_point(|run| (run.row as usize) < row);
        let cells = |run: &Run| -> Range<usize> {
            let [start, end] = [run.start, run.end].map(|col| (col as usize).clamp(cols.start, cols.end) - cols.start);
            let first = (run.row as usize - rows.start) * cols.len();
            first + start..first + end
        };
        for run in &runs[before(rows.start)..before(rows.end)] {
            let (cells, feature) = (cells(run), run.feature as usize);
            hidden.iter_mut().for_each(|hidden| hidden.to_mut()[cells.clone()].fill(blanks[feature]));
            with_numbers!(&mut values, values => fill(&mut values.to_mut()[cells], &inks, feature));
        }
        Ok(Block { values, hidden })
    }))
}

fn fill<T: Element>(cells: &mut [T], inks: &Numbers, index: usize) {
    cells.fill(T::unwrap(inks).expect("the inks are of the raster's type")[index]);
}
