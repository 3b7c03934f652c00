//! Two players' policies, compiled into the graph of the games that they can play.

use crate::control::Control;
use crate::error::{Error, ErrorKind, Result};
use crate::game::{Open, Start};
use crate::players::{Entrant, Fault, Turn};
use crate::search::graph::{self, Graph};

/// Every position that can arise between the players of the two seats, with their policies.
pub fn duel_graph<G: Open>(
    game: &G,
    start: &Start<G>,
    seats: [&Entrant<G>; 2],
    control: &Control,
) -> Result<Graph> {
    let mut players = [seats[0].lease()?, seats[1].lease()?];
    let (graph, _) = graph::explore(game, start, control, &mut |state, history| {
        let turn = Turn { game, view: *state, control, history, game_id: 0, seed: 0 };
        players[game.mover(state)].policy(&turn).map_err(|fault| match fault {
            Fault::Forfeit(forfeit) => Error::new(ErrorKind::Bot, forfeit.detail),
            Fault::Error(error) => error,
        })
    })?;
    Ok(graph)
}
