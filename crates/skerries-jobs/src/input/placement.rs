//! Settles the grid of a question, and brings the map and the rasters beside it there.
//!
//! The map's place comes from its file, the options and its overlays. It may then be exchanged for another
//! grid, cropped and coarsened, in that order. Layers are burnt last, so that no line is lost on the way.

use skerries::{Error, Result};
use skerries_io::Resampling;
use skerries_io::internal::{Crs, FeatureSet, Georef, GridSpec, Raster, ReadOptions, Window};

use super::overlay::{Kind, Overlay, Wanted};
use super::{Contents, Opened};
use crate::Inputs;
use crate::request::{Burn, FileOptions, MapOptions};

impl Inputs {
    /// Opens the map, and the overlays that are `wanted`.
    pub(crate) fn open<const N: usize>(
        &mut self,
        options: &MapOptions,
        wanted: [Wanted; N],
    ) -> Result<(Opened, [Option<Overlay>; N])> {
        let (reading, mut overlays) = (options.for_reader()?, [const { None }; N]);
        let map = self.map(&reading, &options.file)?;
        let is_volume = matches!(&map, Contents::Raster(raster) if raster.planes.is_some());
        for (overlay, wanted) in overlays.iter_mut().zip(wanted) {
            *overlay = self.overlay(wanted, &reading, is_volume)?;
        }
        let canvas = (0..N).find(|&index| wanted[index].takes_ink && overlays[index].is_some());
        Ok((self.place(map, &options.file, &mut overlays, canvas)?, overlays))
    }

    /// Brings a `map` and its `overlays` to one grid. Layers are burnt into the overlay that is the `canvas`, or else into the map.
    pub(crate) fn place(
        &mut self,
        map: Contents,
        file: &FileOptions,
        overlays: &mut [Option<Overlay>],
        canvas: Option<usize>,
    ) -> Result<Opened> {
        if let Contents::Raster(raster) = &map {
            self.check_options(raster, file)?;
        }
        let mut like = file
            .layers
            .like
            .as_deref()
            .map(|path| {
                self.take(path).0.open(&ReadOptions {
                    band: Some(1),
                    plane: Some(0),
                    ..ReadOptions::default()
                })
            })
            .transpose()?;
        let like_files = like.iter().flat_map(|like| like.files.clone()).collect::<Vec<_>>();
        let (mut raster, layer) = match map {
            Contents::Raster(raster) => (*raster, None),
            Contents::Layer(mut layer) => {
                let model = like.take();
                let model =
                    model.as_ref().or(overlays.iter().flatten().next().map(|overlay| &overlay.raster));
                let blank = blank_for(&mut layer, model, file)?;
                self.check_options(&blank, file)?;
                (blank, Some(layer))
            }
        };
        raster.set_bounds(file.bounds.map(|bounds| bounds.0))?;
        let claimed = raster.georef.crs.clone();
        let fits = Vec::from_iter(overlays.iter().flatten().map(|overlay| adopt(&mut raster, overlay, file)));
        raster.set_crs(file.crs.clone())?;
        for (Overlay { raster: overlay, .. }, fits) in overlays.iter_mut().flatten().zip(fits) {
            if fits {
                overlay.georef = raster.georef.clone();
            } else if overlay.georef.crs == claimed {
                // Both files may share the mistake that the option corrects.
                overlay.georef.crs = raster.georef.crs.clone();
            }
        }

        let whole = like.as_ref().unwrap_or(&raster).grid();
        let window = file.crop.map(|bounds| whole.window(bounds.0, "crop")).transpose()?;
        let grid = window.as_ref().map_or(whole, |window| window.grid.clone());
        let grid = file.layers.resolution.map_or(Ok(grid.clone()), |length| length.as_resolution(&grid))?;
        let is_over_points = layer.as_ref().is_some_and(|layer| layer.has_no_area())
            && raster.shape().cells() == 1
            && file.crop.is_none();
        let grid = if is_over_points { grid.padded()? } else { grid };
        let (regridding, mut names) =
            (like.map(|_| "like").or(file.layers.resolution.map(|_| "resolution")), None);
        raster = match (layer, regridding, window) {
            (Some(layer), ..) => {
                let (islands, own) = layer.islands(&grid, file.layers.field.as_deref())?;
                names = Some(own);
                self.note("field");
                Raster { in_metres: raster.in_metres, ..islands }
            }
            // Any other method would make classes that the map does not have.
            (None, Some(option), _) => raster.resample(&grid, Resampling::Nearest, option)?,
            (None, None, window) => window.iter().fold(raster, Raster::crop),
        };
        (self.check)(&raster)?;
        raster.files.extend(like_files);
        for slot in overlays.iter_mut() {
            *slot = slot.take().map(|overlay| fit(overlay, &raster.grid(), file)).transpose()?;
        }
        let mut burn = |raster: Raster| {
            file.layers
                .burn
                .iter()
                .try_fold(raster, |raster, Burn(path, ink)| raster.burn(&self.layer(path, file)?, ink))
        };
        match canvas.and_then(|index| Some((index, overlays[index].take()?))) {
            Some((index, overlay)) => {
                overlays[index] = Some(Overlay { raster: burn(overlay.raster)?, ..overlay })
            }
            None => raster = burn(raster)?,
        }
        Ok(Opened { raster, names, cluster: self.cluster.take() })
    }

    /// Refuses the options that a `map` cannot take.
    fn check_options(
        &self,
        map: &Raster,
        FileOptions { volume, crop, layers, .. }: &FileOptions,
    ) -> Result<()> {
        if *volume && map.planes.is_none() {
            let error = Error::input("it has one plane, so it is no volume").within(&map.name);
            return Err(error.cure("leave out ").setting("volume"));
        }
        let options = [
            ("crop", crop.is_some()),
            ("like", layers.like.is_some()),
            ("resolution", layers.resolution.is_some()),
            ("resample", layers.resample.is_some()),
            ("burn", !layers.burn.is_empty()),
        ];
        let Some((option, _)) = options.into_iter().find(|option| option.1) else { return Ok(()) };
        if self.cluster.is_some() {
            let error = Error::input("the map is not in memory").within(&map.name);
            return Err(error.cure("call compute() on it first, or leave out ").setting(option));
        }
        map.require_flat(option)
    }
}

/// An empty map for a `layer`: on the grid of a `model`, or else over its own extent.
fn blank_for(layer: &mut FeatureSet, model: Option<&Raster>, file: &FileOptions) -> Result<Raster> {
    if let Some(model) = model {
        let error = || Error::input("a layer cannot be put on the grid of a volume").within(&model.name);
        model.planes.map_or(Ok(()), |_| Err(error().cure("choose one plane with ").setting("plane")))?;
        return Ok(Raster { in_metres: model.in_metres, ..Raster::blank(&model.grid(), layer.format) });
    }
    if file.layers.resolution.is_none() {
        return Err(layer.lacks_a_grid());
    }
    file.crs.iter().for_each(|crs| layer.set_crs(crs.clone()));
    Ok(Raster::blank(&layer.extent(file.crop.map(|bounds| bounds.0))?, layer.format))
}

/// If an `overlay` is on the `map`'s grid, says so, and lets the map take from it what its own file leaves unsaid.
fn adopt(map: &mut Raster, Overlay { raster, noun, .. }: &Overlay, file: &FileOptions) -> bool {
    let fits = check_same_grid(&map.grid(), file.crs.as_ref(), &raster.grid(), noun).is_ok();
    if fits {
        let Georef { transform, crs, pixel_size, affine } = &mut map.georef;
        map.in_metres |= raster.in_metres && transform.is_none();
        *transform = transform.or(raster.georef.transform);
        *crs = crs.take().or(raster.georef.crs.clone());
        *pixel_size = pixel_size.or(raster.georef.pixel_size);
        *affine = affine.take().or(raster.georef.affine.clone());
    }
    fits
}

/// An `overlay` on the `map`'s final grid.
fn fit(overlay: Overlay, map: &GridSpec, file: &FileOptions) -> Result<Overlay> {
    let whole = overlay.raster.grid();
    let window: Option<Window> = file.crop.and_then(|bounds| whole.window(bounds.0, "crop").ok());
    let own = window.as_ref().map_or(&whole, |window| &window.grid);
    match (check_same_grid(map, None, own, overlay.noun), file.layers.resample) {
        (Ok(()), _) => Ok(Overlay { raster: window.iter().fold(overlay.raster, Raster::crop), ..overlay }),
        (Err(_), Some(method)) if whole.georef.transform.is_some() => {
            let method = if overlay.kind == Kind::Ids { Resampling::Nearest } else { method };
            let (raster, twin) = overlay.raster.with_twin();
            let original = (overlay.kind == Kind::Amounts).then(|| (twin, map.clone()));
            Ok(Overlay { raster: raster.resample(map, method, "resample")?, original, ..overlay })
        }
        (Err(error), _) => Err(error.within(&whole.name)),
    }
}

/// The one check that two rasters have the same cells in the same places. The user may have `named` the map's CRS.
fn check_same_grid(map: &GridSpec, named: Option<&Crs>, raster: &GridSpec, noun: &str) -> Result<()> {
    let misfit = |fault: String| match map.georef.transform.and(raster.georef.transform) {
        Some(_) => Err(Error::input(fault).cure("bring them to its grid with ").setting("resample")),
        None => Err(Error::input(fault).cure("resample them to its grid")),
    };
    let (name, shape) = (&map.name, map.shape);
    if (raster.planes, raster.shape) != (map.planes, shape) {
        return misfit(format!("the {noun} are {} cells, and {name} is {}", raster.size(), map.size()));
    }
    if raster.georef.affine.iter().zip(&map.georef.affine).any(|(own, other)| !own.agrees_with(other)) {
        return misfit(format!("the {noun} have another affine than {name}, so their cells lie elsewhere"));
    }
    let claims: Vec<_> = named.into_iter().chain(&map.georef.crs).collect();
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
