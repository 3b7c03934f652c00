use rustc_hash::FxHashMap;
use tttbench_core::control::Control;
use tttbench_core::game::{Game, MAX_SEATS, Status};
use tttbench_core::notation::RequestFields;
use tttbench_core::players::Lease;
use tttbench_core::players::{BuiltinPlayers, Options};
use tttbench_core::rng::Stream;

use super::*;
use crate::domemo::tiles::Deal;
use crate::domemo::{State, Variant};

fn table(seats: usize) -> Domemo {
    Domemo::new(Variant::default(), seats).unwrap()
}

/// Every way to take `wanted` tiles from a heap, with its chance.
fn draws(heap: Tiles, wanted: usize) -> Vec<(Tiles, f64)> {
    let (hands, face_up) = ([Tiles::NONE; MAX_SEATS], Tiles::ALL - heap);
    let view = View { seat: 0, hands, left: wanted as u8, face_up, missed: 0, is_over: false };
    let mut found = Vec::new();
    hands::for_each(&view, Tiles::NONE, &mut |tiles, ways| found.push((tiles, f64::from(ways))));
    let total: f64 = found.iter().map(|(_, ways)| ways).sum();
    found.into_iter().map(|(tiles, ways)| (tiles, ways / total)).collect()
}

/// One player who calls until its hand is empty. The others' calls tell these players nothing.
struct SoloGame<'a> {
    game: &'a Domemo,
    player: Lease<'a, Domemo>,
    control: Control,
    /// The call for each set of hits and misses, while the unseen tiles stay the same.
    known: FxHashMap<(MoveSet, Vec<u8>), Move>,
}

impl SoloGame<'_> {
    fn calls_needed(&mut self, unseen: Tiles, hand: Tiles) -> usize {
        let mut deal = Deal { face_up: Tiles::ALL - unseen, ..Deal::default() };
        deal.hands[0] = hand;
        let (mut state, mut calls) = (self.game.dealt(deal), Vec::new());
        while let Status::Turn(seat) = self.game.status(&state) {
            if seat == 0 {
                let number = self.call(&state, &calls);
                calls.push(self.game.play(&mut state, number));
            } else {
                self.game.forfeit(&mut state, seat);
            }
        }
        calls.len()
    }

    fn call(&mut self, state: &State, calls: &[Call]) -> Move {
        let Self { game, player, control, known } = self;
        let view = game.view(state, 0);
        *known.entry((view.open(), hits(calls, 0).numbers().collect())).or_insert_with(|| {
            let turn = Turn {
                game: *game,
                view,
                control,
                history: Some(calls),
                game_id: 0,
                seed: 0,
                need: tttbench_core::players::Need::Move,
                clock: None,
            };
            player.policy(&turn).unwrap().moves().first().unwrap()
        })
    }
}

fn mean_calls(player: &str, seats: usize) -> f64 {
    let game = &table(seats);
    let builtin = game.builtins().into_iter().find(|it| it.names.contains(&player)).unwrap();
    let factory = (builtin.build)(game, &mut Options::default()).unwrap();
    let (player, control) = (factory.lease().unwrap(), Control::default());
    let mut solo = SoloGame { game, player, control, known: FxHashMap::default() };
    let mut mean = 0.0;
    for (unseen, chance) in draws(Tiles::ALL, game.setup.hand + game.setup.face_down) {
        solo.known.clear();
        for (hand, share) in draws(unseen, game.setup.hand) {
            mean += chance * share * solo.calls_needed(unseen, hand) as f64;
        }
    }
    mean
}

#[test]
fn commonest_needs_the_exact_number_of_calls() {
    for (seats, calls) in [(5, "6.183515"), (4, "7.335568"), (2, "10.346468")] {
        assert_eq!(format!("{:.6}", mean_calls("commonest", seats)), calls);
    }
}

#[test]
fn likeliest_needs_the_exact_number_of_calls() {
    for (seats, calls) in [(5, "5.802476"), (4, "6.869214"), (2, "9.717268")] {
        assert_eq!(format!("{:.6}", mean_calls("likeliest", seats)), calls);
    }
}

/// The chance that a blind call hits, and the blind calls that the first seat's hand still needs.
fn blind_odds(game: &Domemo, hand: Tiles, known: &mut FxHashMap<Vec<u8>, f64>) -> (f64, f64) {
    let mut deal = Deal::default();
    deal.hands[0] = hand;
    let after = |number| {
        let mut state = game.dealt(deal);
        game.play(&mut state, number).hit.then_some(state.tiles.hands[0])
    };
    let rests = Vec::from_iter(every_call().filter_map(after));
    let mut calls = 7.0;
    for rest in rests.iter().filter(|rest| !rest.is_empty()) {
        let key = Vec::from_iter(rest.numbers());
        let needed = known.get(&key).copied().unwrap_or_else(|| blind_odds(game, *rest, known).1);
        known.insert(key, needed);
        calls += needed;
    }
    (rests.len() as f64 / 7.0, calls / rests.len() as f64)
}

#[test]
fn blind_calls_have_the_exact_odds() {
    let odds = [(5, "0.456264 16.781652"), (4, "0.531258 19.194813"), (2, "0.649552 23.574248")];
    for (seats, expected) in odds {
        let (game, mut known, mut hit, mut calls) = (table(seats), FxHashMap::default(), 0.0, 0.0);
        for (hand, chance) in draws(Tiles::ALL, game.setup.hand) {
            let odds = blind_odds(&game, hand, &mut known);
            (hit, calls) = (hit + chance * odds.0, calls + chance * odds.1);
        }
        assert_eq!(format!("{hit:.6} {calls:.6}"), expected);
    }
}

#[test]
fn a_request_reads_back_as_the_view_and_the_calls() {
    for seats in 2..=5 {
        let game = table(seats);
        let (mut state, mut calls) = (game.start(Stream(3).rng()), Vec::new());
        while let Status::Turn(seat) = game.status(&state) {
            let view = game.view(&state, seat);
            let read = game.situation(game.position(&view, Some(&calls))).unwrap();
            assert_eq!((read.view, read.history.as_ref()), (view, Some(&calls)));
            calls.push(game.play(&mut state, highest(view.open()).first().unwrap()));
        }
    }
}

#[test]
fn a_request_has_the_documented_fields() {
    let (game, mut deal) = (table(2), Deal::default());
    deal.hands[0] = [2, 4, 5, 6, 6, 7, 7].into_iter().collect();
    deal.hands[1] = [1, 2, 3, 3, 4, 4, 5].into_iter().collect();
    deal.face_up = [3, 4, 5, 5, 6, 7, 7].into_iter().collect();
    let mut state = game.dealt(deal);
    let calls = [6, 1].map(|number| game.play(&mut state, Move(number)));
    assert_eq!(
        serde_json::to_string(&game.position(&game.view(&state, 1), Some(&calls))).unwrap(),
        r#"{"again":true,"seat":1,"hands":[[2,4,5,6,7,7],null],"left":[6,7],"face_up":[3,4,5,5,6,7,7,6],"face_down":7,"calls":[{"seat":0,"number":6,"hit":true},{"seat":0,"number":1,"hit":false}]}"#
    );
}
