//! Jobs that a host program, such as Python, runs on one of its threads. Only that thread can learn
//! of Ctrl-C, so the job polls the host now and then.

use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread::{self, ThreadId};
use std::time::Duration;

const TICK: Duration = Duration::from_millis(40);

type WantsToStop = Box<dyn Fn() -> bool + Send + Sync>;

pub struct Host {
    thread: ThreadId,
    pub wants_to_stop: WantsToStop,
    /// Dropping this sender ends the timer thread.
    _alive: mpsc::Sender<()>,
}

impl Host {
    /// The current thread as a host. Another thread calls `tick` whenever it is time to poll.
    pub fn new(wants_to_stop: WantsToStop, tick: impl Fn() + Send + 'static) -> Self {
        let (_alive, ended) = mpsc::channel();
        // If the timer thread cannot start, the job merely takes longer to stop.
        _ = thread::Builder::new().spawn(move || tick_until(&ended, &tick));
        Self { thread: thread::current().id(), wants_to_stop, _alive }
    }

    pub fn is_here(&self) -> bool {
        self.thread == thread::current().id()
    }
}

/// Runs `work` in the pool, while this thread polls.
pub fn poll_during(pool: &rayon::ThreadPool, work: &mut (dyn FnMut() + Send), poll: &dyn Fn()) {
    let (running, finished) = mpsc::channel();
    pool.in_place_scope(|scope| {
        scope.spawn(|_| {
            let _running = running;
            work();
        });
        tick_until(&finished, poll);
    });
}

fn tick_until(ended: &mpsc::Receiver<()>, tick: &dyn Fn()) {
    while ended.recv_timeout(TICK) == Err(RecvTimeoutError::Timeout) {
        tick();
    }
}
