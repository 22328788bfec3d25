//! Volumes, surfaces, boxes and centroids, from the sums of each island's sections.

use std::ops::Range;
use std::sync::{Mutex, PoisonError};

use bytemuck::{Pod, Zeroable};

use super::Islands;
use crate::engine::{cached, memory, parallel};
use crate::grid::{Element, NumberType, Numbers};
use crate::islands::IdTable;
use crate::islands::seam::{Mending, on_the_grid};
use crate::volume::{Extent, Voxel};
use crate::{Cell, Result, with_numbers, with_type};

/// Each is an integer, so no order of work can change a result. Arrays go by plane, row and column.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Sums {
    cells: u64,
    /// The faces that end the island along each axis, counted on one side.
    pub faces: [u64; 3],
    /// Twice the sums of the positions.
    moments: [u64; 3],
    least: [u32; 3],
    most: [u32; 3],
    first: [u32; 3],
    unused: u32,
    /// The bytes of the first cell's value.
    value: [u8; 8],
}

impl Sums {
    /// Those of no cell.
    pub fn none() -> Self {
        Self { least: [u32::MAX; 3], first: [u32::MAX; 3], ..Self::zeroed() }
    }

    pub fn add(&mut self, other: Self) {
        self.cells += other.cells;
        for axis in 0..3 {
            self.faces[axis] += other.faces[axis];
            self.moments[axis] += other.moments[axis];
            self.least[axis] = self.least[axis].min(other.least[axis]);
            self.most[axis] = self.most[axis].max(other.most[axis]);
        }
        if other.first < self.first {
            (self.first, self.value) = (other.first, other.value);
        }
    }

    fn value<T: Element>(&self) -> T {
        bytemuck::pod_read_unaligned(&self.value[..size_of::<T>()])
    }
}

/// The sums for each island of a volume.
#[derive(Debug)]
pub struct Stats {
    pub(crate) ids: IdTable,
    pub(crate) extent: Extent,
    pub(crate) sides: [f64; 3],
    pub(crate) number_type: NumberType,
    pub(crate) sums: Vec<Sums>,
}

impl Stats {
    /// The measures that these sums give.
    pub fn measures(&self) -> Measures<'_> {
        Measures(self)
    }
}

impl Islands {
    /// Measures every island, the first time that it is called.
    pub fn measure(&self) -> Result<Measures<'_>> {
        cached(&self.stats, || self.add_up(0)).map(Measures)
    }

    /// The volume's first plane counts as `front`.
    pub(crate) fn add_up(&self, front: usize) -> Result<Stats> {
        let bytes = memory::bytes_of::<Sums>(self.count());
        memory::foresee("measures", || bytes);
        memory::afford("measuring the islands", self.bytes(), bytes)?;
        let (all, planes) = (Mutex::new(vec![Sums::none(); self.count()]), self.sections.iter().enumerate());
        let types = parallel::map_with("measuring", planes, Default::default, |room, (plane, sections)| {
            let own = sections.region_stats(0, &[])?;
            let covers = plane.checked_sub(1).map(|before| covered([&self.sections[before], sections], room));
            let (values, size) = (
                with_numbers!(&own.values, all => bytemuck::cast_slice(all)),
                own.values.number_type().size(),
            );
            let mut all = all.lock().unwrap_or_else(PoisonError::into_inner);
            for (index, sums) in own.in_cells.iter().enumerate() {
                let (plane, Cell { row, col }, mut value) =
                    ((front + plane) as u32, sums.first_cell(), [0; 8]);
                value[..size].copy_from_slice(&values[index * size..][..size]);
                let covered = covers.as_ref().map_or(0, |covers| covers[index]);
                all[self.index_of(own.ids.id(index as u32 + 1))].add(Sums {
                    cells: sums.cells,
                    faces: [sums.cells - covered, sums.cells - sums.covered, sums.runs],
                    moments: [2 * sums.cells * u64::from(plane), 2 * sums.rows, sums.cols],
                    least: [plane, row as u32, !sums.not_left],
                    most: [plane, sums.bottom as u32, sums.right],
                    first: [plane, row as u32, col as u32],
                    unused: 0,
                    value,
                });
            }
            Ok(own.values.number_type())
        })?;
        let mut sums = all.into_inner().unwrap_or_else(PoisonError::into_inner);
        if self.stack().has_seam() {
            self.stack().each_mending(|Mending { index, axis, covered, moment }| {
                sums[index].faces[axis] -= covered;
                sums[index].moments[axis] += 2 * moment;
            })?;
        }
        let number_type = types.first().copied().unwrap_or(NumberType::U8);
        Ok(Stats {
            ids: self.ids.clone(),
            extent: self.volume.extent(),
            sides: self.volume.sides,
            number_type,
            sums,
        })
    }
}

/// For each section of the later of two planes, its cells that have a cell of their island in the earlier.
pub(crate) fn covered(
    [earlier, sections]: [&crate::Islands; 2],
    [before, own]: &mut [Vec<u32>; 2],
) -> Vec<u64> {
    let shape = sections.map().shape();
    let (mut covered, mut spans) = (vec![0; sections.count()], crate::map::runs::Spans::default());
    for rows in parallel::ranges(shape.rows, parallel::band_rows(shape, 2)) {
        for (ids, sections) in [(&mut *before, earlier), (&mut *own, sections)] {
            ids.resize(rows.len() * shape.cols, 0);
            sections.paint(rows.clone(), ids);
        }
        for (index, row) in rows.enumerate() {
            spans.read(sections.map().runs(row));
            for (cols, section) in spans.iter().zip(sections.row_numbers(row)) {
                let cells = index * shape.cols + cols.start..index * shape.cols + cols.end;
                let id = own[cells.start];
                covered[section as usize - 1] +=
                    before[cells].iter().filter(|&&other| other == id).count() as u64;
            }
        }
    }
    covered
}

/// The measures of every island, in the order of their ids.
///
/// ```
/// use skerries::volume::{Extent, Islands, Neighbours, Volume};
///
/// let volume = Volume::new(Extent::new(2, 1, 1), &[1, 1])?.with_cell_size(1.0, 2.0, 5.0)?;
/// let islands = Islands::find(&volume, Neighbours::Six)?;
/// let island = islands.measure()?.largest().unwrap();
/// assert_eq!((island.volume(), island.surface(), island.centroid()), (20.0, 64.0, [0.5, 0.0, 0.0]));
/// # Ok::<(), skerries::Error>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Measures<'a>(&'a Stats);

impl<'a> Measures<'a> {
    /// Every island, in the order of their ids.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = Island<'a>> + use<'a> {
        let measures = *self;
        (0..self.0.sums.len()).map(move |index| measures.nth(index))
    }

    /// The island with the most cells. Among equals, it is the one with the least id.
    pub fn largest(&self) -> Option<Island<'a>> {
        self.iter().reduce(|largest, island| if island.cells() > largest.cells() { island } else { largest })
    }

    /// The island at `index` in the order of ids.
    #[inline]
    pub(crate) fn nth(&self, index: usize) -> Island<'a> {
        Island { id: self.0.ids.id(index as u32 + 1), stats: self.0, sums: &self.0.sums[index] }
    }

    /// The values of the islands at `indices`, in the volume's own type.
    pub(crate) fn values(&self, indices: Range<usize>) -> Numbers<'static> {
        let sums = self.0.sums[indices].iter();
        with_type!(self.0.number_type, T => Vec::from_iter(sums.map(Sums::value::<T>)).into())
    }
}

/// One island's measures, in the unit of the volume's [cells](crate::volume::Volume::with_cell_size).
#[derive(Clone, Copy)]
pub struct Island<'a> {
    id: u32,
    stats: &'a Stats,
    sums: &'a Sums,
}

impl std::fmt::Debug for Island<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Island").field("id", &self.id).field("sums", self.sums).finish_non_exhaustive()
    }
}

impl Island<'_> {
    /// The island's id.
    pub fn id(&self) -> u32 {
        self.id
    }

    /// The value of its first cell.
    pub fn value(&self) -> f64 {
        with_type!(self.stats.number_type, T => self.sums.value::<T>().number().to_f64())
    }

    /// How many cells it has.
    pub fn cells(&self) -> u64 {
        self.sums.cells
    }

    /// Its volume.
    pub fn volume(&self) -> f64 {
        self.sums.cells as f64 * self.stats.sides.iter().product::<f64>()
    }

    /// The area of its cells' outer faces, in its cavities and on the volume's border too.
    pub fn surface(&self) -> f64 {
        let face = |axis: usize| self.stats.sides[(axis + 1) % 3] * self.stats.sides[(axis + 2) % 3];
        2.0 * (0..3).map(|axis| self.sums.faces[axis] as f64 * face(axis)).sum::<f64>()
    }

    /// Its first cell in raster order.
    pub fn first_cell(&self) -> Voxel {
        voxel(self.sums.first)
    }

    /// The first and the last cell of the least box that holds it. Across a seam, that spans the volume.
    pub fn bounds(&self) -> (Voxel, Voxel) {
        (voxel(self.sums.least), voxel(self.sums.most))
    }

    /// The plane, row and column of its centre of volume. Whole numbers are the centres of cells. An island
    /// across a seam is taken in one piece.
    pub fn centroid(&self) -> [f64; 3] {
        let mean = |axis: usize| self.sums.moments[axis] as f64 / (2.0 * self.sums.cells as f64);
        [0, 1, 2].map(|axis| on_the_grid(mean(axis), self.stats.extent.lens()[axis]))
    }
}

fn voxel(position: [u32; 3]) -> Voxel {
    position.map(|at| at as usize).into()
}
