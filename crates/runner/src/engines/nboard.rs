//! `nboard:` players: Othello engines that speak the NBoard protocol, version 2.

use std::sync::Arc;
use std::time::Duration;

use tttbench_core::any_game::AnyGame;
use tttbench_core::game::{Move, MoveSet, Policy};
use tttbench_core::notation::game_files::ggf;
use tttbench_core::players::Turn;

use super::process::{Failure, Process};
use super::{Limit, Protocol, played_move};
use crate::spec::Settings;

/// The protocol requires a depth. At this one a strong engine answers in a moment.
const DEFAULT_DEPTH: u64 = 8;

pub struct Nboard {
    /// The moves that lead to the engine's board, if it began at the default start.
    known: Option<Vec<Move>>,
    pings: u64,
}

impl Protocol<AnyGame> for Nboard {
    type Shared = ();

    const SETTINGS: &[&str] = &["depth"];
    const QUIT: Option<&str> = Some("quit");

    fn warm_up(
        process: &mut Process,
        _: &Turn<AnyGame>,
        settings: &Settings,
        _: &Arc<()>,
    ) -> Result<Self, Failure> {
        let mut engine = Self { known: None, pings: 0 };
        process.send(&format!(
            "nboard 2\nset depth {}\n",
            settings.own.depth.unwrap_or(DEFAULT_DEPTH)
        ))?;
        engine.ping(process, settings.startup_time).map(|()| engine)
    }

    fn ask(
        &mut self,
        process: &mut Process,
        &Turn { game, ref view, history, .. }: &Turn<AnyGame>,
        settings: &Settings,
        limit: &mut Limit,
    ) -> Result<Policy, Failure> {
        let known = std::mem::replace(&mut self.known, history.map(<[Move]>::to_vec));
        // Under a clock the whole game is sent again, since only `set game` can give the time left.
        match history
            .zip(known)
            .and_then(|(all, known)| all.strip_prefix(&known[..]))
            .filter(|_| limit.clock.is_none())
        {
            Some(news) => news.iter().try_for_each(|&mv| {
                process.send(&format!("move {}\n", ggf::word(game.move_word(mv))))
            })?,
            None => {
                let start = if history.is_some() { game.initial() } else { view.clone() };
                let moves = history.into_iter().flatten().map(|&mv| game.move_name(mv));
                let seconds = limit.clock.map_or(15 * 60, |clock| (clock.ms / 1000).max(1));
                let tags =
                    format!("PB[black]PW[white]RE[?]TI[{}:{:02}]", seconds / 60, seconds % 60);
                let text = ggf::write(
                    &tags,
                    &game.picture(&start),
                    game.mover(&start),
                    &Vec::from_iter(moves),
                );
                process.send(&format!("set game {text}\n"))?;
            }
        }
        self.ping(process, settings.startup_time)?;
        process.send("go\n")?;
        let reply =
            limit.answer(process, |line| Some(line.strip_prefix("===")?.trim().to_owned()))?;
        let word = reply.split(['/', ' ', '\t']).next().unwrap_or_default();
        Ok(MoveSet::only(played_move(game, game.legal(view), word)?).into())
    }
}

impl Nboard {
    /// Waits until the engine has dealt with all that it was sent.
    fn ping(&mut self, process: &mut Process, allowed: Duration) -> Result<(), Failure> {
        self.pings += 1;
        process.send(&format!("ping {}\n", self.pings))?;
        let pong = format!("pong {}", self.pings);
        process.answer(allowed, |line| (line == pong).then_some(())).map(drop)
    }
}
