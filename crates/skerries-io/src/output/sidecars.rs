//! The files beside a raster. GIS programs trust them blindly, so none may describe an earlier one.

use std::path::{Path, PathBuf};

use skerries::{Error, Result, Shape};

use crate::file::File;
use crate::file_id::FileId;
use crate::formats::RasterFormat;
use crate::georef::{Crs, Georef};
use crate::message::name_of;

/// Statistics, overviews and masks, whose names start with the raster's whole name.
const OWN: [&str; 5] = ["aux.xml", "ovr", "ovr.aux.xml", "msk", "msk.ovr"];

/// The files that share a `.prj` or a `.wld` with a raster of their name.
const SHARERS: &str = "shp asc txt flt bil img tif tiff png jpg jpeg jp2 gif pgm pbm ppm bmp";

/// What must happen beside an output.
pub struct Sidecars {
    /// The files that describe what it replaces.
    pub stale: Vec<PathBuf>,
    /// The path and the text of a `.prj` to write.
    pub prj: Option<(PathBuf, String)>,
}

/// What decides the sidecars of a job's outputs.
pub struct Surroundings<'a> {
    /// Where the map lies.
    pub georef: &'a Georef,
    /// Its size.
    pub shape: Shape,
    /// Every file that was read.
    pub inputs: &'a [FileId],
    /// Every file that will be written.
    pub outputs: &'a [PathBuf],
    /// Outputs in memory have no earlier files beside them.
    pub is_on_disk: bool,
}

impl Surroundings<'_> {
    /// Those of a `raster` in some `format`, or else of a picture.
    pub fn sidecars(&self, raster: &Path, format: Option<RasterFormat>) -> Result<Sidecars> {
        let named =
            |endings: &str| Vec::from_iter(endings.split(' ').map(|ending| raster.with_extension(ending)));
        let (mut stale, prj) = match (format, self.georef.transform, &self.georef.crs) {
            (Some(RasterFormat::Esri), Some(_), Some(crs)) => (Vec::new(), self.prj(raster, crs)?),
            // What a TIFF says itself overrules the files beside it.
            (Some(RasterFormat::GeoTiff), None, _) => (named("tfw tifw tiffw wld"), None),
            (Some(RasterFormat::GeoTiff), _, Some(_)) => (Vec::new(), None),
            (Some(RasterFormat::GeoTiff | RasterFormat::Esri), ..) => (named("prj"), None),
            (None, ..) => (named("pgw pngw"), None),
            _ => return Ok(Sidecars { stale: Vec::new(), prj: None }),
        };
        stale.splice(0..0, OWN.map(|ending| raster.with_added_extension(ending)));
        stale.retain(|sidecar| self.is_on_disk && sidecar.is_file());
        stale.iter().try_for_each(|sidecar| self.check_ours(sidecar, raster))?;
        Ok(Sidecars { stale, prj })
    }

    /// The `.prj` of a `grid`, unless another's that is there serves it too.
    fn prj(&self, grid: &Path, crs: &Crs) -> Result<Option<(PathBuf, String)>> {
        let path = grid.with_extension("prj");
        if self.is_on_disk
            && path.is_file()
            && let Err(refusal) = self.check_ours(&path, grid)
        {
            let earlier = File::at(&path).and_then(File::text).ok().and_then(|text| Crs::parse(&text));
            let serves = earlier.is_some_and(|earlier| self.georef.means_the_same_in(&earlier, self.shape));
            return if serves { Ok(None) } else { Err(refusal) };
        }
        let wkt = crs.wkt().ok_or_else(|| {
            Error::input("the map's CRS cannot be written in a .prj file")
                .cure("write a .tif, which keeps it")
                .within(name_of(grid))
        })?;
        Ok(Some((path, wkt)))
    }

    /// Refuses to touch a `sidecar` of `raster` that is an input, or that another file needs.
    fn check_ours(&self, sidecar: &Path, raster: &Path) -> Result<()> {
        let is_shared = sidecar.extension().is_some_and(|ending| ending == "prj" || ending == "wld");
        let stays = |id| self.outputs.iter().all(|output| FileId::of(output) != Some(id));
        let mut sharers = SHARERS.split(' ').map(|ending| raster.with_extension(ending));
        let owner = match sharers.find(|other| is_shared && FileId::of(other).is_some_and(stays)) {
            _ if FileId::of(sidecar).is_some_and(|id| self.inputs.contains(&id)) => {
                "is an input, which is never replaced".into()
            }
            Some(other) => format!("belongs to {}", name_of(&other)),
            None => return Ok(()),
        };
        let (sidecar, raster) = (name_of(sidecar), name_of(raster));
        Err(Error::input(format!("{sidecar} would describe it wrongly, and {owner}"))
            .cure("choose another name")
            .within(raster))
    }
}

/// Whether a file's name says that it belongs to a raster or a shapefile beside it. World files end in `w`, or `wld`.
pub fn is_sidecar(name: &str) -> bool {
    let name = name.to_lowercase();
    let has = |ending: &str| name.ends_with(&format!(".{ending}"));
    OWN.into_iter().chain(["prj", "wld", "dbf", "shx", "cpg"]).any(has)
        || name.contains('.') && name.ends_with('w') && !has("raw")
}

/// Refuses an `output` that would replace one of the `inputs`.
pub fn spare(inputs: &[FileId], output: &Path) -> Result<()> {
    if FileId::of(output).is_some_and(|id| inputs.contains(&id)) {
        return Err(Error::input("this is an input, which is never replaced")
            .cure("choose another name")
            .within(name_of(output)));
    }
    Ok(())
}
