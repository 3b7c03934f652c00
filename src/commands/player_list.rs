//! A file that names the players of a tournament or a class.

use std::path::Path;

use tttbench_core::control::Control;
use tttbench_core::error::{Error, Result, refuse};
use tttbench_core::io::{Lines, List, SecondColumn};
use tttbench_runner::arena::MAX_PLAYERS;
use tttbench_runner::spec::{PlayerSpec, Settings, Source};

use crate::catalog::GameSpec;
use crate::commands::build_player::CheckPlayer;

const MAX_IN_A_CLASS: usize = 100_000;
const LIST: List =
    List { entry: &["player", "players", "name"], second_column: SecondColumn::Nothing };

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Purpose {
    /// A player that cannot be made is an error.
    Tournament,
    /// Such a player gets a row that says so.
    Class,
}

/// The players that are named, and then those of a list. A `*` stands for all that it matches.
pub fn entrants(
    named: &[PlayerSpec],
    list: Option<&Path>,
    purpose: Purpose,
    game: GameSpec,
    settings: &Settings,
    control: &Control,
) -> Result<Vec<PlayerSpec>> {
    let mut players = Vec::new();
    for player in settings.given_to_all(named) {
        // A mistyped built-in name is an error, and not a failed submission.
        if matches!(player.source, Source::Builtin(_)) {
            game.run(CheckPlayer(&player), control)?;
        }
        players.extend(player.with_wildcards_expanded(purpose == Purpose::Class, control)?);
    }
    if let Some(path) = list {
        players.extend(read_players(path, purpose, game, settings, control)?);
    }
    Ok(players)
}

/// The players of a list, before the game is known. Errors are left to [`entrants`], and so is a
/// pipe, which can be read only once.
pub fn peek_at(list: &Path) -> Vec<PlayerSpec> {
    let mut players = Vec::new();
    if list.is_file()
        && let Ok(lines) = Lines::open(list)
    {
        _ = LIST.read(lines, &|text| text.contains(':'), &|_| {}, |line| {
            players.extend(line.text.parse());
            Ok(())
        });
    }
    players
}

fn read_players(
    path: &Path,
    purpose: Purpose,
    game: GameSpec,
    settings: &Settings,
    control: &Control,
) -> Result<Vec<PlayerSpec>> {
    let mut players = Vec::new();
    let check = |player: &PlayerSpec| game.run(CheckPlayer(player), control);
    let read = |text: &str| {
        let found =
            settings.player(text)?.with_wildcards_expanded(purpose == Purpose::Class, control)?;
        found.iter().filter(|_| purpose == Purpose::Tournament).try_for_each(check)?;
        Ok::<_, Error>(found)
    };
    // A bot or a table that cannot be used is an error, and must not be skipped as a title.
    let is_player = |text: &str| {
        let is_usable =
            |it: PlayerSpec| !matches!(it.source, Source::Builtin(_)) || check(&it).is_ok();
        settings.player(text).is_ok_and(is_usable)
    };
    let (what, most) = match purpose {
        Purpose::Tournament => ("tournament", MAX_PLAYERS),
        Purpose::Class => ("class", MAX_IN_A_CLASS),
    };
    LIST.read(Lines::open(path)?, &is_player, &|message| control.warn(message), |line| {
        players.extend(read(&line.text).map_err(|error| error.within(&line))?);
        if players.len() > most {
            refuse!("{line}: a {what} has at most {most} players");
        }
        Ok(())
    })?;
    if players.is_empty() {
        refuse!("{}: the file names no player", path.display());
    }
    Ok(players)
}
