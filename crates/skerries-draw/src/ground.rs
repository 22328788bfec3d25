//! What lies under an answer: a backdrop, or the costs that its routes cross.

use crate::brief;
use crate::palette::Rgb;

/// A colour for each bin, or none where the raster has no value.
#[derive(Clone)]
pub struct Ground {
    pub(crate) colours: Vec<Option<Rgb>>,
    /// What the legend says of its greys, if it should.
    pub(crate) label: Option<String>,
}

/// A light grey at 0 and a dark one at 1. Lines and islands stand out from all of them.
pub(crate) fn grey(share: f64) -> Rgb {
    [(250.0 - 140.0 * share.clamp(0.0, 1.0)) as u8; 3]
}

impl Ground {
    /// Of these `colours`.
    pub fn new(colours: Vec<Option<Rgb>>) -> Self {
        Self { colours, label: None }
    }

    /// The greater of some `values` are lighter, as in a photograph or a hillshade. The extremes are left out of the stretch.
    pub fn of_greys(values: &[f64]) -> Self {
        let mut known = Vec::from_iter(values.iter().copied().filter(|value| value.is_finite()));
        known.sort_unstable_by(f64::total_cmp);
        let [low, high] = [1, 49].map(|rank| known.get(known.len() * rank / 50).copied().unwrap_or_default());
        let shade = |value: f64| {
            (40.0 + 215.0 * ((value - low) / (high - low).max(f64::MIN_POSITIVE)).clamp(0.0, 1.0)) as u8
        };
        Self::new(values.iter().map(|&value| value.is_finite().then(|| [shade(value); 3])).collect())
    }

    /// Dearer `costs` are darker, by their logarithm.
    pub fn of_costs(costs: &[f64]) -> Self {
        let known = || costs.iter().copied().filter(|cost| cost.is_finite());
        let (least, most) = (known().fold(f64::MAX, f64::min), known().fold(0.0, f64::max));
        let low = known().filter(|&cost| cost > 0.0).fold(most, f64::min);
        let share = |cost: f64| if most > low { (cost.max(low) / low).ln() / (most / low).ln() } else { 0.0 };
        Self {
            colours: costs.iter().map(|&cost| cost.is_finite().then(|| grey(share(cost)))).collect(),
            label: (least <= most)
                .then(|| format!("cost of a cell, from {} to {}", brief(least), brief(most))),
        }
    }
}
