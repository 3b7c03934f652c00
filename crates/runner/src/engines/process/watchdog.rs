//! Kills our children's process groups if we die without warning, as by SIGKILL.
//!
//! A shell reads the groups' ids from a pipe, which the system closes when this process ends.
//! Linux's parent-death signal would not do: it reaches only the child itself, and it is sent as
//! soon as the thread that started the child ends.

use std::io::Write;
use std::os::unix::process::CommandExt;
use std::process::{self, Child, Command, Stdio};
use std::sync::{Arc, Mutex, Weak};

use tttbench_core::control::lock;

/// A job scheduler may signal every process of the job, and kill us only later.
const SCRIPT: &str = r#"trap '' HUP INT QUIT TERM
ids=' '
while read -r sign id; do
    if [ "$sign" = + ]; then ids="$ids$id "; else ids="${ids%% $id *} ${ids#* $id }"; fi
done
for id in $ids; do kill -s KILL -- "-$id" "$id"; done"#;

/// The current watchdog, with the id of the process that started it, since a fork of a Python host
/// needs its own.
static CURRENT: Mutex<(u32, Weak<Watchdog>)> = Mutex::new((0, Weak::new()));

/// One watchdog serves all groups, and ends with the last of them.
pub struct Watchdog(Mutex<Child>);

/// A group that is watched until this is dropped.
pub struct Watched {
    watchdog: Arc<Watchdog>,
    group: u32,
}

impl Watchdog {
    /// `None` if no shell can be started. Bots then play unwatched.
    pub fn shared() -> Option<Arc<Self>> {
        let mut current = lock(&CURRENT);
        if let Some(watchdog) = current.1.upgrade().filter(|_| current.0 == process::id()) {
            return Some(watchdog);
        }
        let mut shell = Command::new("/bin/sh");
        // In a group of its own, the shell survives a signal to our group.
        shell.args(["-c", SCRIPT]).env_clear().process_group(0);
        shell.stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::null());
        let watchdog = Arc::new(Self(Mutex::new(shell.spawn().ok()?)));
        *current = (process::id(), Arc::downgrade(&watchdog));
        Some(watchdog)
    }

    pub fn watch(self: Arc<Self>, group: u32) -> Watched {
        self.send('+', group);
        Watched { watchdog: self, group }
    }

    fn send(&self, sign: char, group: u32) {
        if let Some(input) = &mut lock(&self.0).stdin {
            _ = input.write_all(format!("{sign} {group}\n").as_bytes());
        }
    }
}

impl Drop for Watched {
    fn drop(&mut self) {
        self.watchdog.send('-', self.group);
    }
}

impl Drop for Watchdog {
    fn drop(&mut self) {
        let mut shell = lock(&self.0);
        // Closing the shell's input might not end it, since a fork of this process may hold the
        // pipe open.
        _ = shell.kill();
        _ = shell.wait();
    }
}
