//! NIfTI-1 and NIfTI-2 in one file, plain or in [`gzip`]. Its (i, j, k) are our column, row and plane.

mod gzip;
mod header;

use std::io;

use skerries::Result;
use skerries::volume::Extent;

use self::header::Header;
use crate::formats::Head;
use crate::formats::array::{self, Layout, Stored};
use crate::formats::planes::{self, Doubt};
use crate::georef::{Affine, LengthUnit, PixelSize};
use crate::input::Input;
use crate::metadata::{Metadata, Scaling};
use crate::origin::Origin;
use crate::output::sink::Sink;
use crate::output::writer::{Encoder, RasterSpec};
use crate::raster::{Raster, ReadOptions};

/// Each unit, by its code.
const UNITS: [&str; 4] = ["", "m", "mm", "um"];

pub(crate) fn starts(head: &Head) -> bool {
    header::recognise(&gzip::start_of(&head.bytes, header::LONGEST)).is_some()
}

pub(crate) fn open(origin: Origin, input: Input, options: &ReadOptions) -> Result<Raster> {
    let first = Head::of(origin.name, &input)?.bytes;
    let header = Header::parse(&gzip::start_of(&first, header::LONGEST))?;
    let [cols, rows, depth, times, others @ ..] = header.axes()?;
    let more = others.into_iter().fold(times, usize::saturating_mul);
    let doubt = (more > 1).then_some(if depth > 1 || more > times { Doubt::FourthAxis } else { Doubt::Time });
    let extent = Extent::new(depth.saturating_mul(more), rows, cols);
    let plane = planes::select(options, extent.planes, doubt)?;
    let stored = Stored::Plain(header.number_type()?);
    let layout = Layout { stored, swapped: header.swapped, by_column: false, extent, start: header.start() };
    let input = if gzip::starts(&first) { gzip::unpack(origin, &input, layout.end())? } else { input };

    let (mut raster, affine) = (layout.open("NIfTI", input, plane)?, header.affine());
    // As in nibabel, a side of 0 stands for 1.
    let side = |axis: usize| Some(affine.pixdim[axis].abs()).filter(|side| side.is_normal()).unwrap_or(1.0);
    let side = |axis| (side(axis), UNITS.get(usize::from(affine.unit)).copied().unwrap_or_default());
    raster.georef.pixel_size = PixelSize::named(side(1), side(2), raster.planes.map(|_| side(3)));
    raster.georef.affine = raster.planes.map(|_| affine);
    let scaling = header.scaling().and_then(|[slope, intercept]| Scaling::of(Some(slope), Some(intercept)));
    Metadata { scaling, ..Metadata::default() }.apply(raster, options)
}

/// Starts a volume of this `spec`.
pub(super) fn writer<'a>(
    sink: &'a Sink,
    spec: &RasterSpec,
    is_packed: bool,
) -> io::Result<Box<dyn Encoder + 'a>> {
    let affine = spec.georef.affine.clone().unwrap_or_else(|| upright(spec.georef.pixel_size));
    let header =
        Header::new([spec.shape.cols, spec.shape.rows, spec.planes.unwrap_or(1)], spec.number_type, &affine);
    Ok(match is_packed {
        true => Box::new(gzip::Writer::new(sink, header.bytes())?),
        false => Box::new(array::Writer::new(sink, header.bytes(), spec.shape.cols)?),
    })
}

/// The place of a volume that has nothing but a cell size, in the nearest unit that NIfTI knows.
fn upright(size: Option<PixelSize>) -> Affine {
    const ALIGNED: f64 = 2.0;
    let (sides, own) = size
        .map_or(([1.0; 3], None), |size| ([size.width, size.height, size.depth.unwrap_or(1.0)], size.unit));
    let unit = match own.map(LengthUnit::name) {
        None => 0,
        Some("nm" | "um") => 3,
        Some("mm" | "cm") => 2,
        Some(_) => 1,
    };
    let convert =
        |side| own.zip(LengthUnit::named(UNITS[unit])).map_or(side, |(own, unit)| own.convert(side, unit));
    let ([width, height, depth], mut numbers) = (sides.map(convert), [0.0; 18]);
    (numbers[6], numbers[11], numbers[16]) = (width, height, depth);
    Affine {
        pixdim: [1.0, width, height, depth],
        unit: unit as u8,
        codes: [ALIGNED; 2],
        numbers,
        is_wide: false,
    }
}
