//! The legend under a map, with its colour bar and its scale bar.

use crate::canvas::{Canvas, Position, TextStyle};
use crate::ground::grey;
use crate::numbers::{round_length, ticks};
use crate::painter::has_room;
use crate::palette::{FAINT_INK, INK, PAPER, Rgb};
use crate::{Backdrop, Mark, Scale, Scene, Stroke};

pub(crate) enum Symbol {
    Backdrop(Backdrop),
    Islands(&'static [Rgb; 9]),
    Colour(Rgb),
    Greys,
    Line(Stroke),
    Mark(Mark),
    /// Of so many pixels.
    ScaleBar(f32),
}

impl Symbol {
    pub fn width(&self, em: f32) -> f32 {
        match self {
            Self::ScaleBar(pixels) => *pixels,
            Self::Islands(_) | Self::Greys | Self::Line(_) => 1.8 * em,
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
            Self::Islands(colours) => canvas.panel(corner, size, FAINT_INK, |x, _| colours[3 * x / size[0]]),
            Self::Colour(colour) => canvas.panel(corner, size, FAINT_INK, |_, _| colour),
            Self::Greys => canvas.panel(corner, size, FAINT_INK, |x, _| grey(x as f64 / size[0] as f64)),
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

/// A palette with more classes than this is taken for a picture.
const MOST_CLASSES: usize = 40;

impl<'a> Legend<'a> {
    /// Lays the legend out in rows of `width` pixels. It names `marks`, and what else is to be seen.
    pub fn new(scene: &'a Scene, marks: Vec<Mark>, width: f32, em: f32) -> Self {
        let symbols = symbols(scene, marks);
        let mut legend = Self { scale: scene.scale.as_ref(), entries: Vec::new(), width, em };
        let mut pen = [0.0; 2];
        for (symbol, name) in symbols.into_iter().chain(scale_bar(scene)) {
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
        self.scale.map_or(0.0, |scale| if scale.breaks.is_empty() { COLOUR_BAR } else { ROW } * self.em)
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
        if !scale.breaks.is_empty() {
            return;
        }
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
pub(crate) fn symbols(scene: &Scene, marks: Vec<Mark>) -> Vec<(Symbol, String)> {
    let key = scene.key();
    let backdrops =
        key.backdrops.iter().filter(|entry| entry.0 != Backdrop::Crossed || scene.frame.is_roomy());
    let name =
        |mark: Mark| key.marks.iter().find(|entry| entry.0 == mark).map_or(mark.name(), |entry| entry.1);
    let marks = marks.into_iter().filter(|&mark| has_room(&scene.frame, mark));
    let word =
        |index: usize, usual: &str| scene.words.as_ref().map_or(usual, |words| &words[index]).to_owned();
    let backdrops = backdrops.map(|&(backdrop, name)| match backdrop {
        Backdrop::Land | Backdrop::Obstacle => (Symbol::Backdrop(backdrop), word(0, name)),
        Backdrop::Water | Backdrop::Other => (Symbol::Backdrop(backdrop), word(1, name)),
        _ => (Symbol::Backdrop(backdrop), name.into()),
    });
    let classes = Some(scene.classes()).filter(|classes| classes.len() <= MOST_CLASSES).unwrap_or_default();
    let classes = classes.into_iter().map(|class| (scene.palette[usize::from(class)], class.to_string()));
    let colours = scene.scale.iter().flat_map(Scale::classes).chain(classes);
    colours
        .map(|(colour, name)| (Symbol::Colour(colour), name))
        .chain(scene.has_islands().then(|| (Symbol::Islands(scene.island_colours()), word(0, key.islands))))
        .chain(backdrops)
        .chain(scene.ground.iter().filter_map(|ground| Some((Symbol::Greys, ground.label.clone()?))))
        .chain(scene.lines.first().map(|_| (Symbol::Line(scene.stroke), key.lines.into())))
        .chain(marks.map(|mark| (Symbol::Mark(mark), name(mark).into())))
        .collect()
}

fn scale_bar(scene: &Scene) -> Option<(Symbol, String)> {
    let across = scene.frame.orientation.metres_across?;
    let (metres, name) = round_length(across / 5.0);
    let pixels = (metres / across) as f32 * scene.frame.across.pixels as f32;
    (pixels >= 16.0).then_some((Symbol::ScaleBar(pixels), name))
}
