//! Chooses islands by their measures.

use crate::islands::stack::Stack;
use crate::volume::{self, Extent, Voxel};
use crate::{Error, Geometry, Islands, Map, Result, Shape, Wrap};

/// Where a grid ends: for planes, rows and columns, how many there are, unless that axis has no ends.
#[derive(Clone, Copy)]
pub struct Border([Option<usize>; 3]);

impl Border {
    /// That of a map. One that goes round the globe ends only at its top and bottom.
    pub fn of_plane(shape: Shape, geometry: &Geometry) -> Self {
        Self::of_volume(Extent::new(1, shape.rows, shape.cols), geometry.wrap_of(shape) | Wrap::PLANES)
    }

    pub(super) fn of_map(map: &Map) -> Self {
        Self::of_plane(map.shape(), map.geometry())
    }

    /// That of a volume.
    pub fn of_volume(extent: Extent, wrap: Wrap) -> Self {
        Self([0, 1, 2].map(|axis| (!wrap.axes()[axis]).then_some(extent.lens()[axis])))
    }

    /// Refuses an `option` that means nothing where there is no border.
    pub fn needed_for(self, option: &'static str) -> Result<Self> {
        let error =
            || Error::input("every axis wraps, so there is no border").cure("leave out ").setting(option);
        if self.0 == [None; 3] { Err(error()) } else { Ok(self) }
    }

    /// Whether it misses the box with this first and last cell.
    pub fn spares(self, (least, most): (Voxel, Voxel)) -> bool {
        let [least, most] = [least, most].map(<[usize; 3]>::from);
        (0..3).all(|axis| self.0[axis].is_none_or(|len| least[axis] > 0 && most[axis] + 1 < len))
    }

    /// The same for each of some `islands`, which need not have been measured.
    pub(super) fn spares_each(self, islands: Stack) -> Result<Vec<bool>> {
        let mut spared = vec![true; islands.ids.count()];
        for axis in (0..3).filter(|&axis| self.0[axis].is_some() && islands.ids.count() > 0) {
            let ids = islands.faces(axis)?.into_iter().flatten().filter(|&id| id != 0);
            ids.for_each(|id| spared[islands.index_of(id)] = false);
        }
        Ok(spared)
    }
}

/// Leaves `kept` only the `count` of greatest `size`. Ties go to the first.
pub fn keep_largest(kept: &mut [bool], count: usize, size: impl Fn(usize) -> f64) {
    let mut indices = Vec::from_iter((0..kept.len()).filter(|&index| kept[index]));
    if count < indices.len() {
        indices.select_nth_unstable_by(count, |&one, &other| {
            size(other).total_cmp(&size(one)).then(one.cmp(&other))
        });
        indices[count..].iter().for_each(|&index| kept[index] = false);
    }
}

impl Islands {
    /// Turns the islands that touch the border into water, and numbers the rest anew. A seam,
    /// where the map [wraps](Map::wrap), is no border.
    pub fn clear_border(self) -> Result<Self> {
        let kept = Border::of_map(self.map()).needed_for("clear_border")?.spares_each(self.stack())?;
        self.keep(&kept)
    }

    /// Turns all but the `count` islands of greatest area into water, and numbers those anew. Ties go to the first.
    pub fn keep_largest(self, count: usize) -> Result<Self> {
        let (all, mut kept) = (self.measure()?, vec![true; self.count()]);
        keep_largest(&mut kept, count, |index| all.nth(index).area());
        self.keep(&kept)
    }
}

impl volume::Islands {
    /// As [a map's](Islands::clear_border).
    pub fn clear_border(self) -> Result<Self> {
        let border = Border::of_volume(self.volume().extent(), self.volume().wrap());
        let kept = border.needed_for("clear_border")?.spares_each(self.stack())?;
        self.keep(&kept)
    }

    /// As [a map's](Islands::keep_largest).
    pub fn keep_largest(self, count: usize) -> Result<Self> {
        let (all, mut kept) = (self.measure()?, vec![true; self.count()]);
        keep_largest(&mut kept, count, |index| all.nth(index).volume());
        self.keep(&kept)
    }
}
