//! Ctrl-C, and the other signals that ask a process to end.

/// The status that shells give a process that Ctrl-C has ended.
const INTERRUPTED: i32 = 130;

/// From now on, such a signal stops any program being checked, removes the outputs that are not
/// finished, and ends the process.
pub fn tidy_up_on_signal() {
    let tidy_up = || {
        crate::judge::stop_for_good();
        skerries_io::abandon_outputs();
        crate::progress::clear();
        #[cfg(unix)]
        unix::die_of_ctrl_c();
        std::process::exit(INTERRUPTED);
    };
    #[cfg(unix)]
    let is_under_nohup = unix::ignore_hangups();
    // Failing leaves the earlier files whole all the same.
    ctrlc::set_handler(tidy_up).ok();
    #[cfg(unix)]
    if is_under_nohup {
        unix::ignore_hangups();
    }
}

#[cfg(unix)]
#[allow(unsafe_code)]
mod unix {
    /// Returns whether they were ignored already.
    pub fn ignore_hangups() -> bool {
        // SAFETY: no handler is installed, so no code comes to run in a signal's context.
        unsafe { libc::signal(libc::SIGHUP, libc::SIG_IGN) == libc::SIG_IGN }
    }

    /// A shell goes on with its loop or script unless the signal itself ends the process.
    pub fn die_of_ctrl_c() {
        // SAFETY: as above, and the default action only ends the process.
        unsafe {
            libc::signal(libc::SIGINT, libc::SIG_DFL);
            libc::raise(libc::SIGINT);
        }
    }
}
