//! PGN as Othello's programs write it: tags, and then numbered moves.

use super::{
    Cause, EarlyEnd, Entries, Rules, WrittenGame, players, require_text, square, standing_of_lead,
};
use crate::error::{Result, refuse};
use crate::io::Line;
use crate::notation::{Claim, Standing};
use crate::text::quoted;

const SIDE: usize = 8;

/// The name and the value of the `[Name "value"]` that starts a line, and what follows it.
pub fn tag(line: &str) -> Option<(&str, String, &str)> {
    let (name, quoted) = line.trim_start().strip_prefix('[')?.split_once('"')?;
    let name = name.strip_suffix(' ')?.trim();
    if !name.starts_with(char::is_alphabetic)
        || !name.chars().all(|c| c.is_alphanumeric() || c == '_')
    {
        return None;
    }
    let (mut value, mut chars) = (String::new(), quoted.chars());
    loop {
        let c = chars.next()?;
        match (c, chars.as_str()) {
            ('\\', rest) if rest.starts_with(['\\', '"']) && rest.trim_end() != "\"]" => {
                value.extend(chars.next())
            }
            // Some programs do not escape a quotation mark, so only one before the bracket ends the
            // value.
            ('"', rest) if rest.trim_start().starts_with(']') => {
                return Some((name, value, &rest.trim_start()[1..]));
            }
            _ => value.push(c),
        }
    }
}

/// A game's text, taken apart.
#[derive(Default)]
struct Parts {
    tags: Vec<(String, String)>,
    /// Without comments and variations.
    main_line: String,
    is_in_comment: bool,
    open_variations: usize,
    damaged_tag: Option<String>,
}

impl Parts {
    fn add(&mut self, mut line: &str) {
        while !self.is_in_comment && line.trim_start().starts_with('[') {
            let Some((name, value, rest)) = tag(line) else {
                self.damaged_tag.get_or_insert_with(|| line.trim().to_owned());
                return;
            };
            self.tags.push((name.to_owned(), value));
            line = rest;
        }
        for c in line.chars() {
            match c {
                _ if self.is_in_comment => self.is_in_comment = c != '}',
                ';' => break,
                '{' => self.is_in_comment = true,
                '(' => self.open_variations += 1,
                ')' if self.open_variations > 0 => self.open_variations -= 1,
                _ if self.open_variations > 0 => {}
                _ => {
                    self.main_line.push(c);
                    continue;
                }
            }
            self.main_line.push(' ');
        }
        self.main_line.push(' ');
    }
}

pub fn read(lines: Vec<Line>) -> Entries {
    let mut games = Vec::<(Line, Parts)>::new();
    for line in &lines {
        let open = games.last().map(|(_, parts)| parts);
        let is_in_comment = open.is_some_and(|parts| parts.is_in_comment);
        // A whole tag ends a comment that was never closed, so that it spoils no other game.
        let is_tag = match is_in_comment {
            true => tag(&line.text).is_some(),
            false => line.text.trim_start().starts_with('['),
        };
        if is_tag && open.is_none_or(|parts| is_in_comment || !parts.main_line.trim().is_empty()) {
            games.push((line.with(""), Parts::default()));
        }
        if let Some((_, parts)) = games.last_mut().filter(|_| is_in_comment || !line.is_comment()) {
            parts.add(&line.text);
        }
    }
    games.into_iter().map(|(line, parts)| (line, game(&parts))).collect()
}

fn game(parts: &Parts) -> Result<WrittenGame> {
    let Parts { tags, main_line, .. } = parts;
    tags.iter().map(|tag| &tag.1).chain([main_line]).try_for_each(|text| require_text(text))?;
    let value =
        |name: &str| tags.iter().find(|tag| tag.0.eq_ignore_ascii_case(name)).map(|tag| &*tag.1);
    if main_line.trim().is_empty() {
        refuse!("it is cut off before its moves");
    } else if let Some(tag) = &parts.damaged_tag {
        refuse!("{} is not a tag such as [Black \"Ann\"]", quoted(tag));
    } else if parts.is_in_comment || parts.open_variations > 0 {
        refuse!("it is cut off inside a comment or a variation");
    } else if value("FEN").is_some() {
        refuse!("it starts from a FEN board, which cannot be read");
    }
    let words = main_line
        .split(|c: char| c.is_whitespace() || c == '.')
        .map(|word| word.trim_end_matches(['!', '?']));
    let lacks_end = !words.clone().any(|word| word == "*" || word.contains('-') && word != "--");
    let result = value("Result").unwrap_or_default().trim();
    if claim(result).is_none() && !["", "*", "?", "1-0", "0-1", "0-0"].contains(&result) {
        refuse!("its result {} is not one such as 34-30", quoted(result));
    }
    let moves =
        words.filter(|word| word.starts_with(|c: char| !c.is_ascii_digit() && !"*$".contains(c)));
    let winner = claim(result).map(|claim| match claim {
        Claim::Both([black, white]) => standing_of_lead(f64::from(black) - f64::from(white)),
        _ => Standing::Draw,
    });
    let cause = match &*value("Termination").unwrap_or_default().to_lowercase() {
        "time forfeit" => Cause::Time,
        "rules infraction" => Cause::Forfeit,
        _ => Cause::Other,
    };
    Ok(WrittenGame {
        early_end: winner.map(|result| EarlyEnd { result, cause }),
        moves: moves.map(square).collect::<Result<_>>()?,
        claim: claim(result),
        lacks_end,
        players: players(["Black", "White"].map(value)),
        ..WrittenGame::new(Rules::Othello { side: SIDE })
    })
}

/// `1-0` may mean either side, since Black moves first, so only a count of discs is checked.
fn claim(result: &str) -> Option<Claim> {
    if result == "1/2-1/2" {
        return Some(Claim::Standing(Standing::Draw));
    }
    let (first, second) = result.split_once('-')?;
    let discs: [u8; 2] = [first.trim().parse().ok()?, second.trim().parse().ok()?];
    (discs.iter().any(|&count| count > 1)).then(|| Claim::Both(discs.map(u32::from)))
}
