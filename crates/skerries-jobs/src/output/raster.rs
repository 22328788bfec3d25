//! One raster going to several files, with its nodata as each format wants it.

use skerries::internal::{Element, Mask, Number, Numbers};
use skerries::{Cell, Result, Shape};
use skerries_io::{Pending, RasterFormat, RasterSpec, RasterWriter};

use crate::{Chart, RasterKind};

/// Each writer comes with the raster's kind if its format tags nodata.
#[derive(Default)]
pub(super) struct RasterFiles<'a>(Vec<(RasterWriter<'a>, Option<RasterKind<'a>>)>);

impl<'a> RasterFiles<'a> {
    pub fn add(
        &mut self,
        file: &'a mut Pending,
        format: RasterFormat,
        chart: &Chart,
        kind: RasterKind<'a>,
    ) -> Result<()> {
        let nodata = match kind {
            RasterKind::Ids(_) | RasterKind::NearestIds => Some(u32::MAX.number()),
            RasterKind::Marks(_) => Some(u8::MAX.number()),
            RasterKind::Lengths => Some(Number::Float(f64::NAN)),
            RasterKind::Values(_, nodata) => nodata,
        };
        let spec =
            RasterSpec { shape: chart.shape, number_type: kind.number_type(), nodata, georef: &chart.georef };
        self.0.push((
            RasterWriter::new(file, format, &spec)?,
            matches!(format, RasterFormat::GeoTiff | RasterFormat::Esri).then_some(kind),
        ));
        Ok(())
    }

    pub fn any(&self) -> bool {
        !self.0.is_empty()
    }

    pub fn write(&self, origin: Cell, shape: Shape, values: &Numbers) -> Result<()> {
        self.0.iter().try_for_each(|(writer, kind)| {
            let tagged = kind.and_then(|kind| tag(kind, origin, shape, values));
            writer.write(origin, shape, tagged.as_ref().unwrap_or(values))
        })
    }

    pub fn finish(self) -> Result<()> {
        self.0.into_iter().try_for_each(|(writer, _)| writer.finish())
    }
}

/// The block with the nodata value in its blanks, unless it needs no change.
fn tag(kind: RasterKind, origin: Cell, shape: Shape, values: &Numbers) -> Option<Numbers<'static>> {
    let under = |mask: &Mask, index: usize| {
        mask.get(Cell::new(origin.row + index / shape.cols, origin.col + index % shape.cols))
    };
    match kind {
        RasterKind::Ids(Some(mask)) => replace(values, u32::MAX, |index, id| id == 0 && under(mask, index)),
        RasterKind::Marks(Some(mask)) => {
            replace(values, u8::MAX, |index, mark| mark == 0 && under(mask, index))
        }
        RasterKind::NearestIds => replace(values, u32::MAX, |_, id| id == 0),
        RasterKind::Lengths => replace(values, f32::NAN, |_, length| length == f32::INFINITY),
        _ => None,
    }
}

fn replace<T: Element>(
    values: &Numbers,
    nodata: T,
    is_blank: impl Fn(usize, T) -> bool,
) -> Option<Numbers<'static>> {
    let values = T::unwrap(values)?.iter().enumerate();
    let any = values.clone().fold(false, |any, (index, &value)| any | is_blank(index, value));
    any.then(|| {
        Vec::from_iter(values.map(|(index, &value)| if is_blank(index, value) { nodata } else { value }))
            .into()
    })
}
