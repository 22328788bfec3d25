//! Connected components and their measures, by the steps of [a map's](crate::chunks::labelling).

use super::Slab;
use crate::chunks::codec::{Decoder, Encoder};
use crate::chunks::labelling::{number_components, with_ids};
use crate::chunks::{Chunk, merge};
use crate::grid::NumberType;
use crate::islands::{IdTable, paint_values};
use crate::volume::islands::{Stats, Sums, covered, joined_sections};
use crate::volume::{Extent, Islands, Neighbours, Volume};
use crate::{Geometry, Joining, Map, Result};

/// What the other slabs need to know of this one: its components, and its first and last planes.
pub fn survey(slab: &Slab, neighbours: Neighbours) -> Result<Vec<u8>> {
    let components = Islands::find(&slab.volume, neighbours)?;
    let mut message = Encoder::default().with_ids(components.id_table());
    for plane in [0, slab.volume.extent().planes - 1] {
        let ids = components.sections(plane).id_table().ids();
        let indices = Vec::from_iter(ids.map(|id| components.index_of(id) as u32));
        message = message.with(&slab.plane(plane).pack()).with(&indices);
    }
    Ok(message.0)
}

/// The first or the last plane of a slab.
struct Rim {
    map: Map,
    /// For each of its sections, the index of the component.
    components: Vec<u32>,
}

impl Rim {
    /// Its sections, under their islands' `numbers`.
    fn sections(&self, numbers: &[u32], neighbours: Neighbours) -> Result<crate::Islands> {
        let numbers = self.components.iter().map(|&component| numbers[component as usize]);
        Ok(crate::Islands::find(&self.map, neighbours.in_plane())?.renamed(numbers.collect()))
    }
}

/// The id table of the whole volume, and then the names for each slab.
pub fn number(surveys: &[&[u8]], neighbours: Neighbours) -> Result<Vec<Vec<u8>>> {
    let open = |bytes: &&[u8]| {
        let mut decoder = Decoder(bytes);
        let components = decoder.ids()?;
        let mut rim = || {
            let map = Chunk::unpack(decoder.bytes()?, Geometry::default())?.map;
            Result::Ok(Rim { map, components: decoder.list()? })
        };
        Ok((components, [rim()?, rim()?]))
    };
    let (components, rims): (Vec<IdTable>, Vec<[Rim; 2]>) =
        surveys.iter().map(open).collect::<Result<_>>()?;
    let joining = rims[0][0].map.joining();
    let link = |[[_, upper], [lower, _]]: &[[Rim; 2]; 2]| {
        let joined = joined_sections([&upper.map, &lower.map], neighbours)?.into_iter();
        Ok(joined
            .map(|(one, other)| (upper.components[one as usize], lower.components[other as usize]))
            .collect())
    };
    let links =
        rims.array_windows().filter(|_| joining != Joining::Ids).map(link).collect::<Result<Vec<_>>>()?;
    let (ids, numbers) = number_components(&Vec::from_iter(&components), &links, joining)?;

    let mut messages = vec![Encoder::default().with_ids(&ids).0];
    for (slab, [first, _]) in rims.iter().enumerate() {
        let mut covers = vec![0; numbers[slab].len()];
        if let Some(before) = slab.checked_sub(1) {
            let planes = [
                &rims[before][1].sections(&numbers[before], neighbours)?,
                &first.sections(&numbers[slab], neighbours)?,
            ];
            let sections = first.components.iter().zip(covered(planes, &mut Default::default()));
            sections.for_each(|(&component, cells)| covers[component as usize] += cells);
        }
        messages.push(Encoder::default().with(&numbers[slab]).with(&covers).0);
    }
    Ok(messages)
}

/// The slab, with the ids of the whole volume as its values.
pub fn name(slab: &Slab, neighbours: Neighbours, names: &[u8]) -> Result<Slab> {
    let (components, numbers) = (Islands::find(&slab.volume, neighbours)?, Decoder(names).list()?);
    let planes = (0..slab.volume.extent().planes).map(|plane| with_ids(components.sections(plane), &numbers));
    Ok(Slab { origin: slab.origin, volume: Volume::of_planes(planes.collect(), slab.volume.sides) })
}

/// Writes the ids of a slab that has been [named](name).
pub fn paint(slab: &Slab, ids: &mut [u32]) -> Result<()> {
    let extent = slab.volume.extent();
    extent.check_len(ids.len())?;
    let mut planes = slab.volume.planes().iter().zip(ids.chunks_mut(extent.plane().cells()));
    planes.try_for_each(|(map, ids)| paint_values(map, ids))
}

/// The slab, with the components that were not [judged](crate::chunks::labelling::judge) to stay turned into water.
pub fn sift(slab: &Slab, neighbours: Neighbours, verdicts: &[u8]) -> Result<Slab> {
    let components = Islands::find(&slab.volume, neighbours)?;
    Ok(Slab {
        origin: slab.origin,
        volume: components.volume_of(|id| verdicts[components.index_of(id)] == 1)?,
    })
}

/// The slab's share of the sums for each island.
pub fn stats_share(slab: &Slab, neighbours: Neighbours, names: &[u8]) -> Result<Vec<u8>> {
    let (mut stats, mut names) =
        (Islands::find(&slab.volume, neighbours)?.add_up(slab.origin.plane)?, Decoder(names));
    let (numbers, covers) = (names.list::<u32>()?, names.list::<u64>()?);
    stats.sums.iter_mut().zip(covers).for_each(|(sums, covered)| sums.faces[0] -= covered);
    Ok(Encoder::default().with(&numbers).with(&stats.sums).with(&stats.sides).with_type(stats.number_type).0)
}

/// The measures of the whole volume, from its id table and then each slab's [`stats_share`].
pub fn stats(messages: &[&[u8]], extent: Extent) -> Result<Stats> {
    let ids = merge::id_table(messages)?;
    let mut all = Stats {
        sums: vec![Sums::none(); ids.count()],
        ids,
        extent,
        sides: [1.0; 3],
        number_type: NumberType::U8,
    };
    for mut share in messages[1..].iter().map(|bytes| Decoder(bytes)) {
        let sums = share.list::<u32>()?.into_iter().zip(share.list()?);
        sums.for_each(|(number, sums)| all.sums[number as usize - 1].add(sums));
        (all.sides, all.number_type) = (share.array()?, share.number_type()?);
    }
    Ok(all)
}
