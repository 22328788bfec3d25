//! 7576 and 7569, "Tomatoes": `WIDTH HEIGHT`, with `DEPTH` in 7569, then the rows of each plane.

use skerries::volume::{self, Extent, Neighbours, Volume};
use skerries::{LandRule, Place, Result, Shape, Travel};
use skerries_draw::Backdrop;

use crate::explain::draw;
use crate::format::{Lines, Rows};
use crate::inputs::{Generator, Hard, Pattern, Rng, fill, hard};
use crate::messages::explanations::*;
use crate::messages::{input, mistakes, names};
use crate::mistakes::{Mistake, slow, wrong};
use crate::trace::{Board, FACES, Finding, Moves, SIDES, Search, Searcher, Wave};
use crate::{About, Answer, Case, Language, Message, Problem, Question, say};

const RIPE: i32 = 1;
const UNRIPE: i32 = 0;
const EMPTY: i32 = -1;
const ROWS: Rows = Rows { values: EMPTY..=RIPE, fault: input::BAD_TOMATO, is_spaced: true };

pub struct Tomatoes {
    is_stacked: bool,
}

pub const FLAT: Tomatoes = Tomatoes { is_stacked: false };
pub const STACKED: Tomatoes = Tomatoes { is_stacked: true };

impl Problem for Tomatoes {
    fn about(&self) -> About {
        let (number, name, title, summary, steps) = match self.is_stacked {
            false => ("7576", "tomatoes", names::TOMATOES, names::TOMATOES_ASKS, SIDES),
            true => ("7569", "tomatoes-3d", names::TOMATOES_3D, names::TOMATOES_3D_ASKS, FACES),
        };
        let key = &[
            (UNRIPE, Backdrop::Water, names::UNRIPE),
            (RIPE, Backdrop::Start, names::RIPE),
            (EMPTY, Backdrop::Obstacle, names::EMPTY),
        ];
        About { number, name, title, summary, key, groups: None, scale: names::DAY, steps }
    }

    fn read(&self, lines: &mut Lines) -> Result<Vec<Case>> {
        let [cols, rows, depth] = match self.is_stacked {
            false => lines.size(input::SIDES.text(lines.language)).map(|[cols, rows]| [cols, rows, 1])?,
            true => lines.size(input::THREE_SIDES.text(lines.language))?,
        };
        Ok(vec![lines.grid([depth, rows, cols], &ROWS)?])
    }

    fn write(&self, cases: &[Case]) -> String {
        let case @ Case { shape, depth, .. } = &cases[0];
        let depth = if self.is_stacked { format!(" {depth}") } else { String::new() };
        format!("{} {}{depth}\n{}", shape.cols, shape.rows, ROWS.write(case))
    }

    fn solve(&self, case: &Case) -> Result<Answer> {
        let (reached, days) = if self.is_stacked { spread_in_a_stack(case)? } else { spread(case)? };
        let is_all_ripe = reached as usize + case.cells_of(EMPTY).count() == case.values().len();
        Ok(Answer::line(if is_all_ripe { days.unwrap_or(0.0) as i64 } else { -1 }))
    }

    fn trace(&self, case: &Case, each: &mut dyn FnMut(Search) -> Result<()>) -> Result<()> {
        let (wave, left) = ripen(case, &self.about().steps.into(), case.cells_of(RIPE));
        let finding = match wave.last_round().iter().map(|visit| visit.cell).min() {
            _ if !left.is_empty() => Finding::Unreached(left),
            Some(last) => Finding::Farthest(last),
            None => return Ok(()),
        };
        each(Search { wave, finding })
    }

    fn explain(&self, case: &Case, board: &Board, _: usize, language: Language) -> String {
        let outcome = match board.findings.last() {
            Some(Finding::Unreached(left)) => {
                say!(language, NEVER_RIPE, cells = left.len(), cell = case.name(left[0]))
            }
            Some(&Finding::Farthest(last)) if case.holds(UNRIPE) => {
                say!(language, LAST_RIPE, cell = case.name(last), day = board.distances[last].unwrap_or(0))
            }
            _ => RIPE_AT_ONCE.text(language).into(),
        };
        let grid = draw(case, language, |cell| match board.distances[cell] {
            Some(day) => day.to_string(),
            None => if case.values()[cell] == EMPTY { "#" } else { "?" }.into(),
        });
        format!("{} {outcome}\n{grid}", RIPENING.text(language))
    }

    fn question(&self, _: &Case) -> Option<Question> {
        (!self.is_stacked)
            .then(|| Question::new("travel", &[("land", "-1"), ("moves", "4"), ("start", "value:1")]))
    }

    fn generator(&self) -> Generator {
        let (middling, crowded, largest) = if self.is_stacked { (19, 40, 100) } else { (99, 250, 1000) };
        let is_stacked = self.is_stacked;
        let planes = move |shape: Shape| if is_stacked { shape.rows } else { 1 };
        let winding = |side, (name, pattern): (Message, Pattern)| {
            Hard::new(name, side, move |shape, rng| corridors(shape, planes(shape), pattern(shape, rng)))
        };
        let ripe = |name, side, is_ripe: fn(usize, &mut Rng) -> bool| {
            Hard::new(name, side, move |shape, rng| {
                (0..planes(shape) * shape.cells()).map(|cell| is_ripe(cell, rng).into()).collect()
            })
        };
        let mut all = Vec::from(hard::WINDING.map(|pattern| winding(middling, pattern)));
        all.extend([
            // The worst cases of a search from each tomato, of a scan each day, of a slow queue, and of any search.
            ripe(names::A_CROWD, crowded, |_, rng| rng.chance(90)),
            winding(largest, (names::A_SNAKE, hard::snake)),
            ripe(names::A_CROWD, largest, |_, rng| rng.chance(90)),
            ripe(names::A_CORNER, largest, |cell, _| cell == 0),
        ]);
        const PATTERNS: &[Pattern] = &[few_ripe, walled, few_ripe, any_mix, walled];
        let most_planes = if is_stacked { 100 } else { 1 };
        Generator {
            values: ROWS.values,
            most_planes,
            patterns: PATTERNS,
            hard: all,
            ..Generator::land(2..=largest)
        }
    }

    fn allows(&self, case: &Case) -> Result<bool> {
        Ok(case.holds(RIPE) || case.holds(UNRIPE))
    }

    fn mistakes(&self) -> Vec<Mistake> {
        let (problem, steps) = (if self.is_stacked { &STACKED } else { &FLAT }, self.about().steps);
        let right = move |case: &Case| days(case, &steps.into());
        let wrongly = |message, answer: fn(&Case, &Moves) -> i64| {
            Mistake::printing(message, move |case| Some(answer(case, &steps.into())))
        };
        let mut all = vec![
            wrongly(mistakes::ONE_TOO_MANY, |case, moves| match days(case, moves) {
                -1 => -1,
                days => days + 1,
            }),
            wrongly(mistakes::UNRIPE_OVERLOOKED, |case, moves| {
                ripen(case, moves, case.cells_of(RIPE)).0.reach() as i64
            }),
            wrongly(
                mistakes::EMPTY_IS_UNRIPE,
                |case, moves| if case.holds(EMPTY) { -1 } else { days(case, moves) },
            ),
            wrongly(mistakes::ONE_START, |case, moves| {
                outcome(ripen(case, moves, case.cells_of(RIPE).take(1)))
            }),
            wrongly(mistakes::ONE_START, |case, moves| {
                outcome(ripen(case, moves, case.cells_of(RIPE).last()))
            }),
            wrongly(mistakes::STARTS_IN_TURN, in_turn),
            Mistake::failing(mistakes::EMPTY_PASSES, move |input| {
                through_empty_cells(&input[0], &steps.into()) != right(&input[0])
            }),
            Mistake::failing(mistakes::RIPE_ALREADY, |input| !input[0].holds(UNRIPE)),
        ];
        all.extend(self.is_stacked.then(|| wrongly(mistakes::FLAT, |case, _| days(case, &SIDES.into()))));
        all.extend(wrong::slips(steps, |case, moves| Some(days(case, moves))));
        all.extend(wrong::swapped(steps, |case, moves| Some(days(case, moves))));
        all.extend(wrong::too_small(|case| days(case, &FACES.into()).max(0) as usize));
        all.extend(slow::late_marking(problem));
        // Moving a list along is some fifty times as quick, for each cell, as a search.
        let shifts =
            |search: &Search| search.wave.rounds().map(|round| (round.len() as f64).powi(2) / 50.0).sum();
        all.extend([
            Mistake::slow(mistakes::SLOW_QUEUE, move |case| slow::summed(problem, case, shifts)),
            Mistake::slow(mistakes::SEARCH_FROM_EACH, |case| {
                case.cells_of(RIPE).count() as f64 * case.values().len() as f64
            }),
            Mistake::slow(mistakes::SCAN_EACH_DAY, move |case| {
                slow::summed(problem, case, |search| search.steps() as f64 * case.values().len() as f64)
            }),
        ]);
        all
    }
}

/// How many tomatoes end up ripe, and the day of the last.
fn spread(case: &Case) -> Result<(u64, Option<f64>)> {
    let travel = Travel::new(&case.map_of(EMPTY)?).moves(skerries::Moves::Four);
    let field = travel.start(Place::land_of(&case.map_of(RIPE)?)).plan()?.field()?;
    Ok((field.reached(), field.farthest().map(|last| last.distance)))
}

fn spread_in_a_stack(case: &Case) -> Result<(u64, Option<f64>)> {
    let extent = Extent::new(case.depth, case.shape.rows, case.shape.cols);
    let holding = |value: i32| {
        Volume::with_rule(extent, case.values(), &LandRule::new().land([value].into_iter().collect()))
    };
    let travel = volume::Travel::new(&holding(EMPTY)?).moves(Neighbours::Six);
    let field = travel.start(volume::Place::land_of(&holding(RIPE)?)).plan()?.field()?;
    Ok((field.reached(), field.farthest().map(|last| last.distance)))
}

/// The search, and the tomatoes that it leaves unripe.
fn ripen(case: &Case, moves: &Moves, starts: impl IntoIterator<Item = usize>) -> (Wave, Vec<usize>) {
    let mut searcher = Searcher::new(case, moves);
    let wave = searcher.spread(starts, |cell| case.values()[cell] == UNRIPE);
    (wave, case.cells_of(UNRIPE).filter(|&cell| !searcher.seen[cell]).collect())
}

fn outcome((wave, left): (Wave, Vec<usize>)) -> i64 {
    if left.is_empty() { wave.reach() as i64 } else { -1 }
}

fn days(case: &Case, moves: &Moves) -> i64 {
    outcome(ripen(case, moves, case.cells_of(RIPE)))
}

fn in_turn(case: &Case, moves: &Moves) -> i64 {
    let mut searcher = Searcher::new(case, moves);
    let waves =
        case.cells_of(RIPE).map(|start| searcher.spread([start], |cell| case.values()[cell] == UNRIPE));
    let longest = waves.max_by_key(Wave::reach).unwrap_or_default();
    outcome((longest, case.cells_of(UNRIPE).filter(|&cell| !searcher.seen[cell]).collect()))
}

fn through_empty_cells(case: &Case, moves: &Moves) -> i64 {
    let filled = Case::new(case.shape, case.values().iter().map(|&value| value.max(UNRIPE)).collect());
    filled.map_or(-1, |case| days(&case, moves))
}

/// Ripeness starts at one end of the `open` cells. Every other plane is empty, but for a way through at an end.
fn corridors(shape: Shape, planes: usize, open: Vec<i32>) -> Vec<i32> {
    let ends = [hard::far_end(shape, &open), 0];
    let value = |plane: usize, cell: usize| match plane % 2 {
        0 if plane + cell == 0 => RIPE,
        0 if open[cell] == 1 => UNRIPE,
        1 if cell == ends[plane / 2 % 2] => UNRIPE,
        _ => EMPTY,
    };
    (0..planes * shape.cells()).map(|index| value(index / shape.cells(), index % shape.cells())).collect()
}

/// About `ripe` tomatoes are so, and `percent` of the cells are empty.
fn boxed(shape: Shape, rng: &mut Rng, ripe: usize, percent: usize) -> Vec<i32> {
    fill(shape, |_| if rng.below(shape.cells()) < ripe { RIPE } else { -i32::from(rng.chance(percent)) })
}

fn few_ripe(shape: Shape, rng: &mut Rng) -> Vec<i32> {
    boxed(shape, rng, 2, 0)
}

fn walled(shape: Shape, rng: &mut Rng) -> Vec<i32> {
    boxed(shape, rng, 2, 20)
}

/// With boxes that are all ripe, and those that have none.
fn any_mix(shape: Shape, rng: &mut Rng) -> Vec<i32> {
    let (ripe, percent) = (rng.choose(&[0, 1, shape.cells() / 3, shape.cells()]), rng.choose(&[10, 40, 100]));
    boxed(shape, rng, ripe, percent)
}
