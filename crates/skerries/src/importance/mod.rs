//! Which islands matter most? The probability of connectivity (Saura and Pascual-Hortal, 2007), the
//! integral index of connectivity (Pascual-Hortal and Saura, 2006), and what each would lose with one
//! island (Saura and Rubio, 2010).
//!
//! Both are sums over the shortest paths of a [`graph`]. From each island one tree of them is grown, and
//! the [`removal`] of another is worked out only within its subtree.

mod graph;
mod removal;

use self::graph::Graph;
use self::removal::Index;
use crate::grid::TOLERANCE;
use crate::union_find::UnionFind;
use crate::{Bridges, Corridors, Error, Islands, Result};

/// How far a species goes. The chance that it crosses a gap falls exponentially.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Dispersal {
    distance: f64,
    probability: f64,
    min_probability: f64,
    threshold: f64,
}

impl Dispersal {
    /// A gap of this length, or cost, is crossed half of the time.
    pub fn new(distance: f64) -> Self {
        Self { distance, probability: 0.5, min_probability: 1e-6, threshold: distance }
    }

    /// Sets the chance of crossing that gap.
    pub fn probability(self, probability: f64) -> Self {
        Self { probability, ..self }
    }

    /// Leaves out the links that are less likely than this. It is 1e-6 by default.
    pub fn min_probability(self, min_probability: f64) -> Self {
        Self { min_probability, ..self }
    }

    /// Sets the longest gap that is a link for IIC and for components. By default it is the dispersal's own.
    pub fn iic_threshold(self, threshold: f64) -> Self {
        Self { threshold, ..self }
    }

    pub(crate) fn probabilities(&self) -> (f64, f64) {
        (self.probability, self.min_probability)
    }

    fn decay(&self) -> f64 {
        -libm::log(self.probability) / self.distance
    }

    /// The longest gap that is a link for PC, and the longest for IIC.
    fn reaches(&self) -> Result<[f64; 2]> {
        Error::check_amount("IIC threshold", self.threshold)?;
        let (option, range) = match *self {
            _ if !(self.distance > 0.0 && self.distance.is_finite()) => ("dispersal", "finite, and above 0"),
            _ if !(self.probability > 0.0 && self.probability < 1.0) => ("probability", "between 0 and 1"),
            _ if !(0.0..=1.0).contains(&self.min_probability) => ("min_probability", "from 0 to 1"),
            _ => return Ok([libm::log(self.min_probability).abs() / self.decay(), self.threshold]),
        };
        Err(Error::input(format!("the {} must be {range}", option.replace('_', " ")))
            .cure("check ")
            .setting(option))
    }

    pub(crate) fn reach(&self) -> Result<f64> {
        self.reaches().map(|[one, other]| one.max(other))
    }
}

/// How well some patches are connected, and what each adds to that.
///
/// ```
/// use skerries::{Dispersal, Importance};
///
/// // The patch in the middle is small, but it is the only way between the others.
/// let chain = Importance::of_graph(&[10.0, 1.0, 10.0], &[(0, 1, 50.0), (1, 2, 50.0)], 100.0, Dispersal::new(50.0))?;
/// assert!((chain.pc - 0.0271).abs() < 1e-12);
/// assert_eq!(chain.patches[1].dpc.connector.round(), 18.0);
/// # Ok::<(), skerries::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[doc(alias("conefor", "probability of connectivity"))]
pub struct Importance {
    /// The probability of connectivity: that two random points of the landscape lie in patches that are joined.
    pub pc: f64,
    /// The equivalent connected area: that of one patch with the same `pc`.
    pub ec: f64,
    /// The integral index of connectivity.
    pub iic: f64,
    /// How many groups the links for that make.
    pub components: usize,
    /// In the order in which they were given, which for islands is that of their ids.
    pub patches: Vec<Patch>,
}

/// What the indices would lose with one patch.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
pub struct Patch {
    /// The loss of PC.
    pub dpc: Loss,
    /// The loss of IIC.
    pub diic: Loss,
}

/// The three parts of such a loss, in per cent of the index.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
pub struct Loss {
    /// The connections within the patch.
    pub intra: f64,
    /// Those between it and the others.
    pub flux: f64,
    /// Those between the others, by way of it.
    pub connector: f64,
}

impl Loss {
    /// Their sum.
    pub fn total(&self) -> f64 {
        self.intra + self.flux + self.connector
    }
}

impl Importance {
    /// Of islands, and the straight gaps that some `bridges` measure. The landscape is all but nodata.
    pub fn of_bridges(bridges: Bridges, dispersal: Dispersal) -> Result<Self> {
        let position = |id| bridges.islands().id_table().index_of(id);
        let gaps = bridges
            .within(dispersal.reach()?)?
            .into_iter()
            .map(|own| Ok((position(own.from_id)?, position(own.to_id)?, own.distance)));
        Self::of_islands(bridges.islands(), &gaps.collect::<Result<Vec<_>>>()?, dispersal)
    }

    /// The same with the least costs of some `corridors`.
    pub fn of_corridors(corridors: Corridors, dispersal: Dispersal) -> Result<Self> {
        Self::of_islands(corridors.islands(), &corridors.gaps(dispersal.reach()?)?, dispersal)
    }

    fn of_islands(islands: &Islands, gaps: &[(usize, usize, f64)], dispersal: Dispersal) -> Result<Self> {
        let (map, areas) =
            (islands.map(), Vec::from_iter(islands.measure()?.iter().map(|island| island.area())));
        let (width, height) = map.geometry().cell_size();
        let rows = map.known_cells().into_iter().enumerate();
        let landscape =
            rows.map(|(row, cells)| cells as f64 * map.geometry().ground_area(row).unwrap_or(width * height));
        Self::of_graph(&areas, gaps, landscape.sum(), dispersal)
    }

    /// Of patches with these `areas`, in a `landscape` of some area. Each of the `gaps` has the positions of
    /// two patches, from 0, and the distance between them. A pair that is not listed has no link.
    pub fn of_graph(
        areas: &[f64],
        gaps: &[(usize, usize, f64)],
        landscape: f64,
        dispersal: Dispersal,
    ) -> Result<Self> {
        areas.iter().chain([&landscape]).try_for_each(|&area| match area {
            0.0..f64::INFINITY => Ok(()),
            _ => Err(Error::input(format!("an area must be 0 or more, not {area}"))),
        })?;
        for &(one, other, distance) in gaps {
            Error::check_amount("distance", distance)?;
            if one.max(other) >= areas.len() {
                let cause = format!("a gap leads to patch {}, and there are {}", one.max(other), areas.len());
                return Err(Error::input(cause).cure("count them from 0"));
            }
        }
        let within = |reach: f64| gaps.iter().copied().filter(move |gap| gap.2 <= reach * (1.0 + TOLERANCE));
        let [likely, linked] = dispersal.reaches()?.map(within);
        let mut groups = UnionFind::new(areas.len());
        let joins = linked.clone().filter(|gap| groups.join(gap.0 as u32, gap.1 as u32).is_some()).count();
        let (pc, dpc) = Index::Pc { decay: dispersal.decay() }
            .of(&Graph::new(areas.len(), likely)?.without_detoured_links()?, areas)?;
        let (iic, diic) =
            Index::Iic.of(&Graph::new(areas.len(), linked.map(|gap| (gap.0, gap.1, 1.0)))?, areas)?;
        let share = |sum: f64| if sum > 0.0 { sum / (landscape * landscape) } else { 0.0 };
        let patches = dpc.into_iter().zip(diic).map(|(dpc, diic)| Patch { dpc, diic }).collect();
        Ok(Self { pc: share(pc), ec: pc.sqrt(), iic: share(iic), components: areas.len() - joins, patches })
    }
}
