//! The part of a game that fits on a page.

use std::collections::BTreeSet;

use rustc_hash::FxHashSet;
use tttbench_core::any_game::AnyGame;
use tttbench_core::control::Control;
use tttbench_core::error::{Result, refuse};
use tttbench_core::game::{MoveSet, Start};
use tttbench_core::message::{message, option_with};
use tttbench_core::search::state_graph::StateGraph;
use tttbench_core::text::count;

/// Enough for the smallest board with four in a row and gravity, on a page of some 20 MB that a
/// browser still opens at once.
const MAX_POSITIONS: usize = 165_000;

/// The positions within `depth` plies, or all of them, and the depth at which unfinished ones were
/// cut off, if any were. Those have no edges, so only the game can tell their status. If there are
/// too many positions, the error says what depth would fit.
pub fn reach(
    game: &AnyGame,
    start: &Start<AnyGame>,
    depth: Option<u32>,
    control: &Control,
) -> Result<(StateGraph<AnyGame>, Option<u32>)> {
    let mut seen = FxHashSet::from_iter([game.key(&start.state)]);
    let (mut layer, mut plies) = (vec![start.state.clone()], 0);
    while !layer.is_empty() && depth != Some(plies) {
        control.proceed()?;
        let fitting = seen.len();
        let children = |state| game.legal(state).into_iter().map(move |mv| game.after(state, mv));
        let unseen = layer.iter().flat_map(children).filter(|child| seen.insert(game.key(child)));
        layer = unseen.take(MAX_POSITIONS).collect();
        if seen.len() > MAX_POSITIONS {
            let [most, fitting] = [MAX_POSITIONS, fitting].map(|number| count(number as u64));
            refuse!(message!(
                "{} has more than the {most} positions that a page can hold; {} would \
                 fit, with {fitting}",
                game.name(),
                option_with("depth", plies)
            ));
        }
        plies += 1;
    }
    let unfinished = layer.iter().filter(|state| !game.legal(state).is_empty());
    let cut_off = BTreeSet::from_iter(unfinished.map(|state| game.key(state)));
    let whole = game.graph(
        start,
        Some(&mut |state, _| {
            let is_cut_off = cut_off.contains(&game.key(state));
            Ok(if is_cut_off { MoveSet::EMPTY } else { game.legal(state) }.into())
        }),
        control,
    )?;
    Ok((whole, (!cut_off.is_empty()).then_some(plies)))
}
