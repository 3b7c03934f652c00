//! Short forced wins, which can be proved in any game, however large.
//!
//! The search is exhaustive up to its horizon, so both of its answers are proofs. Where the game has
//! wins by threats, the search for those sees further. The effort is counted in nodes, and is the
//! same on every machine.

mod lines;

use super::threats::{Threat, ThreatSearch};
use crate::game::{MAX_PLIES, Move, MoveSet, Squares, Status};
use crate::notation::Notated;
use lines::OpenLines;

/// The longest win that is looked for, in the winner's moves. Passes are not counted.
const MAX_MOVES: u8 = 6;
const MAX_THREATS: u8 = 30;
/// The node budget of each search for one position.
const NODES: u64 = 60_000;
/// The node budget for all the moves of a position together.
const NODES_FOR_ALL_MOVES: u64 = 40 * NODES;
/// Keeping this many open lines up to date takes about as long as a node.
const LINES_PER_NODE: usize = 8;

/// What is proved about one side's chance of forcing a win: in any way, and by threats.
#[derive(Clone, Copy, Debug)]
pub struct Outlook {
    any: Threat,
    by_threats: Threat,
}

/// Which wins a claim is about.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Wins {
    Any,
    ByThreats,
}

impl Outlook {
    const UNKNOWN: Self = Self { any: Threat::NoneWithin(0), by_threats: Threat::NoneWithin(0) };

    /// The length of the win that was found, in the winner's moves.
    pub fn win(self) -> Option<u8> {
        self.by_threats.win().or(self.any.win())
    }

    /// Whether no win was found, and none of this kind and length exists.
    pub fn rules_out(self, wins: Wins, length: u8) -> bool {
        let by_threats = wins == Wins::ByThreats && self.by_threats.rules_out(length);
        self.win().is_none() && (by_threats || self.any.rules_out(length))
    }

    /// The kinds that the win which was found belongs to, the wider first.
    pub fn kinds(self) -> &'static [Wins] {
        if self.by_threats.win().is_some() { &[Wins::Any, Wins::ByThreats] } else { &[Wins::Any] }
    }
}

pub struct WinSearch<'a, G> {
    game: &'a G,
    /// Each winning line with its flanks. Empty if the game is not won by lines.
    lines: Vec<(Squares, Squares)>,
    has_gravity: bool,
    by_threats: Option<ThreatSearch>,
    nodes: u64,
    max_nodes: u64,
}

impl<'a, G: Notated> WinSearch<'a, G> {
    pub fn new(game: &'a G) -> Self {
        // Pruning by lines counts each side's moves, which needs the sides to alternate.
        let lines = if game.sides_alternate() { game.winning_lines() } else { &[] };
        let lines = lines.iter().map(|&line| (line, game.flanks(line))).collect();
        let (has_gravity, by_threats) =
            (game.picture(&game.initial()).has_gravity, ThreatSearch::new(game));
        Self { game, lines, has_gravity, by_threats, nodes: 0, max_nodes: 0 }
    }

    /// How soon `attacker` can force a win, whoever is to move.
    pub fn threat(&mut self, state: &G::State, attacker: usize) -> Outlook {
        let by_threats = self.ask_threats(state, NODES, |it| it.threat(attacker, 1..=MAX_THREATS));
        match by_threats.unwrap_or(Threat::NoneWithin(0)) {
            by_threats @ Threat::WinsIn(_) => Outlook { by_threats, ..Outlook::UNKNOWN },
            by_threats => Outlook { any: self.exhaustive_threat(state, attacker), by_threats },
        }
    }

    fn exhaustive_threat(&mut self, state: &G::State, attacker: usize) -> Threat {
        self.max_nodes = self.nodes + NODES;
        for moves in 0..=MAX_MOVES {
            match self.wins(state, attacker, moves) {
                Some(true) => return Threat::WinsIn(moves),
                Some(false) => {}
                None => return Threat::NoneWithin(moves - 1),
            }
        }
        Threat::NoneWithin(MAX_MOVES)
    }

    fn ask_threats<T>(
        &mut self,
        state: &G::State,
        nodes: u64,
        ask: impl FnOnce(&mut ThreatSearch) -> T,
    ) -> Option<T> {
        let search = self.by_threats.as_mut()?;
        let Status::Turn(mover) = self.game.status(state) else { return None };
        search.set_up(&self.game.picture(state), mover, nodes);
        let (before, found) = (search.nodes, ask(search));
        self.nodes += search.nodes - before;
        Some(found)
    }

    /// The moves that are proved to win in `moves`, counting themselves.
    pub fn winning_moves(&mut self, state: &G::State, moves: u8) -> MoveSet {
        let by_threats = self.ask_threats(state, NODES_FOR_ALL_MOVES, |it| it.winning_moves(moves));
        if let Some(found) = by_threats.filter(|found| !found.is_empty()) {
            return found.into();
        }
        let (game, mover) = (self.game, self.game.mover(state));
        self.max_nodes = self.nodes + NODES_FOR_ALL_MOVES;
        let candidates = self.likeliest_first(state, mover, moves).into_iter();
        let wins = |&mv: &Move| self.wins(&game.after(state, mv), mover, moves - 1) == Some(true);
        candidates.filter(wins).collect()
    }

    /// The opponent's threat after each move, with the likeliest defences first. Each move is
    /// searched only once the iterator reaches it.
    pub fn threats_after(&mut self, state: &G::State) -> impl Iterator<Item = (Move, Outlook)> {
        let (opponent, last_node) = (1 - self.game.mover(state), self.nodes + NODES_FOR_ALL_MOVES);
        self.likeliest_first(state, opponent, MAX_MOVES).into_iter().map(move |mv| {
            match self.nodes < last_node {
                true => (mv, self.threat(&self.game.after(state, mv), opponent)),
                false => (mv, Outlook::UNKNOWN),
            }
        })
    }

    fn likeliest_first(&self, state: &G::State, attacker: usize, moves: u8) -> Vec<Move> {
        let mut legal = self.moves_and_cells(state);
        self.open_lines(state, attacker, moves).sort(&mut legal);
        legal.into_iter().map(|(mv, _)| mv).collect()
    }

    /// Whether `attacker` can force a win in `moves`, unless the nodes run out.
    fn wins(&mut self, state: &G::State, attacker: usize, moves: u8) -> Option<bool> {
        self.nodes += (self.lines.len() / LINES_PER_NODE) as u64;
        self.search(state, attacker, moves, &self.open_lines(state, attacker, moves), 0)
    }

    fn search(
        &mut self,
        state: &G::State,
        attacker: usize,
        moves: u8,
        open: &OpenLines,
        ply: u64,
    ) -> Option<bool> {
        let (game, has_lines) = (self.game, !self.lines.is_empty());
        let mover = match game.status(state) {
            Status::Over(outcome) => return Some(outcome.winner() == Some(attacker)),
            Status::Turn(_) if moves == 0 => return Some(false),
            Status::Turn(_) if has_lines && open.count(attacker) == 0 => return Some(false),
            // A defender with extra turns may never hand over.
            Status::Turn(_) if ply == MAX_PLIES => return None,
            Status::Turn(mover) => mover,
        };
        let (is_attacking, mut candidates) = (mover == attacker, self.moves_and_cells(state));
        if has_lines {
            open.select(mover, self.has_gravity, &mut candidates);
        }
        for (mv, cell) in candidates {
            self.nodes += 1 + ((open.count(0) + open.count(1)) / LINES_PER_NODE) as u64;
            if self.nodes > self.max_nodes {
                return None;
            }
            let moves = moves - u8::from(is_attacking && Some(mv) != game.pass());
            let open = open.after(mover, cell, moves_left(attacker, 1 - mover, moves));
            if self.search(&game.after(state, mv), attacker, moves, &open, ply + 1)? == is_attacking
            {
                return Some(is_attacking);
            }
        }
        Some(!is_attacking)
    }

    fn moves_and_cells(&self, state: &G::State) -> Vec<(Move, Move)> {
        self.game.legal(state).into_iter().map(|mv| (mv, self.game.cell(state, mv))).collect()
    }

    fn open_lines(&self, state: &G::State, attacker: usize, moves: u8) -> OpenLines {
        let picture = self.game.picture(state);
        let moves_left = moves_left(attacker, self.game.mover(state), moves);
        OpenLines::new(&self.lines, [0, 1].map(|seat| picture.held(seat)), moves_left)
    }
}

/// How often each seat moves until the attacker has made `moves` more.
fn moves_left(attacker: usize, mover: usize, moves: u8) -> [u8; 2] {
    let mut left = [moves; 2];
    left[1 - attacker] = moves.saturating_sub(u8::from(mover == attacker));
    left
}
