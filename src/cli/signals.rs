//! Ctrl-C, and the other signals that ask a job to end.

use std::time::Duration;

use tttbench_core::control::Control;
use tttbench_runner::engines::process::kill_all;

use crate::requests::exit::Exit;

/// How long a stopped job has to finish. Only one that is blocked on a read or write needs it all.
const TIME_TO_FINISH: Duration = Duration::from_secs(5);

/// Stops `job` at the first signal. If no handler can be set, a signal still ends the process, only
/// with no partial result.
pub fn stop_on_signal(job: Control) {
    on_signal(move || {
        job.stop();
        std::thread::sleep(TIME_TO_FINISH);
        kill_all();
        std::process::exit(Exit::Interrupted as i32);
    });
}

#[cfg(unix)]
fn on_signal(handle: impl Fn() + Send + 'static) {
    use signal_hook::consts::{SIGHUP, SIGINT, SIGQUIT, SIGTERM};
    let wanted = [SIGHUP, SIGINT, SIGQUIT, SIGTERM].into_iter().filter(|&one| !is_ignored(one));
    let (setting_up, ready) = std::sync::mpsc::channel::<()>();
    // The thread sets the handlers itself. If it failed to start, they would swallow the signals.
    _ = std::thread::Builder::new().spawn(move || {
        let Ok(mut signals) = signal_hook::iterator::Signals::new(wanted) else { return };
        drop(setting_up);
        signals.forever().for_each(|_| handle());
    });
    _ = ready.recv();
}

/// Whether whoever started us, as `nohup` does, wants this signal to have no effect.
#[cfg(unix)]
#[allow(unsafe_code)]
fn is_ignored(signal: libc::c_int) -> bool {
    // SAFETY: zeros are a valid `sigaction`, and with no new action the call only fills in the old.
    unsafe {
        let mut action: libc::sigaction = std::mem::zeroed();
        libc::sigaction(signal, std::ptr::null(), &mut action) == 0
            && action.sa_sigaction == libc::SIG_IGN
    }
}

#[cfg(not(unix))]
fn on_signal(handle: impl Fn() + Send + 'static) {
    _ = ctrlc::set_handler(handle);
}
