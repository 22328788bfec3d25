//! Times a job of imageproc's on the mask on standard input: `4`, `8` or `euclidean`, then its width.
//! The raster goes to standard output, and the least seconds to standard error.

use std::error::Error;
use std::io::{Read, Write, stdin, stdout};
use std::time::Instant;

use imageproc::distance_transform::euclidean_squared_distance_transform;
use imageproc::image::{GrayImage, Luma};
use imageproc::region_labelling::{Connectivity, connected_components};

fn main() -> Result<(), Box<dyn Error>> {
    let [_, job, width] = &Vec::from_iter(std::env::args())[..] else {
        return Err("give a job and a width".into());
    };
    let (width, mut cells): (u32, _) = (width.parse()?, Vec::new());
    let height = stdin().read_to_end(&mut cells)? as u32 / width;
    let mask = GrayImage::from_raw(width, height, cells).ok_or("the mask is cut short")?;
    let ids = |connectivity| connected_components(&mask, connectivity, Luma([0])).into_raw();
    match job.as_str() {
        "4" => time(|| ids(Connectivity::Four)),
        "8" => time(|| ids(Connectivity::Eight)),
        _ => time(|| euclidean_squared_distance_transform(&mask).into_raw()),
    }
}

fn time<T: bytemuck::Pod>(work: impl Fn() -> Vec<T>) -> Result<(), Box<dyn Error>> {
    let (mut least, mut raster) = (f64::INFINITY, Vec::new());
    for _ in 0..3 {
        let start = Instant::now();
        let fresh = work();
        least = least.min(start.elapsed().as_secs_f64());
        raster = fresh;
    }
    eprintln!("{least}");
    Ok(stdout().write_all(bytemuck::cast_slice(&raster))?)
}
