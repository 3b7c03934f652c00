//! The grace period before a process's failure counts as a forfeit.
//!
//! A scheduler signals every process of a job, and may reach a bot first. Our own signal then comes
//! during the wait, and the game is interrupted instead of forfeited.

use std::process::ExitStatus;
use std::sync::Mutex;
use std::time::{Duration, Instant};

use tttbench_core::control::{Control, lock};
use tttbench_core::error::Result;

use super::Deadline;

/// The wait when a process was plainly ended from outside.
const AFTER_A_SIGNAL: Duration = Duration::from_secs(2);
/// The wait after any other failure, since a bot may catch the signal and end in any way.
const AFTER_A_FAILURE: Duration = Duration::from_millis(500);
/// `AFTER_A_FAILURE` is granted only this often, or a faulty bot would slow the run to a crawl.
const INTERVAL: Duration = Duration::from_secs(10);

/// When the processes of one program were last granted the shorter wait.
#[derive(Default)]
pub struct Grace(Mutex<Option<Instant>>);

impl Grace {
    /// Waits out the grace period. Returns an error if the run is stopped meanwhile.
    pub fn grant(&self, status: Option<ExitStatus>, control: &Control) -> Result<()> {
        let is_signalled = status.is_some_and(is_from_outside);
        let mut deadline =
            Deadline::after(if is_signalled { AFTER_A_SIGNAL } else { self.shared_wait() });
        loop {
            control.proceed()?;
            match deadline.next_wait() {
                Duration::ZERO => return Ok(()),
                wait => std::thread::sleep(wait),
            }
        }
    }

    /// Processes that fail together wait together.
    fn shared_wait(&self) -> Duration {
        let mut granted = lock(&self.0);
        granted.take_if(|granted| granted.elapsed() > INTERVAL);
        AFTER_A_FAILURE.saturating_sub(granted.get_or_insert_with(Instant::now).elapsed())
    }
}

#[cfg(unix)]
fn is_from_outside(status: ExitStatus) -> bool {
    use libc::{SIGHUP, SIGINT, SIGKILL, SIGQUIT, SIGTERM, SIGUSR1, SIGUSR2};
    signal(status).is_some_and(|signal| {
        [SIGHUP, SIGINT, SIGKILL, SIGQUIT, SIGTERM, SIGUSR1, SIGUSR2].contains(&signal)
    })
}

/// Shells and Java report a signal as an exit code, with 128 added.
#[cfg(unix)]
pub fn signal(status: ExitStatus) -> Option<i32> {
    use std::os::unix::process::ExitStatusExt;
    status.signal().or(status.code().map(|code| code - 128))
}

#[cfg(not(unix))]
fn is_from_outside(status: ExitStatus) -> bool {
    const STATUS_CONTROL_C_EXIT: u32 = 0xC000_013A;
    status.code() == Some(STATUS_CONTROL_C_EXIT as i32)
}
