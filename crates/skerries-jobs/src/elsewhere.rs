//! What an answer needs of a map whose cells are on other machines. The [`Worker`](crate::Worker)
//! makes what is gathered here.

use std::sync::{Arc, OnceLock};

use skerries::internal::parcel::Opened;
use skerries::internal::{Coast, Gather, Ledger, Roster, belts, cached, labelling};
use skerries::{Cell, DistanceSummary, Geometry, Measures, Result, Shape, Stretch, ValueSet};

pub(crate) struct Elsewhere {
    gatherer: Arc<dyn Gather>,
    geometry: Geometry,
    shape: Shape,
    roster: OnceLock<Roster>,
    ledger: OnceLock<Ledger>,
}

impl Elsewhere {
    pub fn new(gatherer: Arc<dyn Gather>, geometry: Geometry, shape: Shape) -> Self {
        Self { gatherer, geometry, shape, roster: OnceLock::new(), ledger: OnceLock::new() }
    }

    fn gather<T>(&self, request: &str, open: impl FnOnce(&[&[u8]]) -> Result<T>) -> Result<T> {
        open(&self.gatherer.gather(request)?.iter().map(Vec::as_slice).collect::<Vec<_>>())
    }

    /// As [`gather`](Self::gather), where the roster comes first. It is kept, to save a pass.
    fn gather_with_roster<T>(&self, request: &str, open: impl FnOnce(&[&[u8]]) -> Result<T>) -> Result<T> {
        self.gather(request, |parcels| {
            cached(&self.roster, || Roster::unpack(&mut Opened(parcels[0])))?;
            open(parcels)
        })
    }

    pub fn roster(&self) -> Result<&Roster> {
        cached(&self.roster, || self.gather("roster", |parcels| Roster::unpack(&mut Opened(parcels[0]))))
    }

    pub fn measures(&self) -> Result<Measures<'_>> {
        let merge = |parcels: &[&[u8]]| labelling::ledger(parcels, self.geometry, self.shape.cols);
        cached(&self.ledger, || self.gather_with_roster("census", merge)).map(Ledger::measures)
    }

    pub fn coast(&self) -> Result<Coast> {
        self.gather_with_roster("shores", |parcels| labelling::coast(parcels, self.geometry, self.shape))
    }

    pub fn summary(&self) -> Result<Option<DistanceSummary>> {
        self.gather("totals", belts::summary)
    }

    pub fn stretches(&self) -> Result<Vec<Stretch>> {
        self.gather("stretches", belts::stretches)
    }

    pub fn id_at(&self, cell: Cell) -> Result<Option<u32>> {
        Ok(self.ids(&format!("ids at {},{}", cell.row, cell.col))?.pop())
    }

    /// The ids of the islands that have a cell that holds one of `values`.
    pub fn ids_holding(&self, values: &ValueSet) -> Result<Vec<u32>> {
        self.ids(&format!("ids holding {values}"))
    }

    fn ids(&self, request: &str) -> Result<Vec<u32>> {
        let mut ids: Vec<u32> =
            self.gather(request, |parcels| Ok(bytemuck::pod_collect_to_vec(parcels[0])))?;
        ids.retain(|&id| id != 0);
        Ok(ids)
    }
}
