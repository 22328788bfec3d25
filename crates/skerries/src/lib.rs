//! Exact, fast connected component labelling, distance transforms and least-cost paths on grids.
//!
//! | Question | Known as | Start at |
//! |---|---|---|
//! | Which islands are there? | Connected components, region statistics, contours | [`Islands`] |
//! | Where are the shortest bridges? | Closest pairs, minimum spanning tree | [`Bridges`] |
//! | How far is each cell from land? | Distance transform, Voronoi zones | [`Distance`] |
//! | How far, or how costly, round obstacles? | Least-cost path, cost distance | [`Travel`], [`Router`], [`Corridors`] |
//! | Which islands matter most? | Probability of connectivity, integral index of connectivity | [`Importance`] |
//! | How does current flow between them? | Circuit theory, effective resistance | `Circuit` |
//! | How does a growing forager feed? | Repeated breadth-first search | [`Forager`] |
//!
//! A [`Grid`] of numbers, or a [`GridView`] of your own buffer, first becomes a [`Map`] of land and
//! water. Answers are the same for every thread count and instruction set; see [`Engine`].
//!
//! ```
//! use skerries::{Bridges, Connectivity, Distance, Grid, Islands, Map};
//!
//! let map = Map::new(&Grid::from([
//!     [1, 1, 0, 0, 0],
//!     [0, 0, 0, 0, 1],
//! ]))?;
//! let islands = Islands::find(&map, Connectivity::Four)?;
//! assert_eq!(islands.count(), 2);
//! assert_eq!(Bridges::new(&islands).shortest()?.unwrap().distance, 10f64.sqrt());
//! assert_eq!(Distance::new(&map).values()?.view().row(1)[..2], [1.0, 1.0]);
//! # Ok::<(), skerries::Error>(())
//! ```
//!
//! A map can first be cleaned, with [`Map::buffer`], [`Map::fill_holes`], [`Islands::split`],
//! [`Islands::clear_border`] and [`Islands::keep_largest`]. Its borders may [`Wrap`].
//!
//! A raster that is too large to hold comes in from a [`RowSource`], and goes out through
//! [`Islands::label_blocks`] or [`Distance::value_blocks`].
//!
//! The module [`volume`] asks the same of 3-D grids.
//!
//! | Optional feature | Gives |
//! |---|---|
//! | `circuit` | `Circuit`, with the sparse solver that it needs |
//! | `ndarray` | [`GridView`] from an `ArrayView2`, and [`Grid`] to and from an `Array2` |
//! | `image` | The same for an `ImageBuffer` of one channel |
//! | `serde` | `Serialize` for grids and results; `Deserialize` for grids, and for results of public fields |

#[macro_use]
mod engine;
mod bridges;
mod cell;
mod chunks;
#[cfg(feature = "circuit")]
mod circuit;
mod clean;
mod distance;
mod error;
mod forage;
mod grid;
mod importance;
#[doc(hidden)]
pub mod internal;
mod islands;
mod map;
mod regions;
mod shape;
mod travel;
mod union_find;
pub mod volume;

pub use bridges::{Bridge, Bridges, Gap};
pub use cell::Cell;
#[cfg(feature = "circuit")]
pub use circuit::{Circuit, CircuitAverage, CircuitMode, Flow, Resistance};
pub use distance::{Distance, DistanceSummary, Farthest, Side, Stretch};
pub use engine::{CountingAllocator, Engine, InstructionSet, Progress};
pub use error::{Error, ErrorKind, Result, Setting};
pub use forage::{Feast, Forager, Meal};
pub use grid::{Cylinder, EARTH_RADIUS, Geometry, Grid, GridView, Metric, RowSource, Value, Wrap};
pub use importance::{Dispersal, Importance, Loss, Patch};
pub use islands::{Connectivity, Island, Islands, Measures, Outline, Outlines, Polygon};
pub use map::{Joining, LandRule, Map, ValueSet};
pub use regions::{Form, Intensity};
pub use shape::{MAX_SIDE, Shape};
pub use travel::{
    Corridor, Corridors, Costs, Elevation, Moves, Place, Route, Router, Travel, TravelField, Trip, Walk,
};
