//! Serves a built-in player in one of the engines' protocols.

use std::str::FromStr;

use tttbench_core::control::Control;
use tttbench_core::error::{Error, Result};
use tttbench_core::io::Line;
use tttbench_core::notation::game_files::Rules;
use tttbench_core::text::one_of;
use tttbench_runner::spec::PlayerSpec;

use super::engine::{Dialogue, Engine};
use super::{gtp, nboard, pbrain};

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

pub fn serve_as_engine(
    player: &PlayerSpec,
    protocol: EngineProtocol,
    lines: impl Iterator<Item = Result<Line>>,
    print: &mut dyn FnMut(&str) -> Result<()>,
    control: &Control,
) -> Result<()> {
    let default = match protocol {
        EngineProtocol::Pbrain => Rules::FiveInARow { width: 15, height: 15, is_exact: false },
        _ => Rules::Othello { side: 8 },
    };
    let engine = Engine::new(player, default, control)?;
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
