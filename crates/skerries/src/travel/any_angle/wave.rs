//! How a wave that has passed two points reaches a third (after Novotni and Klein, "Computing geodesic
//! distances on triangular meshes", 2002).
//!
//! The wave is taken to be a circle, and carries its radius along. On open water that is exact, where the
//! straight front of plain fast marching gathers an error at each start and each headland.

use std::f64::consts::{FRAC_PI_2, PI};

/// A wave as it passes a point.
#[derive(Clone, Copy)]
pub(super) struct Wave {
    pub cost: f64,
    /// The length since it last bent.
    pub radius: f64,
}

/// A wave, and whence it came: from the end of a spoke, or a `share` of the way from there to the next.
#[derive(Clone, Copy)]
pub(super) struct Arrival {
    pub wave: Wave,
    pub spoke: usize,
    pub share: f64,
}

/// A hub, with spokes to the points round it.
#[derive(Debug)]
pub(super) struct Wheel<const N: usize> {
    pub spokes: [f64; N],
    /// For each spoke, the triangle to the next one, and that to the one before.
    triangles: [[Triangle; 2]; N],
    /// 1 over the radius of the sphere, or 0 on a plane.
    curvature: f64,
}

/// The hub lies `depth` behind the `base`, and so far `along` it from the end of the triangle's own spoke.
#[derive(Clone, Copy, Debug)]
struct Triangle {
    base: f64,
    per_base: f64,
    along: f64,
    depth: f64,
    /// How much the way to the hub shortens for each unit along the base, at first.
    shortening: f64,
}

impl<const N: usize> Wheel<N> {
    /// `globe` is the radius of the sphere that they lie on.
    pub fn new<P: Copy>(hub: P, rim: [P; N], length: impl Fn(P, P) -> f64, globe: Option<f64>) -> Self {
        let spokes = rim.map(|end| length(hub, end));
        let triangle = |spoke: usize, next: usize| {
            let (base, own, other) = (length(rim[spoke], rim[next]), spokes[spoke], spokes[next]);
            let along = ((own - other) * (own + other) + base * base) / (2.0 * base);
            Triangle {
                base,
                per_base: base.recip(),
                along,
                depth: (own * own - along * along).max(0.0).sqrt(),
                shortening: along / own,
            }
        };
        let triangles =
            std::array::from_fn(|spoke| [1, N - 1].map(|turn| triangle(spoke, (spoke + turn) % N)));
        Self { spokes, triangles, curvature: globe.map_or(0.0, f64::recip) }
    }

    /// The better of an arrival along a spoke and of that through a triangle beside it. `rim` has the wave at
    /// the end of a spoke, which costs infinity if it is not known, and `rate` the cost of a unit of length
    /// between a spoke and the next.
    #[inline(always)]
    pub fn improve(
        &self,
        direct: Arrival,
        rim: impl Fn(usize) -> Wave,
        rate: impl Fn(usize) -> f64,
    ) -> Arrival {
        let (spoke, before) = (direct.spoke % N, (direct.spoke + N - 1) % N);
        let (own, others, rates) =
            (rim(spoke), [rim((spoke + 1) % N), rim(before)], [rate(spoke), rate(before)]);
        let slope = |side: usize| {
            let Triangle { per_base, shortening, .. } = self.triangles[spoke][side];
            let slope = (others[side].cost - own.cost) * per_base - rates[side] * shortening;
            // A triangle that is dearer than the spoke must first make up for that.
            let slope = slope + (rates[side] - lesser(rates[0], rates[1]));
            lesser(slope, f64::INFINITY)
        };
        let side = usize::from(slope(1) < slope(0));
        let (wave, share) = self.triangles[spoke][side].cross(own, others[side], rates[side], self.curvature);
        let through = Arrival { wave, spoke: [spoke, before][side], share: [share, 1.0 - share][side] };
        std::hint::select_unpredictable(
            (wave.cost < direct.wave.cost) & (0.0 < share) & (share < 1.0),
            through,
            direct,
        )
    }
}

/// Quicker than `f64::min`. If `one` is NaN, it gives the `other`.
#[inline(always)]
pub(super) fn lesser(one: f64, other: f64) -> f64 {
    if one < other { one } else { other }
}

/// Within 1 % from 0 to pi, and the same on every system, as `tan` need not be.
fn cotangent(angle: f64) -> f64 {
    let left = FRAC_PI_2 - angle;
    left * (FRAC_PI_2 * FRAC_PI_2 - 0.189 * left * left) / (angle * (PI - angle))
}

impl Triangle {
    /// The wave at the hub, and the share of the way along the base at which its ray passes. That is NaN if
    /// no one wave can have passed both ends.
    #[inline(always)]
    fn cross(self, one: Wave, other: Wave, rate: f64, curvature: f64) -> (Wave, f64) {
        let Self { base, per_base, along, depth, .. } = self;
        let lead = (one.cost - other.cost) / rate;
        // Each end has its own idea of how far the circle's centre is from the first.
        let [own, told] =
            [one.radius, other.radius + lead].map(|radius| -lesser(-radius, -0.500_001 * (base + lead)));
        let (mut radius, mut closing) = (2.0 * own * told / (own + told), 0.0);
        if curvature > 0.0 {
            // On a sphere a circle straightens as it grows, and past the equator of its centre it closes again.
            let bend = curvature * cotangent((radius * curvature).min(PI - base * curvature));
            radius = bend.max(0.01 * curvature).recip();
            closing = 0.5 * (radius.recip() - bend) * (base * base - lead * lead);
        }
        let centre_along = (lead * (2.0 * radius - lead) + base * base) * (0.5 * per_base);
        let (down, across) =
            ((radius * radius - centre_along * centre_along).sqrt() + depth, centre_along - along);
        let (share, gain) =
            ((along + across * depth / down) * per_base, (down * down + across * across).sqrt() - radius);
        let gain = gain + closing * share * (1.0 - share);
        let radius = own * told / (told + share * (own - told)) + gain;
        (Wave { cost: (one.cost + rate * gain).abs(), radius }, share)
    }
}
