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

/// What is drawn: an answer, or that of one plane of a stack.
#[derive(Clone, Copy)]
pub(super) struct Subject<'a> {
    pub answer: &'a dyn Answer,
    plane: Option<usize>,
}

impl<'a> Subject<'a> {
    /// Choosing the plane takes work, so it is done only if anything `is_drawn`.
    pub fn of(answer: &'a dyn Answer, is_drawn: bool) -> Result<Self> {
        let pictured = if is_drawn { answer.pictured()? } else { None };
        Ok(pictured
            .map_or(Self { answer, plane: None }, |(plane, answer)| Self { answer, plane: Some(plane) }))
    }
}

/// A scene in the making.
pub(super) struct Sketch<'a>(Subject<'a>, &'a View, Gathering<'a>);

impl<'a> Sketch<'a> {
    pub fn new(subject: Subject<'a>, view: &'a View) -> Result<Self> {
        let kind = subject.answer.raster_kind(subject.answer.rasters()[0])?;
        Ok(Self(subject, view, view.gather(kind.own_nodata())?))
    }

    pub fn add(&self, origin: Cell, shape: Shape, values: &Numbers) {
        match self.0.plane {
            None => self.2.add(origin, shape, values),
            Some(plane) if origin.row == plane * shape.rows => self.2.add(Cell::default(), shape, values),
            Some(_) => {}
        }
    }

    pub fn finish(self) -> Result<Scene> {
        let Self(Subject { answer, plane }, view, gathering) = self;
        view.frame().afford_scene()?;
        let mut scene = scene(answer, view, gathering.finish())?;
        plane.iter().for_each(|plane| scene.title = format!("Plane {plane}: {}", scene.title));
        scene.afford_drawing().map(|()| scene)
    }
}
