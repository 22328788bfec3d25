//! All that finding bridges needs to know of a map.

use std::iter::repeat_n;

use super::box_distance::{BoxDistance, PlaneDistance};
use super::closest_pair::Link;
use super::shores::Shores;
use super::sphere_distance::SphereDistance;
use super::{Bridge, Choice, Gap, adjacent, nearest, spanning_tree, within};
use crate::engine::{memory, parallel};
use crate::islands::IdTable;
use crate::{Geometry, Metric, Result, Shape};

/// The shores of a map's islands.
pub struct Coast {
    pub(crate) shores: Shores,
    pub(crate) ids: IdTable,
    pub(crate) geometry: Geometry,
    pub(crate) shape: Shape,
}

impl Coast {
    /// The bridges of some `choice`.
    pub fn bridges(self, choice: Choice, metric: Metric, gap: Gap) -> Result<Vec<Bridge>> {
        self.bridges_among(choice.without_zones()?, &[], (metric, gap))
    }

    /// The same, where the numbers of the adjacent `pairs` are known.
    pub(super) fn bridges_among(
        mut self,
        choice: Choice,
        pairs: &[[u32; 2]],
        (metric, gap): (Metric, Gap),
    ) -> Result<Vec<Bridge>> {
        self.geometry.check(metric)?;
        let choice = choice.checked(&self.ids)?;
        if let Choice::Between(one, other) = choice {
            self.shores.pieces.retain(|piece| piece.island == one || piece.island == other);
        }
        match self.geometry.sphere() {
            Some(sphere) => {
                self.find(&SphereDistance::new(sphere, self.shape, gap), choice, pairs, (metric, gap))
            }
            None => self.find(
                &PlaneDistance::new(&self.geometry, self.shape, metric, gap),
                choice,
                pairs,
                (metric, gap),
            ),
        }
    }

    fn find(
        &self,
        distance: &impl BoxDistance,
        choice: Choice,
        pairs: &[[u32; 2]],
        manner: (Metric, Gap),
    ) -> Result<Vec<Bridge>> {
        let (shores, count) = (&self.shores, self.ids.count());
        let bridge =
            |link: Link, from: u32| Bridge::new((&self.ids, self.shape), distance, manner, link, from);
        let links: Vec<Link> = match choice {
            Choice::Nearest => {
                let slot_of = |island: u32| island as usize - 1;
                let best =
                    nearest::best_links(distance, &shores.by_class()?, repeat_n(None, count), slot_of)?;
                let mut bridges = memory::room_for(count)?;
                bridges.extend((1..).zip(best).filter_map(|(from, link)| Some(bridge(link?, from))));
                return Ok(bridges);
            }
            Choice::Network => spanning_tree::links(distance, shores.by_class()?, count)?,
            Choice::Adjacent => adjacent::links(distance, shores, pairs)?,
            Choice::Within(length) => within::links(distance, shores, length)?,
            Choice::Shortest | Choice::Between(..) => {
                Vec::from_iter(nearest::best_link(distance, &shores.by_class()?, None)?)
            }
        };
        let mut bridges = memory::collect(links.into_iter().map(|link| bridge(link, link.lesser_island())))?;
        parallel::sort_by_key(&mut bridges, |bridge| (bridge.from_id, bridge.to_id));
        Ok(bridges)
    }
}
