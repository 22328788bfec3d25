//! NetCDF, classic and version 4, by the CF conventions. The map is turned so that north is up.

mod axes;
mod grid_mapping;
mod variable;

use std::ops::Range;
use std::sync::Arc;

use netcdf_reader::{NcFile, NcSliceInfo, NcSliceInfoElem, NcType, RangeRequestStorage};
use skerries::internal::{Block, Number, NumberType, memory};
use skerries::volume::Extent;
use skerries::{Error, Result, Shape, with_type};

use self::axes::Axes;
use self::variable::Variable;
use crate::formats::Head;
use crate::formats::planes::{self, Volumes};
use crate::input::Input;
use crate::message::{COPY_AGAIN, printable};
use crate::metadata::{Metadata, Scaling};
use crate::origin::Origin;
use crate::profile::{Profile, floats};
use crate::raster::{Raster, ReadOptions};

/// Chunks are cached, so any height will do that is worth a call.
const BLOCK_ROWS: usize = 64;

pub(crate) fn starts(head: &Head) -> bool {
    matches!(head.bytes[..], [b'C', b'D', b'F', 1 | 2 | 5, ..] | [0x89, b'H', b'D', b'F', ..])
}

fn damaged(error: netcdf_reader::Error) -> Error {
    Error::input(format!("the NetCDF file cannot be read ({})", printable(&error.to_string())))
        .cure(format!("{COPY_AGAIN}, or convert it with gdal_translate"))
}

pub(crate) fn open(_: Origin, input: Input, options: &ReadOptions) -> Result<Raster> {
    let len = input.len();
    let read = move |offset, len| {
        input.read(offset, len as u64).map_err(|error| std::io::Error::other(error.cause()).into())
    };
    let file = NcFile::from_storage(Arc::new(RangeRequestStorage::new(len, read))).map_err(damaged)?;
    let all = Variable::all(file.root_group().map_err(damaged)?);
    let variable = Variable::choose(&all, options.variable.as_deref())?;
    let axes = Axes::of(&file, &all, variable)?;
    let sizes =
        Vec::from_iter(variable.shape().into_iter().map(|size| usize::try_from(size).unwrap_or(usize::MAX)));
    let shape = Shape::new(sizes[axes.down], sizes[axes.across]).checked()?;

    let others = || (0..sizes.len()).rev().filter(|&axis| axis != axes.down && axis != axes.across);
    let planes = others().fold(1, |planes, axis| sizes[axis].saturating_mul(planes));
    if planes == 0 || shape.cells() == 0 {
        return Err(Error::input(format!("{} has no values", variable.label()))
            .cure("check that it was written whole"));
    }
    let chosen = options.plane.or(options.map_plane.filter(|_| planes > 1));
    let wanted = match options.volumes {
        Volumes::Apart => 0..Extent::new(planes, shape.rows, shape.cols).checked()?.planes,
        Volumes::Read if chosen.is_none() && planes > 1 => {
            let error = planes::ask_for_one(format!("the file has {planes} planes"), planes);
            return Err(error.cure(", or ask islands or distance of each with ").setting("each_plane"));
        }
        _ => planes::choose(chosen, planes, "plane").map(|plane| plane..plane + 1)?,
    };
    let others = Vec::from_iter(others().map(|axis| (axis, sizes[axis])));

    let (stored, number_type) = number_types(variable);
    let mut missing = variable.missing(stored, number_type).into_iter();
    let metadata = Metadata {
        nodata: missing.next().map(Ok),
        scaling: Scaling::of(variable.number("scale_factor"), variable.number("add_offset")),
        value_unit: Some(variable.text("units")),
        transform: axes.transform.clone(),
        crs: axes.crs.clone(),
        ..Metadata::default()
    };
    let (in_metres, path) = (axes.in_metres, variable.path.clone());
    let blanks = Blanks {
        values: missing.map(Number::to_f64).collect(),
        valid: variable.valid_range(stored, number_type),
    };
    let blanks = Some(blanks)
        .filter(|blanks| options.nodata.is_none() && (!blanks.values.is_empty() || blanks.valid.is_some()));
    let cells = Cells { file, path, others, axes, shape, stored, number_type, blanks };
    let (first, count) = (wanted.start, wanted.len());
    let stacked = Shape::new(count * shape.rows, shape.cols);
    let profile = Profile { block_rows: BLOCK_ROWS.min(shape.rows), ..Profile::new(stacked, number_type) };
    // A stack is only ever read within one plane.
    let source = profile.windowed(cells, move |cells, rows, cols| {
        let top = rows.start % shape.rows;
        cells.read(first + rows.start / shape.rows, top..top + rows.len(), cols)
    });
    let planes = (count > 1).then_some(count);
    metadata.apply(Raster { in_metres, planes, ..Raster::plain("NetCDF", source) }, options)
}

/// The type in the file, and that which it stands for. The classic format has no unsigned types.
fn number_types(variable: &Variable) -> (NumberType, NumberType) {
    use NumberType::*;
    let (stored, unsigned) = match variable.dtype() {
        NcType::Byte => (I8, U8),
        NcType::Short => (I16, U16),
        NcType::Int => (I32, U32),
        NcType::Int64 => (I64, U64),
        NcType::UByte => (U8, U8),
        NcType::UShort => (U16, U16),
        NcType::UInt => (U32, U32),
        NcType::UInt64 => (U64, U64),
        NcType::Float => (F32, F32),
        _ => (F64, F64),
    };
    (stored, if variable.text("_Unsigned").eq_ignore_ascii_case("true") { unsigned } else { stored })
}

/// What is nodata beside the one value that is tagged so.
struct Blanks {
    values: Vec<f64>,
    valid: Option<[f64; 2]>,
}

/// The planes of a variable.
struct Cells {
    file: NcFile,
    path: String,
    /// Each dimension but a plane's own two, with its size, the fastest first.
    others: Vec<(usize, usize)>,
    axes: Axes,
    shape: Shape,
    stored: NumberType,
    number_type: NumberType,
    blanks: Option<Blanks>,
}

impl Cells {
    fn read(&self, mut plane: usize, rows: Range<usize>, cols: Range<usize>) -> Result<Block<'_>> {
        let Axes { down, across, rises, runs_west, .. } = self.axes;
        let mut block = Block::zeroed(self.number_type, rows.len() * cols.len())?;
        if block.values.is_empty() {
            return Ok(block);
        }
        let slice = |cells: &Range<usize>, len: usize, is_reversed: bool| {
            let [start, end] =
                if is_reversed { [len - cells.end, len - cells.start] } else { [cells.start, cells.end] };
            NcSliceInfoElem::Slice { start: start as u64, end: end as u64, step: 1 }
        };
        let mut selections = vec![NcSliceInfoElem::Index(0); self.others.len() + 2];
        for &(axis, size) in &self.others {
            (selections[axis], plane) = (NcSliceInfoElem::Index((plane % size) as u64), plane / size);
        }
        selections[down] = slice(&rows, self.shape.rows, rises);
        selections[across] = slice(&cols, self.shape.cols, runs_west);
        with_type!(self.stored, T => {
            let array = self.file.read_variable_slice::<T>(&self.path, &NcSliceInfo { selections }).map_err(damaged)?;
            let array = if across < down { array.reversed_axes() } else { array };
            let array = array.as_standard_layout();
            let lines = bytemuck::cast_slice_mut::<u8, T>(block.values.bytes_mut()).chunks_mut(cols.len());
            let stored = array.as_slice().filter(|all| all.len() == rows.len() * cols.len()).ok_or_else(crate::message::cut_short)?;
            for (row, line) in lines.enumerate() {
                line.copy_from_slice(&stored[if rises { rows.len() - 1 - row } else { row } * cols.len()..][..cols.len()]);
                if runs_west {
                    line.reverse();
                }
            }
        });
        if let Some(Blanks { values, valid }) = &self.blanks {
            let is_blank = |value: &f64| {
                values.contains(value) || valid.is_some_and(|[least, most]| *value < least || *value > most)
            };
            block.hidden = Some(
                memory::collect(floats(&block, None)?.iter().map(|value| u8::from(is_blank(value))))?.into(),
            );
        }
        Ok(block)
    }
}
