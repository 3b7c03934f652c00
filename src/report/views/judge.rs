//! One judged game with its board, or a file of them with its mismatches.

use tttbench_core::notation::game_files::Rules;
use tttbench_core::notation::{Claim, Standing};
use tttbench_core::text::marks::Wording;
use tttbench_core::text::{count, counted};

use crate::commands::judge::{
    JudgeReport, Judged, JudgedRanking, Judgement, RankedJudgement, Ranking, Unreached,
};
use crate::report::{Diagram, Document, ExportedGame, Format, Report, Table, or_blank};

/// A longer list of winning lines is cut short in text. JSON has them all.
const MAX_LINES_SHOWN: usize = 24;

impl Report for Judgement {
    fn document(&self, wording: Wording) -> Document {
        let mut document = Document::default();
        if let (Some((picture, highlights)), [game]) = (&self.ending, &self.games[..]) {
            let board = Diagram::new(picture.clone(), "", wording);
            document.boards([Diagram { highlights: (*highlights).into(), ..board }]);
            self.add_game(&mut document, game, wording);
        } else {
            self.add_file(&mut document, wording);
        }
        document.facts("refused", self.refused.summary());
        document.facts("notation", self.notation);
        if let Some(unreached) = &self.unreached {
            self.add_coverage(&mut document, unreached, wording);
        }
        document
    }

    fn sheet(&self) -> Table {
        self.table(self.games.iter(), Wording::default())
    }
}

impl Judgement {
    fn add_game(&self, document: &mut Document, game: &Judged, wording: Wording) {
        let verdict = if game.mismatch { "a mismatch" } else { "it matches" };
        let expected =
            game.expected.map(|claim| format!("{}: {verdict}", self.claim(claim, wording)));
        document.fact("result", self.result(game, wording));
        document.facts("expected", expected);
        document.facts("moves", game.moves.as_ref().map(|moves| moves.join(" ")));
    }

    fn add_file(&self, document: &mut Document, wording: Wording) {
        if self.mismatches > 0 {
            document.table(self.table(self.games.iter().filter(|game| game.mismatch), wording));
        }
        let games =
            |is: &dyn Fn(&Judged) -> bool| self.games.iter().filter(|g| is(g)).count() as u64;
        let split = Standing::ALL.map(|standing| {
            let is_it = |game: &Judged| game.result == standing && game.ended_early.is_none();
            format!("{} {}", self.standing(standing, wording), count(games(&is_it)))
        });
        let early = games(&|game| game.ended_early.is_some());
        let more =
            if early > 0 { format!(", ended early {}", count(early)) } else { String::new() };
        let all = count(self.games.len() as u64);
        // A record expects a forfeited game to be unfinished, and that is checked.
        let is_checked = |game: &Judged| {
            game.expected
                .is_some_and(|it| game.ended_early.is_none() || it == Claim::Standing(game.result))
        };
        let checked = counted(games(&is_checked), "expected result");
        document.fact("games", format!("{all} ({}{more})", split.join(", ")));
        document.fact("mismatches", format!("{} in {checked}", count(self.mismatches)));
    }

    fn add_coverage(&self, document: &mut Document, unreached: &Unreached, wording: Wording) {
        let Unreached { of, either, first, second } = unreached;
        document.fact("winning lines", format!("{} of {of} reached", of - either.len()));
        document.facts("never reached", short_list(either.iter()));
        for (missed, other) in [(second, self.sides[0]), (first, self.sides[1])] {
            let lines = missed.iter().filter(|line| !either.contains(line));
            document.facts(&format!("only by {}", wording.shown(other)), short_list(lines));
        }
    }

    fn table<'a>(&self, games: impl Iterator<Item = &'a Judged>, wording: Wording) -> Table {
        let mut table = Table::new(["line", "expected", "result", "game"]).with_word_columns(1..4);
        for game in games {
            table.row([
                or_blank(game.line),
                // The table can be judged again, and a list has no way to say that a game was stopped.
                or_blank(game.expected.map(|claim| match game.ended_early {
                    Some(_) => self.result(game, wording),
                    None => self.claim(claim, wording),
                })),
                self.result(game, wording),
                game.moves.as_ref().map_or_else(
                    || wording.shown(&game.board).into_owned(),
                    |moves| moves.join(" "),
                ),
            ]);
        }
        table
    }

    fn result(&self, game: &Judged, wording: Wording) -> String {
        let score =
            game.score.map(|score| format!(" ({})", self.claim(Claim::Score(score), wording)));
        self.standing(game.result, wording) + &score.unwrap_or_default()
    }

    fn claim(&self, claim: Claim, wording: Wording) -> String {
        match claim {
            Claim::Standing(standing) => self.standing(standing, wording),
            Claim::Score(score) => format!("{} {score}", self.sides[0]),
            Claim::Margin(lead) => format!("{} {lead:+}", self.sides[0]),
            Claim::NoWinForFirst => format!("{} does not win", wording.shown(self.sides[0])),
            Claim::Both([first, second]) => format!("{first}-{second}"),
        }
    }

    fn standing(&self, standing: Standing, wording: Wording) -> String {
        match standing {
            Standing::First => format!("{} wins", wording.shown(self.sides[0])),
            Standing::Second => format!("{} wins", wording.shown(self.sides[1])),
            Standing::Draw => "draw".to_owned(),
            Standing::Playing => "playing".to_owned(),
        }
    }
}

fn short_list<'a>(lines: impl Iterator<Item = &'a Vec<String>>) -> Option<String> {
    let lines = Vec::from_iter(lines.map(|line| line.join(" ")));
    let (shown, rest) = lines.split_at(lines.len().min(MAX_LINES_SHOWN));
    let more = if rest.is_empty() { String::new() } else { format!(" and {} more", rest.len()) };
    (!lines.is_empty()).then(|| shown.join(", ") + &more)
}

impl Report for JudgeReport {
    const FORMATS: &'static [Format] =
        &[Format::Text, Format::Json, Format::Csv, Format::Markdown, Format::Ggf, Format::Sgf];

    fn offers(&self, format: Format) -> bool {
        let rules = if let Self::Boards(judgement) = self { judgement.rules } else { None };
        match format {
            Format::Ggf => matches!(rules, Some(Rules::Othello { .. })),
            Format::Sgf => rules.is_some(),
            _ => true,
        }
    }

    fn games(&self) -> Vec<ExportedGame<'_>> {
        let Self::Boards(judgement) = self else { return Vec::new() };
        Vec::from_iter(judgement.games.iter().filter_map(|game| {
            let (start, mover) = game
                .start
                .as_deref()
                .map_or((&judgement.blank, 0), |(start, mover)| (start, *mover));
            Some(ExportedGame {
                rules: judgement.rules?,
                start,
                mover,
                moves: game.moves.as_deref().unwrap_or_default(),
                players: game.players.as_deref(),
                result: game
                    .forfeited
                    .map(|it| it.result)
                    .or(game.ended_early)
                    .unwrap_or(game.result),
                margin: game.score.map(|score| 2 * score as i32 - start.cells.len() as i32),
                forfeited: game.forfeited,
            })
        }))
    }

    fn document(&self, wording: Wording) -> Document {
        match self {
            Self::Boards(judgement) => judgement.document(wording),
            Self::Ranked(judgement) => document(judgement),
        }
    }

    fn sheet(&self) -> Table {
        match self {
            Self::Boards(judgement) => judgement.sheet(),
            Self::Ranked(judgement) => table(judgement.games.iter()),
        }
    }
}

fn document(RankedJudgement { games, mismatches, refused, .. }: &RankedJudgement) -> Document {
    let mut document = Document::default();
    if *mismatches > 0 {
        document.table(table(games.iter().filter(|game| game.mismatch)));
    }
    document.fact("games", count(games.len() as u64));
    document.fact("mismatches", count(*mismatches));
    document.facts("refused", refused.summary());
    document
}

fn table<'a>(games: impl Iterator<Item = &'a JudgedRanking>) -> Table {
    let describe = |Ranking { ranks, calls }: &Ranking| format!("ranks {ranks:?}, calls {calls:?}");
    let mut table = Table::new(["line", "expected", "result"]).with_word_columns(1..3);
    for JudgedRanking { line, expected, result, .. } in games {
        let result = result.as_ref().map_or("playing".to_owned(), describe);
        table.row([line.to_string(), describe(expected), result]);
    }
    table
}
