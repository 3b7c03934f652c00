//! Asking a player about positions outside a game, and finding out whether its answers vary.

use std::time::{Duration, Instant};

use rustc_hash::FxHashMap;

use crate::control::Control;
use crate::error::{Error, ErrorKind, Result};
use crate::game::{Move, MoveSet, Policy, Status};
use crate::notation::{Notated, board_text};
use crate::players::{Entrant, Fault, Forfeit, Kind, Lease, Turn, reply};
use crate::rng::Stream;
use crate::search::atlas::Atlas;
use crate::search::graph::{Edge, Graph};
use crate::search::routes::Routes;
use crate::text::counted;

/// Dice that change one reply in a hundred get through this many repeats twice in 10^9 times.
const FEWEST_REPEATS: f64 = 2000.0;
/// A player that forfeits this many questions before it has answered one is asked no more.
const HOPELESS: usize = 3;
/// Nor is one whose forfeits have taken this long: waiting out thousands more would take hours.
const MOST_WAITING: Duration = Duration::from_secs(60);

pub struct Interview<'a, G: Notated> {
    pub game: &'a G,
    pub entrant: &'a Entrant<G>,
    pub control: &'a Control,
    player: Lease<'a, G>,
    pub questions: u64,
    pub forfeits: Vec<Forfeit>,
    waited: Duration,
}

/// A position in which a player gave two different answers.
pub struct Variation {
    pub node: usize,
    pub answers: [Policy; 2],
}

impl<'a, G: Notated> Interview<'a, G> {
    pub fn new(game: &'a G, entrant: &'a Entrant<G>, control: &'a Control) -> Result<Self> {
        Ok(Self {
            game,
            entrant,
            control,
            player: entrant.lease()?,
            questions: 0,
            forfeits: Vec::new(),
            waited: Duration::ZERO,
        })
    }

    /// Asks with a seed not used before. A forfeit is noted, and comes back as no moves.
    pub fn ask(&mut self, state: &G::State, history: Option<&[Move]>) -> Result<Policy> {
        let (game, control, game_id) = (self.game, self.control, self.questions);
        control.proceed()?;
        self.questions += 1;
        let turn =
            Turn { game, view: *state, control, history, game_id, seed: Stream(0).draw(game_id) };
        let began = (self.entrant.kind == Kind::External).then(Instant::now);
        match self.player.policy(&turn) {
            Ok(policy) => Ok(policy),
            Err(Fault::Error(error)) => Err(error.blaming(&self.entrant.label)),
            Err(Fault::Forfeit(forfeit)) => {
                self.forfeits.push(*forfeit);
                self.waited += began.map_or(Duration::ZERO, |began| began.elapsed());
                let never_answered =
                    self.forfeits.len() == HOPELESS && self.questions == HOPELESS as u64;
                if never_answered || self.waited > MOST_WAITING {
                    let forfeits = counted(self.forfeits.len() as u64, "forfeit");
                    self.require_no_forfeit()
                        .map_err(|error| error.within(format!("gave up after {forfeits}")))?;
                }
                Ok(MoveSet::EMPTY.into())
            }
        }
    }

    pub fn require_no_forfeit(&self) -> Result<()> {
        let Some(forfeit) = self.forfeits.first() else { return Ok(()) };
        Err(Error::new(ErrorKind::Bot, &forfeit.detail).blaming(&self.entrant.label))
    }

    /// Asks a user's own player again about every position that it answered, with other seeds and
    /// after every last move that leads there, and most often where its games most often go.
    /// `opening` is the moves to the root, if known.
    pub fn find_variation(
        &mut self,
        atlas: &Atlas<G>,
        opening: Option<&[Move]>,
        answers: &[(usize, Policy)],
    ) -> Result<Option<Variation>> {
        if self.entrant.kind != Kind::External || answers.is_empty() {
            return Ok(None);
        }
        // Another process, because some programs throw their dice once, when they start.
        self.player = self.entrant.lease()?;
        let routes = Routes::new(&atlas.graph);
        let shares = shares_of_play(&atlas.graph, answers);
        let repeats = |((node, _), share): (&(usize, Policy), f64)| {
            let share = share.max(1.0 / answers.len() as f64);
            routes.last_moves(*node).max((share * FEWEST_REPEATS).ceil() as usize)
        };
        let repeats = Vec::from_iter(answers.iter().zip(shares).map(repeats));
        for variant in 1..=repeats.iter().copied().max().unwrap_or(0) {
            for ((node, first), _) in
                answers.iter().zip(&repeats).filter(|(_, repeats)| variant <= **repeats)
            {
                let history = opening.map(|opening| [opening, &routes.to(*node, variant)].concat());
                let again = self.ask(&atlas.states[*node], history.as_deref())?;
                if again != *first {
                    return Ok(Some(Variation { node: *node, answers: [first.clone(), again] }));
                }
            }
        }
        Ok(None)
    }

    /// Why there is no exact result for a player whose answers vary, and the cure.
    pub fn variation_error(&self, atlas: &Atlas<G>, variation: &Variation) -> Error {
        let board = board_text(self.game, &atlas.states[variation.node]);
        let [first, again] =
            variation.answers.each_ref().map(|policy| reply::write(self.game, policy));
        let message = format!(
            "its answers vary, so it has no exact odds: on the board {board} it said `{first}`, and \
             later `{again}`. Let it reply with all of its candidates, and tttbench will draw one"
        );
        Error::new(ErrorKind::NotExact, message).blaming(&self.entrant.label)
    }
}

/// For each answer, its share of all that the player gives in play from either seat. The other
/// seat moves by the graph's weights.
fn shares_of_play(graph: &Graph, answers: &[(usize, Policy)]) -> Vec<f64> {
    let policies: FxHashMap<usize, &Policy> =
        answers.iter().map(|(node, policy)| (*node, policy)).collect();
    let chances = [0, 1].map(|seat| {
        let mut reached = vec![0.0; graph.nodes().len()];
        reached[graph.root()] = 1.0;
        for node in graph.nodes().rev() {
            let own = policies.get(&node).filter(|_| graph.status(node) == Status::Turn(seat));
            let weight = |edge: &Edge| match own {
                Some(policy) => policy
                    .weighted_moves()
                    .find(|(mv, _)| *mv == edge.mv)
                    .map_or(0.0, |(_, weight)| weight as f64),
                None => edge.weight as f64,
            };
            let total: f64 = graph.edges(node).iter().map(weight).sum();
            for edge in graph.edges(node) {
                reached[edge.child] += reached[node] * weight(edge) / total;
            }
        }
        reached
    });
    let chance = |(node, _): &(usize, Policy)| {
        chances[usize::from(graph.status(*node) == Status::Turn(1))][*node]
    };
    let total: f64 = answers.iter().map(chance).sum();
    answers.iter().map(|answer| chance(answer) / total).collect()
}

/// Refuses a player that is known to use dice or a clock.
pub fn require_no_dice<G: Notated>(entrant: &Entrant<G>) -> Result<()> {
    if entrant.kind != Kind::Sampled {
        return Ok(());
    }
    let message = "its moves depend on dice or a clock and not on the position alone, so they can \
                   be sampled but not listed exactly";
    Err(Error::new(ErrorKind::NotExact, message).blaming(&entrant.label))
}
