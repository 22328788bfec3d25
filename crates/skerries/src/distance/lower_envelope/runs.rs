//! Where each run of a line is of its own kind, the cells just beyond it are candidates too.

use super::{LowerEnvelope, Offsets};
use crate::distance::formula::Key;
use crate::grid::mask;

impl<K: Key> LowerEnvelope<K> {
    /// Lowers each key to that of the nearest cell of another run. Runs start at the `changes`.
    pub fn end_at(&mut self, offsets: &Offsets<K>, changes: &[u64]) {
        let (len, mut starts) =
            (self.len as isize, mask::columns(changes).map(|start| start as isize).peekable());
        let Some(&first) = starts.peek() else { return };
        let last = changes
            .iter()
            .enumerate()
            .rev()
            .find_map(|(word, bits)| Some(word * 64 + bits.checked_ilog2()? as usize));
        let mut start = last.filter(|_| self.wraps).map(|last| last as isize - len);
        vectorized!(_ => for end in starts.map(Some).chain([self.wraps.then_some(first + len)]) {
            let cells = start.unwrap_or(0).max(0)..end.unwrap_or(len).min(len);
            let keys = &mut self.keys[cells.start as usize..cells.end as usize];
            let terms = |other: isize| &offsets.terms[offsets.zero.wrapping_add_signed(cells.start - other)..];
            if let Some(start) = start {
                lower(keys, terms(start - 1));
            }
            if let Some(end) = end {
                lower(keys, terms(end));
            }
            start = end;
        });
    }
}

#[inline(always)]
fn lower<K: Key>(keys: &mut [K], others: &[K]) {
    for (key, &other) in keys.iter_mut().zip(others) {
        *key = if other < *key { other } else { *key };
    }
}
