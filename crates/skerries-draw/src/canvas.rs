//! Pixels, and anti-aliased shapes and text on them.

use std::ops::Range;
use std::sync::LazyLock;

use ab_glyph::{Font, FontRef, ScaleFont, point};

use crate::palette::{PAPER, Rgb};

/// An x and a y, in pixels. Whole numbers are the corners of pixels.
pub(crate) type Position = [f32; 2];

static FONTS: LazyLock<[FontRef; 2]> = LazyLock::new(|| {
    [ttf_noto_sans::REGULAR, ttf_noto_sans::BOLD].map(|bytes| FontRef::try_from_slice(bytes).expect("a font"))
});

/// Whether the font has every letter of a `text`: it has Latin, Greek and Cyrillic.
pub fn can_write(text: &str) -> bool {
    text.chars().all(|letter| FONTS[0].glyph_id(letter).0 != 0)
}

/// A font size, in pixels, and a weight.
#[derive(Clone, Copy)]
pub(crate) struct TextStyle {
    pub em: f32,
    pub bold: bool,
}

impl TextStyle {
    pub fn plain(em: f32) -> Self {
        Self { em, bold: false }
    }

    fn font(self) -> impl ScaleFont<&'static FontRef<'static>> {
        let font = &FONTS[usize::from(self.bold)];
        font.into_scaled(self.em * font.height_unscaled() / font.units_per_em().unwrap_or(1.0))
    }

    pub fn width(self, text: &str) -> f32 {
        let font = self.font();
        text.chars().map(|letter| font.h_advance(font.glyph_id(letter))).sum()
    }
}

#[derive(Clone)]
pub(crate) struct Canvas {
    pub width: usize,
    pub height: usize,
    pub pixels: Vec<Rgb>,
}

impl Canvas {
    pub fn new(width: usize, height: usize) -> Self {
        Self { width, height, pixels: vec![PAPER; width * height] }
    }

    pub fn from_fn(width: usize, height: usize, colour: impl Fn(usize, usize) -> Rgb) -> Self {
        let mut canvas = Self::new(width, height);
        canvas.fill([0.0; 2], [width, height], colour);
        canvas
    }

    fn blend(&mut self, x: usize, y: usize, colour: Rgb, coverage: f32) {
        if coverage > 0.0 && x < self.width && y < self.height {
            for (old, new) in self.pixels[y * self.width + x].iter_mut().zip(colour) {
                *old = (f32::from(*old) + (f32::from(new) - f32::from(*old)) * coverage.min(1.0) + 0.5) as u8;
            }
        }
    }

    /// Fills whole pixels. `colour` is given each one's offset from `corner`.
    pub fn fill(&mut self, corner: Position, size: [usize; 2], colour: impl Fn(usize, usize) -> Rgb) {
        let [left, top] = corner.map(|at| at.round() as usize);
        for (y, row) in self.pixels.chunks_mut(self.width).skip(top).take(size[1]).enumerate() {
            row.iter_mut().skip(left).take(size[0]).enumerate().for_each(|(x, pixel)| *pixel = colour(x, y));
        }
    }

    /// As [`fill`](Self::fill), inside a hairline.
    pub fn panel(
        &mut self,
        corner: Position,
        size: [usize; 2],
        edge: Rgb,
        colour: impl Fn(usize, usize) -> Rgb,
    ) {
        self.fill(corner.map(|at| at - 1.0), size.map(|side| side + 2), |_, _| edge);
        self.fill(corner, size, colour);
    }

    /// Fills a shape within `reach` of `centre`. `distance` is its signed distance function.
    pub fn fill_shape(
        &mut self,
        centre: Position,
        reach: f32,
        colour: Rgb,
        distance: impl Fn(f32, f32) -> f32,
    ) {
        for y in span(centre[1], centre[1], reach, self.height) {
            for x in span(centre[0], centre[0], reach, self.width) {
                let outside = distance(x as f32 + 0.5 - centre[0], y as f32 + 0.5 - centre[1]);
                self.blend(x, y, colour, 0.5 - outside);
            }
        }
    }

    /// Strokes segments with round ends. Where they overlap, the ink is laid once.
    pub fn stroke(&mut self, segments: impl Iterator<Item = [Position; 2]>, width: f32, colour: Rgb) {
        let (mut coverages, radius) = (vec![0u8; self.pixels.len()], width / 2.0);
        for [from, to] in segments {
            let (across, down) = (to[0] - from[0], to[1] - from[1]);
            let length_squared = (across * across + down * down).max(1e-12);
            for y in span(from[1], to[1], radius, self.height) {
                let dy = y as f32 + 0.5 - from[1];
                // Only the part of the segment that is near this row can cover it.
                let x_at = |dy: f32| from[0] + across * (dy / down).clamp(0.0, 1.0);
                let near = if down == 0.0 {
                    [from[0], to[0]]
                } else {
                    [-1.0, 1.0].map(|side| x_at(dy + side * (radius + 1.0)))
                };
                for x in span(near[0], near[1], radius, self.width) {
                    let dx = x as f32 + 0.5 - from[0];
                    let along = ((dx * across + dy * down) / length_squared).clamp(0.0, 1.0);
                    let outside = (dx - along * across).hypot(dy - along * down) - radius;
                    let coverage = &mut coverages[y * self.width + x];
                    *coverage = (*coverage).max(((0.5 - outside) * 255.0) as u8);
                }
            }
        }
        for (index, &coverage) in coverages.iter().enumerate().filter(|(_, coverage)| **coverage > 0) {
            self.blend(index % self.width, index / self.width, colour, f32::from(coverage) / 255.0);
        }
    }

    /// Writes from `start`, which is level with the middle of a digit.
    pub fn write(&mut self, start: Position, style: TextStyle, colour: Rgb, text: &str) {
        let font = style.font();
        let mut pen = point(start[0], (start[1] + 0.36 * style.em).round());
        for letter in text.chars() {
            let glyph = font.glyph_id(letter).with_scale_and_position(font.scale(), pen);
            pen.x += font.h_advance(glyph.id);
            let Some(outline) = font.outline_glyph(glyph) else { continue };
            let corner = outline.px_bounds().min;
            outline.draw(|x, y, coverage| {
                let (x, y) = (corner.x + x as f32, corner.y + y as f32);
                if x >= 0.0 && y >= 0.0 {
                    self.blend(x as usize, y as usize, colour, coverage);
                }
            });
        }
    }

    pub fn write_centred(&mut self, [x, y]: Position, style: TextStyle, colour: Rgb, text: &str) {
        self.write([x - style.width(text) / 2.0, y], style, colour, text);
    }
}

/// The pixels, of `len`, that are within `margin` of the interval between two positions.
fn span(one: f32, other: f32, margin: f32, len: usize) -> Range<usize> {
    (one.min(other) - margin - 1.0) as usize..len.min((one.max(other) + margin + 2.0) as usize)
}
