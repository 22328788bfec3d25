//! Ctrl-C, and the other signals that ask a process to end.

/// The status that shells give a process that Ctrl-C has ended.
const INTERRUPTED: i32 = 130;

/// From now on, such a signal removes the outputs that are not finished, and ends the process.
pub fn tidy_up_on_signal() {
    let tidy_up = || {
        skerries_io::abandon_outputs();
        crate::progress::clear();
        std::process::exit(INTERRUPTED);
    };
    // Failing leaves the default, under which the earlier files are whole all the same.
    ctrlc::set_handler(tidy_up).ok();
}
