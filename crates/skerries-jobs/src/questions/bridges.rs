//! Where are the shortest crossings?

use std::sync::OnceLock;

use serde_json::Value;
use skerries::internal::{cached, memory, parallel};
use skerries::{Bridge, Bridges, Cell, Result};
use skerries_io::{Raster, Table};

use crate::columns::{Columns, FROM, TO, centre, first_row};
use crate::land::Land;
use crate::options::MapOptions;
use crate::values::in_rows;
use crate::{Answer, Chart, Figure, Layer, RasterKind, Wants};

/// Reads the map.
pub fn ask(mut raster: Raster, map: &MapOptions) -> Result<Box<dyn Answer>> {
    Ok(Box::new(Links { land: Land::read(&mut raster, map, true)?, bridges: OnceLock::new() }))
}

struct Links {
    land: Land,
    bridges: OnceLock<Vec<Bridge>>,
}

impl Links {
    fn bridges(&self) -> Result<&[Bridge]> {
        let find =
            || Ok(Vec::from_iter(Bridges::new(self.land.islands()?).metric(self.land.metric).shortest()?));
        cached(&self.bridges, find).map(Vec::as_slice)
    }

    fn rows(&self, bridges: &[Bridge]) -> Result<Table> {
        let columns = Columns::new(self.chart(), bridges.len())?
            .add("from_id", |index| bridges[index].from_id)?
            .add("to_id", |index| bridges[index].to_id)?
            .add("distance", |index| bridges[index].distance)?
            .add("cells", |index| bridges[index].cells() as i64)?
            .cell(FROM, |index| bridges[index].from)?
            .cell(TO, |index| bridges[index].to)?
            .coordinates(FROM, |index| centre(bridges[index].from))?
            .coordinates(TO, |index| centre(bridges[index].to))?;
        Ok(columns.finish())
    }

    /// The row of the first bridge whose distance, times `sign`, is least.
    fn extreme(&self, sign: f64) -> Result<Option<Value>> {
        let order =
            |one: &&Bridge, other: &&Bridge| (sign * one.distance).total_cmp(&(sign * other.distance));
        self.bridges()?.iter().min_by(order).map(|&bridge| Ok(first_row(&self.rows(&[bridge])?))).transpose()
    }
}

impl Answer for Links {
    fn chart(&self) -> &Chart {
        &self.land.chart
    }

    fn figures(&self) -> Vec<Figure<'_>> {
        self.land.rules_and([
            Figure::lazy("islands", || Ok(self.land.islands()?.count())),
            Figure::lazy("bridges", || Ok(self.bridges()?.len())),
            Figure::lazy("total", || {
                let total = self.bridges()?.iter().fold(0.0, |sum, bridge| sum + bridge.distance);
                Ok(self.why_unanswered()?.is_none().then_some(total))
            }),
            Figure::lazy("shortest", || self.extreme(1.0)),
            Figure::lazy("longest", || self.extreme(-1.0)),
        ])
    }

    fn table(&self) -> Result<Table> {
        self.rows(self.bridges()?)
    }

    fn raster_kind(&self, _: Layer) -> Result<RasterKind<'_>> {
        Ok(RasterKind::Marks(self.land.map()?.nodata()))
    }

    fn produce(&self, wants: Wants) -> Result<()> {
        let Some(destination) = wants.main else { return Ok(()) };
        let (bridges, shape) = (self.bridges()?, self.chart().shape);
        let count: usize = bridges.iter().map(Bridge::cells).sum();
        memory::afford("drawing the bridges", 0, (count * size_of::<Cell>()) as u64)?;
        let mut cells: Vec<Cell> = bridges.iter().flat_map(Bridge::path).collect();
        parallel::sort_by_key(&mut cells, |cell| cell.row);
        destination.paint(shape, |rows, marks: &mut [u8]| {
            marks.fill(0);
            in_rows(&cells, &rows)
                .iter()
                .for_each(|cell| marks[(cell.row - rows.start) * shape.cols + cell.col] = 1);
            Ok(())
        })
    }

    fn why_unanswered(&self) -> Result<Option<String>> {
        Ok(match self.land.islands()?.count() {
            _ if !self.bridges()?.is_empty() => None,
            0 => Some("there are no islands to join; check --land, --invert and --min-area".into()),
            1 => Some(
                "there is only one island, and a bridge needs two; --land says which values are land".into(),
            ),
            _ => Some("no two islands are of one class, so --by-class leaves nothing to join".into()),
        })
    }
}
