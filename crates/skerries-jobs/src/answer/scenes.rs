//! What the pictures of several answers have in common.

use std::ops::Range;

use skerries::internal::methods::*;
use skerries::internal::{Block, Number, Numbers, Source, parallel};
use skerries::{Cell, Costs, EARTH_RADIUS, Map, Result, Shape};
use skerries_draw::{Backdrop, Frame, Ground, Orientation, Scale, Scene, Solid, Swatch, View, brief};
use skerries_io::internal::{Affine, LengthUnit, floats};

use crate::request::Pricing;
use crate::{Answer, Destination, MapInfo, Unit};

/// Lengths from here on read better in kilometres.
const MANY_METRES: f64 = 1e4;
/// And times in hours.
const MANY_SECONDS: f64 = 3.0 * 3600.0;

/// Over more degrees of latitude than this, no one scale bar is true.
const REGIONAL: f64 = 15.0;

/// How to lay some `rows` of the map out, so that north is up and shapes are true.
pub fn orientation(info: &MapInfo, rows: Range<usize>) -> Orientation {
    let transform = info.georef.transform;
    let [_, x_col, x_row, _, _, y_row] = transform.map_or([0.0; 6], |transform| transform.coefficients());
    let (scale, [first, end]) = (&info.scale, [rows.start, rows.end].map(|row| row as f64));
    let is_measured = scale.unit != Unit::Cell && !scale.is_on_sphere();
    let own_size = transform.filter(|_| !is_measured).map(|transform| transform.cell_size());
    let (mut width, height) = own_size.unwrap_or(scale.geometry.cell_size());
    let across = scale.geometry.cell_size().0;
    let mut metres = match scale.unit {
        Unit::Length(unit) if scale.stretch().is_none() => Some(unit.convert(across, LengthUnit::METRE)),
        _ => None,
    };
    let latitude = |row: f64| {
        let in_degrees = || transform.filter(|_| info.is_lon_lat() && scale.unit != Unit::Map);
        scale.geometry.latitude(row - 0.5).or_else(|| Some(in_degrees()?.xy(row, 0.0).1))
    };
    if let [Some(top), Some(middle), Some(bottom)] = [first, first.midpoint(end), end].map(latitude) {
        let parallel = middle.to_radians().cos().max(0.05);
        let degrees = if info.is_lon_lat() { width } else { across };
        width *= if info.is_lon_lat() { parallel } else { 1.0 };
        let radius = scale.geometry.radius().unwrap_or(EARTH_RADIUS);
        metres = ((top - bottom).abs() <= REGIONAL).then_some(radius * parallel * degrees.to_radians());
    }
    Orientation {
        aspect: if (width / height - 1.0).abs() < 1e-3 { 1.0 } else { width / height },
        south_up: x_row == 0.0 && y_row > 0.0,
        east_left: x_row == 0.0 && x_col < 0.0,
        turn: scale.is_on_sphere().then_some(360.0 / across),
        metres_across: metres.map(|metres| metres * info.shape.cols as f64),
    }
}

/// The same for a volume.
pub(crate) fn solid(info: &MapInfo) -> Solid {
    let metres =
        if let Unit::Length(unit) = info.unit() { Some(unit.convert(1.0, LengthUnit::METRE)) } else { None };
    let rises = info.georef.affine.as_ref().map(Affine::rises).unwrap_or_default();
    Solid { extent: info.extent(), sides: info.sides(), metres, rises }
}

/// The scene of an `answer`, as [it gives it](Answer::scene), with what all scenes share.
pub fn scene(answer: &dyn Answer, view: &View, main: Vec<f64>) -> Result<Scene> {
    let mut scene = answer.scene(view, main)?;
    if answer.info().has_chosen_land {
        scene.neutralise();
    }
    Ok(scene)
}

/// The value in the middle of each bin of a `frame`, or NaN for nodata.
pub(crate) fn sampled(source: &dyn Source, frame: &Frame) -> Result<Vec<f64>> {
    let [rows, cols] = frame.middles();
    let (span, step) = (cols[0]..cols[cols.len() - 1] + 1, source.block_rows().max(1));
    let bands = parallel::map("drawing", rows.chunk_by(|one, other| one / step == other / step), |rows| {
        let block = source.read_window(rows[0]..rows[rows.len() - 1] + 1, span.clone())?;
        let indices = || {
            rows.iter().flat_map(|row| {
                cols.iter().map(|col| (row - rows[0]) * span.len() + col - span.start).collect::<Vec<_>>()
            })
        };
        let hidden = block.hidden.as_ref().map(|hidden| indices().map(|index| hidden[index]).collect());
        floats(&Block { values: block.values.pick(indices()), hidden }, source.nodata())
    })?;
    Ok(bands.concat())
}

/// The swatch of a `value`, if a `palette` has a colour for it.
pub(crate) fn class(value: f64, palette: &[[u8; 3]]) -> Option<Swatch> {
    (value.fract() == 0.0 && (0.0..palette.len() as f64).contains(&value))
        .then_some(Swatch::Class(value as u16))
}

/// Lays some `costs` under a `scene`, and shows the water that they block.
pub(crate) fn add_costs(scene: &mut Scene, costs: &Costs) {
    let [rows, cols] = scene.frame.middles();
    let costs = Vec::from_iter(
        rows.iter().flat_map(|&row| cols.iter().map(move |&col| costs.at(Cell::new(row, col)))),
    );
    for (swatch, cost) in scene.swatches.iter_mut().zip(&costs) {
        if cost.is_infinite() && *swatch == Swatch::Backdrop(Backdrop::Water) {
            *swatch = Swatch::Backdrop(Backdrop::Blocked);
        }
    }
    scene.ground = Some(Ground::of_costs(&costs));
}

/// Each bin's greatest value in the raster that `write` makes.
pub(crate) fn pooled(
    view: &View,
    nodata: Option<Number>,
    write: impl FnOnce(Destination) -> Result<()>,
) -> Result<Vec<f64>> {
    let gathering = view.gather(nodata)?;
    write(Destination::Blocks(&|origin: Cell, shape: Shape, values: &Numbers| {
        gathering.add(origin, shape, values);
        Ok(())
    }))?;
    Ok(gathering.finish())
}

/// The swatches of a raster of the island ids of some `planes`.
pub(crate) fn islands(view: &View, ids: Vec<f64>, planes: &[Map]) -> Result<Vec<Swatch>> {
    let swatch = |(id, has_nodata): (f64, bool)| match id as u32 {
        0 => Swatch::Backdrop(if has_nodata { Backdrop::Nodata } else { Backdrop::Water }),
        id => Swatch::Island(id),
    };
    Ok(ids.into_iter().zip(view.touched_by(planes, Map::nodata)?).map(swatch).collect())
}

/// Shows some pooled `values` all round the islands of a `scene`. `infinite` is what infinity means.
pub(crate) fn surround(scene: &mut Scene, values: Vec<f64>, infinite: Backdrop) {
    let bins = scene.swatches.iter_mut().zip(values).filter(|bin| bin.0.island().is_none());
    bins.for_each(|(own, value)| *own = swatch(value, infinite));
}

/// The swatch of a pooled value. `infinite` is what infinity means.
pub(crate) fn swatch(value: f64, infinite: Backdrop) -> Swatch {
    match value {
        _ if value.is_nan() => Swatch::Backdrop(Backdrop::Nodata),
        _ if value.is_infinite() => Swatch::Backdrop(infinite),
        _ => Swatch::Value(value),
    }
}

/// Gives `scene` a scale that takes in 0 for its values, which are lengths in `unit` or, with none, costs.
pub(crate) fn scale_lengths(scene: &mut Scene, name: &str, unit: Option<Unit>) {
    let is_long = |swatch: &Swatch| matches!(swatch, Swatch::Value(MANY_METRES..));
    let is_in_km = unit == Some(Unit::METRE) && scene.swatches.iter().any(is_long);
    let label = match unit {
        None => name.into(),
        _ if is_in_km => format!("{name} (km)"),
        Some(Unit::Length(unit)) => format!("{name} ({})", unit.name()),
        Some(unit) => format!("{name} ({}s)", unit.name()),
    };
    scale_in(scene, label, if is_in_km { 1e3 } else { 1.0 });
}

/// The same for values with some `pricing`.
pub(crate) fn scale_prices(scene: &mut Scene, name: &str, pricing: Pricing, info: &MapInfo) {
    if pricing != Pricing::Seconds {
        return scale_lengths(scene, name, (pricing == Pricing::Length).then_some(info.unit()));
    }
    let is_long = |swatch: &Swatch| matches!(swatch, Swatch::Value(MANY_SECONDS..));
    let (unit, divisor) =
        if scene.swatches.iter().any(is_long) { ("hours", 3600.0) } else { ("minutes", 60.0) };
    scale_in(scene, format!("{name} ({unit})"), divisor);
}

/// Gives `scene` a scale from 0, on which its values are divided by `divisor`.
fn scale_in(scene: &mut Scene, label: String, divisor: f64) {
    for swatch in &mut scene.swatches {
        if let Swatch::Value(value) = swatch {
            *value /= divisor;
        }
    }
    scene.scale = Scale::spanning(label, &scene.swatches, Some(0.0));
    scene.scale.iter_mut().for_each(|scale| scale.divisor = divisor);
}

/// A length, "a cost of 12.5" or "1 h 5 min".
pub(crate) fn price(value: f64, pricing: Pricing, info: &MapInfo) -> String {
    match pricing {
        Pricing::Seconds => duration(value),
        _ => length(value, (pricing == Pricing::Length).then_some(info.unit())),
    }
}

/// "45 s", "12 min 5 s" or "1 h 5 min".
pub(crate) fn duration(seconds: f64) -> String {
    let (whole, minutes) = (seconds.round(), (seconds / 60.0).round());
    match whole {
        ..60.0 => format!("{} s", brief(seconds)),
        ..600.0 if whole % 60.0 > 0.0 => format!("{} min {} s", (whole / 60.0).floor(), whole % 60.0),
        _ if minutes < 60.0 => format!("{minutes} min"),
        _ if minutes % 60.0 == 0.0 => format!("{} h", brief(minutes / 60.0)),
        _ => format!("{} h {} min", brief((minutes / 60.0).floor()), minutes % 60.0),
    }
}

/// "805 m", "2,699 km", "3 cells" or, with no unit, "a cost of 12.5".
pub(crate) fn length(value: f64, unit: Option<Unit>) -> String {
    match unit {
        None => format!("a cost of {}", brief(value)),
        Some(Unit::METRE) if value >= MANY_METRES => format!("{} km", brief(value / 1e3)),
        Some(Unit::Length(unit)) => format!("{} {}", brief(value), unit.name()),
        Some(unit) => counted(value, unit.name()),
    }
}

/// "1 island" or "2,000 islands".
pub(crate) fn counted(count: f64, noun: &str) -> String {
    format!("{} {noun}{}", brief(count), if count == 1.0 { "" } else { "s" })
}

/// "300 × 400 cells".
pub(crate) fn extent(info: &MapInfo) -> String {
    format!("{} cells", Vec::from_iter(info.axes().iter().map(|axis| brief(axis.1 as f64))).join(" × "))
}
