//! A file that names a tournament's players.

use std::path::Path;

use crate::arena::MAX_PLAYERS;
use crate::catalog::GameSpec;
use crate::commands::build_player::CheckPlayer;
use crate::control::Control;
use crate::error::{Result, refuse};
use crate::io::{Lines, List, SecondColumn};
use crate::players::{PlayerSpec, Settings, Source};

const LIST: List =
    List { entry: &["player", "players", "name"], second_column: SecondColumn::Nothing };

pub fn read_players(
    path: &Path,
    game: GameSpec,
    settings: &Settings,
    control: &Control,
) -> Result<Vec<PlayerSpec>> {
    let mut players = Vec::new();
    let read = |text: &str| {
        let player = settings.player(text)?;
        game.run(CheckPlayer(&player), control).map(|()| player)
    };
    // A bot or a table that cannot be used is an error, and no title.
    let is_player = |text: &str| match settings.player(text).map(|player| player.source) {
        Ok(Source::Builtin(_)) => read(text).is_ok(),
        other => other.is_ok(),
    };
    LIST.read(Lines::open(path)?, &is_player, &|message| control.warn(message), |line| {
        if players.len() == MAX_PLAYERS {
            refuse!("{line}: a tournament has at most {MAX_PLAYERS} players");
        }
        players.push(read(&line.text).map_err(|error| error.within(&line))?);
        Ok(())
    })?;
    if players.is_empty() {
        refuse!("{}: the file names no player", path.display());
    }
    Ok(players)
}
