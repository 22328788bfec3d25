//! The places at which travel starts or ends, with their names.

use std::collections::BTreeMap;
use std::path::Path;

use skerries::internal::memory;
use skerries::volume::Voxel;
use skerries::{Error, Result, Router};
use skerries_draw::{Backdrop, Mark, Scene, Spot, Swatch, View};
use skerries_io::internal::{Raster, on_line};

use crate::answer::scenes::length;
use crate::input::land::Land;
use crate::input::sites::{Footprint, Sites};
use crate::questions::at::Points;
use crate::request::Place;
use crate::space::{Position, Site, Space};
use crate::{Inputs, MapInfo};

pub(super) struct Stop<S: Space> {
    pub site: Site<S>,
    origin: Origin,
}

#[derive(Clone, Copy)]
enum Origin {
    /// An option gave it.
    Given,
    /// Which of the layers it is from, and which of that one's features it is.
    Feature(usize, usize),
    /// The line of the first trip that has it.
    Listed(usize),
}

/// The starts, the goals, and each trip by the positions of its two.
pub(super) type Itinerary<S> = (Stops<S>, Stops<S>, Vec<[u32; 2]>);

/// The starts or the goals. Each feature of a layer is one.
pub(super) struct Stops<S: Space> {
    pub all: Vec<Stop<S>>,
    layers: Vec<Sites>,
    /// The file that lists them, if one does.
    list: Option<String>,
}

impl<S: Space> Stops<S> {
    /// Those at the `places` that an `option` gave. `raster` is the one from which the `land` was read.
    pub fn find(
        places: &[Place],
        option: &'static str,
        land: &mut Land<S>,
        raster: &Raster,
        inputs: &mut Inputs,
    ) -> Result<Self> {
        let mut stops = Self { all: Vec::new(), layers: Vec::new(), list: None };
        for (position, place) in (1..).zip(places) {
            let Place::Layer(path) = place else {
                let site = land.site(place, raster)?;
                if places.len() > 1 && site.cells().next().is_none() {
                    let warning = Error::input("no cell is at a place").cure("check ").setting(option);
                    land.info.warn(warning.cure(format!(" number {position}")));
                }
                stops.all.push(Stop { site, origin: Origin::Given });
                continue;
            };
            let sites = Sites::read(inputs, path, &land.options.file, &mut land.info)?;
            let all = sites.map(&land.info, |footprint| match footprint {
                Footprint::Point(voxel) => Ok(Site::Cell(Position::of(voxel))),
                Footprint::Region(cells) => {
                    Ok(Site::Cells(cells.into_iter().map(|cell| Position::of(cell.into())).collect()))
                }
            })?;
            let layer = stops.layers.len();
            stops.all.extend(
                all.into_iter()
                    .enumerate()
                    .map(|(index, site)| Stop { site, origin: Origin::Feature(layer, index) }),
            );
            stops.layers.push(sites);
        }
        Ok(stops)
    }

    /// Just one `cell`.
    pub fn at(cell: S::Cell) -> Self {
        Self {
            all: vec![Stop { site: Site::Cell(cell), origin: Origin::Given }],
            layers: Vec::new(),
            list: None,
        }
    }

    /// Those of the trips in the file at `path`.
    pub fn listed(path: &Path, info: &mut MapInfo, inputs: &mut Inputs) -> Result<Itinerary<S>> {
        let (file, id) = inputs.table(path)?;
        info.files.extend(id);
        let name = file.name().to_owned();
        let trips = file
            .trips(info.shape)?
            .into_iter()
            .map(|trip| (trip.line, trip.ends.map(|cell| Position::of(cell.into()))));
        Self::of_trips(trips, Some(name))
    }

    /// Those of some `trips`, each after its line in a `list` or else its index. A cell is one stop however often it comes.
    pub fn of_trips(
        trips: impl ExactSizeIterator<Item = (usize, [S::Cell; 2])>,
        list: Option<String>,
    ) -> Result<Itinerary<S>> {
        let mut ends = [(); 2]
            .map(|()| (Self { all: Vec::new(), layers: Vec::new(), list: list.clone() }, BTreeMap::new()));
        let trips = memory::collect(trips.map(|(line, cells)| {
            [0, 1].map(|end| {
                let (stops, known) = &mut ends[end];
                *known.entry(cells[end]).or_insert_with(|| {
                    stops.all.push(Stop { site: Site::Cell(cells[end]), origin: Origin::Listed(line) });
                    stops.all.len() as u32 - 1
                })
            })
        }))?;
        let [(starts, _), (goals, _)] = ends;
        Ok((starts, goals, trips))
    }

    /// Those that are more than a point.
    pub fn regions(&self) -> impl Iterator<Item = S::Place> {
        self.all.iter().filter(|stop| stop.site.point().is_none()).map(|stop| S::place(&stop.site))
    }

    /// Moves the points that are blocked, or else refuses them. Messages call each by its `role`.
    pub fn settle(
        &mut self,
        role: &str,
        router: &S::Router,
        snapping: &mut Snapping,
        info: &MapInfo,
    ) -> Result<()> {
        for Stop { site, origin } in &mut self.all {
            let Site::Cell(cell) = site else { continue };
            let blame = |error| match *origin {
                Origin::Feature(layer, index) => self.layers[layer].layer.blame(index, error),
                Origin::Listed(line) if let Some(list) = &self.list => on_line(line, error).within(list),
                Origin::Listed(trip) => error.within(format_args!("trip {trip}")),
                Origin::Given => info.blame(error),
            };
            *cell = Position::of(snapping.snap((*cell).into(), blame));
            S::check(router, &S::place(site), role).map_err(blame)?;
        }
        Ok(())
    }

    pub fn has_layers(&self) -> bool {
        !self.layers.is_empty()
    }

    pub fn has_cells(&self) -> bool {
        self.all.iter().any(|stop| stop.site.cells().next().is_some())
    }

    pub fn places(&self) -> Vec<S::Place> {
        self.all.iter().map(|stop| S::place(&stop.site)).collect()
    }

    /// All as one place, if there are any.
    pub fn together(&self) -> Option<S::Place> {
        match &self.all[..] {
            [] => None,
            [only] => Some(S::place(&only.site)),
            all => Some(S::place(&Site::Cells(all.iter().flat_map(|stop| stop.site.cells()).collect()))),
        }
    }

    /// That of its feature, the cell of one that was listed, or else its position from 1.
    pub fn name(&self, index: usize) -> String {
        match (self.all[index].origin, self.all[index].site.point().map(Into::<Voxel>::into)) {
            (Origin::Feature(layer, index), _) => self.layers[layer].names.get(index).into(),
            (Origin::Listed(_), Some(Voxel { row, col, .. })) => format!("{row},{col}"),
            _ => (index + 1).to_string(),
        }
    }

    /// The name of the first that has a `cell`.
    pub fn name_at(&self, cell: S::Cell) -> Option<String> {
        self.all.iter().position(|stop| stop.site.contains(cell)).map(|index| self.name(index))
    }

    /// Adds a `mark` at each point.
    pub fn mark(&self, mark: Mark, view: &View, scene: &mut Scene) {
        self.all
            .iter()
            .filter_map(|stop| stop.site.point())
            .for_each(|cell| view.add_mark(scene, mark, cell.centre()));
    }

    /// Draws each that is more than a point as a `backdrop`.
    pub fn fill(&self, view: &View, scene: &mut Scene, backdrop: Backdrop) {
        for stop in self.all.iter().filter(|stop| stop.site.point().is_none()) {
            view.fill(scene, Swatch::Backdrop(backdrop), stop.site.cells().map(Into::into));
        }
    }

    /// Each name, at the middle one of its cells.
    pub fn labels(&self, info: &MapInfo) -> Vec<(String, Spot)> {
        let label = |(index, stop): (usize, &Stop<S>)| {
            let middle = stop.site.cells().nth(stop.site.cells().count() / 2)?;
            Some((info.legible(Some(&self.name(index)), index + 1), middle.centre()))
        };
        self.all.iter().enumerate().filter_map(label).collect()
    }
}

/// Moves points off blocked cells, and keeps count for one note.
pub(super) struct Snapping<'a> {
    /// The router, and how far a point may move.
    rule: Option<(&'a Router, f64)>,
    moved: usize,
    /// The longest move, with a note that names it.
    longest: Option<(f64, Error)>,
}

impl<'a> Snapping<'a> {
    pub fn new(rule: Option<(&'a Router, f64)>) -> Self {
        Self { rule, moved: 0, longest: None }
    }

    fn snap(&mut self, voxel: Voxel, blame: impl Fn(Error) -> Error) -> Voxel {
        let from = voxel.cell();
        let Some((router, to)) =
            self.rule.and_then(|(router, length)| Some((router, router.snap(from, length)?)))
        else {
            return voxel;
        };
        let length = router.straight(from, to);
        self.moved += usize::from(to != from);
        if to != from && self.longest.as_ref().is_none_or(|longest| length > longest.0) {
            self.longest = Some((
                length,
                blame(Error::input(format!("the point was moved from the blocked cell {from} to {to}"))),
            ));
        }
        to.into()
    }

    pub fn move_all(&mut self, Points { sites, cells }: &mut Points) {
        for (index, cell) in cells.iter_mut().enumerate() {
            *cell = self.snap(*cell, |note| sites.layer.blame(index, note));
        }
    }

    pub fn report(self, info: &MapInfo) {
        let more = if self.moved > 1 {
            format!(", the farthest of {} that were moved", self.moved)
        } else {
            String::new()
        };
        let note = |(far, note): (f64, Error)| {
            note.cure(format!("that is {}{more}", length(far, Some(info.unit()))))
        };
        info.add_warnings(self.longest.map(note));
    }
}
