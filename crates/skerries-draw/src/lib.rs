//! Draws a [`Scene`] as a PNG picture, a GIF animation or text for a terminal. This crate is
//! internal: it may change in any release.
//!
//! A [`Frame`] fits a map into pixels, and sorts its cells into bins: one cell to a bin, unless the
//! map has to shrink. A [`Pool`] gathers a raster into those bins as it streams. A scene has a
//! [`Swatch`] for each bin, with lines and marks over them. A [`View`] is the frame of a whole map, or
//! that of three [`Slices`] through a volume.

mod animation;
mod canvas;
mod colouring;
mod frame;
mod ground;
mod labels;
mod legend;
mod memory;
mod numbers;
mod painter;
mod palette;
mod picture;
mod pool;
mod scale;
mod scene;
mod slices;
mod symbols;
mod terminal;
mod view;
mod viewer;
mod window;

pub use animation::Film;
pub use canvas::can_write;
pub use frame::{Frame, Orientation, Point};
pub use ground::Ground;
pub use numbers::{brief, count, grouped, rounded};
pub use pool::Pool;
pub use scale::{Gradient, Scale};
pub use scene::{Backdrop, Bite, Key, Mark, Replay, Scene, Stroke, Swatch};
pub use slices::{Slices, Solid};
pub use terminal::{Colours, Terminal};
pub use view::{Gathering, Spot, View};
pub use viewer::{Bitmap, ColourBar, Viewer};
pub use window::{Region, Sheet};
