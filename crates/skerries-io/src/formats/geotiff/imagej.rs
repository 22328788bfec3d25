//! ImageJ's description of a file: lines such as `images=10`, `channels=2` and `unit=um`.

use tiff_reader::{Ifd, TagValue};

use crate::formats::planes::Doubt;
use crate::georef::PixelSize;

pub(super) const DESCRIPTION: u16 = 270;
const X_RESOLUTION: u16 = 282;
const Y_RESOLUTION: u16 = 283;
const RESOLUTION_UNIT: u16 = 296;
const NO_UNIT: u16 = 1;

pub(super) struct ImageJ<'a>(&'a str);

impl<'a> ImageJ<'a> {
    pub fn parse(description: &'a str) -> Option<Self> {
        description.starts_with("ImageJ=").then_some(Self(description))
    }

    fn get(&self, key: &str) -> Option<&'a str> {
        self.0.lines().find_map(|line| line.strip_prefix(key)?.strip_prefix('=')).map(str::trim)
    }

    /// How many there are of something, which is left out where it is 1.
    pub fn count(&self, key: &str) -> usize {
        self.get(key).and_then(|count| count.parse::<u32>().ok()).unwrap_or(1).max(1) as usize
    }

    /// Why the planes are no volume, if they are not.
    pub fn doubt(&self) -> Option<Doubt> {
        (self.count("frames") > 1)
            .then(|| if self.count("slices") > 1 { Doubt::FourthAxis } else { Doubt::Time })
    }

    /// The resolution counts pixels in the description's unit. With no such unit, it may be a printer's.
    /// ImageJ leaves out a spacing of 1.
    pub fn pixel_size(&self, ifd: &Ifd, is_volume: bool) -> Option<PixelSize> {
        let spacing =
            self.get("spacing").and_then(|side| side.parse::<f64>().ok()).filter(|side| side.is_normal());
        let depth = is_volume.then(|| spacing.map_or(1.0, f64::abs));
        let is_bare = ifd.tag(RESOLUTION_UNIT).and_then(|tag| tag.value.as_u16()) == Some(NO_UNIT);
        let unit = self.get("unit").or(is_bare.then_some(""));
        let side = |tag| {
            let &[pixels, length] = unit.and(ifd.tag(tag))?.value.as_rational_slice()?.first()?;
            Some(f64::from(length) / f64::from(pixels))
        };
        let (width, unit) = (side(X_RESOLUTION).or(depth.map(|_| 1.0))?, unit.unwrap_or_default());
        let height = (side(Y_RESOLUTION).unwrap_or(width), self.get("yunit").unwrap_or(unit));
        PixelSize::named((width, unit), height, depth.map(|depth| (depth, self.get("zunit").unwrap_or(unit))))
    }
}

/// The tags that give cells a `size`, and that make a stack of so many `planes`.
pub(super) fn write(
    size: Option<PixelSize>,
    planes: Option<usize>,
    are_frames: bool,
) -> Vec<(u16, TagValue)> {
    let axis = if are_frames { "frames" } else { "slices" };
    let lines = [
        planes.map(|planes| format!("images={planes}\n{axis}={planes}\n")),
        size.and_then(|size| size.unit).map(|unit| format!("unit={}\n", unit.name())),
        size.and_then(|size| size.depth).map(|depth| format!("spacing={depth}\n")),
    ];
    let (width, height) = size.map_or((1.0, 1.0), |size| (size.width, size.height));
    vec![
        (
            DESCRIPTION,
            TagValue::Ascii(format!("ImageJ=1.11a\n{}", String::from_iter(lines.into_iter().flatten()))),
        ),
        (X_RESOLUTION, TagValue::Rational(vec![resolution(width)])),
        (Y_RESOLUTION, TagValue::Rational(vec![resolution(height)])),
        (RESOLUTION_UNIT, TagValue::Short(vec![NO_UNIT])),
    ]
}

/// So many pixels in so many units, as near to `side` as its continued fraction comes in 32 bits.
fn resolution(side: f64) -> [u32; 2] {
    let (mut before, mut best, mut rest) = ([1.0, 0.0], [0.0, 1.0], side);
    while best[1] / best[0] != side {
        let next = [0, 1].map(|part| rest.floor() * best[part] + before[part]);
        if !next.iter().all(|part| (0.0..=u32::MAX.into()).contains(part)) {
            break;
        }
        (before, best, rest) = (best, next, rest.fract().recip());
    }
    best.map(|part| part as u32)
}
