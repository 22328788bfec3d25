//! A stack of separate maps, each of which is then opened as any map is.

use skerries::Result;
use skerries_io::internal::{Raster, ReadOptions, Volumes};

use super::Contents;
use super::overlay::Wanted;
use crate::request::{MapOptions, conflict};
use crate::{Input, Inputs, MapInfo};

impl Inputs {
    /// What is known of the whole stack, and the inputs of each plane, with what is `measured` on it.
    pub(crate) fn planes(&mut self, options: &MapOptions, measured: Wanted) -> Result<(MapInfo, Vec<Self>)> {
        let (file, layers) = (&options.file, &options.file.layers);
        let others = [
            ("plane", file.plane.is_some()),
            ("volume", file.volume),
            ("like", layers.like.is_some()),
            ("burn", !layers.burn.is_empty()),
        ];
        if let Some((option, _)) = others.into_iter().find(|option| option.1) {
            return Err(conflict("each_plane", option));
        }
        let reading = ReadOptions { volumes: Volumes::Apart, ..options.for_reader()? };
        let mut stack = match self.map(&reading, file)? {
            Contents::Raster(raster) => *raster,
            Contents::Layer(layer) => {
                let error = skerries::Error::input("a layer has no planes").within(&layer.name);
                return Err(error.cure("leave out ").setting("each_plane"));
            }
        };
        (self.check)(&stack)?;
        let (mut info, count) = (MapInfo::counting_cells(&mut stack), stack.extent().planes);
        let given = |plane: Raster| Input::Array(Box::new(|_| Ok(plane)));
        let mut planes = Vec::from_iter(stack.into_planes(count).into_iter().map(given).map(Self::of));
        if let Some((path, mut overlay)) = measured.path.zip(self.overlay(measured, &reading, false)?) {
            if let Some(own) = overlay.raster.planes.filter(|&own| own != count) {
                let cause = format!("{} has {count} planes, and the {} have {own}", info.name, overlay.noun);
                let error = skerries::Error::input(cause).within(&overlay.raster.name);
                return Err(error.cure("give as many, or one map for all"));
            }
            info.note_raster(&mut overlay.raster);
            let each = planes.into_iter().zip(overlay.raster.into_planes(count));
            planes = each.map(|(plane, values)| plane.with(path, given(values), overlay.is_map)).collect();
        }
        Ok((info, planes))
    }
}
