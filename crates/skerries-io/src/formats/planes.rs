//! Which page, image or frame of a file is the map, or whether they make a volume together.

use skerries::volume::Extent;
use skerries::{Error, Result};

use crate::message::counted;
use crate::raster::ReadOptions;

/// When several planes are read as a volume.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Volumes {
    /// Never: one must be chosen.
    #[default]
    Refused,
    /// Unless they only look like one.
    Read,
    /// Whatever they look like, since the user says so.
    Declared,
    /// Never, but they are read together as separate maps.
    Apart,
}

/// Why some planes may be no volume.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Doubt {
    Time,
    Channels,
    Colours,
    Maps,
    Images,
    FourthAxis,
}

impl Doubt {
    fn cause(self) -> &'static str {
        match self {
            Self::Time => "it is a series in time",
            Self::Channels => "it is a list of channels",
            Self::Colours => "its last axis may be the colours of an image",
            Self::Maps => "it is a stack of maps with coordinates",
            Self::Images => "its pages are not the slices of one whole image",
            Self::FourthAxis => "it has a fourth axis, such as time or channel",
        }
    }
}

/// The `plane`, from 0, of a file that has `planes`. The format calls one a `noun`.
pub(crate) fn choose(plane: Option<usize>, planes: usize, noun: &str) -> Result<usize> {
    let has = || format!("the file has {}", counted(planes, noun));
    match plane {
        Some(plane) if plane < planes => Ok(plane),
        None if planes <= 1 => Ok(0),
        Some(plane) => Err(Error::input(format!("there is no plane {plane}: {}", has()))
            .setting("plane")
            .cure(" counts from 0")),
        None => Err(ask_for_one(has(), planes)),
    }
}

/// The one of so many `planes` that is the map, or none if they are a volume.
pub(crate) fn select(options: &ReadOptions, planes: usize, doubt: Option<Doubt>) -> Result<Option<usize>> {
    if options.plane.is_some() || planes <= 1 || options.volumes == Volumes::Refused {
        return choose(options.plane, planes, "plane").map(Some);
    }
    let refusal = |doubt: Doubt| {
        ask_for_one(format!("{}, so it is not read as a volume of {planes} planes", doubt.cause()), planes)
    };
    match doubt {
        Some(Doubt::FourthAxis) => Err(refusal(Doubt::FourthAxis).cure(", or save one volume by itself")),
        Some(Doubt::Colours) if options.volumes == Volumes::Apart => {
            Err(Error::input(Doubt::Colours.cause())
                .cure("put the planes on the first axis, or use another type than uint8"))
        }
        Some(doubt) if options.volumes == Volumes::Read => {
            let error = match doubt {
                Doubt::Colours => refusal(doubt).cure(", take one colour as in a[..., 0]"),
                _ => refusal(doubt).cure(", ask islands or distance of each with ").setting("each_plane"),
            };
            Err(error.cure(", or say that it is a volume with ").setting("volume"))
        }
        _ => Ok(None),
    }
}

/// The plane of a bare array of three axes that is the map, or none if it is a volume.
pub fn plane_of_array(options: &ReadOptions, extent: Extent, holds_bytes: bool) -> Result<Option<usize>> {
    select(options, extent.planes, (holds_bytes && matches!(extent.cols, 3 | 4)).then_some(Doubt::Colours))
}

/// A refusal whose cure is to choose one of so many `planes`.
pub(crate) fn ask_for_one(cause: String, planes: usize) -> Error {
    Error::input(cause).cure("choose one with ").setting("plane").cure(format!(", from 0 to {}", planes - 1))
}
