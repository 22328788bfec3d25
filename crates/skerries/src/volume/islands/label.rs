//! Labels the components of each slab, then joins the slabs.

use std::ops::Range;
use std::sync::OnceLock;

use super::{Islands, contacts};
use crate::engine::{memory, parallel};
use crate::islands::{IdTable, Numbering};
use crate::union_find::UnionFind;
use crate::volume::{Neighbours, Volume, slab_planes};
use crate::{Connectivity, Error, Joining, Map, Result};

/// The more slabs, the more of the joining is left to one thread.
const MOST_SLABS: usize = 16;

impl Islands {
    /// Finds the islands of `volume`.
    pub fn find(volume: &Volume, neighbours: Neighbours) -> Result<Self> {
        let extent = volume.extent();
        memory::foresee("islands", || volume.planes().iter().map(crate::Islands::need).sum());
        let (sections, ids) = if volume.joining() == Joining::Ids {
            keep_ids(volume)?
        } else {
            let height =
                slab_planes(extent).max(extent.planes / MOST_SLABS.max(2 * crate::engine::threads()));
            let ranges = parallel::ranges(extent.planes, height);
            join(
                parallel::map("labelling", ranges, |planes| Slab::label(volume, planes, neighbours))?,
                neighbours,
            )?
        };
        let islands = Self { volume: volume.clone(), neighbours, ids, sections, stats: OnceLock::new() };
        if volume.joining() == Joining::Ids || !islands.stack().has_seam() {
            return Ok(islands);
        }
        let (indices, count) = islands.stack().joined(neighbours.axes())?;
        islands.numbered(count, |index| indices[index] + 1)
    }

    /// The same islands, with their numbers as their ids.
    pub(crate) fn renumbered(self) -> Result<Self> {
        let count = self.count();
        self.numbered(count, |index| index as u32 + 1)
    }

    /// Gives each island, by its index, an `id` from 1 to `count`. Several may share one.
    fn numbered(self, count: usize, id: impl Fn(usize) -> u32 + Sync) -> Result<Self> {
        let sections = parallel::map("labelling", self.sections, |sections| {
            let numbers = sections.id_table().ids().map(|old| self.ids.number_of(old));
            let ids = numbers.map(|number| Ok(id(number? as usize - 1))).collect::<Result<_>>()?;
            Ok(sections.renamed(ids))
        })?;
        Ok(Self { sections, ids: IdTable::counted(count), stats: OnceLock::new(), ..self })
    }
}

/// The sections of a plane in its slab.
struct Plane {
    sections: crate::Islands,
    /// The sections of the slab's earlier planes.
    before: u32,
    /// Where classes keep apart, that of each section.
    classes: Vec<u64>,
}

impl Plane {
    fn label(map: &Map, neighbours: Neighbours, before: u32) -> Result<Self> {
        let sections = crate::Islands::find(map, neighbours.in_plane())?;
        let classes = if map.joining() == Joining::ByClass { sections.class_keys() } else { Vec::new() };
        Ok(Self { sections, before, classes })
    }

    /// Calls `join` for the sections of this plane and of the `next` that are of one island, each by its
    /// place in its slab.
    fn link(&self, next: &Self, neighbours: Neighbours, mut join: impl FnMut(u32, u32)) {
        let (mut last, is_by_class) = ((0, 0), !self.classes.is_empty());
        vectorized!(_ => contacts::each_pair(
            [&self.sections, &next.sections],
            neighbours,
            #[inline(always)]
            |one, other| {
                let is_alike = !is_by_class || self.classes[one as usize - 1] == next.classes[other as usize - 1];
                if is_alike && std::mem::replace(&mut last, (one, other)) != (one, other) {
                    join(self.before + one - 1, next.before + other - 1);
                }
                is_alike
            },
        ));
    }
}

/// Some planes, with the islands that they would have alone: their components.
struct Slab {
    planes: Vec<Plane>,
    /// For each section.
    components: Vec<u32>,
    count: usize,
}

impl Slab {
    fn label(volume: &Volume, planes: Range<usize>, neighbours: Neighbours) -> Result<Self> {
        let (mut sets, mut labelled) = (UnionFind::default(), Vec::<Plane>::new());
        for map in &volume.planes()[planes] {
            let plane = Plane::label(map, neighbours, sets.len() as u32)?;
            let too_many =
                || Error::input("the volume has too many pieces of land for 32-bit ids").cure("crop it");
            sets.grow_to(u32::try_from(sets.len() + plane.sections.count()).map_err(|_| too_many())?);
            if let Some(before) = labelled.last() {
                before.link(
                    &plane,
                    neighbours,
                    #[inline(always)]
                    |one, other| _ = sets.join(one, other),
                );
            }
            labelled.push(plane);
        }
        let (components, count) = sets.into_ranks();
        Ok(Self { planes: labelled, components, count })
    }
}

fn join(slabs: Vec<Slab>, neighbours: Neighbours) -> Result<(Vec<crate::Islands>, IdTable)> {
    let links = parallel::map("labelling", slabs.array_windows(), |[upper, lower]| {
        let mut links = Vec::new();
        upper.planes[upper.planes.len() - 1].link(&lower.planes[0], neighbours, |one, other| {
            let link = (upper.components[one as usize], lower.components[other as usize]);
            if links.last() != Some(&link) {
                links.push(link);
            }
        });
        Ok(links)
    })?;
    let numbering = Numbering::new(slabs.iter().map(|slab| slab.count), &links)?;
    let slabs = parallel::map("labelling", slabs.into_iter().enumerate(), |(index, slab)| {
        let (numbers, _) = numbering.band(index);
        let rename = |Plane { sections, before, .. }| {
            let own = &slab.components[before as usize..][..sections.count()];
            sections.renamed(own.iter().map(|&component| numbers[component as usize]).collect())
        };
        Ok(Vec::from_iter(slab.planes.into_iter().map(rename)))
    })?;
    Ok((slabs.into_iter().flatten().collect(), IdTable::counted(numbering.count())))
}

/// The sections of two neighbouring planes that are of one island, counted from 0 in each. A pair may repeat.
pub(crate) fn joined_sections(planes: [&Map; 2], neighbours: Neighbours) -> Result<Vec<(u32, u32)>> {
    let mut joined = Vec::new();
    let (upper, lower) = (Plane::label(planes[0], neighbours, 0)?, Plane::label(planes[1], neighbours, 0)?);
    upper.link(&lower, neighbours, |one, other| joined.push((one, other)));
    Ok(joined)
}

/// Where the values are ids, each section has its island's already.
fn keep_ids(volume: &Volume) -> Result<(Vec<crate::Islands>, IdTable)> {
    let sections =
        parallel::map("labelling", volume.planes(), |map| crate::Islands::find(map, Connectivity::Four))?;
    let mut ids = memory::room_for(sections.iter().map(crate::Islands::count).sum())?;
    sections.iter().for_each(|sections| ids.extend(sections.id_table().ids()));
    Ok((sections, IdTable::of_ids(ids)))
}
