//! The colours of values.

use crate::Swatch;
use crate::palette::Rgb;

/// The values at the ends of a colour bar, and its label.
#[derive(Clone)]
pub struct Scale {
    pub(crate) label: String,
    pub(crate) low: f64,
    pub(crate) high: f64,
    pub(crate) is_whole: bool,
    /// What the values have been divided by, to read better.
    pub divisor: f64,
    /// How the values are coloured.
    pub gradient: Gradient,
    /// Where classes take the place of the bar, the upper end of each but the last, and its text.
    pub(crate) breaks: Vec<(f64, String)>,
}

/// A gradient that suits some kind of values.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Gradient {
    /// From dark to light.
    Plain,
    /// The values below 0 have colours of their own.
    Signed,
    /// The least are bright, and the rest fade into the dark.
    Corridors,
    /// From pale to dark. Most values are small, so those have more of the colours.
    Weights,
    /// The greatest glow.
    Current,
}

impl Scale {
    /// The scale that spans the values of `swatches`, if they have any, and `also`.
    pub fn spanning(label: String, swatches: &[Swatch], also: Option<f64>) -> Option<Self> {
        let mut values: Vec<f64> = swatches.iter().filter_map(Swatch::value).collect();
        let all = || values.iter().copied().chain(also);
        let (low, most) = (all().reduce(f64::min)?, all().reduce(f64::max)?);
        let is_whole = values.iter().all(|value| value.fract() == 0.0);
        let rank = values.len().checked_sub(1 + values.len() / 50)?;
        let usual = *values.select_nth_unstable_by(rank, f64::total_cmp).1;
        // A few extreme values would leave all the rest in one colour.
        Some(if usual > low && most - low > 2.0 * (usual - low) {
            let label = format!("{label}; the top 2%, up to {}, has the last colour", crate::brief(most));
            Self {
                label,
                low,
                high: usual,
                is_whole,
                divisor: 1.0,
                gradient: Gradient::Plain,
                breaks: Vec::new(),
            }
        } else {
            Self {
                label,
                low,
                high: most,
                is_whole,
                divisor: 1.0,
                gradient: Gradient::Plain,
                breaks: Vec::new(),
            }
        })
    }

    /// How far along the scale `value` is, from 0 to 1. Halves cannot overflow.
    pub(crate) fn share(&self, value: f64) -> f64 {
        let span = self.high / 2.0 - self.low / 2.0;
        if span > 0.0 { ((value / 2.0 - self.low / 2.0) / span).min(1.0) } else { 0.5 }
    }

    /// The colour at `share` of the way along it.
    pub(crate) fn shade(&self, share: f64) -> Rgb {
        // Few enough shades that a GIF's palette holds them all.
        let at = |gradient: colorous::Gradient, share: f64| {
            gradient.eval_continuous((share * 199.0).round() / 199.0).into_array()
        };
        let value = self.low + share * (self.high - self.low);
        match self.gradient {
            Gradient::Plain => at(colorous::VIRIDIS, share),
            Gradient::Corridors => at(colorous::CIVIDIS, 1.0 - share.sqrt()),
            Gradient::Weights => at(colorous::YELLOW_ORANGE_RED, 0.12 + 0.88 * share.sqrt()),
            Gradient::Current => at(colorous::INFERNO, share),
            // Neither side fades to white, so that the shore shows.
            Gradient::Signed if value < 0.0 => at(colorous::ORANGES, 0.2 + 0.8 * value / self.low),
            Gradient::Signed => at(colorous::BLUES, 0.2 + 0.8 * value / self.high.max(f64::MIN_POSITIVE)),
        }
    }

    /// Shows classes that end at some rising `breaks`, each with its text, in place of a bar.
    pub fn cut_at(&mut self, breaks: Vec<(f64, String)>) {
        let have_units = breaks.iter().all(|end| end.1.ends_with(char::is_alphabetic));
        let end = self.label.find(" (").filter(|_| have_units).or(self.label.find(';'));
        self.label.truncate(end.unwrap_or(self.label.len()));
        self.breaks = breaks;
    }

    pub(crate) fn colour(&self, value: f64) -> Rgb {
        if self.breaks.is_empty() {
            return self.shade(self.share(value));
        }
        // The values have been through float32.
        self.class_colour(self.breaks.partition_point(|(end, _)| {
            f64::from(*end as f32) < value * self.divisor - 1e-9 * value.abs() * self.divisor
        }))
    }

    fn class_colour(&self, class: usize) -> Rgb {
        colorous::VIRIDIS.eval_rational(class, self.breaks.len() + 1).into_array()
    }

    /// The colour and the name of each class.
    pub(crate) fn classes(&self) -> Vec<(Rgb, String)> {
        let text = |class: usize| self.breaks.get(class).map(|end| &end.1);
        let name = |class: usize| match (class.checked_sub(1).and_then(text), text(class)) {
            (None, Some(end)) => Some(format!("up to {end}")),
            (Some(start), Some(end)) => Some(format!("{start} to {end}")),
            (start, None) => start.map(|start| format!("over {start}")),
        };
        (0..=self.breaks.len()).filter_map(|class| Some((self.class_colour(class), name(class)?))).collect()
    }
}
