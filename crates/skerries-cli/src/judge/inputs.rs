//! The seeded inputs of a check, from tiny to the largest.

use skerries::{Grid, Result, Shape};

use super::dice::Dice;
use super::limits::SHARK;
use super::patterns::{EXTREME_LAND, EXTREME_SEAS, LAND, SEAS};
use crate::puzzles::{Case, Problem};

/// Each has an equal share of the inputs. Most mistakes show on a map that a person can work by hand.
const SIDES: [usize; 20] = [2, 3, 4, 4, 5, 5, 5, 6, 6, 6, 6, 6, 7, 8, 10, 14, 20, 35, 100, 100];
const MOST_FIELDS: usize = 3;

pub struct Inputs {
    pub problem: Problem,
    pub seed: u64,
    pub count: u32,
}

impl Inputs {
    /// The cases of one input, numbered from 1.
    pub fn nth(&self, number: u32) -> Result<Vec<Case>> {
        let dice = &mut Dice::new(self.seed, number);
        let cases = if self.problem == Problem::Cabbages { dice.roll(1..=MOST_FIELDS) } else { 1 };
        (0..cases).map(|_| self.case(self.count - number, dice)).collect()
    }

    /// Counting from the end lets even a single input have the largest size.
    fn case(&self, from_end: u32, dice: &mut Dice) -> Result<Case> {
        let shares_left = (u64::from(from_end) * SIDES.len() as u64 / u64::from(self.count)) as usize;
        let (sides, is_extreme) = (self.problem.sides(), shares_left == 0);
        let side = SIDES[SIDES.len() - 1 - shares_left].min(*sides.end());
        let patterns = match (self.problem, is_extreme) {
            (Problem::Shark, false) => SEAS,
            (Problem::Shark, true) => EXTREME_SEAS,
            (_, false) => LAND,
            (_, true) => EXTREME_LAND,
        };
        let other =
            if self.problem.is_square() || is_extreme { side } else { dice.roll(*sides.start()..=side) };
        let shape = dice.pick(&[Shape::new(side, other), Shape::new(other, side)]);
        let mut pattern = patterns[from_end as usize % patterns.len()];
        loop {
            let mut values = pattern(shape, dice);
            if self.problem == Problem::Shark {
                values[dice.below(shape.cells())] = SHARK;
            }
            let case = Grid::new(shape, values)?;
            if self.problem.allows(&case)? {
                return Ok(case);
            }
            // Some patterns fit no valid map on the smallest shapes.
            pattern = dice.pick(&patterns);
        }
    }
}
