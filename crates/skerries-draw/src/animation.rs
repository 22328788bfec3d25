//! Replays a scene as a GIF.

use std::cmp::Reverse;
use std::collections::HashMap;
use std::io;

use skerries::internal::report;
use skerries::{Error, ErrorKind, Result};

use crate::canvas::Canvas;
use crate::palette::Rgb;
use crate::picture::Page;
use crate::{Backdrop, Bite, Mark, Point, Replay, Scene, Swatch, brief};

/// The most frames that a wave and a walk have.
const WAVE_FRAMES: usize = 60;
const WALK_FRAMES: usize = 150;

/// The most moves that a trail shows again from earlier frames, so that drawing is linear in the path.
const LONGEST_TAIL: usize = 1000;

/// The one colour of a GIF's 256 that lets the frame before show through.
const TRANSPARENT: u8 = 255;

impl Scene {
    /// The bytes of the animation.
    pub fn gif(&self) -> Result<Vec<u8>> {
        match &self.replay {
            Replay::Wave => self.wave(),
            Replay::Walk { bites, left_over } => self.walk(bites, left_over),
        }
    }

    /// Starts an animation of so many `frames`, which ends in this scene.
    pub fn film(&self, frames: usize) -> Result<Film<'_>> {
        let page = Page::new(self, self.kinds_of_mark());
        Ok(Film { last: self, gif: Gif::new(&page.blank, frames)?, page })
    }

    fn wave(&self) -> Result<Vec<u8>> {
        let page = Page::new(self, self.kinds_of_mark());
        let mut fronts: Vec<f64> = self.swatches.iter().filter_map(Swatch::value).collect();
        fronts.sort_unstable_by(f64::total_cmp);
        fronts.dedup();
        if let Some(scale) = &self.scale
            && fronts.len() >= WAVE_FRAMES
        {
            fronts =
                (1..WAVE_FRAMES).map(|step| scale.high * step as f64 / (WAVE_FRAMES - 1) as f64).collect();
        }
        let starts: Vec<_> = self.marks.iter().copied().filter(|(mark, _)| *mark == Mark::Start).collect();
        let unreached = |bin: usize| match self.swatches[bin] {
            Swatch::Value(_) => Swatch::Backdrop(Backdrop::Water),
            other => other,
        };
        let maps = [
            page.paint(&Vec::from_iter((0..self.swatches.len()).map(unreached))),
            page.paint(&self.swatches),
        ];
        encode(&page.blank, fronts.len() + 1, |index| {
            let Some(&front) = fronts.get(index) else {
                return page.draw_finished(maps[1].clone());
            };
            let is_reached = |bin: usize| self.swatches[bin].value().is_some_and(|value| value < front);
            let swatch = |bin: usize| if is_reached(bin) { self.swatches[bin] } else { unreached(bin) };
            page.draw(self.between(&maps, is_reached), swatch, &[], &starts, &self.caption)
        })
    }

    fn walk(&self, bites: &[Bite], left_over: &[Swatch]) -> Result<Vec<u8>> {
        let (page, path) = (Page::new(self, vec![Mark::Forager(bites[0].size)]), &self.lines[0]);
        let mut emptied_at = vec![0; self.swatches.len()];
        let shown =
            bites.iter().filter(|bite| self.frame.shows((bite.cell.row as f64, bite.cell.col as f64)));
        shown.for_each(|bite| emptied_at[self.frame.bin_of(bite.cell)] = bite.time);
        let frames = path.len().min(WALK_FRAMES);
        let time_of = |index: usize| index * (path.len() - 1) / (frames - 1).max(1);
        let eaten_by = |time: usize| bites.partition_point(|bite| bite.time <= time) - 1;
        let maps = [page.paint(&self.swatches), page.paint(left_over)];
        encode(&page.blank, frames, |index| {
            let (before, time) = (time_of(index.saturating_sub(1)), time_of(index));
            let is_emptied = |bin: usize| emptied_at[bin] <= time;
            let swatch = |bin: usize| if is_emptied(bin) { left_over[bin] } else { self.swatches[bin] };
            let since = bites[eaten_by(before)].time.max(before.saturating_sub(LONGEST_TAIL));
            let (trail, eaten) = (corners(&path[since..=time]), eaten_by(time));
            let size = bites[eaten].size;
            let caption = format!("Move {}: {} eaten, size {size}", brief(time as f64), brief(eaten as f64));
            let forager = (Mark::Forager(size), path[time]);
            page.draw(self.between(&maps, is_emptied), swatch, &[trail], &[forager], &caption)
        })
    }

    /// The map on its way from the first of `maps` to the last. Copying is far quicker than painting.
    fn between(&self, maps: &[Canvas; 2], has_changed: impl Fn(usize) -> bool) -> Canvas {
        let ([rows, cols], stride) = (self.frame.pixel_bins(), self.frame.across.bins());
        let source = |x: usize, y: usize| &maps[usize::from(has_changed(rows[y] * stride + cols[x]))];
        Canvas::from_fn(cols.len(), rows.len(), |x, y| source(x, y).pixels[y * cols.len() + x])
    }
}

/// The ends of a path of single steps, and the points at which it turns.
fn corners(path: &[Point]) -> Vec<Point> {
    let step = |to: usize| (path[to].0 - path[to - 1].0, path[to].1 - path[to - 1].1);
    let is_corner = |&at: &usize| at == 0 || at + 1 == path.len() || step(at) != step(at + 1);
    (0..path.len()).filter(is_corner).map(|at| path[at]).collect()
}

/// An animation whose frames are scenes. The last is the one that it was made from, and gives the legend.
pub struct Film<'a> {
    last: &'a Scene,
    page: Page<'a>,
    gif: Gif,
}

impl Film<'_> {
    /// Adds a frame, which has no island that the last has not.
    pub fn add(&mut self, scene: &Scene) -> Result<()> {
        let Scene { swatches, lines, marks, caption, .. } = scene;
        self.gif.add(self.page.draw(self.page.paint(swatches), |bin| swatches[bin], lines, marks, caption))
    }

    /// Adds the last frame, and gives the bytes.
    pub fn finish(mut self) -> Result<Vec<u8>> {
        self.add(self.last)?;
        self.gif.finish()
    }
}

struct Gif {
    encoder: gif::Encoder<Vec<u8>>,
    shown: Option<Canvas>,
    added: usize,
    frames: usize,
}

impl Gif {
    fn new(page: &Canvas, frames: usize) -> Result<Self> {
        let mut encoder =
            gif::Encoder::new(Vec::new(), page.width as u16, page.height as u16, &[]).map_err(failed)?;
        encoder.set_repeat(gif::Repeat::Infinite).map_err(failed)?;
        Ok(Self { encoder, shown: None, added: 0, frames })
    }

    fn add(&mut self, canvas: Canvas) -> Result<()> {
        report("drawing", self.added as f64 / self.frames as f64)?;
        self.added += 1;
        // In hundredths of a second. Few frames go slowly, and the last one stays.
        let delay = if self.added == self.frames { 250 } else { (600 / self.frames).clamp(8, 50) as u16 };
        let frame = gif::Frame { delay, ..delta_frame(self.shown.as_ref(), &canvas) };
        self.shown = Some(canvas);
        self.encoder.write_frame(&frame).map_err(failed)
    }

    fn finish(self) -> Result<Vec<u8>> {
        self.encoder.into_inner().map_err(failed)
    }
}

fn failed(error: gif::EncodingError) -> Error {
    Error::new(ErrorKind::Io(io::ErrorKind::Other), format!("cannot make the GIF: {error}"))
}

fn encode(page: &Canvas, frames: usize, draw: impl Fn(usize) -> Canvas) -> Result<Vec<u8>> {
    let mut gif = Gif::new(page, frames)?;
    (0..frames).try_for_each(|index| gif.add(draw(index)))?;
    gif.finish()
}

/// The frame that turns `shown` into `canvas`.
/// Colours are quantised by popularity: the commonest are exact.
fn delta_frame(shown: Option<&Canvas>, canvas: &Canvas) -> gif::Frame<'static> {
    let row = |y: usize| y * canvas.width..(y + 1) * canvas.width;
    let is_new_row = |&y: &usize| shown.is_none_or(|shown| shown.pixels[row(y)] != canvas.pixels[row(y)]);
    let rows: Vec<usize> = (0..canvas.height).filter(is_new_row).collect();
    let is_new = |&at: &usize| shown.is_none_or(|shown| shown.pixels[at] != canvas.pixels[at]);
    let changed = || rows.iter().flat_map(|&y| row(y)).filter(is_new).map(|at| (at, &canvas.pixels[at]));
    let mut counts: HashMap<Rgb, usize> = HashMap::new();
    changed().for_each(|(_, colour)| *counts.entry(*colour).or_default() += 1);
    let mut colours: Vec<Rgb> = counts.keys().copied().collect();
    colours.sort_unstable_by_key(|colour| (Reverse(counts[colour]), *colour));

    let mut palette = colours.clone();
    palette.truncate(TRANSPARENT.into());
    let nearest = |colour: Rgb| {
        let gap =
            |other: Rgb| (0..3).map(|part| u32::from(colour[part].abs_diff(other[part])).pow(2)).sum::<u32>();
        (0..palette.len()).min_by_key(|&index| gap(palette[index])).unwrap_or(0) as u8
    };
    let indices: HashMap<Rgb, u8> = colours.into_iter().map(|colour| (colour, nearest(colour))).collect();
    // The frame spans only the rows that change, and one if none does.
    let (top, bottom) = (rows.first().map_or(0, |&y| y), rows.last().map_or(1, |y| y + 1));
    let mut pixels = vec![TRANSPARENT; (bottom - top) * canvas.width];
    changed().for_each(|(at, colour)| pixels[at - row(top).start] = indices[colour]);

    palette.resize(256, [0; 3]);
    let (width, height) = (canvas.width as u16, (bottom - top) as u16);
    let (palette, transparent) = (palette.into_flattened(), shown.map(|_| TRANSPARENT));
    let frame = gif::Frame::from_palette_pixels(width, height, pixels, palette, transparent);
    gif::Frame { top: top as u16, dispose: gif::DisposalMethod::Keep, ..frame }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_path_keeps_its_ends_its_turns_and_where_it_doubles_back() {
        let path = [(0, 0), (0, 1), (0, 2), (1, 2), (2, 2), (3, 2), (2, 2), (1, 2)];
        let path = path.map(|(row, col)| (f64::from(row), f64::from(col)));
        assert_eq!(corners(&path), [path[0], path[2], path[5], path[7]]);
        assert_eq!(corners(&path[..1]), path[..1]);
    }
}
