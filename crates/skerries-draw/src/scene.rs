//! What there is to draw.

use skerries::{Cell, Shape};

use crate::palette::Rgb;
use crate::{Frame, Ground, Point, Scale};

/// A map with an answer on it.
pub struct Scene {
    /// How the map fits the picture.
    pub frame: Frame,
    /// What each of the frame's bins shows.
    pub swatches: Vec<Swatch>,
    /// The first line of text.
    pub title: String,
    /// The second.
    pub caption: String,
    /// The colour scale of the swatches that are values.
    pub scale: Option<Scale>,
    /// Lines over the swatches.
    pub lines: Vec<Vec<Point>>,
    /// What the lines are.
    pub stroke: Stroke,
    /// Marks over the lines.
    pub marks: Vec<(Mark, Point)>,
    /// What an animation shows.
    pub replay: Replay,
    /// The legend's words, where the usual ones do not fit.
    pub key: Option<Key>,
    /// What the legend calls the land and the water, if the user says.
    pub words: Option<[String; 2]>,
    /// What shows through where there is no island.
    pub ground: Option<Ground>,
    /// The colour of each class.
    pub palette: Vec<Rgb>,
    /// Text at some points, the most important first.
    pub labels: Vec<(String, Point)>,
    /// The parts of the map that stand apart, if it has any.
    pub panels: Vec<Panel>,
}

/// Some cells at the top of a map, under a heading of their own.
pub struct Panel {
    pub(crate) heading: String,
    pub(crate) left: usize,
    pub(crate) shape: Shape,
}

/// What a legend calls things.
#[derive(Clone)]
pub struct Key {
    /// The islands.
    pub islands: &'static str,
    /// The backdrops that it lists.
    pub backdrops: Vec<(Backdrop, &'static str)>,
    /// The lines.
    pub lines: &'static str,
    /// The marks that do not have their usual names.
    pub marks: Vec<(Mark, &'static str)>,
}

impl Scene {
    /// A scene with nothing over its swatches.
    pub fn new(frame: Frame, swatches: Vec<Swatch>, title: String, caption: String) -> Self {
        let (lines, marks, stroke, replay) = (Vec::new(), Vec::new(), Stroke::Route, Replay::Wave);
        Self {
            frame,
            swatches,
            title,
            caption,
            scale: None,
            lines,
            stroke,
            marks,
            replay,
            key: None,
            words: None,
            ground: None,
            palette: Vec::new(),
            labels: Vec::new(),
            panels: Vec::new(),
        }
    }

    /// Draws the water in a neutral colour, for a map on which it may be towns or fields.
    pub fn neutralise(&mut self) {
        let water = self.swatches.iter_mut().filter(|swatch| **swatch == Swatch::Backdrop(Backdrop::Water));
        water.for_each(|swatch| *swatch = Swatch::Backdrop(Backdrop::Other));
    }

    /// The ground's colour, if it takes the place of a bin's `swatch`.
    pub(crate) fn ground_at(&self, bin: usize, swatch: Swatch) -> Option<Rgb> {
        let is_clear = match swatch {
            Swatch::Backdrop(Backdrop::Crossed) => !self.frame.is_roomy(),
            Swatch::Backdrop(backdrop) => !matches!(
                backdrop,
                Backdrop::Start | Backdrop::Goal | Backdrop::Site | Backdrop::Nodata | Backdrop::Gap
            ),
            _ => false,
        };
        self.ground.as_ref().filter(|_| is_clear)?.colours[bin]
    }

    /// The classes that are to be seen.
    pub(crate) fn classes(&self) -> Vec<u16> {
        distinct(
            self.swatches
                .iter()
                .filter_map(|swatch| if let Swatch::Class(class) = swatch { Some(*class) } else { None }),
        )
    }

    /// The legend's words.
    pub(crate) fn key(&self) -> Key {
        self.key.clone().unwrap_or_else(|| Key {
            islands: "islands",
            backdrops: self.backdrops().into_iter().map(|backdrop| (backdrop, backdrop.name())).collect(),
            lines: self.lines_name(),
            marks: Vec::new(),
        })
    }

    pub(crate) fn lines_name(&self) -> &'static str {
        match (self.stroke, self.panels.is_empty()) {
            (Stroke::Bridge, true) => "bridge",
            (Stroke::Bridge, false) => "bridge, projected on the slice",
            (Stroke::Route, true) => "route",
            (Stroke::Route, false) => "route, projected on the slice",
        }
    }

    pub(crate) fn has_islands(&self) -> bool {
        self.swatches.iter().any(|swatch| swatch.island().is_some())
    }

    /// The characters in the longest number that a swatch has.
    pub(crate) fn longest_label(&self) -> usize {
        self.swatches.iter().filter_map(|swatch| Some(swatch.label()?.len())).max().unwrap_or(1)
    }

    /// The backdrops that are to be seen.
    pub(crate) fn backdrops(&self) -> Vec<Backdrop> {
        distinct(self.swatches.iter().enumerate().filter_map(|(bin, &swatch)| match swatch {
            Swatch::Backdrop(backdrop)
                if backdrop != Backdrop::Gap && self.ground_at(bin, swatch).is_none() =>
            {
                Some(backdrop)
            }
            _ => None,
        }))
    }

    /// One mark of each kind that is used.
    pub(crate) fn kinds_of_mark(&self) -> Vec<Mark> {
        distinct(
            self.marks
                .iter()
                .filter(|mark| self.frame.shows(mark.1))
                .map(|&(mark, _)| if let Mark::Meal(_) = mark { Mark::Meal(1) } else { mark }),
        )
    }
}

fn distinct<T: Ord>(items: impl Iterator<Item = T>) -> Vec<T> {
    let mut seen = std::collections::BTreeSet::new();
    seen.extend(items);
    seen.into_iter().collect()
}

/// What one bin shows.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Swatch {
    /// A plain colour, which the legend names.
    Backdrop(Backdrop),
    /// The island with this id.
    Island(u32),
    /// A value that has its own colour in the palette.
    Class(u16),
    /// A finite value on the scale.
    Value(f64),
}

impl Swatch {
    /// The number to write on it, where there is room.
    pub(crate) fn label(self) -> Option<String> {
        match self {
            Self::Backdrop(_) => None,
            Self::Island(id) => Some(id.to_string()),
            Self::Class(class) => Some(class.to_string()),
            Self::Value(value) if value.fract() == 0.0 && value.abs() < 1e15 => Some(format!("{value}")),
            Self::Value(value) => {
                Some(crate::numbers::rounded(value, if value.abs() < 10.0 { 2 } else { 3 }))
            }
        }
    }

    /// Its id, if it is an island.
    pub fn island(&self) -> Option<u32> {
        if let Self::Island(id) = self { Some(*id) } else { None }
    }

    pub(crate) fn value(&self) -> Option<f64> {
        if let Self::Value(value) = self { Some(*value) } else { None }
    }
}

/// A swatch with no number.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[expect(missing_docs, reason = "each means what the legend calls it")]
pub enum Backdrop {
    Water,
    Other,
    Land,
    Obstacle,
    Blocked,
    Start,
    Goal,
    Site,
    Crossed,
    OutOfReach,
    Infinite,
    Nodata,
    /// Between maps that stand side by side. No legend lists it.
    Gap,
}

impl Backdrop {
    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Water => "water",
            Self::Other => "other cells",
            Self::Land => "land",
            Self::Obstacle => "obstacle",
            Self::Blocked => "blocked",
            Self::Start => "start",
            Self::Goal => "goal",
            Self::Site => "site",
            Self::Crossed => "cells crossed",
            Self::OutOfReach => "out of reach",
            Self::Infinite => "infinite",
            Self::Nodata => "nodata",
            Self::Gap => "",
        }
    }
}

/// What a line stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stroke {
    /// A link between islands.
    Bridge,
    /// A way from cell to cell.
    Route,
}

/// A symbol at a point.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Mark {
    /// Where a route begins.
    Start,
    /// Where it ends.
    Goal,
    /// A point of a layer.
    Site,
    /// The farthest cell.
    Farthest,
    /// The cell that is farthest inside the land.
    Deepest,
    /// The meal with this number.
    Meal(usize),
    /// A forager of this size.
    Forager(u32),
}

impl Mark {
    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Start => "start",
            Self::Goal => "end",
            Self::Site => "site",
            Self::Farthest => "farthest cell",
            Self::Deepest => "deepest cell",
            Self::Meal(_) => "meals, in order",
            Self::Forager(_) => "forager, with its size",
        }
    }
}

/// How a scene came to be.
pub enum Replay {
    /// The values appear from the least to the greatest, and then the lines.
    Wave,
    /// A forager goes along the first line, a point at each move.
    Walk {
        /// The first is where it starts, and the rest are its meals.
        bites: Vec<Bite>,
        /// What each bin shows after its last meal.
        left_over: Vec<Swatch>,
    },
}

/// A cell that a forager empties.
#[derive(Clone, Copy)]
pub struct Bite {
    /// The moves made so far.
    pub time: usize,
    /// The cell.
    pub cell: Cell,
    /// The forager's size afterwards.
    pub size: u32,
}
