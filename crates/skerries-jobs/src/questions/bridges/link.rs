//! What a straight bridge and a least-cost corridor have in common.

use skerries::volume::{self, Voxel};
use skerries::{Bridge, Cell, Corridor};
use skerries_draw::Spot;

use crate::space::Position;

pub(crate) trait Link: Send + Sync + 'static {
    type Cell: Position;

    /// The length, if the distance is a cost.
    const LENGTH: Option<fn(&Self) -> f64> = None;

    fn ids(&self) -> [u32; 2];

    fn distance(&self) -> f64;

    fn ends(&self) -> [Self::Cell; 2];

    fn cell_count(&self) -> usize;

    fn cells_between(&self) -> impl Iterator<Item = Self::Cell>;

    /// The spots that the distance is measured between.
    fn end_spots(&self) -> [Spot; 2] {
        self.ends().map(Position::centre)
    }

    fn line(&self) -> impl ExactSizeIterator<Item = Spot> {
        self.end_spots().into_iter()
    }
}

impl Link for Bridge {
    type Cell = Cell;

    fn ids(&self) -> [u32; 2] {
        [self.from_id, self.to_id]
    }

    fn distance(&self) -> f64 {
        self.distance
    }

    fn ends(&self) -> [Cell; 2] {
        [self.from, self.to]
    }

    fn cell_count(&self) -> usize {
        self.cells()
    }

    fn cells_between(&self) -> impl Iterator<Item = Cell> {
        self.path()
    }

    fn end_spots(&self) -> [Spot; 2] {
        self.points().map(|(row, col)| [0.0, row, col])
    }
}

impl Link for volume::Bridge {
    type Cell = Voxel;

    fn ids(&self) -> [u32; 2] {
        [self.from_id, self.to_id]
    }

    fn distance(&self) -> f64 {
        self.distance
    }

    fn ends(&self) -> [Voxel; 2] {
        [self.from, self.to]
    }

    fn cell_count(&self) -> usize {
        self.cells()
    }

    fn cells_between(&self) -> impl Iterator<Item = Voxel> {
        self.path()
    }
}

impl<C: Position> Link for Corridor<C> {
    type Cell = C;

    const LENGTH: Option<fn(&Self) -> f64> = Some(|corridor| corridor.route.length());

    fn ids(&self) -> [u32; 2] {
        [self.from_id, self.to_id]
    }

    fn distance(&self) -> f64 {
        self.route.cost()
    }

    fn ends(&self) -> [C; 2] {
        [0, self.cell_count() + 1].map(|index| self.route.path()[index])
    }

    fn cell_count(&self) -> usize {
        self.route.path().len() - 2
    }

    fn cells_between(&self) -> impl Iterator<Item = C> {
        self.route.path()[1..=self.cell_count()].iter().copied()
    }

    fn line(&self) -> impl ExactSizeIterator<Item = Spot> {
        self.route.path().iter().map(|cell| cell.centre())
    }
}
