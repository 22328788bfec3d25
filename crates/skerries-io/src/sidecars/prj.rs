//! The file beside a grid that holds its CRS.

use std::path::Path;

use skerries::Result;

use crate::{Crs, Raster, read_text};

/// Takes the CRS from the `.prj` file beside `path`, if there is one.
pub(crate) fn consult(path: &Path, raster: &mut Raster) -> Result<()> {
    let mut files = ["prj", "PRJ"].into_iter().map(|ending| path.with_extension(ending));
    let Some(file) = files.find(|file| file.is_file() && file != path) else { return Ok(()) };
    let (name, text) = read_text(Some(&file))?;
    raster.georef.crs = Crs::parse(&text).or_else(|| Crs::parse(&format!("EPSG:{}", arc_info(&text)?)));
    if raster.georef.crs.is_none() {
        let cure = "gdalsrsinfo -o wkt1 prints it in a form that is";
        raster.notes.push(format!("{name} is not understood, so the map has no CRS; {cure}"));
    }
    raster.files.push(file);
    Ok(())
}

/// The code of a common system in ArcInfo's form, which has lines such as `Projection UTM`.
fn arc_info(text: &str) -> Option<u16> {
    let text = text.to_ascii_uppercase();
    let get = |keyword| text.lines().find_map(|line| line.trim().strip_prefix(keyword)).map(str::trim);
    let (geographic, utm, zones) = match get("DATUM")? {
        "WGS84" => (4326, 32600, 60),
        "NAD83" => (4269, 26900, 23),
        "NAD27" => (4267, 26700, 22),
        _ => return None,
    };
    if ["XSHIFT", "YSHIFT"].into_iter().filter_map(get).any(|shift| shift.parse() != Ok(0.0)) {
        return None;
    }
    match (get("PROJECTION")?, get("UNITS")?) {
        ("GEOGRAPHIC", "DD") => Some(geographic),
        ("UTM", "METERS") => {
            Some(utm + get("ZONE")?.parse::<u16>().ok().filter(|zone| (1..=zones).contains(zone))?)
        }
        _ => None,
    }
}
