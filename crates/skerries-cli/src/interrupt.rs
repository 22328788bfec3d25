//! Ctrl-C, and the other signals that ask a process to end.

/// From now on, such a signal stops any program being checked, removes the outputs that are not
/// finished, and ends the process.
pub fn tidy_up_on_signal() {
    // Failing leaves the earlier files whole all the same.
    system::before_ending(|| {
        crate::judge::stop_for_good();
        crate::judge::abandon_build();
        skerries_io::internal::abandon_outputs();
        crate::progress::clear();
    })
    .ok();
}

#[cfg(unix)]
mod system {
    use std::{io, mem, ptr, thread};

    use libc::{SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGXCPU, SIGXFSZ, c_int};
    use signal_hook::iterator::Signals;
    use signal_hook::low_level::emulate_default_handler;

    pub fn before_ending(tidy_up: fn()) -> io::Result<()> {
        // With SIGXFSZ caught, a write past `ulimit -f` fails, as one to a full disk does.
        let mut signals = Signals::new([SIGXFSZ])?;
        let handle = signals.handle();
        thread::Builder::new().spawn(move || {
            if let Some(signal) = signals.forever().find(|&signal| signal != SIGXFSZ) {
                tidy_up();
                // A shell goes on with its loop or script unless the signal itself ends the process.
                emulate_default_handler(signal).ok();
            }
        })?;
        // Only now that a thread is there to answer them.
        let endings = [SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGXCPU];
        endings
            .into_iter()
            .filter(|&signal| !is_ignored(signal))
            .try_for_each(|signal| handle.add_signal(signal))
    }

    /// As `nohup` leaves SIGHUP, and `&` in a script leaves SIGINT.
    #[allow(unsafe_code)]
    fn is_ignored(signal: c_int) -> bool {
        // SAFETY: zeros are a valid `sigaction`, and with no new action the call only fills it in.
        unsafe {
            let mut action: libc::sigaction = mem::zeroed();
            libc::sigaction(signal, ptr::null(), &mut action) == 0 && action.sa_sigaction == libc::SIG_IGN
        }
    }
}

#[cfg(windows)]
mod system {
    /// The status that shells give a process that Ctrl-C has ended.
    const INTERRUPTED: i32 = 130;

    pub fn before_ending(tidy_up: fn()) -> Result<(), ctrlc::Error> {
        ctrlc::set_handler(move || {
            tidy_up();
            std::process::exit(INTERRUPTED);
        })
    }
}
