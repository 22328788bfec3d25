//! Binary trees of boxes over pieces of shore, split as a quadtree is.

use bytemuck::{Pod, Zeroable};

use super::shores::{Piece, TILE};
use crate::Result;
use crate::engine::{memory, parallel};
use crate::grid::mask;

/// A piece, its copy for sorting, and two nodes.
pub(super) const BYTES_A_PIECE: u64 =
    (size_of::<Piece>() + size_of::<Entry>() + 2 * size_of::<Node>()) as u64;

/// The island of a node that holds several.
pub(super) const MIXED: u32 = 0;

/// A box of cells, with all four sides inside it.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Bounds {
    pub top: i32,
    pub left: i32,
    pub bottom: i32,
    pub right: i32,
}

impl Bounds {
    /// The top-left cell, as a number that sorts in raster order.
    #[inline(always)]
    pub fn corner(self) -> u64 {
        (self.top as u64) << 32 | self.left as u64
    }

    #[inline(always)]
    pub fn extent(self) -> i32 {
        self.bottom - self.top + self.right - self.left
    }

    fn with(self, other: Self) -> Self {
        let (top, left) = (self.top.min(other.top), self.left.min(other.left));
        Self { top, left, bottom: self.bottom.max(other.bottom), right: self.right.max(other.right) }
    }
}

/// A tree is a slice of nodes: the root, then its first subtree, then its second.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Node {
    pub bounds: Bounds,
    pub island: u32,
    /// How far on the second subtree starts. A leaf has 0.
    second: u32,
    cells: u64,
}

impl Node {
    fn leaf(entry: &Entry) -> Self {
        let (top, left) =
            (gather_bits(entry.place >> 1) * TILE as i32, gather_bits(entry.place) * TILE as i32);
        let cols = entry.cells.to_le_bytes().iter().fold(0, |cols, row| cols | row);
        let bounds = Bounds {
            top: top + entry.cells.trailing_zeros() as i32 / 8,
            left: left + cols.trailing_zeros() as i32,
            bottom: top + entry.cells.ilog2() as i32 / 8,
            right: left + cols.ilog2() as i32,
        };
        Self { bounds, island: entry.island, second: 0, cells: entry.cells }
    }

    #[inline(always)]
    pub fn is_leaf(&self) -> bool {
        self.second == 0
    }

    /// The cells of a leaf, each as a box.
    #[inline(always)]
    pub fn cells(&self) -> impl Iterator<Item = Bounds> {
        let (top, left) = (self.bounds.top & !7, self.bounds.left & !7);
        mask::ones(self.cells).map(move |bit| {
            let (row, col) = (top + bit as i32 / 8, left + bit as i32 % 8);
            Bounds { top: row, left: col, bottom: row, right: col }
        })
    }
}

#[inline(always)]
pub(super) fn children(tree: &[Node]) -> [&[Node]; 2] {
    let (first, second) = tree.split_at(tree[0].second as usize);
    [&first[1..], second]
}

/// A tree for each group of islands.
pub(super) struct Forest {
    nodes: Vec<Node>,
    /// Where each tree starts, and last where they end.
    starts: Vec<usize>,
}

#[derive(Clone, Copy)]
struct Entry {
    group: u32,
    island: u32,
    /// The tile's row and column, with their bits interleaved.
    place: u64,
    cells: u64,
}

impl Forest {
    pub fn new(pieces: Vec<Piece>, group: impl Fn(u32) -> u32) -> Result<Self> {
        let entry = |Piece { cells, tile_row, tile_col, island }| Entry {
            group: group(island),
            island,
            place: spread_bits(tile_row) << 1 | spread_bits(tile_col),
            cells,
        };
        let mut entries: Vec<Entry> = pieces.into_iter().map(entry).collect();
        parallel::sort_by_key(&mut entries, |entry| (entry.group, entry.place));

        let groups = || entries.chunk_by(|one, other| one.group == other.group);
        let sizes = || groups().map(|entries| 2 * entries.len() - 1);
        let starts = crate::map::running_totals(sizes());
        let mut nodes = memory::zeroed(starts[starts.len() - 1])?;
        for (entries, tree) in groups().zip(parallel::split(&mut nodes, sizes())) {
            build(entries, tree);
        }
        Ok(Self { nodes, starts })
    }

    /// The trees, in the order of their groups.
    pub fn trees(&self) -> impl Iterator<Item = &[Node]> {
        self.starts.windows(2).map(|ends| &self.nodes[ends[0]..ends[1]])
    }
}

fn build(entries: &[Entry], tree: &mut [Node]) {
    let (root, rest) = tree.split_first_mut().expect("a group has a piece");
    if let [only] = entries {
        *root = Node::leaf(only);
        return;
    }
    let split = match (entries[0].place ^ entries[entries.len() - 1].place).checked_ilog2() {
        Some(bit) => entries.partition_point(|entry| entry.place >> bit & 1 == 0),
        None => entries.len() / 2,
    };
    let (first, second) = rest.split_at_mut(2 * split - 1);
    if entries.len() > 1 << 14 {
        parallel::join(|| build(&entries[..split], first), || build(&entries[split..], second));
    } else {
        build(&entries[..split], first);
        build(&entries[split..], second);
    }
    let island = if first[0].island == second[0].island { first[0].island } else { MIXED };
    *root =
        Node { bounds: first[0].bounds.with(second[0].bounds), island, second: 2 * split as u32, cells: 0 };
}

const SPREADS: [u64; 6] = [
    0x0000_0000_ffff_ffff,
    0x0000_ffff_0000_ffff,
    0x00ff_00ff_00ff_00ff,
    0x0f0f_0f0f_0f0f_0f0f,
    0x3333_3333_3333_3333,
    0x5555_5555_5555_5555,
];

/// Moves bit `n` to bit `2n`.
fn spread_bits(value: u32) -> u64 {
    (1..6).fold(value.into(), |bits, step| (bits | bits << (32 >> step)) & SPREADS[step])
}

/// Moves bit `2n` to bit `n`.
fn gather_bits(value: u64) -> i32 {
    (1..6).rev().fold(value & SPREADS[5], |bits, step| (bits | bits >> (32 >> step)) & SPREADS[step - 1])
        as i32
}
