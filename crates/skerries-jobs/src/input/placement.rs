//! Settles where a map lies: by its file, by the options, and by the overlay on its grid.

use skerries::{Error, Result};
use skerries_io::internal::{Georef, Raster};

use super::overlay::Overlay;
use crate::request::FileOptions;

/// Applies the options `bounds` and `crs`. What the map's file and these leave unsaid is taken from the `overlay`.
pub(crate) fn settle(map: &mut Raster, file: &FileOptions, overlay: Option<&Overlay>) -> Result<()> {
    map.set_bounds(file.bounds.map(|bounds| bounds.0))?;
    if let Some(overlay @ Overlay { raster, .. }) = overlay {
        check_same_grid(map, file, overlay).map_err(|error| error.within(&raster.name))?;
        let Georef { transform, crs, pixel_size, affine } = &mut map.georef;
        map.in_metres |= raster.in_metres && transform.is_none();
        *transform = transform.or(raster.georef.transform);
        *crs = crs.take().or(raster.georef.crs.clone());
        *pixel_size = pixel_size.or(raster.georef.pixel_size);
        *affine = affine.take().or(raster.georef.affine.clone());
    }
    map.set_crs(file.crs.clone())
}

/// The one check that two rasters have the same cells in the same places.
fn check_same_grid(map: &Raster, file: &FileOptions, Overlay { raster, noun }: &Overlay) -> Result<()> {
    let tool = if map.planes.is_some() { "" } else { ", as with gdalwarp" };
    let misfit = |fault: String| Err(Error::input(fault).cure(format!("resample them to its grid{tool}")));
    let (name, shape) = (&map.name, map.shape());
    if (raster.planes, raster.shape()) != (map.planes, shape) {
        return misfit(format!("the {noun} are {} cells, and {name} is {}", raster.size(), map.size()));
    }
    if raster.georef.affine.iter().zip(&map.georef.affine).any(|(own, other)| !own.agrees_with(other)) {
        return misfit(format!("the {noun} have another affine than {name}, so their cells lie elsewhere"));
    }
    // Both files may share the mistake that the option corrects.
    let claims: Vec<_> = file.crs.iter().chain(&map.georef.crs).collect();
    if let (Some(own), Some(claim)) = (&raster.georef.crs, claims.first())
        && !claims.iter().any(|claim| raster.georef.means_the_same_in(claim, shape))
    {
        return misfit(format!("the CRS of the {noun} is {own}, and that of {name} is another, {claim}"));
    }
    if let Some((own, other)) =
        raster.georef.pixel_size.zip(map.georef.pixel_size).filter(|(own, other)| !own.agrees_with(*other))
    {
        return Err(Error::input(format!("the {noun} have pixels of {own}, and {name} of {other}"))
            .cure("correct the size of one"));
    }
    let Some((own, other)) = raster.georef.transform.zip(map.georef.transform) else { return Ok(()) };
    for (row, col) in [(0.0, 0.0), (0.0, shape.cols as f64), (shape.rows as f64, 0.0)] {
        let ((x, y), (map_x, map_y)) = (own.xy(row, col), other.xy(row, col));
        let (map_row, map_col) = other.row_col(x, y);
        // Files round their coordinates, but by far less than a cell.
        if (map_row - row).hypot(map_col - col) > 0.05 {
            return misfit(format!(
                "the {noun} have a corner at {x},{y}, where {name} has it at {map_x},{map_y}"
            ));
        }
    }
    Ok(())
}
