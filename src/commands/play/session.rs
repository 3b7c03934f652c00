//! A game in progress, for any rules.

use tttbench_core::control::Control;
use tttbench_core::error::{Error, Result, refuse};
use tttbench_core::game::{Move, Outcome, Start, Status};
use tttbench_core::notation::Notation;
use tttbench_core::play::MatchGame;
use tttbench_core::play::{Hint, Scene, Seat};
use tttbench_core::players::{Fault, Need, PlayerFactory, Turn};
use tttbench_core::rng::{Purpose, Stream};
use tttbench_core::text::marks::Marks;
use tttbench_core::text::printable;
use tttbench_runner::spec::PlayerSpec;

use super::{AnySession, PlayOptions, Scoresheet, is_human};
use crate::commands::build_player::build_player;
use crate::task::GameTask;

pub struct GameSession<G: MatchGame> {
    game: G,
    seats: Vec<Seat>,
    /// None where a person sits.
    factories: Vec<Option<PlayerFactory<G>>>,
    notation: Option<Notation>,
    seed: u64,
    control: Control,
    /// The state before the first of the events.
    first: G::State,
    state: G::State,
    /// The state before each move that was played here.
    earlier: Vec<G::State>,
    /// The events, including those of the opening moves.
    events: Vec<G::Event>,
    /// The board on which play began, if no moves led to it.
    first_board: Option<String>,
    forfeited: Option<Outcome>,
    /// Rises when a move is taken back, since that starts another game for a player with state.
    game_id: u64,
}

impl<G: MatchGame> GameSession<G> {
    pub fn new(game: G, spec: &PlayOptions, control: &Control) -> Result<Self> {
        let seats = seat(&game, &spec.players, control.marks())?;
        let build =
            |player: &PlayerSpec| build_player(&game, &player.seeded(Some(spec.seed)), control);
        let factory = |player| (!is_human(player)).then(|| build(player)).transpose();
        let factories = spec.players.iter().map(factory).collect::<Result<_>>()?;
        let deal = stream(spec.seed, Purpose::Deal).rng();
        let Start { state, history } = game.opening(&spec.start, deal.clone(), control)?;
        let session = Self {
            first: if history.is_some() { game.start(deal) } else { state.clone() },
            first_board: game.board(&state).filter(|_| history.is_none()),
            game,
            seats,
            factories,
            notation: spec.notation,
            seed: spec.seed,
            control: control.clone(),
            state,
            earlier: Vec::new(),
            events: history.unwrap_or_default(),
            forfeited: None,
            game_id: 0,
        };
        // Starts the programs now, so that nobody thinks about a move and then finds no opponent.
        for factory in session.factories.iter().flatten() {
            let ready = factory.lease()?.get_ready(&session.turn());
            ready.map_err(|error| error.blaming(&factory.label))?;
        }
        Ok(session)
    }

    fn mover(&self, state: &G::State) -> usize {
        match self.game.status(state) {
            Status::Turn(seat) => seat,
            Status::Over(_) => 0,
        }
    }

    fn view(&self, state: &G::State) -> G::View {
        self.game.view(state, self.mover(state))
    }

    fn draw(&self, purpose: Purpose) -> u32 {
        stream(self.seed, purpose).draw(self.earlier.len() as u64)
    }

    fn turn(&self) -> Turn<'_, G> {
        self.turn_at(&self.state, self.earlier.len())
    }

    /// `ply` counts the moves that were played here before that state.
    fn turn_at(&self, state: &G::State, ply: usize) -> Turn<'_, G> {
        let events = &self.events[..self.events.len() - self.earlier.len() + ply];
        let history = self.first_board.is_none().then_some(events);
        Turn {
            game_id: self.game_id,
            seed: stream(self.seed, Purpose::Players).draw(ply as u64),
            ..Turn::new(&self.game, self.view(state), history, &self.control)
        }
    }

    /// Brings each Python player with state to where it was at this point of the game.
    fn repeat_earlier_turns(&self) -> Result<()> {
        let opening = self.events.len() - self.earlier.len();
        for (ply, state) in self.earlier.iter().enumerate() {
            let factory = self.factories[self.mover(state)].as_ref();
            let Some(factory) = factory.filter(|it| it.observed.is_some() && it.may_keep_state())
            else {
                continue;
            };
            let need = Need::Practice(Some(G::move_of(self.events[opening + ply])));
            if let Err(Fault::Error(error)) =
                factory.lease()?.policy(&Turn { need, ..self.turn_at(state, ply) })
            {
                return Err(error.blaming(&factory.label));
            }
        }
        Ok(())
    }

    fn names(&self, events: &[G::Event]) -> Vec<String> {
        events.iter().map(|&event| self.game.move_name(G::move_of(event))).collect()
    }
}

/// The stream that a match uses for its first game.
fn stream(seed: u64, purpose: Purpose) -> Stream {
    Stream::new(seed, purpose, 0).branch(0)
}

impl<G: MatchGame> AnySession for GameSession<G> {
    fn seats(&self) -> &[Seat] {
        &self.seats
    }

    fn status(&self) -> Status {
        let status = || self.game.status_after(&self.state, self.earlier.len() as u64);
        self.forfeited.map_or_else(status, Status::Over)
    }

    fn scene(&self) -> Scene {
        let human = self.seats.iter().position(|seat| seat.is_human);
        self.game.scene(&self.first, &self.state, &self.events, human)
    }

    fn has_secrets(&self) -> bool {
        self.game.is_ranked() && self.seats.iter().any(|seat| seat.is_human)
    }

    fn scoresheet(&self) -> Scoresheet {
        Scoresheet {
            seed: self.seed,
            moves: self.names(&self.events),
            is_over: matches!(self.status(), Status::Over(_)),
            boards: self.first_board.clone().zip(self.game.board(&self.state)).map(Into::into),
        }
    }

    fn automatic_move(&self) -> Result<Option<Move>, Fault> {
        let turn = self.turn();
        let Some(factory) = &self.factories[self.mover(&self.state)] else {
            return Ok(self.game.forced_pass(&turn.view));
        };
        let policy = factory.lease()?.policy(&turn).map_err(|fault| match fault {
            Fault::Error(error) => error.blaming(&factory.label).into(),
            forfeit => forfeit,
        })?;
        let mv = policy.pick(self.draw(Purpose::Moves));
        Ok(Some(mv.ok_or_else(|| Error::input("no move").within(&factory.label))?))
    }

    fn read(&self, typed: &str) -> Result<Move> {
        self.game.read(&self.view(&self.state), typed, self.notation)
    }

    fn hint(&self) -> Result<Hint> {
        G::hint(&self.turn())
    }

    fn play(&mut self, mv: Move) -> String {
        self.earlier.push(self.state.clone());
        let event = self.game.play(&mut self.state, mv);
        self.events.push(event);
        self.game.deed(event)
    }

    fn undo(&mut self) -> Result<Vec<String>> {
        if self.game.is_ranked() {
            refuse!("a call cannot be taken back, since you have heard its answer");
        }
        let was_a_choice = |state: &G::State| {
            self.seats[self.mover(state)].is_human
                && self.game.forced_pass(&self.view(state)).is_none()
        };
        let Some(ply) = self.earlier.iter().rposition(was_a_choice) else {
            refuse!("there is no move of yours to take back");
        };
        let gone = self.events.split_off(self.events.len() - (self.earlier.len() - ply));
        self.state = self.earlier[ply].clone();
        self.earlier.truncate(ply);
        self.game_id += 1;
        self.repeat_earlier_turns()?;
        Ok(self.names(&gone))
    }

    fn forfeit(&mut self, seat: usize) {
        self.forfeited = self.game.forfeit(&mut self.state, seat);
    }
}

/// Seats the players, and starts those that are programs.
impl GameTask for &PlayOptions {
    type Output = Box<dyn AnySession>;

    fn seats(&self) -> usize {
        self.players.len()
    }

    fn any_game<G: MatchGame>(self, game: G, control: &Control) -> Result<Self::Output> {
        Ok(Box::new(GameSession::new(game, self, control)?))
    }
}

fn seat<G: MatchGame>(game: &G, players: &[PlayerSpec], marks: Marks) -> Result<Vec<Seat>> {
    if players.len() != game.seats() {
        refuse!("this game is for {} players, not {}", game.seats(), players.len());
    } else if game.is_ranked() && players.iter().filter(|player| is_human(player)).count() > 1 {
        refuse!(
            "only one human can play {} at a terminal: each would see their own hand",
            game.title()
        );
    }
    let label = |player: &PlayerSpec| printable(&player.label).into_owned();
    let names = (0..).map(|seat| marks.shown(game.seat_name(seat)));
    let seat = |(player, name)| Seat { name, is_human: is_human(player), label: label(player) };
    Ok(players.iter().zip(names).map(seat).collect())
}
