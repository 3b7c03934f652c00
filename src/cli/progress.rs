//! How a person follows a job: a progress bar, and the speed that comes after it.

use std::io::IsTerminal;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressStyle};
use tttbench_core::control::{Control, Task, lock};
use tttbench_core::text::count;

use super::console::{self, BAR};
use super::signals;
use crate::requests::job::Console;

/// A job that is over sooner than this shows nothing.
const PATIENCE: Duration = Duration::from_millis(400);
const REFRESH: Duration = Duration::from_millis(100);

/// The standard streams of this process, which has one job.
pub struct Terminal;

impl Console for Terminal {
    fn warn(&self, message: &str) {
        console::warn(message);
    }

    fn note(&self, message: &str) {
        console::note(message);
    }

    fn is_terminal(&self) -> bool {
        std::io::stdout().is_terminal()
    }

    fn watch(&self, control: &Control, is_quiet: bool, work: &mut dyn FnMut() -> bool) {
        signals::stop_on_signal(control.clone());
        let (began, (running, finished)) = (Instant::now(), mpsc::channel::<()>());
        let has_succeeded = std::thread::scope(|scope| {
            if !is_quiet && std::io::stderr().is_terminal() {
                // The job can do without a bar if no thread is to be had.
                _ = std::thread::Builder::new()
                    .spawn_scoped(scope, move || show(control, &finished));
            }
            let _running = running;
            work()
        });
        if let Some((task, done @ 1..)) = control.progress().read()
            && has_succeeded
            && !is_quiet
            && began.elapsed() > PATIENCE
        {
            console::note(&speed(done, task.unit, began.elapsed().as_secs_f64()));
        }
    }
}

/// A low rate keeps its decimals, which also avoids "1 games", since `unit` is a plural.
fn speed(done: u64, unit: &str, seconds: f64) -> String {
    let rate = done as f64 / seconds;
    let rate = if rate < 10.0 { format!("{rate:.2}") } else { count(rate.round() as u64) };
    format!("took {seconds:.1} s, {rate} {unit} a second")
}

fn show(control: &Control, finished: &mpsc::Receiver<()>) {
    let (mut shown, mut wait) = (None, PATIENCE);
    while finished.recv_timeout(wait) == Err(RecvTimeoutError::Timeout) {
        wait = REFRESH;
        let Some((task, done)) = control.progress().read() else { continue };
        let mut bar = lock(&BAR);
        if shown.replace(task) != Some(task) {
            bar.take().inspect(|bar| bar.finish_and_clear());
        }
        bar.get_or_insert_with(|| new_bar(task)).set_position(done);
    }
    lock(&BAR).take().inspect(|bar| bar.finish_and_clear());
}

fn new_bar(task: Task) -> ProgressBar {
    let template = match task.total {
        Some(_) => "{wide_bar} {human_pos}/{human_len} {msg}, {eta} left",
        None => "{spinner} {human_pos} {msg} in {elapsed}",
    };
    let bar = task.total.map_or_else(ProgressBar::no_length, ProgressBar::new);
    let style = ProgressStyle::with_template(template).expect("the templates are well-formed");
    bar.with_style(style).with_message(task.unit)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_slow_job_has_a_rate_with_decimals() {
        assert_eq!(speed(3, "pairings", 2.5), "took 2.5 s, 1.20 pairings a second");
        assert_eq!(speed(5000, "rounds", 2.0), "took 2.0 s, 2,500 rounds a second");
    }
}
