//! How lines and marks look, on the map and in its legend.

use crate::canvas::{Canvas, Position, TextStyle};
use crate::palette::{ACCENT, BRIDGE, INK, PAPER, Rgb};
use crate::{Mark, Stroke};

impl Stroke {
    pub(crate) fn draw<I>(self, canvas: &mut Canvas, width: f32, segments: impl Fn() -> I)
    where
        I: Iterator<Item = [Position; 2]>,
    {
        // A casing sets it off from every shade below it.
        if width > 1.5 || self == Self::Route {
            canvas.stroke(segments(), 1.4 * width + 1.0, PAPER);
        }
        canvas.stroke(segments(), width, if self == Self::Route { ACCENT } else { BRIDGE });
    }
}

impl Mark {
    /// Marks differ in shape, so that none depends on its colour.
    pub(crate) fn draw(self, canvas: &mut Canvas, centre: Position, radius: f32) {
        let mut outlined = |fill: Rgb, edge: Rgb, distance: &dyn Fn(f32, f32) -> f32| {
            let rim = (0.12 * radius).max(1.3);
            canvas.fill_shape(centre, 2.0 * radius + rim, edge, |x, y| distance(x, y) - rim);
            canvas.fill_shape(centre, 2.0 * radius, fill, distance);
        };
        let disc = |x: f32, y: f32| x.hypot(y) - radius;
        let (number, colour) = match self {
            Self::Start => return outlined(ACCENT, PAPER, &disc),
            Self::Site => return outlined(PAPER, INK, &|x, y| x.hypot(y) - 0.7 * radius),
            Self::Goal => return outlined(INK, PAPER, &|x, y| x.abs().max(y.abs()) - 0.85 * radius),
            Self::Farthest | Self::Deepest => {
                return outlined(ACCENT, PAPER, &|x, y| {
                    let (along, off) = ((x.abs() + y.abs()) * 0.707, (x.abs() - y.abs()).abs() * 0.707);
                    (along - 1.2 * radius).max(off - 0.3 * radius)
                });
            }
            Self::Meal(number) => {
                outlined(PAPER, ACCENT, &disc);
                (number.to_string(), INK)
            }
            Self::Forager(size) => {
                outlined(ACCENT, PAPER, &disc);
                (size.to_string(), PAPER)
            }
        };
        let em = radius * (2.9 / number.len() as f32).min(1.25);
        canvas.write_centred(centre, TextStyle { em, bold: true }, colour, &number);
    }
}
