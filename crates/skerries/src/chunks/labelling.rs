//! Connected component labelling, from bands of whole rows.
//!
//! Each band is [surveyed](survey). One task [numbers](number) the islands from all the surveys, and
//! tells each band the *names* of its components: their islands' numbers. With those, a band can be
//! [named](name) or [sifted](sift), or give its share to a [merge](super::merge).

use super::Chunk;
use super::codec::{Decoder, Encoder};
use crate::islands::adjacency::Adjacency;
use crate::islands::{IdTable, Numbering};
use crate::map::RunValues;
use crate::map::runs::Spans;
use crate::{Connectivity, Geometry, Islands, Joining, Map, Result, Shape};

/// What the other bands need to know of this one: its components, and its first and last rows.
pub fn survey(band: &Chunk, connectivity: Connectivity) -> Result<Vec<u8>> {
    let components = Islands::find(&band.map, connectivity)?;
    let mut message = Encoder::default().with_ids(components.id_table());
    for row in [0, band.map.shape().rows - 1] {
        message = message.with(&band.row(row)?.pack()).with(&components.row_numbers(row).collect::<Vec<_>>());
    }
    Ok(message.0)
}

struct Survey {
    components: IdTable,
    /// The first row and the last, each with the number of each run's component.
    rims: [(Chunk, Vec<u32>); 2],
}

/// The id table of the whole map, and then the names for each band.
pub fn number(surveys: &[&[u8]], geometry: Geometry, connectivity: Connectivity) -> Result<Vec<Vec<u8>>> {
    let open = |bytes: &&[u8]| {
        let mut decoder = Decoder(bytes);
        let components = decoder.ids()?;
        let mut rim = || Result::Ok((Chunk::unpack(decoder.bytes()?, geometry)?, decoder.list()?));
        Ok(Survey { components, rims: [rim()?, rim()?] })
    };
    let surveys = surveys.iter().map(open).collect::<Result<Vec<_>>>()?;
    let (mut links, mut covers) = (Vec::new(), vec![Vec::new()]);
    for pair in surveys.windows(2) {
        let ((above, components_above), (below, components)) = (&pair[0].rims[1], &pair[1].rims[0]);
        let border = Chunk::mosaic(&[above, below], above.origin, Shape::new(2, above.map.shape().cols))?.map;
        let link = |(over, run): (usize, usize)| (components_above[over] - 1, components[run] - 1);
        links.push(joined_runs(&border, connectivity).into_iter().map(link).collect());
        let mut spans = [Spans::default(), Spans::default()];
        (0..2).for_each(|row| spans[row].read(border.runs(row)));
        let cover = |(over, run): (usize, usize)| {
            let (over, cols) = (spans[0].get(over), spans[1].get(run));
            [components[run], cols.end.min(over.end).saturating_sub(cols.start.max(over.start)) as u32]
        };
        covers.push(joined_runs(&border, Connectivity::Four).into_iter().map(cover).collect());
    }

    let (components, joining) =
        (surveys.iter().map(|survey| &survey.components), surveys[0].rims[0].0.map.joining());
    let (ids, numbers) = number_components(&Vec::from_iter(components), &links, joining)?;
    let names =
        numbers.iter().zip(&covers).map(|(numbers, covers)| Encoder::default().with(numbers).with(covers).0);
    Ok(std::iter::once(Encoder::default().with_ids(&ids).0).chain(names).collect())
}

/// The ids of all islands, and for each band the islands' numbers of its components.
pub(super) fn number_components(
    bands: &[&IdTable],
    links: &[Vec<(u32, u32)>],
    joining: Joining,
) -> Result<(IdTable, Vec<Vec<u32>>)> {
    if joining == Joining::Ids {
        let ids = IdTable::of_ids(bands.iter().flat_map(|components| components.ids()).collect());
        let numbers = bands.iter().map(|components| components.ids().map(|id| ids.number_of(id)).collect());
        return numbers.collect::<Result<_>>().map(|numbers| (ids, numbers));
    }
    let numbering = Numbering::new(bands.iter().map(|components| components.count()), links)?;
    Ok((IdTable::counted(numbering.count()), (0..bands.len()).map(|band| numbering.band(band).0).collect()))
}

/// The runs of the upper and of the lower of two rows that join, counted from 0 in each.
fn joined_runs(rows: &Map, connectivity: Connectivity) -> Vec<(usize, usize)> {
    let counts = (rows.first_run(1), rows.first_run(2) - rows.first_run(1));
    let corner = |left, right| connectivity == Connectivity::Eight && rows.joins_round(left, right);
    let corners = [corner(1, 0).then(|| (counts.0 - 1, 0)), corner(0, 1).then(|| (0, counts.1 - 1))];
    let mut joined = Vec::from_iter(corners.into_iter().flatten());
    Adjacency::new(rows, connectivity).each_pair_of_runs(1, |over, run| joined.push((over, run)));
    joined
}

/// A band's components, with what [`number`] has found out about them.
pub struct Named<'a> {
    pub(super) band: &'a Chunk,
    pub(super) components: Islands,
    /// For each component, its island's number in the whole map.
    pub(super) numbers: Vec<u32>,
    /// Components, each with a count of its cells in the first row that have their island above them.
    pub(super) covers: Vec<[u32; 2]>,
}

impl<'a> Named<'a> {
    /// Finds the components again, which costs less than sending them.
    pub fn new(band: &'a Chunk, connectivity: Connectivity, names: &[u8]) -> Result<Self> {
        let (components, mut decoder) = (Islands::find(&band.map, connectivity)?, Decoder(names));
        Ok(Self { band, components, numbers: decoder.list()?, covers: decoder.list()? })
    }
}

/// The band, with the ids of the whole map as its values.
pub fn name(Named { band, components, numbers, .. }: &Named) -> Chunk {
    Chunk { origin: band.origin, map: with_ids(components, numbers) }
}

/// The map of some `components`, with the ids of the whole as its values. Unless its values are ids already,
/// those are the `numbers` of the components' own.
pub(super) fn with_ids(components: &Islands, numbers: &[u32]) -> Map {
    let map = components.map();
    let id = |own: u32| if map.joining() == Joining::Ids { own } else { numbers[own as usize - 1] };
    let runs = (0..map.shape().rows).flat_map(|row| components.row_numbers(row));
    let ids: Vec<u32> = runs.map(|component| id(components.id(component))).collect();
    let (land, nodata, breaks) = (map.land().clone(), map.nodata().cloned(), map.breaks());
    Map::from_layers(land, nodata, breaks, RunValues::Each(ids.into()), Joining::Ids, *map.geometry())
}

/// Writes the ids of a chunk that has been [named](name).
pub fn paint(chunk: &Chunk, ids: &mut [u32]) -> Result<()> {
    crate::islands::paint_values(&chunk.map, ids)
}

/// For each band, from its share of the measures, which of its components stay. `keep` takes an island's index.
pub fn judge(shares: &[&[u8]], keep: impl Fn(usize) -> bool) -> Result<Vec<Vec<u8>>> {
    let verdict = |number: u32| u8::from(keep(number as usize - 1));
    shares.iter().map(|share| Ok(Decoder(share).list()?.into_iter().map(verdict).collect())).collect()
}

/// The band, with the components that were not [judged](judge) to stay turned into water.
pub fn sift(band: &Chunk, connectivity: Connectivity, verdicts: &[u8]) -> Result<Chunk> {
    let map =
        Islands::find(&band.map, connectivity)?.map_of(|component| verdicts[component as usize - 1] == 1);
    Ok(Chunk { origin: band.origin, map })
}
