//! A progress bar on standard error, for work that keeps someone waiting at a terminal.

use std::io::{IsTerminal, stderr};
use std::sync::{Mutex, PoisonError};
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressStyle};
use skerries::{Engine, Progress};

/// Quicker work is over before a bar could be read.
const PATIENCE: Duration = Duration::from_millis(700);
const TICKS: u64 = 1000;

static BAR: Mutex<Option<ProgressBar>> = Mutex::new(None);

/// The engine, showing its progress if there is a terminal.
pub fn shown(engine: Engine) -> Engine {
    if !stderr().is_terminal() {
        return engine;
    }
    let start = Instant::now();
    engine.watch(move |progress| {
        // Many steps are over by their first report, and would only flicker.
        if progress.done < 1.0 && start.elapsed() > PATIENCE {
            show(progress);
        }
        true
    })
}

fn show(Progress { step, done, .. }: Progress) {
    let position = (done * TICKS as f64) as u64;
    let mut bar = BAR.lock().unwrap_or_else(PoisonError::into_inner);
    let bar = bar.get_or_insert_with(|| {
        let style = ProgressStyle::with_template("{msg:>14} [{wide_bar}] {percent:>3}%, {eta} left");
        let style = style.expect("the template is valid").progress_chars("=> ");
        ProgressBar::new(TICKS).with_style(style)
    });
    let is_new_step = bar.message() != step || position < bar.position();
    bar.set_position(position);
    if is_new_step {
        bar.reset_eta();
        bar.set_message(step);
    }
}

/// Takes the bar off the screen, so that something else can be printed.
pub fn clear() {
    if let Some(bar) = BAR.lock().unwrap_or_else(PoisonError::into_inner).take() {
        bar.finish_and_clear();
    }
}
