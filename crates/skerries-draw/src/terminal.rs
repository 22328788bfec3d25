//! Draws a scene in plain ASCII, which colour only adds to.

use std::collections::HashMap;

use skerries::Shape;
use skerries::volume::Voxel;

use crate::palette::{ACCENT, Palette, Rgb, legible_on};
use crate::{Backdrop, Frame, Mark, Orientation, Scene, Slices, Solid, Stroke, Swatch, brief};

/// The colours that a terminal has.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Colours {
    /// None are to be used.
    None,
    /// The 256 of xterm.
    Indexed,
    /// Any.
    True,
}

/// Where text will be shown.
#[derive(Clone, Copy, Debug)]
pub struct Terminal {
    /// The characters in a line.
    pub columns: usize,
    /// Its colours.
    pub colours: Colours,
    /// How to see more of a map that had to shrink.
    pub advice: &'static str,
}

impl Terminal {
    /// The frame in which a map fits, at two characters to a bin, which is about square.
    pub fn frame(self, shape: Shape, orientation: Orientation) -> Frame {
        let size = (self.columns / 2).max(1);
        let fits = shape.rows.max(shape.cols) <= size;
        Frame::new(shape, if fits { Orientation { aspect: 1.0, ..orientation } } else { orientation }, size)
    }

    /// The same for three slices. Cells that fit are shown as cubes.
    pub fn slices(self, solid: Solid, through: Voxel) -> Slices {
        let size = (self.columns / 2).max(1);
        let fits = 2 * solid.extent.cols + solid.extent.rows < size;
        Slices::new(if fits { Solid { sides: [1.0; 3], ..solid } } else { solid }, through, size)
    }

    fn paint(self, text: &str, background: Rgb) -> String {
        let code = |[red, green, blue]: Rgb| {
            // The levels of xterm's cube are 0, 95, 135, 175, 215 and 255.
            let level = |part: u8| if part < 48 { 0 } else { ((part - 35) / 40).max(1) };
            match self.colours {
                Colours::True => format!("2;{red};{green};{blue}"),
                _ => format!("5;{}", 16 + 36 * level(red) + 6 * level(green) + level(blue)),
            }
        };
        match self.colours {
            Colours::None => text.into(),
            _ => format!("\x1b[38;{};48;{}m{text}\x1b[0m", code(legible_on(background)), code(background)),
        }
    }
}

impl Scene {
    /// The map and its legend, as lines of text.
    pub fn text(&self, terminal: Terminal) -> String {
        let (frame, palette) = (&self.frame, Palette::of(self));
        let (rows, cols) = (frame.down.bins(), frame.across.bins());
        let longest = self.longest_label();
        let has_numbers = !frame.is_shrunk() && cols * (longest + 1) <= terminal.columns;
        let width = if has_numbers { longest } else { 1 };
        let symbol = |swatch: Swatch| match (swatch, &self.scale) {
            (Swatch::Backdrop(backdrop), _) => backdrop_symbol(backdrop).into(),
            (Swatch::Island(id), _) if !has_numbers => {
                char::from(b'a' + palette.island(id).colour as u8).into()
            }
            (Swatch::Class(class), _) if !has_numbers => char::from(b'a' + (class % 26) as u8).into(),
            (Swatch::Value(value), Some(scale)) if !has_numbers => {
                (9.0 * scale.share(value)).round().to_string()
            }
            _ => swatch.label().unwrap_or_default(),
        };
        let over = self.symbols_over();
        let mut lines = Vec::new();
        for row in frame.down.bins_along(rows) {
            let draw = |col: usize| {
                let swatch = self.swatches[row * cols + col];
                let (text, colour) = match over.get(&(row * cols + col)) {
                    Some(symbol) => (symbol.to_string(), ACCENT),
                    None if swatch == Swatch::Backdrop(Backdrop::Crossed) => (symbol(swatch), ACCENT),
                    None => (symbol(swatch), palette.colour(swatch)),
                };
                terminal.paint(&format!("{text:>width$} "), colour)
            };
            lines.push(
                String::from_iter(frame.across.bins_along(cols).into_iter().map(draw)).trim_end().into(),
            );
        }
        lines.extend(self.legend(has_numbers, terminal.advice));
        lines.join("\n")
    }

    /// The symbols that take the place of some bins' own.
    fn symbols_over(&self) -> HashMap<usize, char> {
        // The cells of bridges are swatches already.
        let route =
            self.lines.iter().flatten().filter(|_| self.stroke == Stroke::Route).map(|&point| (point, '*'));
        let marks = self.marks.iter().rev().map(|&(mark, point)| (point, mark_symbol(mark)));
        route.chain(marks).map(|(point, symbol)| (self.frame.bin_at(point), symbol)).collect()
    }

    fn legend(&self, has_numbers: bool, advice: &str) -> Vec<String> {
        let backdrops =
            self.backdrops().into_iter().map(|backdrop| (backdrop_symbol(backdrop), backdrop.name()));
        let route =
            self.lines.first().filter(|_| self.stroke == Stroke::Route).map(|_| ('*', self.lines_name()));
        let marks = self.kinds_of_mark().into_iter().map(|mark| match mark {
            Mark::Meal(_) => (mark_symbol(mark), "meal"),
            _ => (mark_symbol(mark), mark.name()),
        });
        let entries: Vec<_> =
            backdrops.chain(route).chain(marks).map(|(sign, name)| format!("{sign} {name}")).collect();
        let headings = Vec::from_iter(self.panels.iter().map(|panel| &*panel.heading)).join(" | ");
        let mut lines = vec![headings, entries.join("   ")];
        let has_islands = self.has_islands();
        lines.push(match (&self.scale, has_numbers) {
            (Some(scale), true) => format!("Numbers: {}", scale.label),
            (Some(scale), false) => {
                format!("0 to 9 stand for {} to {}: {}", brief(scale.low), brief(scale.high), scale.label)
            }
            (None, true) if has_islands => "Numbers: Island ids".into(),
            (None, false) if has_islands => "Letters: Islands, where neighbours differ".into(),
            _ => String::new(),
        });
        if self.frame.is_shrunk() {
            let [down, across] =
                [self.frame.down, self.frame.across].map(|axis| axis.cells.div_ceil(axis.bins()));
            lines.push(format!("Each symbol stands for up to {down} x {across} cells; {advice}"));
        }
        lines.retain(|line| !line.is_empty());
        lines
    }
}

fn backdrop_symbol(backdrop: Backdrop) -> char {
    match backdrop {
        Backdrop::Water | Backdrop::Other => '.',
        Backdrop::Land | Backdrop::Obstacle | Backdrop::Blocked => '#',
        Backdrop::Start => 'S',
        Backdrop::Goal => 'E',
        Backdrop::Site => 'o',
        Backdrop::Crossed => '*',
        Backdrop::OutOfReach | Backdrop::Infinite => '-',
        Backdrop::Nodata => '?',
        Backdrop::Gap => ' ',
    }
}

fn mark_symbol(mark: Mark) -> char {
    match mark {
        Mark::Start | Mark::Forager(_) => 'S',
        Mark::Goal => 'E',
        Mark::Farthest | Mark::Deepest => 'X',
        Mark::Meal(_) | Mark::Site => 'o',
    }
}
