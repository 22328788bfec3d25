//! How long does the growing forager feed?

mod way;

use std::sync::OnceLock;

use skerries::internal::methods::*;
use skerries::internal::{afford_foraging, cached};
use skerries::{Cell, Error, Feast, Forager, Result};
use skerries_draw::{Backdrop, Mark, Replay, Scale, Scene, Swatch, View};
use skerries_io::internal::Table;

use crate::answer::columns::{CELL, Columns, centre, first_row};
use crate::answer::scenes::{counted, pooled, swatch};
use crate::input::values::Values;
use crate::request::{FileOptions, Place};
use crate::{Answer, Features, Figure, Inputs, MapInfo, RasterKind, Shapes, Wants};

/// The options of `forage`.
#[derive(Clone, Debug, clap::Args)]
#[command(about = None, long_about = None)]
pub struct Options {
    /// Where the forager starts: ROW,COL, xy:X,Y, lonlat:LON,LAT or value:V [default: the cell that holds 9]
    #[arg(long, value_name = "PLACE", allow_hyphen_values = true)]
    pub(crate) start: Option<Place>,
    /// Its size at the start [default: 2]
    #[arg(long, value_name = "N")]
    pub(crate) size: Option<u32>,
    /// Read nodata as open water, not as a wall
    #[arg(long)]
    pub(crate) nodata_is_water: bool,
    #[command(flatten)]
    pub(crate) file: FileOptions,
}

/// Reads the map, and checks that there is a forager on it.
pub(super) fn ask(options: &Options, inputs: &mut Inputs) -> Result<Box<dyn Answer>> {
    let file = &options.file;
    let map = inputs.map(&file.for_reader()?, file)?;
    let mut raster = inputs.place(map, file, &mut [], None)?.raster;
    if let Some(planes) = raster.planes {
        let error = Error::input(format!("the forager feeds on a 2-D map, and this has {planes} planes"));
        return Err(error.cure("choose one with ").setting("plane").within(&raster.name));
    }
    let info = MapInfo::counting_cells(&mut raster);
    afford_foraging(info.shape).map_err(|error| info.blame(error))?;
    let nodata = skerries_io::internal::nodata_beside_water(&*raster.source, file.nodata);
    let values = Values::copy_of(&*raster.source, nodata).map_err(|error| info.blame(error))?;
    let mut forager = Forager::new().nodata_is_water(options.nodata_is_water);
    if let Some(size) = options.size {
        forager = forager.size(size);
    }
    if let Some(place) = &options.start {
        forager = forager.start(start(place, &info, &values)?);
    }
    forager.check(&*values).map_err(|error| info.blame(error))?;
    Ok(Box::new(Meals {
        info,
        values,
        forager,
        nodata_is_water: options.nodata_is_water,
        feast: OnceLock::new(),
    }))
}

fn start(place: &Place, info: &MapInfo, values: &Values) -> Result<Cell> {
    let cause = match (place.cell(info)?, place) {
        (Some(cell), _) => return Ok(cell),
        (None, Place::Values(wanted)) => match values.find(wanted)?[..] {
            [cell] => return Ok(cell),
            ref cells => format!("{} cells hold {wanted}, and the forager starts on just one", cells.len()),
        },
        _ => "the forager starts on just one cell".into(),
    };
    Err(info.error(cause).cure("give ").setting("start").cure(" as ROW,COL"))
}

struct Meals {
    info: MapInfo,
    values: Values,
    forager: Forager,
    nodata_is_water: bool,
    feast: OnceLock<Feast>,
}

impl Meals {
    fn feast(&self) -> Result<&Feast> {
        cached(&self.feast, || self.forager.feed_on(&*self.values))
    }
}

impl Answer for Meals {
    fn info(&self) -> &MapInfo {
        &self.info
    }

    fn figures(&self) -> Vec<Figure<'_>> {
        vec![
            Figure::lazy("start", || {
                let start = self.feast()?.start();
                Ok(first_row(&Columns::new(&self.info, 1)?.place(CELL, |_| start)?.finish()?))
            }),
            Figure::lazy("time", || Ok(self.feast()?.time())),
            Figure::lazy("eaten", || Ok(self.feast()?.meals().len())),
            Figure::lazy("size", || Ok(self.feast()?.size())),
        ]
    }

    fn tables(&self) -> &'static [&'static str] {
        &["meals"]
    }

    fn table(&self, _: &str) -> Result<Table> {
        let meals = self.feast()?.meals();
        let columns = Columns::new(&self.info, meals.len())?
            .add("meal", |index| index as i64 + 1)?
            .add("time", |index| meals[index].time as i64)?
            .cell(CELL, |index| meals[index].cell)?
            .add("prey", |index| i64::from(meals[index].prey))?
            .add("size", |index| i64::from(meals[index].size))?
            .coordinates(CELL, |index| centre(meals[index].cell))?;
        columns.finish()
    }

    fn features(&self) -> Result<Option<Features<'_>>> {
        let points = self.feast()?.meals().iter().map(|meal| centre(meal.cell)).collect();
        Ok(Some(Features { table: self.table("meals")?, shapes: Shapes::Points(points) }))
    }

    fn scene(&self, view: &View, main: Vec<f64>) -> Result<Scene> {
        let (feast, nodata) = (self.feast()?, self.values.raster_kind()?.own_nodata());
        let before =
            pooled(view, nodata, |destination| self.values.write(&self.info, destination, &[feast.start()]))?;
        let [swatches, left_over] = [before, main].map(|sizes| {
            let prey = |size| {
                if size == 0.0 { Swatch::Backdrop(Backdrop::Water) } else { swatch(size, Backdrop::Infinite) }
            };
            Vec::from_iter(sizes.into_iter().map(prey))
        });
        let bites = way::bites(feast);
        let (meals, moves) =
            (counted(feast.meals().len() as f64, "meal"), counted(feast.time() as f64, "move"));
        let caption = format!("{meals} in {moves}, from size {} to size {}", bites[0].size, feast.size());
        let mark = |number: usize| if number == 0 { Mark::Start } else { Mark::Meal(number) };
        Ok(Scene {
            scale: Scale::spanning("Size of the prey".into(), &swatches, None),
            lines: vec![way::way(&self.values, self.nodata_is_water, &bites)?],
            marks: (0..).zip(&bites).map(|(number, bite)| (mark(number), centre(bite.cell))).collect(),
            replay: Replay::Walk { bites, left_over },
            ..view.scene(swatches, "The growing forager".into(), caption)
        })
    }

    fn has_replay(&self) -> bool {
        true
    }

    fn rasters(&self) -> &'static [&'static str] {
        &["left_over"]
    }

    fn raster_kind(&self, _: &str) -> Result<RasterKind<'_>> {
        self.values.raster_kind()
    }

    fn produce(&self, mut wants: Wants) -> Result<()> {
        let Some(destination) = wants.take("left_over") else { return Ok(()) };
        let feast = self.feast()?;
        let mut emptied: Vec<Cell> =
            feast.meals().iter().map(|meal| meal.cell).chain([feast.start()]).collect();
        emptied.sort_unstable();
        self.values.write(&self.info, destination, &emptied)
    }
}
