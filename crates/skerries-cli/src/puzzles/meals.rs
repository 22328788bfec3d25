//! The baby shark's meals, retold with the path to each and the fish that tied with it.

use std::collections::HashMap;
use std::collections::hash_map::Entry;

use skerries::{Cell, Forager, Result, Shape};

use super::Case;
use super::explain::{draw, or_dot};
use crate::people::count;

const FIRST_SIZE: u32 = 2;
const STEPS: [(char, isize, isize); 4] = [('U', -1, 0), ('L', 0, -1), ('R', 0, 1), ('D', 1, 0)];
const RIVALS_NAMED: usize = 3;

pub fn explain(case: &Case) -> Result<String> {
    let feast = Forager::new().feed(case)?;
    let mut sea =
        Sea { shape: case.shape(), fish: case.values().to_vec(), shark: feast.start(), size: FIRST_SIZE };
    sea.eat(feast.start(), FIRST_SIZE);
    let mut lines = vec![
        format!("The shark (S) starts at {} with size {FIRST_SIZE}.", feast.start()),
        draw(case.shape(), |cell| if cell == feast.start() { "S".into() } else { or_dot(case[cell]) }),
    ];
    let mut rows = vec![["meal", "path", "to", "fish", "time", "size", "chosen as"].map(String::from)];
    for (index, meal) in feast.meals().iter().enumerate() {
        let (path, rivals) = sea.way_to(meal.cell);
        rows.push([
            (index + 1).to_string(),
            path,
            meal.cell.to_string(),
            meal.prey.to_string(),
            meal.time.to_string(),
            if meal.size > sea.size {
                format!("{} -> {}", sea.size, meal.size)
            } else {
                meal.size.to_string()
            },
            tie_break(meal.cell, &rivals),
        ]);
        sea.eat(meal.cell, meal.size);
    }
    if rows.len() > 1 {
        lines.push(format!("\n{}", table(&rows)));
    }
    lines.push(format!("\nIt stops after {}: {}.", count(feast.time(), "move"), sea.why_it_stops()));
    Ok(lines.join("\n"))
}

struct Sea {
    shape: Shape,
    fish: Vec<u32>,
    shark: Cell,
    size: u32,
}

impl Sea {
    fn fish_at(&self, cell: Cell) -> u32 {
        self.fish[cell.row * self.shape.cols + cell.col]
    }

    fn eat(&mut self, cell: Cell, new_size: u32) {
        self.fish[cell.row * self.shape.cols + cell.col] = 0;
        (self.shark, self.size) = (cell, new_size);
    }

    fn is_edible(&self, fish: u32) -> bool {
        (1..self.size).contains(&fish)
    }

    fn step(&self, from: Cell, down: isize, across: isize) -> Option<Cell> {
        let cell = Cell::new(from.row.checked_add_signed(down)?, from.col.checked_add_signed(across)?);
        (self.shape.contains(cell) && self.fish_at(cell) <= self.size).then_some(cell)
    }

    /// A shortest path to `prey`, and the other edible fish that are just as near, in raster order.
    fn way_to(&self, prey: Cell) -> (String, Vec<Cell>) {
        let (mut came_from, mut wave) = (HashMap::from([(self.shark, None)]), vec![self.shark]);
        while !wave.is_empty() && !came_from.contains_key(&prey) {
            for from in std::mem::take(&mut wave) {
                for (letter, down, across) in STEPS {
                    let Some(cell) = self.step(from, down, across) else { continue };
                    if let Entry::Vacant(entry) = came_from.entry(cell) {
                        entry.insert(Some((from, letter)));
                        wave.push(cell);
                    }
                }
            }
        }
        let back: Vec<_> = std::iter::successors(came_from[&prey], |(cell, _)| came_from[cell]).collect();
        wave.retain(|&cell| cell != prey && self.is_edible(self.fish_at(cell)));
        wave.sort();
        (back.iter().rev().map(|&(_, letter)| letter).collect(), wave)
    }

    fn why_it_stops(&self) -> String {
        if self.fish.iter().any(|&fish| self.is_edible(fish)) {
            format!("fish larger than {} bar the way to every fish that it could eat", self.size)
        } else if self.fish.iter().any(|&fish| fish > 0) {
            format!("no fish that is left is smaller than {}", self.size)
        } else {
            "no fish is left".into()
        }
    }
}

fn tie_break(prey: Cell, rivals: &[Cell]) -> String {
    let rule = match rivals.iter().filter(|rival| rival.row == prey.row).count() {
        _ if rivals.is_empty() => return "nearest".into(),
        0 => "topmost",
        level if level == rivals.len() => "leftmost",
        _ => "topmost, then leftmost",
    };
    let mut named: Vec<_> = rivals.iter().take(RIVALS_NAMED).map(Cell::to_string).collect();
    if rivals.len() > RIVALS_NAMED {
        named.push(format!("and {} more", rivals.len() - RIVALS_NAMED));
    }
    format!("{rule}, in a tie with {}", named.join(" "))
}

fn table<const COLUMNS: usize>(rows: &[[String; COLUMNS]]) -> String {
    let widths: [usize; COLUMNS] =
        std::array::from_fn(|column| rows.iter().map(|row| row[column].len()).fold(0, usize::max));
    let line = |row: &[String; COLUMNS]| {
        let padded =
            row.iter().zip(widths).map(|(text, width)| text.clone() + &" ".repeat(width + 2 - text.len()));
        padded.collect::<String>().trim_end().to_owned()
    };
    rows.iter().map(line).collect::<Vec<_>>().join("\n")
}
