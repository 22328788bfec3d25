//! Where the sections of two planes touch.
//!
//! Rows are taken in the [strips](crate::islands) that hold their labels. One bit stands for each stretch
//! along which two merged runs touch, or for a corner at which they alone do:
//!
//! ```text
//! before     # # # . . # . .
//! own        . # # # # . # #
//! straight   . 1 . . . . . .
//! falling    . . . . . . 1 .   the cell before is to the left
//! rising     . . . . . 1 . .   the own cell is to the left
//! ```
//!
//! Cells that lie face to face come first. Whatever such a cell joins aslant is beside its partner, and so
//! in its partner's section. Only the other, *lone*, cells are then tried at their edges and corners.

use crate::Islands;
use crate::grid::mask::{self, Bit};
use crate::islands::RowLabels;
use crate::volume::Neighbours;

/// The lone land of a row in each plane, with a mask for its straight contacts and one for its diagonals.
type Rows<'a> = ([&'a [u64]; 2], [u64; 2]);

/// Calls `join` with the numbers of sections that touch: enough pairs to join all that do. It says whether
/// they are of one class.
#[inline(always)]
pub fn each_pair(planes: [&Islands; 2], neighbours: Neighbours, mut join: impl FnMut(u32, u32) -> bool) {
    let (land, height) =
        (planes.map(|plane| plane.map().land()), planes[0].strip_rows().min(planes[1].strip_rows()));
    let (rows, stride) = (land[0].shape().rows, land[0].stride());
    let strip = |top: usize| top..rows.min(top + height);
    let words = |top: usize| top * stride..strip(top).end * stride;
    let mut lone = land.map(|land| land.words().to_vec());
    for top in (0..rows).step_by(height) {
        let labels = [planes[0].row_labels(top), planes[1].row_labels(top)];
        if !labels[0].is_empty() && !labels[1].is_empty() {
            let [before, own] = &mut lone;
            face_to_face(labels, [&mut before[words(top)], &mut own[words(top)]], &mut join);
        }
    }
    if neighbours == Neighbours::Six {
        return;
    }
    for top in (0..rows).step_by(height).filter(|&top| mask::any(&lone[1][words(top)])) {
        let others = (top.saturating_sub(height)..rows.min(top + height + 1)).step_by(height);
        for other in others.filter(|&other| mask::any(&lone[0][words(other)])) {
            let (mut pairs, mut count) = ([([&[][..]; 2], [0; 2]); 4], 0);
            for upper in strip(other) {
                for lower in strip(top).filter(|lower| lower.abs_diff(upper) < 2) {
                    let has = [upper != lower, upper == lower || neighbours == Neighbours::TwentySix];
                    let land = [&lone[0][upper * stride..][..stride], &lone[1][lower * stride..][..stride]];
                    pairs[count] = (land, has.map(|has| u64::from(has).wrapping_neg()));
                    count += 1;
                }
            }
            aslant([planes[0].row_labels(other), planes[1].row_labels(top)], &pairs[..count], &mut join);
        }
    }
}

/// Joins the merged runs of a strip in each plane, and takes the cells that have joined out of their `land`.
#[inline(always)]
fn face_to_face(
    [before, own]: [RowLabels; 2],
    [upper, lower]: [&mut [u64]; 2],
    join: &mut impl FnMut(u32, u32) -> bool,
) {
    // Where the strip has one row, that serves twice.
    let second = upper.len() - own.starts.len();
    let (mut uppers, mut lowers, mut carry, mut was_apart) = (0, 0, 0, 0);
    for (word, (&upper_starts, &lower_starts)) in before.starts.iter().zip(own.starts).enumerate() {
        let both = [upper[word] & lower[word], upper[second + word] & lower[second + word]];
        let straight = both[0] | both[1];
        let goes_on = straight & (straight << 1 | carry) & !(upper_starts | lower_starts);
        let mut apart = was_apart & goes_on;
        for bit in mask::ones(straight & !goes_on) {
            let [one, other] = [
                uppers + mask::count_through(upper_starts, bit),
                lowers + mask::count_through(lower_starts, bit),
            ];
            apart |= u64::from(!join(before.nth_number(one - 1), own.nth_number(other - 1))) << bit;
        }
        // A carry runs from each first cell to the end of its stretch.
        apart |= goes_on & !(goes_on | apart).wrapping_add(apart);
        for (at, both) in [word, second + word].into_iter().zip(both) {
            (upper[at], lower[at]) = (upper[at] & (apart | !both), lower[at] & (apart | !both));
        }
        uppers += upper_starts.count_ones() as usize;
        lowers += lower_starts.count_ones() as usize;
        (carry, was_apart) = (straight >> 63, apart >> 63);
    }
}

#[inline(always)]
fn aslant([before, own]: [RowLabels; 2], pairs: &[Rows], join: &mut impl FnMut(u32, u32) -> bool) {
    let (mut uppers, mut lowers, mut carry) = (0, 0, 0);
    for (word, (&upper_starts, &lower_starts)) in before.starts.iter().zip(own.starts).enumerate() {
        let (mut straight, mut falling, mut rising) = (0, 0, 0);
        for &([upper, lower], [has_straight, has_diagonals]) in pairs {
            straight |= upper[word] & lower[word] & has_straight;
            falling |= mask::left_neighbours(upper, word) & lower[word] & has_diagonals;
            rising |= upper[word] & mask::left_neighbours(lower, word) & has_diagonals;
        }
        // A contact is news only if one beside it is not of the same two merged runs.
        let (went_on, upper_goes_on, lower_goes_on) = (straight << 1 | carry, !upper_starts, !lower_starts);
        let falling = falling & !(straight & upper_goes_on | went_on & lower_goes_on);
        let rising = rising & !(straight & lower_goes_on | went_on & upper_goes_on);
        let upper = |count: usize| before.nth_number(uppers + count - 1);
        let lower = |count: usize| own.nth_number(lowers + count - 1);
        for bit in Bit::each_of(straight & !(went_on & upper_goes_on & lower_goes_on)) {
            join(upper(bit.count_through(upper_starts)), lower(bit.count_through(lower_starts)));
        }
        for bit in Bit::each_of(falling) {
            join(upper(bit.count_before(upper_starts)), lower(bit.count_through(lower_starts)));
        }
        for bit in Bit::each_of(rising) {
            join(upper(bit.count_through(upper_starts)), lower(bit.count_before(lower_starts)));
        }
        uppers += upper_starts.count_ones() as usize;
        lowers += lower_starts.count_ones() as usize;
        carry = straight >> 63;
    }
}
