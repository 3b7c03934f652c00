//! What is typed on the command line.

use std::fmt::{Debug, Display};
use std::str::FromStr;

use tttbench_core::notation::Notation;
use tttbench_core::stats::Fraction;
use tttbench_core::text::{count, duration, parse_duration, parse_size, parse_whole, size};
use tttbench_runner::arena::Shard;
use tttbench_runner::spec::{PlayerSpec, Source};

use super::{Target, game, samples};
use crate::catalog::{GameSpec, Representation};
use crate::commands::audit::Requirement;
use crate::commands::build_player::CheckPlayer;

/// Quantities, names, players with their options, and whole command lines.
pub const WORDS: Target = Target { name: "words", samples: words, read };

#[rustfmt::skip]
fn words() -> Vec<Vec<u8>> {
    samples(&[
        "5_000", "1.5e3", "1.5GiB", "300ms", "2.5min", "95.5%", "19/20", "3/16", "mnk:4,3,3",
        "othello:6", "domemo:again=no", "order", "flat", "never-loses", "mine=ai14", "bayes",
        "alphabeta:depth=2", "mcts:playouts=10", "my bot=cmd:python3 'a b.py'", "gtp:engine -l 1",
        "match\na\nb\n--sprt\n-1.5,10\n--alpha\n1%\n-n\n1e3", "solve\n--algorithm\nalphabeta\n-j2",
    ])
}

fn read(input: &[u8]) -> bool {
    let text = &*String::from_utf8_lossy(input);
    if text.contains('\n') {
        return crate::cli::parse(text.lines()).map_err(|usage| usage.to_string()).is_ok();
    }
    let accepted = [
        quantity(text),
        reads_back::<GameSpec>(text),
        reads_back::<Shard>(text),
        reads_back::<Notation>(text),
        text.parse().is_ok_and(|board: Representation| board.0.parse().ok() == Some(board)),
        text.parse().is_ok_and(|bar: Requirement| bar.name().parse().ok() == Some(bar)),
        player(text),
    ];
    accepted.contains(&true)
}

fn quantity(text: &str) -> bool {
    let whole = parse_whole(text, 0..=u64::MAX).inspect(|&number| {
        assert_eq!(parse_whole(&count(number).replace(',', "_"), 0..=u64::MAX).unwrap(), number);
    });
    let time = parse_duration(text).inspect(|&time| {
        assert_eq!(parse_duration(&duration(time)).unwrap(), time);
    });
    let bytes = parse_size(text).inspect(|&bytes| {
        // A size is printed in bytes below a KiB, and rounded above.
        if (1 << 10..1 << 63).contains(&bytes) {
            assert!(parse_size(&size(bytes)).unwrap().abs_diff(bytes) <= bytes / 20 + 1);
        }
    });
    let share = Fraction::parse_share(text).inspect(|share| {
        assert!((0.0..=1.0).contains(&share.to_f64()));
        assert_eq!(&Fraction::parse_share(&share.to_string()).unwrap(), share);
    });
    whole.is_ok() || time.is_ok() || bytes.is_ok() || share.is_ok()
}

fn reads_back<T: FromStr<Err: Debug> + Display + PartialEq + Debug>(text: &str) -> bool {
    text.parse()
        .inspect(|value: &T| assert_eq!(&value.to_string().parse::<T>().unwrap(), value))
        .is_ok()
}

fn player(text: &str) -> bool {
    let Ok(player) = text.parse::<PlayerSpec>() else { return false };
    if let Source::Table(_) = player.source {
        return true;
    }
    let plays = |player: &PlayerSpec| {
        ["ttt", "reversi:4", "domemo"]
            .map(|name| game(name).run(CheckPlayer(player), &super::CONTROL).is_ok())
    };
    let games = plays(&player);
    if games.contains(&true) {
        let again: PlayerSpec = format!("label={}", player.name).parse().unwrap();
        assert_eq!((plays(&again), again.name), (games, player.name));
    }
    games.contains(&true)
}
