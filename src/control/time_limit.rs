//! A part of a job that gets only so much time.

use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::{Duration, Instant};

use super::Control;
use crate::error::{Error, Result};

const POLL: Duration = Duration::from_millis(10);

impl Control {
    /// Runs `work`, and stops this control once the time is up or the whole `job` is stopped. The
    /// latter is an error.
    pub fn stopping_after<T>(
        &self,
        time: Duration,
        job: &Self,
        work: impl FnOnce() -> T,
    ) -> Result<T> {
        let (running, finished) = mpsc::channel::<()>();
        let began = Instant::now();
        let watch = move || {
            while finished.recv_timeout(POLL) == Err(RecvTimeoutError::Timeout) {
                if job.is_stopped() || began.elapsed() >= time {
                    return self.stop();
                }
            }
        };
        std::thread::scope(|scope| {
            let _running = running;
            let watcher = std::thread::Builder::new().spawn_scoped(scope, watch);
            watcher.map_err(|cause| Error::input(format!("cannot start a thread: {cause}")))?;
            let result = work();
            job.proceed().map(|()| result)
        })
    }
}
