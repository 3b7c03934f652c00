//! Games as GGF and SGF, for the programs that show them.

use tttbench_core::game::Picture;
use tttbench_core::notation::Standing;
use tttbench_core::notation::game_files::{Rules, ggf, sgf};
use tttbench_core::text::printable;

use crate::commands::judge::Forfeited;

pub struct ExportedGame<'a> {
    pub rules: Rules,
    pub start: &'a Picture,
    pub mover: usize,
    pub moves: &'a [String],
    pub players: Option<&'a [String; 2]>,
    pub result: Standing,
    /// The first side's lead, in a finished game that has one.
    pub margin: Option<i32>,
    pub forfeited: Option<Forfeited>,
}

pub fn render_ggf(games: &[ExportedGame]) -> String {
    let line = |game: &ExportedGame| {
        let squares = game.start.cells.len() as i32;
        let result = match (game.margin, game.forfeited) {
            (Some(margin), None) => format!("{margin:+}.000"),
            _ if game.result == Standing::Playing => "?".to_owned(),
            _ if game.result == Standing::Draw => "+0.000:s".to_owned(),
            (_, forfeited) => {
                let lead = if game.result == Standing::First { squares } else { -squares };
                let is_on_time = forfeited.is_some_and(|it| it.is_on_time);
                format!("{lead:+}.000:{}", if is_on_time { 't' } else { 'r' })
            }
        };
        // GGF has no way to escape a bracket.
        let tags = tags(game, &result, |name| name.replace(['[', ']', '\\'], "_"));
        ggf::write(&tags, game.start, game.mover, game.moves) + "\n"
    };
    games.iter().map(line).collect()
}

pub fn render_sgf(games: &[ExportedGame]) -> String {
    let line = |game: &ExportedGame| {
        let how = match game.forfeited {
            Some(forfeited) => (if forfeited.is_on_time { "T" } else { "F" }).to_owned(),
            None => game.margin.map(|margin| margin.abs().to_string()).unwrap_or_default(),
        };
        let result = match game.result {
            Standing::First => format!("B+{how}"),
            Standing::Second => format!("W+{how}"),
            Standing::Draw => "0".to_owned(),
            Standing::Playing => "?".to_owned(),
        };
        let tags = tags(game, &result, |name| name.replace('\\', "\\\\").replace(']', "\\]"));
        sgf::write(game.rules, &tags, game.start, game.mover, game.moves) + "\n"
    };
    games.iter().map(line).collect()
}

fn tags(game: &ExportedGame, result: &str, escape: fn(&str) -> String) -> String {
    let [first, second] =
        [0, 1].map(|seat| escape(&printable(game.players.map_or("?", |names| &names[seat]))));
    format!("PB[{first}]PW[{second}]RE[{result}]")
}
