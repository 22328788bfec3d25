//! A process together with all that it starts, so that none outlives its run. One runs at a time.

use std::io;
use std::process::{Child, Command, ExitStatus};
use std::sync::{Mutex, MutexGuard, PoisonError};

use self::system::Members;

static RUNNING: Mutex<Option<Members>> = Mutex::new(None);

fn running() -> MutexGuard<'static, Option<Members>> {
    RUNNING.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Dropping it stops every member.
pub struct ProcessGroup {
    pub leader: Child,
}

impl ProcessGroup {
    pub fn spawn(command: &mut Command) -> io::Result<Self> {
        let mut running = running();
        system::prepare(command);
        let leader = command.spawn()?;
        *running = Members::of(&leader);
        Ok(Self { leader })
    }

    /// How the leader has ended, if it has.
    pub fn try_wait(&mut self) -> io::Result<Option<ExitStatus>> {
        // Reaping it while Ctrl-C is being handled would hide its children from that search.
        let _running = running();
        self.leader.try_wait()
    }
}

impl Drop for ProcessGroup {
    fn drop(&mut self) {
        let mut running = running();
        running.take().into_iter().for_each(Members::kill);
        self.leader.kill().ok();
        self.leader.wait().ok();
        system::kill_orphans();
    }
}

/// For a process that is about to end: stops the running group, and lets no other start.
pub fn stop_for_good() {
    let mut running = running();
    if let Some(members) = running.take() {
        members.kill();
        system::kill_orphans();
    }
    // The lock stays shut, or this death would be reported as the program's crash.
    std::mem::forget(running);
}

/// On Linux, those that leave the group are found as they become orphans.
#[cfg(unix)]
#[allow(unsafe_code)]
mod system {
    use std::os::unix::process::CommandExt;
    use std::process::{Child, Command};
    use std::sync::OnceLock;

    /// The children from before the first run, such as a shell's `>(tee log)`.
    static INHERITED: OnceLock<Vec<libc::pid_t>> = OnceLock::new();

    pub fn prepare(command: &mut Command) {
        command.process_group(0);
        INHERITED.get_or_init(children);
        #[cfg(target_os = "linux")]
        // SAFETY: this option takes no pointer. It makes this process the parent of orphans.
        unsafe {
            libc::prctl(libc::PR_SET_CHILD_SUBREAPER, 1 as libc::c_ulong);
        }
    }

    /// By the id of their leader.
    pub struct Members(libc::pid_t);

    impl Members {
        pub fn of(leader: &Child) -> Option<Self> {
            Some(Self(leader.id() as libc::pid_t))
        }

        pub fn kill(self) {
            // SAFETY: the call takes no pointer.
            unsafe { libc::killpg(self.0, libc::SIGKILL) };
        }
    }

    pub fn kill_orphans() {
        let is_orphan = |child: &libc::pid_t| INHERITED.get().is_some_and(|known| !known.contains(child));
        // SAFETY: the only pointer is null, which `waitpid` allows.
        let kill = |&child: &libc::pid_t| unsafe {
            libc::kill(child, libc::SIGKILL) == 0 && libc::waitpid(child, std::ptr::null_mut(), 0) == child
        };
        // Each death hands the next generation to this process.
        while children().into_iter().filter(is_orphan).filter(kill).count() > 0 {}
    }

    /// None where the system does not list them.
    fn children() -> Vec<libc::pid_t> {
        let threads = std::fs::read_dir("/proc/self/task").into_iter().flatten().flatten();
        let lists = threads.filter_map(|thread| std::fs::read_to_string(thread.path().join("children")).ok());
        lists.collect::<String>().split_whitespace().filter_map(|id| id.parse().ok()).collect()
    }
}

/// A job object holds all descendants, and ends them when it is closed, however this process ends.
#[cfg(windows)]
mod system {
    use std::os::windows::io::AsRawHandle;
    use std::process::{Child, Command};

    use win32job::{ExtendedLimitInfo, Job};

    pub fn prepare(_: &mut Command) {}

    pub struct Members(Job);

    impl Members {
        /// There are none if the `leader` has ended already.
        pub fn of(leader: &Child) -> Option<Self> {
            let job = Job::create_with_limit_info(ExtendedLimitInfo::new().limit_kill_on_job_close()).ok()?;
            job.assign_process(leader.as_raw_handle() as isize).ok().map(|()| Self(job))
        }

        pub fn kill(self) {
            drop(self.0);
        }
    }

    pub fn kill_orphans() {}
}
