//! Every colour.

use std::collections::HashMap;

use crate::colouring::{self, Island};
use crate::{Backdrop, Scale, Scene, Stroke, Swatch};

pub(crate) type Rgb = [u8; 3];

const fn rgb(hex: u32) -> Rgb {
    [(hex >> 16) as u8, (hex >> 8) as u8, hex as u8]
}

pub(crate) const PAPER: Rgb = rgb(0xffffff);
pub(crate) const INK: Rgb = rgb(0x1b2430);
pub(crate) const FAINT_INK: Rgb = rgb(0x566170);
pub(crate) const BRIDGE: Rgb = rgb(0xc1121f);
pub(crate) const ACCENT: Rgb = rgb(0xe8431f);
const HATCHING: Rgb = rgb(0xa9a9a9);

/// None is blue, which would pass for water. The first is used most.
const STRONG: [Rgb; 9] = [
    rgb(0xddcc77),
    rgb(0x5fa860),
    rgb(0xcc6677),
    rgb(0xe39b4f),
    rgb(0x8c613c),
    rgb(0x117733),
    rgb(0xaa4499),
    rgb(0x999933),
    rgb(0x882255),
];

/// For islands over which bridges are to stand out.
const QUIET: [Rgb; 9] = [
    rgb(0xc5d8a4),
    rgb(0x86bb82),
    rgb(0xdcd193),
    rgb(0x5f9e6e),
    rgb(0xb0c266),
    rgb(0xa2cfae),
    rgb(0xbdad74),
    rgb(0x7ba653),
    rgb(0x4c8659),
];

impl Scene {
    pub(crate) fn island_colours(&self) -> &'static [Rgb; 9] {
        if self.stroke == Stroke::Bridge && self.key.is_none() { &QUIET } else { &STRONG }
    }
}

impl Backdrop {
    pub(crate) fn colour(self) -> Rgb {
        match self {
            Self::Water => rgb(0xeaf3f9),
            Self::Other => rgb(0xf3f1ec),
            Self::Land | Self::Obstacle => rgb(0xddd6c6),
            Self::Blocked => rgb(0x3a3f47),
            Self::Start => ACCENT,
            Self::Goal => rgb(0xf2b880),
            Self::Site => QUIET[1],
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

/// The colour of an island's coast.
pub(crate) fn darkened(colour: Rgb) -> Rgb {
    colour.map(|part| part - part / 5)
}

/// A `colour` through which the `ground` shows.
pub(crate) fn over(colour: Rgb, ground: Rgb) -> Rgb {
    [0, 1, 2].map(|part| ((5 * u16::from(colour[part]) + 3 * u16::from(ground[part])) / 8) as u8)
}

/// A colour for text on `background`.
pub(crate) fn legible_on([red, green, blue]: Rgb) -> Rgb {
    if 3 * u32::from(red) + 6 * u32::from(green) + u32::from(blue) > 1200 { INK } else { PAPER }
}

/// The colours of one scene's swatches.
pub(crate) struct Palette {
    pub scale: Option<Scale>,
    islands: HashMap<u32, Island>,
    island_colours: &'static [Rgb; 9],
    classes: Vec<Rgb>,
}

impl Palette {
    pub fn of(scene: &Scene) -> Self {
        let islands = colouring::colour(&scene.swatches, scene.frame.across.bins(), STRONG.len());
        Self {
            scale: scene.scale.clone(),
            islands,
            island_colours: scene.island_colours(),
            classes: scene.palette.clone(),
        }
    }

    /// Its colour is an index into the scene's own. A window may show one that was too small for the scene.
    pub fn island(&self, id: u32) -> Island {
        self.islands.get(&id).copied().unwrap_or(Island { colour: 1 + id as usize % 3, bins: 0 })
    }

    pub fn colour(&self, swatch: Swatch) -> Rgb {
        match swatch {
            Swatch::Backdrop(backdrop) => backdrop.colour(),
            Swatch::Island(id) => self.island_colours[self.island(id).colour],
            Swatch::Class(class) => self.classes.get(usize::from(class)).copied().unwrap_or(INK),
            Swatch::Value(value) => self.scale.as_ref().map_or(INK, |scale| scale.colour(value)),
        }
    }
}
