//! Disjoint sets in which the least member stands for each.

#[derive(Default)]
pub(crate) struct UnionFind {
    /// Never greater than the member itself.
    parents: Vec<u32>,
}

impl UnionFind {
    pub fn new(len: usize) -> Self {
        Self { parents: (0..len as u32).collect() }
    }

    #[inline(always)]
    pub fn len(&self) -> usize {
        self.parents.len()
    }

    /// Adds sets of one member until there are `len` members.
    #[inline(always)]
    pub fn grow_to(&mut self, len: u32) {
        self.parents.extend(self.parents.len() as u32..len);
    }

    #[inline(always)]
    pub fn root(&mut self, mut member: u32) -> u32 {
        loop {
            let parent = self.parents[member as usize];
            let grandparent = self.parents[parent as usize];
            self.parents[member as usize] = grandparent;
            if parent == grandparent {
                return parent;
            }
            member = grandparent;
        }
    }

    /// Makes two sets one. Returns the root that is one no longer, unless they were one already.
    #[inline(always)]
    pub fn join(&mut self, one: u32, other: u32) -> Option<u32> {
        let (one, other) = (self.root(one), self.root(other));
        self.parents[one.max(other) as usize] = one.min(other);
        (one != other).then_some(one.max(other))
    }

    /// For each member, how many sets have a lesser root than its own; and the count of sets.
    #[inline(always)]
    pub fn into_ranks(self) -> (Vec<u32>, usize) {
        let (mut ranks, mut count) = (self.parents, 0);
        for member in 0..ranks.len() {
            let parent = ranks[member] as usize;
            ranks[member] = count;
            ranks[member] = ranks[parent];
            count += u32::from(parent == member);
        }
        (ranks, count as usize)
    }
}
