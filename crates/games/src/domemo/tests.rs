use proptest::prelude::*;
use rand::seq::SliceRandom;
use tttbench_core::game::{Game, MAX_SEATS, Move, Status};
use tttbench_core::notation::RequestFields;
use tttbench_core::play::MatchGame;
use tttbench_core::play::RankedGame;
use tttbench_core::rng::{Stream, below};

use super::*;

fn table(options: &str, seats: usize) -> Domemo {
    Domemo::new(Variant::parse(options).unwrap(), seats).unwrap()
}

fn any_table() -> impl Strategy<Value = (&'static str, usize)> {
    (prop::sample::select(&["", "again=false", "again=true"][..]), SEATS)
}

fn face_down(state: &State) -> Tiles {
    state.tiles.hands.iter().fold(Tiles::ALL - state.tiles.face_up, |rest, &hand| rest - hand)
}

fn random_call(seed: u64, ply: usize) -> Move {
    Move(1 + below(Stream(!seed).draw(ply as u64), 7) as u16)
}

#[test]
fn the_deal_follows_the_number_of_players() {
    for (seats, hand, up, down) in [(2, 7, 7, 7), (3, 7, 0, 7), (4, 5, 4, 4), (5, 4, 4, 4)] {
        let state = table("", seats).start(Stream(1).rng());
        assert!(state.tiles.hands[..seats].iter().all(|tiles| tiles.len() == hand));
        assert_eq!((state.tiles.face_up.len(), face_down(&state).len()), (up, down));
    }
}

#[test]
fn a_seed_always_deals_the_same_tiles() {
    let game = table("", 5);
    let start = game.start(Stream(1).rng());
    let deal = game.deal_text(&start).unwrap();
    assert!(deal.starts_with("4566/4677/5577/2566/3467/"));
    assert_eq!(game.read_deal(&deal).unwrap().tiles, start.tiles);
}

#[test]
fn a_hit_earns_another_call_at_small_tables_unless_the_house_says_otherwise() {
    for (options, seats, next) in [
        ("", 2, 0),
        ("", 3, 0),
        ("", 4, 1),
        ("", 5, 1),
        ("again=false", 2, 1),
        ("again=true", 5, 0),
    ] {
        let game = table(options, seats);
        let mut state = game.start(Stream(1).rng());
        let held = state.tiles.hands[0].kinds().first().unwrap();
        assert!(game.play(&mut state, held).hit);
        assert_eq!(game.status(&state), Status::Turn(next), "{options} {seats}");
    }
}

#[test]
fn players_that_never_finish_drop_out_from_the_last_place_up() {
    let game = table("", 3);
    let mut state = game.start(Stream(1).rng());
    assert_eq!(game.forfeit(&mut state, 0), None);
    let mut calls = 0;
    while let Status::Turn(_) = game.status(&state) {
        game.play(&mut state, Move(1));
        calls += 1;
    }
    assert_eq!((calls, state.places[0]), (2000, 2));
    assert_eq!(state.places[1] + state.places[2], 1);
}

proptest! {
    #[test]
    fn every_game_keeps_its_tiles_and_ends_in_a_ranking((options, seats) in any_table(), seed: u64) {
        let game = table(options, seats);
        let mut state = game.start(Stream(seed).rng());
        let hidden = face_down(&state);
        let (mut ply, mut finishers) = (0, Vec::new());
        while let Status::Turn(seat) = game.status(&state) {
            prop_assert!(ply < seats * 1000 && !finishers.contains(&seat));
            game.play(&mut state, random_call(seed, ply));
            let heaps = state.tiles.hands.into_iter().chain([state.tiles.face_up, hidden]);
            let mut all = Vec::from_iter(heaps.flat_map(Tiles::numbers));
            all.sort();
            prop_assert_eq!((all.len(), all), (28, Vec::from_iter(Tiles::ALL.numbers())));
            finishers.extend(state.tiles.hands[seat].is_empty().then_some(seat));
            ply += 1;
        }
        let places = finishers.iter().map(|&seat| usize::from(state.places[seat]));
        prop_assert_eq!(Vec::from_iter(places), Vec::from_iter(0..seats));
    }

    #[test]
    fn deals_that_look_the_same_give_the_same_view_and_request(
        (options, seats) in any_table(), seed: u64, seat in 0..MAX_SEATS,
    ) {
        let (game, seat) = (table(options, seats), seat % seats);
        let state = game.start(Stream(seed).rng());
        let mut unseen = Vec::from_iter(game.view(&state, seat).unseen().numbers());
        unseen.shuffle(&mut Stream(!seed).rng());
        let mut twin = state;
        twin.tiles.hands[seat] = unseen[..game.setup.hand].iter().copied().collect();
        let (mut states, mut calls) = ([state, twin], Vec::new());
        while let Status::Turn(_) = game.status(&states[0]) {
            let views = states.map(|state| game.view(&state, seat));
            let requests = views.map(|view| serde_json::to_string(&game.position(&view, Some(&calls))).unwrap());
            prop_assert_eq!((views[0], &requests[0]), (views[1], &requests[1]));
            let [call, in_twin] = states.each_mut().map(|state| game.play(state, random_call(seed, calls.len())));
            if call != in_twin {
                break;
            }
            calls.push(call);
        }
    }
}
