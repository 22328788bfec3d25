//! Lays a scene out on a page: its title, its map and its legend.

use std::cell::OnceCell;
use std::io::{self, Write};

use skerries::internal::report;

use crate::canvas::{Canvas, Position, TextStyle};
use crate::legend::Legend;
use crate::painter::Painter;
use crate::palette::{FAINT_INK, INK, Palette};
use crate::scene::Panel;
use crate::{Mark, Point, Scene, Swatch, labels};

impl Scene {
    /// Writes the picture.
    pub fn write_png(&self, out: &mut dyn Write) -> io::Result<()> {
        let stop = OnceCell::new();
        let goes_on =
            |done| stop.get().is_none() && report("drawing", done).map_err(|error| stop.set(error)).is_ok();
        let page = Page { goes_on: &goes_on, ..Page::new(self, self.kinds_of_mark()) };
        let canvas = page.draw_finished(page.paint(&self.swatches));
        if let Some(error) = stop.into_inner() {
            return Err(io::Error::other(error));
        }
        let mut encoder = png::Encoder::new(out, canvas.width as u32, canvas.height as u32);
        encoder.set_color(png::ColorType::Rgb);
        let mut writer = encoder.write_header()?;
        writer.write_image_data(canvas.pixels.as_flattened())?;
        Ok(writer.finish()?)
    }
}

/// What is the same in every frame of an animation.
pub(crate) struct Page<'a> {
    scene: &'a Scene,
    palette: Palette,
    /// The title and the legend.
    pub blank: Canvas,
    em: f32,
    map_corner: Position,
    caption_start: Position,
    goes_on: &'a dyn Fn(f64) -> bool,
}

impl<'a> Page<'a> {
    /// The legend names `marks`.
    pub fn new(scene: &'a Scene, marks: Vec<Mark>) -> Self {
        let (map_width, map_height) = (scene.frame.across.pixels as f32, scene.frame.down.pixels as f32);
        let em = (map_width.max(map_height) / 58.0).max(13.0).round();
        let (heading, margin) = (TextStyle { em: 1.4 * em, bold: true }, (1.5 * em).round());
        let texts = scene.scale.iter().map(|scale| &scale.label).chain([&scene.caption]);
        let text_width =
            texts.map(|text| TextStyle::plain(em).width(text)).fold(heading.width(&scene.title), f32::max);
        // A title without end is cut off.
        let width = map_width.max(text_width.min(120.0 * em)).max(26.0 * em).ceil();
        let map_corner = [
            margin + ((width - map_width) / 2.0).floor(),
            if scene.panels.is_empty() { 5.0 } else { 6.0 } * em,
        ];
        let legend_top = map_corner[1] + map_height + 0.7 * em;

        let legend = Legend::new(scene, marks, width, em);
        let mut blank =
            Canvas::new((width + 2.0 * margin) as usize, (legend_top + legend.height() + em) as usize);
        blank.write([margin, 1.9 * em], heading, INK, &scene.title);
        legend.draw(&mut blank, [margin, legend_top]);
        let (palette, caption_start) = (Palette::of(scene), [margin, 3.6 * em]);
        Self { scene, palette, blank, em, map_corner, caption_start, goes_on: &|_| true }
    }

    /// The page with all of the scene on it, round the scene's painted `map`.
    pub fn draw_finished(&self, map: Canvas) -> Canvas {
        let Scene { swatches, lines, marks, caption, .. } = self.scene;
        self.draw(map, |bin| swatches[bin], lines, marks, caption)
    }

    /// The whole page, round a `map` that has been painted with each bin's `swatch`.
    pub fn draw(
        &self,
        mut map: Canvas,
        swatch: impl Fn(usize) -> Swatch,
        lines: &[Vec<Point>],
        marks: &[(Mark, Point)],
        caption: &str,
    ) -> Canvas {
        self.painter().annotate(&mut map, swatch, lines);
        let mut canvas = self.blank.clone();
        canvas.write(self.caption_start, TextStyle::plain(self.em), FAINT_INK, caption);
        let mut show = |left: usize, size: [usize; 2], heading: &str| {
            let [x, y] = [self.map_corner[0] + left as f32, self.map_corner[1]];
            canvas.panel([x, y], size, FAINT_INK, |x, y| map.pixels[y * map.width + left + x]);
            canvas.write([x, y - 0.8 * self.em], TextStyle::plain(self.em), INK, heading);
        };
        let [rows, cols] = self.scene.frame.pixel_bins();
        let before = |pixels: &[usize], bin: usize| pixels.partition_point(|&own| own < bin);
        for Panel { heading, left, shape } in &self.scene.panels {
            let start = before(&cols, *left);
            show(start, [before(&cols, left + shape.cols) - start, before(&rows, shape.rows)], heading);
        }
        if self.scene.panels.is_empty() {
            show(0, [map.width, map.height], "");
        }
        // Marks go on last, so that one at the border is whole.
        self.painter().mark(&mut canvas, self.map_corner, marks);
        labels::write(&mut canvas, self.scene, self.map_corner, self.em);
        canvas
    }

    pub fn paint(&self, swatches: &[Swatch]) -> Canvas {
        self.painter().paint(swatches)
    }

    fn painter(&self) -> Painter<'_> {
        Painter { scene: self.scene, palette: &self.palette, em: self.em, goes_on: self.goes_on }
    }
}
