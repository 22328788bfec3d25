//! Ways to name a place on a map.

use std::path::{Path, PathBuf};
use std::str::FromStr;

use skerries::volume::Voxel;
use skerries::{Error, Result, ValueSet};

use crate::MapInfo;
use crate::space::Position;

/// One cell, or a set of them.
#[derive(Clone, Debug)]
pub enum Place {
    /// `ROW,COL` or `PLANE,ROW,COL`. It may lie off the map.
    Cell(Vec<i64>),
    /// `xy:X,Y`, in map coordinates.
    Xy(f64, f64),
    /// `lonlat:LON,LAT`, in degrees on WGS84.
    LonLat(f64, f64),
    /// `id:N`, an island.
    Island(u32),
    /// `value:VALUES`, every cell that holds one of them.
    Values(ValueSet),
    /// `land`, all of it.
    Land,
    /// A layer, each of whose features is a place.
    Layer(PathBuf),
}

impl Place {
    /// The cell, if the place names one by its position. It is on the map.
    pub(crate) fn cell<C: Position>(&self, info: &MapInfo) -> Result<Option<C>> {
        let voxel = match *self {
            Self::Cell(ref indices) => voxel(indices, info)?,
            Self::Xy(x, y) => info.cell_at(x, y)?.into(),
            Self::LonLat(lon, lat) => info.cell_at_lon_lat(lon, lat)?.into(),
            _ => return Ok(None),
        };
        Ok(Some(C::of(voxel)))
    }
}

fn voxel(indices: &[i64], info: &MapInfo) -> Result<Voxel> {
    let (axes, words) = (info.axes(), Vec::from_iter(indices.iter().map(i64::to_string)).join(", "));
    if indices.len() != axes.len() {
        let cause = format!("({words}) is no cell of this {}, which has {} axes", info.noun(), axes.len());
        return Err(info.error(cause).cure(format!("give the place as {}", info.cell_form())));
    }
    let mut at = [0; 3];
    for ((at, &index), (_, len)) in at[3 - axes.len()..].iter_mut().zip(indices).zip(axes) {
        *at = usize::try_from(index).ok().filter(|&index| index < len).ok_or_else(|| {
            let cause =
                format!("the cell ({words}) is off the {}, which is {} cells", info.noun(), info.size());
            let planes = if indices.len() == 3 { "planes, " } else { "" };
            info.error(cause).cure(format!("{planes}rows and columns count from 0"))
        })?;
    }
    Ok(at.into())
}

impl FromStr for Place {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let place = match text.trim().split_once(':') {
            _ if names_a_layer(text) => Some(Self::Layer(text.into())),
            None if text.trim() == "land" => Some(Self::Land),
            None => {
                let indices: Option<Vec<_>> =
                    text.split(',').map(|index| index.trim().parse().ok()).collect();
                indices.filter(|indices| matches!(indices.len(), 2 | 3)).map(Self::Cell)
            }
            Some(("xy", point)) => pair(point).map(|(x, y)| Self::Xy(x, y)),
            Some(("lonlat", point)) => pair(point).map(|(lon, lat)| Self::LonLat(lon, lat)),
            Some(("id", id)) => id.trim().parse().ok().map(Self::Island),
            Some(("value", values)) => Some(Self::Values(values.parse()?)),
            Some(_) => None,
        };
        place.ok_or_else(|| {
            Error::input(format!("{text:?} is not a place"))
                .cure("write ROW,COL, PLANE,ROW,COL, xy:X,Y, lonlat:LON,LAT, id:N, value:VALUES, land, or a layer's file")
        })
    }
}

/// By its ending, by being a file, or by the brackets round what a program has handed over.
fn names_a_layer(text: &str) -> bool {
    let (text_in_lower_case, endings) = (text.to_lowercase(), "csv tsv txt geojson json gpkg shp zip");
    let has_ending = |name: &str| endings.split(' ').any(|ending| name.ends_with(&format!(".{ending}")));
    let is_other_place = text == "land" || text.contains([',', ':']);
    text_in_lower_case.split(':').any(has_ending)
        || text.starts_with('<')
        || !is_other_place && Path::new(text).exists()
}

fn pair<T: FromStr>(text: &str) -> Option<(T, T)> {
    let (first, second) = text.split_once(',')?;
    first.trim().parse().ok().zip(second.trim().parse().ok())
}
