//! What the `play` command needs of DOMEMO: the scene, typed calls and hints.

use tttbench_core::control::Control;
use tttbench_core::error::{Result, refuse};
use tttbench_core::game::{Game, Move, Start};
use tttbench_core::message::{message, option};
use tttbench_core::notation::{Notation, StartSpec};
use tttbench_core::play::{Hint, Playable, Scene};
use tttbench_core::players::{Fault, Turn};
use tttbench_core::rng::Rng;
use tttbench_core::text::quoted;

use super::drawing::{Hand, TileScene};
use super::players::advice;
use super::{Call, Domemo, NUMBERS, View};

impl Playable for Domemo {
    fn opening(&self, start: &StartSpec, deal: Rng, _: &Control) -> Result<Start<Self>> {
        if !matches!(start, StartSpec::Initial) {
            refuse!(message!(
                "DOMEMO starts from a deal, which {} fixes, not from {} or {}",
                option("seed"),
                option("moves"),
                option("position")
            ));
        }
        Ok(Start { state: self.start(deal), history: Some(Vec::new()) })
    }

    fn scene(
        &self,
        _: &Self::State,
        state: &Self::State,
        calls: &[Call],
        viewer: Option<usize>,
    ) -> Scene {
        let hand = |seat: usize| {
            let tiles = state.tiles.hands[seat];
            let misses = calls.iter().filter(|call| !call.hit && usize::from(call.seat) == seat);
            Hand {
                tiles: (viewer != Some(seat)).then_some(tiles),
                left: tiles.len(),
                missed: misses.map(|call| call.number).collect(),
            }
        };
        Scene::Table(Box::new(TileScene {
            hands: (0..self.seats()).map(hand).collect(),
            face_up: state.tiles.face_up,
            unseen: viewer.map(|seat| self.view(state, seat).unseen()),
            face_down: self.setup.face_down,
        }))
    }

    fn board(&self, _: &Self::State) -> Option<String> {
        None
    }

    fn read(&self, _: &View, typed: &str, _: Option<Notation>) -> Result<Move> {
        match typed.parse() {
            Ok(number) if NUMBERS.contains(&number) => Ok(Move(number.into())),
            _ => refuse!("{} is not a number from 1 to 7", quoted(typed)),
        }
    }

    fn hint(turn: &Turn<Self>) -> Result<Hint> {
        let calls = advice(turn).map_err(Fault::into_error)?.moves().clone();
        Ok(Hint {
            mv: calls.into_iter().map(|number| turn.game.move_name(number)).collect(),
            reason: "is your likeliest number, going by the tiles in sight and every call".into(),
        })
    }

    fn move_of(call: Call) -> Move {
        call.number
    }

    fn deed(&self, call: Call) -> String {
        format!("calls {}: {}", call.number.0, if call.hit { "a hit" } else { "a miss" })
    }
}
