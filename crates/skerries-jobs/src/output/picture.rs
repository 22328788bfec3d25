//! An answer's pictures, which gather its raster in the pass that writes it.

use skerries::internal::Numbers;
use skerries::volume::Voxel;
use skerries::{Cell, Result, Shape};
use skerries_draw::{Frame, Gathering, Orientation, Scene, Slices, Solid, Terminal, View};

use crate::Answer;
use crate::answer::scenes::{orientation, scene, solid};

pub(super) fn terminal_view(terminal: Terminal, answer: &dyn Answer) -> Result<View> {
    view(
        answer,
        |shape, orientation| terminal.frame(shape, orientation),
        |solid, through| terminal.slices(solid, through),
    )
}

pub(super) fn view(
    answer: &dyn Answer,
    frame: impl FnOnce(Shape, Orientation) -> Frame,
    slices: impl FnOnce(Solid, Voxel) -> Slices,
) -> Result<View> {
    let info = answer.info();
    let Some(planes) = info.planes else {
        return Ok(View::Map(frame(info.shape, orientation(info, 0..info.shape.rows))));
    };
    let middle = Voxel::new(planes / 2, info.shape.rows / 2, info.shape.cols / 2);
    Ok(View::Slices(Box::new(slices(solid(info), answer.focus()?.unwrap_or(middle)))))
}

/// A scene in the making.
pub(super) struct Sketch<'a>(&'a View, Gathering<'a>);

impl<'a> Sketch<'a> {
    pub fn new(answer: &dyn Answer, view: &'a View) -> Result<Self> {
        Ok(Self(view, view.gather(answer.raster_kind(answer.rasters()[0])?.own_nodata())?))
    }

    pub fn add(&self, origin: Cell, shape: Shape, values: &Numbers) {
        self.1.add(origin, shape, values);
    }

    pub fn finish(self, answer: &dyn Answer) -> Result<Scene> {
        self.0.frame().afford_scene()?;
        let scene = scene(answer, self.0, self.1.finish())?;
        scene.afford_drawing().map(|()| scene)
    }
}
