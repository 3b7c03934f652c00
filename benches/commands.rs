//! Criterion benchmarks of the main jobs, through the public interface.
//! Run them with `cargo bench --features criterion --bench commands`.

use std::process::{Command, Stdio};

use criterion::{Criterion, Throughput};
use tttbench::{Audit, Match, PlayerSpec};

fn player(name: &str) -> PlayerSpec {
    name.parse().unwrap()
}

fn matches(criterion: &mut Criterion) {
    let closure = PlayerSpec::from_fn("random", |position| position.legal_moves());
    let mut group = criterion.benchmark_group("match");
    for (name, first, second, rounds) in [
        ("tuned, ai2 against ai2", player("ai2"), "ai2", 5_000_000),
        ("tuned, ai2 against ai14", player("ai2"), "ai14", 5_000_000),
        ("plain, a closure against ai14", closure, "ai14", 10_000),
    ] {
        let duel = Match::new(first, player(second)).rounds(rounds).seed(1);
        group.throughput(Throughput::Elements(2 * rounds));
        group.bench_function(name, |bencher| bencher.iter(|| duel.run().unwrap()));
    }
}

fn exact(criterion: &mut Criterion) {
    let (duel, audit) =
        (Match::new(player("ai2"), player("ai2")).exact(), Audit::new(player("ai2")));
    let mut group = criterion.benchmark_group("exact");
    group.bench_function("odds of ai2 against ai2", |bencher| bencher.iter(|| duel.run().unwrap()));
    group.bench_function("audit of ai2", |bencher| bencher.iter(|| audit.run().unwrap()));
}

fn processes(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("process");
    for arguments in ["match ai2 ai14 -n 5000", "tree --stats"] {
        let mut command = Command::new(env!("CARGO_BIN_EXE_tttbench"));
        command.args(arguments.split(' ')).stdout(Stdio::null());
        group.bench_function(arguments, |bencher| {
            bencher.iter(|| assert!(command.status().unwrap().success()))
        });
    }
}

fn main() {
    let mut criterion = Criterion::default().configure_from_args();
    matches(&mut criterion);
    exact(&mut criterion);
    processes(&mut criterion);
    criterion.final_summary();
}
