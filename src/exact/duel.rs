//! The true odds between two players, from the graph of the games that they can play.

use super::Repertoire;
use super::interview::{Interview, require_no_dice};
use crate::control::Control;
use crate::error::Result;
use crate::game::{Policy, Start, Status, Verdict};
use crate::notation::Notated;
use crate::players::{Entrant, Kind};
use crate::search::atlas::Atlas;
use crate::search::chances::Chances;
use crate::search::graph::Graph;
use crate::stats::Fraction;

/// One side's chances of winning and of losing.
#[derive(Clone, Debug)]
pub struct Odds {
    pub win: Fraction,
    pub loss: Fraction,
}

impl Odds {
    pub fn of(&self, verdict: Verdict) -> Fraction {
        match verdict {
            Verdict::Win => self.win.clone(),
            Verdict::Loss => self.loss.clone(),
            Verdict::Draw => [&self.win, &self.loss].into_iter().sum::<Fraction>().complement(),
        }
    }

    fn mean(all: &[Self]) -> Self {
        let [win, loss] = [|odds: &Self| odds.win.clone(), |odds: &Self| odds.loss.clone()]
            .map(|chance| Fraction::mean(&Vec::from_iter(all.iter().map(chance))));
        Self { win, loss }
    }
}

/// An exact match, from its first-named player's side.
pub struct Duel {
    /// As first mover, and as second.
    pub odds: [Odds; 2],
    /// Its mean lead over both sides, in games that count points.
    pub margin: f64,
    /// How often users' own players were asked.
    pub questions: u64,
    /// What the first-named player does in the positions that arise, if that was wanted.
    pub repertoire: Repertoire,
}

impl Duel {
    /// Every start is equally likely.
    pub fn compute<G: Notated>(
        game: &G,
        starts: &[&Start<G>],
        [player, opponent]: [&Entrant<G>; 2],
        with_repertoire: bool,
        control: &Control,
    ) -> Result<Self> {
        let (mut questions, mut repertoire) = (0, Repertoire::default());
        let mut margin = 0.0;
        let mut side = |seat: usize, seats: [&Entrant<G>; 2]| -> Result<Odds> {
            let mut by_start = Vec::new();
            for start in starts {
                let (atlas, asked) = duel_atlas(game, start, seats, control)?;
                questions += asked;
                margin += [1.0, -1.0][seat] * mean_margin(&atlas.graph) / (2 * starts.len()) as f64;
                if with_repertoire {
                    repertoire.extend(game, &atlas, answers(&atlas, seat));
                }
                let [win, loss] = [Verdict::Win, Verdict::Loss].map(|verdict| {
                    Chances::of(&atlas.graph, |outcome| outcome.verdict(seat) == verdict, None)
                        .at(atlas.graph.root())
                });
                by_start.push(Odds { win, loss });
            }
            Ok(Odds::mean(&by_start))
        };
        let odds = [side(0, [player, opponent])?, side(1, [opponent, player])?];
        Ok(Self { odds, margin, questions, repertoire })
    }
}

/// The first seat's expected lead, when moves are drawn by their weights.
fn mean_margin(graph: &Graph) -> f64 {
    let margins = graph.fold(|node, known: &[f64]| match graph.status(node) {
        Status::Over(outcome) => f64::from(outcome.margin),
        Status::Turn(_) => {
            let edges = graph.edges(node).iter();
            let total: f64 = edges.clone().map(|edge| edge.weight as f64).sum();
            edges.map(|edge| edge.weight as f64 * known[edge.child]).sum::<f64>() / total
        }
    });
    margins[graph.root()]
}

/// Every position that can arise between the players of the two seats, with their policies, and
/// how often users' own players were asked.
pub fn duel_atlas<G: Notated>(
    game: &G,
    start: &Start<G>,
    seats: [&Entrant<G>; 2],
    control: &Control,
) -> Result<(Atlas<G>, u64)> {
    seats.into_iter().try_for_each(require_no_dice)?;
    let mut interviews =
        [Interview::new(game, seats[0], control)?, Interview::new(game, seats[1], control)?];
    let atlas = Atlas::explore(game, start, control, &mut |state, history| {
        let interview = &mut interviews[game.mover(state)];
        let policy = interview.ask(state, history)?;
        interview.require_no_forfeit().map(|()| policy)
    })?;
    let mut questions = 0;
    for (seat, interview) in
        interviews.iter_mut().enumerate().filter(|(seat, _)| seats[*seat].kind == Kind::External)
    {
        let variation = interview.find_variation(
            &atlas,
            start.history.as_deref(),
            &Vec::from_iter(answers(&atlas, seat)),
        )?;
        interview.require_no_forfeit()?;
        if let Some(variation) = variation {
            return Err(interview.variation_error(&atlas, &variation));
        }
        questions += interview.questions;
    }
    Ok((atlas, questions))
}

/// The policy at each node where `seat` is to move.
fn answers<G: Notated>(atlas: &Atlas<G>, seat: usize) -> impl Iterator<Item = (usize, Policy)> {
    let nodes =
        atlas.unfinished().filter(move |&node| atlas.graph.status(node) == Status::Turn(seat));
    nodes.map(|node| {
        (node, Policy::weighted(atlas.graph.edges(node).iter().map(|edge| (edge.mv, edge.weight))))
    })
}
