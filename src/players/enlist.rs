//! From a player's name to the player.

use super::{Entrant, Options, PlayerSpec, Roster, Source, bot, domemo, mnk, reversi};
use crate::control::Control;
use crate::error::{Error, Result, refuse};
use crate::text::{did_you_mean, listed, plain, quoted};

/// Makes the player that `spec` names, or says what is wrong with the name.
pub fn enlist<G: Roster>(game: &G, spec: &PlayerSpec, control: &Control) -> Result<Entrant<G>> {
    let mut entrant = match &spec.source {
        Source::Builtin(text) => builtin(game, text)?,
        Source::Table(path) => {
            game.table(&spec.folder.clone().unwrap_or_default().join(path), control)?
        }
        Source::Closure(closure) => game.closure(closure)?,
        Source::Bot(command) => bot::entrant(game, command, spec)?,
        Source::Engine(command) => game.engine(command, spec)?,
    };
    if let Some(timings) = &spec.settings.timings {
        entrant = timings.watch(&spec.label, entrant);
    }
    entrant.label.clone_from(&spec.label);
    entrant.ask = spec.settings.ask;
    Ok(entrant)
}

fn builtin<G: Roster>(game: &G, typed: &str) -> Result<Entrant<G>> {
    let text = plain(typed).to_lowercase();
    let (name, options) = text.split_once(':').unwrap_or((&text, ""));
    let builtins = game.builtins();
    let Some(builtin) = builtins.iter().find(|builtin| builtin.names.contains(&name.trim())) else {
        if mnk::is_rung(name.trim()) {
            let (name, game, ladder) = (quoted(name), game.name(), listed(game.ladder(), "and"));
            refuse!("{name} is a rung of the tic-tac-toe ladder; that of {game} has {ladder}");
        }
        if domemo::NAMES.contains(&name.trim()) {
            refuse!("{} plays DOMEMO (--game domemo), not {}", quoted(name), game.name());
        }
        if reversi::is_rung(name.trim()) {
            refuse!("{} plays Reversi (--game reversi), not {}", quoted(name), game.name());
        }
        let names = builtins.iter().flat_map(|builtin| builtin.names.iter().copied());
        return Err(unknown(typed, &game.name(), did_you_mean(name, names)));
    };
    let build = || {
        let mut options = Options::parse(options)?;
        let mut entrant = (builtin.build)(game, &mut options)?;
        entrant.is_random = builtin.names.contains(&"random");
        options.finish().map(|()| entrant)
    };
    build().map_err(|error| error.within(name))
}

fn unknown(typed: &str, game: &str, nearest: String) -> Error {
    let name = typed.split(':').next().unwrap_or(typed);
    let hint = if name.eq_ignore_ascii_case("human") {
        "; to play a game yourself, use `tttbench play`".to_owned()
    } else if name.to_lowercase().ends_with(".csv") {
        format!("; to play a policy table, write {}", quoted(&format!("table:{typed}")))
    } else if name.contains(['.', '/', '\\']) {
        let runner = if typed.ends_with(".py") && !typed.contains(' ') { "python3 " } else { "" };
        format!("; to run a program, write {}", quoted(&format!("\"cmd:{runner}{typed}\"")))
    } else {
        let list = if game == "ttt" { String::new() } else { format!(" --game {game}") };
        format!(" (`tttbench players{list}` lists them){nearest}")
    };
    Error::input(format!("unknown player {} for {game}{hint}", quoted(name)))
}
