//! A bounding-volume tree of pieces of shore, cut in half along its longest side again and again.

use std::ops::Range;

use super::shores::Piece;
use crate::Result;
use crate::engine::{memory, parallel, report};

/// A plane, a row and a column.
pub(super) type Position = [u32; 3];

const LEAF: usize = 4;

/// The least box round some cells.
#[derive(Clone, Copy)]
pub(super) struct Bounds {
    pub least: Position,
    pub most: Position,
}

impl Bounds {
    #[inline(always)]
    pub fn of(cell: Position) -> Self {
        Self { least: cell, most: cell }
    }

    pub fn with(self, other: Self) -> Self {
        Self {
            least: [0, 1, 2].map(|axis| self.least[axis].min(other.least[axis])),
            most: [0, 1, 2].map(|axis| self.most[axis].max(other.most[axis])),
        }
    }

    /// The least offsets from a cell of one to a cell of the other, where the axes have these `periods`.
    #[inline(always)]
    pub fn apart(&self, other: &Self, periods: [Option<usize>; 3]) -> Position {
        [0, 1, 2].map(|axis| {
            let beyond = |one: Position, other: Position| one[axis].saturating_sub(other[axis]);
            let least = beyond(self.least, other.most).max(beyond(other.least, self.most));
            let most = || beyond(self.most, other.least).max(beyond(other.most, self.least));
            periods[axis].map_or(least, |period| least.min(period as u32 - most()))
        })
    }
}

pub(super) struct Node {
    pub bounds: Bounds,
    /// Unless it is a leaf. They come before it.
    pub children: Option<[usize; 2]>,
    pub pieces: Range<usize>,
}

/// The pieces of one class of islands. The last node is the root.
pub(super) struct Tree {
    pub pieces: Vec<Piece>,
    pub nodes: Vec<Node>,
}

impl Tree {
    /// A tree for each class that has several islands.
    pub fn forest(mut pieces: Vec<Piece>, class: impl Fn(u32) -> u64 + Sync + Send) -> Result<Vec<Self>> {
        let bytes = memory::bytes_of::<Piece>(pieces.len()) + memory::bytes_of::<Node>(pieces.len());
        memory::afford("the tree of shores", 0, bytes)?;
        parallel::sort_by_key(&mut pieces, |piece| class(piece.island));
        let classes = pieces.chunk_by(|one, other| class(one.island) == class(other.island));
        parallel::map(
            "sorting the shores",
            classes.filter(|own| own.iter().any(|piece| piece.island != own[0].island)),
            |own| {
                let mut tree = Self { pieces: own.into(), nodes: Vec::new() };
                tree.grow(0..own.len()).map(|_| tree)
            },
        )
    }

    /// Adds a node for some `pieces`, and gives its index.
    fn grow(&mut self, pieces: Range<usize>) -> Result<usize> {
        let (own, mut children) = (&mut self.pieces[pieces.clone()], None);
        let bounds = own.iter().map(|piece| piece.bounds).reduce(Bounds::with).expect("a node has pieces");
        if own.len() > LEAF {
            let axis = (0..3).max_by_key(|&axis| bounds.most[axis] - bounds.least[axis]).unwrap_or(0);
            let half = own.len() / 2;
            own.select_nth_unstable_by_key(half, |piece| piece.bounds.least[axis]);
            children = Some([
                self.grow(pieces.start..pieces.start + half)?,
                self.grow(pieces.start + half..pieces.end)?,
            ]);
        }
        if self.nodes.len().is_multiple_of(1 << 14) {
            report("sorting the shores", pieces.end as f64 / self.pieces.len() as f64)?;
        }
        self.nodes.push(Node { bounds, children, pieces });
        Ok(self.nodes.len() - 1)
    }

    /// For each node, the `group` of all its pieces, or 0 if they differ.
    pub fn groups(&self, group: impl Fn(u32) -> u32) -> Vec<u32> {
        let (mut groups, shared) =
            (Vec::with_capacity(self.nodes.len()), |one, other| if one == other { one } else { 0 });
        for Node { children, pieces, .. } in &self.nodes {
            groups.push(match children {
                Some([one, other]) => shared(groups[*one], groups[*other]),
                None => self.pieces[pieces.clone()]
                    .iter()
                    .map(|piece| group(piece.island))
                    .reduce(shared)
                    .unwrap_or(0),
            });
        }
        groups
    }
}
