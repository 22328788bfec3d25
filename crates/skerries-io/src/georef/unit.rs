//! The metric units of length that files and options may name.

/// Other names and units that microscopes give, each as so many of one of ours.
/// A Latin-1 micro sign arrives replaced.
const OTHERS: [(&[&str], f64, &str); 11] = [
    (&["micron", "microns", "micrometer", "micrometre", "\\u00b5m", "\u{fffd}m"], 1.0, "um"),
    (&["nanometer", "nanometre"], 1.0, "nm"),
    (&["millimeter", "millimetre"], 1.0, "mm"),
    (&["centimeter", "centimetre"], 1.0, "cm"),
    (&["meter", "metre", "meters", "metres"], 1.0, "m"),
    (&["kilometer", "kilometre"], 1.0, "km"),
    (&["\u{e5}", "\\u00c5", "\\u212b", "angstrom"], 0.1, "nm"),
    (&["pm"], 0.001, "nm"),
    (&["in", "inch", "inches"], 25.4, "mm"),
    (&["ft", "foot", "feet", "international foot"], 0.3048, "m"),
    (&["us survey foot", "us survey feet", "us-ft", "ftus", "foot_us"], 1200.0 / 3937.0, "m"),
];

/// A metre, times a power of ten.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct LengthUnit {
    name: &'static str,
    power: i32,
}

impl LengthUnit {
    /// The unit of every map that has a CRS.
    pub const METRE: Self = Self { name: "m", power: 0 };

    /// Its cube is a microlitre.
    pub const MILLIMETRE: Self = Self { name: "mm", power: -3 };

    /// Every unit, the least first.
    pub const ALL: [Self; 6] = [
        Self { name: "nm", power: -9 },
        Self { name: "um", power: -6 },
        Self::MILLIMETRE,
        Self { name: "cm", power: -2 },
        Self::METRE,
        Self { name: "km", power: 3 },
    ];

    /// The unit with this symbol. Micro may be `u`, the micro sign or the Greek letter.
    pub fn named(symbol: &str) -> Option<Self> {
        let symbol = symbol.replace(['\u{b5}', '\u{3bc}'], "u");
        Self::ALL.into_iter().find(|unit| unit.name == symbol)
    }

    /// What a file means by the `name` of a unit: so many of one of ours.
    pub fn meant_by(name: &str) -> Option<(f64, Self)> {
        let other = OTHERS.iter().find(|other| other.0.contains(&&*name.to_lowercase()));
        let (factor, symbol) = other.map_or((1.0, name), |other| (other.1, other.2));
        Some((factor, Self::named(symbol)?))
    }

    /// Its symbol, in ASCII.
    pub fn name(self) -> &'static str {
        self.name
    }

    /// An `amount` of this unit, in `other`. It rounds once, so that 30 cm is just 0.3 m.
    pub fn convert(self, amount: f64, other: Self) -> f64 {
        let factor = 10f64.powi((self.power - other.power).abs());
        if self.power < other.power { amount / factor } else { amount * factor }
    }
}

/// The size of a microscope's pixels, which have no map coordinates.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct PixelSize {
    /// Along a row.
    pub width: f64,
    /// Along a column.
    pub height: f64,
    /// From plane to plane, if it is a volume's and is known.
    pub depth: Option<f64>,
    /// The unit of all, if it is a metric length.
    pub unit: Option<LengthUnit>,
}

impl PixelSize {
    /// The size of a cell with these sides, each with the name of its unit.
    pub(crate) fn named(width: (f64, &str), height: (f64, &str), depth: Option<(f64, &str)>) -> Option<Self> {
        let is_uncalibrated = matches!(width.1, "" | "pixel" | "pixels");
        let size = Self::in_first_unit(metric(width), metric(height), depth.map(metric));
        let are_sizes = size.sides().all(|side| side.is_normal() && side > 0.0);
        (are_sizes && !(is_uncalibrated && size.sides().all(|side| side == 1.0))).then_some(size)
    }

    /// The size with these sides, in the first unit that any has.
    pub fn in_first_unit(width: Side, height: Side, depth: Option<Side>) -> Self {
        let unit = width.1.or(height.1).or(depth.and_then(|depth| depth.1));
        let convert = |(side, own): Side| own.zip(unit).map_or(side, |(own, unit)| own.convert(side, unit));
        Self { width: width.0, height: convert(height), depth: depth.map(convert), unit }
    }

    /// The width, the height and any depth.
    pub fn sides(self) -> impl Iterator<Item = f64> {
        [self.width, self.height].into_iter().chain(self.depth)
    }

    /// Whether both are one size, but for rounding.
    pub fn agrees_with(self, other: Self) -> bool {
        let factor = self.unit.zip(other.unit).map_or(1.0, |(own, other)| own.convert(1.0, other));
        self.sides().zip(other.sides()).all(|(own, other)| (own / other * factor - 1.0).abs() < 1e-4)
    }
}

impl std::fmt::Display for PixelSize {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let sides = Vec::from_iter(self.sides().map(|side| side.to_string())).join(" by ");
        write!(f, "{sides} {}", self.unit.map_or("units", LengthUnit::name))
    }
}

/// A length, with its unit if it has one.
type Side = (f64, Option<LengthUnit>);

fn metric((amount, name): (f64, &str)) -> Side {
    LengthUnit::meant_by(name).map_or((amount, None), |(factor, unit)| (amount * factor, Some(unit)))
}
