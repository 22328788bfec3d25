//! Islands, from bands of whole rows.
//!
//! Each band is [surveyed](survey). One task [numbers](number) the islands from all the surveys,
//! and tells each band the *names* of its parts. With those, a band can be [named](name),
//! [measured](census), [sifted](sift) or [traced](shores).

use super::Patch;
use super::parcel::{Opened, Parcel};
use crate::bridges::Coast;
use crate::islands::seam::corners_across_seam;
use crate::islands::ties::Ties;
use crate::islands::{Ledger, Numbering, Roster};
use crate::map::RunValues;
use crate::map::runs::Spans;
use crate::{Connectivity, Geometry, Island, Islands, Joining, Map, Result, Shape};

/// What the other bands need to know of this one: its parts, and its first and last rows.
pub fn survey(band: &Patch, connectivity: Connectivity) -> Result<Vec<u8>> {
    let parts = Islands::find(&band.map, connectivity)?;
    let mut parcel = parts.roster().pack();
    for row in [0, band.map.shape().rows - 1] {
        parcel = parcel.with(&band.row(row)?.pack()).with(&parts.row_numbers(row).collect::<Vec<_>>());
    }
    Ok(parcel.0)
}

struct Survey {
    parts: Roster,
    /// The first row and the last, each with the number of each run's part.
    rims: [(Patch, Vec<u32>); 2],
}

/// The roster of the whole map, and then the names for each band.
pub fn number(surveys: &[&[u8]], geometry: Geometry, connectivity: Connectivity) -> Result<Vec<Vec<u8>>> {
    let open = |bytes: &&[u8]| {
        let mut opened = Opened(bytes);
        let parts = Roster::unpack(&mut opened)?;
        let mut rim = || Result::Ok((Patch::unpack(opened.bytes()?, geometry)?, opened.list()?));
        Ok(Survey { parts, rims: [rim()?, rim()?] })
    };
    let surveys = surveys.iter().map(open).collect::<Result<Vec<_>>>()?;
    let (mut links, mut covers) = (Vec::new(), vec![Vec::new()]);
    for pair in surveys.windows(2) {
        let ((above, parts_above), (below, parts)) = (&pair[0].rims[1], &pair[1].rims[0]);
        let border = Patch::mosaic(&[above, below], above.origin, Shape::new(2, above.map.shape().cols))?.map;
        let link = |(over, run): (usize, usize)| (parts_above[over] - 1, parts[run] - 1);
        links.push(joined_runs(&border, connectivity).into_iter().map(link).collect());
        let mut spans = [Spans::default(), Spans::default()];
        (0..2).for_each(|row| spans[row].read(border.runs(row)));
        let cover = |(over, run): (usize, usize)| {
            let (over, cols) = (spans[0].get(over), spans[1].get(run));
            [parts[run], cols.end.min(over.end).saturating_sub(cols.start.max(over.start)) as u32]
        };
        covers.push(joined_runs(&border, Connectivity::Four).into_iter().map(cover).collect());
    }

    let (roster, numbers): (_, Vec<Vec<u32>>) = if surveys[0].rims[0].0.map.joining() == Joining::Ids {
        let roster = Roster::of_ids(surveys.iter().flat_map(|survey| survey.parts.ids()).collect());
        let numbers = |survey: &Survey| survey.parts.ids().map(|id| roster.number_of(id)).collect();
        let numbers = surveys.iter().map(numbers).collect::<Result<_>>()?;
        (roster, numbers)
    } else {
        let numbering = Numbering::new(surveys.iter().map(|survey| survey.parts.count()), &links)?;
        (Roster::counted(numbering.count()), (0..surveys.len()).map(|band| numbering.band(band).0).collect())
    };
    let names =
        numbers.iter().zip(&covers).map(|(numbers, covers)| Parcel::default().with(numbers).with(covers).0);
    Ok(std::iter::once(roster.pack().0).chain(names).collect())
}

/// The runs of the upper and of the lower of two rows that join, counted from 0 in each.
fn joined_runs(rows: &Map, connectivity: Connectivity) -> Vec<(usize, usize)> {
    let counts = (rows.first_run(1), rows.first_run(2) - rows.first_run(1));
    let mut joined: Vec<_> = corners_across_seam(rows, connectivity, 1, counts).collect();
    Ties::new(rows, connectivity).each_pair_of_runs(1, |over, run| joined.push((over, run)));
    joined
}

/// A band's parts, with what [`number`] has found out about them.
pub struct Named<'a> {
    band: &'a Patch,
    parts: Islands,
    /// For each part, its island's number in the whole map.
    numbers: Vec<u32>,
    /// Parts, each with a count of its cells in the first row that have their island above them.
    covers: Vec<[u32; 2]>,
}

impl<'a> Named<'a> {
    /// Finds the parts again, which costs less than sending them.
    pub fn new(band: &'a Patch, connectivity: Connectivity, names: &[u8]) -> Result<Self> {
        let mut opened = Opened(names);
        Ok(Self {
            band,
            parts: Islands::find(&band.map, connectivity)?,
            numbers: opened.list()?,
            covers: opened.list()?,
        })
    }
}

/// The band, with the ids of the whole map as its values.
pub fn name(named: &Named) -> Patch {
    let Named { band: Patch { origin, map }, parts, numbers, .. } = named;
    let id =
        |part: u32| if map.joining() == Joining::Ids { parts.id(part) } else { numbers[part as usize - 1] };
    let ids: Vec<u32> = (0..map.shape().rows).flat_map(|row| parts.row_numbers(row)).map(id).collect();
    let (land, nodata, breaks) = (map.land().clone(), map.nodata().cloned(), map.breaks());
    let values = RunValues::Each(ids.into());
    Patch {
        origin: *origin,
        map: Map::from_layers(land, nodata, breaks, values, Joining::Ids, *map.geometry()),
    }
}

/// Writes the ids of a patch that has been [named](name).
pub fn paint(patch: &Patch, ids: &mut [u32]) -> Result<()> {
    crate::islands::paint_values(&patch.map, ids)
}

/// The band's share of the sums for each island.
pub fn census(named: &Named) -> Result<Vec<u8>> {
    Ok(named
        .parts
        .ledger(named.band.origin.row, &named.covers)?
        .pack(Parcel::default().with(&named.numbers))
        .0)
}

/// The measures of the whole map, from its roster and then each band's [`census`].
pub fn ledger(parcels: &[&[u8]], geometry: Geometry, cols: usize) -> Result<Ledger> {
    let roster = Roster::unpack(&mut Opened(parcels[0]))?;
    Ledger::merge(roster, geometry, cols, parcels[1..].iter().map(|parcel| Opened(parcel)))
}

/// For each band, from its [`census`], which of its parts belong to islands that pass `keep`.
pub fn judge(censuses: &[&[u8]], ledger: &Ledger, keep: impl Fn(Island) -> bool) -> Result<Vec<Vec<u8>>> {
    let verdict = |number: u32| u8::from(keep(ledger.measures().nth(number as usize - 1)));
    censuses.iter().map(|census| Ok(Opened(census).list()?.into_iter().map(verdict).collect())).collect()
}

/// The band, with the parts that were [judged](judge) too small turned into water.
pub fn sift(band: &Patch, connectivity: Connectivity, verdicts: &[u8]) -> Result<Patch> {
    let parts = Islands::find(&band.map, connectivity)?;
    Ok(Patch { origin: band.origin, map: parts.map_of(|part| verdicts[part as usize - 1] == 1) })
}

/// The band's share of every shore.
pub fn shores(named: &Named) -> Result<Vec<u8>> {
    Coast::pack_share(&named.parts, named.band.origin.row, &named.numbers).map(|parcel| parcel.0)
}

/// The shores of the whole map, from its roster and then each band's [`shores`].
pub fn coast(parcels: &[&[u8]], geometry: Geometry, shape: Shape) -> Result<Coast> {
    let roster = Roster::unpack(&mut Opened(parcels[0]))?;
    Coast::merge(roster, geometry, shape, parcels[1..].iter().map(|parcel| Opened(parcel)))
}
