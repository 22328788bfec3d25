//! Everything that the faces of Skerries share, so that each option, rule, key and column is defined
//! once. This crate is internal: it may change in any release.
//!
//! [`ask`] takes a [`Request`] and its [`Inputs`], and gives an [`Answer`]. [`Outputs`] writes that.
//!
//! ```
//! use skerries_jobs::{Input, Inputs, Outputs, Request, Wants, ask};
//!
//! let request = Request::from_options("distance", &[("cell_size", vec!["30"])])?;
//! let map = Input::Bytes { name: "map.txt".into(), bytes: b"1 0 0".to_vec(), companions: Vec::new() };
//! let answer = ask(&request, Inputs::of(map))?;
//!
//! let mut outputs = Outputs::in_memory();
//! outputs.add("distance.txt".as_ref())?;
//! assert_eq!(outputs.write(&*answer, Wants::default())?.files[0].1, b"0 30 60\n");
//! # Ok::<(), skerries::Error>(())
//! ```

mod answer;
pub mod chunks;
mod describe;
mod input;
mod output;
mod questions;
mod request;
mod space;

pub use answer::columns::place_of;
pub use answer::raster::{Destination, RasterKind};
pub use answer::scenes::{orientation, scene};
pub use answer::shapes::{Features, Point, Shapes};
pub use answer::{Answer, Figure, Parts, Wants, summary};
pub use describe::describe;
pub use input::map_info::MapInfo;
pub use input::{Input, Inputs};
pub use output::{Outputs, PictureOptions, Written};
pub use questions::travel::{Router, router};
pub use questions::{Question, ask};
pub use request::{Bytes, Declared, Request};
pub use skerries_io::internal::Unit;

/// So that the limit on memory counts all that an answer holds, in every face.
#[global_allocator]
static ALLOCATOR: skerries::CountingAllocator = skerries::CountingAllocator;
