//! Where each strand of a tier gets its label from, as rows of bits.
//!
//! One column, its *pick*, stands for each strand: that of its first tie, or else the last before
//! the next strand. Whole rows are worked out at a time, with no branch on any strand.

use super::ties::Ties;
use crate::grid::mask;

/// The picks of one tier at a time.
pub(super) struct Picks {
    pub all: Vec<u64>,
    /// Those of the strands that have no tie, and are not low.
    pub new: Vec<u64>,
    /// Those of the strands that have land in the tier's lower row alone. They come after the others
    /// in raster order, and so must get the later labels.
    pub low: Vec<u64>,
    /// A tie for each pair of strands that hands no label down: a straight one, or a rising slant.
    pub further: Vec<u64>,
}

impl Picks {
    pub fn new(stride: usize) -> Self {
        let [all, new, low, further] = [(); 4].map(|()| vec![0; stride]);
        Self { all, new, low, further }
    }

    /// Moves to the tier whose strands start at `own`. `top` is the land of its upper row, if it has two.
    #[inline(always)]
    pub fn read(&mut self, ties: &Ties, [above, own]: [&[u64]; 2], top: Option<&[u64]>) {
        let Self { all, new, low, further } = self;
        mask::first_or_last(own, ties.words().map(|ties| ties.columns()), all);
        mask::first_or_last(above, ties.straight().iter().copied(), further);
        for ((new, further), (ties, picks)) in new.iter_mut().zip(further).zip(ties.words().zip(&*all)) {
            *new = picks & !ties.columns();
            // A falling slant is at its run's first cell, and so hands the label down. A rising one is
            // left over if its run has an earlier tie, or a falling slant in the same cell.
            *further = *further & ties.straight & !picks | ties.rising & (ties.falling | !picks);
        }
        let Some(top) = top else { return low.fill(0) };
        mask::first_or_last(own, top.iter().copied(), low);
        for ((low, new), top) in low.iter_mut().zip(new).zip(top) {
            *low &= !top;
            *new &= !*low;
        }
    }
}
