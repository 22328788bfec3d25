//! Maps with no page round them, for a viewer that lays out the legend itself.

use crate::canvas::Canvas;
use crate::numbers::ticks;
use crate::painter::Painter;
use crate::palette::Palette;
use crate::{Mark, Scale, Scene, Swatch, legend};

/// The size of the legend's symbols, in pixels of a fine screen.
const SYMBOL: f32 = 30.0;
const SHADES: u32 = 16;

/// Rows of red, green, blue and alpha.
#[expect(missing_docs, reason = "the names say it all")]
pub struct Bitmap {
    pub width: usize,
    pub height: usize,
    pub pixels: Vec<u8>,
}

impl From<Canvas> for Bitmap {
    fn from(Canvas { width, height, pixels }: Canvas) -> Self {
        let pixels: Vec<_> = pixels.into_iter().map(|[red, green, blue]| [red, green, blue, 255]).collect();
        Self { width, height, pixels: pixels.into_flattened() }
    }
}

/// What the colours of values mean.
pub struct ColourBar {
    /// What the values are.
    pub label: String,
    /// At even steps.
    pub colours: Vec<[u8; 3]>,
    /// Each with its share of the way along.
    pub ticks: Vec<(f64, String)>,
}

/// The colours of one scene, in which its windows and its steps are painted too.
pub struct Viewer(Palette);

impl Viewer {
    /// With those of this `scene`.
    pub fn of(scene: &Scene) -> Self {
        Self(Palette::of(scene))
    }

    /// Lines and marks suit text of `em` pixels.
    pub fn paint(&self, mut scene: Scene, em: f32) -> Bitmap {
        let divisor = |scale: &Option<Scale>| scale.as_ref().map_or(1.0, |scale| scale.divisor);
        let factor = scene.scale.as_ref().map_or(1.0, |own| own.divisor / divisor(&self.0.scale));
        for swatch in &mut scene.swatches {
            if let Swatch::Value(value) = swatch {
                *value *= factor;
            }
        }
        let painter = Painter { scene: &scene, palette: &self.0, em, goes_on: &|_| true };
        let mut map = painter.paint(&scene.swatches);
        painter.annotate(&mut map, |bin| scene.swatches[bin], &scene.lines);
        painter.mark(&mut map, [0.0; 2], &scene.marks);
        map.into()
    }

    /// If there are values.
    pub fn colour_bar(&self) -> Option<ColourBar> {
        let scale = self.0.scale.as_ref()?;
        let share = |step| if scale.low < scale.high { f64::from(step) / f64::from(SHADES) } else { 0.5 };
        let ticks = ticks(scale.low, scale.high, scale.is_whole).into_iter();
        Some(ColourBar {
            label: scale.label.clone(),
            colours: (0..=SHADES).map(|step| scale.shade(share(step))).collect(),
            ticks: ticks.map(|(value, text)| (scale.share(value), text)).collect(),
        })
    }
}

impl Scene {
    /// The symbol and the name of each thing that is to be seen, and of some `more` marks.
    pub fn symbols(&self, more: &[Mark]) -> Vec<(Bitmap, String)> {
        let icon = |symbol: legend::Symbol| {
            let mut canvas = Canvas::new(symbol.width(SYMBOL) as usize + 10, SYMBOL as usize + 10);
            symbol.draw(&mut canvas, [5.0, SYMBOL / 2.0 + 5.0], SYMBOL);
            canvas.into()
        };
        let symbols = legend::symbols(self, [&self.kinds_of_mark(), more].concat());
        symbols.into_iter().map(|(symbol, name)| (icon(symbol), name)).collect()
    }
}
