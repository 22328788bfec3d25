//! An answer's pictures, which gather its raster in the pass that writes it.

use skerries::internal::Numbers;
use skerries::volume::Voxel;
use skerries::{Cell, Error, Result, Shape};
use skerries_draw::{Frame, Gathering, Orientation, Scene, Slices, Solid, Terminal, View};

use crate::Answer;
use crate::answer::scenes::{orientation, solid};

/// The most pixels along a map's longer side.
#[derive(Clone, Copy, Debug)]
pub struct PictureSize(usize);

impl Default for PictureSize {
    fn default() -> Self {
        Self(1200)
    }
}

impl std::str::FromStr for PictureSize {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let size = text.parse().ok().filter(|size| (16..=16_000).contains(size));
        let fault =
            || Error::input(format!("the picture size must be from 16 to 16000 pixels, not {text:?}"));
        size.map(Self).ok_or_else(fault)
    }
}

impl PictureSize {
    pub(super) fn view(self, answer: &dyn Answer) -> Result<View> {
        view(
            answer,
            |shape, orientation| Frame::new(shape, orientation, self.0),
            |solid, through| Slices::new(solid, through, self.0),
        )
    }
}

pub(super) fn terminal_view(terminal: Terminal, answer: &dyn Answer) -> Result<View> {
    view(
        answer,
        |shape, orientation| terminal.frame(shape, orientation),
        |solid, through| terminal.slices(solid, through),
    )
}

fn view(
    answer: &dyn Answer,
    frame: impl FnOnce(Shape, Orientation) -> Frame,
    slices: impl FnOnce(Solid, Voxel) -> Slices,
) -> Result<View> {
    let info = answer.info();
    let Some(planes) = info.planes else { return Ok(View::Map(frame(info.shape, orientation(info)))) };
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
        let scene = answer.scene(self.0, self.1.finish())?;
        scene.afford_drawing().map(|()| scene)
    }
}
