//! A board as a picture, and a trace as an animation. Their font has no Hangul, so they are in English.

use skerries::{Error, Result};
use skerries_draw::{Frame, Orientation};

use super::{Board, Illustrator, Mosaic};
use crate::{Case, Language, Problem};

const PICTURE_SIZE: usize = 1200;
const ANIMATION_SIZE: usize = 1024;
const MOST_FRAMES: usize = 120;

/// The bytes of a PNG of the finished board.
pub fn picture(problem: &dyn Problem, case: &Case) -> Result<Vec<u8>> {
    let scene = illustrator(problem, case, PICTURE_SIZE).answer(&Board::finished(problem, case)?)?;
    let mut bytes = Vec::new();
    scene.write_png(&mut bytes).map_err(|error| Error::input(error.to_string()))?;
    Ok(bytes)
}

/// The bytes of a GIF of the trace's steps, or of some at even intervals.
pub fn animation(problem: &dyn Problem, case: &Case) -> Result<Vec<u8>> {
    let (illustrator, finished) =
        (illustrator(problem, case, ANIMATION_SIZE), Board::finished(problem, case)?);
    let (last, interval) = (illustrator.finale(&finished)?, finished.steps.div_ceil(MOST_FRAMES).max(1));
    let (mut film, mut board) = (last.film(finished.steps.div_ceil(interval) + 1)?, Board::new(case)?);
    problem.trace(case, &mut |search| {
        (0..search.steps()).try_for_each(|step| {
            let is_shown = board.steps.is_multiple_of(interval);
            board.play(&search, step);
            if is_shown { film.add(&illustrator.step(&board, &search, step)) } else { Ok(()) }
        })
    })?;
    film.finish()
}

fn illustrator<'a>(problem: &'a dyn Problem, case: &'a Case, size: usize) -> Illustrator<'a> {
    let shape = Mosaic::of(case).shape();
    // A few cells need not fill a screen, and all are of one size.
    let side = shape.rows.max(shape.cols).max(1);
    let frame = Frame::new(
        shape,
        Orientation::default(),
        if side > size { size } else { side * (size / side).min(100) },
    );
    Illustrator { problem, case, frame, language: Language::English }
}
