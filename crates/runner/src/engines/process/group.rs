//! A child with all that it starts: a process group on Unix, a job object on Windows.

use std::io;
use std::process::{Command, ExitStatus, Stdio};
use std::sync::{Arc, Mutex, Weak};

use process_wrap::std::{ChildWrapper, CommandWrap};
use tttbench_core::control::lock;

use super::pipes::Pipes;
#[cfg(unix)]
use super::watchdog::{Watchdog, Watched};

/// `None` once the child has been killed, since its id may then be reused by another process.
type Child = Mutex<Option<Running>>;

struct Running {
    process: Box<dyn ChildWrapper>,
    #[cfg(unix)]
    _watched: Option<Watched>,
}

static STARTED: Mutex<Vec<Weak<Child>>> = Mutex::new(Vec::new());

/// Kills every child, for an exit that runs no destructors.
pub fn kill_all() {
    lock(&STARTED).iter().filter_map(Weak::upgrade).for_each(|child| Group(child).kill());
}

/// Killed when it is dropped, or when this process dies.
pub struct Group(Arc<Child>);

impl Group {
    pub fn spawn(mut command: Command) -> io::Result<(Self, Pipes)> {
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let mut command = CommandWrap::from(command);
        #[cfg(unix)]
        command.wrap(process_wrap::std::ProcessGroup::leader());
        #[cfg(unix)]
        let watchdog = Watchdog::shared();
        // Together they make Windows end the job when our handle to it is closed.
        #[cfg(windows)]
        command.wrap(process_wrap::std::KillOnDrop).wrap(process_wrap::std::JobObject);
        let mut child = command.spawn()?;
        let ends = (child.stdin().take(), child.stdout().take(), child.stderr().take());
        let running = Running {
            #[cfg(unix)]
            _watched: watchdog.map(|watchdog| watchdog.watch(child.id())),
            process: child,
        };
        let group = Self(Arc::new(Mutex::new(Some(running))));
        let mut started = lock(&STARTED);
        started.retain(|child| child.strong_count() > 0);
        started.push(Arc::downgrade(&group.0));
        let (Some(input), Some(output), Some(errors)) = ends else {
            unreachable!("all three were piped")
        };
        Ok((group, Pipes::new(input, output, errors)?))
    }

    /// How the child itself ended, if it has. Whatever it started may live on.
    pub fn exit_status(&self) -> Option<ExitStatus> {
        match &mut *lock(&self.0) {
            Some(child) => child.process.inner_mut().try_wait().ok()?,
            None => Some(ExitStatus::default()),
        }
    }

    pub fn kill(&self) {
        if let Some(mut child) = lock(&self.0).take() {
            // Either call fails if nothing is left to kill. The child may have left its group, so
            // it is also killed directly.
            _ = child.process.start_kill();
            if let Ok(None) = child.process.inner_mut().try_wait() {
                _ = child.process.inner_mut().kill();
            }
        }
    }
}

impl Drop for Group {
    fn drop(&mut self) {
        self.kill();
    }
}
