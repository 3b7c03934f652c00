//! Asking a player about positions outside a game, and finding out whether its answers vary.

use crate::control::Control;
use crate::error::{Error, ErrorKind, Result};
use crate::game::{Move, MoveSet, Policy};
use crate::notation::{Notated, board_text};
use crate::players::{Entrant, Fault, Forfeit, Kind, Lease, Turn, reply};
use crate::rng::Stream;
use crate::search::atlas::Atlas;
use crate::search::routes::Routes;

/// Dice that change one reply in a hundred get through this many repeats twice in 10^9 times.
const FEWEST_REPEATS: usize = 2000;
/// A player that forfeits this many questions before it has answered one is asked no more.
const HOPELESS: usize = 3;

pub struct Interview<'a, G: Notated> {
    pub game: &'a G,
    pub entrant: &'a Entrant<G>,
    pub control: &'a Control,
    player: Lease<'a, G>,
    pub questions: u64,
    pub forfeits: Vec<Forfeit>,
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
        })
    }

    /// Asks with a seed not used before. A forfeit is noted, and comes back as no moves.
    pub fn ask(&mut self, state: &G::State, history: Option<&[Move]>) -> Result<Policy> {
        let (game, control, game_id) = (self.game, self.control, self.questions);
        control.proceed()?;
        self.questions += 1;
        let turn =
            Turn { game, view: *state, control, history, game_id, seed: Stream(0).draw(game_id) };
        match self.player.policy(&turn) {
            Ok(policy) => Ok(policy),
            Err(Fault::Error(error)) => Err(error.blaming(&self.entrant.label)),
            Err(Fault::Forfeit(forfeit)) => {
                self.forfeits.push(*forfeit);
                if self.forfeits.len() == HOPELESS && self.questions == HOPELESS as u64 {
                    self.require_no_forfeit()?;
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
    /// after every last move that leads there. `opening` is the moves to the root, if known.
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
        let least = FEWEST_REPEATS.div_ceil(answers.len());
        let repeats = |node: usize| routes.last_moves(node).max(least);
        let most = answers.iter().map(|(node, _)| repeats(*node)).max().unwrap_or(0);
        for variant in 1..=most {
            for (node, first) in answers.iter().filter(|(node, _)| variant <= repeats(*node)) {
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

/// Refuses a player that is known to use dice or a clock.
pub fn require_no_dice<G: Notated>(entrant: &Entrant<G>) -> Result<()> {
    if entrant.kind != Kind::Sampled {
        return Ok(());
    }
    let message = "its moves depend on dice or a clock and not on the position alone, so they can \
                   be sampled but not listed exactly";
    Err(Error::new(ErrorKind::NotExact, message).blaming(&entrant.label))
}
