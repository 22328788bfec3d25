//! Replays a scene as a GIF.

use std::cmp::Reverse;
use std::collections::HashMap;
use std::io;

use skerries::internal::report;
use skerries::{Error, ErrorKind, Result};

use crate::canvas::Canvas;
use crate::palette::Rgb;
use crate::picture::Page;
use crate::{Backdrop, Bite, Mark, Replay, Scene, Swatch, brief};

/// The most frames that a wave and a walk have.
const WAVE_FRAMES: usize = 60;
const WALK_FRAMES: usize = 150;

/// The one colour of a GIF's 256 that lets the frame before show through.
const CLEAR: u8 = 255;

impl Scene {
    /// The bytes of the animation.
    pub fn gif(&self) -> Result<Vec<u8>> {
        match &self.replay {
            Replay::Wave => self.wave(),
            Replay::Walk { bites, left_over } => self.walk(bites, left_over),
        }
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
        encode(&page.blank, fronts.len() + 1, |index| {
            let Some(&front) = fronts.get(index) else {
                let lines: Vec<_> = self.lines.iter().map(Vec::as_slice).collect();
                return page.draw(&self.swatches, &lines, &self.marks, &self.caption);
            };
            let so_far = |&swatch: &Swatch| match swatch {
                Swatch::Value(value) if value >= front => Swatch::Backdrop(Backdrop::Water),
                _ => swatch,
            };
            page.draw(&Vec::from_iter(self.swatches.iter().map(so_far)), &[], &starts, &self.caption)
        })
    }

    fn walk(&self, bites: &[Bite], left_over: &[Swatch]) -> Result<Vec<u8>> {
        let (page, way) = (Page::new(self, vec![Mark::Forager(bites[0].size)]), &self.lines[0]);
        let mut emptied_at = vec![0; self.swatches.len()];
        bites.iter().for_each(|bite| emptied_at[self.frame.bin_of(bite.cell)] = bite.time);
        let frames = way.len().min(WALK_FRAMES);
        let time_of = |index: usize| index * (way.len() - 1) / (frames - 1).max(1);
        let eaten_by = |time: usize| bites.partition_point(|bite| bite.time <= time) - 1;
        encode(&page.blank, frames, |index| {
            let (time, eaten) = (time_of(index), eaten_by(time_of(index)));
            let swatch =
                |bin: usize| if emptied_at[bin] <= time { left_over[bin] } else { self.swatches[bin] };
            let trail = &way[bites[eaten_by(time_of(index.saturating_sub(1)))].time..=time];
            let size = bites[eaten].size;
            let caption = format!("Move {}: {} eaten, size {size}", brief(time as f64), brief(eaten as f64));
            let swatches: Vec<Swatch> = (0..self.swatches.len()).map(swatch).collect();
            page.draw(&swatches, &[trail], &[(Mark::Forager(size), way[time])], &caption)
        })
    }
}

fn encode(page: &Canvas, frames: usize, draw: impl Fn(usize) -> Canvas) -> Result<Vec<u8>> {
    let failed =
        |error| Error::new(ErrorKind::Io(io::ErrorKind::Other), format!("cannot make the GIF: {error}"));
    let mut encoder =
        gif::Encoder::new(Vec::new(), page.width as u16, page.height as u16, &[]).map_err(failed)?;
    encoder.set_repeat(gif::Repeat::Infinite).map_err(failed)?;
    let mut shown = None;
    for index in 0..frames {
        report("drawing", index as f64 / frames as f64)?;
        let canvas = draw(index);
        // In hundredths of a second. Few frames go slowly, and the last one stays.
        let delay = if index + 1 == frames { 250 } else { (600 / frames).clamp(8, 50) as u16 };
        encoder.write_frame(&gif::Frame { delay, ..changes(shown.as_ref(), &canvas) }).map_err(failed)?;
        shown = Some(canvas);
    }
    encoder.into_inner().map_err(failed)
}

/// The frame that turns `shown` into `canvas`. Its commonest colours are exact.
fn changes(shown: Option<&Canvas>, canvas: &Canvas) -> gif::Frame<'static> {
    let is_new = |&(at, colour): &(usize, &Rgb)| shown.is_none_or(|shown| shown.pixels[at] != *colour);
    let changed = || canvas.pixels.iter().enumerate().filter(is_new);
    let mut counts: HashMap<Rgb, usize> = HashMap::new();
    changed().for_each(|(_, colour)| *counts.entry(*colour).or_default() += 1);
    let mut colours: Vec<Rgb> = counts.keys().copied().collect();
    colours.sort_unstable_by_key(|colour| (Reverse(counts[colour]), *colour));

    let mut palette = colours.clone();
    palette.truncate(CLEAR.into());
    let nearest = |colour: Rgb| {
        let gap =
            |other: Rgb| (0..3).map(|part| u32::from(colour[part].abs_diff(other[part])).pow(2)).sum::<u32>();
        (0..palette.len()).min_by_key(|&index| gap(palette[index])).unwrap_or(0) as u8
    };
    let indices: HashMap<Rgb, u8> = colours.into_iter().map(|colour| (colour, nearest(colour))).collect();
    let mut pixels = vec![CLEAR; canvas.pixels.len()];
    changed().for_each(|(at, colour)| pixels[at] = indices[colour]);

    palette.resize(256, [0; 3]);
    let (width, height) = (canvas.width as u16, canvas.height as u16);
    let frame = gif::Frame::from_palette_pixels(
        width,
        height,
        pixels,
        palette.into_flattened(),
        shown.map(|_| CLEAR),
    );
    gif::Frame { dispose: gif::DisposalMethod::Keep, ..frame }
}
