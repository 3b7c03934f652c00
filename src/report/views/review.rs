//! Reviewed games: each move's value, and the mistakes as boards.

use tttbench_core::game::{MoveSet, MoveWord, Verdict};
use tttbench_core::message::{message, option_with};
use tttbench_core::notation::Standing;
use tttbench_core::review::{MistakeBoard, ReviewedMove};
use tttbench_core::search::mistake::Mistake;
use tttbench_core::text::marks::Wording;
use tttbench_core::text::{count, counted, percent};

use super::faults::FORFEITS;
use crate::commands::review::{Review, ReviewedGame};
use crate::report::page::{NO_BETTER_MOVE_FOUND, Page};
use crate::report::{Diagram, Document, Format, Report, ShownGame, Table, or_blank};

const MAX_LISTED: usize = 100;
/// The most games that a page shows.
const MAX_DRAWN: usize = 50;
pub const LEGEND: &str = "? marks the move that was played, and ! the better ones.";

impl Report for Review {
    const FORMATS: &'static [Format] = Format::WITH_PAGE;

    fn page(&self, wording: Wording) -> Page {
        let mut page = Page::from(self.overview(wording));
        let mut games = Vec::from_iter(&self.games);
        if !self.is_detailed || games.len() > MAX_DRAWN {
            let mut sentences = Vec::from_iter(self.put_losses_first(&mut games));
            sentences.extend((games.len() > MAX_DRAWN).then(|| {
                let all = count(games.len() as u64);
                wording.say(&message!(
                    "This page holds {MAX_DRAWN} of the {all} games; {} shows any other.",
                    option_with("only", "N")
                ))
            }));
            if !sentences.is_empty() {
                page.write(|it| it.text(sentences.join(" ")));
            }
        }
        for (place, game) in games.into_iter().take(MAX_DRAWN).enumerate() {
            let title = format!("{}; {}", self.title(game, wording), self.result(game, wording));
            page.fold(&title, place == 0, |document| self.detail(document, game, wording));
        }
        page
    }

    fn document(&self, wording: Wording) -> Document {
        let mut document = self.overview(wording);
        if self.is_detailed {
            for game in &self.games {
                document.heading(self.title(game, wording));
                self.detail(&mut document, game, wording);
            }
            return document;
        }
        let mut table = Table::new([
            "game",
            &wording.shown(self.sides[0]),
            &wording.shown(self.sides[1]),
            "result",
            "mistakes",
            "decided by",
        ])
        .with_word_columns([1, 2, 3, 5]);
        for game in self.games.iter().take(MAX_LISTED) {
            let mistakes = game.moves.iter().filter(|it| it.kind.is_some()).count() as u64
                + u64::from(game.forfeit);
            table
                .row([count(game.number)])
                .and([0, 1].map(|seat| self.seated(game, seat, wording).0));
            table.and([self.result(game, wording), count(mistakes), decision(game, wording)]);
        }
        document.table(table);
        let more = self.games.len().saturating_sub(MAX_LISTED) as u64;
        let cut = if more > 0 {
            format!("{} more are in JSON and CSV. ", count(more))
        } else {
            String::new()
        };
        document.text(
            wording.say(&message!("{cut}{} shows each move of game N.", option_with("only", "N"))),
        );
        document
    }

    fn brief(&self, wording: Wording) -> Document {
        let mut brief = self.overview(wording);
        if let [game] = &self.games[..] {
            brief.fact("result", self.result(game, wording));
            brief.facts("decided by", Some(decision(game, wording)).filter(|it| !it.is_empty()));
        }
        brief
    }

    fn sheet(&self) -> Table {
        let mut sheet = Table::new([
            "game",
            "move_number",
            "side",
            "player",
            "move",
            "before",
            "after",
            "mistake",
            "best",
            "better",
            "given",
        ]);
        let has_estimates = self.games.iter().flat_map(|game| &game.moves).any(has_estimate);
        sheet.and(["estimate_before", "estimate_after"].into_iter().filter(|_| has_estimates));
        for game in &self.games {
            for it in &game.moves {
                let player = &game.players[usize::from(it.side != self.sides[0])];
                sheet.row([
                    &game.number.to_string(),
                    &it.move_number.to_string(),
                    it.side,
                    player,
                    it.mv,
                ]);
                sheet.and([it.before, it.after].map(|value| or_blank(value.map(Verdict::name))));
                sheet.and([
                    or_blank(it.kind.map(Mistake::name)),
                    or_blank(it.best.as_ref().map(|best| best.join(" "))),
                    it.better.join(" "),
                    it.given.to_string(),
                ]);
                let estimates = [it.estimate_before, it.estimate_after].map(or_blank);
                sheet.and(estimates.into_iter().filter(|_| has_estimates));
            }
        }
        sheet
    }
}

impl Review {
    fn overview(&self, wording: Wording) -> Document {
        let games = counted(self.games.len() as u64, "game");
        let mut document = Document::new(format!("Review of {games} of {}", self.header.game));
        document.table(self.accuracies(wording));
        document.facts(
            "note",
            (self.unsolved_mistakes > 0).then(|| {
                format!(
                    "accuracy needs the value of every move, so it leaves out {} in positions that \
                 are not fully solved",
                    counted(self.unsolved_mistakes, "mistake")
                )
            }),
        );
        document
            .facts("partial", self.partial.then_some("it was interrupted, so games are missing"));
        document.facts("refused", self.refused.summary());
        document
    }

    fn title(&self, game: &ReviewedGame, wording: Wording) -> String {
        let [(first, first_side), (second, second_side)] =
            [0, 1].map(|it| self.seated(game, it, wording));
        let sides = first_side.zip(second_side).map(|(a, b)| format!(" ({a} against {b})"));
        format!("Game {}: {first} against {second}{}", count(game.number), or_blank(sides))
    }

    /// Who had a seat: a player and its side, or only the side if the game names no players.
    fn seated(
        &self,
        game: &ReviewedGame,
        seat: usize,
        wording: Wording,
    ) -> (String, Option<String>) {
        let side = wording.shown(self.sides[seat]).into_owned();
        match self.has_labels && game.players != self.sides {
            true => (game.players[seat].clone(), Some(side)),
            false => (side, None),
        }
    }

    /// Sorts the games that the first player lost before its draws, and those before its wins.
    /// Says how they are ordered, if that is worth saying.
    fn put_losses_first(&self, games: &mut [&ReviewedGame]) -> Option<String> {
        let player = self.players.first().filter(|_| self.has_labels).map(|it| &it.player);
        let rank = |game: &&ReviewedGame| match game.result {
            Standing::Draw | Standing::Playing => 1,
            won if player.is_none_or(|it| *it == game.players[1 - won as usize]) => 0,
            _ => 2,
        };
        games.sort_by_key(rank);
        match (player, rank(games.first()?)) {
            (Some(player), 0) => Some(format!("The losses of {player} come first.")),
            (Some(player), 1) => {
                Some(format!("{player} lost no game. The games that nobody won come first."))
            }
            (Some(player), _) => Some(format!("{player} lost no game.")),
            (None, 0) => Some("The games that someone lost come first.".to_owned()),
            (None, _) => None,
        }
    }

    fn name(&self, player: &str, wording: Wording) -> String {
        if self.has_labels { player.to_owned() } else { wording.shown(player).into_owned() }
    }

    fn accuracies(&self, wording: Wording) -> Table {
        let mut table =
            Table::new(["player", "games", "mistakes", "decisive positions", "accuracy", "chance"]);
        for player in &self.players {
            let accuracy = player.accuracy.as_ref();
            table.row([
                &self.name(&player.player, wording),
                &count(player.games),
                &count(player.mistakes),
            ]);
            let none = if self.unsolved_mistakes > 0 { "-" } else { "0" };
            table.and([accuracy.map_or(none.to_owned(), |it| count(it.positions))]);
            let shares = [accuracy.map(|it| it.estimate), accuracy.map(|it| it.random)];
            table.and(shares.map(|share| share.map_or("-".to_owned(), percent)));
        }
        table
    }

    fn result(&self, game: &ReviewedGame, wording: Wording) -> String {
        let how = if game.forfeit {
            " by forfeit"
        } else if game.on_time {
            " on time"
        } else {
            ""
        };
        match game.result {
            Standing::Draw => format!("draw{how}"),
            Standing::Playing => "unfinished".to_owned(),
            won => match self.seated(game, won as usize, wording) {
                (player, Some(side)) => format!("{player} wins as {side}{how}"),
                (side, None) => format!("{side} wins{how}"),
            },
        }
    }

    fn detail(&self, document: &mut Document, game: &ReviewedGame, wording: Wording) {
        document.fact("result", self.result(game, wording));
        let opening =
            (game.opening > 0).then(|| counted(game.boards.moves_among(game.opening), "move"));
        document.facts(
            "opening",
            opening.map(|moves| format!("{moves}, which the players were given")),
        );
        document.fact("decided by", decision(game, wording));
        let cut_short_by = match () {
            () if game.forfeit => FORFEITS,
            () if game.on_time => "runs out of time",
            () => "",
        };
        let boards = ShownGame {
            number: Some(game.number),
            ..ShownGame::new(&game.boards, cut_short_by, wording)
        };
        document.game(boards, |it| Self::add_moves(it, game, wording));
    }

    fn add_moves(document: &mut Document, game: &ReviewedGame, wording: Wording) {
        let mut table = Table::new(["", "side", "move", "before", "after", "mistake", "better"])
            .with_word_columns(1..7);
        for (it, ply) in game.moves.iter().zip(&game.boards.plies) {
            let value = |value: Option<Verdict>, estimate: Option<f64>| {
                value
                    .map(|it| it.name().to_owned())
                    .or(estimate.map(|it| format!("about {it:+.0}").replace("-0", "+0")))
            };
            let values =
                match [value(it.before, it.estimate_before), value(it.after, it.estimate_after)] {
                    [None, None] => ["not solved", ""].map(String::from),
                    values => values.map(|value| value.unwrap_or("not solved".to_owned())),
                };
            let number = (!ply.is_pass).then_some(it.move_number);
            table.row([&or_blank(number), &*wording.shown(it.side), it.mv]).and(values);
            let remark =
                kind_in_words(it.kind, it.win_in).or(it.given.then(|| "(given)".to_owned()));
            let is_unknown = it.kind.is_some() && it.better.is_empty();
            let better = if is_unknown { "not solved".to_owned() } else { few(&it.better, " ") };
            table.and([or_blank(remark), better]);
        }
        document.table(table);
        if game.moves.iter().any(has_estimate) {
            document.text(
                "A number is no proof: it is the final margin that expert expects for the mover.",
            );
        }
        let boards =
            Vec::from_iter(game.moves.iter().filter_map(|it| mistake_diagram(it, wording)));
        if !boards.is_empty() {
            document.text(LEGEND);
            document.boards(boards);
        }
    }
}

fn has_estimate(it: &ReviewedMove) -> bool {
    it.estimate_before.or(it.estimate_after).is_some()
}

fn decision(game: &ReviewedGame, wording: Wording) -> String {
    match game.decided_by {
        Some(index) if index < game.opening => {
            format!("the given opening, at move {}", game.moves[index].move_number)
        }
        Some(index) if game.moves[index].before.is_none() => {
            let mistake = mistake_in_words(&game.moves[index], wording);
            format!("{mistake}, or an earlier move that is not solved")
        }
        Some(index) => mistake_in_words(&game.moves[index], wording),
        None if game.on_time => "the clock".to_owned(),
        None if game.forfeit => "the forfeit".to_owned(),
        None if game.result == Standing::Playing => "nothing yet".to_owned(),
        None => match game.moves.iter().rfind(|it| it.before.and(it.after).is_none()) {
            Some(unsolved) if unsolved.given => "the given opening".to_owned(),
            Some(unsolved) => {
                format!("move {} or an earlier one, which is not solved", unsolved.move_number)
            }
            None => "no mistake: best play ends so".to_owned(),
        },
    }
}

pub fn move_in_words(it: &ReviewedMove, wording: Wording) -> String {
    format!("move {}, where {} plays {}", it.move_number, wording.shown(it.side), it.mv)
}

pub fn mistake_in_words(it: &ReviewedMove, wording: Wording) -> String {
    let better = match it.better[..] {
        [] => NO_BETTER_MOVE_FOUND.to_owned(),
        _ => format!("better is {}", few(&it.better, " or ")),
    };
    format!(
        "{} ({}; {better})",
        move_in_words(it, wording),
        or_blank(kind_in_words(it.kind, it.win_in))
    )
}

pub fn kind_in_words(kind: Option<Mistake>, win_in: Option<u8>) -> Option<String> {
    Some(format!("{}{}", kind?.name(), or_blank(win_in.map(|moves| format!(" in {moves}")))))
}

/// On a large board there may be hundreds of moves, which only a drawing shows well.
pub fn few(moves: &[MoveWord], separator: &str) -> String {
    const MAX_NAMED: usize = 8;
    if moves.len() > MAX_NAMED { format!("any of {}", moves.len()) } else { moves.join(separator) }
}

pub fn mistake_diagram(it: &ReviewedMove, wording: Wording) -> Option<Diagram> {
    let MistakeBoard { picture, played, better } = it.board.as_deref()?;
    let notes = better.into_iter().map(|cell| (cell, "!")).chain([(*played, "?")]);
    Some(Diagram {
        notes: notes.map(|(cell, mark)| (cell, mark.to_owned())).collect(),
        highlights: MoveSet::only(*played),
        shows_mistake: true,
        ..Diagram::new(
            picture.clone(),
            format!(
                "{}. {}: {}",
                it.move_number,
                wording.shown(it.side),
                kind_in_words(it.kind, it.win_in)?
            ),
            wording,
        )
    })
}
