//! One judged game with its board, or a file of them with its mismatches.

use crate::commands::judge::{Judged, Judgement, Unreached};
use crate::notation::{Claim, Standing};
use crate::report::{Diagram, Document, Report, Table};
use crate::text::{count, counted};

/// A longer list of winning lines is cut short in text. JSON has them all.
const MOST_LINES_SHOWN: usize = 24;

impl Report for Judgement {
    fn document(&self) -> Document {
        let mut document = Document::default();
        let mut facts = match (&self.ending, &self.games[..]) {
            (Some((picture, highlights)), [game]) => {
                let highlights = *highlights;
                document.boards([Diagram { highlights, ..Diagram::new(picture.clone(), "") }]);
                self.facts_of_game(game)
            }
            _ => {
                if self.mismatches > 0 {
                    document.table(self.table(self.games.iter().filter(|game| game.mismatch)));
                }
                self.facts_of_file()
            }
        };
        facts.extend(self.refused.fact().map(|(name, lines)| (name.to_owned(), lines)));
        facts.extend(self.notation.map(|name| ("notation".to_owned(), name.to_owned())));
        facts.extend(self.unreached.iter().flat_map(|unreached| self.coverage(unreached)));
        document.facts(facts);
        document
    }

    fn sheet(&self) -> Table {
        self.table(self.games.iter())
    }
}

impl Judgement {
    fn facts_of_game(&self, game: &Judged) -> Vec<(String, String)> {
        let verdict = if game.mismatch { "a mismatch" } else { "it matches" };
        let facts = [
            ("result", Some(self.result(game))),
            ("expected", game.expected.map(|claim| format!("{}: {verdict}", self.claim(claim)))),
            ("moves", game.moves.as_ref().map(|moves| moves.join(" "))),
        ];
        facts.into_iter().filter_map(|(name, value)| Some((name.to_owned(), value?))).collect()
    }

    fn facts_of_file(&self) -> Vec<(String, String)> {
        let games =
            |is: &dyn Fn(&Judged) -> bool| self.games.iter().filter(|g| is(g)).count() as u64;
        let split = Standing::ALL.map(|standing| {
            format!("{} {}", self.standing(standing), count(games(&|game| game.result == standing)))
        });
        let checked = counted(games(&|game| game.expected.is_some()), "expected result");
        vec![
            (
                "games".to_owned(),
                format!("{} ({})", count(self.games.len() as u64), split.join(", ")),
            ),
            ("mismatches".to_owned(), format!("{} in {checked}", count(self.mismatches))),
        ]
    }

    fn coverage(
        &self,
        Unreached { of, either, first, second }: &Unreached,
    ) -> Vec<(String, String)> {
        let mut facts =
            vec![("winning lines".to_owned(), format!("{} of {of} reached", of - either.len()))];
        let mut list = |name: String, lines: Vec<String>| {
            let (shown, rest) = lines.split_at(lines.len().min(MOST_LINES_SHOWN));
            let more =
                if rest.is_empty() { String::new() } else { format!(" and {} more", rest.len()) };
            facts.extend((!lines.is_empty()).then(|| (name, shown.join(", ") + &more)));
        };
        list("never reached".to_owned(), either.iter().map(|line| line.join(" ")).collect());
        for (missed, other) in [(second, self.sides[0]), (first, self.sides[1])] {
            let lines = missed.iter().filter(|line| !either.contains(line));
            list(format!("only by {other}"), lines.map(|line| line.join(" ")).collect());
        }
        facts
    }

    fn table<'a>(&self, games: impl Iterator<Item = &'a Judged>) -> Table {
        let mut table = Table::new(["line", "expected", "result", "game"]).with_word_columns(1..4);
        for game in games {
            table.row([
                game.line.map(|line| line.to_string()).unwrap_or_default(),
                game.expected.map(|claim| self.claim(claim)).unwrap_or_default(),
                self.result(game),
                game.moves.as_ref().map_or_else(|| game.board.clone(), |moves| moves.join(" ")),
            ]);
        }
        table
    }

    fn result(&self, game: &Judged) -> String {
        let score = game.score.map(|score| format!(" ({})", self.claim(Claim::Score(score))));
        self.standing(game.result) + &score.unwrap_or_default()
    }

    fn claim(&self, claim: Claim) -> String {
        match claim {
            Claim::Standing(standing) => self.standing(standing),
            Claim::Score(score) => format!("{} {score}", self.sides[0]),
            Claim::Both([first, second]) => format!("{first}-{second}"),
        }
    }

    fn standing(&self, standing: Standing) -> String {
        match standing {
            Standing::First => format!("{} wins", self.sides[0]),
            Standing::Second => format!("{} wins", self.sides[1]),
            Standing::Draw => "draw".to_owned(),
            Standing::Playing => "playing".to_owned(),
        }
    }
}
