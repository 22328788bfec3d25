//! Patches and their links, in compressed rows.

use crate::Result;
use crate::engine::{memory, parallel};

#[derive(Clone, Copy, Default)]
pub(super) struct Link {
    pub to: u32,
    pub length: f64,
}

pub(super) struct Graph {
    /// Where each patch's links start, and where the last one's end.
    starts: Vec<usize>,
    /// Each patch's, the shortest first.
    links: Vec<Link>,
}

impl Graph {
    /// With a link each way across each of the `gaps`. Of two for one pair, the shorter counts.
    pub fn new(patches: usize, gaps: impl Iterator<Item = (usize, usize, f64)> + Clone) -> Result<Self> {
        let both_ways = gaps
            .filter(|gap| gap.0 != gap.1)
            .flat_map(|(one, other, length)| [(one, other, length), (other, one, length)]);
        let mut starts = memory::zeroed::<usize>(patches + 1)?;
        both_ways.clone().for_each(|(from, ..)| starts[from] += 1);
        (0..patches).for_each(|patch| starts[patch + 1] += starts[patch]);
        let mut links = memory::collect(std::iter::repeat_n(Link::default(), starts[patches]))?;
        for (from, to, length) in both_ways {
            starts[from] -= 1;
            links[starts[from]] = Link { to: to as u32, length: length + 0.0 };
        }
        for own in parallel::split(&mut links, starts.windows(2).map(|ends| ends[1] - ends[0])) {
            own.sort_unstable_by_key(|link| (link.length.to_bits(), link.to));
        }
        Ok(Self { starts, links })
    }

    pub fn patches(&self) -> usize {
        self.starts.len() - 1
    }

    #[inline(always)]
    pub fn links(&self, patch: usize) -> &[Link] {
        &self.links[self.starts[patch]..self.starts[patch + 1]]
    }

    /// Leaves out each link that the ways through two other patches both beat. Whichever one patch is
    /// removed, no shortest path takes such a link. Most are of this kind, since crossing a patch is free.
    pub fn without_detoured_links(self) -> Result<Self> {
        let scratch = || vec![f64::INFINITY; self.patches()];
        let kept = parallel::map_with(
            "linking",
            parallel::ranges(self.patches(), 64),
            scratch,
            |direct, patches| {
                let mut kept = Vec::new();
                for from in patches {
                    self.links(from).iter().rev().for_each(|link| direct[link.to as usize] = link.length);
                    for link in self.links(from).iter().filter(|link| from < link.to as usize) {
                        let last_legs =
                            self.links(link.to as usize).iter().take_while(|leg| leg.length < link.length);
                        let mut detours =
                            last_legs.filter(|leg| direct[leg.to as usize] + leg.length < link.length);
                        if detours.next().is_none_or(|first| detours.all(|other| other.to == first.to)) {
                            memory::push(&mut kept, (from, link.to as usize, link.length))?;
                        }
                    }
                    self.links(from).iter().for_each(|link| direct[link.to as usize] = f64::INFINITY);
                }
                Ok(kept)
            },
        )?;
        Self::new(self.patches(), kept.iter().flatten().copied())
    }
}
