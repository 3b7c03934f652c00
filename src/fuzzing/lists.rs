//! Files with a position, a game or a player on each line.

use std::path::Path;

use tttbench_runner::arena::{OpeningSpec, RunKind};
use tttbench_runner::spec::Settings;

use super::{CONTROL, Scratch, Target, game, may_name_a_path, samples, show};
use crate::commands::audit::{AuditOptions, Sampling};
use crate::commands::build_player::CheckPlayer;
use crate::commands::judge::{Games, judge};
use crate::commands::matches::MatchOptions;
use crate::commands::player_list::{Purpose, entrants};
use crate::commands::review::{DEFAULT_TIME, ReviewOptions};
use crate::commands::solve::file::FileOptions;
use crate::report::{Format, Report};

/// Policy tables, openings, games to judge or review, positions to solve or audit, and players.
pub const LISTS: Target = Target { name: "lists", samples: lists, read };

fn lists() -> Vec<Vec<u8>> {
    samples(&[
        "board,moves\n.........,b2\n....o....,\"['a1', 'c3']\"\no...x....,b1:3 c1:1\n",
        ",moves,result\n0,\"a1,a2,b1,b2,c1\",o\n1,b2,playing\n",
        "#\tgame\tsequence\tresult\n#1\t1\tb2 a1\tplaying\n",
        "1) 2233\n2) 1-2\n",
        "[[0 0 0]\n [0 1 0]\n [0 0 -1]]\n",
        "40.0\n048\no...x....\n",
        ",0,1,2\n0,4,0,8.0\n1,0,4,\n",
        "b1 a1 a2 7\n",
        "2233 6\n1 2 3;-4\n",
        "-OX--OX--XO----- X; a1:+2; a2:-4;\n",
        "player\nai2\n\"mine=alphabeta:depth=1\",,\ncmd:bot 'a b'\n",
    ])
}

fn read(input: &[u8]) -> bool {
    let scratch = Scratch::new();
    let path = scratch.file("input", input);
    let as_games = ["ttt", "reversi:4", "connect4:4,4,3"].map(|name| {
        let table = format!("table:{}", path.display()).parse().unwrap();
        let openings = MatchOptions {
            game: game(name),
            players: vec!["random".parse().unwrap(); 2],
            openings: OpeningSpec::File(path.clone(), None),
            ..MatchOptions::default()
        };
        let spec =
            FileOptions { path: &path, all: false, weak: false, notation: None, force: false };
        let sampling =
            Sampling { positions: Some(path.clone()), questions: 0, ..Sampling::default() };
        let audit = AuditOptions {
            sampling: Some(sampling),
            ..AuditOptions::new("random".parse().unwrap())
        };
        let review = ReviewOptions {
            games: Games::File(path.clone()),
            notation: None,
            time: DEFAULT_TIME,
            only: Vec::new(),
        };
        [
            game(name).run(CheckPlayer(&table), &CONTROL).is_ok(),
            openings.prepare(RunKind::Match, &CONTROL).is_ok(),
            games(name, &path, &scratch),
            game(name).run(&audit, &CONTROL).inspect(show).is_ok(),
            review.run(Some(game(name)), &CONTROL).inspect(show).is_ok(),
            (input.contains(&b':') || name.starts_with("connect4"))
                && game(name).run(spec, &CONTROL).inspect(show).is_ok(),
        ]
    });
    let players = || {
        entrants(&[], Some(&path), Purpose::Tournament, game("ttt"), &Settings::default(), &CONTROL)
    };
    as_games.as_flattened().contains(&true) | (!may_name_a_path(input) && players().is_ok())
}

/// The CSV of a judgement is a file of the same games.
fn games(name: &str, path: &Path, scratch: &Scratch) -> bool {
    let judge = |path: &Path| judge(Some(game(name)), &Games::File(path.into()), None, &CONTROL);
    let Ok(report) = judge(path).inspect(show) else { return false };
    let sheet = report.sheet();
    if sheet.rows.iter().all(|row| row.last().is_some_and(|game| !game.is_empty())) {
        let again = judge(&scratch.file("again", report.render(Format::Csv)));
        assert_eq!(again.unwrap().counts(), report.counts());
    }
    true
}
