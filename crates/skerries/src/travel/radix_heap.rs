//! A radix heap (Ahuja, Mehlhorn, Orlin and Tarjan, "Faster algorithms for the shortest path problem",
//! 1990), which hands out all the nodes of one key at once.

use crate::Result;
use crate::engine::memory;

pub(crate) struct RadixHeap {
    /// The key that was last asked for. None may be less.
    floor: u64,
    /// Keys with their nodes, by the highest bit in which each differs from that.
    buckets: [Vec<(u64, usize)>; 65],
    /// The least key in each.
    least: [u64; 65],
    /// A bit for each that is not empty.
    taken: u128,
}

impl RadixHeap {
    pub fn new(floor: u64) -> Self {
        Self { floor, buckets: std::array::from_fn(|_| Vec::new()), least: [u64::MAX; 65], taken: 0 }
    }

    /// Empties it, and keeps its buffers.
    pub fn clear(&mut self) {
        self.buckets.iter_mut().for_each(Vec::clear);
        (self.floor, self.least, self.taken) = (0, [u64::MAX; 65], 0);
    }

    #[inline(always)]
    fn bucket(&self, key: u64) -> usize {
        64 - (key ^ self.floor).leading_zeros() as usize
    }

    #[inline(always)]
    pub fn push(&mut self, key: u64, node: usize) -> Result<()> {
        let bucket = self.bucket(key);
        (self.least[bucket], self.taken) = (self.least[bucket].min(key), self.taken | 1 << bucket);
        memory::push(&mut self.buckets[bucket], (key, node))
    }

    pub fn least(&self) -> Option<u64> {
        self.least.get(self.taken.trailing_zeros() as usize).copied()
    }

    /// Adds the nodes of a `key` to `nodes`. No key may be less.
    pub fn pop(&mut self, key: u64, nodes: &mut Vec<usize>) -> Result<()> {
        let bucket = self.bucket(key);
        let mut entries = std::mem::take(&mut self.buckets[bucket]);
        (self.floor, self.least[bucket], self.taken) = (key, u64::MAX, self.taken & !(1 << bucket));
        for (own, node) in entries.drain(..) {
            if own == key { memory::push(nodes, node) } else { self.push(own, node) }?;
        }
        self.buckets[bucket] = entries;
        Ok(())
    }
}
