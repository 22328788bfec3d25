//! Where are the shortest crossings?

use std::sync::OnceLock;

use serde_json::Value;
use skerries::internal::{Choice, cached, memory, parallel};
use skerries::{Bridge, Bridges, Cell, Error, Gap, Result};
use skerries_io::{Raster, Table};

use crate::columns::{Columns, FROM, TO, first_row};
use crate::land::Land;
use crate::options::{Length, MapOptions, Place, conflict};
use crate::values::in_rows;
use crate::{Answer, Chart, Features, Figure, Layer, RasterKind, Shapes, Wants};

/// The options of `bridges`.
#[derive(Clone, Debug, Default, clap::Args)]
#[command(next_help_heading = "Which bridges (by default, the shortest of all)", about = None, long_about = None)]
pub struct Options {
    /// The shortest from each island
    #[arg(long)]
    pub nearest: bool,
    /// Those of least total that join all islands
    #[arg(long)]
    pub network: bool,
    /// One for each pair of islands at most this far apart: 30, 500m, 1km
    #[arg(long, value_name = "LENGTH", allow_hyphen_values = true)]
    pub within: Option<Length>,
    /// The one between the islands at two places: ROW,COL, xy:X,Y, lonlat:LON,LAT, id:N or value:V
    #[arg(long, value_name = "PLACE", num_args = 2, action = clap::ArgAction::Set)]
    pub between: Vec<Place>,
    /// Measure between the centres of cells, or between their edges [default: centre]
    #[arg(long, value_name = "centre|edge", value_parser = gap)]
    pub gap: Option<Gap>,
}

/// Parses `--gap`.
pub fn gap(text: &str) -> Result<Gap> {
    match text {
        "centre" | "center" => Ok(Gap::Centre),
        "edge" => Ok(Gap::Edge),
        _ => Err(Error::input("the gap is measured from the centre or from the edge")),
    }
}

/// Reads the map.
pub fn ask(mut raster: Raster, map: &MapOptions, options: &Options) -> Result<Box<dyn Answer>> {
    let given = [options.nearest, options.network, options.within.is_some(), !options.between.is_empty()];
    let modes = ["--nearest", "--network", "--within", "--between"].into_iter().zip(given);
    if let [(one, _), (other, _), ..] = modes.filter(|(_, given)| *given).collect::<Vec<_>>()[..] {
        return Err(conflict(one, other));
    }
    let land = Land::read(&mut raster, map, true)?;
    let choice = match (options.within, &options.between[..]) {
        (Some(length), _) => Choice::Within(length.resolve(&land.chart, "--within")?),
        (_, [one, other]) => Choice::Between(land.island_at(one, &raster)?, land.island_at(other, &raster)?),
        (_, [_, ..]) => return Err(Error::input("--between needs just two places")),
        _ if options.nearest => Choice::Nearest,
        _ if options.network => Choice::Network,
        _ => Choice::Shortest,
    };
    Ok(Box::new(Links { land, choice, gap: options.gap.unwrap_or_default(), bridges: OnceLock::new() }))
}

struct Links {
    land: Land,
    choice: Choice,
    gap: Gap,
    bridges: OnceLock<Vec<Bridge>>,
}

impl Links {
    fn bridges(&self) -> Result<&[Bridge]> {
        let find =
            || Bridges::new(self.land.islands()?).metric(self.land.metric).gap(self.gap).find(self.choice);
        cached(&self.bridges, find).map(Vec::as_slice).map_err(|error| self.chart().blame(error))
    }

    fn rows(&self, bridges: &[Bridge]) -> Result<Table> {
        let columns = Columns::new(self.chart(), bridges.len())?
            .add("from_id", |index| bridges[index].from_id)?
            .add("to_id", |index| bridges[index].to_id)?
            .add("distance", |index| bridges[index].distance)?
            .add("cells", |index| bridges[index].cells() as i64)?
            .cell(FROM, |index| bridges[index].from)?
            .cell(TO, |index| bridges[index].to)?
            .coordinates(FROM, |index| bridges[index].points()[0])?
            .coordinates(TO, |index| bridges[index].points()[1])?;
        Ok(columns.finish())
    }

    fn total(&self) -> Result<Option<f64>> {
        let total = self.bridges()?.iter().fold(0.0, |sum, bridge| sum + bridge.distance);
        Ok(self.why_unanswered()?.is_none().then_some(total))
    }

    /// How many islands have no bridge, where each could have one.
    fn isolated(&self) -> Result<Option<usize>> {
        if matches!(self.choice, Choice::Shortest | Choice::Between(..)) {
            return Ok(None);
        }
        let islands = self.land.islands()?;
        let mut is_isolated = vec![true; islands.count()];
        for id in self.bridges()?.iter().flat_map(|bridge| [bridge.from_id, bridge.to_id]) {
            is_isolated[islands.number_of(id)? as usize - 1] = false;
        }
        Ok(Some(is_isolated.into_iter().filter(|&isolated| isolated).count()))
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
        let (kind, within) = match self.choice {
            Choice::Shortest => ("shortest", None),
            Choice::Nearest => ("nearest", None),
            Choice::Network => ("network", None),
            Choice::Within(length) => ("within", Some(length)),
            Choice::Between(..) => ("between", None),
        };
        self.land.rules_and([
            Figure::known("kind", kind),
            Figure::known("within", within),
            Figure::known("gap", if self.gap == Gap::Edge { "edge" } else { "centre" }),
            Figure::lazy("islands", || Ok(self.land.islands()?.count())),
            Figure::lazy("isolated", || self.isolated()),
            Figure::lazy("bridges", || Ok(self.bridges()?.len())),
            Figure::lazy("total", || self.total()),
            Figure::lazy("mean", || {
                let count = self.bridges()?.len();
                Ok(self.total()?.filter(|_| count > 0).map(|total| total / count as f64))
            }),
            Figure::lazy("shortest", || self.extreme(1.0)),
            Figure::lazy("longest", || self.extreme(-1.0)),
        ])
    }

    fn table(&self) -> Result<Table> {
        self.rows(self.bridges()?)
    }

    fn features(&self) -> Result<Option<Features<'_>>> {
        let lines = self.bridges()?.iter().map(|bridge| bridge.points().to_vec()).collect();
        Ok(Some(Features { table: self.table()?, shapes: Shapes::Lines(lines) }))
    }

    fn graph(&self) -> Result<Option<[Table; 2]>> {
        let islands = self.land.islands()?.measure()?;
        let nodes = Columns::new(self.chart(), islands.iter().len())?
            .add("id", |index| islands.nth(index).id())?
            .add("area", |index| islands.nth(index).area())?;
        let pair =
            |&Bridge { from_id, to_id, distance, .. }| (from_id.min(to_id), from_id.max(to_id), distance);
        let mut pairs: Vec<_> = self.bridges()?.iter().map(pair).collect();
        parallel::sort_by_key(&mut pairs, |pair| (pair.0, pair.1));
        pairs.dedup_by_key(|pair| (pair.0, pair.1));
        let links = Columns::new(self.chart(), pairs.len())?
            .add("from_id", |index| pairs[index].0)?
            .add("to_id", |index| pairs[index].1)?
            .add("distance", |index| pairs[index].2)?;
        Ok(Some([nodes.finish(), links.finish()]))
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
            _ => match self.choice {
                Choice::Within(_) => None,
                Choice::Between(one, other) if one == other => {
                    Some(format!("both places are on island {one}"))
                }
                Choice::Between(..) => {
                    Some("the two islands are of different classes, which --by-class keeps apart".into())
                }
                _ => Some("no two islands are of one class, so --by-class leaves nothing to join".into()),
            },
        })
    }
}
