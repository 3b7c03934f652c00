//! A short minimax search of the blocking game, which guesses how large a defence's proof will be.

use super::analysis::SquareAnalysis;
use super::lines::OpenLines;
use super::squares::several;

/// How many of each side's heaviest squares are tried.
const ATTACKS: usize = 16;
const BLOCKS: usize = 6;
/// The danger levels above which a proof is large enough to pay for looking one more move of each
/// side ahead.
const DEEPER_FROM: [u32; 2] = [400_000, 700_000];
/// Above the danger of any position that holds.
const LOST: u32 = 50_000_000;

pub fn depth_for(analysis: &SquareAnalysis) -> usize {
    let danger = analysis.danger();
    DEEPER_FROM.partition_point(|&from| danger > from)
}

/// The danger after `depth` moves of each side, the attacker's first. A proof must answer every
/// attack, so this is their mean, and not their maximum.
pub fn danger(lines: &OpenLines, analysis: &SquareAnalysis, depth: usize) -> u32 {
    if depth == 0 || lines.is_empty() {
        return analysis.danger();
    }
    let attacks = analysis.heaviest_first(analysis.undominated()).take(ATTACKS);
    let dangers = Vec::from_iter(attacks.map(|square| after_attack(lines.marked(square), depth)));
    dangers.iter().map(|danger| danger / dangers.len() as u32).sum()
}

fn after_attack(mut lines: OpenLines, depth: usize) -> u32 {
    let threats = lines.gaps_of(1);
    if several(threats) {
        return LOST;
    }
    let analysis = if threats == 0 { lines.pair_off().1 } else { SquareAnalysis::of(&lines) };
    let blocks = if threats == 0 { analysis.undominated() } else { threats };
    let after_block = |square| {
        let (rest, left) = lines.blocked_and_paired(square);
        if rest.fork().is_some() { LOST } else { danger(&rest, &left, depth - 1) }
    };
    analysis.heaviest_first(blocks).take(BLOCKS).map(after_block).min().unwrap_or(0)
}
