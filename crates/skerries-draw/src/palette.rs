//! Every colour.

use std::collections::HashMap;

use crate::colouring::{self, Island};
use crate::{Backdrop, Scale, Scene, Swatch};

pub(crate) type Rgb = [u8; 3];

const fn rgb(hex: u32) -> Rgb {
    [(hex >> 16) as u8, (hex >> 8) as u8, hex as u8]
}

pub(crate) const PAPER: Rgb = rgb(0xffffff);
pub(crate) const INK: Rgb = rgb(0x1b2430);
pub(crate) const FAINT_INK: Rgb = rgb(0x566170);
pub(crate) const ACCENT: Rgb = rgb(0xe8431f);
const HATCHING: Rgb = rgb(0xa9a9a9);

/// Paul Tol's "muted" scheme, which colour-blind readers can tell apart. The first is used most.
pub(crate) const ISLANDS: [Rgb; 9] = [
    rgb(0xddcc77),
    rgb(0x44aa99),
    rgb(0xcc6677),
    rgb(0x88ccee),
    rgb(0x332288),
    rgb(0x117733),
    rgb(0xaa4499),
    rgb(0x999933),
    rgb(0x882255),
];

impl Backdrop {
    pub(crate) fn colour(self) -> Rgb {
        match self {
            Self::Water => rgb(0xeaf3f9),
            Self::Land | Self::Obstacle => rgb(0xddd6c6),
            Self::Start => ACCENT,
            Self::Crossed => rgb(0xb4c0cc),
            Self::OutOfReach | Self::Infinite => rgb(0x8b9099),
            Self::Nodata | Self::Gap => PAPER,
        }
    }

    /// Its colour at a pixel. Nodata is hatched, so that it is taken for nothing else.
    pub(crate) fn colour_at(self, x: usize, y: usize) -> Rgb {
        if self == Self::Nodata && (x + y) % 7 < 2 { HATCHING } else { self.colour() }
    }
}

impl Scale {
    /// The colour at `share` of the way along it.
    pub(crate) fn shade(&self, share: f64) -> Rgb {
        // Few enough shades that a GIF's palette holds them all.
        let at = |gradient: colorous::Gradient, share: f64| {
            gradient.eval_continuous((share * 199.0).round() / 199.0).into_array()
        };
        let value = self.low + share * (self.high - self.low);
        match self.is_signed {
            false => at(colorous::VIRIDIS, share),
            // Neither side fades to white, so that the shore shows.
            true if value < 0.0 => at(colorous::ORANGES, 0.2 + 0.8 * value / self.low),
            true => at(colorous::BLUES, 0.2 + 0.8 * value / self.high.max(f64::MIN_POSITIVE)),
        }
    }
}

/// The colour of an island's coast.
pub(crate) fn darkened(colour: Rgb) -> Rgb {
    colour.map(|part| part - part / 5)
}

/// A colour for text on `background`.
pub(crate) fn legible_on([red, green, blue]: Rgb) -> Rgb {
    if 3 * u32::from(red) + 6 * u32::from(green) + u32::from(blue) > 1200 { INK } else { PAPER }
}

/// The colours of one scene's swatches.
pub(crate) struct Palette {
    pub scale: Option<Scale>,
    islands: HashMap<u32, Island>,
}

impl Palette {
    pub fn of(scene: &Scene) -> Self {
        let islands = colouring::colour(&scene.swatches, scene.frame.across.bins(), ISLANDS.len());
        Self { scale: scene.scale.clone(), islands }
    }

    /// Its colour is an index into [`ISLANDS`]. A window may show one that was too small for the scene.
    pub fn island(&self, id: u32) -> Island {
        self.islands.get(&id).copied().unwrap_or(Island { colour: 1 + id as usize % 3, bins: 0 })
    }

    pub fn colour(&self, swatch: Swatch) -> Rgb {
        match swatch {
            Swatch::Backdrop(backdrop) => backdrop.colour(),
            Swatch::Island(id) => ISLANDS[self.island(id).colour],
            Swatch::Value(value) => self.scale.as_ref().map_or(INK, |scale| scale.shade(scale.share(value))),
        }
    }
}
