//! One question asked of each plane of a stack, with the answers put together.

use std::collections::HashSet;
use std::sync::{Mutex, PoisonError};

use serde_json::Value;
use skerries::internal::{Block, memory, parallel, threads};
use skerries::{Cell, Error, Result};
use skerries_draw::{Scene, View};
use skerries_io::internal::Table;

use crate::answer::OverPlanes;
use crate::input::overlay::Wanted;
use crate::request::{AtOptions, MapOptions, conflict};
use crate::{Answer, Destination, Figure, Inputs, MapInfo, RasterKind, Wants};

/// A thread takes so many cells at a time, so that no two wait for the same huge page to be cleared.
const BATCH_CELLS: usize = 1 << 21;

pub(super) fn ask(
    inputs: &mut Inputs,
    (options, measured, at): (&MapOptions, Wanted, &AtOptions),
    ask_one: impl Fn(&mut Inputs) -> Result<Box<dyn Answer>> + Sync,
) -> Result<Box<dyn Answer>> {
    if at.at.is_some() {
        return Err(conflict("each_plane", "at"));
    }
    let (info, planes) = inputs.planes(options, measured)?;
    let planes = each(&info, planes, |mut plane| ask_one(&mut plane))?;
    let stack = Stack { info: info.stack_of(planes[0].info()), planes, warned: Mutex::default() };
    stack.pass_warnings_on();
    Ok(Box::new(stack))
}

/// Does `work` for the item of each plane. Too few planes for the threads take turns on all of them.
fn each<I: Send, R: Send>(
    info: &MapInfo,
    items: Vec<I>,
    work: impl Fn(I) -> Result<R> + Sync,
) -> Result<Vec<R>> {
    let count = items.len();
    let most = (BATCH_CELLS / info.shape.cells().max(1)).min(count / (4 * threads())).max(1);
    let size = if count < threads() { count } else { most };
    let mut items = items.into_iter();
    let batches =
        Vec::from_iter((0..count.div_ceil(size)).map(|_| Vec::from_iter(items.by_ref().take(size))));
    let results = parallel::map("planes", batches, |batch| batch.into_iter().map(&work).collect())?;
    memory::concat(results)
}

struct Stack {
    info: MapInfo,
    planes: Vec<Box<dyn Answer>>,
    /// The warnings that have been passed on, without their numbers.
    warned: Mutex<HashSet<String>>,
}

impl Stack {
    /// Does `work` for each plane, with one of the `items`.
    fn each_with<I: Send, R: Send>(
        &self,
        items: impl Iterator<Item = I>,
        work: impl Fn(&dyn Answer, I) -> Result<R> + Sync,
    ) -> Result<Vec<R>> {
        let results =
            each(&self.info, self.planes.iter().zip(items).collect(), |(plane, item)| work(&**plane, item));
        self.pass_warnings_on();
        results
    }

    /// Each kind is given once, for the first plane that has it.
    fn pass_warnings_on(&self) {
        let mut warned = self.warned.lock().unwrap_or_else(PoisonError::into_inner);
        let all = self.planes.iter().flat_map(|plane| plane.info().take_warnings());
        self.info.add_warnings(
            all.filter(|warning| warned.insert(warning.cause().replace(|c: char| !c.is_alphabetic(), ""))),
        );
    }

    /// The stack's figure with this `key`.
    fn figure(&self, key: &str, over_planes: OverPlanes) -> Result<Value> {
        if let OverPlanes::Same = over_planes {
            return Figure::of(&*self.planes[0], key);
        }
        let all = self.each_with(0usize.., |plane, index| Ok((index, Figure::of(plane, key)?)))?;
        let all = Vec::from_iter(all.into_iter().filter(|figure| !figure.1.is_null()));
        let sum = || all.iter().filter_map(|figure| figure.1.as_f64()).sum::<f64>();
        Ok(match over_planes {
            _ if all.is_empty() => Value::Null,
            OverPlanes::Greatest(columns) => {
                let size = |row: &Value| columns.iter().find_map(|&column| row[column].as_f64());
                let (plane, row) = all
                    .iter()
                    .fold(&all[0], |best, own| if size(&own.1) > size(&best.1) { own } else { best });
                let entries =
                    row.as_object().into_iter().flatten().map(|(key, value)| (key.clone(), value.clone()));
                Value::Object([("plane".into(), (*plane).into())].into_iter().chain(entries).collect())
            }
            OverPlanes::Mean => (sum() / all.len() as f64).into(),
            _ => all
                .iter()
                .map(|figure| figure.1.as_u64())
                .sum::<Option<u64>>()
                .map_or(sum().into(), Value::from),
        })
    }

    /// The reason of the first plane, if every plane has one. If only some have, it is a warning.
    fn shared(&self, reason: impl Fn(&dyn Answer) -> Result<Option<Error>>) -> Result<Option<Error>> {
        let reasons = self.planes.iter().filter_map(|plane| reason(&**plane).transpose());
        let mut reasons = reasons.collect::<Result<Vec<_>>>()?.into_iter();
        let (count, all) = (reasons.len(), self.planes.len());
        if count == all {
            return Ok(reasons.next());
        }
        self.info.add_warnings(
            reasons.next().map(|first| first.within(format_args!("no answer for {count} of {all} planes"))),
        );
        Ok(None)
    }
}

impl Answer for Stack {
    fn info(&self) -> &MapInfo {
        &self.info
    }

    fn figures(&self) -> Vec<Figure<'_>> {
        let figures = self.planes[0].figures().into_iter().map(|Figure { key, over_planes, .. }| {
            Figure::lazy(key, move || self.figure(key, over_planes)).over_planes(over_planes)
        });
        [Figure::known("each_plane", true)].into_iter().chain(figures).collect()
    }

    fn tables(&self) -> &'static [&'static str] {
        self.planes[0].tables()
    }

    fn table(&self, name: &str) -> Result<Table> {
        Table::concat(&self.each_with(0i32.., |plane, index| {
            let own = plane.table(name)?;
            let mut table = Table::default().with("plane", vec![index; own.rows()]);
            table.columns.extend(own.columns);
            Ok(table)
        })?)
    }

    fn rasters(&self) -> &'static [&'static str] {
        self.planes[0].rasters()
    }

    fn raster_kind(&self, name: &str) -> Result<RasterKind<'_>> {
        self.planes[0].raster_kind(name)
    }

    fn produce(&self, Wants { rasters, summary, table }: Wants) -> Result<()> {
        let shape = self.info.shape;
        let mut shares = Vec::from_iter(self.planes.iter().map(|_| Wants::default()));
        let (mut sinks, mut held) = (Vec::new(), 0);
        for (name, destination) in rasters {
            match destination {
                Destination::Blocks(sink) => sinks.push((name, self.raster_kind(name)?.number_type(), sink)),
                Destination::Buffer(bytes) => {
                    held += bytes.len();
                    let each = bytes.len() / self.planes.len();
                    for (share, bytes) in shares.iter_mut().zip(bytes.chunks_mut(each.max(1))) {
                        share.rasters.push((name, Destination::Buffer(bytes)));
                    }
                }
            }
        }
        // Stacks are written a whole plane at a time.
        let produce = |plane: &dyn Answer, (index, wants): (usize, Wants)| {
            let blocks = sinks.iter().map(|sink| Block::zeroed(sink.1, shape.cells()));
            let mut blocks = blocks.collect::<Result<Vec<_>>>()?;
            let own = sinks
                .iter()
                .zip(&mut blocks)
                .map(|(sink, block)| (sink.0, Destination::Buffer(block.values.bytes_mut())));
            let mut rasters: Vec<(&str, Destination)> = wants.rasters;
            rasters.extend(own);
            plane.produce(Wants { rasters, summary, table })?;
            sinks
                .iter()
                .zip(&blocks)
                .try_for_each(|(sink, block)| sink.2(Cell::new(index * shape.rows, 0), shape, &block.values))
        };
        memory::holding(held, || self.each_with(shares.into_iter().enumerate(), produce)).map(drop)
    }

    fn scene(&self, view: &View, main: Vec<f64>) -> Result<Scene> {
        self.pictured()?.map_or(&*self.planes[0], |pictured| pictured.1).scene(view, main)
    }

    fn pictured(&self) -> Result<Option<(usize, &dyn Answer)>> {
        let extreme =
            self.figures().into_iter().find(|own| matches!(own.over_planes, OverPlanes::Greatest(_)));
        let row = extreme.map_or(Ok(Value::Null), Figure::compute)?;
        let index = row["plane"].as_u64().unwrap_or(0) as usize;
        Ok(Some((index, &*self.planes[index])))
    }

    fn why_unanswered(&self) -> Result<Option<Error>> {
        self.shared(|plane| plane.why_unanswered())
    }

    fn doubt(&self) -> Result<Option<Error>> {
        self.shared(|plane| plane.doubt())
    }
}
