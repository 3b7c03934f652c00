//! The endgame solver. It asks only whether one side can force a win within some plies. Two such
//! questions give a position's value, and more give its distance.

use arrayvec::ArrayVec;
use tttbench_core::control::Control;
use tttbench_core::error::{Error, Result, refuse};
use tttbench_core::game::Verdict;
use tttbench_core::rng::GAMMA;
use tttbench_core::search::Aborted;
use tttbench_core::search::solve::{Aim, Resources, Solution, Solve, Solver, Suite};

use super::network::{Network, TRAINED};
use super::rules::{Ultimate, Variant};
use super::small::{self, PATTERNS, count, each, has_line, pattern};
use super::state::State;

/// The most playable squares that `solve` takes, and that a player or a review does.
const MAX_SQUARES: u32 = 55;
const MAX_SQUARES_IN_PLAY: u32 = 42;
/// More plies than any game has.
const UNLIMITED: u8 = 82;
const FIRST_BUCKETS: usize = 1 << 8;
const NODES_BETWEEN_CHECKS: u64 = 1 << 10;

impl Solve for Ultimate {
    // These two count the empty squares of won boards too.
    fn quick_empties(&self) -> usize {
        30
    }

    fn bulk_empties(&self) -> usize {
        24
    }

    fn nodes_per_millisecond(&self) -> u64 {
        5_000
    }

    fn solver(&self, resources: Resources) -> Result<Box<dyn Solver<Self>>> {
        let table = Table::default();
        Ok(Box::new(EndgameSolver { resources, table, nodes: 0, max_nodes: u64::MAX }))
    }

    fn suite(&self) -> Option<Suite> {
        Some(match self.0 {
            Variant::Standard => Suite { name: "ultimate-1", lines: include_str!("suite.txt") },
            Variant::CodinGame => {
                Suite { name: "ultimate-codingame-1", lines: include_str!("codingame_suite.txt") }
            }
        })
    }

    fn refuse_if_hopeless(&self, state: &State, resources: Resources) -> Result<()> {
        let (most, too_long) = match resources {
            Resources::All => (MAX_SQUARES, "could take days or far longer"),
            Resources::OneThread => (MAX_SQUARES_IN_PLAY, "would take too long"),
        };
        let squares = state.empties(state.open());
        if squares > most && !state.is_over() && state.line_in_one().is_none() {
            refuse!(
                TooLarge: "solving {squares} empty squares in open boards {too_long}; start from a \
                 position with at most {most}"
            );
        }
        Ok(())
    }
}

/// All that bears on the rest of a game: each board's pattern, or only its winner if it is closed,
/// and then the playable boards, the mover and the attacker. It is no hash, so proofs are certain.
type Key = [u16; 10];

#[inline(always)]
pub fn key(state: &State, attacker: usize) -> Key {
    let mut key = [0; 10];
    for (board, code) in key[..9].iter_mut().enumerate() {
        let closed =
            PATTERNS as u16 + (state.won[0] >> board & 1) + 2 * (state.won[1] >> board & 1);
        let open = pattern(state.marks[0][board], state.marks[1][board]);
        *code = if state.closed >> board & 1 == 1 { closed } else { open };
    }
    key[9] = state.playable << 2 | (state.mover() << 1 | attacker) as u16;
    key
}

/// Its high bits are the best mixed.
#[inline(always)]
pub fn hash(key: &Key) -> u64 {
    let word = |codes: &[u16]| codes.iter().fold(0, |word, &it| word << 16 | u64::from(it));
    let mix = |hash: u64, codes| (hash.rotate_left(29) ^ word(codes)).wrapping_mul(GAMMA);
    mix(mix(mix(0, &key[..4]), &key[4..8]), &key[8..])
}

#[derive(Clone, Copy, Default)]
struct Entry {
    key: Key,
    /// The attacker wins within this many plies, and does not within that many.
    wins_within: u8,
    fails_within: u8,
    /// The logarithm of the nodes that it took to find that out.
    work: u8,
}

/// In each bucket, the first entry is the one that took more work and the second the latest. The
/// table starts small, since most positions need little.
#[derive(Default)]
struct Table {
    buckets: Vec<[Entry; 2]>,
    stored: usize,
    max_buckets: usize,
}

impl Table {
    #[inline(always)]
    fn index(&self, key: &Key) -> usize {
        ((u128::from(hash(key)) * self.buckets.len() as u128) >> 64) as usize
    }

    #[inline(always)]
    fn get(&self, key: &Key) -> Option<Entry> {
        self.buckets[self.index(key)].into_iter().find(|entry| entry.key == *key)
    }

    #[inline(always)]
    fn put(&mut self, entry: Entry) {
        let index = self.index(&entry.key);
        match &mut self.buckets[index] {
            [first, _] if first.key == entry.key => *first = entry,
            [first, second] if entry.work >= first.work => (*first, *second) = (entry, *first),
            [_, second] => *second = entry,
        }
        self.stored += 1;
    }

    /// Grows once it is full, if the old buckets and the new fit in the memory together.
    fn grow(&mut self) {
        let size = self.buckets.len();
        let wanted = (4 * size).min(self.max_buckets.saturating_sub(size));
        if size == 0 || self.stored > size && wanted >= 2 * size {
            let new = vec![Default::default(); wanted.max(FIRST_BUCKETS)];
            let old = std::mem::replace(&mut self.buckets, new);
            self.stored = 0;
            old.into_iter().flatten().filter(|it| it.key[9] != 0).for_each(|it| self.put(it));
        }
    }
}

struct EndgameSolver {
    resources: Resources,
    table: Table,
    nodes: u64,
    max_nodes: u64,
}

impl Solver<Ultimate> for EndgameSolver {
    fn solve(
        &mut self,
        game: &Ultimate,
        state: &State,
        aim: Aim,
        control: &Control,
    ) -> Result<Solution> {
        self.search(*game, control).solve(state, aim).map_err(|Aborted| Error::interrupted())
    }

    fn value(&mut self, game: &Ultimate, state: &State, control: &Control) -> Result<Verdict> {
        self.search(*game, control).value(state).map_err(|Aborted| Error::interrupted())
    }

    fn nodes(&self) -> u64 {
        self.nodes
    }

    fn stop_at(&mut self, nodes: u64) {
        self.max_nodes = nodes;
    }
}

impl EndgameSolver {
    fn search<'a>(&'a mut self, game: Ultimate, control: &'a Control) -> Search<'a> {
        self.table.max_buckets = self.resources.memory(control) as usize / size_of::<[Entry; 2]>();
        self.table.grow();
        let network = Network::new(&TRAINED, game.0);
        Search { game, network, control, checked_at: self.nodes, solver: self }
    }
}

struct Search<'a> {
    game: Ultimate,
    network: Network<'static>,
    solver: &'a mut EndgameSolver,
    control: &'a Control,
    checked_at: u64,
}

impl Search<'_> {
    fn value(&mut self, state: &State) -> Result<Verdict, Aborted> {
        Ok(if self.wins(state, state.mover(), UNLIMITED)? {
            Verdict::Win
        } else if self.wins(state, 1 - state.mover(), UNLIMITED)? {
            Verdict::Loss
        } else {
            Verdict::Draw
        })
    }

    fn solve(&mut self, state: &State, aim: Aim) -> Result<Solution, Aborted> {
        let value = self.value(state)?;
        let attacker = state.mover() ^ usize::from(value != Verdict::Win);
        let mut plies = None;
        if aim == Aim::Distance && value != Verdict::Draw {
            let mut within = 1;
            while !self.wins(state, attacker, within)? {
                within += 1;
            }
            plies = Some(within);
        }
        let mut moves = Vec::from_iter(state.moves());
        moves.sort_by_key(|&(board, cell)| self.network.estimate(&state.after(board, cell)));
        for (board, cell) in moves {
            let next = state.after(board, cell);
            let is_best = match (value, plies) {
                (Verdict::Win, _) => self.wins(&next, attacker, plies.unwrap_or(UNLIMITED) - 1)?,
                (Verdict::Draw, _) => !self.wins(&next, attacker, UNLIMITED)?,
                (Verdict::Loss, Some(plies @ 2..)) => !self.wins(&next, attacker, plies - 2)?,
                (Verdict::Loss, _) => true,
            };
            if is_best {
                let (best, plies) = (small::square(board, cell), plies.map(u16::from));
                return Ok(Solution { score: value.sign(), best, plies });
            }
        }
        unreachable!("some move keeps the value")
    }

    /// Whether `attacker` can force a win within `plies`.
    fn wins(&mut self, state: &State, attacker: usize, plies: u8) -> Result<bool, Aborted> {
        if let Some(wins) = self.at_a_glance(state, attacker, plies) {
            return Ok(wins);
        } else if !self.may_still_win(state, attacker) {
            return Ok(false);
        }
        // Every limit that the game cannot reach is the same question.
        let (key, plies) = (key(state, attacker), plies.min(state.empties(state.open()) as u8));
        let unknown = Entry { key, wins_within: u8::MAX, ..Entry::default() };
        let mut entry = self.solver.table.get(&key).unwrap_or(unknown);
        if entry.wins_within <= plies || entry.fails_within >= plies {
            return Ok(entry.wins_within <= plies);
        }
        self.check()?;
        let began = self.solver.nodes;
        let is_attacking = state.mover() == attacker;
        let wins = self.has_good_move(state, attacker, plies - 1)? == is_attacking;
        *if wins { &mut entry.wins_within } else { &mut entry.fails_within } = plies;
        entry.work = entry.work.max((self.solver.nodes - began).ilog2() as u8);
        self.solver.table.put(entry);
        Ok(wins)
    }

    /// Whether the mover has a move that wins, as the attacker, or else one that does not lose.
    #[inline(always)]
    fn has_good_move(&mut self, state: &State, attacker: usize, left: u8) -> Result<bool, Aborted> {
        let wanted = state.mover() == attacker;
        let mut moves = ArrayVec::<(i32, u8, u8), 81>::new();
        for (board, cell) in state.moves() {
            let next = state.after(board, cell);
            self.solver.nodes += 1;
            match self.at_a_glance(&next, attacker, left) {
                Some(wins) if wins == wanted => return Ok(true),
                Some(_) => {}
                None => {
                    // Few replies make a small tree.
                    let replies = next.empties(next.playable) as i32;
                    moves.push((
                        self.network.estimate(&next) + 12 * replies,
                        board as u8,
                        cell as u8,
                    ));
                }
            }
        }
        moves.sort_unstable();
        for &(_, board, cell) in &moves {
            if self.wins(&state.after(board.into(), cell.into()), attacker, left)? == wanted {
                return Ok(true);
            }
        }
        Ok(false)
    }

    #[inline(always)]
    fn at_a_glance(&self, state: &State, attacker: usize, plies: u8) -> Option<bool> {
        if state.is_over() {
            return Some(self.game.0.winner(state.won) == Some(attacker));
        } else if plies == 0 {
            return Some(false);
        }
        state.line_in_one().map(|_| state.mover() == attacker)
    }

    /// Whether `attacker` could win if it got every board in which it still has room for a line.
    #[inline(always)]
    fn may_still_win(&self, state: &State, attacker: usize) -> bool {
        let has_room = |&board: &usize| has_line(!state.marks[1 - attacker][board]);
        let own = state.won[attacker];
        let at_best = each(state.open()).filter(has_room).fold(own, |all, board| all | 1 << board);
        has_line(at_best)
            || self.game.0 == Variant::CodinGame && count(at_best) > count(state.won[1 - attacker])
    }

    #[inline(always)]
    fn check(&mut self) -> Result<(), Aborted> {
        let EndgameSolver { nodes, max_nodes, resources, .. } = *self.solver;
        if nodes >= self.checked_at + NODES_BETWEEN_CHECKS {
            if resources == Resources::All {
                self.control.progress().advance(nodes - self.checked_at);
            }
            self.checked_at = nodes;
            self.solver.table.grow();
            if self.control.is_stopped() {
                return Err(Aborted);
            }
        }
        if nodes < max_nodes { Ok(()) } else { Err(Aborted) }
    }
}
