//! The side, direction, edge or lines on which a player misses the wins and blocks that it finds
//! elsewhere.
//!
//! One bug fits several of these: a diagonal of a small board also touches every edge. So each
//! candidate is scored by how much likelier it makes the misses than one rate for all does, less the
//! logarithm of the number of candidates like it, and only a clear winner is reported.

use super::counts::{Counts, Misses, Threat};
use crate::game::{Move, Squares};
use crate::search::mistake::{Direction, Mistake};

/// The odds that the evidence must give against misses that fall at random.
const ODDS_AGAINST_CHANCE: f64 = 50.0;
/// The odds that it must give against any candidate that blames other positions.
const ODDS_AGAINST_RIVALS: f64 = 5.0;
/// A player that misses more than this share elsewhere has no blind spot, but sees little anywhere.
const MAX_RATE_ELSEWHERE: f64 = 0.125;
/// Unless the player misses nothing elsewhere, a blind spot's rate must be at least `MIN_RATE`, and
/// `MIN_CONTRAST` times the rate elsewhere. Some lines are simply harder than others.
const MIN_RATE: f64 = 0.15;
const MIN_CONTRAST: f64 = 4.0;
/// On a board with up to this many lines, a program may well list them one by one.
const MAX_LISTED_LINES: usize = 24;

#[derive(Clone, Debug)]
pub struct BlindSpot {
    pub place: Place,
    /// `None` if the player misses both wins and blocks there.
    pub kind: Option<Mistake>,
    pub there: Misses,
    pub elsewhere: Misses,
}

#[derive(Clone, Debug)]
pub enum Place {
    /// The side on which the player misses them, and the other side.
    Side([&'static str; 2]),
    Directions(Vec<Direction>),
    /// The lines that touch an edge, in one direction or in any.
    Edge(&'static str, Option<Direction>),
    /// The first and last cell of each line.
    Lines(Vec<[Move; 2]>),
}

struct Candidate {
    place: Place,
    /// How many candidates of the same sort there are.
    peers: f64,
    /// For each entry of `Counts::tactics`, whether it lies in `place`.
    covers: Vec<bool>,
    /// If `place` names several directions or lines, the misses on each.
    parts: Vec<Misses>,
}

pub fn blind_spot(counts: &Counts) -> Option<BlindSpot> {
    let [wins, blocks] = counts.by_kind.each_ref().map(|it| it.misses.missed > 0.0);
    let kinds = [
        (None, wins && blocks),
        (Some(Mistake::MissedWin), wins),
        (Some(Mistake::MissedBlock), blocks),
    ];
    kinds.into_iter().filter(|it| it.1).find_map(|(kind, _)| clear_winner(counts, kind))
}

fn clear_winner(counts: &Counts, kind: Option<Mistake>) -> Option<BlindSpot> {
    let is_counted = |threat: &Threat| kind.is_none_or(|kind| threat.kind == kind);
    let tactics = |it: &Candidate, is_there: bool| {
        let all = counts.tactics.iter().zip(&it.covers);
        let wanted =
            all.filter(|((threat, _), covered)| is_counted(threat) && **covered == is_there);
        Vec::from_iter(wanted.map(|(tactic, _)| tactic))
    };
    let split = |it: &Candidate| {
        [true, false].map(|side| tactics(it, side).iter().map(|(_, it)| it.0).sum::<Misses>())
    };
    // Testing wins and blocks separately gives a coincidence two more chances.
    let tries = if kind.is_some() { 2.0 } else { 1.0 };
    let one_rate = counts.misses(is_counted).log_likelihood();
    let scored = Vec::from_iter(candidates(counts, &is_counted).into_iter().filter_map(|it| {
        let [there, elsewhere] = split(&it);
        let gain = there.log_likelihood() + elsewhere.log_likelihood() - one_rate;
        let is_to_blame = |part: &Misses| part.interval().low > 2.0 * elsewhere.interval().high;
        let are_all_to_blame = it.parts.len() < 2 || it.parts.iter().all(is_to_blame);
        (there.rate() > elsewhere.rate() && are_all_to_blame)
            .then_some((gain - (it.peers * tries).ln(), it))
    }));
    let (score, best) = scored.iter().max_by(|a, b| a.0.total_cmp(&b.0))?;

    let includes = |a: &Candidate, b: &Candidate| {
        let all = counts.tactics.keys().zip(a.covers.iter().zip(&b.covers));
        all.filter(|(threat, _)| is_counted(threat)).all(|(_, (a, b))| a >= b)
    };
    let is_rival = |(other_score, other): &(f64, Candidate)| {
        score - other_score < ODDS_AGAINST_RIVALS.ln()
            && !includes(best, other)
            && !includes(other, best)
    };
    let [there, elsewhere] = split(best);
    let stands_out = elsewhere.missed == 0.0
        || there.rate() >= MIN_RATE.max(MIN_CONTRAST * elsewhere.rate())
            && elsewhere.rate() <= MAX_RATE_ELSEWHERE;
    // A player that always takes the same few squares finds the lines through them by accident.
    let [moves_there, moves_elsewhere] = [true, false].map(|side| {
        let on_one_line = tactics(best, side).into_iter().filter(|(it, _)| it.lines.len() == 1);
        on_one_line.fold(Squares::EMPTY, |all, (_, it)| all | it.1)
    });
    let sees_elsewhere = 2 * moves_elsewhere.len() > (moves_there | moves_elsewhere).len();
    let is_clear = *score >= ODDS_AGAINST_CHANCE.ln() && !scored.iter().any(is_rival);
    (is_clear && stands_out && sees_elsewhere).then(|| BlindSpot {
        place: best.place.clone(),
        kind,
        there,
        elsewhere,
    })
}

fn candidates(counts: &Counts, is_counted: &dyn Fn(&Threat) -> bool) -> Vec<Candidate> {
    let Counts { board, lines, sides, tactics, .. } = counts;
    // Where several lines are at stake, a player that sees any one of them finds a right move.
    let on_lines = |place, peers, is_blind: &dyn Fn(usize) -> bool| {
        let covers = tactics.keys().map(|it| it.lines.iter().all(|&line| is_blind(line))).collect();
        Candidate { place, peers, covers, parts: Vec::new() }
    };
    let misses_on = |is_wanted: &dyn Fn(usize) -> bool| {
        counts.misses(|it| is_counted(it) && it.lines.iter().all(|&line| is_wanted(line)))
    };
    let direction = |line: usize| Direction::of(lines[line], board.width);
    let mut found = Vec::from_iter([0, 1].map(|seat| Candidate {
        place: Place::Side([sides[seat], sides[1 - seat]]),
        peers: 2.0,
        covers: tactics.keys().map(|threat| threat.seat == seat).collect(),
        parts: Vec::new(),
    }));

    let by_direction = Direction::ALL.map(|it| misses_on(&|line| direction(line) == Some(it)));
    for subset in 1..15 {
        let chosen = Direction::ALL.into_iter().filter(|&it| subset >> it as u8 & 1 == 1);
        let chosen = Vec::from_iter(chosen);
        let parts = chosen.iter().map(|&it| by_direction[it as usize]).collect();
        let is_blind = |line| direction(line).is_some_and(|it| chosen.contains(&it));
        found.push(Candidate {
            parts,
            ..on_lines(Place::Directions(chosen.clone()), 14.0, &is_blind)
        });
    }

    if lines.len() <= MAX_LISTED_LINES && !board.has_gravity {
        let by_line = Vec::from_iter((0..lines.len()).map(|it| misses_on(&|line| line == it)));
        let mut worst_first = Vec::from_iter(0..lines.len());
        worst_first.sort_by(|&a, &b| by_line[b].rate().total_cmp(&by_line[a].rate()));
        let mut peers = lines.len() as f64;
        for size in 1..lines.len() {
            peers *= (lines.len() + 1 - size) as f64 / size as f64;
            let chosen = &worst_first[..size];
            let ends =
                |&line: &usize| Some([lines[line].first()?, lines[line].into_iter().last()?]);
            let mut ends = Vec::from_iter(chosen.iter().filter_map(ends));
            ends.sort_by_key(|ends| ends.map(Move::index));
            let parts = chosen.iter().map(|&line| by_line[line]).collect();
            let is_blind = |line| chosen.contains(&line);
            found.push(Candidate { parts, ..on_lines(Place::Lines(ends), peers, &is_blind) });
        }
        return found;
    }

    let (width, height) = (board.width, board.height());
    let edges = [("left", 0, 0), ("right", 0, width - 1), ("top", 1, 0), ("bottom", 1, height - 1)];
    for (edge, axis, at) in edges {
        let is_on_edge = |cell: Move| [cell.index() % width, cell.index() / width][axis] == at;
        for only in Direction::ALL.map(Some).into_iter().chain([None]) {
            let is_blind = |line: usize| {
                lines[line].into_iter().any(is_on_edge)
                    && (only.is_none() || direction(line) == only)
            };
            let peers = if only.is_some() { 16.0 } else { 4.0 };
            found.push(on_lines(Place::Edge(edge, only), peers, &is_blind));
        }
    }
    found
}
