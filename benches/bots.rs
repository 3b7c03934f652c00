//! A match against a bot, beside the same requests over a bare pipe. Prints a Markdown table.

use std::io::{BufRead, BufReader, Write};
use std::process::{Command, Stdio};
use std::time::Instant;

const REPEATS: usize = 5;

fn main() {
    if std::env::args().any(|argument| argument == "--be-the-bot") {
        return reply_with_the_first_legal_move();
    }
    let this = std::env::current_exe().unwrap();
    println!("| Bot | Bare pipe | Match | Match / pipe | Two threads / one | Two pipes / one |");
    println!("|---|--:|--:|--:|--:|--:|");
    compare("`examples/bot.py`", &["python3", "examples/bot.py"], 4_000);
    compare("`examples/bot.js`", &["node", "examples/bot.js"], 4_000);
    compare("Compiled, parses nothing", &[this.to_str().unwrap(), "--be-the-bot"], 8_000);
}

fn reply_with_the_first_legal_move() {
    for request in std::io::stdin().lines().map(Result::unwrap) {
        println!("{}", &request.split_once(r#""legal":[""#).unwrap().1[..2]);
    }
}

fn compare(name: &str, bot: &[&str], rounds: u32) {
    let requests = requests_of_a_match(bot, rounds);
    let (first_half, second_half) = requests.split_at(requests.len() / 2);
    let runs: [&dyn Fn(); 4] = [
        &|| bare_pipe(bot, &requests),
        &|| play(bot, rounds, &["-j", "1"]),
        &|| play(bot, rounds, &["-j", "2"]),
        &|| {
            std::thread::scope(|scope| {
                scope.spawn(|| bare_pipe(bot, first_half));
                bare_pipe(bot, second_half);
            })
        },
    ];
    let samples: [_; REPEATS] = std::array::from_fn(|_| runs.map(seconds));
    let [pipe, one, two, two_pipes] = std::array::from_fn(|run| {
        let mut times = samples.map(|sample| sample[run]);
        times.sort_by(f64::total_cmp);
        requests.len() as f64 / times[REPEATS / 2]
    });
    println!(
        "| {name} | {pipe:.0} | {one:.0} | {:.0}% | {:.2} | {:.2} |",
        100.0 * one / pipe,
        two / one,
        two_pipes / pipe
    );
}

fn seconds(run: &dyn Fn()) -> f64 {
    let began = Instant::now();
    run();
    began.elapsed().as_secs_f64()
}

fn play(bot: &[&str], rounds: u32, options: &[&str]) {
    let bot = format!("cmd:{}", shlex::try_join(bot.iter().copied()).unwrap());
    let mut command = Command::new(env!("CARGO_BIN_EXE_tttbench"));
    command.args(["match", &bot, "ai2", "--seed", "1", "-n", &rounds.to_string()]).args(options);
    assert!(command.output().unwrap().status.success());
}

fn requests_of_a_match(bot: &[&str], rounds: u32) -> Vec<String> {
    let log = tempfile::NamedTempFile::new().unwrap();
    play(bot, rounds, &["-j", "1", "--bot-log", log.path().to_str().unwrap()]);
    let log = std::fs::read_to_string(log).unwrap();
    log.lines().filter_map(|line| Some(format!("{}\n", line.split_once(" > ")?.1))).collect()
}

/// One blocking write and one blocking read for each request, and nothing else.
fn bare_pipe(bot: &[&str], requests: &[String]) {
    let mut command = Command::new(bot[0]);
    command.args(&bot[1..]).env("PYTHONUNBUFFERED", "1");
    let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    let mut input = child.stdin.take().unwrap();
    let (mut output, mut reply) = (BufReader::new(child.stdout.take().unwrap()), String::new());
    for request in requests {
        input.write_all(request.as_bytes()).unwrap();
        reply.clear();
        assert!(output.read_line(&mut reply).unwrap() > 0);
    }
    drop(input);
    child.wait().unwrap();
}
