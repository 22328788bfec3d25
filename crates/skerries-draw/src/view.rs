//! What a picture shows of an answer: all of a map, or slices through a volume.

use skerries::internal::{Mask, Number, Numbers};
use skerries::volume::Voxel;
use skerries::{Cell, Map, Result, Shape, with_numbers};

use crate::scene::Panel;
use crate::{Backdrop, Frame, Mark, Pool, Scene, Slices, Stroke, Swatch};

/// A plane, a row and a column, which are whole at the centres of cells. A map has just plane 0.
pub type Spot = [f64; 3];

/// What a picture shows.
#[derive(Clone, Debug)]
pub enum View {
    /// A map, or a window on it.
    Map(Frame),
    /// A volume.
    Slices(Box<Slices>),
}

impl View {
    /// How it fits the picture.
    pub fn frame(&self) -> Frame {
        match self {
            Self::Map(frame) => *frame,
            Self::Slices(slices) => slices.frame,
        }
    }

    /// Starts to gather a raster, in which `nodata` stands for NaN.
    pub fn gather(&self, nodata: Option<Number>) -> Result<Gathering<'_>> {
        let frames = match self {
            Self::Map(frame) => vec![*frame],
            Self::Slices(slices) => slices.each.iter().map(|slice| slice.frame).collect(),
        };
        let pools = frames.into_iter().map(|frame| Pool::new(frame, nodata)).collect::<Result<_>>()?;
        self.frame().expect_picture().map(|()| Gathering { view: self, pools })
    }

    /// Whether each bin has any cell of a `mask` of some `planes`.
    pub fn touched_by(&self, planes: &[Map], mask: impl Fn(&Map) -> Option<&Mask>) -> Result<Vec<bool>> {
        let Self::Slices(slices) = self else { return self.frame().touched_by(mask(&planes[0])) };
        let is_set = |voxel: Voxel| {
            let plane = planes.get(voxel.plane).filter(|plane| plane.shape().contains(voxel.cell()));
            plane.and_then(&mask).is_some_and(|mask| mask.get(voxel.cell()))
        };
        let each = slices.each.map(|slice| {
            let mut touched = vec![false; slice.frame.bins()];
            let cells = (0..slice.frame.down.cells)
                .flat_map(|row| (0..slice.frame.across.cells).map(move |col| Cell::new(row, col)));
            cells
                .filter(|&cell| is_set(slice.voxel(cell)))
                .for_each(|cell| touched[slice.frame.bin_of(cell)] = true);
            touched
        });
        Ok(slices.join(each, false))
    }

    /// A scene with nothing over its `swatches`.
    pub fn scene(&self, swatches: Vec<Swatch>, title: String, caption: String) -> Scene {
        let mut scene = Scene::new(self.frame(), swatches, title, caption);
        if let Self::Slices(slices) = self {
            let is_gap = slices.join(slices.each.map(|slice| vec![false; slice.frame.bins()]), true);
            let gaps = scene.swatches.iter_mut().zip(is_gap).filter(|(_, is_gap)| *is_gap);
            gaps.for_each(|(swatch, _)| *swatch = Swatch::Backdrop(Backdrop::Gap));
            let panels = slices.each.map(|slice| Panel {
                heading: slice.heading(),
                left: slice.left,
                shape: slice.shape(),
            });
            scene.panels = panels.into();
        }
        scene
    }

    /// Gives a `swatch` to the bins of a map that have any of some `cells`.
    pub fn fill(&self, scene: &mut Scene, swatch: Swatch, cells: impl Iterator<Item = Voxel>) {
        let Self::Map(frame) = self else { return };
        let shown = cells.map(Voxel::cell).filter(|cell| frame.shows((cell.row as f64, cell.col as f64)));
        shown.for_each(|cell| scene.swatches[frame.bin_of(cell)] = swatch);
    }

    /// Adds `lines`. In a volume, each is projected on the slices that cut it.
    pub fn add_lines(&self, scene: &mut Scene, stroke: Stroke, lines: impl Iterator<Item = Vec<Spot>>) {
        scene.stroke = stroke;
        for line in lines {
            match self {
                Self::Map(_) => scene.lines.push(line.iter().map(|spot| (spot[1], spot[2])).collect()),
                Self::Slices(slices) => {
                    let cutting = slices.each.iter().filter(|slice| slice.meets(&line));
                    scene
                        .lines
                        .extend(cutting.map(|slice| line.iter().map(|&spot| slice.project(spot)).collect()));
                }
            }
        }
    }

    /// Adds a `mark`. In a volume it is on the slices that hold it or, once there are lines, projected as they are.
    pub fn add_mark(&self, scene: &mut Scene, mark: Mark, spot: Spot) {
        match self {
            Self::Map(_) => scene.marks.push((mark, (spot[1], spot[2]))),
            Self::Slices(slices) => {
                let shown =
                    slices.each.iter().filter(|slice| !scene.lines.is_empty() || slice.meets(&[spot]));
                scene.marks.extend(shown.map(|slice| (mark, slice.project(spot))));
            }
        }
    }
}

/// The greatest value in each bin of a view, from a raster that streams by.
pub struct Gathering<'a> {
    view: &'a View,
    pools: Vec<Pool>,
}

impl Gathering<'_> {
    /// Adds a block, whose top-left cell is `origin`. That of a volume is a whole plane, below those before it.
    pub fn add(&self, origin: Cell, shape: Shape, values: &Numbers) {
        let View::Slices(slices) = self.view else { return self.pools[0].add(origin, shape, values) };
        let (plane, [first, row, col]) =
            (origin.row / shape.rows.max(1), slices.each.map(|slice| slice.voxel(Cell::default())));
        if plane == first.plane {
            self.pools[0].add(Cell::new(0, 0), shape, values);
        }
        let column = with_numbers!(values, all => Vec::from_iter(all.iter().skip(col.col).step_by(shape.cols.max(1)).copied()).into());
        let lines = [values.slice(row.row * shape.cols..(row.row + 1) * shape.cols), column];
        for (pool, line) in self.pools[1..].iter().zip(lines) {
            pool.add(Cell::new(plane, 0), Shape::new(1, line.len()), &line);
        }
    }

    /// Each bin's value, as from a [`Pool`].
    pub fn finish(self) -> Vec<f64> {
        let mut pools = self.pools.into_iter().map(Pool::finish);
        let mut next = || pools.next().unwrap_or_default();
        match self.view {
            View::Map(_) => next(),
            View::Slices(slices) => slices.join([next(), next(), next()], f64::NAN),
        }
    }
}
