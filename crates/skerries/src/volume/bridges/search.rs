//! Each piece walks the tree, nearer boxes first, and skips those that are too far or all of its own group.
//! A box that could tie is not skipped, so no order of work changes a result.

use std::collections::HashMap;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Mutex, PoisonError};

use super::shores::Piece;
use super::tree::{Bounds, Position, Tree};
use crate::Result;
use crate::bridges::afford_pairs;
use crate::engine::{memory, parallel};
use crate::grid::TOLERANCE;
use crate::union_find::UnionFind;
use crate::volume::ruler::Ruler;

/// The pieces that a thread takes at a time.
const SHARE: usize = 512;

/// Two cells, the earlier first. The lesser link is the better.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub(super) struct Link {
    pub key: f64,
    pub ends: [Position; 2],
    /// Their numbers.
    pub islands: [u32; 2],
}

fn keep_better(best: &mut Option<Link>, link: Link) {
    if best.is_none_or(|best| link < best) {
        *best = Some(link);
    }
}

/// What a walk looks for.
trait Quarry {
    /// The greatest key that is of use, to cells of a `group` or, if that is 0, of any.
    fn bound(&self, group: u32) -> f64;

    fn offer(&mut self, group: u32, link: Link);
}

/// The best link to any other group. Threads share the `bound`, as its bits.
struct Nearest<'a> {
    bound: &'a AtomicU64,
    best: Option<Link>,
}

impl Quarry for Nearest<'_> {
    fn bound(&self, _: u32) -> f64 {
        f64::from_bits(self.bound.load(Relaxed))
    }

    fn offer(&mut self, _: u32, link: Link) {
        self.bound.fetch_min(link.key.to_bits(), Relaxed);
        keep_better(&mut self.best, link);
    }
}

/// The best link from one island to each later one, up to a `limit`.
struct Within<'a> {
    island: u32,
    limit: f64,
    best: &'a mut HashMap<[u32; 2], Option<Link>>,
}

impl Quarry for Within<'_> {
    fn bound(&self, island: u32) -> f64 {
        match island {
            0 => self.limit,
            _ if island < self.island => -1.0,
            _ => self.best.get(&[self.island, island]).copied().flatten().map_or(self.limit, |link| link.key),
        }
    }

    fn offer(&mut self, island: u32, link: Link) {
        keep_better(self.best.entry([self.island, island]).or_default(), link);
    }
}

pub(super) struct Search {
    pub forest: Vec<Tree>,
    pub ruler: Ruler,
    pub periods: [Option<usize>; 3],
    /// What is taken off each offset: 1 between edges.
    pub slack: u32,
    /// How many there are.
    pub islands: usize,
}

impl Search {
    pub fn shortest(&self) -> Result<Option<Link>> {
        Ok(self.best_links(|island| island, |_| 0)?.swap_remove(0))
    }

    /// Each with the island that it is from.
    pub fn nearest(&self) -> Result<Vec<(u32, Link)>> {
        let links = self.best_links(|island| island, |island| island)?;
        Ok((0..).zip(links).filter_map(|(island, link)| Some((island, link?))).collect())
    }

    /// Borůvka's minimum spanning tree.
    pub fn network(&self) -> Result<Vec<Link>> {
        let (mut sets, mut network) = (UnionFind::new(self.islands + 1), Vec::new());
        loop {
            let (roots, before) =
                (Vec::from_iter((0..=self.islands as u32).map(|island| sets.root(island))), network.len());
            let links =
                self.best_links(|island| roots[island as usize], |group| group)?.into_iter().flatten();
            network.extend(links.filter(|link| sets.join(link.islands[0], link.islands[1]).is_some()));
            if network.len() == before {
                return Ok(network);
            }
        }
    }

    pub fn within(&self, length: f64) -> Result<Vec<Link>> {
        let (limit, all) = (self.ruler.key_of(length * (1.0 + TOLERANCE)), Mutex::new(HashMap::new()));
        self.each_share(&|island| island, |walk, pieces| {
            let mut best = HashMap::new();
            for piece in pieces {
                walk.from(piece, &mut Within { island: piece.island, limit, best: &mut best });
            }
            let mut all = all.lock().unwrap_or_else(PoisonError::into_inner);
            for (pair, link) in best {
                link.into_iter().for_each(|link| keep_better(all.entry(pair).or_default(), link));
            }
            afford_pairs(all.len() as u64, 3 * memory::bytes_of::<Link>(all.len()))
        })?;
        Ok(all.into_inner().unwrap_or_else(PoisonError::into_inner).into_values().flatten().collect())
    }

    /// For each `slot`, the best link from one of its groups to another group.
    fn best_links(
        &self,
        group: impl Fn(u32) -> u32 + Sync,
        slot: impl Fn(u32) -> u32 + Sync,
    ) -> Result<Vec<Option<Link>>> {
        memory::afford("the bridges", 0, 2 * memory::bytes_of::<Link>(self.islands))?;
        let bounds = Vec::from_iter((0..=self.islands).map(|_| AtomicU64::new(f64::INFINITY.to_bits())));
        let best = Mutex::new(vec![None; self.islands + 1]);
        self.each_share(&group, |walk, pieces| {
            let search = |piece: &Piece| {
                let slot = slot(group(piece.island)) as usize;
                let mut nearest = Nearest { bound: &bounds[slot], best: None };
                walk.from(piece, &mut nearest);
                Some((slot, nearest.best?))
            };
            let found: Vec<_> = pieces.iter().filter_map(search).collect();
            let mut best = best.lock().unwrap_or_else(PoisonError::into_inner);
            found.into_iter().for_each(|(slot, link)| keep_better(&mut best[slot], link));
            Ok(())
        })?;
        Ok(best.into_inner().unwrap_or_else(PoisonError::into_inner))
    }

    fn each_share(
        &self,
        group: &(dyn Fn(u32) -> u32 + Sync),
        work: impl Fn(&Walk, &[Piece]) -> Result<()> + Sync,
    ) -> Result<()> {
        let walks = Vec::from_iter(self.forest.iter().map(|tree| Walk {
            search: self,
            tree,
            group,
            groups: tree.groups(group),
        }));
        let shares =
            walks.iter().flat_map(|walk| walk.tree.pieces.chunks(SHARE).map(move |pieces| (walk, pieces)));
        parallel::map("linking", shares, |(walk, pieces)| work(walk, pieces)).map(drop)
    }

    #[inline(always)]
    fn key(&self, one: &Bounds, other: &Bounds) -> f64 {
        self.ruler.key(one.apart(other, self.periods).map(|offset| offset.saturating_sub(self.slack).into()))
    }
}

struct Walk<'a> {
    search: &'a Search,
    tree: &'a Tree,
    group: &'a (dyn Fn(u32) -> u32 + Sync),
    /// Of each node.
    groups: Vec<u32>,
}

impl Walk<'_> {
    fn from(&self, piece: &Piece, quarry: &mut impl Quarry) {
        self.visit(self.tree.nodes.len() - 1, 0.0, (piece, (self.group)(piece.island)), quarry);
    }

    /// The node is `key` away.
    fn visit(&self, node: usize, key: f64, (piece, group): (&Piece, u32), quarry: &mut impl Quarry) {
        if self.groups[node] == group || key > quarry.bound(self.groups[node]) {
            return;
        }
        let nodes = &self.tree.nodes;
        if let Some(children) = nodes[node].children {
            let [one, other] =
                children.map(|child| (self.search.key(&piece.bounds, &nodes[child].bounds), child));
            for (key, child) in if one <= other { [one, other] } else { [other, one] } {
                self.visit(child, key, (piece, group), quarry);
            }
            return;
        }
        for other in &self.tree.pieces[nodes[node].pieces.clone()] {
            let theirs = (self.group)(other.island);
            if theirs != group
                && let Some(link) = self.closest(piece, other, quarry.bound(theirs))
            {
                quarry.offer(theirs, link);
            }
        }
    }

    /// Unless its key is above `bound`.
    fn closest(&self, one: &Piece, other: &Piece, mut bound: f64) -> Option<Link> {
        let mut best = None;
        if self.search.key(&one.bounds, &other.bounds) > bound {
            return None;
        }
        for from in one.cells() {
            if self.search.key(&Bounds::of(from), &other.bounds) > bound {
                continue;
            }
            for to in other.cells() {
                let key = self.search.key(&Bounds::of(from), &Bounds::of(to));
                if key <= bound {
                    let (ends, islands) = if from < to {
                        ([from, to], [one.island, other.island])
                    } else {
                        ([to, from], [other.island, one.island])
                    };
                    keep_better(&mut best, Link { key, ends, islands });
                    bound = key;
                }
            }
        }
        best
    }
}
