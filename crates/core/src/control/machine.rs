//! How much memory, and how many threads and open files, this process can have.

use sysinfo::{ProcessRefreshKind, ProcessesToUpdate, System};

use crate::error::{Result, refuse};
use crate::message::{message, option_with};
use crate::text::{count, size};

/// What Rust reserves for a thread's stack.
const STACK_BYTES: u64 = 2 << 20;

/// The least of the machine's memory, its container's, its job's and the process's own limit.
pub fn memory() -> u64 {
    const ASSUMED_WHEN_UNKNOWN: u64 = 2 << 30;
    let installed = System::new().ok().and_then(|mut system| {
        system.refresh_memory();
        let groups = [system.cgroup_limits(), own_cgroup(&mut system)];
        let limits = groups.into_iter().flatten().map(|limits| limits.total_memory);
        limits.chain([system.total_memory()]).filter(|&bytes| bytes > 0).min()
    });
    installed.unwrap_or(ASSUMED_WHEN_UNKNOWN).min(address_space().unwrap_or(u64::MAX))
}

/// Slurm and systemd set a job's limit on a cgroup below the root.
fn own_cgroup(system: &mut System) -> Option<sysinfo::CGroupLimits> {
    let pid = sysinfo::get_current_pid().ok().filter(|_| cfg!(target_os = "linux"))?;
    let only_us = ProcessesToUpdate::Some(&[pid]);
    system.refresh_processes_specifics(only_us, false, ProcessRefreshKind::nothing());
    system.process(pid)?.cgroup_limits()
}

/// The number of cores that this process may use.
pub fn cores() -> usize {
    static CORES: std::sync::OnceLock<usize> = std::sync::OnceLock::new();
    *CORES.get_or_init(|| std::thread::available_parallelism().map_or(1, usize::from))
}

/// The default number of threads: one for each core, if their stacks fit.
pub fn threads() -> usize {
    let cores = cores();
    address_space().map_or(cores, |limit| cores.min(max_threads(limit) as usize))
}

/// Refuses a thread count or memory cap that `ulimit` rules out, since using it would abort the
/// process.
pub fn vet(threads: Option<u64>, memory: Option<u64>) -> Result<()> {
    let Some(limit) = address_space() else { return Ok(()) };
    let allowed = format!("the {} that ulimit allows", size(limit));
    if let Some(threads) = threads.filter(|&threads| threads > max_threads(limit)) {
        let (threads, most) = (count(threads), count(max_threads(limit)));
        refuse!("the stacks of {threads} threads would crowd {allowed}; use at most {most}");
    } else if let Some(memory) = memory.filter(|&memory| memory > limit / 8 * 5) {
        let (memory, most) = (size(memory), size(limit / 8 * 5));
        refuse!(message!(
            "{} leaves too little of {allowed}; use at most {most}",
            option_with("memory", memory)
        ));
    }
    Ok(())
}

/// glibc reserves 64 MiB for each thread's allocations, which soon uses up a limited address space.
/// This keeps them to an eighth of it. It affects the whole process, so only the binary calls it.
#[allow(unsafe_code)]
pub fn limit_arenas() {
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    if let Some(limit) = address_space() {
        let arenas = (limit / 8 / (64 << 20)).clamp(1, 1024) as libc::c_int;
        // SAFETY: `mallopt` takes two integers, and glibc locks the allocator while it sets them.
        unsafe { libc::mallopt(libc::M_ARENA_MAX, arenas) };
    }
}

/// Raises the soft limit on open files to what the pipes to bots may need. It goes no higher, since
/// bots inherit it. It affects the whole process, so only the binary calls it.
#[cfg(unix)]
pub fn allow_open_files(threads: Option<u64>) {
    use rustix::process::{Resource, getrlimit, setrlimit};
    // Three pipes to each of five seats, and the child's ends of the pipes of a bot that is
    // starting.
    const FOR_EACH_THREAD: u64 = 20;
    const DEFAULT_LIMIT: u64 = 1024;
    let mut limit = getrlimit(Resource::Nofile);
    let wanted = DEFAULT_LIMIT + FOR_EACH_THREAD * threads.unwrap_or_else(|| cores() as u64);
    if limit.current.is_some_and(|current| current < wanted) {
        limit.current = Some(wanted.min(limit.maximum.unwrap_or(wanted)));
        // A failure is ignored: if too few files remain, starting a bot reports that.
        _ = setrlimit(Resource::Nofile, limit);
    }
}

#[cfg(not(unix))]
pub fn allow_open_files(_threads: Option<u64>) {}

/// Stacks may take a quarter of the address space.
fn max_threads(limit: u64) -> u64 {
    (limit / 4 / STACK_BYTES).max(1)
}

/// The limit of `ulimit -v` or `ulimit -d`. Memory counts against it even if it is never touched.
#[cfg(target_os = "linux")]
fn address_space() -> Option<u64> {
    use rustix::process::{Resource, getrlimit};
    [Resource::As, Resource::Data].into_iter().filter_map(|kind| getrlimit(kind).current).min()
}

#[cfg(not(target_os = "linux"))]
fn address_space() -> Option<u64> {
    None
}
