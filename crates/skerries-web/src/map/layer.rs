//! An answer with its raster in memory, so that any part of it can be drawn at any size.

use serde_json::{Value, json};
use skerries::internal::{Number, Numbers, memory};
use skerries::{Cell, Result, with_type};
use skerries_draw::{Frame, Pool, Region, Scene, Sheet, View, Viewer};
use skerries_jobs::{
    Answer, Destination, Figure, RasterKind, Request, Wants, describe, orientation, place_of, scene, summary,
};

use super::table::{Order, SortedTable, shown};
use super::{Files, Job, scripts};
use crate::reply::{Reply, em};

/// The pixels along the longer side of the picture of the whole map.
const OVERVIEW: f64 = 1024.0;

pub struct Layer {
    answer: Box<dyn Answer>,
    raster: Numbers<'static>,
    sheet: Sheet,
    table: SortedTable,
    /// From the overview.
    viewer: Option<Viewer>,
}

impl Layer {
    pub fn of(job: &Job, files: &Files) -> Result<Self> {
        let answer = job.ask(&job.request()?, files)?;
        let (name, shape) = (answer.rasters()[0], answer.info().shape);
        let raster = with_type!(answer.raster_kind(name)?.number_type(), T => {
            let mut values = memory::zeroed::<T>(shape.cells())?;
            let wants = Wants::raster(name, Destination::Buffer(bytemuck::cast_slice_mut(&mut values)));
            answer.produce(Wants { summary: true, table: true, ..wants })?;
            values.into()
        });
        let sheet = Sheet { shape, orientation: orientation(answer.info(), 0..shape.rows) };
        let table = SortedTable::new(answer.table(answer.tables()[0])?);
        Ok(Self { answer, raster, sheet, table, viewer: None })
    }

    pub fn summary(&mut self, job: &Job) -> Result<Reply> {
        let aspect = self.sheet.aspect();
        let pixels =
            [aspect.min(1.0), (1.0 / aspect).min(1.0)].map(|share| (share * OVERVIEW).ceil() as usize);
        let overview = self.scene(self.sheet.window([0.0, 0.0, 1.0, 1.0], pixels))?;
        let legend = Reply::legend(self.viewer.insert(Viewer::of(&overview)), &overview, &[]);
        let (answer, question) = (&*self.answer, job.request()?.question);
        let spelled = |error| Request::spelled(&error, &job.question);
        let no_answer = answer.why_unanswered()?.map(spelled);
        let words = no_answer.is_none().then(|| summary(answer).map(|summary| describe(&question, &summary)));
        let facts = json!({
            "rows": self.sheet.shape.rows,
            "cols": self.sheet.shape.cols,
            "aspect": aspect,
            "title": overview.title,
            "summary": words.transpose()?.unwrap_or_default(),
            "noAnswer": no_answer,
            "warnings": Value::from_iter(answer.info().take_warnings().into_iter().map(spelled)),
            "table": { "name": answer.tables()[0], "columns": self.table.columns(), "rows": self.table.len() },
            "unit": answer.info().unit().name(),
            "outputs": job.outputs(answer),
            "command": scripts::command(job)?,
            "python": scripts::python(job),
        });
        Ok(Reply::from(facts).with("legend", legend).with("overview", self.painted(overview, pixels)))
    }

    pub fn view(&mut self, region: Region, pixels: [usize; 2]) -> Result<Reply> {
        let scene = self.scene(self.sheet.window(region, pixels))?;
        Ok(self.painted(scene, pixels))
    }

    fn scene(&self, frame: Frame) -> Result<Scene> {
        let pool = Pool::new(frame, self.kind()?.own_nodata())?;
        pool.add(Cell::new(0, 0), self.sheet.shape, &self.raster);
        scene(&*self.answer, &View::Map(frame), pool.finish())
    }

    fn painted(&mut self, scene: Scene, pixels: [usize; 2]) -> Reply {
        let (region, (length, label)) =
            (self.sheet.region_of(&scene.frame), self.sheet.scale_bar(&scene.frame));
        let image = self.viewer.get_or_insert_with(|| Viewer::of(&scene)).paint(scene, em(pixels));
        Reply::from(json!({ "region": region, "scaleBar": { "length": length, "label": label } }))
            .with("image", image)
    }

    fn kind(&self) -> Result<RasterKind<'_>> {
        self.answer.raster_kind(self.answer.rasters()[0])
    }

    pub fn spot(&self, x: f64, y: f64) -> Result<Reply> {
        let cell @ Cell { row, col, .. } = self.sheet.cell_at(x, y);
        let place = place_of(self.answer.info(), cell)?;
        let pair = |names: [&str; 2]| {
            let [one, other] = names.map(|name| place.columns.iter().find(|column| column.0 == name));
            Some(format!("{}, {}", shown(one?.1.number(0)), shown(other?.1.number(0))))
                .filter(|pair| pair != ", ")
        };
        let mut facts = vec![self.value_at(cell)?];
        facts
            .extend(pair(["x", "y"]).filter(|_| !self.answer.info().is_lon_lat()).map(|pair| ("x, y", pair)));
        facts.extend(pair(["lon", "lat"]).map(|pair| ("Lon, lat", pair)));
        let region = self.sheet.region(row..row + 1, col..col + 1);
        Ok(json!({ "row": row, "col": col, "region": region, "facts": facts }).into())
    }

    /// What the raster is of, and its value in words.
    fn value_at(&self, cell: Cell) -> Result<(&'static str, String)> {
        let (index, kind) = (cell.row * self.sheet.shape.cols + cell.col, self.kind()?);
        let value = self.raster.get(index);
        let is_zero = value == Number::Whole(0);
        let (name, mask, words) = match kind {
            RasterKind::Ids(mask) => ("Island", mask, if is_zero { "none".into() } else { shown(value) }),
            RasterKind::Marks(mask) => ("On a bridge", mask, if is_zero { "no" } else { "yes" }.into()),
            RasterKind::Floats if value.to_f64().is_infinite() => {
                (self.length_name(), None, "out of reach".into())
            }
            RasterKind::Floats => (self.length_name(), None, format!("{}{}", shown(value), self.unit()?)),
            _ => ("Value", None, super::table::exact(&self.raster, index)),
        };
        let is_nodata = value.to_f64().is_nan()
            || Some(value) == kind.own_nodata()
            || mask.is_some_and(|mask| mask.get(cell));
        Ok((name, if is_nodata { "nodata".into() } else { words }))
    }

    fn length_name(&self) -> &'static str {
        if self.answer.rasters()[0] == "cost" { "From the start" } else { "Distance" }
    }

    /// Costs have none.
    fn unit(&self) -> Result<String> {
        Ok(match self.answer.info().unit().name() {
            _ if Figure::of(&*self.answer, "has_costs")? == true => String::new(),
            unit @ ("cell" | "map unit") => format!(" {unit}s"),
            unit => format!(" {unit}"),
        })
    }

    pub fn rows(&mut self, start: usize, count: usize, order: Option<Order>) -> Reply {
        self.table.rows(start, count, order, &self.sheet).into()
    }
}
