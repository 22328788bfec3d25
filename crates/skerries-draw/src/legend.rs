//! The legend under a map, with its colour bar and its scale bar.

use crate::canvas::{Canvas, Position, TextStyle};
use crate::numbers::{round_length, ticks};
use crate::painter::has_room;
use crate::palette::{FAINT_INK, INK, ISLANDS, PAPER};
use crate::{Backdrop, Mark, Scale, Scene, Stroke};

pub(crate) enum Symbol {
    Backdrop(Backdrop),
    Islands,
    Line(Stroke),
    Mark(Mark),
    /// Of so many pixels.
    ScaleBar(f32),
}

impl Symbol {
    pub fn width(&self, em: f32) -> f32 {
        match self {
            Self::ScaleBar(pixels) => *pixels,
            Self::Islands | Self::Line(_) => 1.8 * em,
            _ => em,
        }
    }

    /// From the middle of its left side.
    pub fn draw(&self, canvas: &mut Canvas, [x, y]: Position, em: f32) {
        let width = self.width(em);
        let (corner, size) = ([x, y - em / 2.0], [width as usize, em as usize]);
        match *self {
            Self::Backdrop(backdrop) => {
                canvas.panel(corner, size, FAINT_INK, |x, y| backdrop.colour_at(x, y))
            }
            Self::Islands => canvas.panel(corner, size, FAINT_INK, |x, _| ISLANDS[3 * x / size[0]]),
            Self::Line(stroke) => stroke.draw(canvas, 0.15 * em, || [[[x, y], [x + width, y]]].into_iter()),
            Self::Mark(mark) => mark.draw(canvas, [x + em / 2.0, y], 0.5 * em),
            Self::ScaleBar(_) => {
                let colour = |x: usize, _| if (4 * x / size[0]).is_multiple_of(2) { INK } else { PAPER };
                canvas.panel([x, y - em / 8.0], [size[0], size[1] / 4], INK, colour);
            }
        }
    }
}

struct Entry {
    symbol: Symbol,
    name: String,
    /// From the legend's top-left corner.
    offset: Position,
}

pub(crate) struct Legend<'a> {
    scale: Option<&'a Scale>,
    entries: Vec<Entry>,
    width: f32,
    em: f32,
}

/// Heights, in ems.
const COLOUR_BAR: f32 = 4.4;
const ROW: f32 = 1.7;

impl<'a> Legend<'a> {
    /// Lays the legend out in rows of `width` pixels. It names `marks`, and what else is to be seen.
    pub fn new(scene: &'a Scene, marks: Vec<Mark>, width: f32, em: f32) -> Self {
        let symbols = symbols(scene, marks);
        let mut legend = Self { scale: scene.scale.as_ref(), entries: Vec::new(), width, em };
        let mut pen = [0.0; 2];
        for (symbol, name) in
            symbols.into_iter().map(|(symbol, name)| (symbol, name.into())).chain(scale_bar(scene))
        {
            let room = symbol.width(em) + 0.5 * em + TextStyle::plain(em).width(&name);
            if pen[0] + room > width {
                pen = [0.0, pen[1] + ROW * em];
            }
            let left = if matches!(symbol, Symbol::ScaleBar(_)) { width - room } else { pen[0] };
            legend.entries.push(Entry { symbol, name, offset: [left, pen[1]] });
            pen[0] += room + 1.3 * em;
        }
        legend
    }

    fn bar_height(&self) -> f32 {
        self.scale.map_or(0.0, |_| COLOUR_BAR * self.em)
    }

    pub fn height(&self) -> f32 {
        self.bar_height() + self.entries.last().map_or(0.0, |entry| entry.offset[1] + ROW * self.em)
    }

    pub fn draw(&self, canvas: &mut Canvas, [left, top]: Position) {
        let em = self.em;
        if let Some(scale) = self.scale {
            self.draw_colour_bar(canvas, scale, [left, top]);
        }
        for Entry { symbol, name, offset } in &self.entries {
            let (x, y) = (left + offset[0], top + self.bar_height() + offset[1] + ROW * em / 2.0);
            let width = symbol.width(em);
            symbol.draw(canvas, [x, y], em);
            canvas.write([x + width + 0.5 * em, y], TextStyle::plain(em), INK, name);
        }
    }

    fn draw_colour_bar(&self, canvas: &mut Canvas, scale: &Scale, [left, top]: Position) {
        let (em, width) = (self.em, self.width.min(36.0 * self.em).floor());
        canvas.write([left, top + 0.8 * em], TextStyle::plain(em), INK, &scale.label);
        let colour =
            |x: usize, _| scale.shade(if scale.low < scale.high { x as f64 / f64::from(width) } else { 0.5 });
        canvas.panel([left, top + 1.7 * em], [width as usize, (0.8 * em) as usize], FAINT_INK, colour);
        let (style, mut free_from) = (TextStyle::plain(0.9 * em), 0.0);
        for (value, text) in ticks(scale.low, scale.high, scale.is_whole) {
            let (x, room) = (left + scale.share(value) as f32 * width, style.width(&text));
            canvas.fill([x - 0.6, top + 2.5 * em], [1, (0.35 * em) as usize], |_, _| FAINT_INK);
            let start = (x - room / 2.0).min(left + self.width + em - room).max(left - em);
            if start >= free_from {
                canvas.write([start, top + 3.5 * em], style, FAINT_INK, &text);
                free_from = start + room + em / 2.0;
            }
        }
    }
}

/// What is to be seen in a `scene`, and its `marks`, each with its name.
pub(crate) fn symbols(scene: &Scene, marks: Vec<Mark>) -> Vec<(Symbol, &'static str)> {
    let key = scene.key();
    let backdrops =
        key.backdrops.iter().filter(|entry| entry.0 != Backdrop::Crossed || scene.frame.is_roomy());
    let name =
        |mark: Mark| key.marks.iter().find(|entry| entry.0 == mark).map_or(mark.name(), |entry| entry.1);
    let marks = marks.into_iter().filter(|&mark| has_room(&scene.frame, mark));
    let islands = scene.has_islands().then_some((Symbol::Islands, key.islands));
    islands
        .into_iter()
        .chain(backdrops.map(|&(backdrop, name)| (Symbol::Backdrop(backdrop), name)))
        .chain(scene.lines.first().map(|_| (Symbol::Line(scene.stroke), key.lines)))
        .chain(marks.map(|mark| (Symbol::Mark(mark), name(mark))))
        .collect()
}

fn scale_bar(scene: &Scene) -> Option<(Symbol, String)> {
    let across = scene.frame.orientation.metres_across?;
    let (metres, name) = round_length(across / 5.0);
    let pixels = (metres / across) as f32 * scene.frame.across.pixels as f32;
    (pixels >= 16.0).then_some((Symbol::ScaleBar(pixels), name))
}
