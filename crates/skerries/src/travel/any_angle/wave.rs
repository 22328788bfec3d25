//! How a wave that has passed two points reaches a third (after Novotni and Klein, "Computing geodesic
//! distances on triangular meshes", 2002).
//!
//! The wave is taken to be a circle, and carries its radius along. On open water that is exact, where the
//! straight front of plain fast marching gathers an error at each start and each headland.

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

/// A hub, with spokes to the points round it, and a triangle between each spoke and the next.
#[derive(Debug)]
pub(super) struct Wheel<const N: usize> {
    pub spokes: [f64; N],
    triangles: [Triangle; N],
}

/// The hub lies `depth` behind the side that is its `base`, and so far `along` it.
#[derive(Clone, Copy, Debug)]
struct Triangle {
    base: f64,
    along: f64,
    depth: f64,
    /// On a sphere a circle straightens as it grows. This is 1 over the radius at which it is straight.
    straightening: f64,
}

impl<const N: usize> Wheel<N> {
    /// `globe` is the radius of the sphere that they lie on.
    pub fn new<P: Copy>(hub: P, rim: [P; N], length: impl Fn(P, P) -> f64, globe: Option<f64>) -> Self {
        let straightening = globe.map_or(0.0, |radius| std::f64::consts::FRAC_2_PI / radius);
        let spokes = rim.map(|end| length(hub, end));
        let triangles = std::array::from_fn(|spoke| {
            let (base, own, next) =
                (length(rim[spoke], rim[(spoke + 1) % N]), spokes[spoke], spokes[(spoke + 1) % N]);
            let along = ((own - next) * (own + next) + base * base) / (2.0 * base);
            Triangle { base, along, depth: (own * own - along * along).max(0.0).sqrt(), straightening }
        });
        Self { spokes, triangles }
    }

    /// The best of an arrival along a spoke and of those through the triangles beside it. `rim` has the
    /// wave at the end of a spoke, and `rate` the cost of a unit of length in a triangle.
    #[inline(always)]
    pub fn improve(
        &self,
        direct: Arrival,
        rim: impl Fn(usize) -> Option<Wave>,
        rate: impl Fn(usize) -> f64,
    ) -> Arrival {
        let mut best = direct;
        for spoke in [direct.spoke, (direct.spoke + N - 1) % N] {
            if let Some((one, other)) = rim(spoke).zip(rim((spoke + 1) % N))
                && let Some((wave, share)) = self.triangles[spoke].cross(one, other, rate(spoke))
                && wave.cost < best.wave.cost
            {
                best = Arrival { wave, spoke, share };
            }
        }
        best
    }
}

impl Triangle {
    /// The wave at the hub, and how far along the base its ray passes, if it does.
    #[inline(always)]
    fn cross(self, one: Wave, other: Wave, rate: f64) -> Option<(Wave, f64)> {
        let Self { base, along, depth, straightening } = self;
        let lead = (one.cost - other.cost) / rate;
        // Each end has its own idea of how far the circle's centre is from the first.
        let [own, told] = [one.radius, other.radius + lead].map(|radius| radius.max(0.5 * (base + lead)));
        let radius = 2.0 * own * told / (own + told);
        let radius = radius / (1.0 - (radius * straightening).powi(2)).max(0.01);
        let centre_along = (lead * (2.0 * radius - lead) + base * base) / (2.0 * base);
        let (down, across) =
            ((radius * radius - centre_along * centre_along).max(0.0).sqrt() + depth, centre_along - along);
        let share = (along + across * depth / down) / base;
        (lead.abs() < base && rate < f64::INFINITY && (0.0..=1.0).contains(&share)).then(|| {
            let gain = (down * down + across * across).sqrt() - radius;
            let radius = own * told / (told + share * (own - told)) + gain;
            (Wave { cost: (one.cost + rate * gain).max(0.0), radius }, share)
        })
    }
}
