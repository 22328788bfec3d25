//! One raster going to several files, with its nodata as each format wants it.

use skerries::internal::{Element, Mask, Number, Numbers, memory};
use skerries::{Cell, Result, Shape};
use skerries_io::internal::{Pending, RasterFormat, RasterSpec, RasterWriter};

use crate::{MapInfo, RasterKind};

/// About what a value takes as text, in a list that has grown by doubling.
const TEXT_BYTES: u64 = 16;

#[derive(Default)]
pub(super) struct RasterFiles<'a>(Vec<RasterFile<'a>>);

struct RasterFile<'a> {
    writer: RasterWriter<'a>,
    /// The raster's kind, if the format tags nodata.
    kind: Option<RasterKind<'a>>,
    is_text: bool,
}

impl<'a> RasterFiles<'a> {
    pub fn add(
        &mut self,
        file: &'a mut Pending,
        format: RasterFormat,
        info: &MapInfo,
        kind: RasterKind<'a>,
    ) -> Result<()> {
        let (shape, planes, georef) = (info.shape, info.planes, &info.georef);
        // The programs that open volumes know no nodata.
        let tags_nodata = format.tags_nodata() && planes.is_none();
        let nodata = match kind {
            RasterKind::Values(_, nodata) => nodata,
            _ if !tags_nodata => None,
            RasterKind::Ids(_) | RasterKind::NearestIds => Some(u32::MAX.number()),
            RasterKind::Marks(_) => Some(u8::MAX.number()),
            RasterKind::Floats => Some(Number::Float(f64::NAN)),
        };
        let spec = RasterSpec {
            shape,
            planes,
            is_stack: info.is_stack,
            number_type: kind.number_type(),
            nodata,
            georef,
        };
        let is_text = matches!(format, RasterFormat::Text | RasterFormat::Esri);
        let bytes_a_cell =
            u64::from(tags_nodata) * spec.number_type.size() as u64 + u64::from(is_text) * TEXT_BYTES;
        memory::foresee("encoding", || memory::block_cells(info.shape) * bytes_a_cell);
        let writer = RasterWriter::new(file, format, &spec)?;
        self.0.push(RasterFile { writer, kind: tags_nodata.then_some(kind), is_text });
        Ok(())
    }

    pub fn any(&self) -> bool {
        !self.0.is_empty()
    }

    pub fn write(&self, origin: Cell, shape: Shape, values: &Numbers) -> Result<()> {
        self.0.iter().try_for_each(|RasterFile { writer, kind, is_text }| {
            let tagged = kind.map_or(Ok(None), |kind| tag(kind, origin, shape, values))?;
            if *is_text {
                memory::afford("writing the raster as text", 0, values.len() as u64 * TEXT_BYTES)?;
            }
            writer.write(origin, shape, tagged.as_ref().unwrap_or(values))
        })
    }

    pub fn finish(self) -> Result<()> {
        self.0.into_iter().try_for_each(|file| file.writer.finish())
    }
}

/// The block with the nodata value in its blanks, unless it needs no change.
fn tag(kind: RasterKind, origin: Cell, shape: Shape, values: &Numbers) -> Result<Option<Numbers<'static>>> {
    let under = |mask: &Mask, index: usize| {
        mask.get(Cell::new(origin.row + index / shape.cols, origin.col + index % shape.cols))
    };
    match kind {
        RasterKind::Ids(Some(mask)) => replace(values, u32::MAX, |index, id| id == 0 && under(mask, index)),
        RasterKind::Marks(Some(mask)) => {
            replace(values, u8::MAX, |index, mark| mark == 0 && under(mask, index))
        }
        RasterKind::NearestIds => replace(values, u32::MAX, |_, id| id == 0),
        RasterKind::Floats => replace(values, f32::NAN, |_, length| length == f32::INFINITY),
        _ => Ok(None),
    }
}

fn replace<T: Element>(
    values: &Numbers,
    nodata: T,
    is_blank: impl Fn(usize, T) -> bool,
) -> Result<Option<Numbers<'static>>> {
    let values = T::unwrap(values).unwrap_or_default().iter().enumerate();
    let any = values.clone().fold(false, |any, (index, &value)| any | is_blank(index, value));
    let tagged = values.map(|(index, &value)| if is_blank(index, value) { nodata } else { value });
    any.then(|| memory::collect(tagged).map(Into::into)).transpose()
}
