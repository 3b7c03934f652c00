//! A file that names a tournament's players.

use std::path::Path;

use crate::arena::MAX_PLAYERS;
use crate::catalog::{self, GameSpec};
use crate::control::Control;
use crate::error::{Result, refuse};
use crate::players::{PlayerSpec, Settings};
use crate::text::{Beside, Lines, List};

const LIST: List = List { entry: &["player", "players", "name"], beside: Beside::Nothing };

pub fn read_players(
    path: &Path,
    game: GameSpec,
    settings: &Settings,
    control: &Control,
) -> Result<Vec<PlayerSpec>> {
    let mut players = Vec::new();
    LIST.read(Lines::open(path)?, &|message| control.warn(message), |line| {
        if players.len() == MAX_PLAYERS {
            refuse!("{line}: a tournament has at most {MAX_PLAYERS} players");
        }
        let player = settings.player(&line.text);
        let player = player.and_then(|player| catalog::vet(game, &player).map(|()| player));
        players.push(player.map_err(|error| error.within(&line))?);
        Ok(())
    })?;
    if players.is_empty() {
        refuse!("{}: the file names no player", path.display());
    }
    Ok(players)
}
