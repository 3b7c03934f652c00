//! Jobs that a host program, such as Python, runs on one of its threads. Only that thread can learn
//! of Ctrl-C, so the job polls the host now and then.

use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread::{self, ThreadId};
use std::time::Duration;

use super::{Control, POLL_IS_DUE, RUNNING, STOPPED};
use crate::error::Result;
use crate::message::{Message, message};
use crate::text::printable;

const TICK: Duration = Duration::from_millis(40);

pub struct Host {
    thread: ThreadId,
    wants_to_stop: Box<dyn Fn() -> bool + Send + Sync>,
    /// Dropping this sender ends the timer thread.
    _alive: mpsc::Sender<()>,
}

impl Control {
    /// Makes the current thread the job's host.
    pub fn host(&self, wants_to_stop: impl Fn() -> bool + Send + Sync + 'static) {
        let ((_alive, ended), job) = (mpsc::channel(), Arc::downgrade(&self.0));
        let (thread, wants_to_stop) = (thread::current().id(), Box::new(wants_to_stop));
        _ = self.0.host.set(Host { thread, wants_to_stop, _alive });
        // If the timer thread cannot start, the job merely takes longer to stop.
        _ = thread::Builder::new().spawn(move || {
            while ended.recv_timeout(TICK) == Err(RecvTimeoutError::Timeout)
                && let Some(job) = job.upgrade()
            {
                _ = job.state.compare_exchange(RUNNING, POLL_IS_DUE, Relaxed, Relaxed);
            }
        });
    }

    /// A part of this job that runs on the current thread. It stops with the job, or by itself.
    pub fn subtask(&self, name: &str) -> Self {
        let (name, [job, asked]) = (printable(name).into_owned(), [self.clone(), self.clone()]);
        let warn = move |message: &Message| job.advise(&message!("{name}: {}", message));
        let subtask = Self::new(Some(1), self.named_memory(), warn).with_marks(self.marks());
        subtask.host(move || asked.is_stopped());
        subtask
    }

    #[cold]
    pub(super) fn is_stopped_after_poll(&self) -> bool {
        if self.0.state.compare_exchange(POLL_IS_DUE, RUNNING, Relaxed, Relaxed).is_ok() {
            self.poll();
        }
        self.0.state.load(Relaxed) == STOPPED
    }

    /// Runs `work`, which blocks until the job's threads are done. A host polls meanwhile.
    pub(super) fn wait_for<T: Send>(
        &self,
        work: impl FnOnce(&rayon::ThreadPool) -> T + Send,
    ) -> Result<T> {
        let pool = self.pool()?;
        if self.host_here().is_none() {
            return Ok(work(pool));
        }
        let (mut work, mut result) = (Some(work), None);
        self.poll_during(pool, &mut || result = work.take().map(|work| work(pool)));
        Ok(result.expect("a panic in the work has been passed on"))
    }

    fn poll_during(&self, pool: &rayon::ThreadPool, work: &mut (dyn FnMut() + Send)) {
        let (running, finished) = mpsc::channel::<()>();
        pool.in_place_scope(|scope| {
            scope.spawn(|_| {
                let _running = running;
                work();
            });
            while finished.recv_timeout(TICK) == Err(RecvTimeoutError::Timeout) {
                self.poll();
            }
        });
    }

    fn host_here(&self) -> Option<&Host> {
        self.0.host.get().filter(|host| host.thread == thread::current().id())
    }

    fn poll(&self) {
        if self.host_here().is_some_and(|host| (host.wants_to_stop)()) {
            self.stop();
        }
    }
}
