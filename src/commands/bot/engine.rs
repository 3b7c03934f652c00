//! What the engine protocols share, on the engine's side.

use std::str::FromStr;

use super::{gtp, nboard, pbrain};
use crate::catalog::GameSpec;
use crate::commands::build_player::build_player;
use crate::control::Control;
use crate::error::{Error, Result};
use crate::game::Move;
use crate::games::{BoardGame, GameTask};
use crate::io::Line;
use crate::notation::game_files::{Rules, WrittenGame};
use crate::notation::{board_text, read_board};
use crate::players::{AnyPosition, Fault, Need, PlayerFactory, PlayerSpec, TimeLeft, Turn};
use crate::rng::{Stream, fresh_seed};
use crate::text::one_of;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum EngineProtocol {
    Pbrain,
    Nboard,
    Gtp,
}

impl FromStr for EngineProtocol {
    type Err = Error;

    fn from_str(typed: &str) -> Result<Self> {
        let all = [Self::Pbrain, Self::Nboard, Self::Gtp];
        one_of(typed, "protocol", &all, |protocol| ["pbrain", "nboard", "gtp"][protocol as usize])
    }
}

pub(super) trait Dialogue {
    /// What to print, with its line ends, and whether to go on. What is wrong with a command is told
    /// in the protocol's own way.
    fn hear(&mut self, line: &str) -> (String, bool);
}

pub fn serve_as_engine(
    player: &PlayerSpec,
    protocol: EngineProtocol,
    lines: impl Iterator<Item = Result<Line>>,
    print: &mut dyn FnMut(&str) -> Result<()>,
    control: &Control,
) -> Result<()> {
    let usual = match protocol {
        EngineProtocol::Pbrain => Rules::FiveInARow { width: 15, height: 15, is_exact: false },
        _ => Rules::Othello { side: 8 },
    };
    let engine = Engine::new(player, usual, control)?;
    let mut dialogue: Box<dyn Dialogue> = match protocol {
        EngineProtocol::Pbrain => Box::new(pbrain::Brain::new(engine)),
        EngineProtocol::Nboard => Box::new(nboard::Session::new(engine)),
        EngineProtocol::Gtp => Box::new(gtp::Session::new(engine)),
    };
    for line in lines {
        let (answer, goes_on) = dialogue.hear(line?.text.trim());
        print(&answer)?;
        if !goes_on {
            break;
        }
    }
    Ok(())
}

/// Our player, made for one game.
pub(super) struct Engine<'a> {
    pub player: &'a PlayerSpec,
    pub control: &'a Control,
    rules: Rules,
    pub seated: Box<dyn Seated>,
}

pub(super) trait Seated {
    fn initial(&self) -> AnyPosition;
    /// The position at the end of a game.
    fn after(&self, game: &WrittenGame, control: &Control) -> Result<AnyPosition>;
    fn choose(
        &self,
        position: &AnyPosition,
        clock: Option<TimeLeft>,
        control: &Control,
    ) -> Result<Move>;
}

impl<'a> Engine<'a> {
    fn new(player: &'a PlayerSpec, rules: Rules, control: &'a Control) -> Result<Self> {
        Ok(Self {
            player,
            control,
            rules,
            seated: GameSpec::of_rules(rules)?.run(Seat(player), control)?,
        })
    }

    pub fn switch_to(&mut self, rules: Rules) -> Result<()> {
        if rules != self.rules {
            *self = Self::new(self.player, rules, self.control)?;
        }
        Ok(())
    }

    pub fn choose(&self, position: &AnyPosition, clock: Option<TimeLeft>) -> Result<Move> {
        self.seated.choose(position, clock, self.control)
    }
}

struct Seat<'a>(&'a PlayerSpec);

impl GameTask for Seat<'_> {
    type Output = Box<dyn Seated>;

    fn board_game<G: BoardGame>(self, game: G, control: &Control) -> Result<Self::Output> {
        Ok(Box::new((build_player(&game, self.0, control)?, AnyPosition::initial(&game), game)))
    }
}

impl<G: BoardGame> Seated for (PlayerFactory<G>, AnyPosition, G) {
    fn initial(&self) -> AnyPosition {
        self.1.clone()
    }

    fn after(&self, written: &WrittenGame, control: &Control) -> Result<AnyPosition> {
        let (_, initial, game) = self;
        let (_, end) = written.replay(game, usize::MAX)?;
        initial.state.read(&board_text(game, &end.state), control)
    }

    fn choose(
        &self,
        position: &AnyPosition,
        clock: Option<TimeLeft>,
        control: &Control,
    ) -> Result<Move> {
        let ((factory, _, game), dice) = (self, Stream(fresh_seed()));
        let (view, history) =
            (read_board(game, &position.state.text())?, position.history.as_deref());
        let over = || Error::input("the game is over");
        game.legal(&view).first().ok_or_else(over)?;
        let turn = Turn {
            game,
            view,
            control,
            history,
            game_id: 0,
            seed: dice.draw(0),
            need: Need::Move,
            clock,
        };
        factory
            .lease()?
            .policy(&turn)
            .map_err(Fault::into_error)?
            .pick(dice.draw(1))
            .ok_or_else(over)
    }
}

/// An error on one line.
pub(super) fn brief(error: &Error) -> String {
    error.to_string().lines().next().unwrap_or_default().to_owned()
}
