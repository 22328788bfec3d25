//! Which band of a file is the map.

use std::ops::Range;

use skerries::internal::{Element, Numbers, parallel};
use skerries::{Error, Result};

use crate::message::counted;
use crate::profile::DynSource;

const DIFFER: &str = "bands that differ";

/// The index of a `band` that is counted from 1, or of the first.
pub(crate) fn choose(band: Option<usize>, bands: usize) -> Result<usize> {
    match band {
        Some(band) if !(1..=bands).contains(&band) => {
            Err(Error::input(format!("there is no band {band}: the file has {}", counted(bands, "band")))
                .setting("band")
                .cure(" counts from 1"))
        }
        _ => Ok(band.map_or(0, |band| band - 1)),
    }
}

/// Fails unless all `bands` are equal in each of the `blocks` of rows, as in grey saved as RGB.
pub(crate) fn require_equal(
    bands: usize,
    blocks: impl Iterator<Item = Range<usize>>,
    read: impl Fn(usize, Range<usize>) -> Result<Numbers<'static>> + Sync,
) -> Result<()> {
    let compare = |rows: Range<usize>| {
        let first = read(0, rows.clone())?;
        for band in 1..bands {
            if !same(&first, &read(band, rows.clone())?) {
                let error = Error::input(format!("the file has {bands} {DIFFER}"));
                return Err(error
                    .cure("choose one with ")
                    .setting("band")
                    .cure(format!(", from 1 to {bands}")));
            }
        }
        Ok(())
    };
    if bands > 1 {
        parallel::map("comparing bands", blocks, compare)?;
    }
    Ok(())
}

/// The same for `layers`. With `may_be_planes`, the refusal offers to read them as a volume.
pub(crate) fn require_equal_layers(layers: &[DynSource], may_be_planes: bool) -> Result<()> {
    let (shape, read) =
        (layers[0].shape(), |band: usize, rows| Ok(layers[band].read(rows)?.values.into_owned()));
    let step = parallel::band_rows(shape, 1).next_multiple_of(layers[0].block_rows());
    require_equal(layers.len(), parallel::ranges(shape.rows, step), read).map_err(|error| {
        let differ = may_be_planes && error.cause().ends_with(DIFFER);
        if differ {
            error.cure(", or take each as a plane with ").setting("volume").cure(" or ").setting("each_plane")
        } else {
            error
        }
    })
}

fn same(one: &Numbers, other: &Numbers) -> bool {
    fn same_as<T: Element>(one: &[T], other: &Numbers) -> bool {
        T::unwrap(other).is_some_and(|other| one.iter().zip(other).all(|(&a, &b)| a.same(b)))
    }
    skerries::with_numbers!(one, values => same_as(values, other))
}
