//! The worst that an opponent can do to a player on one side.

use super::Survey;
use super::own_games::OwnGames;
use super::survey::mean;
use crate::error::Result;
use crate::game::{Move, Outcome, Status, Verdict};
use crate::notation::Notated;
use crate::search::chances::{Chances, Chooser};
use crate::search::graph::Graph;
use crate::stats::Fraction;

/// How often a player whose answers vary is asked to repeat a move of a losing game.
const PATIENCE: usize = 200;
/// How many losing games it may disown before the search for one is given up.
const MOST_ATTEMPTS: usize = 50;

pub struct WorstCase {
    /// By node, whether it can arise.
    pub arises: Vec<bool>,
    /// The highest chance of losing that an opponent can force.
    pub loss: Fraction,
    /// The shortest game that the player loses. It ends early where the player forfeits.
    pub losing_line: Option<Vec<Move>>,
}

impl WorstCase {
    pub fn of<G: Notated>(survey: &mut Survey<G>, seat: usize) -> Result<Self> {
        let mut attempts = 0;
        loop {
            let games = OwnGames::of(survey, seat)?;
            let is_loss = |outcome: Outcome| outcome.verdict(seat) == Verdict::Loss;
            let opponent = Chooser { seat: 1 - seat, may_take: &|_, _| true };
            let loss = Chances::of(&games.graph, is_loss, Some(opponent)).at(games.graph.root());
            let losing_line = shortest_game(&games.graph, is_loss);
            let is_real = match &losing_line {
                Some(line) if survey.estimated => confirm(survey, seat, line)?,
                _ => true,
            };
            attempts += 1;
            if is_real || attempts == MOST_ATTEMPTS {
                let arises = games.places.iter().map(Option::is_some).collect();
                return Ok(Self { arises, loss, losing_line: losing_line.filter(|_| is_real) });
            }
        }
    }
}

/// The first in reading order of the shortest games that end as `wanted`.
fn shortest_game(graph: &Graph, wanted: impl Fn(Outcome) -> bool) -> Option<Vec<Move>> {
    let nearest = |node: usize, distances: &[Option<usize>]| {
        let ways = graph
            .edges(node)
            .iter()
            .filter_map(|edge| Some((distances[edge.child]?, edge.mv, edge.child)));
        ways.min()
    };
    let distances = graph.fold(|node, known| match graph.status(node) {
        Status::Over(outcome) => wanted(outcome).then_some(0),
        Status::Turn(_) => nearest(node, known).map(|(distance, ..)| distance + 1),
    });
    let steps = std::iter::successors(nearest(graph.root(), &distances), |&(.., node)| {
        nearest(node, &distances)
    });
    distances[graph.root()].map(|_| steps.map(|(_, mv, _)| mv).collect())
}

/// Estimated policies mix answers to different move orders, so the player may never play a line
/// that they allow. Replays the line, and corrects the first policy that does not hold along it.
fn confirm<G: Notated>(survey: &mut Survey<G>, seat: usize, line: &[Move]) -> Result<bool> {
    let game = survey.interview.game;
    let mut state = game.initial();
    for (ply, &mv) in line.iter().enumerate() {
        let mut others = Vec::new();
        while game.mover(&state) == seat && others.len() < PATIENCE {
            let answer = survey.interview.ask(&state, Some(&line[..ply]))?;
            if answer.moves().contains(mv) {
                break;
            }
            others.push(answer);
        }
        if let (PATIENCE, Some(node)) = (others.len(), survey.atlas.node(game, &state)) {
            survey.policies[node] = Some(mean(&others));
            return Ok(false);
        }
        state = game.after(&state, mv);
    }
    Ok(true)
}
