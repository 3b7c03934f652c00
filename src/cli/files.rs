//! Keeps a command from writing over a file that it uses for something else.

use std::path::PathBuf;

use clap::ArgMatches;
use tttbench_core::error::Result;
use tttbench_core::io::require_apart;
use tttbench_runner::engines::files_of;
use tttbench_runner::spec::PlayerSpec;

use super::Global;
use crate::catalog::GameSpec;
use crate::commands::player_list::peek_at;

/// The arguments that name a file to write. Any other path is read.
const WRITTEN: [&str; 5] = ["outputs", "record", "bot_log", "save_baseline", "save_positions"];

pub fn require_no_clash(arguments: &ArgMatches, global: &Global) -> Result<()> {
    let ids = arguments.ids().map(|id| id.as_str());
    let named =
        ids.flat_map(|id| values::<PathBuf>(arguments, id).map(move |path| (id, path.clone())));
    let of_players = players(arguments, global).flat_map(|player| files_of(&player));
    let files = Vec::from_iter(named.chain(of_players.map(|path| ("player", path))));
    for (writer, written) in files.iter().filter(|(id, _)| WRITTEN.contains(id)) {
        // `--save-baseline` may overwrite the file that `--baseline` reads.
        let is_rival =
            |other: &str| other != *writer && (*writer, other) != ("save_baseline", "baseline");
        let mut rivals = files.iter().filter(|(other, _)| is_rival(other));
        rivals.try_for_each(|(_, kept)| require_apart(written, kept))?;
    }
    Ok(())
}

/// Every argument that could be a player.
pub fn players(arguments: &ArgMatches, global: &Global) -> impl Iterator<Item = PlayerSpec> {
    let words = arguments.ids().flat_map(|id| values::<String>(arguments, id.as_str()));
    let host_players = global.caller.iter().flat_map(|caller| caller.players.clone());
    words.filter_map(|word| word.parse().ok()).chain(host_players)
}

/// The game that the style of a player implies, whether it is named or in a list.
pub fn implied_game(arguments: &ArgMatches, global: &Global) -> Option<GameSpec> {
    let listed = values::<PathBuf>(arguments, "players").flat_map(|list| peek_at(list));
    GameSpec::implied_by_players(&Vec::from_iter(players(arguments, global).chain(listed)))
}

fn values<'a, T: Clone + Send + Sync + 'static>(
    arguments: &'a ArgMatches,
    id: &str,
) -> impl Iterator<Item = &'a T> + use<'a, T> {
    arguments.try_get_many::<T>(id).ok().flatten().into_iter().flatten()
}
