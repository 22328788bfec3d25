//! Paints a scene's map: its swatches, lines, numbers and marks.

use crate::canvas::{Canvas, Position, TextStyle};
use crate::palette::{BRIDGE, PAPER, Palette, Rgb, darkened, legible_on, over};
use crate::{Backdrop, Frame, Mark, Point, Scene, Stroke, Swatch};

/// So few lines can be bold, with dots at their ends.
const FEW_LINES: usize = 50;

/// The smallest font size that can be read, in pixels.
const LEGIBLE: f32 = 8.0;

pub(crate) struct Painter<'a> {
    pub scene: &'a Scene,
    pub palette: &'a Palette,
    /// The size of text, which lines and marks follow.
    pub em: f32,
    /// Is told now and then what share of the lines is drawn, and can leave the rest out.
    pub goes_on: &'a dyn Fn(f64) -> bool,
}

impl Painter<'_> {
    pub fn paint(&self, swatches: &[Swatch]) -> Canvas {
        let frame = &self.scene.frame;
        let [rows, cols] = frame.pixel_bins();
        let is_neutral = swatches.contains(&Swatch::Backdrop(Backdrop::Other));
        let colour = |(bin, &swatch): (usize, &Swatch)| match (
            swatch,
            self.scene.ground.as_ref().and_then(|ground| ground.colours[bin]),
        ) {
            _ if let Some(ground) = self.scene.ground_at(bin, swatch) => ground,
            (Swatch::Value(_), Some(ground)) => over(self.palette.colour(swatch), ground),
            // Among small cells, the bridge's line says it better.
            (Swatch::Backdrop(Backdrop::Crossed), _) if !frame.is_roomy() => {
                if is_neutral { Backdrop::Other } else { Backdrop::Water }.colour()
            }
            _ => self.palette.colour(swatch),
        };
        let colours: Vec<Rgb> = swatches.iter().enumerate().map(colour).collect();
        let (is_roomy, stride) = (frame.is_roomy(), frame.across.bins());
        let bin = |x: usize, y: usize| rows[y.min(rows.len() - 1)] * stride + cols[x.min(cols.len() - 1)];
        let before = |x: usize, y: usize| [bin(x.saturating_sub(1), y), bin(x, y.saturating_sub(1))];
        let around = |x: usize, y: usize| before(x, y).into_iter().chain([bin(x + 1, y), bin(x, y + 1)]);
        Canvas::from_fn(cols.len(), rows.len(), |x, y| {
            let own = bin(x, y);
            match swatches[own] {
                Swatch::Backdrop(Backdrop::Nodata) => Backdrop::Nodata.colour_at(x, y),
                _ if is_roomy && before(x, y) != [own; 2] => PAPER,
                island @ Swatch::Island(_)
                    if !is_roomy && around(x, y).any(|bin| swatches[bin] != island) =>
                {
                    darkened(colours[own])
                }
                _ => colours[own],
            }
        })
    }

    /// Adds the `lines`, and the number of each bin's `swatch` where there is room.
    pub fn annotate(&self, map: &mut Canvas, swatch: impl Fn(usize) -> Swatch, lines: &[Vec<Point>]) {
        self.draw_lines(map, lines);
        if self.scene.frame.is_roomy() {
            self.write_labels(map, &Vec::from_iter((0..self.scene.frame.bins()).map(swatch)));
        }
    }

    /// `corner` is where the map lies on the `canvas`.
    pub fn mark(&self, canvas: &mut Canvas, corner: Position, marks: &[(Mark, Point)]) {
        let frame = &self.scene.frame;
        for &(mark, point) in
            marks.iter().filter(|&&(mark, point)| has_room(frame, mark) && frame.shows(point))
        {
            let ([x, y], cell) = (frame.position(point), frame.cell_pixels());
            let radius = match mark {
                Mark::Meal(_) => (0.2 * cell).max(LEGIBLE),
                Mark::Forager(size) => (0.44 - 0.4 / (size as f32 + 1.0)) * cell.max(2.0 * self.em),
                _ if marks.len() > FEW_LINES => 0.2 * self.em,
                _ => (0.2 * cell).max(0.42 * self.em),
            };
            mark.draw(canvas, [corner[0] + x, corner[1] + y], radius);
        }
    }

    fn draw_lines(&self, map: &mut Canvas, lines: &[Vec<Point>]) {
        let Scene { frame, stroke, .. } = self.scene;
        // The more lines there are the thinner they get, so that they do not hide the map.
        let ems = match lines.len() {
            0 => return,
            1..=FEW_LINES => 0.16,
            count if count <= 1000 => 0.13,
            count if count <= 5000 => 0.075,
            _ => 0.05,
        };
        let width = (ems * self.em).max(0.06 * frame.cell_pixels()).max(1.0);
        let goes_on = |at: usize| !at.is_multiple_of(256) || (self.goes_on)(at as f64 / lines.len() as f64);
        let drawn = || lines.iter().enumerate().take_while(|&(index, _)| goes_on(index));
        stroke.draw(map, width, || drawn().flat_map(|(_, line)| frame.segments(line)));
        if *stroke != Stroke::Bridge {
            return;
        }
        let ends = lines.iter().flat_map(|line| [line.first(), line.last()]).flatten().copied();
        if lines.len() > FEW_LINES {
            // A bridge that is hardly longer than it is wide would be lost among the coasts.
            let spans = lines
                .iter()
                .filter_map(|line| Some([line.first()?, line.last()?].map(|&end| frame.position(end))));
            let short = spans.filter(|[from, to]| (from[0] - to[0]).hypot(from[1] - to[1]) < 3.0 * width);
            map.stroke(short, 1.8 * width, BRIDGE);
            return self.redraw_specks(map, ends, width);
        }
        let ends: Vec<Position> = ends.map(|end| frame.position(end)).collect();
        if let [[x, y], [other_x, other_y]] = ends[..]
            && (x - other_x).hypot(y - other_y) < self.em
        {
            // A lone bridge of a few pixels would never be found without a ring.
            let (centre, radius) = ([x.midpoint(other_x), y.midpoint(other_y)], 1.2 * self.em);
            map.fill_shape(centre, radius + width, BRIDGE, |x, y| (x.hypot(y) - radius).abs() - width / 2.0);
        } else {
            map.stroke(ends.into_iter().map(|end| [end; 2]), 2.2 * width, BRIDGE);
        }
    }

    /// Puts a dot on each island so small that the bridges at its `ends` have hidden it.
    fn redraw_specks(&self, map: &mut Canvas, ends: impl Iterator<Item = Point>, width: f32) {
        let Scene { frame, swatches, .. } = self.scene;
        let (bin_area, radius) = (map.pixels.len() as f32 / frame.bins() as f32, 1.3 * width);
        let area = |id: u32| self.palette.island(id).bins as f32 * bin_area;
        for end in ends.filter(|&end| frame.shows(end)) {
            let swatch = swatches[frame.bin_at(end)];
            if swatch.island().is_some_and(|id| area(id) < 3.0 * radius * radius) {
                let colour = darkened(self.palette.colour(swatch));
                map.fill_shape(frame.position(end), radius, colour, |x, y| x.hypot(y) - radius);
            }
        }
    }

    fn write_labels(&self, map: &mut Canvas, swatches: &[Swatch]) {
        let Scene { frame, lines, marks, .. } = self.scene;
        let (cell, cols) = (frame.cell_pixels(), frame.across.bins());
        let longest = self.scene.longest_label();
        let marked: Vec<usize> =
            marks.iter().filter(|mark| frame.shows(mark.1)).map(|&(_, point)| frame.bin_at(point)).collect();
        for (bin, &swatch) in swatches.iter().enumerate() {
            let Some(label) = swatch.label() else { continue };
            let [x, y] = frame
                .position(((frame.down.first + bin / cols) as f64, (frame.across.first + bin % cols) as f64));
            let background = self.palette.colour(swatch);
            let colour = legible_on(background);
            // Lines and marks take the middle of a cell, so its number moves to a corner.
            let in_corner = !lines.is_empty() || marked.contains(&bin);
            let share =
                if in_corner { 0.28f32.min(0.8 / longest as f32) } else { 0.4f32.min(1.4 / longest as f32) };
            match TextStyle::plain(share * cell) {
                style if style.em < LEGIBLE => {}
                style if in_corner => {
                    // A diagonal line passes behind it.
                    let half = [style.width(&label) / 2.0, 0.4 * style.em];
                    let centre = [x - 0.43 * cell + half[0], y - 0.43 * cell + half[1]];
                    let outside = |x: f32, y: f32| (x.abs() - half[0]).max(y.abs() - half[1]) - 0.03 * cell;
                    map.fill_shape(centre, half[0].max(half[1]) + 0.03 * cell, background, outside);
                    map.write_centred(centre, style, colour, &label);
                }
                style => map.write_centred([x, y], style, colour, &label),
            }
        }
    }
}

/// Numbered meals would hide a map whose cells are small.
pub(crate) fn has_room(frame: &Frame, mark: Mark) -> bool {
    !matches!(mark, Mark::Meal(_)) || frame.cell_pixels() >= 30.0
}
