//! Tries a program on inputs, shrinks one that fails, and gathers the runs that show its mistake.

use std::collections::VecDeque;
use std::mem::discriminant;
use std::path::Path;
use std::time::{Duration, Instant};

use skerries::internal::report;
use skerries::{Engine, Error, Result};
use skerries_puzzles::messages::mistakes::{CAUSE, UNSPACED};
use skerries_puzzles::messages::verdicts::{CANNOT_START, NAME_A_PROGRAM};
use skerries_puzzles::mistakes::{Ending, Run, diagnose, spaced};
use skerries_puzzles::{Answer, Case, Inputs, say, shrink};

use super::Subject;
use super::program::{Execution, Exit, Program};

/// No run starts after shrinking has taken this long.
const SHRINKING_TIME: Duration = Duration::from_secs(15);
/// After a failure, so many more small inputs tell similar mistakes apart, if there is time.
const WITNESSES: u32 = 40;
/// Enough for a program that is slow to start, as Java is on Windows: too few runs name the wrong mistake.
const WITNESS_TIME: Duration = Duration::from_secs(30);
const RETRIED: usize = 10;
const RUNS_KEPT: usize = 300;
/// Windows's codes for an access violation and a stack overflow.
#[cfg(not(unix))]
const SEGFAULTS: [u32; 2] = [0xC000_0005, 0xC000_00FD];

/// One run of the program.
pub struct Attempt {
    /// Its input, as it was given.
    pub text: String,
    pub run: Run,
    pub execution: Execution,
}

pub struct Trial {
    subject: Subject,
    program: Program,
    bar: Engine,
    /// The latest.
    runs: VecDeque<Run>,
}

impl Trial {
    pub fn new(subject: Subject, program: Program) -> Self {
        Self { subject, program, bar: crate::progress::shown(Engine::new()), runs: VecDeque::new() }
    }

    /// The first of the `inputs` that fails, with its number.
    pub fn first_failure(&mut self, inputs: Inputs) -> Result<Option<(u32, Attempt)>> {
        for number in 1..=inputs.count {
            self.bar.run(|| report("checking", f64::from(number - 1) / f64::from(inputs.count)))?;
            if let Some(failure) = self.fails_on(&inputs.nth(number)?)? {
                return Ok(Some((number, failure)));
            }
        }
        Ok(None)
    }

    fn fails_on(&mut self, input: &[Case]) -> Result<Option<Attempt>> {
        self.fails_on_text(input, self.subject.problem.write(input))
    }

    /// `text` spells the `input`, which must have an answer.
    pub fn fails_on_text(&mut self, input: &[Case], text: String) -> Result<Option<Attempt>> {
        let Subject { problem, lang } = self.subject;
        let expected = match problem.solve_all(input)? {
            Answer::Output(lines) => lines,
            Answer::Undefined(reason) => return Err(Error::input(reason.text(lang))),
        };
        let execution = self.program.run(text.clone()).map_err(|reason| {
            let error = Error::input(say!(lang, CANNOT_START, reason)).cure(NAME_A_PROGRAM.text(lang));
            error.within(skerries_io::internal::name_of(Path::new(&self.program.command[0])))
        })?;
        let run =
            Run { input: input.into(), expected, ending: ending(&execution), seconds: execution.seconds };
        self.runs.push_back(run.clone());
        self.runs.drain(..self.runs.len().saturating_sub(RUNS_KEPT));
        Ok((!run.is_right()).then_some(Attempt { text, run, execution }))
    }

    /// Replaces `failure` by a smaller one of its kind. Returns whether there was time to finish.
    pub fn shrink(&mut self, failure: &mut Attempt) -> Result<bool> {
        let (start, kind) = (Instant::now(), discriminant(&failure.execution.exit));
        let spent = || start.elapsed().div_duration_f64(SHRINKING_TIME);
        shrink(self.subject.problem, failure.run.input.clone(), &|| spent() < 1.0, &mut |input| {
            self.bar.run(|| report("shrinking", spent().min(1.0)))?;
            let alike = self.fails_on(input)?.filter(|smaller| discriminant(&smaller.execution.exit) == kind);
            Ok(alike.map(|smaller| *failure = smaller).is_some())
        })
    }

    /// What most likely made it fail.
    pub fn diagnose(&mut self, failure: &Attempt) -> Result<Option<String>> {
        let Subject { problem, lang } = self.subject;
        if !failure.run.fails_by_size() {
            // The last quarter of a check's inputs are large.
            let (witnesses, start) = (Inputs { problem, seed: 0, count: WITNESSES * 4 / 3 }, Instant::now());
            for number in (1..=WITNESSES).rev().take_while(|_| start.elapsed() < WITNESS_TIME) {
                self.bar
                    .run(|| report("diagnosing", f64::from(WITNESSES - number) / f64::from(WITNESSES)))?;
                self.fails_on(&witnesses.nth(number)?)?;
            }
        }
        if self.needs_spaces(failure)? {
            return Ok(Some(say!(lang, CAUSE, what = UNSPACED.text(lang))));
        }
        self.runs.retain(|run| run.input != failure.run.input);
        Ok(diagnose(problem, &failure.run, self.runs.make_contiguous(), lang))
    }

    /// Whether it is right on some of its failures once their digits have spaces between.
    fn needs_spaces(&mut self, failure: &Attempt) -> Result<bool> {
        let (problem, runs) = (self.subject.problem, self.runs.clone());
        let failures =
            [&failure.run].into_iter().chain(runs.iter().filter(|run| !run.is_right()).take(RETRIED));
        let mut is_cured = !failure.run.fails_by_size();
        for Run { input, .. } in failures {
            let Some(text) = spaced(problem, input).filter(|_| is_cured) else { break };
            is_cured = self.fails_on_text(input, text)?.is_none();
        }
        self.runs = runs;
        Ok(is_cured && spaced(problem, &failure.run.input).is_some())
    }
}

fn ending(Execution { exit, output, errors, .. }: &Execution) -> Ending {
    match exit {
        Exit::Finished => Ending::Printed(output.clone()),
        Exit::Crashed(status) => {
            #[cfg(unix)]
            let is_segfault = std::os::unix::process::ExitStatusExt::signal(status) == Some(libc::SIGSEGV);
            #[cfg(not(unix))]
            let is_segfault = status.code().is_some_and(|code| SEGFAULTS.contains(&(code as u32)));
            Ending::Crashed { output: output.clone(), errors: errors.clone(), is_segfault }
        }
        Exit::TimeLimit(_) | Exit::MemoryLimit(_) | Exit::OutputLimit => Ending::Exhausted,
    }
}
